// All lanes sweep together. After each sweep a failed lane pops its stack, a lane that fixed
// little branches, and a finished lane takes the next job.

#include "csp/packed/detail/lanes_kernel.hpp"

#include <algorithm>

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
        size_(sweep.domains.size()),
        initial_(sweep.domains.begin(), sweep.domains.end()),
        scratch_(size_),
        nodes_(sweep) {}

  bool run(Jobs& jobs, std::span<Tally> tallies, const Rules& rules) override {
    jobs_ = &jobs;
    tallies_ = tallies;
    rules_ = rules;
    next_job_ = 0;
    for (Search& search : searches_) search.end();
    while (!budget_.stopped()) {
      bool busy = false;
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        busy = searches_[lane].tally != nullptr || take_work(lane) || busy;
      }
      if (!busy) return true;
      nodes_.sweep(report_);
      knows_smallest_ = false;
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        if (searches_[lane].tally != nullptr) step(lane);
      }
    }
    return false;
  }

 private:
  static constexpr std::size_t lanes = Nodes<Lane>::lanes;
  static constexpr Lane unknown = static_cast<Lane>(~Lane{0});

  struct Search {
    /// Null while the lane is idle.
    Tally* tally = nullptr;
    /// The open variables before the last sweep.
    Lane open = unknown;
    /// A sweep that fixes no more than this ends a node. Waiting for the fixed point costs a sweep,
    /// which is worth it at the root, and least so until a branch has failed.
    Lane patience = 0;
    /// The branches not yet taken are the frames from `bottom` to `top`. Each is a set of domains,
    /// and then the number of open ones.
    std::vector<Lane> frames;
    std::size_t bottom = 0;
    std::size_t top = 0;

    void end() {
      tally = nullptr;
      bottom = top = 0;
      patience = 0;
    }
  };

  template <typename Word>
  void load(std::size_t lane, const Word* domains) {
    auto* rows = nodes_.domains();
#pragma GCC unroll 8
    for (std::size_t var = 0, end = size_; var < end; ++var) {
      rows[var][lane] = static_cast<Lane>(domains[var]);
    }
    searches_[lane].open = unknown;
  }

  template <typename Word>
  void save(std::size_t lane, Word* domains) {
    const auto* rows = nodes_.domains();
#pragma GCC unroll 8
    for (std::size_t var = 0, end = size_; var < end; ++var) domains[var] = rows[var][lane];
  }

  void resume(std::size_t lane, const Search& owner, std::size_t frame) {
    const Lane* domains = &owner.frames[(size_ + 1) * frame];
    load(lane, domains);
    searches_[lane].open = domains[size_];
  }

  bool take_work(std::size_t lane) {
    if (next_job_ < tallies_.size()) {
      scratch_ = initial_;
      jobs_->start(next_job_, scratch_);
      load(lane, scratch_.data());
      searches_[lane].tally = &tallies_[next_job_++];
      return true;
    }
    if (!rules_.share) return false;
    // The oldest branch of the deepest stack is likely the largest piece of work.
    Search& donor =
        *std::ranges::max_element(searches_, {}, [](auto& s) { return s.top - s.bottom; });
    if (donor.top == donor.bottom) return false;
    resume(lane, donor, donor.bottom++);
    searches_[lane].tally = donor.tally;
    ++donor.tally->nodes;
    return true;
  }

  void step(std::size_t lane) {
    Search& search = searches_[lane];
    if (search.tally->solutions == rules_.most_solutions || search.tally->gave_up) {
      // Another lane has ended the job.
      search.end();
    } else if (report_.failed[lane] != 0) {
      search.patience = 2;
      backtrack(lane);
    } else if (report_.open[lane] > 0) {
      const Lane before = std::exchange(search.open, report_.open[lane]);
      if (before - search.open <= search.patience) branch(lane);
    } else if (std::exchange(search.open, 0) == 0) {
      // Only a sweep that began with all variables fixed has checked them.
      if (search.tally->solutions++ == 0) {
        save(lane, scratch_.data());
        jobs_->found(static_cast<std::size_t>(search.tally - tallies_.data()), scratch_);
      }
      backtrack(lane);
    }
  }

  void backtrack(std::size_t lane) {
    Search& search = searches_[lane];
    Tally& tally = *search.tally;
    if (tally.solutions == rules_.most_solutions || search.top == search.bottom) {
      search.end();
    } else if (++tally.nodes > rules_.most_nodes) {
      tally.gave_up = true;
      search.end();
    } else {
      resume(lane, search, --search.top);
    }
  }

  void branch(std::size_t lane) {
    Search& search = searches_[lane];
    if (report_.branch[lane] == 0 && !std::exchange(knows_smallest_, true)) {
      nodes_.find_smallest(smallest_);
    }
    const std::size_t key = report_.branch[lane] != 0 ? report_.branch[lane] : smallest_[lane];
    const std::size_t var = key % (1U << Nodes<Lane>::var_bits);
    const std::size_t at = (size_ + 1) * search.top++;
    if (search.frames.size() == at) search.frames.resize(at + 8 * (size_ + 1));
    Lane* frame = &search.frames[at];
    save(lane, frame);
    frame[var] &= static_cast<Lane>(frame[var] - 1);
    nodes_.domains()[var][lane] ^= frame[var];
    frame[size_] = search.open--;
    if (search.patience == 0) search.patience = 8;
    ++search.tally->nodes;
  }

  const Budget& budget_;
  std::size_t size_;
  std::vector<std::uint32_t> initial_;
  std::vector<std::uint32_t> scratch_;
  Nodes<Lane> nodes_;
  typename Nodes<Lane>::Report report_{};
  typename Nodes<Lane>::Row smallest_{};
  bool knows_smallest_ = false;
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
