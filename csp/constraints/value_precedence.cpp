// For each value and the next, the two rules of Law and Lee (2004).

#include "csp/constraints/detail/definition.hpp"
#include "csp/constraints/detail/reasoning.hpp"
#include "csp/constraints/sequence.hpp"

namespace csp {
namespace {

class FirstComers final : public detail::EagerPropagator {
 public:
  FirstComers(std::span<const Value> values, std::span<const Term> terms)
      : values_(values), terms_(terms) {}

  void attach(Watches& watches) override {
    for (const Term term : terms_) watches.wake(term.var(), Event::domain);
  }

  bool propagate(Store& store) override {
    for (std::size_t k = 1; k < values_.size(); ++k) {
      if (!order(store, values_[k - 1], values_[k])) return false;
    }
    return true;
  }

 private:
  /// The later value cannot come up to the first place for the earlier. If it has come before the
  /// second such place, the first must be taken.
  bool order(Store& store, Value earlier, Value later) {
    std::size_t first = 0;
    const auto cite_none_before = [&](std::size_t end, std::vector<Atom>& causes) {
      for (std::size_t i = 0; i < end; ++i) {
        if (i != first) causes.push_back(detail::other_than(terms_[i], earlier));
      }
    };
    for (; first < terms_.size(); ++first) {
      const auto cite = [&](std::vector<Atom>& causes) { cite_none_before(first, causes); };
      const Term term = terms_[first];
      if (store.contains(term, later) && !store.remove(term, later, reason(store, cite)))
        return false;
      if (store.contains(term, earlier)) break;
    }
    if (first == terms_.size() || store.fixed(terms_[first])) return true;
    for (auto i = first + 1; i < terms_.size() && !store.contains(terms_[i], earlier); ++i) {
      const Atom has_come = atom(terms_[i], Relation::equal, later);
      if (!store.entails(has_come)) continue;
      return store.fix(terms_[first], earlier, reason(store, [&](std::vector<Atom>& causes) {
                         cite_none_before(i, causes);
                         causes.push_back(has_come);
                       }));
    }
    return true;
  }

  std::span<const Value> values_;
  std::span<const Term> terms_;
};

}  // namespace

ConstraintPtr value_precedence(const Numbers& values, const Terms& terms) {
  const auto meaning = [values](std::span<const Value> list) {
    for (std::size_t k = 1; k < values.size(); ++k) {
      const auto later = std::ranges::find(list, values[k]);
      if (later != list.end() && std::find(list.begin(), later, values[k - 1]) == later)
        return false;
    }
    return true;
  };
  return detail::define(detail::called("value_precedence", values, terms), detail::operands(terms),
                        meaning, detail::enforced_by<FirstComers>(values, terms));
}

}  // namespace csp
