#pragma once

#include <initializer_list>
#include <utility>
#include <vector>

#include "csp/base/arguments.hpp"
#include "csp/core/constraint.hpp"

namespace csp {

/// No two terms are equal. The same term twice leaves no solution.
///
/// By default a fixed term's value is removed from the others. `Consistency::bounds` adds Hall
/// intervals, and `Consistency::domain` removes every value that no matching uses.
ConstraintPtr all_different(std::vector<Term> terms,
                            Consistency consistency = Consistency::automatic);

/// The same for any range of variables or terms.
template <detail::RangeOf<Term> Terms>
ConstraintPtr all_different(Terms&& terms, Consistency consistency = Consistency::automatic) {
  std::vector<Term> list;
  if constexpr (requires { terms.size(); }) list.reserve(static_cast<std::size_t>(terms.size()));
  for (const Term term : std::forward<Terms>(terms)) list.push_back(term);
  return all_different(std::move(list), consistency);
}

}  // namespace csp
