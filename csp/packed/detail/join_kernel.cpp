// Makes the patterns of both halves, then sorts them into blocks so that most pairs are never
// looked at: if all patterns of a block take one resource, only the patterns of the other half
// that leave it free need to meet the block. That resource then settles nothing more, so the last
// one moves into its bit, and the patterns need fewer chunks the deeper they are sorted.

#include "csp/packed/detail/join_kernel.hpp"

#include <hwy/cache_control.h>
#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <bit>
#include <new>
#include <vector>

#include "csp/packed/detail/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "csp/packed/detail/join_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "csp/packed/detail/join_block-inl.hpp"
#include "csp/packed/detail/packer-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace csp::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// NOLINTBEGIN(*-avoid-c-arrays): std::array drops the attributes of vector types.

/// Functions with a number of words as their template argument take 0 for any number.
class Join final : public JoinKernel {
 public:
  explicit Join(const Budget& budget) : budget_(budget) {}

  std::size_t assemble(std::size_t half, Layout layout,
                       std::span<const Product> products) override {
    std::size_t most = 0;
    for (const Product& p : products) most += std::size_t{p.few.size} * p.many.size;
    const auto inner = words_for(layout.inner);
    width_ = inner <= 2 && plan_folds(layout) ? std::min(layout.width, word_bits) : layout.width;
    Patterns& made = halves_[half] = buffers_[half].room_for(most, width_);
    if (inner == 1 && width_ <= word_bits) {
      multiply_all<1, 1>(layout, products, made);
    } else if (inner == 2 && width_ <= word_bits) {
      multiply_all<1, 2>(layout, products, made);
    } else if (inner == 2 && width_ <= 2 * word_bits) {
      multiply_all<2, 2>(layout, products, made);
    } else {
      multiply_all<0, 0>(layout, products, made);
    }
    return made.size;
  }

  Pairs count_disjoint(bool keep_first) override {
    int width = width_;
    // Sorting the larger half saves more pairs, and a small half needs fewer tables.
    const bool sorts_larger = std::max(halves_[0].size, halves_[1].size) > 4 * Block::size;
    const std::size_t sorted =
        (halves_[0].size > halves_[1].size) == sorts_larger && !keep_first ? 0 : 1;
    const Patterns patterns = halves_[sorted];
    const Patterns queries = queries_[0].room_for(halves_[1 - sorted].size, width);
    if (queries.size == 0 || patterns.size == 0) return {};
    const std::size_t untied = partition(halves_[1 - sorted], queries, 0, width);
    if (patterns.size > 2 * Block::size) width = squeeze(patterns, queries, width);
    return join(patterns, spare_.room_for(patterns.size, width), {queries, untied}, width, 1);
  }

 private:
  using D = hn::ScalableTag<Word>;
  using V = hn::Vec<D>;
  static constexpr std::size_t lanes = hn::MaxLanes(D());
  static constexpr std::size_t most_words = words_for(Layout::max_width);
  /// Blocks are cut at multiples of this, so that their slabs are full.
  static constexpr std::size_t grain = std::max<std::size_t>(Block::slab, 256);

  /// The ties come last.
  struct Queries {
    Patterns all;
    std::size_t untied;
  };

  class Buffer {
   public:
    /// The contents are lost.
    Patterns room_for(std::size_t size, int width) {
      const std::size_t stride = (size + Block::slab + 15) / 16 * 16;
      if (const auto words = stride * words_for(width); words > capacity_) {
        capacity_ = words + words / 2;
        data_.reset();
        data_ = allocate_words(capacity_);
      }
      return {data_.get(), stride, size};
    }

   private:
    WordBuffer data_;
    std::size_t capacity_ = 0;
  };

  static HWY_INLINE hn::Mask<D> is_zero(V bits) { return hn::Eq(bits, hn::Zero(D())); }

  /// A vector with its `hole` bit set to whether `from` has the `source` bit.
  static HWY_INLINE V copy_bit(V from, V source, V to, V hole) {
    const V clear = hn::VecFromMask(D(), is_zero(hn::And(from, source)));
    return hn::Xor(hn::Or(to, hole), hn::And(clear, hole));
  }

