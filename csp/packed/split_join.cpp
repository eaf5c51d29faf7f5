#include "csp/packed/split_join.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <optional>

#include "csp/packed/keys.hpp"
#include "csp/packed/quarter.hpp"

namespace csp::detail {
namespace {

/// The four tables for one choice of the middle variable. The threads that need them share the
/// work of building them.
class Tables {
 public:
  void build(const Masks& masks, const Cut& cut, std::span<const Mask> chosen, const Stop& stop) {
    const auto build_one = [&](std::size_t q) {
      const std::scoped_lock lock(mutexes_[q]);
      if (!quarters_[q]) quarters_[q].emplace(masks, cut, cut.quarters[q], chosen, stop);
    };
    for (auto q = unclaimed_++; q < 4; q = unclaimed_++) build_one(q);
    for (std::size_t q = 0; q < 4; ++q) build_one(q);
  }

  /// Only after `build`.
  [[nodiscard]] const Quarter& operator[](std::size_t q) const { return quarters_[q].value(); }

 private:
  std::array<std::optional<Quarter>, 4> quarters_;
  std::array<std::mutex, 4> mutexes_;
  std::atomic<std::size_t> unclaimed_ = 0;
};

class KeyJob final : public CountJob {
 public:
  KeyJob(const Masks& masks, const Cut& cut, const std::vector<MaskSymmetry>& symmetries)
      : masks_(masks),
        cut_(cut),
        orbits_(masks, cut, symmetries),
        free_resources_(cut.spine_resources - (cut.middle ? 1 : 0)),
        keys_(binomial(free_resources_, cut.half_size)),
        keys_per_unit_(std::max<std::uint64_t>(keys_ / most_units_per_middle, least_keys_per_unit)),
        units_per_middle_((keys_ + keys_per_unit_ - 1) / keys_per_unit_) {
    if (!cut.middle) {
      middles_.emplace_back();
      return;
    }
    for_each_bit(masks.domain(*cut.middle), [&](std::uint32_t value) {
      Middle middle{std::vector<Mask>(masks.size()), cut.footprints[*cut.middle][value].spine, {}};
      middle.chosen[*cut.middle] = Mask{1} << value;
      if (orbits_.leads(middle.resource)) middles_.push_back(std::move(middle));
    });
  }

  [[nodiscard]] std::size_t units() const override { return middles_.size() * units_per_middle_; }

  [[nodiscard]] std::unique_ptr<Worker> worker(const Stop& stop) const override {
    return std::make_unique<KeyWorker>(*this, stop);
  }

 private:
  static constexpr std::uint64_t least_keys_per_unit = 64;
  static constexpr std::uint64_t most_units_per_middle = 1 << 16;

  /// One choice of the middle variable, or the empty one where there is none.
  struct Middle {
    std::vector<Mask> chosen;
    Subset resource = 0;
    /// Alive while some worker is on this choice. Guarded by `mutex_`.
    mutable std::weak_ptr<Tables> tables;
  };

  class KeyWorker final : public Worker {
   public:
    KeyWorker(const KeyJob& job, const Stop& stop)
        : job_(job), stop_(stop), kernel_(JoinKernel::make(job.cut_.chunks, stop)) {}

    std::optional<Count> count(std::size_t unit) override {
      move_to(job_.middles_[unit / job_.units_per_middle_]);
      const auto first = unit % job_.units_per_middle_ * job_.keys_per_unit_;
      const auto end = std::min(first + job_.keys_per_unit_, job_.keys_);
      // Keys are numbered without the middle's resource, so the bits from there up move over.
      const Subset below_middle = middle_->resource - 1;
      Count total;
      Subset packed = nth_subset(first, job_.cut_.half_size);
      for (auto rank = first; rank < end && !stop_.requested(); ++rank) {
        const Subset key = (packed & below_middle) | (packed & ~below_middle) << 1;
        if (const auto weight = job_.orbits_.weight(middle_->resource, key); weight > 0) {
          total += Count(count_key(key)) * weight;
        }
        packed = next_subset(packed);
      }
      if (stop_.requested()) return std::nullopt;
      return total;
    }

    [[nodiscard]] Stats stats() const override {
      return {.method = Method::packed,
              .kernel = "split-join",
              .nodes = patterns_,
              .symmetries = job_.orbits_.order()};
    }

   private:
    void move_to(const Middle& middle) {
      if (middle_ == &middle) return;
      middle_ = &middle;
      tables_ = job_.tables_of(middle);
      tables_->build(job_.masks_, job_.cut_, middle.chosen, stop_);
    }

    std::uint64_t count_key(Subset key) {
      if (assemble(0, key) == 0) return 0;
      const auto all = static_cast<Subset>((std::uint64_t{1} << job_.cut_.spine_resources) - 1);
      const Subset rest = all ^ middle_->resource ^ key;
      // The second half leaves out some of the rest, or on an exact spine none.
      const int spare = std::popcount(rest) - static_cast<int>(job_.cut_.half_size);
      std::uint64_t pairs = 0;
      if (spare < 0) return pairs;
      for_each_subset(rest, spare, [&](Subset left_out) {
        if (!stop_.requested() && assemble(1, rest ^ left_out) > 0)
          pairs += kernel_->count_disjoint();
      });
      return pairs;
    }

    /// Shares the half's resources out between its quarters in every way.
    std::size_t assemble(std::size_t half, Subset resources) {
      const Quarter& left = (*tables_)[2 * half];
      const Quarter& right = (*tables_)[2 * half + 1];
      products_.clear();
      for_each_subset(resources, left.variables(), [&](Subset share) {
        const JoinKernel::Product product{left.taking(share), right.taking(resources ^ share)};
        if (product.left.size > 0 && product.right.size > 0) products_.push_back(product);
      });
      const std::size_t made = kernel_->assemble(half, products_);
      patterns_ += made;
      return made;
    }

    const KeyJob& job_;
    const Stop& stop_;
    std::unique_ptr<JoinKernel> kernel_;
    const Middle* middle_ = nullptr;
    std::shared_ptr<Tables> tables_;
    std::vector<JoinKernel::Product> products_;
    std::uint64_t patterns_ = 0;
  };

  std::shared_ptr<Tables> tables_of(const Middle& middle) const {
    const std::scoped_lock lock(mutex_);
    auto tables = middle.tables.lock();
    if (!tables) middle.tables = tables = std::make_shared<Tables>();
    return tables;
  }

  const Masks& masks_;
  const Cut& cut_;
  KeyOrbits orbits_;
  std::uint32_t free_resources_;
  std::uint64_t keys_;
  std::uint64_t keys_per_unit_;
  std::uint64_t units_per_middle_;
  std::vector<Middle> middles_;
  mutable std::mutex mutex_;
};

}  // namespace

std::unique_ptr<CountJob> split_join_job(const Masks& masks, const Cut& cut,
                                         const std::vector<MaskSymmetry>& symmetries) {
  return std::make_unique<KeyJob>(masks, cut, symmetries);
}

}  // namespace csp::detail
