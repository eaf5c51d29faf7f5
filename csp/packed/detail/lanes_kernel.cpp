// All lanes sweep together. After each sweep a failed lane pops its stack, a lane that fixed
// little branches, and a finished lane takes the next job.

#include "csp/packed/detail/lanes_kernel.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "csp/packed/detail/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "csp/packed/detail/lanes_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "csp/packed/detail/lanes_sweep-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace csp::detail::HWY_NAMESPACE {

template <typename Lane>
class Lanes final : public LanesKernel {
 public:
  Lanes(const Sweep& sweep, const Budget& budget)
      : budget_(budget),
        nodes_(sweep),
        size_(nodes_.size()),
        initial_(sweep.domains.begin(), sweep.domains.end()),
        narrow_(size_) {}

  bool run(Jobs& jobs, std::span<Tally> tallies, const Rules& rules) override {
    jobs_ = &jobs;
    tallies_ = tallies;
    rules_ = rules;
    next_job_ = 0;
    for_each(all, [&](std::size_t lane) HWY_ATTR { end(lane); });
    while (!budget_.stopped()) {
      for (Set idle = all & ~busy_; idle != 0 && take_work(std::countr_zero(idle));)
        idle &= idle - 1;
      if (busy_ == 0) return true;
      nodes_.turn();
      nodes_.sweep(report_);
      step();
    }
    return false;
  }

 private:
  using Row = typename Nodes<Lane>::Row;
  /// Of lanes.
  using Set = std::uint64_t;

  static constexpr std::size_t lanes = Nodes<Lane>::lanes;
  static constexpr std::size_t tile = Nodes<Lane>::tile;
  static constexpr Set all = (Set{1} << lanes) - 1;
  static constexpr Lane unknown = static_cast<Lane>(~Lane{0});

  struct Search {
    Tally* tally = nullptr;
    /// The branches not yet taken are the frames from `bottom` to `top`. Each is a set of domains,
    /// and then the number of open ones.
    std::vector<Lane> frames;
    std::size_t bottom = 0;
    std::size_t top = 0;
  };

  template <typename Visit>
  static HWY_INLINE void for_each(Set set, const Visit& visit) {
    for (; set != 0; set &= set - 1) visit(static_cast<std::size_t>(std::countr_zero(set)));
  }

  static HWY_INLINE Set where_zero(hn::Vec<hn::ScalableTag<Lane>> row) {
    const hn::ScalableTag<Lane> d;
    std::array<std::uint8_t, 8> bytes{};
    const auto zeros = hn::Eq(row, hn::Zero(d));
    if constexpr (HWY_TARGET == HWY_AVX2 && sizeof(Lane) == 2) {
      // Highway would take the bits of these lanes by pext, which is slow before Zen 3.
      const hn::Rebind<std::int8_t, decltype(d)> narrow;
      const auto wide = hn::BitCast(hn::RebindToSigned<decltype(d)>(), hn::VecFromMask(d, zeros));
      hn::StoreMaskBits(narrow, hn::MaskFromVec(hn::DemoteTo(narrow, wide)), bytes.data());
    } else {
      hn::StoreMaskBits(d, zeros, bytes.data());
    }
    Set set = 0;
    for (std::size_t i = 0; 8 * i < lanes; ++i) set |= Set{bytes[i]} << 8 * i;
    return set;
  }

  void end(std::size_t lane) {
    busy_ &= ~(Set{1} << lane);
    searches_[lane].bottom = searches_[lane].top = 0;
    patience_[lane] = 0;
  }

  void begin(std::size_t lane, Tally& tally) {
    busy_ |= Set{1} << lane;
    searches_[lane].tally = &tally;
  }

  void load(std::size_t lane, const Lane* domains) {
    Lane* to = nodes_.at(lane, 0);
    for (const Lane* end = domains + size_; domains < end; domains += tile, to += tile * lanes) {
      std::memcpy(to, domains, tile * sizeof(Lane));
    }
  }

  void save(std::size_t lane, Lane* domains) {
    const Lane* from = nodes_.at(lane, 0);
    for (const Lane* end = domains + size_; domains < end; domains += tile, from += tile * lanes) {
      std::memcpy(domains, from, tile * sizeof(Lane));
    }
  }

  void resume(std::size_t lane, const Search& owner, std::size_t frame) {
    const Lane* domains = &owner.frames[(size_ + tile) * frame];
    load(lane, domains);
    open_[lane] = domains[size_];
  }

  bool take_work(std::size_t lane) {
    if (next_job_ < tallies_.size()) {
      scratch_ = initial_;
      jobs_->start(next_job_, scratch_);
      std::ranges::transform(scratch_, narrow_.begin(),
                             [](auto d) { return static_cast<Lane>(d); });
      load(lane, narrow_.data());
      open_[lane] = unknown;
      begin(lane, tallies_[next_job_++]);
      return true;
    }
    if (!rules_.share) return false;
    // The oldest branch of the deepest stack is likely the largest piece of work.
    Search& donor =
        *std::ranges::max_element(searches_, {}, [](auto& s) { return s.top - s.bottom; });
    if (donor.top == donor.bottom) return false;
    resume(lane, donor, donor.bottom++);
    begin(lane, *donor.tally);
    ++donor.tally->nodes;
    return true;
  }

