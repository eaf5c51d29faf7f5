#include "apps/text/scope.hpp"

#include "problems/common/detail/text.hpp"

namespace ferz::text {

void Scope::add_variable(const Token& name, const std::vector<csp::Interval>& values,
                         bool symbolic) {
  if (const auto same = symbols_.find(name.text); same && symbols_[*same] == name.text)
    throw Fault{name, quote(name.text) + " is a value already"};
  if (!exact_.try_emplace(name.text, problem_.variables.size()).second)
    throw Fault{name, quote(name.text) + " is declared twice"};
  if (exact_.size() > max_variables)
    throw Fault{name, fmt::format("a problem has at most {} variables", max_variables)};
  alike_[folded(name.text)].push_back(problem_.variables.size());
  all_.add(name.text);
  const csp::Var var = problem_.declared.int_var(values.front().min, values.back().max, name.text);
  if (values.size() > 1) problem_.declared.add(csp::within(var, values));
  problem_.variables.push_back({name.text, var, values, symbolic});
}

csp::Value Scope::add_symbol(const Token& name) {
  if (exact_.contains(name.text))
    throw Fault{name, quote(name.text) + " is a variable, so it cannot be a value"};
  const std::size_t number = symbols_.add(name.text);
  if (number == problem_.symbols.size()) problem_.symbols.push_back(name.text);
  all_.add(name.text);
  return static_cast<csp::Value>(number) + 1;
}

std::optional<csp::Value> Scope::symbol(std::string_view name) const {
  const auto number = symbols_.find(name);
  return number ? std::optional<csp::Value>(*number + 1) : std::nullopt;
}

Scope::Named Scope::find(const Token& name) const {
  if (const auto exact = exact_.find(name.text); exact != exact_.end())
    return {&problem_.variables[exact->second]};
  const auto value = symbol(name.text);
  const auto alike = alike_.find(folded(name.text));
  if (value && (alike == alike_.end() || symbols_[*value - 1] == name.text))
    return {nullptr, *value};
  if (alike == alike_.end()) {
    const char* advice =
        exact_.empty() ? ": declare variables first, and start a comment with #" : "";
    throw Fault{name, all_.complaint(name.text) + advice};
  }
  if (value || alike->second.size() > 1)
    throw Fault{name,
                quote(name.text) + " could mean several names that differ only in letter case"};
  return {&problem_.variables[alike->second.front()]};
}

}  // namespace ferz::text
