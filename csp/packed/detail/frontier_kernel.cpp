// Each depth has a buffer of partial assignments, one row for each field: the free values of the
// variable to choose, the registers, and when listing, the path. A pass takes the lowest free value
// of a batch of entries, and packs the live children into the next buffer and the live parents
// back. No branch inside a pass depends on the data.

#include "csp/packed/detail/frontier_kernel.hpp"

#include <algorithm>
#include <array>

#include "csp/packed/detail/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "csp/packed/detail/frontier_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "csp/packed/detail/packer-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace csp::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <typename Lane>
class Frontier final : public FrontierKernel {
 public:
  Frontier(const Windows& windows, std::uint32_t depth, Goal goal, const Budget& budget)
      : windows_(windows),
        budget_(budget),
        listing_(goal == Goal::list),
        first_(depth),
        // A count needs no pass over the last variable: its free values are the solutions.
        last_(windows.domains.size() - (listing_ ? 0 : 1)),
        rows_(1 + windows.registers + path_words(last_)),
        sizes_(last_ + 1),
        cells_((last_ + 1 - first_) * rows_ * capacity),
        paths_(last_ - first_ + 1, field_bits, fields_per_word, windows.margin) {}

  void add(std::span<const Mask> prefix) override {
    std::array<Mask, Windows::max_registers> state{};
    Lane* entry = buffer(first_) + sizes_[first_];
    entry[0] = static_cast<Lane>(windows_.enter(prefix, state));
    for (std::size_t r = 0; r < windows_.registers; ++r) {
      entry[(1 + r) * capacity] = static_cast<Lane>(state[r]);
    }
    if (listing_) entry[(1 + windows_.registers) * capacity] = static_cast<Lane>(sizes_[first_]);
    ++sizes_[first_];
  }

  std::optional<std::uint64_t> run(std::uint64_t most_nodes,
                                   std::uint64_t most_solutions) override {
    node_budget_ = nodes_ + std::min(most_nodes, UINT64_MAX - nodes_);
    solution_budget_ = most_solutions;
    solutions_ = 0;
    paths_.clear();
    bool whole = true;
    for (auto depth = first_; depth <= last_ && whole; ++depth) whole = work(depth, 1);
    std::fill(sizes_.begin(), sizes_.end(), 0);
    return whole ? std::optional(solutions_) : std::nullopt;
  }

  void sorted_solutions(std::vector<std::uint8_t>& out) override { paths_.unpack_sorted(out); }

  [[nodiscard]] std::uint64_t nodes() const override { return nodes_; }

 private:
  using D = hn::ScalableTag<Lane>;
  using V = hn::Vec<D>;

  static constexpr std::size_t lanes = hn::MaxLanes(D());
  static constexpr std::size_t batch = 128;
  static constexpr std::size_t capacity = 2 * batch + 16;
  static constexpr int field_bits = sizeof(Lane) == 4 ? 5 : 6;
  static constexpr Lane field_mask = (Lane{1} << field_bits) - 1;
  static constexpr std::size_t fields_per_word = 8 * sizeof(Lane) / field_bits;

  Lane* buffer(std::size_t depth) { return &cells_[(depth - first_) * rows_ * capacity]; }

  [[nodiscard]] std::size_t path_words(std::size_t depth) const {
    return listing_ ? (depth - first_) / fields_per_word + 1 : 0;
  }

  /// Works until fewer than `least` entries are left at this depth.
  bool work(std::size_t depth, std::size_t least) {
    if (depth == last_) return harvest();
    while (sizes_[depth] >= least) {
      if (windows_.registers == 3 && !windows_.has_echoes) {
        pass<3>(depth);
      } else if (windows_.registers == 1) {
        pass<1>(depth);
      } else {
        pass<0>(depth);
      }
      if (nodes_ > node_budget_ || budget_.stopped()) return false;
      if (sizes_[depth + 1] >= batch && !work(depth + 1, batch)) return false;
    }
    return true;
  }

  bool harvest() {
    const Lane* entry = buffer(last_);
    const std::size_t words = path_words(last_);
    for (; sizes_[last_] > 0; --sizes_[last_], ++entry) {
      solutions_ += hwy::PopCount(entry[0]);
      for (std::size_t w = rows_ - words; w < rows_; ++w) paths_.append(entry[w * capacity]);
    }
    return solutions_ <= solution_budget_;
  }

  static HWY_INLINE V position_of(V bit) {
    if constexpr (sizeof(Lane) == 4) {
      // The exponent of the bit as a float. Its bias of 127 is -1 modulo 32.
      const hn::RebindToSigned<D> as_signed;
      const auto real = hn::ConvertTo(hn::RebindToFloat<D>(), hn::BitCast(as_signed, bit));
      const V exponent = hn::ShiftRight<23>(hn::BitCast(D(), real));
      return hn::And(hn::Add(exponent, hn::Set(D(), 1)), hn::Set(D(), field_mask));
    } else {
      return hn::PopulationCount(hn::Sub(bit, hn::Set(D(), 1)));
    }
  }

