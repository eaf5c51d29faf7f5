#include "csp/local/detail/recombination.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "csp/base/detail/intervals.hpp"
#include "csp/model/detail/structure.hpp"

namespace csp::detail {
namespace {

constexpr std::uint32_t no_place = UINT32_MAX;
/// Counts have 16 bits. A forbidden value has this many neighbours more, and no variable has as
/// many.
constexpr std::int16_t barrier = 0x2000;
constexpr std::uint64_t cycle_generations = 10;

/// A child's tabu run: its steps, and the random part of a tenure.
struct Upbringing {
  std::int16_t steps;
  std::uint64_t spread;
};

/// Models with structure have traps that only long tenures get out of. The others need long runs.
Upbringing upbringing(std::uint64_t child) {
  return child < 240 ? Upbringing{1000, 100} : Upbringing{6000, 10};
}

class ClassReader final : public StructureReader {
 public:
  explicit ClassReader(ValueClasses& graph) : graph_(graph) {}

  void tied(std::span<const Var> /*vars*/) override { fits = false; }

  void atom(const Atom& atom) override {
    const auto size = graph_.values.size();
    for (std::size_t i = 0; i < size; ++i) {
      const Value value = graph_.values.min + static_cast<Value>(i);
      if (!atom.holds(value)) graph_.forbidden[atom.var.index() * size + i] = true;
      if (atom.holds(value) == (atom.relation == Relation::equal)) graph_.named[i] = true;
    }
  }

  void all_different(std::span<const Term> terms) override {
    fits = fits && pairs.size() + terms.size() * terms.size() < 1 << 24;
    for (std::size_t a = 0; a < terms.size() && fits; ++a) {
      for (std::size_t b = 0; b < terms.size(); ++b) {
        if (a == b) continue;
        fits = fits && terms[a].offset() == terms[b].offset() && terms[a].var() != terms[b].var();
        pairs.emplace_back(terms[a].var().index(), terms[b].var().index());
      }
    }
  }

  bool fits = true;
  ByVariable<std::uint32_t>::Entries pairs;

