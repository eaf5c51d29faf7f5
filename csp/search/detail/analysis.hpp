#pragma once

#include <span>
#include <vector>

#include "csp/search/detail/clause_base.hpp"

namespace csp::detail {

/// Follows a failure back through the records to a nogood with one atom of the latest level: the
/// first unique implication point (Zhang et al., 2001; for domains, Ohrimenko et al., 2009).
///
/// A record makes up to four things true, in this order: its own atom; a lower and an upper bound
/// that skipped holes; and a value, when the bounds meet. Each is a *node* of the implication
/// graph.
class Analysis {
 public:
  Analysis(Space& space, ClauseBase& clauses) : space_(space), clauses_(clauses) {}

  /// Analyses the space's conflict. Returns false if it rests on levels up to `barrier` alone.
  bool run(std::uint32_t barrier);

  /// The atom of the latest level comes first, and then one of the next highest.
  [[nodiscard]] std::span<const Fact> nogood() const { return nogood_; }
  /// How many levels the nogood spans.
  [[nodiscard]] std::uint32_t levels() const { return levels_; }

  /// The decisions that made an atom true.
  std::vector<Atom> decisions_behind(const Atom& atom);

 private:
  using Node = std::uint32_t;
  enum Rank : std::uint8_t { own_atom, lower_bound, upper_bound, bounds_met, ranks };
  static constexpr Node at_root = UINT32_MAX;

  enum class Fate : std::uint8_t { cited, resolved, redundant, essential };

  /// What is asked of a node, which may be less than it made true.
  struct Need {
    Atom atom;
    Node node;
    Fate fate;
  };

  [[nodiscard]] const Space::Record& record(Node node) const {
    return space_.records()[node / ranks];
  }
  Need* need_of(Node node) { return slots_[node] == 0 ? nullptr : &needs_[slots_[node] - 1]; }

  void reset();
  /// The node that first made the atom true. It may restate the atom.
  Node locate(Atom& atom) const;
  void add_need(const Need& need);
  /// Takes the atoms off `causes_`, and returns how many new nodes are of `level`.
  std::uint32_t cite_causes(std::uint32_t level);
  /// Appends to `causes_`.
  void explain(Node node, const Atom& atom);
  bool follows(Node node, const Atom& atom, int depth);
  void minimise(Node first);

  Space& space_;
  ClauseBase& clauses_;
  std::vector<Need> needs_;
  /// By node: one more than the position of its need, or 0.
  std::vector<std::uint32_t> slots_;
  std::vector<Atom> causes_;
  /// By level: the last round whose nogood had it.
  std::vector<std::uint64_t> level_rounds_;
  std::uint64_t round_ = 0;
  std::vector<Fact> nogood_;
  std::uint32_t levels_ = 0;
};

}  // namespace csp::detail