  /// Sorts the lanes by what the sweep found, so that the processor can predict what each does.
  void step() {
    const hn::ScalableTag<Lane> d;
    const auto before = hn::Load(d, open_.data());
    const auto open = hn::Load(d, report_.open.data());
    const auto fixed = hn::Sub(before, open);
    const Set alive = busy_ & where_zero(hn::Load(d, report_.failed.data()));
    const Set failed = busy_ & ~alive;
    const Set stalled = alive & ~where_zero(open) &
                        where_zero(hn::Sub(fixed, hn::Min(fixed, hn::Load(d, patience_.data()))));
    // Only a sweep that began with all variables fixed has checked them.
    const Set solved = alive & where_zero(hn::Or(before, open));
    open_ = report_.open;
    if ((stalled & where_zero(hn::Load(d, report_.branch.data()))) != 0)
      nodes_.find_smallest(smallest_);
    nodes_.turn();
    for_each(stalled, [&](std::size_t lane) HWY_ATTR { branch(lane); });
    for_each(solved, [&](std::size_t lane) HWY_ATTR { record(lane); });
    for_each(failed, [&](std::size_t lane) HWY_ATTR { patience_[lane] = 2; });
    for_each(failed | solved, [&](std::size_t lane) HWY_ATTR { backtrack(lane); });
    if (!rules_.share) return;
    // Another lane may have ended the job.
    for_each(busy_, [&](std::size_t lane) HWY_ATTR {
      const Tally& tally = *searches_[lane].tally;
      if (tally.solutions == rules_.most_solutions || tally.gave_up) end(lane);
    });
  }

  void record(std::size_t lane) {
    Tally& tally = *searches_[lane].tally;
    if (tally.solutions == rules_.most_solutions) return;
    if (++tally.solutions > 1) return;
    save(lane, narrow_.data());
    std::copy_n(narrow_.begin(), scratch_.size(), scratch_.begin());
    jobs_->found(static_cast<std::size_t>(&tally - tallies_.data()), scratch_);
  }

  void backtrack(std::size_t lane) {
    Search& search = searches_[lane];
    Tally& tally = *search.tally;
    if (tally.solutions == rules_.most_solutions || search.top == search.bottom) {
      end(lane);
    } else if (++tally.nodes > rules_.most_nodes) {
      tally.gave_up = true;
      end(lane);
    } else {
      resume(lane, search, --search.top);
    }
  }

  void branch(std::size_t lane) {
    Search& search = searches_[lane];
    const std::size_t key = report_.branch[lane] != 0 ? report_.branch[lane] : smallest_[lane];
    const std::size_t var = key % (1U << Nodes<Lane>::var_bits);
    const std::size_t at = (size_ + tile) * search.top++;
    if (search.frames.size() == at) search.frames.resize(at + 8 * (size_ + tile));
    Lane* frame = &search.frames[at];
    save(lane, frame);
    Lane& domain = *nodes_.at(lane, var);
    const auto rest = static_cast<Lane>(domain & (domain - 1));
    frame[var] = rest;
    domain ^= rest;
    frame[size_] = open_[lane]--;
    patience_[lane] = patience_[lane] == 0 ? 8 : patience_[lane];
    ++search.tally->nodes;
  }

  const Budget& budget_;
  /// Turned, except during a sweep.
  Nodes<Lane> nodes_;
  std::size_t size_;
  std::vector<std::uint32_t> initial_;
  std::vector<std::uint32_t> scratch_;
  std::vector<Lane> narrow_;
  typename Nodes<Lane>::Report report_{};
  Row smallest_{};
  /// The open variables before the last sweep.
  Row open_{};
  /// A sweep that fixes no more than this ends a node. Waiting for the fixed point costs a sweep,
  /// which is worth it at the root, and least so until a branch has failed.
  Row patience_{};
  Set busy_ = 0;
  std::array<Search, lanes> searches_;

  Jobs* jobs_ = nullptr;
  std::span<Tally> tallies_;
  Rules rules_;
  std::size_t next_job_ = 0;
};

std::unique_ptr<LanesKernel> make_lanes(const Sweep& sweep, const Budget& budget) {
  if (sweep.lane_bits == 16) return std::make_unique<Lanes<std::uint16_t>>(sweep, budget);
  return std::make_unique<Lanes<std::uint32_t>>(sweep, budget);
}

}  // namespace csp::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace csp::detail {

std::unique_ptr<LanesKernel> LanesKernel::make(const Sweep& sweep, const Budget& budget) {
  return FERZ_CHOSEN_KERNEL(make_lanes)(sweep, budget);
}

}  // namespace csp::detail
#endif
