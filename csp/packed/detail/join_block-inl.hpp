// The innermost loop of split and join. Highway includes this file once for each target.

#if defined(CSP_PACKED_JOIN_BLOCK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CSP_PACKED_JOIN_BLOCK_INL
#undef CSP_PACKED_JOIN_BLOCK_INL
#else
#define CSP_PACKED_JOIN_BLOCK_INL
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "csp/packed/detail/join_kernel.hpp"

HWY_BEFORE_NAMESPACE();
namespace csp::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Word w of pattern i is `words[w * stride + i]`. A slab's worth past the end may be read.
struct Patterns {
  Word* words;
  std::size_t stride;
  std::size_t size;

  [[nodiscard]] Word* row(std::size_t word) const { return words + word * stride; }
  [[nodiscard]] Patterns part(std::size_t first, std::size_t end) const {
    return {words + first, stride, end - first};
  }
};

// NOLINTBEGIN(*-avoid-c-arrays): std::array drops the attributes of vector types.

/// Meets a block of patterns with any number of queries.
///
/// The patterns are transposed, so that one vector has a bit for each of a *slab* of them. For each
/// *chunk* of six resources and each of its 64 values, a table has the vector of the patterns that
/// survive it. A query then costs one AND a chunk and a count of bits. The usual five tables take
/// 20 KiB, or 40 KiB with AVX-512, whose processors mostly have 48 KiB of L1.
class Block {
  using D = hn::ScalableTag<Word>;
  using V = hn::Vec<D>;
  static constexpr std::size_t lanes = hn::MaxLanes(D());
  static constexpr int chunk_bits = 6;

 public:
  static constexpr std::size_t slab = word_bits * lanes;
  static constexpr std::size_t size = std::max<std::size_t>(512, 2 * slab);

  static constexpr int chunks_for(int width) { return (width - 1 + chunk_bits - 1) / chunk_bits; }

  /// The first `untied` queries are no ties. Bits beyond `width` may be anything.
  JoinKernel::Pairs count_disjoint(Patterns patterns, Patterns queries, std::size_t untied,
                                   int width) {
    width_ = width;
    chunks_ = std::max(chunks_for(width), 4);
    pairs_ = {};
    for (std::size_t at = 0; at < patterns.size;) {
      for (slabs_ = 0; slabs_ < most_slabs && at < patterns.size; ++slabs_, at += slab) {
        tabulate(patterns.part(at, std::min(at + slab, patterns.size)), slabs_);
      }
      counting_untied_ = true;
      scan(queries.part(0, untied));
      pairs_.untied += read_counters(true);
      counting_untied_ = false;
      scan(queries.part(untied, queries.size));
      pairs_.all += read_counters(false);
    }
    return pairs_;
  }

 private:
  /// So many slabs share the work of cutting a query into chunks.
  static constexpr std::size_t most_slabs = std::min<std::size_t>(2, size / slab);
  static constexpr std::size_t row_words = most_slabs * lanes;
  static constexpr std::size_t table_words = row_words << chunk_bits;
  static constexpr std::size_t most_chunks = Layout::max_width / chunk_bits;
  static constexpr std::size_t digits = 6;

  /// One stage of a bit-matrix transposition (Warren, Hacker's Delight, 7-3).
  template <int Apart, int Bits, int Rows>
  static HWY_INLINE void exchange(V (&rows)[Rows]) {
    const V low = hn::Set(D(), ~Word{0} / ((Word{1} << Bits) + 1));
#pragma GCC unroll 8
    for (int i = 0; i < Rows; ++i) {
      if ((i & Apart) != 0) continue;
      const V differ = hn::And(hn::Xor(hn::ShiftRight<Bits>(rows[i]), rows[i + Apart]), low);
      rows[i + Apart] = hn::Xor(rows[i + Apart], differ);
      rows[i] = hn::Xor(rows[i], hn::ShiftLeft<Bits>(differ));
    }
  }

  /// Bit j of lane l of `to[r]` is bit r of word `j * lanes + l`, for each r below `bits`.
  static HWY_INLINE void transpose(const Word* from, int bits, V* to) {
    for (std::size_t i = 0; i < 8; ++i) {
      V rows[4];
#pragma GCC unroll 4
      for (std::size_t k = 0; k < 4; ++k) rows[k] = hn::LoadU(D(), from + (i + 8 * k) * lanes);
      exchange<2, 16>(rows);
      exchange<1, 8>(rows);
#pragma GCC unroll 4
      for (std::size_t k = 0; k < 4; ++k) to[i + 8 * k] = rows[k];
    }
    for (int first = 0; first < bits; first += 8) {
      V rows[8];
#pragma GCC unroll 8
      for (int k = 0; k < 8; ++k) rows[k] = to[first + k];
      exchange<4, 4>(rows);
      exchange<2, 2>(rows);
      exchange<1, 1>(rows);
#pragma GCC unroll 8
      for (int k = 0; k < 8; ++k) to[first + k] = rows[k];
    }
  }

