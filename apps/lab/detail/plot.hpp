#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace ferz::lab::detail {

struct Plot {
  enum class Style : std::uint8_t {
    lines,
    steps,  ///< Each value holds until the next point, and the last one to the edge.
    bars,   ///< One bar a series, for its first point. It has no horizontal axis.
  };

  struct Spread {
    double low = 0;
    double high = 0;
  };

  struct Point {
    double x = 0;
    double y = 0;
    std::optional<Spread> spread;
    /// Marks a value that is less sure than the others. Say why in a note.
    bool hollow = false;
    /// A value is missing before this point, so no line leads to it.
    bool after_gap = false;
  };

  /// A series has its colour and marker from its place in the list, even if earlier ones are empty.
  struct Series {
    std::string name;
    /// In order of x.
    std::vector<Point> points;
  };

  struct Axis {
    std::string label;
    /// A logarithmic axis leaves out the values that are not positive.
    bool logarithmic = false;
  };

  std::string title;
  Axis x;
  Axis y;
  Style style = Style::lines;
  std::vector<Series> series;
  /// Short lines of small print.
  std::vector<std::string> notes;
};

/// The plot as an SVG picture. Series differ in shape as well as colour.
std::string svg(const Plot& plot);

}  // namespace ferz::lab::detail
