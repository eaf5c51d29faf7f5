#include "problems/colouring/detail/builder.hpp"

#include <algorithm>

#include "problems/common/detail/names.hpp"
#include "problems/common/detail/text.hpp"

namespace ferz::colouring::detail {

Vertex Builder::vertex(std::string_view name, std::size_t line) {
  const auto [entry, is_new] = numbers_.try_emplace(std::string(name), result_.names.size());
  if (!is_new) return entry->second;
  if (trim(name).empty() || name.find_first_of("\r\n") != std::string_view::npos) {
    throw error(line, "a vertex needs a name on one line, not " + quote(name));
  }
  if (result_.names.size() == Graph::max_vertices) {
    throw error(line, fmt::format("a graph has at most {} vertices", Graph::max_vertices));
  }
  result_.names.emplace_back(name);
  return entry->second;
}

void Builder::number_vertices(std::size_t count) {
  result_.names.reserve(count);
  for (std::size_t v = 1; v <= count; ++v) result_.names.push_back(std::to_string(v));
}

void Builder::edge(Vertex a, Vertex b, std::size_t line) {
  if (a == b && loops_++ == 0) {
    first_loop_ = a;
    first_loop_line_ = line;
  }
  if (edges_.size() == Graph::max_edges) {
    throw error(line, fmt::format("a graph has at most {} edges", Graph::max_edges));
  }
  edges_.emplace_back(a, b);
}

Error Builder::error(std::size_t line, std::string_view message) const {
  return line > 0 ? Error(file_, line, message) : Error(fmt::format("{}: {}", file_, message));
}

void Builder::warn(std::size_t line, std::string_view message) {
  result_.warnings.emplace_back(error(line, fmt::format("warning: {}", message)).what());
}

void Builder::warn_of_twins() {
  std::unordered_map<std::string, std::string_view> capitalised;
  for (const auto& name : result_.names) {
    const bool ascii = std::ranges::all_of(name, [](unsigned char c) { return c < 0x80; });
    const std::string lowered = ascii ? lower_case(name) : folded(name);
    if (lowered == name) continue;
    const auto [twin, is_new] = capitalised.try_emplace(lowered, name);
    if (is_new && !has(lowered)) continue;
    warn(0, fmt::format("{} and {} are taken as two vertices", quote(name),
                        quote(is_new ? lowered : twin->second)));
    return;
  }
}

NamedGraph Builder::finish() && {
  if (loops_ > 0) {
    warn(first_loop_line_,
         fmt::format("ignored a self-loop at vertex {}{}", quote(result_.names[first_loop_]),
                     loops_ > 1 ? fmt::format(", and {} more", loops_ - 1) : ""));
  }
  numbers_ = {};
  result_.graph = Graph(result_.names.size(), std::move(edges_));
  return std::move(result_);
}

}  // namespace ferz::colouring::detail