 private:
  ValueClasses& graph_;
};

}  // namespace

std::optional<ValueClasses> ValueClasses::lower(const Model& model) {
  const auto variables = model.variable_count();
  if (model.interchangeable().vars.empty() || variables >= barrier) return std::nullopt;
  ValueClasses graph{variables};
  for (const Interval domain : model.domains()) graph.values = hull(graph.values, domain);
  if (graph.values.size() > 1024) return std::nullopt;
  graph.forbidden.resize(variables * graph.values.size());
  graph.named.resize(graph.values.size());
  ClassReader reader(graph);
  reader.read(model);
  if (!reader.fits) return std::nullopt;
  for (const Var var : model.variables()) {
    reader.atom(var >= model.domains()[var.index()].min);
    reader.atom(var <= model.domains()[var.index()].max);
  }
  make_set(reader.pairs);
  graph.neighbours = {variables, reader.pairs};
  return graph;
}

Recombination::Recombination(const ValueClasses& graph, std::uint64_t seed)
    : graph_(graph),
      random_(seed),
      size_(graph.values.size()),
      blocks_((size_ + 7) / 8),
      near_(graph.variables * blocks_),
      tabu_(near_.size()),
      least_(graph.variables) {
  begin_child();
}

std::optional<std::vector<Value>> Recombination::solution() const {
  if (current_.conflicts > 0) return std::nullopt;
  std::vector<Value> values;
  values.reserve(graph_.variables);
  for (const auto value : current_.values) values.push_back(graph_.values.min + value);
  return values;
}

std::uint64_t Recombination::run(std::uint64_t steps, const std::function<bool()>& stopping) {
  std::uint64_t taken = 0;
  for (; taken < steps && current_.conflicts > 0 && (taken % 256 != 0 || !stopping()); ++taken) {
    if (now_ == upbringing(children_).steps) {
      end_child();
      begin_child();
    } else {
      step();
    }
  }
  return taken;
}

Recombination::Assignment Recombination::drawn() {
  Assignment any{std::vector<std::uint16_t>(graph_.variables)};
  for (auto& value : any.values) value = static_cast<std::uint16_t>(random_.below(size_));
  return any;
}

Recombination::Assignment Recombination::crossed(const Assignment& first,
                                                 const Assignment& second) {
  Assignment child = drawn();
  const std::array parents{&first.values, &second.values};
  std::array<std::vector<std::uint32_t>, 2> sizes{std::vector<std::uint32_t>(size_),
                                                  std::vector<std::uint32_t>(size_)};
  std::vector<std::uint32_t> left(graph_.variables);
  std::iota(left.begin(), left.end(), 0U);
  for (const auto var : left) {
    for (const std::size_t p : {0, 1}) ++sizes[p][(*parents[p])[var]];
  }
  for (std::size_t value = 0; value < size_; ++value) {
    // A value that the model names keeps its own class.
    const std::size_t giver = value % 2;
    std::size_t taken = value;
    const auto start = random_.below(size_);
    for (std::size_t i = 0; i < size_ && !graph_.named[value]; ++i) {
      const std::size_t other = (start + i) % size_;
      if (!graph_.named[other] && sizes[giver][other] >= sizes[giver][taken]) taken = other;
    }
    std::erase_if(left, [&](std::uint32_t var) {
      if ((*parents[giver])[var] != taken) return false;
      child.values[var] = static_cast<std::uint16_t>(value);
      for (const std::size_t p : {0, 1}) --sizes[p][(*parents[p])[var]];
      return true;
    });
  }
  return child;
}

/// Whether nearly every variable of a class of one lies in a single class of the other.
bool Recombination::alike(const Assignment& a, const Assignment& b) const {
  std::vector<std::uint16_t> shared(size_ * size_);
  std::vector<std::uint16_t> most(size_);
  for (std::size_t var = 0; var < graph_.variables; ++var) {
    auto& own = most[a.values[var]];
    own = std::max(own, ++shared[a.values[var] * size_ + b.values[var]]);
  }
  return 100 * std::accumulate(most.begin(), most.end(), std::size_t{0}) >= 99 * graph_.variables;
}

void Recombination::end_child() {
  if (best_.conflicts < elites_[0].conflicts) elites_[0] = best_;
  if (++children_ % 2 == 1) return std::swap(sibling_, best_);
  parents_ = {sibling_, best_};
  if (children_ % (2 * cycle_generations) == 0) {
    if (!elites_[1].values.empty()) parents_[0] = elites_[1];
    elites_ = {Assignment{}, elites_[0]};
  }
  if (!alike(parents_[0], parents_[1])) return;
  parents_[0] = drawn();
  elites_ = {};
}

void Recombination::begin_child() {
  current_ =
      children_ < 2 ? drawn() : crossed(parents_[children_ % 2], parents_[1 - children_ % 2]);
  now_ = 0;
  std::ranges::fill(tabu_, Eight{});
  for (std::uint32_t var = 0; var < graph_.variables; ++var) {
    std::int16_t* near = counts(near_, var);
    for (std::size_t i = 0; i < 8 * blocks_; ++i) {
      const bool out = i >= size_ || graph_.forbidden[var * size_ + i];
      near[i] = out ? barrier : 0;
      if (out) counts(tabu_, var)[i] = INT16_MAX;
    }
    for (const auto other : graph_.neighbours[var]) ++near[current_.values[other]];
  }
  culprits_.clear();
  place_.assign(graph_.variables, no_place);
  std::int32_t twice = 0;
  for (std::uint32_t var = 0; var < graph_.variables; ++var) {
    const std::int16_t own = counts(near_, var)[current_.values[var]];
    // A neighbour counts its half of a conflict, and a forbidden value has no other half.
    twice += own + (own & barrier);
    counts(tabu_, var)[current_.values[var]] = INT16_MAX;
    review(var);
  }
  current_.conflicts = twice / 2;
  best_ = current_;
}

void Recombination::step() {
  const auto least_of = [](Eight a, Eight b) { return a < b ? a : b; };
  const auto lowest = [&](Eight all) {
    all = least_of(all, __builtin_shufflevector(all, all, 4, 5, 6, 7, 0, 1, 2, 3));
    all = least_of(all, __builtin_shufflevector(all, all, 2, 3, 0, 1, 6, 7, 4, 5));
    return std::min<std::int16_t>(all[0], all[1]);
  };
  const Eight now = Eight{} + ++now_;
  const Eight closed = Eight{} + std::int16_t{2 * barrier};
  const auto priced = [&](std::size_t block) {
    return near_[block] | ((tabu_[block] > now) & closed);
  };

  Eight all = closed;
  for (std::size_t i = 0; i < culprits_.size(); ++i) {
    const auto var = culprits_[i];
    Eight least = priced(var * blocks_);
    for (std::size_t b = 1; b < blocks_; ++b) least = least_of(least, priced(var * blocks_ + b));
    all = least_of(all, least_[i] = least - counts(near_, var)[current_.values[var]]);
  }
  const std::int16_t delta = lowest(all);

  ties_.clear();
  for (std::size_t i = 0; i < culprits_.size(); ++i) {
    const auto hits = std::bit_cast<std::array<std::uint64_t, 2>>(least_[i] == delta);
    if ((hits[0] | hits[1]) != 0) ties_.emplace_back(culprits_[i], 0);
  }
  if (ties_.empty()) return;
  const auto var = ties_[random_.below(ties_.size())].first;
  const auto from = current_.values[var];
  const std::int16_t* near = counts(near_, var);
  std::int16_t* tabu = counts(tabu_, var);
  ties_.clear();
  for (std::size_t value = 0; value < size_; ++value) {
    if (near[value] - near[from] == delta && tabu[value] <= now_) ties_.emplace_back(var, value);
  }
  if (ties_.empty()) return;
  const auto to = ties_[random_.below(ties_.size())].second;
  if (near[from] < barrier) {
    const auto tenure = random_.below(upbringing(children_).spread) + 3 * culprits_.size() / 5;
    tabu[from] = static_cast<std::int16_t>(now_ + 1 + tenure);
  }
  tabu[to] = INT16_MAX;
  current_.conflicts += delta;
  move(var, to);
  if (current_.conflicts <= best_.conflicts) best_ = current_;
}

void Recombination::move(std::uint32_t var, std::uint16_t to) {
  const auto from = std::exchange(current_.values[var], to);
  std::int16_t* const near = counts(near_, 0);
  const std::uint16_t* const values = current_.values.data();
  const std::size_t stride = 8 * blocks_;
  for (const auto other : graph_.neighbours[var]) {
    --near[other * stride + from];
    ++near[other * stride + to];
    if (values[other] == from || values[other] == to) review(other);
  }
  review(var);
}

/// Keeps the variable among the culprits just while it is in a conflict.
void Recombination::review(std::uint32_t var) {
  const bool guilty = counts(near_, var)[current_.values[var]] > 0;
  if (guilty == (place_[var] != no_place)) return;
  if (guilty) {
    place_[var] = static_cast<std::uint32_t>(culprits_.size());
    culprits_.push_back(var);
    return;
  }
  place_[culprits_.back()] = place_[var];
  culprits_[place_[var]] = culprits_.back();
  culprits_.pop_back();
  place_[var] = no_place;
}

}  // namespace csp::detail
