// Highway includes this file once for each target.

#if defined(CSP_PACKED_PACKER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CSP_PACKED_PACKER_INL
#undef CSP_PACKED_PACKER_INL
#else
#define CSP_PACKED_PACKER_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <cstddef>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace csp::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Stores the lanes of a mask side by side, and may write anything in the rest of the vector's
/// width. `store_rest` does so for the other lanes, which end at its address.
///
/// It stands in for `Compress` and `CompressStore`, whose tables g++ copies to the stack on every
/// call in Highway 1.0.3, and it finds the order once for any number of vectors.
template <typename Lane>
class Packer {
  using D = hn::ScalableTag<Lane>;
  using V = hn::Vec<D>;

 public:
#if HWY_TARGET <= HWY_AVX3 || HWY_TARGET == HWY_SCALAR
  HWY_INLINE explicit Packer(hn::Mask<D> keep) : keep_(keep) {}

  HWY_INLINE void store(V values, Lane* to) const {
#if HWY_TARGET == HWY_SCALAR
    hn::StoreU(values, D(), to);
#else
    hn::StoreU(compressed(values, keep_), D(), to);
#endif
  }

  HWY_INLINE void store_rest(V values, Lane* end) const {
#if HWY_TARGET == HWY_SCALAR
    hn::StoreU(values, D(), end - 1);
#else
    const std::size_t rest = hn::Lanes(D()) - count();
    hn::BlendedStore(compressed(values, hn::Not(keep_)), hn::FirstN(D(), rest), D(), end - rest);
#endif
  }

  [[nodiscard]] HWY_INLINE std::size_t count() const { return hn::CountTrue(D(), keep_); }

 private:
#if HWY_TARGET != HWY_SCALAR
  static HWY_INLINE V compressed(V values, hn::Mask<D> keep) {
    // Of the instruction's three forms, only this one, which merges into a register, is quick on
    // Zen 4 too: the one that stores is microcoded, and the one that zeroes waits for its target.
    if constexpr (sizeof(Lane) == 4) {
      return V{_mm512_mask_compress_epi32(values.raw, keep.raw, values.raw)};
    } else {
      return V{_mm512_mask_compress_epi64(values.raw, keep.raw, values.raw)};
    }
  }
#endif

  hn::Mask<D> keep_;
#else
  HWY_INLINE explicit Packer(hn::Mask<D> keep) {
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(D(), keep, bits.data());
    count_ = hwy::PopCount(bits[0]);
    order_ = hn::IndicesFromVec(Words(), hn::Load(Words(), orders[bits[0]].data()));
  }

  HWY_INLINE void store(V values, Lane* to) const {
    hn::StoreU(hn::BitCast(D(), hn::TableLookupLanes(hn::BitCast(Words(), values), order_)), D(),
               to);
  }
  /// The other lanes follow those of the mask, so the same shuffle serves.
  HWY_INLINE void store_rest(V values, Lane* end) const { store(values, end - lanes); }
  [[nodiscard]] HWY_INLINE std::size_t count() const { return count_; }

 private:
  using Words = hn::Repartition<std::uint32_t, D>;
  static constexpr std::size_t lanes = hn::MaxLanes(D());
  static constexpr std::size_t words = hn::MaxLanes(Words());
  static_assert(lanes <= 8);

  alignas(64) static constexpr auto orders = [] {
    std::array<std::array<std::uint32_t, words>, std::size_t{1} << lanes> table{};
    for (std::size_t mask = 0; mask < table.size(); ++mask) {
      std::size_t next = 0;
      for (const std::size_t part : {mask, ~mask}) {
        for (std::uint32_t word = 0; word < words; ++word) {
          if ((part >> (word * lanes / words) & 1) != 0) table[mask][next++] = word;
        }
      }
    }
    return table;
  }();

  decltype(hn::IndicesFromVec(Words(), hn::Zero(Words()))) order_;
  std::size_t count_;
#endif
};

/// Appends the lanes of a mask at `to`, and moves `to` past them.
template <typename Lane, typename V, typename M>
HWY_INLINE void append(V values, M keep, Lane*& to) {
  const Packer<Lane> packer(keep);
  packer.store(values, to);
  to += packer.count();
}

}  // namespace csp::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
