#include "apps/lab/detail/scale.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace ferz::lab::detail {
namespace {

constexpr double most_ticks = 8;
/// Keeps a value that is a whole tick, but for rounding, from counting as just off it.
constexpr double slack = 1e-9;

/// The least of 1, 2, 5, 10, 20, ... (or 0.5, 0.2, ...) that cuts a span into few enough parts.
double round_step(double span) {
  const double least = span / most_ticks;
  const double power = std::pow(10, std::floor(std::log10(least)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= least * (1 - slack)) return factor * power;
  }
  return 10 * power;
}

}  // namespace

Scale::Scale(std::vector<double> values, const Options& options) : options_(options) {
  std::erase_if(values, [&](double value) { return !shows(value); });
  if (values.empty()) values = {1};
  const auto [low, high] = std::minmax_element(values.begin(), values.end());
  low_ = *low;
  high_ = *high;
  if (options.logarithmic) {
    lay_logarithmic();
  } else {
    lay_linear(std::all_of(values.begin(), values.end(), [](double v) { return v == round(v); }));
  }
}

void Scale::lay_linear(bool whole_numbers) {
  if (options_.rounded) low_ = std::min(low_, 0.0);
  if (const double least_span = std::abs(high_) * slack; high_ - low_ <= least_span) {
    const double margin = std::max(1.0, 2 * least_span);
    low_ -= options_.rounded ? 0 : margin;
    high_ += margin;
  }
  const double step = std::max(round_step(high_ - low_), whole_numbers ? 1.0 : 0.0);
  if (options_.rounded) {
    low_ = step * std::floor((low_ / step) + slack);
    high_ = step * std::ceil((high_ / step) - slack);
  }
  const auto last = std::llround(std::floor((high_ / step) + slack));
  for (auto i = std::llround(std::ceil((low_ / step) - slack)); i <= last; ++i) {
    ticks_.push_back(static_cast<double>(i) * step);
  }
}

void Scale::lay_logarithmic() {
  low_ = std::floor(std::log10(low_) + slack);
  high_ = std::max(std::ceil(std::log10(high_) - slack), low_ + 1);
  const auto step = static_cast<int>(std::max(round_step(high_ - low_), 1.0));
  for (auto exponent = static_cast<int>(low_); exponent <= high_; ++exponent) {
    if (exponent % step != 0) continue;
    const double power = std::pow(10, exponent);
    ticks_.push_back(power);
    if (high_ - low_ <= 2 && exponent < high_) ticks_.insert(ticks_.end(), {2 * power, 5 * power});
  }
}

bool Scale::shows(double value) const {
  return std::isfinite(value) && (!options_.logarithmic || value > 0);
}

double Scale::operator()(double value) const {
  if (options_.logarithmic) value = value > 0 ? std::log10(value) : low_;
  const double share = std::clamp((value - low_) / (high_ - low_), 0.0, 1.0);
  return std::lerp(options_.start, options_.end, share);
}

std::string short_number(double value, int digits) {
  // Rounding comes first, or 999,900 would come out as 1e+03k.
  const std::string scientific = fmt::format("{:.{}e}", value, digits - 1);
  const auto split = scientific.find('e');
  const double mantissa = std::stod(scientific.substr(0, split));
  const int exponent = std::stoi(scientific.substr(split + 1));
  if (exponent < -4 || exponent >= 12) return fmt::format("{:g}e{}", mantissa, exponent);
  constexpr std::array suffixes{"", "k", "M", "G"};
  const int thousands = std::max(exponent / 3, 0);
  return fmt::format("{:g}{}", mantissa * std::pow(10, exponent - (3 * thousands)),
                     suffixes.at(thousands));
}

}  // namespace ferz::lab::detail
