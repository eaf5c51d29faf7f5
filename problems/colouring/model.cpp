#include "problems/colouring/model.hpp"

namespace ferz::colouring {

csp::Model model(const Graph& graph, std::uint32_t colours) {
  csp::Model model;
  const auto colour = model.int_vars(graph.size(), 1, colours);
  std::vector<std::pair<csp::Var, csp::Var>> pairs;
  pairs.reserve(graph.edge_count());
  for (const auto& [a, b] : graph.edge_list()) pairs.emplace_back(colour[a], colour[b]);
  model.add(csp::not_equal(std::move(pairs)));
  model.set_interchangeable(colour, {1, colours});
  return model;
}

}  // namespace ferz::colouring
