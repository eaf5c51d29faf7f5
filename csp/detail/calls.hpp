#pragma once

#include <optional>
#include <vector>

#include "csp/constraints/detail/definition.hpp"

namespace csp::detail {

/// The constraint's own call, or else one for each of its parts, or else nothing.
inline std::optional<std::vector<Call>> calls_of(const Constraint& constraint) {
  if (Call call = constraint.as_call(); !call.name.empty()) return std::vector{std::move(call)};
  struct Reader final : Parts {
    void atom(const Atom& atom) override { calls.push_back({"any_of", {std::vector{atom}}}); }
    void all_different(std::span<const Term> terms) override {
      calls.push_back({"all_different", {operands(terms)}});
    }
    void at_most(std::span<const Var> vars, Term limit) override {
      calls.push_back({"at_most", {operands(vars), Operand(limit)}});
    }
    std::vector<Call> calls;
  } reader;
  if (!constraint.decompose(reader)) return std::nullopt;
  return std::move(reader.calls);
}

/// What `word` makes of each item, with the separator between.
template <typename Items, typename Word>
std::string joined(const Items& items, const char* separator, const Word& word) {
  std::string text;
  for (const char* before = ""; const auto& item : items) {
    text += std::exchange(before, separator);
    text += word(item);
  }
  return text;
}

}  // namespace csp::detail
