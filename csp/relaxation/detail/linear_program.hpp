#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "csp/core/store.hpp"
#include "csp/model/model.hpp"

namespace csp::detail {

/// A variable of the model or, as 1 if it holds and else 0, an atom.
struct Column {
  Atom atom;
  bool is_atom = false;

  [[nodiscard]] Interval range(const Store& domains) const {
    if (!is_atom) return {domains.min(atom.var), domains.max(atom.var)};
    return {domains.entails(atom) ? 1 : 0, domains.entails(!atom) ? 0 : 1};
  }
  /// What says that the column is at most this, which lies within its range but is not the
  /// greatest.
  [[nodiscard]] Atom at_most(Value value) const {
    return is_atom ? !atom : Atom{atom.var, Relation::at_most, value};
  }
};

struct Entry {
  std::uint32_t column;
  Value factor;
};

/// The sum of the entries is at most `bound`, or equals it. Each column comes once. The sizes of
/// the bound and of the terms add up to at most `max_size`, which lets rows be combined in 128
/// bits.
struct Row {
  static constexpr Value max_size = Value{1} << 52;

  std::vector<Entry> entries;
  Value bound = 0;
  bool is_equation = false;
};

/// A circuit, of which there are too many rows to list.
struct Tour {
  static constexpr std::uint32_t no_arc = UINT32_MAX;

  /// The column of each arc, by its tail and its head.
  std::vector<std::vector<std::uint32_t>> arcs;
  /// Where nodes with a demand follow each other, their demands add up to at most `capacity`.
  std::vector<Value> demands;
  Value capacity = 1;
  /// Whether a node may stay out, by an arc to itself.
  bool partial = false;

  /// Rows that a solution of the linear program breaks: some nodes are left less often than once,
  /// or than their demands need (Laporte, Nobert and Desrochers, 1985). A partial tour must leave
  /// them if it visits one of them and one of the others.
  [[nodiscard]] std::vector<Row> cuts(std::span<const double> values) const;
};

/// Rows that every solution of a model satisfies, if it lies within the domains that they were made
/// for.
struct LinearProgram {
  static constexpr std::size_t max_entries = 1 << 19;

  std::vector<Column> columns;
  std::vector<Row> rows;
  std::vector<Tour> tours;
  /// Its factor is 1 to minimise the column, and -1 to maximise it.
  std::optional<Entry> objective;

  /// It has no rows if they would be too many.
  static LinearProgram of(const Model& model, const Store& root);
};

/// Finds the demands that a model puts on a circuit by saying, for each arc, that a load at its
/// head exceeds the load at its tail. Without such, it leaves the tour as it is.
void find_demands(const Model& model, const Store& root, std::span<const Term> next, Tour& tour);

}  // namespace csp::detail
