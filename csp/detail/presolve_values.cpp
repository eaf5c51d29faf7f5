// Values are only names to variables that are only required to differ, as colours are. It does no
// harm if all of those variables are kept below the same *ceilings*, such as the number of colours:
// renaming the values in use to the lowest ones keeps them there.

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>

#include "csp/base/detail/lists.hpp"
#include "csp/constraints/logic.hpp"
#include "csp/constraints/sequence.hpp"
#include "csp/detail/presolve.hpp"
#include "csp/model/detail/structure.hpp"

namespace csp::detail {
namespace {

/// Sorts the variables into the classes that all-differents tie together.
class InterchangeGuesser final : public Parts {
 public:
  explicit InterchangeGuesser(const Model& model)
      : model_(model),
        classes_(model.variable_count()),
        differs_(model.variable_count()),
        spoilt_(model.variable_count()),
        is_ceiling_(model.constraints().size()) {}

  Interchange guess() && {
    std::vector<std::size_t> others;
    for (std::size_t i = 0; i < is_ceiling_.size(); ++i) {
      if (!model_.constraints()[i]->decompose(*this)) others.push_back(i);
    }
    if (std::ranges::find(differs_, true) == differs_.end()) return {};
    ceilings_.resize(differs_.size());
    for (const std::size_t i : others) read_other(i);
    auto members = largest_class();
    if (members.empty()) return {};
    const bool has_ceiling = !ceilings_[members[0].index()].empty();
    Model outline = without_constraints(model_, is_ceiling_);
    outline.set_interchangeable(std::move(members), {-max_value, max_value});
    Interchange found = verify_interchange(outline);
    found.bounded_above = found.bounded_above || has_ceiling;
    return found;
  }

  void atom(const Atom& /*atom*/) override {}
  void at_most(std::span<const Var> /*vars*/, Term limit) override { spoil(limit.var()); }
  void all_different(std::span<const Term> terms) override {
    for (const Term term : terms) {
      differs_[term.var().index()] = true;
      classes_.union_set(std::size_t{terms[0].var().index()}, std::size_t{term.var().index()});
      if (term.offset() != terms[0].offset()) spoil(term.var());
    }
  }

 private:
  void spoil(Var var) { spoilt_[var.index()] = true; }

  void read_other(std::size_t position) {
    const Constraint& constraint = *model_.constraints()[position];
    const auto vars = constraint.variables();
    if (std::ranges::none_of(vars, [&](Var var) { return differs_[var.index()]; })) return;
    const auto bounds = ceilings_in(constraint, vars);
    is_ceiling_[position] = !bounds.empty();
    if (bounds.empty()) std::ranges::for_each(vars, [&](Var var) { spoil(var); });
    for (const auto& [multiples, bound] : bounds) {
      const std::size_t lower = multiples[0].factor > 0 ? 0 : 1;
      const Var ceiling = multiples[1 - lower].var;
      ceilings_[multiples[lower].var.index()].emplace_back(ceiling.index(), bound);
      spoil(ceiling);
    }
  }

  /// The constraint as comparisons `x <= y + c`, if no more than those matter.
  [[nodiscard]] std::vector<SumBound> ceilings_in(const Constraint& constraint,
                                                  std::span<const Var> vars) const {
    const auto& objective = model_.objective();
    const bool ends_in_objective =
        objective && !objective->maximise && vars.back() == objective->term.var();
    if (vars.size() != 2 && !ends_in_objective) return {};
    const LibraryCall call(constraint);
    auto bounds = sum_bounds_of(call, model_.domains());
    if (bounds.empty()) return {};
    const auto& first = bounds[0].multiples;
    const bool compares = call.is("sum_at_most") && first.size() == 2 &&
                          std::abs(first[0].factor) == 1 && first[1].factor == -first[0].factor;
    const bool is_maximum = call.is("maximum") && ends_in_objective;
    if (compares || (is_maximum && first[1].var == vars.back() && may_sink(vars.back(), bounds)))
      return bounds;
    return {};
  }

  /// Whether nothing keeps a maximum from following its terms down.
  [[nodiscard]] bool may_sink(Var maximum, std::span<const SumBound> bounds) const {
    std::ptrdiff_t mentions = 0;
    for (const auto& constraint : model_.constraints()) {
      for (const Var var : constraint->variables()) mentions += var == maximum ? 1 : 0;
      if (mentions > 1) return false;
    }
    const auto domains = model_.domains();
    return std::ranges::any_of(bounds, [&](const SumBound& sum) {
      return domains[maximum.index()].min <= domains[sum.multiples[0].var.index()].min - sum.bound;
    });
  }