  /// `Unrolled` is the number of registers, or 0 for any number. With 3 there are no echoes.
  template <std::size_t Unrolled>
  void pass(std::size_t depth) {
    constexpr std::size_t most = Unrolled == 0 ? Windows::max_registers : Unrolled;
    const D d;
    const auto splat = [](Mask mask) HWY_ATTR { return hn::Set(D(), static_cast<Lane>(mask)); };
    const std::size_t registers = Unrolled == 0 ? windows_.registers : Unrolled;
    const Windows::Update* updates = windows_.updates_of(depth).data();
    std::array<Windows::Update, Unrolled> local{};
    if constexpr (Unrolled != 0) {
      // A copy that no store can alias, so that the compiler keeps it in registers.
      std::copy_n(updates, Unrolled, local.begin());
      updates = local.data();
    }
    const V domain = splat(depth + 1 < windows_.domains.size() ? windows_.domains[depth + 1] : 1);
    const std::size_t words = path_words(depth);
    const bool starts_word = path_words(depth + 1) > words;

    Lane* const end = buffer(depth) + sizes_[depth];
    Lane* parent = end - std::min(sizes_[depth], batch);
    Lane* child = buffer(depth + 1) + sizes_[depth + 1];
    nodes_ += static_cast<std::size_t>(end - parent);
    hn::StoreU(hn::Zero(d), d, end);

    for (const Lane* entry = parent; entry < end; entry += lanes) {
      const V free = hn::LoadU(d, entry);
      const V rest = hn::And(free, hn::Sub(free, hn::Set(d, 1)));
      const V bit = hn::Xor(free, rest);
      const Packer<Lane> parents(hn::Ne(rest, hn::Zero(d)));
      parents.store(rest, parent);

      V moved[most];  // NOLINT(*-avoid-c-arrays): std::array drops the target's attributes.
      V blocked = hn::VecFromMask(d, hn::Eq(free, hn::Zero(d)));
#pragma GCC unroll 3
      for (std::size_t r = 0; r < registers; ++r) {
        const Windows::Update& update = updates[r];
        const V held = hn::LoadU(d, entry + (1 + r) * capacity);
        parents.store(held, parent + (1 + r) * capacity);
        const V taken = Unrolled == 3 ? bit : hn::Or(bit, hn::ShiftLeftSame(bit, update.echo));
        const V used =
            hn::OrAnd(hn::And(held, splat(update.keeps)), taken, splat(update.takes_choice));
        moved[r] = hn::ShiftRightSame(hn::ShiftLeftSame(used, update.left), update.right);
        const V barred = Unrolled == 3
                             ? moved[r]
                             : hn::Or(moved[r], hn::ShiftRightSame(moved[r], update.next_echo));
        blocked = hn::OrAnd(blocked, barred, splat(update.blocks_next));
      }

      const V next_free = hn::AndNot(blocked, domain);
      const Packer<Lane> children(hn::Ne(next_free, hn::Zero(d)));
      children.store(next_free, child);
#pragma GCC unroll 3
      for (std::size_t r = 0; r < registers; ++r) {
        children.store(moved[r], child + (1 + r) * capacity);
      }

      if (words > 0) {
        std::size_t row = (1 + registers) * capacity;
        V last = hn::Zero(d);
        for (std::size_t w = 0; w < words; ++w, row += capacity) {
          last = hn::LoadU(d, entry + row);
          parents.store(last, parent + row);
          if (starts_word || w + 1 < words) children.store(last, child + row);
        }
        if (starts_word) {
          children.store(position_of(bit), child + row);
        } else {
          children.store(hn::Or(hn::ShiftLeft<field_bits>(last), position_of(bit)),
                         child + row - capacity);
        }
      }
      parent += parents.count();
      child += children.count();
    }
    sizes_[depth] = static_cast<std::size_t>(parent - buffer(depth));
    sizes_[depth + 1] = static_cast<std::size_t>(child - buffer(depth + 1));
  }

  const Windows& windows_;
  const Budget& budget_;
  bool listing_;
  std::size_t first_;
  std::size_t last_;
  std::size_t rows_;
  std::vector<std::size_t> sizes_;
  std::vector<Lane> cells_;
  Paths paths_;
  std::uint64_t solutions_ = 0;
  std::uint64_t nodes_ = 0;
  std::uint64_t node_budget_ = 0;
  std::uint64_t solution_budget_ = 0;
};

std::unique_ptr<FrontierKernel> make_frontier(const Windows& windows, std::uint32_t depth,
                                              FrontierKernel::Goal goal, const Budget& budget) {
  if (windows.lane_bits == 32) {
    return std::make_unique<Frontier<std::uint32_t>>(windows, depth, goal, budget);
  }
  return std::make_unique<Frontier<std::uint64_t>>(windows, depth, goal, budget);
}

}  // namespace csp::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace csp::detail {

std::unique_ptr<FrontierKernel> FrontierKernel::make(const Windows& windows, std::uint32_t depth,
                                                     Goal goal, const Budget& budget) {
  return FERZ_CHOSEN_KERNEL(make_frontier)(windows, depth, goal, budget);
}

}  // namespace csp::detail
#endif
