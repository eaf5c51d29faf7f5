#include "apps/ferz/views.hpp"

#include "problems/colouring/detail/layout.hpp"
#include "problems/common/detail/text.hpp"

namespace ferz::cli {

lab::View queens_view(int size) {
  return {.title = counted(size, "queen"), .kind = lab::View::Kind::queens};
}

lab::View sudoku_view(const sudoku::Layout& layout, const sudoku::Alphabet& alphabet) {
  lab::View view{.title = layout.diagonal() ? "Diagonal Sudoku" : "Sudoku",
                 .kind = lab::View::Kind::sudoku};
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

}  // namespace ferz::cli
