#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "csp/core/call.hpp"

namespace csp::detail {

/// Reads a call with care, since that of a user's constraint may have any name and arguments.
class CallReader {
 public:
  explicit CallReader(csp::Call call) : call_(std::move(call)) {
    for (const auto& argument : call_.arguments) types_ += "xXaArc"[argument.index()];
  }

  /// In `types`, x is an operand, a an atom, a capital a list, r ranges and c a constraint.
  [[nodiscard]] bool is(std::string_view name, std::string_view types) const {
    return call_.name == name && types_ == types;
  }
  [[nodiscard]] const std::string& name() const { return call_.name; }
  [[nodiscard]] std::size_t size() const { return types_.size(); }

  template <typename T>
  [[nodiscard]] const T& get(std::size_t i) const {
    return std::get<T>(call_.arguments[i]);
  }
  [[nodiscard]] const std::vector<Operand>& list(std::size_t i) const { return get<std::vector<Operand>>(i); }

  /// Whether the lists from `first` to `last` are equally long.
  [[nodiscard]] bool aligned(std::size_t first, std::size_t last) const {
    return first == last || (list(first).size() == list(last).size() && aligned(first + 1, last));
  }

 private:
  csp::Call call_;
  std::string types_;
};

}  // namespace csp::detail
