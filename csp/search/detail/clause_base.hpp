#pragma once

#include <optional>
#include <span>
#include <vector>

#include "csp/search/detail/activity.hpp"

namespace csp::detail {

/// An atom that holds, and the level at which it came to.
struct Fact {
  Atom atom;
  std::uint32_t level;
};

/// The clauses of a learning search: the model's, and the learnt ones. Each is watched by two
/// literals (Moskewicz et al., 2001). The truth of a literal is a copy of what the domains say.
class ClauseBase final : public Listener {
 public:
  explicit ClauseBase(const Model& model);

  /// Adds a clause of the model, before the search starts.
  void add(std::span<const Atom> atoms);

  /// Keeps the clause that the facts do not all hold, and makes the first one false. That one is
  /// open by now, and the second has the highest level of the rest.
  [[nodiscard]] bool learn(Space& space, std::span<const Fact> nogood, std::uint32_t levels);

  // What a failure has used counts as active.
  void bump(const Atom& atom);
  void bump_clause(Hint clause);

  /// The most active open atom, as it last went.
  std::optional<Atom> most_active();

  /// A measure of the time spent that repeats exactly.
  [[nodiscard]] std::uint64_t work() const { return work_; }

  bool catch_up(Space& space) override;
  void rewind(const Space& space, std::uint32_t level) override;
  void explain(const Change& change, std::vector<Atom>& causes) const override;

 private:
  /// A clause is these words in the arena, and then its literals. Its hint is its position.
  enum Header : std::uint8_t { size_word, levels_word, activity_word, header_size };

  struct Watch {
    /// Another literal of the clause. While it is true, the clause need not be read.
    Lit blocker;
    std::uint32_t clause : 31;
    std::uint32_t binary : 1;
  };

  struct Assignment {
    Lit lit;
    std::uint32_t level;
  };

  [[nodiscard]] std::span<Lit> lits(Hint clause) {
    return {arena_.data() + clause + header_size, arena_[clause + size_word]};
  }

  Lit literal(const Atom& atom);
  Hint allocate(std::span<const Lit> lits, std::uint32_t levels);
  void watch(Hint clause);
  void assign(Lit lit, std::uint32_t level);
  bool enforce(Space& space, Lit lit, Hint clause);
  bool visit_watchers(Space& space, Lit falsified);
  void reduce(Space& space);
  void sweep_literals();

  std::span<const Interval> declared_;
  Literals literals_;
  LiteralActivity activity_;
  /// By literal: 1 if true, -1 if false, else 0.
  std::vector<std::int8_t> truth_;
  /// By literal: the clauses to visit when it becomes false.
  std::vector<std::vector<Watch>> watches_;
  std::vector<Assignment> trail_;
  /// By level: the literals that held there before they had a number.
  std::vector<std::vector<Lit>> numbered_late_;
  std::size_t visited_ = 0;
  std::size_t heard_ = 0;

  std::vector<std::uint32_t> arena_;
  /// The model's clauses of fewer than two literals, until the first call.
  std::vector<Hint> units_;
  /// The model's clauses lie before this position, and use only literals below this number.
  Hint first_learnt_ = 0;
  Lit first_free_lit_ = 0;
  std::size_t learnt_ = 0;
  std::size_t room_ = 4000;
  float clause_bump_ = 1;
  std::uint64_t work_ = 0;
  std::vector<Lit> scratch_;
};

}  // namespace csp::detail
