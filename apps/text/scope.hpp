#pragma once

#include <optional>
#include <unordered_map>

#include "apps/text/problem.hpp"
#include "apps/text/tokens.hpp"
#include "problems/common/detail/names.hpp"

namespace ferz::text {

/// The names of a problem: its variables, and its symbols, such as `red`. A name may be written in
/// any letter case, as long as it then means only one thing. Each call may throw `Fault`.
class Scope {
 public:
  static constexpr std::size_t max_variables = 100'000;

  /// A variable, or else the value of a symbol.
  struct Named {
    const Problem::Variable* variable = nullptr;
    csp::Value value = 0;
  };

  explicit Scope(Problem& problem) : problem_(problem) {}

  void add_variable(const Token& name, const std::vector<csp::Interval>& values, bool symbolic);
  /// Its value, which is new if the symbol is.
  csp::Value add_symbol(const Token& name);

  /// It is valid until the next variable is added.
  [[nodiscard]] Named find(const Token& name) const;
  [[nodiscard]] std::optional<csp::Value> symbol(std::string_view name) const;

 private:
  Problem& problem_;
  /// The places of the variables, by their exact and by their folded names.
  std::unordered_map<std::string, std::size_t> exact_;
  std::unordered_map<std::string, std::vector<std::size_t>> alike_;
  Names symbols_;
  /// For the nearest one.
  Names all_{"variable or value"};
};

}  // namespace ferz::text