  /// Gives each resource of the second word an idle bit of the first, if there are enough.
  bool plan_folds(const Layout layout) {
    folds_.clear();
    auto holes = static_cast<Word>(layout.idle) & ~Word{1};
    for (int bit = word_bits; bit < layout.width; ++bit) {
      if (bit < 64 && (layout.idle >> bit & 1) != 0) continue;
      if (bit >= 64 || holes == 0) return false;
      folds_.push_back({Word{1} << bit % word_bits, holes & (~holes + 1)});
      holes &= holes - 1;
    }
    return true;
  }

  [[nodiscard]] HWY_INLINE V folded(const Word* words, std::size_t stride) const {
    V first = hn::LoadU(D(), words);
    for (const auto& [source, hole] : folds_) {
      first =
          copy_bit(hn::LoadU(D(), words + stride), hn::Set(D(), source), first, hn::Set(D(), hole));
    }
    return first;
  }

  template <std::size_t Outer, std::size_t Inner>
  HWY_NOINLINE HWY_FLATTEN void multiply_all(const Layout layout, std::span<const Product> products,
                                             Patterns& made) {
    constexpr std::size_t ahead = 2;
    constexpr std::size_t line = 16;
    // The same number of cache lines for each list, so that the loops' ends can be predicted.
    std::array<std::size_t, 2> reach{};
    for (const Product& product : products) {
      reach[0] += product.few.stride;
      reach[1] += product.many.stride;
    }
    for (auto& words : reach) words = words * layout.words() / (products.size() + 1) + line;
    Word* out = made.words;
    for (std::size_t p = 0; p < products.size() && !budget_.stopped(); ++p) {
      const Product& later = products[std::min(p + ahead, products.size() - 1)];
      for (std::size_t i = 0; i < reach[0]; i += line) hwy::Prefetch(later.few.words + i);
      for (std::size_t i = 0; i < reach[1]; i += line) hwy::Prefetch(later.many.words + i);
      const Product& product = products[p];
      const Word* firsts = product.few.words;
      if (Outer == 1 && !folds_.empty()) {
        Word* const to = spare_.room_for(product.few.size, 1).words;
        for (std::size_t i = 0; i < product.few.size; i += lanes) {
          hn::Store(folded(firsts + i, product.few.stride), D(), to + i);
        }
        firsts = to;
      }
      std::size_t at = 0;
      // Two vectors at a time share the broadcasts and the loop's own cost.
      for (; Outer != 0 && at + lanes < product.many.size; at += 2 * lanes) {
        out = multiply<Outer, Inner, 2>(layout, product, firsts, at, out, made.stride);
      }
      for (; at < product.many.size; at += lanes) {
        out = multiply<Outer, Inner, 1>(layout, product, firsts, at, out, made.stride);
      }
    }
    made.size = static_cast<std::size_t>(out - made.words);
  }

