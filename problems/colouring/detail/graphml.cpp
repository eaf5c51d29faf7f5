// Boost.Graph's own GraphML reader drops the ids of the nodes, which are the names that we print.

#include "problems/colouring/detail/builder.hpp"
#include "problems/common/detail/text.hpp"
#include "problems/common/detail/xml.hpp"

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
  XmlFile file(text, builder.name());
  pugi::xml_document& document = file.document();
  if (document.child("graphml").child("graph").empty()) {
    throw builder.error(1, "this XML is not GraphML: it has no <graph> inside <graphml>");
  }
  Elements elements;
  document.traverse(elements);
  if (!elements.hyperedge.empty()) {
    throw builder.error(file.line(elements.hyperedge), "hyperedges cannot be coloured");
  }
  for (const auto& node : elements.nodes) {
    builder.vertex(node.attribute("id").value(), file.line(node));
  }
  for (const auto& edge : elements.edges) {
    const std::size_t line = file.line(edge);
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
