#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace csp::detail {

/// The solutions that the frontier kernel finds, as it keeps them: a path is a row of fields,
/// packed into words from the high end down. The first field numbers the prefix, and each of the
/// others is the lane bit of a choice.
class Paths {
 public:
  Paths(std::size_t fields, int field_bits, std::size_t fields_per_word, int margin)
      : fields_(fields),
        field_bits_(field_bits),
        fields_per_word_(fields_per_word),
        margin_(margin) {}

  void clear() { words_.clear(); }
  void append(std::uint64_t word) { words_.push_back(word); }

  /// All paths in lexicographic order, one byte a field, with value numbers for lane bits.
  void unpack_sorted(std::vector<std::uint8_t>& out);

 private:
  struct Entry {
    /// As much of the start of the path as fits.
    std::uint64_t lead;
    const std::uint64_t* words;
  };

  void sort(std::size_t words);

  std::size_t fields_;
  int field_bits_;
  std::size_t fields_per_word_;
  int margin_;
  std::vector<std::uint64_t> words_;
  std::vector<Entry> order_;
};

}  // namespace csp::detail
