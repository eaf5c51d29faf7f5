// Take a colouring, and a vertex, the *apex*. Any other vertex of the apex's colour can take the
// colour of a *stand-in*: a neighbour of the apex that is joined to all its neighbours. So the
// vertices that have stand-ins need one colour less. This undoes Mycielski's construction.

#include <algorithm>
#include <bitset>

#include "problems/colouring/detail/cliques.hpp"

namespace ferz::colouring::detail {
namespace {

constexpr std::size_t most_peeled_vertices = 1024;
using VertexSet = std::bitset<most_peeled_vertices>;

class ApexPeeler {
 public:
  explicit ApexPeeler(const Graph& graph) : around_(graph.size()) {
    for (Vertex v = 0; v < graph.size(); ++v) {
      for (const Vertex other : graph.neighbours(v)) around_[v].set(other);
    }
  }

  /// The part needs at least so many colours. Its vertices of highest degree are tried as the apex.
  std::uint32_t bound(const VertexSet& part) {
    constexpr std::size_t apexes = 3;
    constexpr std::uint64_t most_work = 2'000'000;
    auto order = members(part);
    std::ranges::stable_sort(order, std::greater<>(),
                             [&](Vertex v) { return (around_[v] & part).count(); });
    order.resize(std::min(order.size(), apexes));
    std::uint32_t best = 0;
    for (const Vertex apex : order) {
      if (work_ > most_work) return std::max(best, 1U);
      const VertexSet near = around_[apex] & part;
      best = std::max(best, 1 + bound(with_stand_ins(part, apex)));
      // A neighbour stands in for itself.
      if (apex == order.front()) best = std::max(best, 1 + bound(near));
    }
    return best;
  }

 private:
  std::vector<Vertex> members(const VertexSet& set) {
    std::vector<Vertex> found;
    for (Vertex v = 0; v < around_.size(); ++v) {
      if (set[v]) found.push_back(v);
    }
    work_ += around_.size() / 16 + 8 * found.size();
    return found;
  }

  VertexSet with_stand_ins(const VertexSet& part, Vertex apex) {
    const auto stand_ins = members(part & around_[apex]);
    VertexSet far = (part & ~around_[apex]).reset(apex);
    for (const Vertex v : members(far)) {
      const VertexSet neighbours = around_[v] & far;
      far[v] = std::ranges::any_of(stand_ins,
                                   [&](Vertex u) { return (neighbours & ~around_[u]).none(); });
      work_ += stand_ins.size();
    }
    return far;
  }

  std::vector<VertexSet> around_;
  std::uint64_t work_ = 0;
};

}  // namespace

std::uint32_t mycielski_bound(const Graph& graph) {
  if (graph.size() > most_peeled_vertices) return 0;
  return ApexPeeler(graph).bound(~VertexSet() >> (most_peeled_vertices - graph.size()));
}

}  // namespace ferz::colouring::detail
