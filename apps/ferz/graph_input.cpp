#include "apps/ferz/graph_input.hpp"

#include <fmt/ranges.h>
#include <unistd.h>

#include "problems/common/detail/output.hpp"

namespace ferz::cli {

void GraphInput::add_flags(CLI::App& command) {
  command_ = &command;
  add_text(
      command, "--format", format_,
      fmt::format("Where the file does not tell: {}", fmt::join(colouring::format_names(), ", ")))
      ->type_name("NAME");
}

colouring::NamedGraph GraphInput::read(Input& input) const {
  Lines& lines = input.lines(colouring::max_graph_line);
  auto graph = format_ ? colouring::read_graph(lines, *format_) : colouring::read_graph(lines);
  say_each(graph.warnings);
  if (command_->count("--stats") > 0) write_all(STDERR_FILENO, "format: " + graph.format + "\n");
  return graph;
}

}  // namespace ferz::cli
