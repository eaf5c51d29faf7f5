#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <span>

#include "csp/base/budget.hpp"

namespace csp::detail {

/// Sets of resources are cut into words of this size, so that a vector holds many.
using Word = std::uint32_t;
inline constexpr int word_bits = 32;

constexpr std::size_t words_for(int bits) {
  return static_cast<std::size_t>(bits + word_bits - 1) / word_bits;
}

struct FreeBuffer {
  void operator()(Word* words) const { std::free(words); }
};
using WordBuffer = std::unique_ptr<Word, FreeBuffer>;

/// They are not cleared, so only the pages in use are ever touched. Many words get huge pages,
/// since tables are read at random.
WordBuffer allocate_words(std::size_t count);

/// Where the resources of a quarter's assignment lie in its words. The first `width` bits go into
/// the *pattern* of a half: bit 0 is kept free to mark a tie, and the others are the outer
/// resources. The last `inner` bits are the inner resources.
struct Layout {
  static constexpr std::size_t max_words = 8;
  static constexpr int max_width = 3 * word_bits;

  int width = 1;
  int inner = 1;
  /// Of the first 64 bits, those that one half cannot take with the key at hand.
  std::uint64_t idle = 0;

  [[nodiscard]] std::size_t words() const { return words_for(width + inner); }
  [[nodiscard]] int first_inner() const { return static_cast<int>(words()) * word_bits - inner; }
};

/// The SIMD half of split and join, for one thread.
class JoinKernel {
 public:
  /// The kernel may read this many words past the end of a list.
  static constexpr std::size_t padding = 32;

  /// Assignments of one quarter. Word w of assignment i is `words[w * stride + i]`.
  struct List {
    const Word* words;
    std::uint32_t stride;
    std::uint32_t size;
  };

  /// Each assignment of one list goes with each of the other that shares no inner resource. It is a
  /// *tie* unless it has one of the first `untied` of `many`.
  struct Product {
    List few;
    List many;
    std::uint32_t untied;
  };

  struct Pairs {
    std::uint64_t all = 0;
    /// Those in which neither pattern is a tie.
    std::uint64_t untied = 0;

    Pairs& operator+=(const Pairs& other) {
      all += other.all;
      untied += other.untied;
      return *this;
    }
  };

  /// Once the run stops, results are wrong.
  static std::unique_ptr<JoinKernel> make(const Budget& budget);

  virtual ~JoinKernel() = default;

  /// Makes the patterns of half 0 or 1, and returns their number. They last until it is made again
  /// or joined.
  virtual std::size_t assemble(std::size_t half, Layout layout,
                               std::span<const Product> products) = 0;

  /// Counts the pairs of patterns, one from each half, that share no resource. It uses both halves
  /// up, unless it is told to keep the first.
  virtual Pairs count_disjoint(bool keep_first) = 0;
};

}  // namespace csp::detail
