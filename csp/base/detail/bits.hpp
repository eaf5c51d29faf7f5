#pragma once

#include <cstdint>

namespace csp::detail {

/// For plain x86-64, `std::popcount` is a call. Where there is an instruction, compilers find it.
constexpr std::uint64_t count_bits(std::uint64_t bits) {
  bits -= bits >> 1 & 0x5555555555555555;
  bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
  return ((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56;
}

}  // namespace csp::detail
