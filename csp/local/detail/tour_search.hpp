#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "csp/base/random.hpp"
#include "csp/local/detail/arcs.hpp"

namespace csp::detail {

/// Anneals by *ruin and recreate*: a move takes a few stretches of nearby nodes out of the tour,
/// and puts each node back where it costs least (Christiaens and Vanden Berghe, 2020).
class TourSearch {
 public:
  TourSearch(Arcs arcs, std::uint64_t seed);

  /// Goes on for about so much work, in units of about 10 ns. Returns whether `best` has changed.
  bool advance(std::uint64_t work);

  /// The arcs of the cheapest whole tour so far.
  [[nodiscard]] std::vector<Atom> best() const;
  [[nodiscard]] std::uint64_t moves() const { return moves_; }

 private:
  using Node = std::uint32_t;
  static constexpr Node out = UINT32_MAX;

  /// A cycle through some nodes. A node that has found no place costs as much as a missing arc.
  struct Cycle {
    /// By node, or `out`.
    std::vector<Node> next;
    double cost = HUGE_VAL;
  };

  void move();
  void ruin();
  void recreate();
  void insert(Node node);

  /// Gives the labels their least values. Returns false if one of them gets too great.
  bool relabel();
  /// Raises the labels for the arcs from `node` on, as long as they change, but for `changed` arcs
  /// in any case.
  bool carry(Node node, std::size_t changed);

  [[nodiscard]] double cost(Node from, Node to) const { return arcs_.costs[arcs_.arc(from, to)]; }
  [[nodiscard]] double temperature() const;

  Arcs arcs_;
  Random random_;
  /// By node: all nodes, the nearest first.
  std::vector<std::vector<Node>> near_;
  /// Nodes that stay in the tour, such as depots. There is at least one, and `first_` is.
  std::vector<bool> anchored_;
  Node first_ = 0;
  /// About what a step to a worse neighbour costs.
  double scale_ = 0;

  Cycle best_;
  Cycle current_;
  Cycle trial_;
  std::vector<Node> loose_;
  std::vector<std::pair<double, Node>> places_;
  std::vector<Value> labels_;
  std::vector<std::pair<std::uint32_t, Value>> old_labels_;

  std::uint64_t moves_ = 0;
  /// One cooling lasts from the first of these moves to the second.
  std::uint64_t hot_at_ = 0;
  std::uint64_t cold_at_;
  std::uint64_t work_ = 0;
};

}  // namespace csp::detail
