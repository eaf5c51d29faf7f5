#include "csp/core/detail/holes.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "csp/base/detail/bits.hpp"
#include "csp/base/detail/intervals.hpp"

namespace csp::detail {
namespace {

/// The bits of word number `index` that stand for the values from `low` to `high`.
std::uint64_t bits_between(Value index, Value low, Value high) {
  auto bits = ~std::uint64_t{0};
  if (index == low >> 6) bits &= ~std::uint64_t{0} << (low & 63);
  if (index == high >> 6) bits &= ~std::uint64_t{0} >> (63 - (high & 63));
  return bits;
}

}  // namespace

std::size_t Holes::position(Value index) const {
  if (words_.empty() || index <= words_.front().index) return 0;
  // Where holes are dense no word is missing, and the position is a subtraction.
  const auto guess = static_cast<std::size_t>(index - words_.front().index);
  if (guess < words_.size() && words_[guess].index == index) return guess;
  const auto found =
      std::ranges::partition_point(words_, [&](const Word& word) { return word.index < index; });
  return static_cast<std::size_t>(found - words_.begin());
}

std::uint64_t Holes::bits_around(Value value) const {
  const auto at = position(value >> 6);
  return at < words_.size() && words_[at].index == value >> 6 ? words_[at].bits : 0;
}

std::uint64_t Holes::bits_from(Value low) const {
  const auto upper = ~std::uint64_t{0} << (low & 63);
  return (bits_around(low) & upper) | (bits_around(low + 64) & ~upper);
}

bool Holes::contains(Value value) const {
  return (bits_around(value) >> (value & 63) & 1) != 0 || in_gap(value);
}

bool Holes::insert(Value value) {
  if (in_gap(value)) return false;
  const auto at = position(value >> 6);
  if (at == words_.size() || words_[at].index != value >> 6) {
    words_.insert(words_.begin() + static_cast<std::ptrdiff_t>(at), {value >> 6, 0});
  }
  const auto before = words_[at].bits;
  words_[at].bits |= std::uint64_t{1} << (value & 63);
  return words_[at].bits != before;
}

void Holes::erase(Value value) {
  words_[position(value >> 6)].bits &= ~(std::uint64_t{1} << (value & 63));
}

void Holes::add_gaps(std::vector<Interval> ranges) {
  for (const auto [low, high] : ranges) {
    for (auto at = position(low >> 6); at < words_.size() && words_[at].index <= high >> 6; ++at) {
      words_[at].bits &= ~bits_between(words_[at].index, low, high);
    }
  }
  for (const Gap& gap : gaps_) ranges.push_back(gap.values);
  gaps_.clear();
  std::uint64_t before = 0;
  for (const Interval values : tidy_ranges(std::move(ranges))) {
    gaps_.push_back({values, before});
    before += values.size();
  }
}

std::vector<Holes::Gap>::const_iterator Holes::gap_from(Value value) const {
  return std::ranges::partition_point(gaps_,
                                      [value](const Gap& gap) { return gap.values.max < value; });
}

Value Holes::skip_gap(Value value) const {
  const Gap* gap = gap_around(value);
  return gap == nullptr ? value : gap->values.max + 1;
}

std::uint64_t Holes::in_gaps_below(Value value) const {
  const auto gap = gap_from(value);
  if (gap == gaps_.end()) return gaps_.back().before + gaps_.back().values.size();
  return gap->before + Interval{gap->values.min, value - 1}.size();
}

std::uint64_t Holes::count_single(Value low, Value high) const {
  std::uint64_t total = 0;
  for (auto at = position(low >> 6); at < words_.size() && words_[at].index <= high >> 6; ++at) {
    total += count_bits(words_[at].bits & bits_between(words_[at].index, low, high));
  }
  return total;
}

std::uint64_t Holes::count(Value low, Value high) const {
  const auto in_gaps = gaps_.empty() ? 0 : in_gaps_below(high + 1) - in_gaps_below(low);
  return count_single(low, high) + in_gaps;
}

Value Holes::skip_up(Value value) const {
  for (;;) {
    while (const int run = std::countr_one(bits_around(value) >> (value & 63))) value += run;
    const Gap* gap = gap_around(value);
    if (gap == nullptr) return value;
    value = gap->values.max + 1;
  }
}

Value Holes::skip_down(Value value) const {
  for (;;) {
    while (const int run = std::countl_one(bits_around(value) << (63 - (value & 63)))) value -= run;
    const Gap* gap = gap_around(value);
    if (gap == nullptr) return value;
    value = gap->values.min - 1;
  }
}

/// Each hole that the answer has reached pushes it one further.
Value Holes::advance(Value start, std::uint64_t steps) const {
  Value value = start + static_cast<Value>(steps);
  auto gap = gap_from(start);
  for (Value counted = start; counted < value;) {
    for (; gap != gaps_.end() && gap->values.min <= value; ++gap) {
      value += static_cast<Value>(gap->values.size());
    }
    const auto holes = count_single(counted + 1, value);
    counted = value;
    value += static_cast<Value>(holes);
  }
  return value;
}

}  // namespace csp::detail
