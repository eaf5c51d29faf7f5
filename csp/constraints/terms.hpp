#pragma once

#include <concepts>
#include <initializer_list>
#include <utility>
#include <vector>

#include "csp/base/arguments.hpp"  // IWYU pragma: export

namespace csp {

/// An argument that takes any range or braced list of variables and terms.
struct Terms : std::vector<Term> {
  Terms() = default;
  Terms(std::initializer_list<Term> terms) : vector(terms) {}

  template <detail::RangeOf<Term> Range>
  requires(!std::same_as<std::remove_cvref_t<Range>, Terms>)
      // NOLINTNEXTLINE(google-explicit-constructor,bugprone-forwarding-reference-overload)
      Terms(Range&& range) {
    for (const Term term : std::forward<Range>(range)) push_back(term);
  }
};

}  // namespace csp