  /// Meets some vectors of `many`, from `at` on, with each of `few`, whose first words are
  /// `firsts`.
  template <std::size_t Outer, std::size_t Inner, std::size_t Vectors>
  HWY_INLINE Word* multiply(const Layout layout, const Product& product, const Word* firsts,
                            std::size_t at, Word* out, std::size_t stride) const {
    const D d;
    // Copies, since a store through `out` could alias the product.
    const List few{product.few.words, product.few.stride, product.few.size};
    const auto& many = product.many;
    const std::size_t outer_words = Outer == 0 ? words_for(layout.width) : Outer;
    const std::size_t inner_words = Inner == 0 ? words_for(layout.inner) : Inner;
    const std::size_t first_inner = layout.words() - inner_words;
    V outer[Vectors][Outer == 0 ? most_words : Outer];
    V inner[Vectors][Inner == 0 ? Layout::max_words : Inner];
    V beyond[Vectors];
#pragma GCC unroll 2
    for (std::size_t v = 0; v < Vectors; ++v) {
      const Word* words = many.words + at + v * lanes;
      const auto one_from = [&](std::uint32_t first) HWY_ATTR {
        const hn::RebindToSigned<D> di;
        const auto places = hn::Iota(di, 0);
        const auto limit = hn::Set(di, static_cast<std::int32_t>(first - 1 - at - v * lanes));
        return hn::ShiftRight<31>(hn::BitCast(d, hn::Sub(limit, places)));
      };
      for (std::size_t w = 0; w < outer_words; ++w)
        outer[v][w] = hn::LoadU(d, words + w * many.stride);
      for (std::size_t w = 0; w < inner_words; ++w) {
        inner[v][w] = hn::LoadU(d, words + (first_inner + w) * many.stride);
      }
      outer[v][0] =
          hn::Or(Outer == 1 ? folded(words, many.stride) : outer[v][0], one_from(product.untied));
      inner[v][0] = hn::And(inner[v][0], hn::Set(d, ~Word{0} << layout.first_inner() % word_bits));
      beyond[v] = one_from(many.size);
    }
    const std::size_t apart = few.stride;
    for (const Word *own = few.words, *end = own + few.size; own < end; ++own, ++firsts) {
      V own_outer[Outer == 0 ? most_words : Outer];
      V clash[Vectors];
      for (std::size_t w = 0; w < outer_words; ++w)
        own_outer[w] = hn::Set(d, w == 0 ? *firsts : own[w * apart]);
#pragma GCC unroll 2
      for (std::size_t v = 0; v < Vectors; ++v) {
        clash[v] = v + 1 < Vectors ? hn::Zero(d) : beyond[v];
        for (std::size_t w = 0; w < inner_words; ++w) {
          clash[v] = hn::OrAnd(clash[v], inner[v][w], hn::Set(d, own[(first_inner + w) * apart]));
        }
      }
#pragma GCC unroll 2
      for (std::size_t v = 0; v < Vectors; ++v) {
        const Packer<Word> packer(is_zero(clash[v]));
        for (std::size_t w = 0; w < outer_words; ++w) {
          packer.store(hn::Or(outer[v][w], own_outer[w]), out + w * stride);
        }
        out += packer.count();
      }
    }
    return out;
  }

  /// Copies the last of `width` bits over one that no longer matters. It may run a vector past the
  /// end, where nothing is in use.
  static void drop(int bit, int width, const Patterns patterns) {
    const D d;
    const int last = width - 1;
    if (bit == last) return;
    const Word* from = patterns.row(static_cast<std::size_t>(last) / word_bits);
    Word* to = patterns.row(static_cast<std::size_t>(bit) / word_bits);
    const V source = hn::Set(d, Word{1} << last % word_bits);
    const V hole = hn::Set(d, Word{1} << bit % word_bits);
    for (std::size_t i = 0; i < patterns.size; i += lanes) {
      hn::StoreU(copy_bit(hn::LoadU(d, from + i), source, hn::LoadU(d, to + i), hole), d, to + i);
    }
  }

  /// The bits of one word that any of the patterns has.
  static Word taken_by_any(const Patterns patterns, std::size_t word) {
    const Word* row = patterns.row(word);
    Word taken = 0;
    for (std::size_t i = 0; i < patterns.size; ++i) taken |= row[i];
    return taken;
  }

  /// Drops the resources that one half never takes with this key, and returns the new width.
  static int squeeze(const Patterns patterns, const Patterns queries, int width) {
    for (auto word = words_for(width); word-- > 0;) {
      const Word shared = taken_by_any(patterns, word) & taken_by_any(queries, word);
      const auto first = static_cast<int>(word) * word_bits;
      for (int bit = std::min(width, first + word_bits) - 1; bit >= std::max(first, 1); --bit) {
        if ((shared >> (bit - first) & 1) != 0) continue;
        drop(bit, width, patterns);
        drop(bit, width--, queries);
      }
    }
    return width;
  }

  /// For each bit, how many of an evenly spread sample of about 120 have it.
  using Census = std::array<std::uint8_t, Layout::max_width>;

