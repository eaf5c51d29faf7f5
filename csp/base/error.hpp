#pragma once

#include <stdexcept>

namespace csp {

/// A model or a request that the library cannot accept. The message says why.
class Error : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

}  // namespace csp
