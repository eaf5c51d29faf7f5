#include "apps/flatzinc/problem.hpp"

#include <algorithm>
#include <utility>

#include "apps/flatzinc/annotations.hpp"
#include "apps/flatzinc/naming.hpp"
#include "apps/flatzinc/poster.hpp"
#include "problems/common/error.hpp"

namespace ferz::flatzinc {
namespace {

Problem::Printed printed(const Shown& shown, Variables& variables) {
  Problem::Printed line{shown.name + " = ", ";\n", {}, shown.boolean};
  for (const Expr& item : shown.items) line.values.push_back(variables.operand(item));
  if (shown.dimensions.empty()) return line;
  line.opening += fmt::format("array{}d(", shown.dimensions.size());
  for (const auto [min, max] : shown.dimensions) line.opening += fmt::format("{}..{}, ", min, max);
  line.opening += '[';
  line.closing = "]);\n";
  return line;
}

/// The open variables that the model's author declared.
std::vector<csp::Term> own_terms(const Program& program, Variables& variables) {
  std::vector<csp::Term> terms;
  for (csp::Value i = 0; const Variable& variable : program.variables) {
    const Expr expr{Expr::Kind::variable, i++};
    if (!variable.introduced && !variables.constant(expr)) terms.push_back(variables.term(expr));
  }
  return terms;
}

/// The variables of the terms, each once, unless the model has no other open ones.
std::optional<std::vector<csp::Var>> proper_part(const csp::Model& model,
                                                 const std::vector<csp::Term>& terms) {
  std::vector<bool> taken(model.variable_count());
  std::vector<csp::Var> vars;
  for (const csp::Term term : terms) {
    if (!taken[term.var().index()]) vars.push_back(term.var());
    taken[term.var().index()] = true;
  }
  for (std::size_t i = 0; i < taken.size(); ++i) {
    if (!taken[i] && model.domains()[i].size() > 1) return vars;
  }
  return {};
}

void read_goal(const Program& program, Variables& variables, Problem& problem) {
  if (const auto& objective = program.objective) {
    const csp::Term term = variables.term(*objective);
    program.maximise ? problem.model.maximise(term) : problem.model.minimise(term);
  }
  for (const Expr& annotation : program.search) read_search(annotation, variables, problem);
  problem.annotated = !problem.phases.empty();
}

}  // namespace

Problem read_problem(std::istream& input, const std::string& file,
                     std::optional<std::string_view> output_model) {
  Program program = read_program(input, file);
  Problem problem;
  auto named = output_model ? name_variables(program, *output_model) : std::vector<Named>();
  Variables variables(program, problem.model);
  for (auto& [variable, name, symbols] : named) {
    const csp::Var var = variables.keep(variable, name);
    const csp::Interval domain = problem.model.domains()[var.index()];
    std::erase_if(symbols, [&](const auto& symbol) { return !domain.contains(symbol.first); });
    problem.symbols.push_back(std::move(symbols));
  }
  post_constraints(program, variables, problem.model);
  const auto in_solve_item = [&](const auto& read) {
    try {
      read();
    } catch (const csp::Error& error) {
      throw Error(file, program.solve_line, fmt::format("in the solve item: {}", error.what()));
    }
  };
  in_solve_item([&] { read_goal(program, variables, problem); });

  std::vector<csp::Term> shown;
  for (const Shown& output : program.outputs) {
    for (const auto& value : problem.output.emplace_back(printed(output, variables)).values) {
      if (value.term) shown.push_back(*value.term);
    }
  }
  if (program.outputs.empty()) shown = own_terms(program, variables);
  if (!problem.annotated) {
    problem.phases = csp::packing_phases(problem.model);
    auto own = own_terms(program, variables);
    const auto& objective = problem.model.objective();
    std::erase_if(own, [&](csp::Term t) { return objective && t.var() == objective->term.var(); });
    constexpr std::size_t most_scanned = 1024;
    const auto pick = own.size() <= most_scanned ? csp::Pick::fewest_values : csp::Pick::first;
    if (proper_part(problem.model, own)) {
      problem.phases.push_back({std::move(own), pick, csp::Try::nearest_zero});
    }
  }
  problem.distinct = proper_part(problem.model, shown);
  // Only now has every Boolean that needs a variable got one.
  in_solve_item([&] {
    for (const Expr& annotation : program.search) read_warm_starts(annotation, variables);
  });
  if (std::ranges::any_of(program.variables, &Variable::open)) {
    problem.open_integers.emplace(std::move(program), variables);
  }
  return problem;
}

std::string Problem::format(const csp::Solution& solution) const {
  std::string text;
  for (const Printed& line : output) {
    text += line.opening;
    for (const char* separator = ""; const auto& [term, number] : line.values) {
      const csp::Value value = term ? solution.value(*term) : number;
      text += std::exchange(separator, ", ");
      text += !line.boolean ? fmt::format_int(value).c_str() : value != 0 ? "true" : "false";
    }
    text += line.closing;
  }
  return text;
}

}  // namespace ferz::flatzinc
