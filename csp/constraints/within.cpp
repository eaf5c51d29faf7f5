#include <algorithm>
#include <optional>

#include "csp/base/detail/intervals.hpp"
#include "csp/constraints/detail/propagators.hpp"
#include "csp/constraints/detail/reasoning.hpp"
#include "csp/constraints/logic.hpp"
#include "csp/core/detail/library_call.hpp"
#include "csp/core/detail/store_access.hpp"

namespace csp {
namespace {

/// Calls `unit` with each atom that the ranges imply, and `gap` with each gap too wide for that.
template <typename Unit, typename Gap>
void describe_ranges(Term term, std::span<const Interval> ranges, Unit unit, Gap gap) {
  std::uint64_t holes_left = detail::most_single_holes;
  unit(detail::at_or_above(term, ranges.front().min));
  unit(detail::at_or_below(term, ranges.back().max));
  for (std::size_t i = 1; i < ranges.size(); ++i) {
    const Interval between{ranges[i - 1].max + 1, ranges[i].min - 1};
    if (between.size() > holes_left) {
      gap(between);
      continue;
    }
    holes_left -= between.size();
    for (Value v = between.min; v <= between.max; ++v) unit(detail::other_than(term, v));
  }
}

std::vector<Interval> ranges_of(std::span<const Value> values) {
  std::vector<Interval> ranges;
  for (const Value value : values) ranges.push_back({value, value});
  return detail::tidy_ranges(std::move(ranges));
}

class RangeImposer final : public Propagator {
 public:
  RangeImposer(Term term, std::span<const Interval> ranges)
      : term_(term), ranges_(ranges.begin(), ranges.end()) {}

  void attach(Watches& /*watches*/) override {}

  bool propagate(Store& store) override {
    bool alive = true;
    describe_ranges(
        term_, ranges_, [&](const Atom& atom) { alive = alive && store.impose(atom); },
        [](Interval /*gap*/) {});
    return alive;
  }

 private:
  Term term_;
  std::vector<Interval> ranges_;
};

/// Keeps a variable out of wide gaps. At the root it cuts them out of the domain. Under a condition
/// that comes true later, it moves a bound across the gap that it has reached.
class GapKeeper final : public Propagator {
 public:
  GapKeeper(Var var, std::vector<Interval> gaps) : var_(var), gaps_(std::move(gaps)) {}

  void attach(Watches& watches) override { watches.wake(var_, Event::bounds); }

  bool propagate(Store& store) override {
    if (cut_) return true;
    while (const auto low = number_of_gap(store.min(var_))) {
      if (!store.set_min(var_, gaps_[*low].max + 1, *low + 1)) return false;
    }
    while (const auto high = number_of_gap(store.max(var_))) {
      if (!store.set_max(var_, gaps_[*high].min - 1, *high + 1)) return false;
    }
    if (store.level() > 0) return true;
    detail::StoreAccess::cut_gaps(store, var_, gaps_);
    cut_ = true;
    return true;
  }

  /// The hint on a bound is one more than the number of its gap. A cut needs no cause.
  bool explain(const Change& change, const Past& /*past*/,
               std::vector<Atom>& causes) const override {
    if (change.hint == 0) return true;
    const Interval gap = gaps_[change.hint - 1];
    const Relation relation = change.atom->relation;
    causes.push_back({var_, relation, relation == Relation::at_least ? gap.min : gap.max});
    return true;
  }

 private:
  [[nodiscard]] std::optional<Hint> number_of_gap(Value value) const {
    const auto gap =
        std::ranges::partition_point(gaps_, [value](Interval g) { return g.max < value; });
    if (gap == gaps_.end() || gap->min > value) return std::nullopt;
    return static_cast<Hint>(gap - gaps_.begin());
  }

  Var var_;
  std::vector<Interval> gaps_;
  bool cut_ = false;
};

class Within final : public detail::LibraryConstraint {
 public:
  Within(Term term, std::vector<Interval> ranges) : term_(term), ranges_(std::move(ranges)) {}

  [[nodiscard]] std::vector<Var> variables() const override { return {term_.var()}; }

  [[nodiscard]] bool holds(std::span<const Value> values) const override {
    return std::ranges::any_of(
        ranges_, [&](Interval range) { return range.contains(values[0] + term_.offset()); });
  }

  void post(Consistency /*consistency*/, Propagators& out) const override {
    detail::post_ranges(term_, ranges_, out);
  }

  [[nodiscard]] Call as_call() const override { return {"within", {Operand(term_), ranges_}}; }

  [[nodiscard]] bool has_parts() const {
    return !ranges_.empty() && ranges_.back().max - ranges_.front().min < 64;
  }

  bool decompose(Parts& parts) const override {
    if (!has_parts()) return false;
    describe_ranges(
        term_, ranges_, [&](const Atom& atom) { parts.atom(atom); }, [](Interval /*gap*/) {});
    return true;
  }

 private:
  Term term_;
  std::vector<Interval> ranges_;
};

}  // namespace

namespace detail {

bool is_wide_within(const Constraint& constraint) {
  const auto* within = dynamic_cast<const Within*>(&constraint);
  return within != nullptr && !within->has_parts();
}

void post_gaps(Var var, std::vector<Interval> gaps, Propagators& out) {
  if (!gaps.empty()) out.push_back(std::make_unique<GapKeeper>(var, std::move(gaps)));
}

void post_ranges(Term term, std::span<const Interval> ranges, Propagators& out) {
  if (ranges.empty()) return post_clause({}, out);
  out.push_back(std::make_unique<RangeImposer>(term, ranges));
  std::vector<Interval> gaps;
  describe_ranges(
      term, ranges, [](const Atom& /*atom*/) {},
      [&](Interval gap) {
        gaps.push_back({gap.min - term.offset(), gap.max - term.offset()});
      });
  post_gaps(term.var(), std::move(gaps), out);
}

void post_values(Term term, std::span<const Value> values, Propagators& out) {
  post_ranges(term, ranges_of(values), out);
}

}  // namespace detail

ConstraintPtr within(Term term, std::vector<Interval> ranges) {
  for (Interval& range : ranges) range = {detail::checked(range.min), detail::checked(range.max)};
  return std::make_shared<Within>(term, detail::tidy_ranges(std::move(ranges)));
}

// It is here because a model's own folder knows no constraint.
Var Model::int_var(const Numbers& values, std::string_view name) {
  const auto ranges = ranges_of(values);
  if (ranges.empty()) return int_var(1, 0, name);
  const Var var = int_var(ranges.front().min, ranges.back().max, name);
  if (ranges.size() > 1) add(within(var, ranges));
  return var;
}

}  // namespace csp
