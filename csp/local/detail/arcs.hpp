#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "csp/base/budget.hpp"
#include "csp/base/detail/lists.hpp"
#include "csp/core/store.hpp"
#include "csp/model/model.hpp"

namespace csp::detail {

/// What a model says about the arcs of its circuit: which there are, what each adds to the
/// objective, and which *labels*, such as loads and times, grow along it. The model may say more,
/// so a good tour of these arcs is only a proposal.
struct Arcs {
  /// Label `to` is at least label `from` plus `gain`.
  struct Growth {
    std::uint32_t to;
    std::uint32_t from;
    Value gain;
  };

  /// Whether the model has an objective and a circuit of a size that suits.
  static bool fits(const Model& model);
  /// For a model that fits. Nothing if the arcs do not decide the objective, or the budget stops.
  static std::optional<Arcs> of(const Model& model, const Store& root, const Budget& budget);

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(next.size()); }
  [[nodiscard]] std::uint32_t arc(std::uint32_t from, std::uint32_t to) const {
    return from * size() + to;
  }

  std::vector<Term> next;
  /// By arc. The cheapest from each node costs 0, and one that the model lacks costs `missing`.
  std::vector<double> costs;
  ByVariable<Growth> growths;
  /// More than any tour of arcs that there are.
  double missing = 0;
  std::vector<Interval> labels;
};

}  // namespace csp::detail
