#include "problems/colouring/detail/builder.hpp"
#include "problems/common/detail/text.hpp"

namespace ferz::colouring::detail {
namespace {

struct Header {
  std::int64_t vertices;
  std::optional<std::int64_t> edges;
  std::size_t line;
};

/// Skips the comments and titles above it.
Header read_header(Lines& lines) {
  while (const auto line = lines.next()) {
    const auto words = split(*line, dimacs_separators);
    if (words.size() == 3 && lower_case(words[0]) == "e") {
      throw lines.error("an edge comes before the line 'p edge VERTICES EDGES'");
    }
    if (!is_dimacs_header(words)) continue;
    const auto vertices = parse_integer(words[2]);
    if (!vertices || *vertices < 0 || *vertices > static_cast<std::int64_t>(Graph::max_vertices)) {
      throw lines.error(fmt::format("the number of vertices must be from 0 to {}, not {}",
                                    Graph::max_vertices, quote(words[2])));
    }
    return {*vertices, words.size() > 3 ? parse_integer(words[3]) : std::nullopt, lines.number()};
  }
  throw Error(lines.name() + ": has no line 'p edge VERTICES EDGES'");
}

}  // namespace

bool is_dimacs_header(const std::vector<std::string_view>& words) {
  if (words.size() < 3 || lower_case(words[0]) != "p") return false;
  const std::string kind = lower_case(words[1]);
  return kind == "edge" || kind == "edges" || kind == "col";
}

void read_dimacs(Lines& lines, Builder& builder) {
  lines.limit_length();
  const Header header = read_header(lines);
  const auto vertex = [&](std::string_view word) {
    const auto number = parse_integer(word);
    if (number >= 1 && number <= header.vertices) return static_cast<Vertex>(*number - 1);
    throw lines.error(fmt::format("{} is not a vertex from 1 to {}", quote(word), header.vertices));
  };

  std::int64_t listed = 0;
  while (const auto line = lines.next()) {
    const auto words = split(*line, dimacs_separators);
    const std::string kind = words.empty() ? "c" : lower_case(words[0]);
    if (kind == "e") {
      if (words.size() < 3) throw lines.error("an edge needs two vertices");
      const Vertex from = vertex(words[1]);
      builder.edge(from, vertex(words[2]), lines.number());
      ++listed;
      // Besides comments, the format has lines for weights, positions and generators' settings.
    } else if (kind[0] != 'c' && kind[0] != '#' && kind != "n" && kind != "d" && kind != "v" &&
               kind != "x") {
      throw lines.error("expected 'e VERTEX VERTEX' or a comment, not " + quote(*line));
    }
  }
  builder.number_vertices(static_cast<std::size_t>(header.vertices));
  // Many files count each edge twice, or list each twice.
  const auto declared = header.edges.value_or(listed);
  if (declared != listed && declared / 2 != listed && declared != listed / 2) {
    builder.warn(header.line, fmt::format("{} edges are declared and {} listed{}", declared, listed,
                                          listed < declared ? "; the file may be cut short" : ""));
  }
}

}  // namespace ferz::colouring::detail
