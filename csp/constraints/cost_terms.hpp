#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "csp/constraints/grid_rules.hpp"
#include "csp/core/cost.hpp"

namespace csp {

/// Any price on a few variables, as a function of their values in the order given. It must not be
/// negative. Threads call the function at the same time.
CostTermPtr price(std::vector<Var> vars, std::function<Cost(std::span<const Value>)> function);

/// The hard form of any cost term: it must cost nothing.
ConstraintPtr forbid(CostTermPtr term);

// The terms below are evaluated incrementally. Each takes many groups of variables, because one
// term for all of them is much faster, and smaller, than a term for each.

enum class Axis : std::uint8_t { band, row, column };

/// A price for each row and each column that a variable may be in. An empty list is all zero.
struct CellPrices {
  Var var;
  std::vector<Cost> rows;
  std::vector<Cost> columns;
  Cost off_grid = 0;
};

CostTermPtr cell_costs(Grid grid, std::vector<CellPrices> prices);

/// Variables that should be in `least` to `most` different bands, rows or columns. Each one short
/// or over costs `weight`.
struct Variety {
  std::vector<Var> vars;
  Value least = 0;
  Value most = max_value;
  Cost weight = 1;
};

CostTermPtr variety_costs(Grid grid, Axis axis, std::vector<Variety> groups);

struct PieceGroup {
  std::vector<Piece> pieces;
  Cost weight = 1;
};

/// Each group pays, in each band, its weight times `measure` of the rows that it covers there: bit
/// i stands for the band's row i. That states gaps, runs, lone pieces, and counts in a set of rows.
/// A band has at most 64 rows, and the measure is from 0 to 65,535. Threads call it at once.
CostTermPtr pattern_costs(Grid grid, std::vector<PieceGroup> groups,
                          std::function<Cost(std::uint64_t rows)> measure);

struct WeightedPair {
  Var first;
  Var second;
  Cost weight = 1;
};

/// Each pair pays its weight times `by_distance[d]`, where its variables are d bands, rows or
/// columns apart. Distances beyond the list are free. The weights of one variable add up to at most
/// `max_weight`.
CostTermPtr distance_costs(Grid grid, Axis axis, std::vector<WeightedPair> pairs,
                           std::vector<Cost> by_distance);

}  // namespace csp
