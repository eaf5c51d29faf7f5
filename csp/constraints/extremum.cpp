#include "csp/constraints/arithmetic.hpp"
#include "csp/constraints/detail/definition.hpp"
#include "csp/constraints/detail/reasoning.hpp"

namespace csp {
namespace {

/// The maximum if `Sign` is +1. With -1 every value is read negated, which gives the minimum.
template <int Sign>
class Extremum final : public Propagator {
 public:
  Extremum(std::span<const Term> terms, Term result) : terms_(terms), result_(result) {}

  void attach(Watches& watches) override {
    for (const Term term : terms_) watches.wake(term.var(), Event::bounds);
    watches.wake(result_.var(), Event::bounds);
  }

  bool propagate(Store& store) override {
    Hint leader = 0;
    for (Hint i = 0; i < terms_.size(); ++i) {
      if (low(store, terms_[i]) > low(store, terms_[leader])) leader = i;
    }
    if (terms_.empty() ||
        !store.impose(above(result_, low(store, terms_[leader])), hint(by_term, leader))) {
      return false;
    }
    Value highest = INT64_MIN;
    int candidates = 0;
    for (Hint i = 0; i < terms_.size(); ++i) {
      const Value upper = high(store, result_);
      if (!store.impose(!above(terms_[i], upper + 1), hint(by_result, i))) return false;
      highest = std::max(highest, high(store, terms_[i]));
      if (high(store, terms_[i]) < low(store, result_)) continue;
      ++candidates;
      leader = i;
    }
    if (!store.impose(!above(result_, highest + 1), hint(by_all, 0))) return false;
    return candidates != 1 ||
           store.impose(above(terms_[leader], low(store, result_)), hint(by_others, leader));
  }

  bool explain(const Change& change, const Past& past, std::vector<Atom>& causes) const override {
    if (!change.atom) return true;
    const Hint rule = change.hint % 4;
    const Hint position = change.hint / 4;
    const Term changed = rule == by_term || rule == by_all ? result_ : terms_[position];
    Value bound = Sign * detail::needed_value(*change.atom, changed, past);
    if (rule == by_term) {
      causes.push_back(above(terms_[position], bound));
    } else if (rule == by_result) {
      causes.push_back(!above(result_, bound + 1));
    } else if (rule == by_all) {
      for (const Term term : terms_) causes.push_back(!above(term, bound + 1));
    } else {
      for (Hint i = 0; i < terms_.size(); ++i) {
        if (i != position) bound = std::max(bound, high(past, terms_[i]) + 1);
      }
      causes.push_back(above(result_, bound));
      for (Hint i = 0; i < terms_.size(); ++i) {
        if (i != position) causes.push_back(!above(terms_[i], bound));
      }
    }
    return true;
  }

 private:
  enum Rule : std::uint8_t { by_term, by_result, by_all, by_others };
  static Hint hint(Rule rule, Hint position) { return 4 * position + rule; }

  static Value low(const auto& domains, Term term) {
    return Sign > 0 ? domains.min(term) : -domains.max(term);
  }
  static Value high(const auto& domains, Term term) {
    return Sign > 0 ? domains.max(term) : -domains.min(term);
  }
  static Atom above(Term term, Value bound) {
    return Sign > 0 ? detail::at_or_above(term, bound) : detail::at_or_below(term, -bound);
  }

  std::span<const Term> terms_;
  Term result_;
};

template <int Sign>
ConstraintPtr extremum_of(Terms terms, Term result) {
  auto naming = detail::called(Sign > 0 ? "maximum" : "minimum", terms, result);
  auto operands = detail::operands(terms, result);
  return detail::define(
      std::move(naming), std::move(operands),
      [](std::span<const Value> values) {
        const auto [min, max] = std::minmax_element(values.begin(), values.end() - 1);
        return values.size() > 1 && values.back() == (Sign > 0 ? *max : *min);
      },
      detail::enforced_by<Extremum<Sign>>(std::move(terms), result));
}

}  // namespace

ConstraintPtr maximum(Terms terms, Term result) {
  return extremum_of<+1>(std::move(terms), result);
}
ConstraintPtr minimum(Terms terms, Term result) {
  return extremum_of<-1>(std::move(terms), result);
}

}  // namespace csp
