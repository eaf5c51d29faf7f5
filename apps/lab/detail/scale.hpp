#pragma once

#include <string>
#include <vector>

namespace ferz::lab::detail {

/// One axis of a plot: a range with round ticks, laid between two coordinates.
class Scale {
 public:
  struct Options {
    bool logarithmic = false;
    /// Whether the range widens to whole ticks and, if it is linear, to 0.
    bool rounded = false;
    double start = 0;
    double end = 1;
  };

  /// Covers those of `values` that it `shows`.
  Scale(std::vector<double> values, const Options& options);

  [[nodiscard]] bool shows(double value) const;
  /// The coordinate of a value. One outside the range is put at the nearer end.
  [[nodiscard]] double operator()(double value) const;
  [[nodiscard]] const std::vector<double>& ticks() const { return ticks_; }

 private:
  void lay_linear(bool whole_numbers);
  void lay_logarithmic();

  Options options_;
  /// Of the values or, on a logarithmic scale, of their exponents.
  double low_ = 0;
  double high_ = 1;
  std::vector<double> ticks_;
};

/// A number in a few characters: 0.25, 150, 20k, 3.5M, 1e15, 1e-5.
std::string short_number(double value, int digits = 3);

}  // namespace ferz::lab::detail
