#include "csp/search/detail/analysis.hpp"

#include <tuple>

namespace csp::detail {

void Analysis::reset() {
  for (const Need& need : needs_) slots_[need.node] = 0;
  needs_.clear();
  causes_.clear();
  slots_.resize(std::max(slots_.size(), ranks * space_.records().size()));
}

Analysis::Node Analysis::locate(Atom& atom) const {
  const auto records = space_.records();
  auto at = space_.last_record(atom.var);
  if (at == Space::none) return at_root;
  const auto go_back_while = [&](const auto& held_before) {
    while (records[at].far_move != Space::none && held_before(records[records[at].far_move]))
      at = records[at].far_move;
    while (at != Space::none && held_before(records[at])) at = records[at].previous_move;
  };
  const Interval first = records[at].before;
  Rank rank = own_atom;
  if (records[at].previous == Space::none && first.max - first.min == 1) {
    // Of two values, all atoms say the same.
    if (atom.holds(first.min) && atom.holds(first.max)) return at_root;
    atom = *records[at].change.atom;
  } else if (atom.relation == Relation::at_least) {
    go_back_while([&](const auto& r) { return r.before.min >= atom.value; });
    rank = lower_bound;
  } else if (atom.relation == Relation::at_most) {
    go_back_while([&](const auto& r) { return r.before.max <= atom.value; });
    rank = upper_bound;
  } else if (atom.relation == Relation::equal) {
    rank = bounds_met;
  } else if (space_.punched(atom.var, atom.value)) {
    at = space_.hole_record(atom.var, atom.value);
  } else {
    go_back_while([&](const auto& r) { return !r.before.contains(atom.value); });
  }
  if (at == Space::none || records[at].level == 0) return at_root;
  return ranks * at +
         (rank == own_atom || records[at].change.atom->implies(atom) ? own_atom : rank);
}

void Analysis::explain(Node node, const Atom& atom) {
  const auto& made = record(node);
  const Atom& own = *made.change.atom;
  if (node % ranks == own_atom) {
    Value slack = 0;
    if (own.relation == Relation::at_most || own.relation == Relation::at_least) {
      slack = std::abs(atom.value - own.value) - (atom.relation == Relation::not_equal ? 1 : 0);
      if (atom.relation == Relation::equal) slack = 0;
    }
    space_.explain(node / ranks, causes_, slack);
  } else if (node % ranks == bounds_met) {
    causes_.push_back({atom.var, Relation::at_least, atom.value});
    causes_.push_back({atom.var, Relation::at_most, atom.value});
  } else {
    // The bound that it started from, and the holes that it skipped.
    const Value before = node % ranks == lower_bound ? made.before.min : made.before.max;
    const Atom start = own.relation == atom.relation ? own : Atom{atom.var, atom.relation, before};
    causes_.push_back(start);
    constexpr Value most_listed = 256;
    if (std::abs(atom.value - start.value) <= most_listed) {
      const Value step = node % ranks == lower_bound ? 1 : -1;
      for (Value v = start.value; v != atom.value; v += step) {
        causes_.push_back({atom.var, Relation::not_equal, v});
      }
      return;
    }
    const auto records = space_.records();
    for (auto at = node / ranks; at != Space::none; at = records[at].previous) {
      const Atom& hole = *records[at].change.atom;
      if (hole.relation == Relation::not_equal && start.holds(hole.value) &&
          !atom.holds(hole.value)) {
        causes_.push_back(hole);
      }
    }
  }
}

void Analysis::add_need(const Need& need) {
  needs_.push_back(need);
  slots_[need.node] = static_cast<std::uint32_t>(needs_.size());
}

std::uint32_t Analysis::cite_causes(std::uint32_t level) {
  std::uint32_t count = 0;
  for (Atom& cause : causes_) {
    const Node node = locate(cause);
    if (node == at_root) continue;
    if (Need* need = need_of(node); need == nullptr) {
      add_need({cause, node, Fate::cited});
      clauses_.bump(cause);
      count += record(node).level == level ? 1 : 0;
    } else if (!need->atom.implies(cause)) {
      need->atom = cause.implies(need->atom) ? cause : *record(node).change.atom;
    }
  }
  causes_.clear();
  return count;
}

bool Analysis::run(std::uint32_t barrier) {
  reset();
  const auto note_clause = [&](std::size_t time) {
    if (const Hint* clause = space_.listener_hint(time)) clauses_.bump_clause(*clause);
  };
  note_clause(space_.records().size());
  space_.explain(space_.records().size(), causes_);
  if (const auto& denied = space_.conflict().atom) causes_.push_back(!*denied);
  cite_causes(0);
  if (needs_.empty()) return false;

  // A propagator that is late to fail may blame earlier levels alone.
  Node node = 0;
  for (const Need& need : needs_) node = std::max(node, need.node);
  const auto level = record(node).level;
  if (level <= barrier) return false;
  auto open = std::ranges::count_if(
      needs_, [&](const Need& need) { return record(need.node).level == level; });
  for (;; --node) {
    Need* need = need_of(node);
    if (need == nullptr) continue;
    if (--open == 0) break;
    need->fate = Fate::resolved;
    if (node % ranks == own_atom) note_clause(node / ranks);
    explain(node, need->atom);
    open += cite_causes(level);
  }
  minimise(node);
  return true;
}

/// Whether the node's causes all follow from the nogood (Sörensson and Biere, 2009).
bool Analysis::follows(Node node, const Atom& atom, int depth) {
  constexpr int deepest = 24;
  const bool explicable =
      node % ranks != own_atom || record(node).change.cause == Cause::propagation;
  if (!explicable || depth > deepest || level_rounds_[record(node).level] != round_) return false;
  const auto start = causes_.size();
  explain(node, atom);
  bool all = true;
  for (auto i = start, end = causes_.size(); all && i < end; ++i) {
    Atom cause = causes_[i];
    const Node earlier = locate(cause);
    if (earlier == at_root) continue;
    if (const Need* need = need_of(earlier)) {
      all = need->fate != Fate::essential && need->atom.implies(cause);
    } else {
      all = follows(earlier, cause, depth + 1);
      add_need({cause, earlier, all ? Fate::redundant : Fate::essential});
    }
  }
  causes_.resize(start);
  return all;
}

void Analysis::minimise(Node first) {
  level_rounds_.resize(std::max<std::size_t>(level_rounds_.size(), space_.level() + 1));
  ++round_;
  for (const Need& need : needs_) {
    if (need.fate == Fate::cited) level_rounds_[record(need.node).level] = round_;
  }
  nogood_.clear();
  // NOLINTNEXTLINE(modernize-loop-convert): `follows` adds needs.
  for (std::size_t i = 0, cited = needs_.size(); i < cited; ++i) {
    const Need need = needs_[i];
    if (need.fate != Fate::cited || (need.node != first && follows(need.node, need.atom, 0))) {
      continue;
    }
    nogood_.push_back({need.atom, record(need.node).level});
  }

  // Of the atoms of one variable, a later one may imply an earlier. A hole implies no other.
  const auto is_hole = [](const Fact& fact) { return fact.atom.relation == Relation::not_equal; };
  std::ranges::sort(nogood_, [&](const Fact& a, const Fact& b) {
    return std::tuple(a.atom.var.index(), is_hole(a), b.level) <
           std::tuple(b.atom.var.index(), is_hole(b), a.level);
  });
  auto kept = nogood_.begin();
  auto group = kept;
  for (const Fact fact : nogood_) {
    if (group->atom.var != fact.atom.var) group = kept;
    const auto implies = [&](const Fact& other) { return other.atom.implies(fact.atom); };
    if (std::none_of(group, std::find_if(group, kept, is_hole), implies)) *kept++ = fact;
  }
  nogood_.erase(kept, nogood_.end());

  std::ranges::sort(nogood_, [](const Fact& a, const Fact& b) { return a.level > b.level; });
  levels_ = 1;
  for (std::size_t i = 1; i < nogood_.size(); ++i) {
    levels_ += nogood_[i].level != nogood_[i - 1].level ? 1 : 0;
  }
}

std::vector<Atom> Analysis::decisions_behind(const Atom& atom) {
  reset();
  causes_.push_back(atom);
  cite_causes(0);
  std::vector<Atom> decisions;
  for (auto node = static_cast<Node>(ranks * space_.records().size()); node-- > 0;) {
    const Need* need = need_of(node);
    if (need == nullptr) continue;
    if (node % ranks == own_atom && record(node).change.cause == Cause::decision) {
      decisions.push_back(*record(node).change.atom);
    }
    explain(node, need->atom);
    cite_causes(0);
  }
  return decisions;
}

}  // namespace csp::detail
