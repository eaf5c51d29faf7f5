#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "problems/colouring/formats.hpp"

namespace ferz::colouring::detail {

/// Collects the vertices and edges that a reader finds. Line 0 stands for an unknown line.
class Builder {
 public:
  explicit Builder(std::string file) : file_(std::move(file)) {}

  /// The vertex of this name, which is new if need be.
  Vertex vertex(std::string_view name, std::size_t line);
  [[nodiscard]] bool has(const std::string& name) const { return numbers_.contains(name); }
  /// For a file whose vertices are 1 to `count` and nothing else.
  void number_vertices(std::size_t count);

  /// A self-loop is ignored with a warning.
  void edge(Vertex a, Vertex b, std::size_t line);

  [[nodiscard]] const std::string& name() const { return file_; }
  [[nodiscard]] Error error(std::size_t line, std::string_view message) const;
  void warn(std::size_t line, std::string_view message);

  /// Names that differ only in case or Unicode form are different vertices, but often a slip.
  void warn_of_twins();

  NamedGraph finish() &&;

 private:
  std::string file_;
  std::unordered_map<std::string, Vertex> numbers_;
  std::vector<Edge> edges_;
  std::size_t loops_ = 0;
  Vertex first_loop_ = 0;
  std::size_t first_loop_line_ = 0;
  NamedGraph result_;
};

// The readers. Each starts at the first line of its file.

void read_dimacs(Lines& lines, Builder& builder);
/// `head` holds the first lines, from which it tells the separator and the header.
void read_edge_list(Lines& lines, const std::vector<std::string>& head, Builder& builder);
void read_dot(const std::string& file, Builder& builder);
void read_graphml(const std::string& text, Builder& builder);

inline constexpr std::string_view dimacs_separators = " \t,;\"";

/// Whether the words are those of `p edge VERTICES EDGES`, or one of its spellings.
bool is_dimacs_header(const std::vector<std::string_view>& words);

}  // namespace ferz::colouring::detail
