#include "csp/base/detail/lists.hpp"
#include "csp/constraints/detail/definition.hpp"
#include "csp/constraints/detail/propagators.hpp"
#include "csp/constraints/detail/reasoning.hpp"
#include "csp/constraints/lookup.hpp"

namespace csp {
namespace {

/// Cites the index's bounds and holes that keep it from each position that is `unwanted`.
/// `otherwise` is called for such a position that the index could still take.
template <typename Unwanted, typename Otherwise>
void cite_positions(const Past& past, Term index, std::size_t size, std::vector<Atom>& causes,
                    Unwanted unwanted, Otherwise otherwise) {
  const Interval root = past.root(index);
  const Interval left{past.min(index), past.max(index)};
  Interval needed = root;
  const Value last = std::min(root.max, static_cast<Value>(size) - 1);
  for (Value i = std::max<Value>(root.min, 0); i <= last; ++i) {
    if (!unwanted(static_cast<std::size_t>(i))) continue;
    if (i < left.min) {
      needed.min = i + 1;
    } else if (i > left.max) {
      needed.max = i - 1;
      break;
    } else if (past.contains(index, i)) {
      otherwise(static_cast<std::size_t>(i));
    } else {
      causes.push_back(detail::other_than(index, i));
    }
  }
  if (needed.min > root.min) causes.push_back(detail::at_or_above(index, needed.min));
  if (needed.max < root.max) causes.push_back(detail::at_or_below(index, needed.max));
}

enum ElementRule : std::uint8_t { index_in_range, index_by_result, result_by_index, copy_of_term };

bool keep_in_range(Store& store, Term index, std::size_t size) {
  return store.set_min(index, 0, index_in_range) &&
         store.set_max(index, static_cast<Value>(size) - 1, index_in_range);
}

class ValueLookup final : public Propagator {
 public:
  ValueLookup(std::span<const Value> values, Term index, Term result)
      : values_(values), index_(index), result_(result), distinct_(values.begin(), values.end()) {
    detail::make_set(distinct_);
    for (const Value value : values) ranks_.push_back(rank_of(value));
    seen_at_.resize(distinct_.size());
  }

  void attach(Watches& watches) override {
    watches.wake(index_.var(), Event::domain);
    watches.wake(result_.var(), Event::domain);
  }

  bool propagate(Store& store) override {
    if (!keep_in_range(store, index_, values_.size())) return false;
    ++round_;
    std::uint32_t lowest = UINT32_MAX;
    std::uint32_t highest = 0;
    std::uint64_t supported = 0;
    for (Value i = store.min(index_); i <= store.max(index_); i = store.next(index_, i)) {
      const auto rank = ranks_[static_cast<std::size_t>(i)];
      if (!store.contains(result_, distinct_[rank])) {
        if (!store.remove(index_, i, index_by_result)) return false;
        continue;
      }
      supported += std::exchange(seen_at_[rank], round_) != round_ ? 1 : 0;
      lowest = std::min(lowest, rank);
      highest = std::max(highest, rank);
    }
    if (!store.set_min(result_, distinct_[lowest], result_by_index) ||
        !store.set_max(result_, distinct_[highest], result_by_index)) {
      return false;
    }
    for (auto rank = lowest + 1; rank < highest && store.size(result_) > supported; ++rank) {
      if (seen_at_[rank] != round_ && !store.remove(result_, distinct_[rank], result_by_index)) {
        return false;
      }
    }
    return true;
  }

  bool explain(const Change& change, const Past& past, std::vector<Atom>& causes) const override {
    if (change.hint == index_by_result) {
      const auto position = static_cast<std::size_t>(change.atom->value + index_.offset());
      causes.push_back(detail::other_than(result_, values_[position]));
    } else if (change.hint == result_by_index) {
      const Atom said{{}, change.atom->relation, detail::needed_value(*change.atom, result_, past)};
      cite_positions(
          past, index_, values_.size(), causes,
          [&](std::size_t i) { return !said.holds(values_[i]); }, [](std::size_t /*i*/) {});
    }
    return true;
  }

 private:
  [[nodiscard]] std::uint32_t rank_of(Value value) const {
    const auto found = std::lower_bound(distinct_.begin(), distinct_.end(), value);
    return static_cast<std::uint32_t>(found - distinct_.begin());
  }

