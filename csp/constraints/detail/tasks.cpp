#include "csp/constraints/detail/tasks.hpp"

#include "csp/constraints/counting.hpp"
#include "csp/constraints/detail/nested.hpp"

namespace csp {
namespace detail {

std::vector<OptionalTask> as_optional(const std::vector<Task>& tasks) {
  std::vector<OptionalTask> all;
  all.reserve(tasks.size());
  for (const Task& task : tasks) all.push_back({task.start, task.duration, {}, task.demand});
  return all;
}

void watch_tasks(std::span<const OptionalTask> tasks, Watches& watches) {
  for (const OptionalTask& task : tasks) {
    watches.wake(task.start.var(), Event::bounds);
    wake(watches, task.duration, Event::lower);
    if (task.present) watches.wake(*task.present);
  }
  watches.run_last();
}

ConstraintPtr define_schedule(const std::vector<OptionalTask>& tasks,
                              std::optional<Operand> capacity,
                              bool (*meaning)(std::span<const Value>), Enforcement enforcement) {
  std::vector<Operand> all;
  // For each task that may be absent: where its duration stands, and its atom.
  std::vector<std::pair<std::size_t, Atom>> switches;
  for (const OptionalTask& task : tasks) {
    all.insert(all.end(), {task.start, task.duration});
    if (task.present) switches.emplace_back(all.size() - 1, *task.present);
    if (capacity) all.push_back(task.demand);
  }
  if (capacity) all.push_back(*capacity);
  for (const auto& entry : switches) all.emplace_back(entry.second.var);

  const auto naming = [tasks, capacity, optional = !switches.empty()] {
    Call call{capacity ? "cumulative" : "disjunctive",
              {column(tasks, &OptionalTask::start), column(tasks, &OptionalTask::duration)}};
    if (capacity) {
      call.arguments.insert(call.arguments.end(),
                            {column(tasks, &OptionalTask::demand), *capacity});
    }
    if (!optional) return call;
    std::vector<Atom> atoms(tasks.size());
    std::ranges::transform(tasks, atoms.begin(), presence);
    call.name += "_optional";
    call.arguments.emplace_back(std::move(atoms));
    return call;
  };
  const auto holds = [switches, meaning](std::span<const Value> values) {
    const auto flags = values.last(switches.size());
    std::vector<Value> plain(values.begin(), flags.begin());
    for (std::size_t i = 0; i < flags.size(); ++i) {
      if (!switches[i].second.holds(flags[i])) plain[switches[i].first] = 0;
    }
    return meaning(plain);
  };
  return define(naming, std::move(all), holds, std::move(enforcement));
}

void Timeline::read(const Store& store, std::span<const OptionalTask> tasks, bool mirrored) {
  mirrored_ = mirrored;
  jobs_.clear();
  for (const OptionalTask& task : tasks) {
    const Value duration = least(store, task.duration);
    if (duration <= 0 || (task.present && store.entails(!*task.present))) continue;
    const Value min = store.min(task.start);
    const Value max = store.max(task.start);
    jobs_.push_back({&task, mirrored ? -max - duration : min, mirrored ? -min - duration : max,
                     duration, takes_place(store, task)});
  }
  std::ranges::sort(jobs_, [](const TimedTask& a, const TimedTask& b) {
    return a.first != b.first ? a.first > b.first : a.task < b.task;
  });
}

void Timeline::cite(const TimedTask& job, Wide first, std::optional<Wide> last,
                    std::vector<Atom>& causes) const {
  detail::cite(job.task->duration, Relation::at_least, job.duration, causes);
  causes.push_back(starts_from(job, first));
  if (last) causes.push_back(!starts_from(job, *last + 1));
  if (job.sure) cite_presence(*job.task, causes);
}

}  // namespace detail

ConstraintPtr alternative(const OptionalTask& task, const std::vector<OptionalTask>& options) {
  const Atom whole = detail::presence(task);
  std::vector<Atom> chosen;
  detail::Constraints parts;
  for (const OptionalTask& option : options) {
    const Atom atom = chosen.emplace_back(detail::presence(option));
    if (task.present) parts.push_back(implies(atom, whole));
    if (option.start != task.start) parts.push_back(implies(atom, option.start == task.start));
    parts.push_back(implies(
        atom, detail::expression_of(option.duration) == detail::expression_of(task.duration)));
  }
  parts.push_back(task.present ? implies(whole, how_many(chosen, 1)) : how_many(chosen, 1));

  // Over flags, the choice and the duration are also sums, which bound the duration before a
  // choice.
  return detail::nest(detail::conjunction(parts), [=](Model& model) {
    const auto is_flag = [&](const Atom& atom) {
      return model.domains()[atom.var.index()] == Interval{0, 1};
    };
    auto all = parts;
    if (!std::ranges::all_of(chosen, is_flag) || (task.present && !is_flag(whole))) return all;
    all.back() = to_constraint(sum(chosen) == whole);
    std::vector<Value> durations;
    for (const OptionalTask& option : options) {
      if (!option.duration.term) durations.push_back(option.duration.number);
    }
    if (!task.present && durations.size() == options.size()) {
      all.push_back(to_constraint(sum(durations, chosen) == detail::expression_of(task.duration)));
    }
    return detail::flattened(model, detail::each_of(all));
  });
}

}  // namespace csp
