// Makes the patterns of both halves, then sorts them into blocks so that most pairs are never
// looked at: if all patterns of a block take one resource, only the patterns of the other half
// that leave it free need to meet the block.

#include "csp/packed/join_kernel.hpp"

#include <hwy/aligned_allocator.h>
#include <hwy/cache_control.h>

#include <algorithm>
#include <array>
#include <new>

#include "csp/packed/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "csp/packed/join_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "csp/packed/join_block-inl.hpp"
#include "csp/packed/packer-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace csp::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

class Join final : public JoinKernel {
 public:
  Join(int chunks, const Stop& stop) : stop_(stop), block_(chunks) {}

  std::size_t assemble(std::size_t half, std::span<const Product> products) override {
    std::size_t most = 0;
    for (const Product& product : products) most += product.left.size * product.right.size;
    Pattern* const first = halves_[half].room_for(most);
    Pattern* out = first;
    for (std::size_t p = 0; p < products.size() && !stop_.requested(); ++p) {
      if (p + 1 < products.size()) prefetch(products[p + 1]);
      const auto& [left, right] = products[p];
      out = left.size < right.size ? multiply(left, right, out) : multiply(right, left, out);
    }
    return sizes_[half] = static_cast<std::size_t>(out - first);
  }

  std::uint64_t count_disjoint() override {
    const std::size_t larger = sizes_[0] > sizes_[1] ? 0 : 1;
    spare_.room_for(sizes_[larger]);
    return join({halves_[larger].data(), sizes_[larger]},
                {halves_[1 - larger].data(), sizes_[1 - larger]}, 0);
  }

 private:
  using Pattern = std::uint64_t;
  using D = hn::ScalableTag<Pattern>;
  using V = hn::Vec<D>;
  static constexpr std::size_t lanes = hn::MaxLanes(D());

  /// Memory that is not cleared, so that only the pages in use are ever touched.
  class Buffer {
   public:
    Pattern* data() { return data_.get(); }
    /// The contents are lost.
    Pattern* room_for(std::size_t size) {
      if (size + padding > capacity_) {
        capacity_ = size + size / 2 + padding;
        data_.reset();
        data_ = hwy::AllocateAligned<Pattern>(capacity_);
        if (!data_) throw std::bad_alloc();
      }
      return data();
    }

   private:
    hwy::AlignedFreeUniquePtr<Pattern[]> data_;  // NOLINT(*-avoid-c-arrays)
    std::size_t capacity_ = 0;
  };

  static void prefetch(const Product& product) {
    for (const List& list : {product.left, product.right}) {
      for (std::size_t i = 0; i < list.size; i += 8) {
        hwy::Prefetch(list.inner + i);
        hwy::Prefetch(list.outer + i);
      }
    }
  }

  static HWY_INLINE Pattern* multiply(const List& few, const List& many, Pattern* out) {
    const D d;
    const V top_bit = hn::Set(d, Pattern{1} << 63);
    for (std::size_t i = 0; i < many.size; i += lanes) {
      // The lanes past the end keep the top bit, and so never come out as zero.
      const V beyond = hn::IfThenZeroElse(hn::FirstN(d, many.size - i), top_bit);
      const V inner = hn::LoadU(d, many.inner + i);
      const V outer = hn::LoadU(d, many.outer + i);
      for (std::size_t j = 0; j < few.size; ++j) {
        const V clash = hn::OrAnd(beyond, inner, hn::Set(d, few.inner[j]));
        append(hn::Or(outer, hn::Set(d, few.outer[j])), hn::Eq(clash, hn::Zero(d)), out);
      }
    }
    return out;
  }

  /// For each bit, how many of an evenly spread sample have it: byte c of element b is for bit b of
  /// chunk c.
  static std::array<Pattern, 8> sample_bits(std::span<const Pattern> patterns) {
    const hn::CappedTag<Pattern, 4> d;
    constexpr std::size_t width = hn::MaxLanes(d);
    const std::size_t stride = std::max(width, patterns.size() * width / 252 + 1);
    const auto ones = hn::Set(d, 0x0101010101010101);
    decltype(hn::Zero(d)) sums[8];  // NOLINT(*-avoid-c-arrays)
    for (auto& sum : sums) sum = hn::Zero(d);
    for (std::size_t i = 0; i + width <= patterns.size(); i += stride) {
      const auto sample = hn::LoadU(d, &patterns[i]);
#pragma GCC unroll 8
      for (int bit = 2; bit < 8; ++bit) {
        sums[bit] = hn::Add(sums[bit], hn::And(hn::ShiftRightSame(sample, bit), ones));
      }
    }
    std::array<Pattern, 8> counts{};
    for (std::size_t bit = 2; bit < 8; ++bit)
      counts[bit] = hn::GetLane(hn::SumOfLanes(d, sums[bit]));
    return counts;
  }

