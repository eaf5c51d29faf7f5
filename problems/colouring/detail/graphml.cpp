// Boost.Graph's own GraphML reader drops the ids of the nodes, which are the names that we print.

#include <algorithm>
#include <pugixml.hpp>

#include "problems/colouring/detail/builder.hpp"
#include "problems/common/text.hpp"

namespace ferz::colouring::detail {
namespace {

/// The elements that matter, nested graphs included, in the file's order.
struct Elements final : pugi::xml_tree_walker {
  std::vector<pugi::xml_node> nodes;
  std::vector<pugi::xml_node> edges;
  pugi::xml_node hyperedge;

  bool for_each(pugi::xml_node& element) override {
    const std::string_view name = element.name();
    if (std::string_view(element.parent().name()) != "graph") return true;
    if (name == "node") nodes.push_back(element);
    if (name == "edge") edges.push_back(element);
    if (name == "hyperedge") hyperedge = element;
    return true;
  }
};

}  // namespace

void read_graphml(const std::string& text, Builder& builder) {
  std::vector<std::ptrdiff_t> line_ends;
  for (std::ptrdiff_t at = 0; at < std::ssize(text); ++at) {
    if (text[at] == '\n') line_ends.push_back(at);
  }
  const auto line_at = [&](std::ptrdiff_t offset) {
    return static_cast<std::size_t>(std::ranges::lower_bound(line_ends, offset) -
                                    line_ends.begin()) +
           1;
  };
  pugi::xml_document document;
  if (const auto parsed = document.load_buffer(text.data(), text.size()); !parsed) {
    throw builder.error(line_at(parsed.offset),
                        fmt::format("not valid XML: {}", parsed.description()));
  }
  if (document.child("graphml").child("graph").empty()) {
    throw builder.error(1, "this XML is not GraphML: it has no <graph> inside <graphml>");
  }
  Elements elements;
  document.traverse(elements);
  if (!elements.hyperedge.empty()) {
    throw builder.error(line_at(elements.hyperedge.offset_debug()),
                        "hyperedges cannot be coloured");
  }
  for (const auto& node : elements.nodes) {
    builder.vertex(node.attribute("id").value(), line_at(node.offset_debug()));
  }
  for (const auto& edge : elements.edges) {
    const std::size_t line = line_at(edge.offset_debug());
    const auto end = [&](const char* which) {
      const std::string id = edge.attribute(which).value();
      if (!builder.has(id))
        throw builder.error(line, fmt::format("the {} {} is not a node", which, quote(id)));
      return builder.vertex(id, line);
    };
    const Vertex from = end("source");
    builder.edge(from, end("target"), line);
  }
}

}  // namespace ferz::colouring::detail
