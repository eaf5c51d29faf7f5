#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "csp/csp.hpp"

namespace ferz::lab {

/// How the trace page draws a model and speaks of it. The default suits any model.
struct View {
  /// Which picture, and which words.
  enum class Kind : std::uint8_t {
    table,    ///< A row for each variable, with its values.
    queens,   ///< Variable i is row i + 1 of a board, and its values are columns from 1.
    squares,  ///< Each variable is a queen, and its values are squares from 1, row by row.
    sudoku,   ///< The variables are the cells of a grid, row by row, with values from 1.
    graph,    ///< The first variables are vertices, and their values are colours from 1.
  };

  /// A point of the picture, with y downward.
  struct Position {
    double x = 0;
    double y = 0;
  };

  /// The heading of the page.
  std::string title = "A search";
  /// The model must have the shape that it describes.
  Kind kind = Kind::table;
  /// Of the variables, in order. Those beyond the list have their names in the model, or else are
  /// x1, x2, ... by their position.
  std::vector<std::string> names;
  /// For a grid: how the values are written, from 1, and the region of each cell.
  std::vector<std::string> symbols;
  std::vector<int> regions;
  /// For a graph: where each vertex is, in any units, and the edges between them, from 0.
  std::vector<Position> positions;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;

  /// For a table, by variable: the values that it was declared with, and how each is written. A
  /// variable without any has its range, as numbers.
  std::vector<std::map<csp::Value, std::string>> values;
};

/// Records searches of one instance, for a page that steps through them side by side.
class Trace {
 public:
  /// Where the record of a search is cut, unless the constructor is told otherwise.
  static constexpr std::size_t default_max_events = 200'000;
  /// The most variables of a model, and the most searches side by side.
  static constexpr std::size_t max_variables = 2500;
  static constexpr std::size_t max_searches = 12;
  /// The record of a search is also cut when it reaches this size.
  static constexpr std::size_t max_bytes = std::size_t{64} << 20;

  /// The record of each search is cut after `max_events`, and says so. The search itself goes on.
  explicit Trace(View view = {}, std::size_t max_events = default_max_events);
  /// Moving a trace keeps its observers valid.
  Trace(Trace&& other) noexcept;
  Trace& operator=(Trace&& other) noexcept;
  ~Trace();

  /// The observer for one search of `model` with `options`. It lives as long as the trace. Throws
  /// Error past the limits above, and for values beyond +-2^53, which a page cannot tell apart.
  /// A label sets the search apart from others with the same strategy and orders.
  [[nodiscard]] csp::Observer& add_search(const csp::Model& model, const csp::Options& options,
                                          std::string_view label = {});

  /// For a search that is made only to be recorded: puts that observer in the options, with a
  /// limit that ends the search soon after its record is cut.
  void watch_until_cut(const csp::Model& model, csp::Options& options, std::string_view label = {});

  /// As given to the constructor.
  [[nodiscard]] std::size_t max_events() const { return max_events_; }
  /// Whether the record of any search is incomplete.
  [[nodiscard]] bool cut() const;

  /// The events, one JSON object a line.
  [[nodiscard]] std::string json_lines() const;
  /// One page that needs no other file and no network.
  [[nodiscard]] std::string html() const;

 private:
  class Recorder;

  View view_;
  std::size_t max_events_;
  std::vector<std::unique_ptr<Recorder>> searches_;
};

}  // namespace ferz::lab
