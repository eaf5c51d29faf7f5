#pragma once

#include <boost/crc.hpp>
#include <cstdint>
#include <iterator>
#include <string_view>

namespace csp::detail {

/// CRC-64/XZ of bytes and numbers, the same on every platform. Checkpoints hold these, so neither
/// the function nor what is fed to it may change.
class Digest {
 public:
  void add_bytes(std::string_view bytes) { crc_.process_bytes(bytes.data(), bytes.size()); }

  /// As eight bytes, the lowest first.
  template <typename... Numbers>
  void add(Numbers... numbers) {
    (add_word(static_cast<std::uint64_t>(numbers)), ...);
  }

  /// With its length, so that two lists in a row cannot be read in another way.
  template <typename Numbers>
  void add_list(const Numbers& numbers) {
    add(std::size(numbers));
    for (const auto number : numbers) add(number);
  }

  [[nodiscard]] std::uint64_t value() const { return crc_.checksum(); }

 private:
  void add_word(std::uint64_t word) {
    for (int shift = 0; shift < 64; shift += 8) {
      crc_.process_byte(static_cast<unsigned char>(word >> shift));
    }
  }

  boost::crc_optimal<64, 0x42f0e1eba9ea3693, UINT64_MAX, UINT64_MAX, true, true> crc_;
};

}  // namespace csp::detail
