// A task's *energy* is its duration times its demand, and a window of time has only its length
// times the capacity. Time-table edge finding (Vilím, 2011) looks for windows that are too full, in
// quadratic time. What follows from one is then worked out from the least overlap of each task with
// it, which is also the explanation.

#include "csp/constraints/detail/tasks.hpp"

namespace csp::detail {
namespace {

class EnergyWindows final : public EagerPropagator {
 public:
  EnergyWindows(std::span<const OptionalTask> tasks, Operand capacity)
      : tasks_(tasks), capacity_(capacity) {}

  void attach(Watches& watches) override {
    watch_tasks(tasks_, watches);
    for (const OptionalTask& task : tasks_) wake(watches, task.demand, Event::lower);
    wake(watches, capacity_, Event::upper);
  }

  bool propagate(Store& store) override {
    if (backoff_.skips()) return true;
    pruned_ = false;
    const bool alive = sweep(store, false) && sweep(store, true);
    backoff_.note(pruned_);
    return alive;
  }

 private:
  /// Beyond this, energies could wrap, and timetabling is left alone with the tasks.
  static constexpr Value largest = Value{1} << 40;

  struct Block {
    const TimedTask* job;
    Value demand;
    /// The length of the part that it is sure to run.
    Wide compulsory;
    /// The energy of all such parts from its first start on.
    Wide later = 0;
  };

  bool sweep(Store& store, bool mirrored) {
    limit_ = greatest(store, capacity_);
    line_.read(store, tasks_, mirrored);
    blocks_.clear();
    for (const TimedTask& job : line_.jobs()) {
      const Value demand = least(store, job.task->demand);
      if (!job.sure || demand <= 0) continue;
      if (std::max<Wide>({-job.first, job.last, job.duration, demand, limit_}) > largest)
        return true;
      blocks_.push_back({&job, demand, std::max<Wide>(job.first + job.duration - job.last, 0)});
    }
    ends_.clear();
    for (Block& block : blocks_) {
      if (block.job->first == block.job->last) continue;
      block.later = compulsory_from(block.job->first);
      ends_.push_back(block.job->last + block.job->duration);
    }
    make_set(ends_);
    return std::ranges::all_of(ends_,
                               [&](Wide end) { return !store.stopping() && widen(store, end); });
  }

  [[nodiscard]] Wide compulsory_from(Wide time) const {
    Wide energy = 0;
    for (const Block& block : blocks_) {
      const Wide rest = block.job->first + block.job->duration - time;
      energy += block.demand * std::clamp<Wide>(rest, 0, block.compulsory);
    }
    return energy;
  }

  /// Tries ever longer windows with this end.
  bool widen(Store& store, Wide end) {
    Wide energy = -compulsory_from(end);
    // The task that would add most to the window by starting at once, and how much.
    const Block* greediest = nullptr;
    Wide extra = 0;
    for (const Block& block : blocks_) {
      const TimedTask& job = *block.job;
      if (job.first >= end || job.first == job.last) continue;
      const Wide late = std::clamp<Wide>(end - job.last, 0, job.duration);
      const Wide early = std::min<Wide>(end - job.first, job.duration);
      energy += block.demand * std::max<Wide>(late - block.compulsory, 0);
      if (block.demand * (early - late) > extra) {
        extra = block.demand * (early - late);
        greediest = &block;
      }
      const Wide spare = limit_ * (end - job.first) - energy - block.later;
      if (spare < extra) return settle(store, job.first, end, spare < 0 ? nullptr : greediest);
    }
    return true;
  }

  static Wide overlap(const TimedTask& job, Wide from, Wide to) {
    return std::min<Wide>(
        {job.duration, to - from, job.first + job.duration - from, to - job.last});
  }

  /// Fails if the others overfill the window, and else leaves `moved` only the room that is left.
  bool settle(Store& store, Wide from, Wide to, const Block* moved) {
    Wide spare = limit_ * (to - from);
    for (const Block& block : blocks_) {
      if (&block != moved) spare -= block.demand * std::max<Wide>(overlap(*block.job, from, to), 0);
    }
    const auto cite_others = [&](std::vector<Atom>& causes) {
      cite(capacity_, Relation::at_most, limit_, causes);
      for (const Block& block : blocks_) {
        const Wide length = overlap(*block.job, from, to);
        if (&block == moved || length <= 0) continue;
        line_.cite(*block.job, from + length - block.job->duration, to - length, causes);
        cite(block.job->task->demand, Relation::at_least, block.demand, causes);
      }
    };
    if (spare < 0) {
      pruned_ = true;
      return store.fail(reason(store, cite_others));
    }
    if (moved == nullptr) return true;
    const TimedTask& job = *moved->job;
    const Wide room = spare / moved->demand;
    const Atom result = line_.starts_from(job, to - room);
    if (room >= job.duration || store.entails(result)) return true;
    pruned_ = true;
    return store.impose(result, reason(store, [&](std::vector<Atom>& causes) {
                          cite_others(causes);
                          line_.cite(job, from + room + 1 - job.duration, {}, causes);
                          cite(job.task->demand, Relation::at_least, moved->demand, causes);
                        }));
  }

  std::span<const OptionalTask> tasks_;
  Operand capacity_;
  Value limit_ = 0;
  Timeline line_;
  std::vector<Block> blocks_;
  std::vector<Wide> ends_;
  Backoff backoff_;
  bool pruned_ = false;
};

}  // namespace

std::unique_ptr<Propagator> energy_windows(std::span<const OptionalTask> tasks, Operand capacity) {
  return std::make_unique<EnergyWindows>(tasks, capacity);
}

}  // namespace csp::detail
