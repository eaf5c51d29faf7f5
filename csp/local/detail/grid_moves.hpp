#pragma once

#include "csp/base/detail/by_variable.hpp"
#include "csp/constraints/detail/grid_index.hpp"
#include "csp/local/detail/landscape.hpp"

namespace csp::detail {

/// The moves of one variable to each row of a grid. The variables that are tied to it come along,
/// and each takes the column that suits it best.
class GridMoves {
 public:
  static constexpr float impossible = 1e30F;

  explicit GridMoves(Landscape& landscape);

  /// Turns to a variable, and guesses at the delta in violations of its move to each row.
  void guess(std::uint32_t var, std::span<float> deltas);

  /// The move to a row that is not `impossible`. It is empty if nothing would change.
  Move to_row(std::uint32_t row);

  /// The last move, with what is in its way sent in the other direction. Empty if that cannot be,
  /// or if nothing is in the way.
  Move with_swap();

  /// Visits the variable of the last `guess`, and those that are tied to it.
  template <typename Visit>
  void each_in_party(const Visit& visit) const {
    for (const Member& member : party_) visit(member.var);
  }

 private:
  /// A variable of the move, and the earlier one that it is tied to.
  struct Member {
    std::uint32_t var;
    std::uint32_t leader;
    std::span<const std::int32_t> rows;
  };

  void gather(std::uint32_t var, std::vector<Member>& party);
  bool add_party(std::span<const Member> party, std::uint32_t row);
  [[nodiscard]] bool opens(std::uint32_t var, std::int32_t row) const {
    return row >= 0 && closed_[var * rows_ + row] == 0;
  }
  Value best_cell(std::uint32_t var, Value row);

  Landscape& landscape_;
  Grid grid_;
  Spots spots_;
  std::size_t rows_;
  /// By variable and row: 0, or `impossible` if it has no cell there.
  std::vector<float> closed_;
  /// The columns that each variable has a cell in, the least sought after first.
  ByVariable<std::uint32_t> columns_;
  std::vector<Member> party_;
  std::vector<Member> other_party_;
  std::vector<std::int32_t> party_rows_;
  std::vector<float> line_;
  std::vector<Shift> shifts_;
  std::vector<std::uint32_t> in_the_way_;
  std::vector<std::uint64_t> marks_;
  std::uint64_t gatherings_ = 0;
  /// By variable: the number of the last move that it was in.
  std::vector<std::uint64_t> moved_in_;
  std::uint64_t moves_ = 0;
};

}  // namespace csp::detail
