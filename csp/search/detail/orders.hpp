#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <memory>
#include <vector>

#include "csp/core/order.hpp"
#include "csp/model/model.hpp"
#include "csp/search/strategy.hpp"

namespace csp::detail {

/// Chooses the open variable of least `Derived::rank(store, var)`, and the earliest among equals.
/// It scans a small model, and keeps a tournament tree over a large one.
template <typename Derived>
class RankedChooser : public VarChooser {
 public:
  explicit RankedChooser(std::size_t variables) {
    if (variables > most_scanned) leaves_.resize(variables);
  }

  [[nodiscard]] bool follows_changes() const override { return !leaves_.empty(); }

  void changed(Var var) override { rerank(var); }

  void begin(const Store& store, std::span<const Var> candidates) override {
    if (leaves_.empty()) return;
    for (const Var var : stale_) leaves_[var.index()].stale = false;
    stale_.clear();
    const std::size_t width = std::bit_ceil(candidates.size());
    tree_.assign(2 * width, {closed, 0});
    for (std::uint32_t i = 0; i < candidates.size(); ++i) {
      leaves_[candidates[i].index()].place = i;
      tree_[width + i] = {key(store, candidates[i]), i};
    }
    for (auto node = width; --node > 0;) tree_[node] = winner(node);
  }

  std::optional<Var> choose(const Store& store, std::span<const Var> candidates) override {
    Entry best{closed, 0};
    if (leaves_.empty()) {
      for (std::uint32_t i = 0; i < candidates.size(); ++i) {
        const double rank = key(store, candidates[i]);
        best.place += (i - best.place) * static_cast<std::uint32_t>(rank < best.rank);
        best.rank = std::min(rank, best.rank);
      }
    } else {
      refresh(store, candidates);
      best = tree_[1];
    }
    if (best.rank == closed) return std::nullopt;
    return candidates[best.place];
  }

 protected:
  /// The variable's rank may have changed.
  void rerank(Var var) {
    if (leaves_.empty() || leaves_[var.index()].stale) return;
    leaves_[var.index()].stale = true;
    stale_.push_back(var);
  }

 private:
  static constexpr std::size_t most_scanned = 1024;
  static constexpr double closed = std::numeric_limits<double>::infinity();

  struct Entry {
    double rank;
    std::uint32_t place;
    bool operator==(const Entry&) const = default;
  };

  struct Leaf {
    std::uint32_t place = 0;
    bool stale = false;
  };

  [[nodiscard]] double key(const Store& store, Var var) const {
    // Here and in the scan, arithmetic stands in for branches that could not be predicted.
    static constexpr std::array<double, 2> handicap{closed, 0};
    return static_cast<const Derived&>(*this).rank(store, var) + handicap[store.open(var) ? 1 : 0];
  }

  [[nodiscard]] Entry winner(std::size_t node) const {
    return tree_[2 * node + (tree_[2 * node + 1].rank < tree_[2 * node].rank ? 1 : 0)];
  }

  void refresh(const Store& store, std::span<const Var> candidates) {
    for (const Var var : stale_) {
      Leaf& leaf = leaves_[var.index()];
      leaf.stale = false;
      if (leaf.place >= candidates.size() || candidates[leaf.place] != var) continue;
      auto node = tree_.size() / 2 + leaf.place;
      tree_[node].rank = key(store, var);
      while ((node /= 2) > 0 && tree_[node] != winner(node)) tree_[node] = winner(node);
    }
    stale_.clear();
  }

  std::vector<Leaf> leaves_;
  std::vector<Entry> tree_;
  std::vector<Var> stale_;
};

/// The smallest domain, and among equals the most neighbours that are still open (Brélaz, 1979).
/// With the least value first, it colours a graph as DSATUR does. Neighbours are variables that
/// must differ.
std::unique_ptr<VarChooser> brelaz_order(const Model& model, std::uint64_t seed);

/// The most constraints with other open variables, as textbooks count constraints.
std::unique_ptr<VarChooser> degree_order(const Model& model, std::uint64_t seed);

/// The *impact* of a value is the share of the assignments that trying it has ruled out, on
/// average. The variable whose values together leave the least comes first (Refalo, 2004).
std::unique_ptr<VarChooser> impact_order(const Model& model, std::uint64_t seed);

/// An order among the variables that `distinct` marks until none of those is open.
VarOrder distinct_first(VarOrder order, std::vector<bool> distinct);

}  // namespace csp::detail
