#include <algorithm>

#include "csp/constraints/detail/clause.hpp"
#include "csp/constraints/detail/reasoning.hpp"
#include "csp/constraints/logic.hpp"

namespace csp {
namespace {

/// Calls `unit` with each atom that the ranges imply, and `gap` with each gap too wide for that.
template <typename Unit, typename Gap>
void describe_ranges(Term term, std::span<const Interval> ranges, Unit unit, Gap gap) {
  std::uint64_t holes_left = 4096;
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

class Within final : public Constraint {
 public:
  Within(Term term, std::vector<Interval> ranges) : term_(term), ranges_(std::move(ranges)) {}

  [[nodiscard]] std::vector<Var> variables() const override { return {term_.var()}; }

  [[nodiscard]] bool holds(std::span<const Value> values) const override {
    return std::any_of(ranges_.begin(), ranges_.end(),
                       [&](Interval range) { return range.contains(values[0] + term_.offset()); });
  }

  void post(Consistency /*consistency*/, Propagators& out) const override {
    detail::post_ranges(term_, ranges_, out);
  }

  bool decompose(Parts& parts) const override {
    if (ranges_.empty() || ranges_.back().max - ranges_.front().min >= 64) return false;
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

std::vector<Interval> tidy_ranges(std::vector<Interval> ranges) {
  std::sort(ranges.begin(), ranges.end(), [](Interval a, Interval b) { return a.min < b.min; });
  std::vector<Interval> joined;
  for (const Interval range : ranges) {
    if (range.min > range.max) continue;
    if (joined.empty() || range.min - 1 > joined.back().max) joined.push_back(range);
    joined.back().max = std::max(joined.back().max, range.max);
  }
  return joined;
}

void post_ranges(Term term, std::span<const Interval> ranges, Propagators& out) {
  if (ranges.empty()) return post_clause({}, out);
  out.push_back(std::make_unique<RangeImposer>(term, ranges));
  describe_ranges(
      term, ranges, [](const Atom& /*atom*/) {},
      [&](Interval gap) {
        post_clause({at_or_below(term, gap.min - 1), at_or_above(term, gap.max + 1)}, out);
      });
}

void post_values(Term term, std::span<const Value> values, Propagators& out) {
  std::vector<Interval> ranges;
  for (const Value value : values) ranges.push_back({value, value});
  post_ranges(term, tidy_ranges(std::move(ranges)), out);
}

}  // namespace detail

ConstraintPtr within(Term term, std::vector<Interval> ranges) {
  for (Interval& range : ranges) range = {detail::checked(range.min), detail::checked(range.max)};
  return std::make_shared<Within>(term, detail::tidy_ranges(std::move(ranges)));
}

}  // namespace csp
