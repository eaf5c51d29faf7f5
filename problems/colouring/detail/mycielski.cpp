#include <algorithm>
#include <bitset>
#include <map>

#include "csp/base/random.hpp"
#include "problems/colouring/detail/cliques.hpp"

namespace ferz::colouring::detail {
namespace {

constexpr std::size_t most_embedded_vertices = 1024;
using VertexSet = std::bitset<most_embedded_vertices>;
/// Some vertices, each with some of its neighbours.
using Subgraph = std::map<Vertex, std::vector<Vertex>>;

class MycielskiGrower {
 public:
  explicit MycielskiGrower(const Graph& graph) : around_(graph.size()), order_(graph.size()) {
    for (Vertex v = 0; v < graph.size(); ++v) {
      for (const Vertex other : graph.neighbours(v)) around_[v].set(other);
      order_[v] = v;
    }
  }

  [[nodiscard]] bool has_work_left() const {
    return work_ < std::min<std::size_t>(4'000'000, 1000 * order_.size() * order_.size());
  }

  /// How often the clique can grow, with the vertices in a new random order.
  std::uint32_t steps_from(const Clique& clique) {
    if (work_ > 0) random_.shuffle(order_);
    Subgraph part;
    for (const Vertex a : clique) {
      std::ranges::remove_copy(clique, std::back_inserter(part[a]), a);
    }
    std::uint32_t steps = 0;
    while (grow(part)) ++steps;
    return steps;
  }

 private:
  bool grow(Subgraph& part) {
    std::vector<VertexSet> stand_ins;
    for (const auto& [v, neighbours] : part) {
      VertexSet& common = stand_ins.emplace_back().set();
      for (const Vertex other : neighbours) common &= around_[other];
      work_ += neighbours.size();
    }
    const auto apex = std::ranges::find_if(order_, [&](Vertex w) {
      work_ += 2;
      return std::ranges::all_of(stand_ins, [&](auto& set) { return (set & around_[w]).any(); });
    });
    if (apex == order_.end()) return false;
    const auto join = [&](Vertex a, Vertex b) {
      if (std::ranges::count(part[a], b) > 0) return;
      part[a].push_back(b);
      part[b].push_back(a);
    };
    auto common = stand_ins.begin();
    for (const auto& [v, neighbours] : Subgraph(part)) {
      const VertexSet fitting = *common++ & around_[*apex];
      const Vertex u = *std::ranges::find_if(order_, [&](Vertex other) { return fitting[other]; });
      work_ += order_.size() / 8 + neighbours.size() * neighbours.size() / 8;
      join(u, *apex);
      for (const Vertex other : neighbours) join(u, other);
    }
    return true;
  }

  std::vector<VertexSet> around_;
  std::vector<Vertex> order_;
  csp::Random random_{0};
  std::uint64_t work_ = 0;
};

}  // namespace

std::uint32_t mycielski_bound(const Graph& graph, const std::vector<Clique>& cliques) {
  if (graph.size() > most_embedded_vertices || graph.edge_count() == 0) return 0;
  MycielskiGrower grower(graph);
  std::uint32_t steps = 0;
  for (std::size_t i = 0; grower.has_work_left(); ++i) {
    steps = std::max(steps, grower.steps_from(cliques[i % cliques.size()]));
  }
  return static_cast<std::uint32_t>(cliques.front().size()) + steps;
}

}  // namespace ferz::colouring::detail