  /// Writes the rows for all values of the lowest `Bits` bits of a chunk, starting from `row`.
  template <int Bits>
  static HWY_INLINE void fill(V row, const V (&planes)[chunk_bits], Word* table) {
    if constexpr (Bits == 0) {
      hn::Store(row, D(), table);
    } else {
      fill<Bits - 1>(row, planes, table);
      fill<Bits - 1>(hn::AndNot(planes[Bits - 1], row), planes, table + (row_words << (Bits - 1)));
    }
  }

  void tabulate(Patterns patterns, std::size_t place) {
    const D d;
    V planes[Layout::max_width + 1];
    for (int first = 0; first < width_; first += word_bits) {
      transpose(patterns.row(static_cast<std::size_t>(first) / word_bits),
                std::min(word_bits, width_ - first), planes + first);
    }
    std::array<Word, lanes> present{};
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      const auto count = (patterns.size + lanes - 1 - lane) / lanes;
      present[lane] = static_cast<Word>((std::uint64_t{1} << count) - 1);
    }
    for (int chunk = 0; chunk < chunks_; ++chunk) {
      V own[chunk_bits];
#pragma GCC unroll 6
      for (int i = 0; i < chunk_bits; ++i) {
        const int bit = 1 + chunk * chunk_bits + i;
        own[i] = bit < width_ ? planes[bit] : hn::Zero(d);
      }
      fill<chunk_bits>(hn::LoadU(d, present.data()), own,
                       &tables_[chunk * table_words + place * lanes]);
    }
    ties_[place] = planes[0];
#pragma GCC unroll 6
    for (V& digit : counters_[place]) digit = hn::Zero(d);
  }

  /// A carry-save adder: adds two rows to `sum`, and returns the carry. AVX-512 does it in two
  /// instructions of ternary logic, which the compiler finds.
  static HWY_INLINE V add(V& sum, V a, V b) {
    const V odd = hn::Xor(a, b);
    const V carry = hn::OrAnd(hn::And(a, b), odd, sum);
    sum = hn::Xor(sum, odd);
    return carry;
  }

  /// Adds eight rows to three binary digits, and returns the carry (after Harley and Seal).
  static HWY_INLINE V add_eight(V* sum, const V (&rows)[8]) {
    const auto four = [&](std::size_t i) HWY_ATTR {
      const V first = add(sum[0], rows[i], rows[i + 1]);
      return add(sum[1], first, add(sum[0], rows[i + 2], rows[i + 3]));
    };
    const V first = four(0);
    return add(sum[2], first, four(4));
  }

  static HWY_INLINE std::uint64_t sum_of(V counts) {
    return hn::GetLane(hn::SumOfLanes(D(), counts));
  }

  /// Adds the carries of 64 queries to the upper digits of a slab's counters.
  HWY_NOINLINE HWY_FLATTEN void carry_over(std::size_t place, const V (&carries)[8]) {
    const V carry = add_eight(counters_[place] + 3, carries);
    if (hn::AllTrue(D(), hn::Eq(carry, hn::Zero(D())))) return;
    pairs_.all += sum_of(hn::PopulationCount(carry)) << digits;
    if (!counting_untied_) return;
    pairs_.untied += sum_of(hn::PopulationCount(hn::AndNot(ties_[place], carry))) << digits;
  }

  [[nodiscard]] std::uint64_t read_counters(bool untied) const {
    V all = hn::Zero(D());
    for (std::size_t digit = digits; digit-- > 0;) {
      all = hn::Add(all, all);
      for (std::size_t place = 0; place < slabs_; ++place) {
        const V bits = counters_[place][digit];
        all = hn::Add(all, hn::PopulationCount(untied ? hn::AndNot(ties_[place], bits) : bits));
      }
    }
    return sum_of(all);
  }

  /// The survivors of one query, in each slab. `Chunks` is 0 for any number of them.
  template <std::size_t Slabs, int Chunks>
  HWY_INLINE void survivors(const Word* query, std::size_t stride, int chunks,
                            V (&rows)[Slabs]) const {
    std::uint64_t bits = query[0];
    if constexpr (Chunks == 0 || Chunks * chunk_bits >= word_bits) {
      bits |= std::uint64_t{query[stride]} << word_bits;
    }
#pragma GCC unroll 8
    for (int chunk = 0; chunk < (Chunks == 0 ? chunks : Chunks); ++chunk) {
      // Ten chunks use up all but three bits of two words.
      if (Chunks == 0 && chunk == 10) {
        bits = bits >> 60 | (width_ > 2 * word_bits ? std::uint64_t{query[2 * stride]} << 4 : 0);
      }
      constexpr int to_bytes = std::countr_zero(row_words * sizeof(Word));
      const int first = 1 + (chunk < 10 ? chunk : chunk - 10) * chunk_bits;
      const auto offset = std::rotr(bits, first - to_bytes) & (63 << to_bytes);
      const auto* row = reinterpret_cast<const Word*>(
          reinterpret_cast<const char*>(&tables_[chunk * table_words]) + offset);
#pragma GCC unroll 2
      for (std::size_t s = 0; s < Slabs; ++s) {
        const V fitting = hn::Load(D(), row + s * lanes);
        rows[s] = chunk == 0 ? fitting : hn::And(rows[s], fitting);
      }
    }
  }

  /// Takes the queries eight at a time, and returns how many it took.
  template <std::size_t Slabs, int Chunks>
  HWY_NOINLINE HWY_FLATTEN std::size_t scan_chunks(const Patterns queries) {
    // With one word, any other will do for the second: the tables ignore its bits.
    const std::size_t stride = width_ > word_bits ? queries.stride : 0;
    const Word* query = queries.words;
    const Word* const end = query + queries.size / 8 * 8;
    while (query < end) {
      V low[Slabs][3];
      V carries[Slabs][8];
      each<Slabs>([&](std::size_t s) HWY_ATTR {
        each<3>([&](std::size_t i) HWY_ATTR { low[s][i] = counters_[s][i]; });
      });
      std::size_t k = 0;
      for (; k < 8 && query < end; ++k, query += 8) {
        // Both slabs take each step together, so that no offset has to be kept.
        const auto two = [&](std::size_t i, V(&out)[Slabs]) HWY_ATTR {
          V a[Slabs];
          V b[Slabs];
          survivors<Slabs, Chunks>(query + i, stride, 0, a);
          survivors<Slabs, Chunks>(query + i + 1, stride, 0, b);
          each<Slabs>([&](std::size_t s) HWY_ATTR { out[s] = add(low[s][0], a[s], b[s]); });
        };
        const auto four = [&](std::size_t i, V(&out)[Slabs]) HWY_ATTR {
          V next[Slabs];
          two(i, out);
          two(i + 2, next);
          each<Slabs>([&](std::size_t s) HWY_ATTR { out[s] = add(low[s][1], out[s], next[s]); });
        };
        V first[Slabs];
        V second[Slabs];
        four(0, first);
        four(4, second);
        each<Slabs>([&](std::size_t s)
                        HWY_ATTR { carries[s][k] = add(low[s][2], first[s], second[s]); });
      }
      each<Slabs>([&](std::size_t s) HWY_ATTR {
        each<3>([&](std::size_t i) HWY_ATTR { counters_[s][i] = low[s][i]; });
        for (auto rest = k; rest < 8; ++rest) carries[s][rest] = hn::Zero(D());
      });
      for (std::size_t s = 0; s < Slabs; ++s) carry_over(s, carries[s]);
    }
    return queries.size / 8 * 8;
  }

  /// The same for the last few queries, and for more chunks than are unrolled.
  HWY_NOINLINE HWY_FLATTEN void scan_any(const Patterns queries) {
    const std::size_t stride = width_ > word_bits ? queries.stride : 0;
    for (std::size_t at = 0; at < queries.size;) {
      V carries[most_slabs][8];
      for (std::size_t k = 0; k < 8; ++k) {
        each<most_slabs>([&](std::size_t s) HWY_ATTR { carries[s][k] = hn::Zero(D()); });
        if (at >= queries.size) continue;
        V rows[most_slabs][8];
        for (std::size_t i = 0; i < 8; ++i, ++at) {
          V found[most_slabs];
          each<most_slabs>([&](std::size_t s) HWY_ATTR { found[s] = hn::Zero(D()); });
          if (at < queries.size)
            survivors<most_slabs, 0>(queries.words + at, stride, chunks_, found);
          each<most_slabs>([&](std::size_t s) HWY_ATTR { rows[s][i] = found[s]; });
        }
        for (std::size_t s = 0; s < slabs_; ++s) carries[s][k] = add_eight(counters_[s], rows[s]);
      }
      for (std::size_t s = 0; s < slabs_; ++s) carry_over(s, carries[s]);
    }
  }

  template <std::size_t Slabs>
  std::size_t scan_slabs(const Patterns queries) {
    if (chunks_ == 4) return scan_chunks<Slabs, 4>(queries);
    if (chunks_ == 5) return scan_chunks<Slabs, 5>(queries);
    if (chunks_ == 6) return scan_chunks<Slabs, 6>(queries);
    return chunks_ <= 7 ? scan_chunks<Slabs, 7>(queries) : 0;
  }

  void scan(const Patterns queries) {
    const auto taken = slabs_ == 1 ? scan_slabs<1>(queries) : scan_slabs<most_slabs>(queries);
    scan_any(queries.part(taken, queries.size));
  }

  template <std::size_t Count, typename Visit>
  static HWY_INLINE void each(const Visit& visit) {
#pragma GCC unroll 8
    for (std::size_t i = 0; i < Count; ++i) visit(i);
  }

  alignas(64) std::array<Word, most_chunks * table_words> tables_{};
  /// For each pattern of each slab, how many queries it has survived: a vector for each digit.
  V counters_[most_slabs][digits];
  V ties_[most_slabs];
  JoinKernel::Pairs pairs_;
  std::size_t slabs_ = 0;
  int width_ = 0;
  int chunks_ = 0;
  bool counting_untied_ = false;
};

// NOLINTEND(*-avoid-c-arrays)

}  // namespace csp::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
