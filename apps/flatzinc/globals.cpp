#include "apps/flatzinc/predicates.hpp"

namespace ferz::flatzinc {
namespace {

csp::Consistency wanted_consistency(Args a) {
  if (a.call().wants_domain) return csp::Consistency::domain;
  return a.call().wants_bounds ? csp::Consistency::bounds : csp::Consistency::automatic;
}

/// The rows come one after another.
csp::ConstraintPtr listed_rows(Args a) {
  const auto cells = a.numbers(1);
  const auto width = std::ssize(a.items(0));
  if (width == 0 || std::ssize(cells) % width != 0) {
    throw csp::Error("a table needs a column, and whole rows");
  }
  std::vector<std::vector<csp::Value>> rows;
  for (auto row = cells.begin(); row != cells.end(); row += width)
    rows.emplace_back(row, row + width);
  return csp::table(a.terms(0), rows);
}

/// The terms, the symbols, the next state for each state and symbol, the start and the accepting
/// states. States count from 1, and 0 fails.
csp::ConstraintPtr accepted_word(Args a) {
  const auto symbols = a.numbers(1);
  const auto next = a.numbers(2);
  if (symbols.empty() || next.size() % symbols.size() != 0) {
    throw csp::Error("an automaton needs a next state for each state and symbol");
  }
  const auto state = [states =
                          static_cast<csp::Value>(next.size() / symbols.size())](csp::Value s) {
    if (s < 1 || s > states) throw csp::Error("an automaton names a state that it does not have");
    return static_cast<std::uint32_t>(s - 1);
  };
  csp::Automaton automaton{.start = state(a.number(3))};
  for (const csp::Interval range : a.set(4)) {
    for (csp::Value s = range.min; s <= range.max; ++s) automaton.accepting.push_back(state(s));
  }
  for (std::size_t i = 0; i < next.size(); ++i) {
    if (next[i] == 0) continue;
    automaton.transitions.push_back({static_cast<std::uint32_t>(i / symbols.size()),
                                     symbols[i % symbols.size()], state(next[i])});
  }
  return csp::regular(a.terms(0), std::move(automaton));
}

/// The starts and the durations. With `demands` those come next, and with `optional` the last
/// argument says which tasks take place.
std::vector<csp::OptionalTask> tasks_of(Args a, bool demands, bool optional) {
  const auto last = a.call().arguments.size() - 1;
  if (demands) static_cast<void>(a.common_length(0, 2));
  if (optional) static_cast<void>(a.common_length(0, last));
  std::vector<csp::OptionalTask> tasks;
  for (std::size_t i = 0, length = a.common_length(0, 1); i < length; ++i) {
    Variables& variables = a.variables();
    tasks.push_back({variables.term(a.items(0)[i]), variables.operand(a.items(1)[i])});
    if (demands) tasks.back().demand = variables.operand(a.items(2)[i]);
    if (optional) tasks.back().present = variables.atom(a.items(last)[i]);
  }
  return tasks;
}

template <bool Optional>
csp::ConstraintPtr one_machine(Args a) {
  return csp::disjunctive_optional(tasks_of(a, false, Optional));
}

template <bool Optional>
csp::ConstraintPtr shared_resource(Args a) {
  return csp::cumulative_optional(tasks_of(a, true, Optional), a.operand(3));
}

/// The corners' x and y, the widths and the heights.
csp::ConstraintPtr rectangles_apart(Args a) {
  for (std::size_t i = 1; i < 4; ++i) static_cast<void>(a.common_length(0, i));
  const auto x = a.terms(0);
  const auto y = a.terms(1);
  const auto widths = a.operands(2);
  const auto heights = a.operands(3);
  std::vector<csp::Rectangle> rectangles;
  rectangles.reserve(x.size());
  for (std::size_t i = 0; i < x.size(); ++i)
    rectangles.push_back({x[i], y[i], widths[i], heights[i]});
  return csp::no_overlap(std::move(rectangles));
}

}  // namespace

std::vector<Predicate> global_predicates() {
  return {
      plain("fzn_all_different_int", 1,
            [](Args a) { return csp::all_different(a.terms(0), wanted_consistency(a)); }),
      plain("ferz_table", 2, listed_rows),
      plain("ferz_regular", 5, accepted_word),
      plain("ferz_count", 3,
            [](Args a) { return csp::occurrences(a.terms(0), a.number(1), a.operand(2)); }),
      plain("ferz_cardinalities", 3,
            [](Args a) {
              return csp::cardinalities(a.terms(0), a.numbers(1), a.operands(2),
                                        wanted_consistency(a));
            }),
      plain("ferz_lex_less", 2, [](Args a) { return csp::lex_less(a.terms(0), a.terms(1)); }),
      plain("ferz_lex_at_most", 2, [](Args a) { return csp::lex_at_most(a.terms(0), a.terms(1)); }),
      // A number after an array is the value that stands for the first position.
      plain("ferz_inverse", 4,
            [](Args a) { return csp::inverse(a.terms(0, a.number(1)), a.terms(2, a.number(3))); }),
      plain("ferz_circuit", 2, [](Args a) { return csp::circuit(a.terms(0, a.number(1))); }),
      plain("ferz_subcircuit", 2, [](Args a) { return csp::subcircuit(a.terms(0, a.number(1))); }),
      plain("ferz_routes", 4,
            [](Args a) { return csp::routes(a.terms(0, a.number(1)), a.numbers(2), a.number(3)); }),
      plain("ferz_bin_packing", 4,
            [](Args a) {
              const auto bins = a.terms(0, a.number(1));
              return csp::bin_packing(bins, a.numbers(2), a.terms(3));
            }),
      plain("ferz_value_precedence", 2,
            [](Args a) { return csp::value_precedence(a.numbers(0), a.terms(1)); }),
      plain("ferz_no_overlap", 4, rectangles_apart),
      plain("ferz_disjunctive", 2, one_machine<false>),
      plain("ferz_disjunctive_optional", 3, one_machine<true>),
      plain("ferz_cumulative", 4, shared_resource<false>),
      plain("ferz_cumulative_optional", 5, shared_resource<true>),
  };
}

}  // namespace ferz::flatzinc
