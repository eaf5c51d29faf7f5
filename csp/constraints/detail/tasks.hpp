#pragma once

// What the constraints on tasks share. To them every task is optional.

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "csp/constraints/detail/definition.hpp"
#include "csp/constraints/detail/reasoning.hpp"
#include "csp/constraints/scheduling.hpp"

namespace csp::detail {

std::vector<OptionalTask> as_optional(const std::vector<Task>& tasks);

/// The atom that says that the task takes place, even if it always does.
inline Atom presence(const OptionalTask& task) {
  return task.present.value_or(task.start.var() >= -max_value);
}

inline bool takes_place(const auto& domains, const OptionalTask& task) {
  return !task.present || domains.entails(*task.present);
}

inline void cite_presence(const OptionalTask& task, std::vector<Atom>& causes) {
  if (task.present) causes.push_back(*task.present);
}

/// Watches all that can make the tasks harder to place, but for their demands.
void watch_tasks(std::span<const OptionalTask> tasks, Watches& watches);

/// A `disjunctive` or, with a capacity, a `cumulative`. The meaning gets the start and the duration
/// of each task and, with a capacity, each demand and last the capacity. An absent task lasts 0.
ConstraintPtr define_schedule(const std::vector<OptionalTask>& tasks,
                              std::optional<Operand> capacity,
                              bool (*meaning)(std::span<const Value>), Enforcement enforcement);

/// The energy check and time-table edge finding. It refers to the tasks.
std::unique_ptr<Propagator> energy_windows(std::span<const OptionalTask> tasks, Operand capacity);

/// A task at its least duration, with its first and last start.
struct TimedTask {
  const OptionalTask* task;
  Wide first;
  Wide last;
  Value duration;
  /// Whether it is known to take place.
  bool sure;
};

/// The tasks that may take time, by falling first start. Rules that raise first starts, when they
/// run on the mirror image of time, lower last ends.
class Timeline {
 public:
  void read(const Store& store, std::span<const OptionalTask> tasks, bool mirrored);

  [[nodiscard]] std::span<const TimedTask> jobs() const { return jobs_; }

  [[nodiscard]] Atom starts_from(const TimedTask& job, Wide time) const {
    return mirrored_ ? at_or_below(job.task->start, saturate(-time - job.duration))
                     : at_or_above(job.task->start, saturate(time));
  }

  /// Cites the job's duration, these bounds on its start and, if it is sure, its presence.
  void cite(const TimedTask& job, Wide first, std::optional<Wide> last,
            std::vector<Atom>& causes) const;

 private:
  std::vector<TimedTask> jobs_;
  bool mirrored_ = false;
};

}  // namespace csp::detail
