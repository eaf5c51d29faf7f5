// The SIMD part of the lanes kernel. Highway includes this file once for each target.

#if defined(CSP_PACKED_LANES_SWEEP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CSP_PACKED_LANES_SWEEP_INL
#undef CSP_PACKED_LANES_SWEEP_INL
#else
#define CSP_PACKED_LANES_SWEEP_INL
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "csp/packed/detail/lanes_kernel.hpp"

HWY_BEFORE_NAMESPACE();
namespace csp::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// The domains of as many search nodes as a vector has lanes: one vector for each variable.
template <typename Lane>
class Nodes {
  using D = hn::ScalableTag<Lane>;
  using V = hn::Vec<D>;

 public:
  static constexpr std::size_t lanes = hn::MaxLanes(D());
  /// So many lanes make 128 bits, within which shuffles are cheap.
  static constexpr std::size_t tile = std::min(lanes, 16 / sizeof(Lane));
  static constexpr int var_bits = 10;
  static_assert(Masks::max_variables <= 1 << var_bits);

  struct alignas(lanes * sizeof(Lane)) Row : std::array<Lane, lanes> {};

  /// What a sweep found in each lane.
  struct Report {
    /// Not zero after a contradiction.
    Row failed;
    /// The number of variables with more than one value.
    Row open;
    /// The best variable with two values, in the low `var_bits`, or all zero if there is none.
    Row branch;
  };

  explicit Nodes(const Sweep& sweep)
      : sweep_(sweep),
        domains_((sweep.domains.size() + tile - 1) / tile * tile),
        crowds_(sweep.groups.size() + 1) {
    for (const std::uint32_t var : sweep.members) members_.push_back(domains_[var].data());
    for (const auto& [a, b, c] : sweep.groups_of) {
      crowds_of_.push_back({crowds_[a].data(), crowds_[b].data(), crowds_[c].data()});
    }
  }

  /// The number of variables, rounded up to whole tiles.
  [[nodiscard]] std::size_t size() const { return domains_.size(); }

  /// Transposes each square of `tile` variables and lanes. One node's domains then lie in runs of
  /// `tile`, which are quick to copy. A second call turns them back, as a sweep needs them.
  void turn() {
#if HWY_TARGET != HWY_SCALAR
    const D d;
    for (Row *rows = domains_.data(), *end = rows + domains_.size(); rows < end; rows += tile) {
      V now[2][tile];  // NOLINT(*-avoid-c-arrays)
#pragma GCC unroll 8
      for (std::size_t i = 0; i < tile; ++i) now[0][i] = hn::Load(d, rows[i].data());
      constexpr int rounds = std::countr_zero(tile);
#pragma GCC unroll 3
      for (int round = 0; round < rounds; ++round) {
#pragma GCC unroll 4
        for (std::size_t i = 0; i < tile / 2; ++i) {
          const V low = now[round % 2][i];
          const V high = now[round % 2][i + tile / 2];
          now[1 - round % 2][2 * i] = hn::InterleaveLower(d, low, high);
          now[1 - round % 2][2 * i + 1] = hn::InterleaveUpper(d, low, high);
        }
      }
#pragma GCC unroll 8
      for (std::size_t i = 0; i < tile; ++i) hn::Store(now[rounds % 2][i], d, rows[i].data());
    }
#endif
  }

  /// While turned: a node's domain of a variable. The rest of its run follows it.
  Lane* at(std::size_t lane, std::size_t var) {
    return &domains_[var / tile * tile + lane % tile][lane / tile * tile + var % tile];
  }

  /// As `Report::branch`, for the variables with the fewest values above one.
  void find_smallest(Row& keys) const {
    const D d;
    V fewest = hn::Set(d, 64);
    V best = hn::Zero(d);
    V number = hn::Zero(d);
    const Row* row = domains_.data();
    for (const auto& crowds : crowds_of_) {
      const V rest = without_lowest(hn::Load(d, (row++)->data()));
      const V size = hn::Or(hn::PopulationCount(rest), where_zero(rest));
      const auto as_few = hn::Eq(size, fewest);
      fewest = hn::Min(fewest, size);
      const V key = hn::Max(key_of(crowds, number), hn::IfThenElseZero(as_few, best));
      best = hn::IfThenElse(hn::Eq(size, fewest), key, best);
      number = hn::Add(number, hn::Set(d, 1));
    }
    hn::Store(best, d, keys.data());
  }

  /// Each step sees what the steps before it removed. A sweep that fixes nothing has checked every
  /// group.
  void sweep(Report& report) {
    V failed = hn::Zero(D());
    Row* crowd = crowds_.data();
    for (const Sweep::Group& group : sweep_.groups) {
      // Unrolling keeps a group in registers. Nine is the most that AVX2 has room for.
      const V broken = group.shifted                              ? revise<0, true>(group, *crowd)
                       : group.size == 9 && group.needed == 0x1ff ? revise<9, false>(group, *crowd)
                                                                  : revise<0, false>(group, *crowd);
      failed = hn::Or(failed, broken);
      ++crowd;
    }
    for (const Sweep::Overlap& overlap : sweep_.overlaps) {
      if (overlap.size == 6) {
        equalise<6>(overlap);
      } else {
        equalise<0>(overlap);
      }
    }
    survey(failed, report);
  }

 private:
  static HWY_INLINE V without_lowest(V bits) {
    return hn::And(bits, hn::Sub(bits, hn::Set(D(), 1)));
  }