  std::span<const Value> values_;
  Term index_;
  Term result_;
  std::vector<Value> distinct_;
  /// Where each position's value stands in `distinct_`.
  std::vector<std::uint32_t> ranks_;
  std::vector<std::uint64_t> seen_at_;
  std::uint64_t round_ = 0;
};

class TermLookup final : public Propagator {
 public:
  TermLookup(std::span<const Term> terms, Term index, Term result)
      : terms_(terms), index_(index), result_(result) {}

  void attach(Watches& watches) override {
    for (const Term term : terms_) watches.wake(term.var(), Event::domain);
    watches.wake(index_.var(), Event::domain);
    watches.wake(result_.var(), Event::domain);
  }

  bool propagate(Store& store) override {
    if (!keep_in_range(store, index_, terms_.size())) return false;
    Interval reach{INT64_MAX, INT64_MIN};
    for (Value i = store.min(index_); i <= store.max(index_); i = store.next(index_, i)) {
      const Term term = at(i);
      if (!detail::apart(store, term, result_)) {
        reach = {std::min(reach.min, store.min(term)), std::max(reach.max, store.max(term))};
      } else if (!store.remove(index_, i, index_by_result)) {
        return false;
      }
    }
    if (store.fixed(index_)) {
      const Term term = at(store.value(index_));
      return detail::copy_domain(store, term, result_, copy_of_term) &&
             detail::copy_domain(store, result_, term, copy_of_result);
    }
    return store.set_min(result_, reach.min, result_by_index) &&
           store.set_max(result_, reach.max, result_by_index);
  }

  bool explain(const Change& change, const Past& past, std::vector<Atom>& causes) const override {
    if (change.hint == index_by_result) {
      detail::explain_apart(past, at(change.atom->value + index_.offset()), result_, causes);
    } else if (change.hint == result_by_index) {
      const Value bound = detail::needed_value(*change.atom, result_, past);
      const auto same_of = [&](std::size_t i) {
        return atom(terms_[i], change.atom->relation, bound);
      };
      const auto in_doubt = [&](std::size_t i) {
        const Interval root = past.root(terms_[i].var());
        return !same_of(i).holds(root.min) || !same_of(i).holds(root.max);
      };
      cite_positions(past, index_, terms_.size(), causes, in_doubt,
                     [&](std::size_t i) { causes.push_back(same_of(i)); });
    } else if (change.hint != index_in_range) {
      const Term term = at(past.min(index_));
      causes.push_back(past.assignment(index_));
      causes.push_back(change.hint == copy_of_term
                           ? detail::copied(*change.atom, past, term, result_)
                           : detail::copied(*change.atom, past, result_, term));
    }
    return true;
  }

 private:
  static constexpr Hint copy_of_result = copy_of_term + 1;

  [[nodiscard]] Term at(Value position) const { return terms_[static_cast<std::size_t>(position)]; }

  std::span<const Term> terms_;
  Term index_;
  Term result_;
};

/// The values are those of the list, the index and the result.
bool is_element(std::span<const Value> values) {
  const auto list = values.first(values.size() - 2);
  const Value index = values[list.size()];
  return index >= 0 && index < std::ssize(list) &&
         list[static_cast<std::size_t>(index)] == values.back();
}

}  // namespace

ConstraintPtr element(std::vector<Value> values, Term index, Term result) {
  for (const Value value : values) detail::checked(value);
  const auto list = std::make_shared<const std::vector<Value>>(std::move(values));
  return detail::define([=] { return detail::called("element", *list, index, result)(); },
                        {index, result},
                        [list](std::span<const Value> v) {
                          return v[0] >= 0 && v[0] < std::ssize(*list) &&
                                 (*list)[static_cast<std::size_t>(v[0])] == v[1];
                        },
                        [=](Propagators& out) {
                          detail::post_values(result, *list, out);
                          out.push_back(std::make_unique<ValueLookup>(*list, index, result));
                        });
}

ConstraintPtr element_of_terms(Terms terms, Term index, Term result) {
  auto naming = detail::called("element_of_terms", terms, index, result);
  auto operands = detail::operands(terms, index, result);
  return detail::define(std::move(naming), std::move(operands), is_element,
                        detail::enforced_by<TermLookup>(std::move(terms), index, result));
}

}  // namespace csp
