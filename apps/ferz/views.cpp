#include "apps/ferz/views.hpp"

#include "problems/colouring/detail/layout.hpp"
#include "problems/common/detail/text.hpp"
#include "problems/sudoku/detail/cells.hpp"

namespace ferz::cli {

lab::View queens_view(int size) {
  return {.title = counted(size, "queen"), .kind = lab::View::Kind::queens};
}

lab::View sudoku_view(const sudoku::Layout& layout, const sudoku::Alphabet& alphabet) {
  lab::View view{.title = layout.diagonal() ? "Diagonal Sudoku" : "Sudoku"};
  // The grid's words know only rows, columns and boxes.
  if (!layout.cages().empty()) {
    for (int cell = 0; cell < layout.cell_count(); ++cell)
      view.names.push_back(sudoku::detail::cell_name(layout.size(), cell));
    return view;
  }
  view.kind = lab::View::Kind::sudoku;
  for (int value = 1; value <= layout.size(); ++value)
    view.symbols.push_back(alphabet.symbol(value));
  for (int cell = 0; cell < layout.cell_count(); ++cell)
    view.regions.push_back(layout.region(cell));
  return view;
}

lab::View graph_view(const colouring::NamedGraph& graph, const std::string& name) {
  colouring::detail::check_drawable(graph.graph);
  lab::View view{.title = "Colouring " + name,
                 .kind = lab::View::Kind::graph,
                 .names = graph.names,
                 .edges = graph.graph.edge_list()};
  for (const auto [x, y] : colouring::detail::layout(graph.graph)) view.positions.push_back({x, y});
  return view;
}

lab::View text_view(const text::Problem& problem) {
  constexpr std::uint64_t most_listed = 256;
  lab::View view{short_name(problem.file)};
  for (const auto& variable : problem.variables) {
    auto& listed = view.values.emplace_back();
    std::uint64_t size = 0;
    for (const csp::Interval range : variable.values) size += range.size();
    if (!variable.symbolic && (variable.values.size() == 1 || size > most_listed)) continue;
    for (const auto [min, max] : variable.values) {
      for (csp::Value value = min; value <= max; ++value)
        listed[value] = problem.written(variable, value);
    }
  }
  return view;
}

lab::View flatzinc_view(const flatzinc::Problem& problem, const std::string& path) {
  lab::View view{.title = short_name(path), .values = problem.symbols};
  for (const csp::Var var : problem.model.variables())
    view.names.push_back(problem.model.name(var));
  return view;
}

}  // namespace ferz::cli