  static Census sample_bits(const Patterns patterns, int width) {
    const D d;
    constexpr std::size_t rounds = std::max<std::size_t>(1, 8 / lanes);
    const std::size_t step = std::max(lanes, patterns.size / (15 * rounds) + 1);
    Census census{};
    for (std::size_t word = 0; word < words_for(width); ++word) {
      std::array<Word, 8> bytes{};
      for (std::size_t at = 0; at + lanes <= patterns.size;) {
        // Each nibble counts one bit of up to 15 patterns.
        V sums[4] = {hn::Zero(d), hn::Zero(d), hn::Zero(d), hn::Zero(d)};
        for (int left = 15; left > 0 && at + lanes <= patterns.size; --left, at += step) {
          const V sample = hn::LoadU(d, patterns.row(word) + at);
#pragma GCC unroll 4
          for (int bit = 0; bit < 4; ++bit) {
            sums[bit] = hn::Add(sums[bit],
                                hn::And(hn::ShiftRightSame(sample, bit), hn::Set(d, 0x11111111)));
          }
        }
#pragma GCC unroll 8
        for (int bit = 0; bit < 8; ++bit) {
          const V some =
              hn::And(hn::ShiftRightSame(sums[bit % 4], bit / 4 * 4), hn::Set(d, 0x0f0f0f0f));
          bytes[bit] += hn::GetLane(hn::SumOfLanes(d, some));
        }
      }
#pragma GCC unroll 32
      for (std::size_t bit = 0; bit < word_bits; ++bit) {
        census[word * word_bits + bit] = static_cast<std::uint8_t>(bytes[bit % 8] >> bit / 8 * 8);
      }
    }
    return census;
  }

  /// The bit of the resource on which most pairs clash, or 0.
  static int busiest(const Census& patterns, const Census& queries, int width) {
    int best = 0;
    for (int bit = 1; bit < width; ++bit)
      best = std::max(best, patterns[bit] * queries[bit] << 8 | bit);
    return best < 256 ? 0 : best & 255;
  }

  /// Copies the patterns that lack a bit to the front of `to`, and the others to its end. Returns
  /// how many lack it.
  static std::size_t partition(const Patterns from, const Patterns to, int bit, int width) {
    return width <= word_bits ? partition<1>(from, to, bit, 1)
                              : partition<0>(from, to, bit, words_for(width));
  }

  template <std::size_t Count>
  static HWY_NOINLINE std::size_t partition(const Patterns from, const Patterns to, int bit,
                                            std::size_t words) {
    const D d;
    if constexpr (Count != 0) words = Count;
    const Word* keys = from.row(Count == 1 ? 0 : static_cast<std::size_t>(bit) / word_bits);
    const Word mask = Word{1} << bit % word_bits;
    Word* low = to.words;
    Word* high = low + from.size;
    std::size_t i = 0;
    // With the odd ones done first, whole vectors stored at both ends never spoil each other.
    for (; i < from.size % lanes; ++i) {
      for (std::size_t w = 0; w < words; ++w) {
        low[w * to.stride] = (high - 1)[w * to.stride] = from.row(w)[i];
      }
      const std::size_t has = (keys[i] & mask) != 0 ? 1 : 0;
      low += 1 - has;
      high -= has;
    }
    for (; i < from.size; i += lanes) {
      const Packer<Word> packer(is_zero(hn::And(hn::LoadU(d, keys + i), hn::Set(d, mask))));
      for (std::size_t w = 0; w < words; ++w) {
        const V some = hn::LoadU(d, from.row(w) + i);
        packer.store(some, low + w * to.stride);
        packer.store_rest(some, high + w * to.stride);
      }
      low += packer.count();
      high -= lanes - packer.count();
    }
    return static_cast<std::size_t>(low - to.words);
  }

  /// Appends the patterns that lack a bit to `to`, in their order.
  template <std::size_t Count>
  static HWY_NOINLINE void lacking(const Patterns from, int bit, std::size_t words, Patterns& to) {
    const D d;
    if constexpr (Count != 0) words = Count;
    const Word* keys = from.row(Count == 1 ? 0 : static_cast<std::size_t>(bit) / word_bits);
    const V mask = hn::Set(d, Word{1} << bit % word_bits);
    const std::size_t stride = to.stride;
    Word* out = to.words + to.size;
    const auto keep = [&](std::size_t i, hn::Mask<D> kept) HWY_ATTR {
      const Packer<Word> packer(kept);
      for (std::size_t w = 0; w < words; ++w)
        packer.store(hn::LoadU(d, from.row(w) + i), out + w * stride);
      out += packer.count();
    };
    std::size_t i = 0;
    for (; i + lanes <= from.size; i += lanes)
      keep(i, is_zero(hn::And(hn::LoadU(d, keys + i), mask)));
    keep(i, hn::And(hn::FirstN(d, from.size - i), is_zero(hn::And(hn::LoadU(d, keys + i), mask))));
    to.size = static_cast<std::size_t>(out - to.words);
  }