  /// The resource on which most pairs clash, or none.
  [[nodiscard]] Pattern busiest_bit(std::span<const Pattern> patterns,
                                    const std::array<Pattern, 8>& query_counts) const {
    const auto counts = sample_bits(patterns);
    std::uint64_t best = 0;
    for (int place = 0; place < 8 * block_.chunks(); place += 8) {
      for (std::size_t bit = 2; bit < 8; ++bit) {
        const auto pairs = (counts[bit] >> place & 255) * (query_counts[bit] >> place & 255);
        best = std::max(best, pairs << 6 | (place + bit));
      }
    }
    return best < 64 ? 0 : Pattern{1} << (best & 63);
  }

  /// Moves the patterns with the bit to the end, and returns their number.
  std::size_t partition(std::span<Pattern> patterns, Pattern bit) {
    const D d;
    Pattern* without = patterns.data();
    Pattern* const moved = spare_.data();
    Pattern* with = moved;
    std::size_t i = 0;
    for (; i + lanes <= patterns.size(); i += lanes) {
      const V some = hn::LoadU(d, &patterns[i]);
      const auto has_bit = hn::TestBit(some, hn::Set(d, bit));
      append(some, has_bit, with);
      append(some, hn::Not(has_bit), without);
    }
    for (; i < patterns.size(); ++i) *((patterns[i] & bit) != 0 ? with++ : without++) = patterns[i];
    std::copy(moved, with, without);
    return static_cast<std::size_t>(with - moved);
  }

  static std::span<const Pattern> lacking(std::span<const Pattern> queries, Pattern bit,
                                          Buffer& into) {
    const D d;
    Pattern* const first = into.room_for(queries.size());
    Pattern* out = first;
    std::size_t i = 0;
    for (; i + lanes <= queries.size(); i += lanes) {
      const V some = hn::LoadU(d, &queries[i]);
      append(some, hn::Eq(hn::And(some, hn::Set(d, bit)), hn::Zero(d)), out);
    }
    for (; i < queries.size(); ++i) {
      *out = queries[i];
      out += (queries[i] & bit) == 0 ? 1 : 0;
    }
    return {first, out};
  }

  std::uint64_t join(std::span<Pattern> patterns, std::span<const Pattern> queries,
                     std::size_t depth) {
    if (queries.empty()) return 0;
    std::uint64_t pairs = 0;
    if (patterns.size() > Block::size && depth < filtered_.size()) {
      const auto query_counts = sample_bits(queries);
      while (patterns.size() > Block::size && !stop_.requested()) {
        const Pattern bit = busiest_bit(patterns, query_counts);
        if (bit == 0) break;
        // Whole slabs only. The rest stay behind, where they meet all queries.
        const std::size_t taken = partition(patterns, bit) / Block::slab * Block::slab;
        if (taken == 0) break;
        pairs += join(patterns.last(taken), lacking(queries, bit, filtered_[depth]), depth + 1);
        patterns = patterns.first(patterns.size() - taken);
      }
    }
    for (std::size_t i = 0; i < patterns.size() && !stop_.requested(); i += Block::size) {
      pairs += block_.count_disjoint(
          patterns.subspan(i, std::min(Block::size, patterns.size() - i)), queries);
    }
    return pairs;
  }

  const Stop& stop_;
  std::array<Buffer, 2> halves_;
  std::array<std::size_t, 2> sizes_{};
  Buffer spare_;
  /// The queries that are left at each depth of the recursion.
  std::array<Buffer, 24> filtered_;
  Block block_;
};

std::unique_ptr<JoinKernel> make_join(int chunks, const Stop& stop) {
  return std::make_unique<Join>(chunks, stop);
}

}  // namespace csp::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace csp::detail {

HWY_EXPORT(make_join);

std::unique_ptr<JoinKernel> JoinKernel::make(int chunks, const Stop& stop) {
  return HWY_DYNAMIC_DISPATCH(make_join)(chunks, stop);
}

}  // namespace csp::detail
#endif
