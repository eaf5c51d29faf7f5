#include <algorithm>
#include <boost/graph/graphviz.hpp>

#include "problems/colouring/detail/builder.hpp"
#include "problems/common/detail/text.hpp"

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

/// The length of the string, comment or word at the start of the text, or else 1.
std::size_t token_length(std::string_view text) {
  const auto through = [&](std::string_view end) {
    return std::min(text.find(end, end.size()), text.size() - end.size()) + end.size();
  };
  if (text.starts_with("/*")) return through("*/");
  if (text.starts_with("//") || text[0] == '#') return through("\n");
  std::size_t length = 1;
  if (text[0] == '"') {
    while (length < text.size() && text[length] != '"') length += text[length] == '\\' ? 2 : 1;
    return std::min(length + 1, text.size());
  }
  for (int open = text[0] == '<' ? 1 : 0; open > 0 && length < text.size(); ++length) {
    open += (text[length] == '<' ? 1 : 0) - (text[length] == '>' ? 1 : 0);
  }
  return text[0] == '<'
             ? length
             : std::clamp<std::size_t>(text.find_first_of(" \t\n{}[];,=\"</#"), 1, text.size());
}

std::string as_plain_string(std::string_view html) {
  std::string inside(html.substr(1, html.size() - 2));
  std::replace_if(
      inside.begin(), inside.end(), [](char c) { return c == '"' || c == '\\'; }, '\'');
  return '"' + inside + '"';
}

/// Boost 1.74 refuses two common forms of DOT: a subgraph that is just `{ a b }`, and many HTML
/// labels. Its parser also recurses for each brace, so their depth is limited here.
std::string in_boost_dialect(std::string_view text, const Builder& builder) {
  constexpr int deepest = 200;
  std::string result;
  int depth = 0;
  int since_keyword = 2;
  for (std::string_view token; !text.empty(); text.remove_prefix(token.size())) {
    token = text.substr(0, token_length(text));
    if (token == "{" && depth++ > 0 && since_keyword > 1) result += " subgraph ";
    if (token == "}") depth = std::max(depth - 1, 0);
    const bool html = token[0] == '<' && token.size() > 1;
    result += html ? as_plain_string(token) : std::string(token);
    if (depth > deepest) {
      throw builder.error(std::ranges::count(result, '\n') + 1,
                          fmt::format("subgraphs nest at most {} deep", deepest));
    }
    if (trim(token).empty() || token[0] == '/' || token[0] == '#') continue;
    since_keyword = token == "{"                      ? 2
                    : lower_case(token) == "subgraph" ? 0
                                                      : std::min(since_keyword + 1, 2);
  }
  return result;
}

}  // namespace

void read_dot(const std::string& file, Builder& builder) {
  const std::string text = in_boost_dialect(file, builder);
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
