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

bool is_filler(std::string_view token) {
  return trim(token).empty() || token[0] == '/' || token[0] == '#';
}

bool is_edge_sign(std::string_view token) { return token == "--" || token == "->"; }

bool is_keyword(std::string_view token) { return lower_case(token) == "subgraph"; }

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
    if (is_filler(token)) continue;
    since_keyword = token == "{" ? 2 : is_keyword(token) ? 0 : std::min(since_keyword + 1, 2);
  }
  return result;
}

/// `{a b} -- {c d}` joins each name to each other, so a short file can ask for billions of edges.
void limit_joined_groups(std::string_view text, const Builder& builder) {
  constexpr std::uint64_t most_edges = 10'000'000;
  struct Group {
    std::uint64_t names = 0;
    std::uint64_t joined_to = 0;
  };
  std::vector<Group> open(1);
  std::uint64_t edges = 0;
  // The names of the last group, until anything but an edge to another group follows it.
  std::uint64_t left = 0;
  bool in_attributes = false;
  std::string_view last;
  for (std::size_t at = 0; at < text.size();) {
    const auto token = text.substr(at, token_length(text.substr(at)));
    at += token.size();
    if (is_filler(token)) continue;
    const auto before = std::exchange(last, token);
    if (token == "[" || token == "]") in_attributes = token == "[";
    if (token == "{") {
      open.push_back({0, std::exchange(left, 0)});
    } else if (token == "}" && open.size() > 1) {
      left = open.back().names;
      edges += left * open.back().joined_to;
      open.pop_back();
      open.back().names += left;
    } else if (before == "}" ? !is_edge_sign(token) : !is_keyword(token) && !is_keyword(before)) {
      left = 0;
    }
    if (!in_attributes && !is_edge_sign(token) && token.find_first_of("{}];,=") != 0)
      ++open.back().names;
    if (edges > most_edges) {
      throw builder.error(
          std::ranges::count(text.substr(0, at), '\n') + 1,
          fmt::format("edges between two subgraphs come to at most {} in all", most_edges));
    }
  }
}

}  // namespace

void read_dot(const std::string& file, Builder& builder) {
  const std::string text = in_boost_dialect(file, builder);
  limit_joined_groups(text, builder);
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
