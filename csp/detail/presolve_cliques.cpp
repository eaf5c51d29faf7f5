// A *literal* is one value of a variable with two adjacent values. Of a clique of literals that
// exclude each other at most one holds. That says no more to propagation than the pairs do, but it
// is shorter, and says much more to a linear relaxation: three pairs let each literal be a half.

#include <algorithm>

#include "csp/base/detail/lists.hpp"
#include "csp/detail/presolve.hpp"
#include "csp/model/detail/access.hpp"

namespace csp::detail {
namespace {

class ExclusionGraph {
 public:
  /// Twice the variable's index, and one more for its upper value.
  using Node = std::uint32_t;
  using Clique = std::vector<Node>;

  ExclusionGraph(const Model& model, std::span<const Exclusion> known)
      : model_(model),
        neighbours_(2 * model.variable_count()),
        cliques_of_(2 * model.variable_count()) {
    for (std::size_t i = 0; i < model.constraints().size(); ++i) read(i);
    for (const auto& [a, b] : known) {
      if (is_binary(a.var) && is_binary(b.var)) join(node(a), node(b));
    }
    for (auto& nodes : neighbours_) make_set(nodes);
  }

  /// Greedily covers the edges that no stated clique has: first those that the model states.
  std::vector<Clique> cover(std::uint64_t room, std::uint64_t work, const Budget& budget) {
    std::vector<Clique> found;
    first_found_ = cliques_;
    const auto grow_from = [&](Node a, Node b) {
      if (tests_ > work || budget.stopped() || share_clique(a, b)) return;
      Clique clique = grown(a, b);
      if (clique.size() < 3 || clique.size() > room) return;
      room -= clique.size();
      add_clique(found.emplace_back(std::move(clique)));
    };
    for (const auto& [constraint, clique] : stated_) {
      if (clique.size() == 2) grow_from(clique[0], clique[1]);
    }
    for (Node a = 0; a < neighbours_.size(); ++a) {
      for (const Node b : neighbours_[a]) {
        if (a < b) grow_from(a, b);
      }
    }
    return found;
  }

  /// By constraint: whether one clique of the cover implies it.
  [[nodiscard]] std::vector<bool> implied() const {
    std::vector<bool> implied(model_.constraints().size());
    for (const auto& stated : stated_) {
      implied[stated.constraint] = std::ranges::any_of(cliques_of_[stated.clique[0]], [&](auto id) {
        return id >= first_found_ && std::ranges::all_of(stated.clique, [&](Node node) {
                 return std::ranges::binary_search(cliques_of_[node], id);
               });
      });
    }
    return implied;
  }

 private:
  /// A constraint that says no more than a clique does.
  struct Stated {
    std::size_t constraint;
    Clique clique;
  };

  [[nodiscard]] Interval domain(Var var) const { return model_.domains()[var.index()]; }
  [[nodiscard]] bool is_binary(Var var) const { return domain(var).size() == 2; }
  [[nodiscard]] Node node(Choice choice) const {
    return 2 * choice.var.index() + (choice.value == domain(choice.var).max ? 1 : 0);
  }

  void join(Node a, Node b) {
    neighbours_[a].push_back(b);
    neighbours_[b].push_back(a);
  }

  void add_clique(const Clique& clique) {
    for (const Node member : clique) cliques_of_[member].push_back(cliques_);
    ++cliques_;
  }

  void read(std::size_t position) {
    const auto vars = model_.constraints()[position]->variables();
    auto open = vars;
    std::erase_if(open, [&](Var var) { return domain(var).size() == 1; });
    if (!std::ranges::all_of(open, [&](Var var) { return is_binary(var); })) return;
    make_set(open);
    if (open.size() == 2) read_pair(position, vars, open[0], open[1]);
    if (open.size() > 2) read_sum(position, open.size());
  }

  /// By its truth table, so that a clause, a sum and an implication are all alike.
  void read_pair(std::size_t position, std::span<const Var> vars, Var x, Var y) {
    std::vector<Clique> excluded;
    std::vector<Value> values(vars.size());
    for (const Value a : {domain(x).min, domain(x).max}) {
      for (const Value b : {domain(y).min, domain(y).max}) {
        std::ranges::transform(vars, values.begin(), [&](Var var) {
          return var == x ? a : var == y ? b : domain(var).min;
        });
        if (model_.constraints()[position]->holds(values)) continue;
        excluded.push_back({node({x, a}), node({y, b})});
      }
    }
    for (const Clique& pair : excluded) join(pair[0], pair[1]);
    if (excluded.size() == 1) stated_.push_back({position, excluded[0]});
  }

  /// A sum is a clique if its slack pays for any one of its open variables, and for no two.
  void read_sum(std::size_t position, std::size_t open) {
    const LibraryCall call(*model_.constraints()[position]);
    for (const SumBound& sum : sum_bounds_of(call, model_.domains())) {
      const Wide slack = sum.slack(model_.domains());
      Clique clique;
      std::vector<Var> members;
      for (const auto [factor, var] : sum.multiples) {
        if (!is_binary(var)) continue;
        members.push_back(var);
        const Wide size = std::abs(factor);
        if (size > slack || 2 * size <= slack) continue;
        clique.push_back(node({var, factor > 0 ? domain(var).max : domain(var).min}));
      }
      if (clique.size() != open || members.size() != open || has_repeat(indices_of(members)))
        continue;
      add_clique(clique);
      if (call.is("sum_at_most")) stated_.push_back({position, std::move(clique)});
    }
  }

  bool share_clique(Node a, Node b) {
    tests_ += 1 + cliques_of_[a].size();
    return std::ranges::any_of(
        cliques_of_[a], [&](auto id) { return std::ranges::binary_search(cliques_of_[b], id); });
  }

  bool exclude(Node a, Node b) {
    ++tests_;
    return a != b && (std::ranges::binary_search(neighbours_[a], b) || share_clique(a, b));
  }

  Clique grown(Node a, Node b) {
    if (neighbours_[b].size() < neighbours_[a].size()) std::swap(a, b);
    Clique clique{b};
    for (const Node next : neighbours_[a]) {
      const auto excludes_next = [&](Node member) { return exclude(member, next); };
      if (std::ranges::all_of(clique, excludes_next)) clique.push_back(next);
    }
    clique.push_back(a);
    return clique;
  }

  const Model& model_;
  // By node, ascending.
  std::vector<std::vector<Node>> neighbours_;
  std::vector<std::vector<std::uint32_t>> cliques_of_;
  std::vector<Stated> stated_;
  /// Cliques are numbered, the stated ones first.
  std::uint32_t cliques_ = 0;
  std::uint32_t first_found_ = 0;
  std::uint64_t tests_ = 0;
};

}  // namespace

bool merge_exclusions(Model& model, std::span<const Exclusion> known, std::uint64_t room,
                      std::uint64_t work, const Budget& budget) {
  const auto is_binary = [](Interval domain) { return domain.size() == 2; };
  if (std::ranges::count_if(model.domains(), is_binary) < 3 || budget.stopped()) return false;
  ExclusionGraph graph(model, known);
  const auto cliques = graph.cover(room, work, budget);
  if (cliques.empty()) return false;
  model = without_constraints(model, graph.implied());
  for (const auto& clique : cliques) {
    Linear holding;
    for (const auto node : clique) {
      const Var var = registry_of(model)[node / 2];
      const Interval domain = model.domains()[var.index()];
      holding +=
          node % 2 == 1 ? Linear(var) - Linear(domain.min) : Linear(domain.max) - Linear(var);
    }
    model.add(std::move(holding) <= Linear(1));
  }
  return true;
}

}  // namespace csp::detail