  static HWY_INLINE V where_zero(V bits) {
    return hn::VecFromMask(D(), hn::Eq(bits, hn::Zero(D())));
  }

  /// The more open variables share groups with one, the better a branch it makes.
  static HWY_INLINE V key_of(const std::array<const Lane*, 3>& crowds, V number) {
    const auto& [a, b, c] = crowds;
    return hn::Add(hn::Add(hn::Load(D(), a), hn::Load(D(), b)), hn::Add(hn::Load(D(), c), number));
  }

  /// Removes the fixed values from the other members, and fixes a member that is the last place of
  /// a needed value. `Unrolled` is the group's size, or 0 for any size.
  template <std::size_t Unrolled, bool Shifted>
  HWY_INLINE V revise(const Sweep::Group& group, Row& crowd) {
    const D d;
    const std::size_t size = Unrolled == 0 ? group.size : Unrolled;
    Lane* const* const members = &members_[group.first];
    const int* const shifts = &sweep_.shifts[group.first];
    const auto load = [&](std::size_t i) HWY_ATTR {
      const V domain = hn::Load(d, members[i]);
      return Shifted ? hn::ShiftLeftSame(domain, shifts[i]) : domain;
    };

    V own[Unrolled == 0 ? 32 : Unrolled];  // NOLINT(*-avoid-c-arrays)
    V taken = hn::Zero(d);
    V clash = hn::Zero(d);
    V once = hn::Zero(d);
    V twice = hn::Zero(d);
    V open = hn::Set(d, static_cast<Lane>(size));
#pragma GCC unroll 9
    for (std::size_t i = 0; i < size; ++i) {
      const V domain = load(i);
      const V is_fixed = where_zero(without_lowest(domain));
      own[i] = hn::And(domain, is_fixed);
      open = hn::Add(open, is_fixed);
      // Nine bits cannot overflow, so there a sum shows a clash in one step less.
      clash = Unrolled == 9 ? hn::Add(clash, own[i]) : hn::OrAnd(clash, taken, own[i]);
      taken = hn::Or(taken, own[i]);
      twice = hn::OrAnd(twice, once, domain);
      once = hn::Or(once, domain);
    }
    hn::Store(hn::ShiftLeft<var_bits>(open), d, crowd.data());

    const V needed = hn::Set(d, static_cast<Lane>(group.needed));
    const V last_places = hn::AndNot(twice, needed);
#pragma GCC unroll 9
    for (std::size_t i = 0; i < size; ++i) {
      const V domain = load(i);
      const V forced = hn::OrAnd(own[i], domain, last_places);
      const V left = hn::OrAnd(forced, hn::AndNot(taken, domain), where_zero(forced));
      hn::Store(Shifted ? hn::ShiftRightSame(left, shifts[i]) : left, d, members[i]);
    }
    return hn::Or(Unrolled == 9 ? hn::Xor(clash, taken) : clash, hn::AndNot(once, needed));
  }

  template <std::size_t Unrolled>
  HWY_INLINE void equalise(const Sweep::Overlap& overlap) {
    const D d;
    const std::size_t size = Unrolled == 0 ? overlap.size : Unrolled;
    Lane* const* const members = &members_[overlap.first];
    V domains[2 * (Unrolled == 0 ? 32 : Unrolled)];  // NOLINT(*-avoid-c-arrays)
    V sides[2] = {hn::Zero(d), hn::Zero(d)};         // NOLINT(*-avoid-c-arrays)
    // Unrolled, the addresses stay in registers. In a loop, keeping them would call memcpy.
    std::array<Lane*, 2 * Unrolled> places{};
#pragma GCC unroll 12
    for (std::size_t i = 0; i < 2 * size; ++i) {
      if constexpr (Unrolled != 0) places[i] = members[i];
      domains[i] = hn::Load(d, members[i]);
      sides[i % 2] = hn::Or(sides[i % 2], domains[i]);
    }
    const V both = hn::And(sides[0], sides[1]);
#pragma GCC unroll 12
    for (std::size_t i = 0; i < 2 * size; ++i) {
      hn::Store(hn::And(domains[i], both), d, Unrolled != 0 ? places[i] : members[i]);
    }
  }

  HWY_INLINE void survey(V failed, Report& report) const {
    const D d;
    V open = hn::Set(d, static_cast<Lane>(crowds_of_.size()));
    V least = hn::Set(d, 1);
    V branch = hn::Zero(d);
    V number = hn::Zero(d);
    const Row* row = domains_.data();
    for (const auto& crowds : crowds_of_) {
      const V domain = hn::Load(d, (row++)->data());
      const V rest = without_lowest(domain);
      const V is_fixed = where_zero(rest);
      const V has_two = hn::AndNot(is_fixed, where_zero(without_lowest(rest)));
      branch = hn::Max(branch, hn::And(key_of(crowds, number), has_two));
      open = hn::Add(open, is_fixed);
      least = hn::Min(least, domain);
      number = hn::Add(number, hn::Set(d, 1));
    }
    hn::Store(hn::Or(failed, where_zero(least)), d, report.failed.data());
    hn::Store(open, d, report.open.data());
    hn::Store(branch, d, report.branch.data());
  }

  const Sweep& sweep_;
  std::vector<Row> domains_;
  /// For each group, the number of its open members, shifted above a variable's number.
  std::vector<Row> crowds_;
  std::vector<Lane*> members_;
  std::vector<std::array<const Lane*, 3>> crowds_of_;
};

}  // namespace csp::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
