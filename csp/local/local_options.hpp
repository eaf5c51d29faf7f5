#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "csp/base/variable.hpp"

namespace csp {

/// What only the local method reads.
struct LocalOptions {
  /// Where it starts. They need not satisfy anything; a value outside its domain is passed over.
  std::vector<Choice> start;
  /// It ends once this many steps in a row have found nothing better. By default it goes on to a
  /// limit or a proof, but a forced local method with no limit has a patience of its own.
  std::optional<std::uint64_t> patience;
  /// For tests: checks every delta against a full recount, and throws Error if they differ.
  bool audit = false;
};

}  // namespace csp