  static Queries lacking(const Queries& queries, int bit, int width, Buffer& buffer) {
    Queries left{buffer.room_for(queries.all.size, width).part(0, 0), 0};
    const auto filter = width <= word_bits ? &lacking<1> : &lacking<0>;
    filter(queries.all.part(0, queries.untied), bit, words_for(width), left.all);
    left.untied = left.all.size;
    filter(queries.all.part(queries.untied, queries.all.size), bit, words_for(width), left.all);
    return left;
  }

  /// Whether dropping a bit at each split from here on would save a chunk or a word.
  static bool worth_narrowing(std::size_t patterns, int width) {
    const int least = width - static_cast<int>(std::bit_width((patterns - 1) / Block::size));
    return words_for(least) < words_for(width) ||
           std::max(Block::chunks_for(least), 4) < Block::chunks_for(width);
  }

  /// The patterns go back and forth between their place and `spare`. The queries may be narrowed.
  Pairs join(Patterns patterns, Patterns spare, const Queries& queries, int width,
             std::size_t depth) {
    Pairs pairs;
    if (queries.all.size == 0) return pairs;
    if (patterns.size > Block::size && depth < queries_.size()) {
      Census of_queries = sample_bits(queries.all, width);
      while (patterns.size > Block::size && !budget_.stopped()) {
        const int bit = busiest(sample_bits(patterns, width), of_queries, width);
        if (bit == 0) break;
        const std::size_t size = patterns.size;
        const bool narrow = worth_narrowing(size, width);
        std::size_t rest = partition(patterns, spare, bit, width);
        std::swap(patterns, spare);
        // Some that have the bit may stay with those that lack it, so that slabs are full. A clean
        // split lets both sides drop the bit.
        const bool clean = narrow && size > 2 * Block::size;
        if (!clean) rest = size - (size - rest) / grain * grain;
        if (rest == size) break;
        const Queries left = lacking(queries, bit, width, queries_[depth]);
        if (narrow) {
          drop(bit, width, patterns.part(clean ? 0 : rest, size));
          drop(bit, width, left.all);
        }
        pairs += join(patterns.part(rest, size), spare.part(rest, size), left,
                      width - (narrow ? 1 : 0), depth + 1);
        if (clean) {
          drop(bit, width--, queries.all);
          of_queries[bit] = of_queries[width];
        }
        patterns.size = spare.size = rest;
      }
    }
    for (std::size_t at = 0; at < patterns.size && !budget_.stopped(); at += Block::size) {
      pairs += block_.count_disjoint(patterns.part(at, std::min(at + Block::size, patterns.size)),
                                     queries.all, queries.untied, width);
    }
    return pairs;
  }

  const Budget& budget_;
  std::array<Buffer, 2> buffers_;
  std::array<Patterns, 2> halves_{};
  int width_ = 0;
  /// Bits of the second word, each with the bit of the first that stands for it.
  std::vector<std::array<Word, 2>> folds_;
  Buffer spare_;
  /// The queries that are left at each depth of the recursion.
  std::array<Buffer, 24> queries_;
  Block block_;
};

// NOLINTEND(*-avoid-c-arrays)

std::unique_ptr<JoinKernel> make_join(const Budget& budget) {
  return std::make_unique<Join>(budget);
}

}  // namespace csp::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace csp::detail {

WordBuffer allocate_words(std::size_t count) {
  constexpr std::size_t huge_page = 2 << 20;
  const std::size_t alignment = count * sizeof(Word) >= huge_page ? huge_page : 64;
  const std::size_t bytes = (count * sizeof(Word) / alignment + 1) * alignment;
  WordBuffer words(static_cast<Word*>(std::aligned_alloc(alignment, bytes)));
  if (!words) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  if (alignment == huge_page) madvise(words.get(), bytes, MADV_HUGEPAGE);
#endif
  return words;
}

std::unique_ptr<JoinKernel> JoinKernel::make(const Budget& budget) {
  return FERZ_CHOSEN_KERNEL(make_join)(budget);
}

}  // namespace csp::detail
#endif
