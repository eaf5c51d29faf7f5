#include "problems/colouring/formats.hpp"

#include <algorithm>

#include "problems/colouring/detail/builder.hpp"
#include "problems/common/detail/csv.hpp"
#include "problems/common/detail/text.hpp"
#include "problems/common/detail/whole_text.hpp"

namespace ferz::colouring {
namespace {

enum class Format : std::uint8_t { dimacs, edge_list, dot, graphml };

Format format_of(const std::vector<std::string>& head, std::string_view file) {
  std::size_t edge_lines = 0;
  std::size_t other_lines = 0;
  for (const auto& line : head) {
    // The start of a line tells enough, and one of XML or DOT may be the whole file.
    const auto words = split(trim(line).substr(0, 4096), detail::dimacs_separators);
    if (words.empty() || words[0][0] == '#') continue;
    if (detail::is_dimacs_header(words)) return Format::dimacs;
    const std::string first = lower_case(words[0]);
    if (edge_lines + other_lines == 0) {
      if (first.starts_with("<?") || first.starts_with("<!") || first.starts_with("<graphml")) {
        return Format::graphml;
      }
      const std::string keyword = first.substr(0, first.find('{'));
      const bool has_brace = std::any_of(head.begin(), head.end(), [](const std::string& text) {
        return text.find('{') != std::string::npos;
      });
      if (first.starts_with("//") || first.starts_with("/*") ||
          (has_brace && (keyword == "graph" || keyword == "digraph" || keyword == "strict"))) {
        return Format::dot;
      }
    }
    if (first != "c") ++(first == "e" && words.size() == 3 ? edge_lines : other_lines);
  }
  const bool lost_header =
      (edge_lines > 1 && other_lines == 0) || lower_case(file).ends_with(".col");
  return lost_header ? Format::dimacs : Format::edge_list;
}

}  // namespace

NamedGraph read_graph(Lines& lines) {
  const auto head = lines.peek(1000);
  detail::Builder builder(lines.name());
  switch (format_of(head, lines.name())) {
    case Format::dimacs:
      read_dimacs(lines, builder);
      break;
    case Format::edge_list:
      read_edge_list(lines, head, builder);
      break;
    case Format::dot:
      read_dot(whole_text(lines, max_graph_line, "DOT"), builder);
      break;
    case Format::graphml:
      read_graphml(whole_text(lines, max_graph_line, "GraphML"), builder);
      break;
  }
  return std::move(builder).finish();
}

Colouring read_colouring(Lines& lines, const NamedGraph& graph) {
  std::unordered_map<std::string_view, Vertex> vertices;
  for (Vertex v = 0; v < graph.names.size(); ++v) vertices.emplace(trim(graph.names[v]), v);
  lines.limit_length();
  Colouring colouring(graph.names.size());
  bool started = false;
  while (const auto text = lines.next()) {
    // A name may hold spaces and commas, so the line is first read as we print it.
    const auto line = trim(*text);
    const auto last = std::min(line.find_last_of(" \t"), line.size());
    Row fields{std::string(trim(line.substr(0, last))), std::string(trim(line.substr(last)))};
    if (const auto separator = csv_separator(line); separator && !vertices.contains(fields[0])) {
      fields = csv_fields(line, *separator);
      fields.resize(2);
    }
    const auto vertex = vertices.find(fields[0]);
    const auto colour = parse_integer(fields[1]);
    if (vertex == vertices.end()) {
      if (fields[0].empty() || line[0] == '#' || (!started && !colour)) continue;
      throw lines.error(quote(fields[0]) + " is not a vertex of the graph");
    }
    if (!colour || *colour < 1 || *colour > UINT32_MAX) {
      throw lines.error("a colour is a whole number from 1, not " + quote(fields[1]));
    }
    auto& known = colouring[vertex->second];
    if (known != 0 && known != *colour)
      throw lines.error(quote(fields[0]) + " has a colour already");
    known = static_cast<std::uint32_t>(*colour);
    started = true;
  }
  return colouring;
}

}  // namespace ferz::colouring
