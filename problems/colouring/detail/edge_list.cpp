#include <algorithm>
#include <array>

#include "problems/colouring/detail/builder.hpp"
#include "problems/common/detail/csv.hpp"
#include "problems/common/detail/text.hpp"

namespace ferz::colouring::detail {
namespace {

/// The fence around a list that was pasted from Markdown counts as one.
bool is_comment(std::string_view line) {
  line = trim(line);
  return line.empty() || line[0] == '#' || line[0] == '%' || line.starts_with("```");
}

bool is_number(std::string_view word) {
  return !word.empty() && word.find_first_not_of("0123456789.+-eE") == std::string_view::npos &&
         word.find_first_of("0123456789") != std::string_view::npos;
}

/// The words of a line of plain text, less a dash or an arrow between the first two.
Row words_in(std::string_view line) {
  const auto pieces = split(line.substr(0, line.find(" #")));
  Row words(pieces.begin(), pieces.end());
  if (words.size() > 2 && words[1].find_first_not_of("-<>") == std::string::npos) {
    words.erase(words.begin() + 1);
  }
  return words;
}

/// Where the edges are in a file.
struct Shape {
  /// None for plain text.
  std::optional<char> separator;
  std::size_t from = 0;
  std::size_t to = 1;
  /// The lines up to this one are titles and a header.
  std::size_t skipped = 0;

  [[nodiscard]] Row fields(std::string_view line) const {
    return separator ? csv_fields(line, *separator) : words_in(line);
  }
};

/// The separator that most lines have, if it is most lines.
std::optional<char> common_separator(const std::vector<std::string>& head) {
  std::string found;
  std::size_t lines = 0;
  for (const auto& line : head) {
    if (is_comment(line)) continue;
    ++lines;
    if (const auto separator = csv_separator(trim(line))) found += *separator;
  }
  return 2 * found.size() >= lines ? csv_separator(found) : std::nullopt;
}

bool find_header(const Row& fields, Shape& shape) {
  constexpr std::array<std::array<std::string_view, 2>, 11> headings{{{"source", "target"},
                                                                      {"from", "to"},
                                                                      {"src", "dst"},
                                                                      {"source", "destination"},
                                                                      {"vertex1", "vertex2"},
                                                                      {"node1", "node2"},
                                                                      {"vertexa", "vertexb"},
                                                                      {"nodea", "nodeb"},
                                                                      {"vertex", "neighbour"},
                                                                      {"vertex", "neighbor"},
                                                                      {"u", "v"}}};
  Row names;
  for (const auto& field : fields) {
    std::erase_if(names.emplace_back(lower_case(field)),
                  [](char c) { return c == ' ' || c == '_'; });
  }
  for (const auto& [from, to] : headings) {
    const auto a = std::find(names.begin(), names.end(), from);
    const auto b = std::find(names.begin(), names.end(), to);
    if (a == names.end() || b == names.end()) continue;
    shape.from = static_cast<std::size_t>(a - names.begin());
    shape.to = static_cast<std::size_t>(b - names.begin());
    return true;
  }
  return false;
}

Shape shape_of(const std::vector<std::string>& head, Builder& builder) {
  Shape shape{common_separator(head)};
  std::vector<Row> rows;
  rows.reserve(head.size());
  for (const auto& line : head) rows.push_back(is_comment(line) ? Row{} : shape.fields(line));
  const auto names = [](const Row& row) {
    return std::count_if(row.begin(), row.end(), [](const auto& f) { return !f.empty(); });
  };
  const auto numeric = [](const Row& row) {
    return row.size() > 1 && is_number(row[0]) && is_number(row[1]);
  };

  for (std::size_t i = 0; i < std::min<std::size_t>(rows.size(), 10) && !numeric(rows[i]); ++i) {
    Shape headed = shape;
    if (!find_header(rows[i], headed)) continue;
    // A heading that comes again is a vertex, as in a graph on u, v and w.
    if (std::any_of(rows.begin(), rows.end(), [&](const Row& row) {
          return &row != &rows[i] && (std::ranges::count(row, rows[i][headed.from]) +
                                      std::ranges::count(row, rows[i][headed.to])) > 0;
        })) {
      break;
    }
    headed.skipped = i + 1;
    return headed;
  }

  // Words above nothing but numbers are a title or a header too, though that is a guess.
  const auto first = std::find_if(rows.begin(), rows.end(), numeric);
  const auto above =
      std::count_if(rows.begin(), first, [&](const Row& row) { return names(row) > 0; });
  const bool worded = std::any_of(rows.begin(), first, [&](const Row& row) {
    return !row.empty() && (is_number(row[0]) || (row.size() == 2 && is_number(row[1])));
  });
  if (above > 0 && !worded && std::count_if(first, rows.end(), numeric) > above &&
      std::all_of(first, rows.end(),
                  [&](const Row& row) { return names(row) < 2 || numeric(row); })) {
    shape.skipped = static_cast<std::size_t>(first - rows.begin());
    builder.warn(shape.skipped + 1, "took the lines above this one as a heading");
  }
  return shape;
}

}  // namespace

void read_edge_list(Lines& lines, const std::vector<std::string>& head, Builder& builder) {
  lines.limit_length();
  const Shape shape = shape_of(head, builder);
  bool started = false;
  while (const auto line = lines.next()) {
    if (lines.number() <= shape.skipped || is_comment(*line)) continue;
    Row fields = shape.separator ? csv_record(*line, lines, *shape.separator) : words_in(*line);
    // After the two names, text may have a weight or a dictionary, and CSV anything.
    if (!shape.separator && fields.size() > 2 && !is_number(fields[2]) && fields[2][0] != '{') {
      if (started)
        throw lines.error("expected two vertices and perhaps a weight, not " + quote(*line));
      builder.warn(lines.number(), "took this line as a title");
      continue;
    }
    fields.resize(std::max({fields.size(), shape.from + 1, shape.to + 1}));
    std::optional<Vertex> from;
    for (const std::size_t column : {shape.from, shape.to}) {
      if (fields[column].empty()) continue;
      const Vertex vertex = builder.vertex(fields[column], lines.number());
      if (from) builder.edge(*from, vertex, lines.number());
      from = vertex;
      started = true;
    }
  }
  if (!started) throw Error(lines.name() + ": holds no graph");
  builder.warn_of_twins();
}

}  // namespace ferz::colouring::detail