  /// Of those whose members have the same ceilings, and no other constraint.
  std::vector<Var> largest_class() {
    const auto vars = model_.variables();
    const auto class_of = [&](Var var) { return classes_.find_set(std::size_t{var.index()}); };
    for (auto& ceilings : ceilings_) make_set(ceilings);
    for (const Var var : vars) {
      const std::size_t root = class_of(var);
      if (spoilt_[var.index()] || ceilings_[var.index()] != ceilings_[root]) spoilt_[root] = true;
    }
    std::vector<std::size_t> sizes(vars.size());
    for (const Var var : vars) {
      if (differs_[var.index()] && !spoilt_[class_of(var)]) ++sizes[class_of(var)];
    }
    const auto largest = static_cast<std::size_t>(std::ranges::max_element(sizes) - sizes.begin());
    if (sizes[largest] < 2) return {};
    auto members = vars;
    std::erase_if(members, [&](Var var) { return class_of(var) != largest; });
    return members;
  }

  const Model& model_;
  boost::disjoint_sets_with_storage<> classes_;
  // By variable.
  std::vector<bool> differs_;
  std::vector<bool> spoilt_;
  std::vector<std::vector<std::pair<std::uint32_t, Wide>>> ceilings_;
  /// By constraint.
  std::vector<bool> is_ceiling_;
};

/// Up to `count` members, each with the most neighbours among those before it. So the row starts
/// with a clique, whose values the ascending order then fixes.
std::vector<Var> most_linked_members(const Model& model, const std::vector<bool>& members,
                                     std::size_t count) {
  struct Reader final : StructureReader {
    void tied(std::span<const Var> /*vars*/) override {}
    void all_different(std::span<const Term> terms) override {
      for (const Term term : terms) places.emplace_back(term.var().index(), groups.size());
      groups.push_back(indices_of(terms));
    }
    std::vector<std::vector<std::uint32_t>> groups;
    ByVariable<std::size_t>::Entries places;
  } reader;
  reader.read(model);
  const ByVariable<std::size_t> groups_of(members.size(), reader.places);
  const auto degree = degrees(model);

  auto left = model.variables();
  std::erase_if(left, [&](Var var) { return !members[var.index()]; });
  constexpr std::size_t most_scanned = 1 << 20;
  count = std::min({count, left.size(), most_scanned / left.size()});
  std::vector<Var> row;
  // By variable: how many of the row it must differ from, and the row's length at the last of them.
  std::vector<std::size_t> links(members.size());
  std::vector<std::size_t> linked_at(members.size());
  while (row.size() < count) {
    const auto next = std::ranges::max_element(
        left, {}, [&](Var var) { return std::pair(links[var.index()], degree[var.index()]); });
    row.push_back(*next);
    left.erase(next);
    for (const std::size_t group : groups_of[row.back().index()]) {
      for (const std::uint32_t var : reader.groups[group]) {
        if (std::exchange(linked_at[var], row.size()) != row.size()) ++links[var];
      }
    }
  }
  return row;
}

}  // namespace

Interchange guess_interchange(const Model& model) { return InterchangeGuesser(model).guess(); }

/// The first of the row gets only the first value, the second only the first two, and so on, which
/// costs nothing at a node. Value precedence says more, and is cheap for few values.
void break_value_symmetry(Model& model, const Interchange& interchange) {
  constexpr std::size_t longest_row = 256;
  constexpr std::size_t most_preceding = 16;
  const auto& values = interchange.values;
  const auto row =
      most_linked_members(model, interchange.members, std::min(2 * values.size(), longest_row));
  std::vector<Interval> allowed{{-max_value, values[0]}};
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Interval gap{values[i] + 1, i + 1 < values.size() ? values[i + 1] - 1 : max_value};
    if (gap.size() > 0) allowed.push_back(gap);
  }
  for (std::size_t i = 0; i < std::min(row.size(), values.size() - 1); ++i) {
    allowed.front().max = values[i];
    model.add(within(row[i], allowed));
  }
  if (values.size() <= most_preceding) model.add(value_precedence(values, Terms(row)));
}

}  // namespace csp::detail
