#pragma once

#include "csp/core/cost.hpp"
#include "csp/core/grid.hpp"

namespace csp::detail {

// Each returns its argument, or throws Error if that is past a stated limit.

inline Cost checked_weight(Cost weight) {
  if (weight < 0 || weight > max_weight) throw Error("a weight lies outside 0 to 10^9");
  return weight;
}

/// A cost that is about to be added to `total`.
inline Cost checked_cost(Cost cost, Cost total = 0) {
  if (cost < 0 || cost > max_value - total) throw Error("a cost lies outside 0 to 2^60");
  return cost;
}

inline Grid checked_grid(Grid grid) {
  Value cells = 1;
  for (const Value side : {grid.bands, grid.band_rows, grid.columns}) {
    if (side < 1 || side > Grid::max_cells / cells) throw Error("a grid has from 1 to 2^22 cells");
    cells *= side;
  }
  return grid;
}

inline Value checked_length(Value length) {
  if (length < 1 || length > Grid::max_cells) throw Error("a piece has from 1 to 2^22 rows");
  return length;
}

}  // namespace csp::detail
