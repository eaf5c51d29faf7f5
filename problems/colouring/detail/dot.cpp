#include <algorithm>
#include <boost/graph/graphviz.hpp>

#include "problems/colouring/detail/builder.hpp"

namespace ferz::colouring::detail {
namespace {

namespace dot = boost::read_graphviz_detail;

/// Returns Boost's complaint, or nothing. Its parser wants to be told whether the graph is
/// directed.
std::optional<std::string> parse_dot(const std::string& text, dot::parser_result& result) {
  try {
    try {
      dot::parse_graphviz_from_string(text, result = {}, false);
    } catch (const boost::directed_graph_error&) {
      dot::parse_graphviz_from_string(text, result = {}, true);
    }
  } catch (const std::exception& error) {
    return error.what();
  }
  return std::nullopt;
}

/// Boost does not say where a fault is. It is in the last line of the shortest start of the text
/// that draws the same complaint, unless the text just ends too soon.
std::size_t faulty_line(const std::string& text, const std::string& complaint) {
  std::vector<std::size_t> ends;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\n') ends.push_back(at + 1);
  }
  if (complaint.find("<eof>") != std::string::npos) return ends.size();
  dot::parser_result ignored;
  const auto faulty = std::partition_point(ends.begin(), ends.end(), [&](std::size_t end) {
    return parse_dot(text.substr(0, end), ignored) != complaint;
  });
  return static_cast<std::size_t>(faulty - ends.begin()) + 1;
}

/// The parser recurses for each brace.
void check_nesting(const std::string& text, const Builder& builder) {
  constexpr int deepest = 200;
  int depth = 0;
  std::size_t line = 1;
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    line += c == '\n' ? 1 : 0;
    if (c == '"' && (at == 0 || text[at - 1] != '\\')) quoted = !quoted;
    if (c == '}' && !quoted) depth = std::max(depth - 1, 0);
    if (c == '{' && !quoted && ++depth > deepest) {
      throw builder.error(line, fmt::format("subgraphs nest at most {} deep", deepest));
    }
  }
}

}  // namespace

void read_dot(const std::string& text, Builder& builder) {
  check_nesting(text, builder);
  dot::parser_result graph;
  if (const auto complaint = parse_dot(text, graph)) {
    throw builder.error(faulty_line(text, *complaint),
                        "not valid DOT: " + complaint->substr(0, 160));
  }
  for (const auto& edge : graph.edges) {
    const Vertex from = builder.vertex(edge.source.name, 0);
    builder.edge(from, builder.vertex(edge.target.name, 0), 0);
  }
  for (const auto& [name, attributes] : graph.nodes) builder.vertex(name, 0);
}

}  // namespace ferz::colouring::detail
