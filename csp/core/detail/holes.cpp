#include "csp/core/detail/holes.hpp"

#include <algorithm>
#include <bit>

namespace csp::detail {

std::size_t Holes::position(Value index) const {
  if (words_.empty() || index <= words_.front().index) return 0;
  // Where holes are dense no word is missing, and the position is a subtraction.
  const auto guess = static_cast<std::size_t>(index - words_.front().index);
  if (guess < words_.size() && words_[guess].index == index) return guess;
  const auto found = std::partition_point(words_.begin(), words_.end(),
                                          [&](const Word& word) { return word.index < index; });
  return static_cast<std::size_t>(found - words_.begin());
}

std::uint64_t Holes::bits_around(Value value) const {
  const auto at = position(value >> 6);
  return at < words_.size() && words_[at].index == value >> 6 ? words_[at].bits : 0;
}

bool Holes::contains(Value value) const { return (bits_around(value) >> (value & 63) & 1) != 0; }

bool Holes::insert(Value value) {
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

std::uint64_t Holes::count(Value low, Value high) const {
  std::uint64_t total = 0;
  for (auto at = position(low >> 6); at < words_.size() && words_[at].index <= high >> 6; ++at) {
    auto bits = words_[at].bits;
    if (words_[at].index == low >> 6) bits &= ~std::uint64_t{0} << (low & 63);
    if (words_[at].index == high >> 6) bits &= ~std::uint64_t{0} >> (63 - (high & 63));
    total += static_cast<std::uint64_t>(std::popcount(bits));
  }
  return total;
}

Value Holes::skip_up(Value value) const {
  while (const int run = std::countr_one(bits_around(value) >> (value & 63))) value += run;
  return value;
}

Value Holes::skip_down(Value value) const {
  while (const int run = std::countl_one(bits_around(value) << (63 - (value & 63)))) value -= run;
  return value;
}

}  // namespace csp::detail
