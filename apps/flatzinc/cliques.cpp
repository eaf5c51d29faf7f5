#include "apps/flatzinc/cliques.hpp"

#include <algorithm>

namespace ferz::flatzinc {
namespace {

/// For each variable x, the terms t with x != t.
class DifferenceGraph {
 public:
  DifferenceGraph(std::size_t variables, const std::vector<std::pair<csp::Term, csp::Term>>& pairs)
      : edges_(variables) {
    for (const auto& [a, b] : pairs) {
      edges_[a.var().index()].push_back({b - a.offset()});
      edges_[b.var().index()].push_back({a - b.offset()});
    }
    for (auto& edges : edges_) std::sort(edges.begin(), edges.end());
  }

  /// A clique with this edge in it, or nothing if an earlier clique has the edge.
  std::vector<csp::Term> cover(csp::Term a, csp::Term b) {
    if (find(a, b)->covered) return {};
    std::vector<csp::Term> clique{a, b};
    std::vector<csp::Term> candidates;
    if (tests_ < most_tests) {
      for (const Edge& edge : edges_[a.var().index()]) {
        const csp::Term term = edge.other + a.offset();
        if (is_new(a, term) && is_new(b, term)) candidates.push_back(term);
      }
    }
    // Those that go with most others are tried first.
    std::vector<std::pair<std::ptrdiff_t, std::size_t>> ranks;
    for (const csp::Term term : candidates) {
      const auto goes_with = [&](csp::Term other) { return is_new(term, other); };
      const auto friends =
          tests_ < most_tests ? std::count_if(candidates.begin(), candidates.end(), goes_with) : 0;
      ranks.emplace_back(-friends, ranks.size());
    }
    std::sort(ranks.begin(), ranks.end());
    for (const auto& rank : ranks) {
      const csp::Term term = candidates[rank.second];
      const auto goes_with = [&](csp::Term member) { return is_new(term, member); };
      if (std::all_of(clique.begin(), clique.end(), goes_with)) clique.push_back(term);
    }
    for (const csp::Term x : clique) {
      for (const csp::Term y : clique) {
        if (x != y) find(x, y)->covered = true;
      }
    }
    return clique;
  }

 private:
  /// After this many tests, the remaining pairs stay pairs.
  static constexpr std::uint64_t most_tests = 20'000'000;

  struct Edge {
    csp::Term other;
    bool covered = false;

    bool operator<(const Edge& edge) const {
      return std::pair(other.var().index(), other.offset()) <
             std::pair(edge.other.var().index(), edge.other.offset());
    }
  };

  Edge* find(csp::Term from, csp::Term to) {
    ++tests_;
    auto& edges = edges_[from.var().index()];
    const Edge wanted{to - from.offset()};
    const auto found = std::lower_bound(edges.begin(), edges.end(), wanted);
    return found == edges.end() || wanted < *found ? nullptr : &*found;
  }

  bool is_new(csp::Term from, csp::Term to) {
    const Edge* edge = find(from, to);
    return edge != nullptr && !edge->covered;
  }

  std::vector<std::vector<Edge>> edges_;
  std::uint64_t tests_ = 0;
};

}  // namespace

void add_differences(csp::Model& model, const std::vector<std::pair<csp::Term, csp::Term>>& pairs) {
  DifferenceGraph graph(pairs.empty() ? 0 : model.variable_count(), pairs);
  for (const auto& [a, b] : pairs) {
    auto clique = graph.cover(a, b);
    std::sort(clique.begin(), clique.end(),
              [](csp::Term x, csp::Term y) { return x.var().index() < y.var().index(); });
    if (!clique.empty()) model.add(csp::all_different(std::move(clique)));
  }
}

}  // namespace ferz::flatzinc
