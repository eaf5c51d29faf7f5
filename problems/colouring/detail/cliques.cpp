#include "problems/colouring/detail/cliques.hpp"

#include <algorithm>
#include <set>

namespace ferz::colouring::detail {
namespace {

class CliqueGrower {
 public:
  explicit CliqueGrower(const Graph& graph) : graph_(graph), is_candidate_(graph.size()) {}

  void renew_budget() { work_ = 0; }
  [[nodiscard]] bool spent() const { return work_ > budget; }

  /// Adds the best candidate until none is left or the clique can no longer reach `wanted`. The
  /// best has the most neighbours: among the candidates if `careful`, and else in the whole graph.
  Clique grow(Vertex seed, std::size_t wanted, bool careful) {
    Clique clique{seed};
    candidates_.assign(graph_.neighbours(seed).begin(), graph_.neighbours(seed).end());
    while (!candidates_.empty() && clique.size() + candidates_.size() >= wanted) {
      const auto degree = [&](Vertex v) { return graph_.degree(v); };
      const Vertex next =
          careful && !spent() ? best_linked() : std::ranges::max(candidates_, {}, degree);
      work_ += 16 * candidates_.size();
      clique.push_back(next);
      std::erase_if(candidates_, [&](Vertex v) { return !graph_.adjacent(next, v); });
    }
    std::sort(clique.begin(), clique.end());
    return clique;
  }

 private:
  static constexpr std::size_t budget = 20'000'000;

  Vertex best_linked() {
    for (const Vertex v : candidates_) is_candidate_[v] = 1;
    std::pair<std::uint32_t, Vertex> best{0, candidates_.front()};
    for (const Vertex v : candidates_) {
      std::uint32_t links = 0;
      for (const Vertex other : graph_.neighbours(v)) links += is_candidate_[other];
      // Reaching a list costs as much as reading some of it.
      work_ += graph_.degree(v) + 32;
      if (links > best.first) best = {links, v};
    }
    for (const Vertex v : candidates_) is_candidate_[v] = 0;
    return best.second;
  }

  const Graph& graph_;
  std::vector<std::uint8_t> is_candidate_;
  std::vector<Vertex> candidates_;
  std::size_t work_ = 0;
};

}  // namespace

std::vector<Clique> greedy_cliques(const Graph& graph, const Peeling& peeling) {
  CliqueGrower grower(graph);
  std::set<Clique> largest;
  std::size_t size = 0;
  for (const bool careful : {false, true}) {
    grower.renew_budget();
    for (const Vertex seed : peeling.order()) {
      if (peeling.depth(seed) + 1 < size || grower.spent()) break;
      Clique clique = grower.grow(seed, size, careful);
      if (clique.size() > size) largest.clear();
      size = std::max(size, clique.size());
      if (clique.size() == size) largest.insert(std::move(clique));
    }
  }
  std::vector<Clique> cliques(largest.begin(), largest.end());
  // The one with the most edges to the rest comes first, since its colours get fixed.
  const auto reach = [&](const Clique& clique) {
    std::size_t total = 0;
    for (const Vertex v : clique) total += graph.degree(v);
    return total;
  };
  if (!cliques.empty()) std::swap(cliques.front(), *std::ranges::max_element(cliques, {}, reach));
  return cliques;
}

}  // namespace ferz::colouring::detail
