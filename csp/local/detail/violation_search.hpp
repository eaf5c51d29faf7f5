#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "csp/base/budget.hpp"
#include "csp/model/detail/incumbent.hpp"

namespace csp::detail {

/// Local search on the weighted violations of any model without cost terms, after Feasibility Jump
/// (Luteberget and Sartor, 2023) and ViolationLS (Davies, Didier and Perron, 2024). It starts from
/// the model's hints. Once there is an incumbent, to beat that is one more constraint.
class ViolationSearch {
 public:
  /// The model and the budget must outlive it. It gives up on a model that is too large, or if the
  /// budget stops. It spends no steps of the budget.
  ViolationSearch(const Model& model, std::uint64_t seed, const Budget& budget);
  ViolationSearch(ViolationSearch&&) noexcept;
  ViolationSearch& operator=(ViolationSearch&&) noexcept;
  ~ViolationSearch();

  /// Whether it promises more than tabu search, which has to recount most of the library's
  /// constraints from their definitions. Costs are not looked at.
  static bool suits(const Model& model);

  /// More hints, before the first `advance`.
  void start_from(std::span<const Choice> start);

  /// Goes on for about so much work, and offers what it finds. A unit takes about 10 ns, and a run
  /// repeats exactly. Returns the moves made.
  std::uint64_t advance(std::uint64_t work, Incumbent& incumbent);

  /// False once it is clear that the model does not suit it. It may still be advanced.
  [[nodiscard]] bool promising() const;

 private:
  class Walk;
  std::unique_ptr<Walk> walk_;
};

}  // namespace csp::detail
