// Timetabling: a task that cannot start after its earliest end is sure to run in between, and those
// parts add up to a profile. Explanations name single times (Schutt et al., 2011).

#include "csp/constraints/detail/tasks.hpp"

namespace csp {
namespace {

class Timetabling final : public Propagator {
 public:
  Timetabling(std::span<const OptionalTask> tasks, Operand capacity)
      : tasks_(tasks), capacity_(capacity), shapes_(tasks.size()) {}

  void attach(Watches& watches) override {
    detail::watch_tasks(tasks_, watches);
    for (const OptionalTask& task : tasks_) detail::wake(watches, task.demand, Event::lower);
    detail::wake(watches, capacity_, Event::upper);
  }

  bool propagate(Store& store) override {
    const Value capacity = detail::greatest(store, capacity_);
    const Step peak = build_profile(store);
    if (peak.height > detail::least(store, capacity_)) {
      const auto needed = static_cast<Value>(std::min<detail::Wide>(peak.height, capacity + 1));
      const Value middle = peak.from + (peak.to - 1 - peak.from) / 2;
      const Hint hint = notes_.add(store, {Rule::peak, nobody, {middle, middle}});
      if (!detail::lift(store, capacity_, needed, hint)) return false;
    }
    for (Hint t = 0; t < tasks_.size(); ++t) {
      const Shape& shape = shapes_[t];
      if (shape.duration <= 0 || shape.demand <= 0) continue;
      if (!shape.sure) {
        if (!leave_out(store, t, capacity)) return false;
        continue;
      }
      if (detail::greatest(store, tasks_[t].demand) > capacity &&
          !detail::cap(store, tasks_[t].demand, capacity,
                       notes_.add(store, {Rule::alone, t, {}}))) {
        return false;
      }
      if (shape.start.size() == 1 || peak.height + shape.demand <= capacity) continue;
      if (!push_later(store, t, capacity) || !push_earlier(store, t, capacity)) return false;
    }
    return true;
  }

  bool explain(const Change& change, const Past& past, std::vector<Atom>& causes) const override {
    const auto [rule, t, times] = notes_[change.hint];
    const Value capacity = detail::greatest(past, capacity_);
    if (rule == Rule::peak) {
      const Value needed =
          change.atom ? detail::needed_value(*change.atom, *capacity_.term, past) : capacity + 1;
      cite_running(past, times, nobody, needed, causes);
      return true;
    }
    const OptionalTask& task = tasks_[t];
    const bool timeless = rule == Rule::alone || rule == Rule::too_high;
    const Value duration = timeless ? 1 : detail::least(past, task.duration);
    detail::cite(capacity_, Relation::at_most, capacity, causes);
    detail::cite(task.duration, Relation::at_least, duration, causes);
    if (rule != Rule::too_high && rule != Rule::blocked) detail::cite_presence(task, causes);
    if (rule == Rule::alone) return true;
    const Value demand = detail::least(past, task.demand);
    detail::cite(task.demand, Relation::at_least, demand, causes);
    if (rule == Rule::too_high) return true;
    if (rule != Rule::earlier) {
      causes.push_back(detail::at_or_above(task.start, times.min + 1 - duration));
    }
    if (rule != Rule::later) causes.push_back(detail::at_or_below(task.start, times.max));
    cite_running(past, times, t, capacity + 1 - demand, causes);
    return true;
  }

 private:
  static constexpr Hint nobody = UINT32_MAX;
  /// A task that would take more single steps through a stretch crosses it in one.
  static constexpr Value most_steps = 8;

  enum class Rule : std::uint8_t { peak, alone, later, earlier, too_high, blocked };

  struct Note {
    Rule rule;
    Hint task;
    /// The others run at all these times.
    Interval times;
  };

  struct Shape {
    Interval start;
    Value duration;
    Value demand;
    /// Whether it is known to take place.
    bool sure;
  };

  /// A stretch of the profile, up to but not including `to`.
  struct Step {
    Value from = 0;
    Value to = 1;
    detail::Wide height = 0;
  };

  [[nodiscard]] static Shape shape_of(const auto& domains, const OptionalTask& task) {
    return {{domains.min(task.start), domains.max(task.start)},
            detail::least(domains, task.duration),
            detail::least(domains, task.demand),
            detail::takes_place(domains, task)};
  }

  [[nodiscard]] static bool runs(const Shape& shape, Interval times) {
    return shape.sure && shape.start.max <= times.min &&
           times.max < shape.start.min + shape.duration;
  }

  /// Returns the highest step.
  Step build_profile(const Store& store) {
    events_.clear();
    for (std::size_t t = 0; t < tasks_.size(); ++t) {
      const auto& [start, duration, demand, sure] = shapes_[t] = shape_of(store, tasks_[t]);
      if (!sure || demand <= 0 || start.max >= start.min + duration) continue;
      events_.emplace_back(start.max, demand);
      events_.emplace_back(start.min + duration, -demand);
    }
    std::ranges::sort(events_, [](const auto& a, const auto& b) { return a.first < b.first; });
    profile_.clear();
    Step peak;
    detail::Wide height = 0;
    for (std::size_t i = 0; i + 1 < events_.size(); ++i) {
      height += events_[i].second;
      if (height == 0 || events_[i].first == events_[i + 1].first) continue;
      profile_.push_back({events_[i].first, events_[i + 1].first, height});
      if (height > peak.height) peak = profile_.back();
    }
    return peak;
  }

  [[nodiscard]] static bool blocks(const Step& step, const Shape& shape, Value capacity) {
    return step.height + shape.demand > capacity && !runs(shape, {step.from, step.to - 1});
  }

  /// Leaves out a task that may be absent, if it would be sure to run where there is no room.
  bool leave_out(Store& store, Hint t, Value capacity) {
    const Shape& shape = shapes_[t];
    const Atom absent = !*tasks_[t].present;
    if (store.entails(absent)) return true;
    if (shape.demand > capacity)
      return store.impose(absent, notes_.add(store, {Rule::too_high, t, {}}));
    const Interval part{shape.start.max, shape.start.min + shape.duration - 1};
    if (part.size() == 0) return true;
    for (const Step& step : profile_) {
      if (step.to <= part.min || step.from > part.max || !blocks(step, shape, capacity)) continue;
      const Value time = std::max(step.from, part.min);
      return store.impose(absent, notes_.add(store, {Rule::blocked, t, {time, time}}));
    }
    return true;
  }

  bool push_later(Store& store, Hint t, Value capacity) {
    const Shape& shape = shapes_[t];
    Value start = shape.start.min;
    auto step =
        std::ranges::partition_point(profile_, [&](const Step& s) { return s.to <= start; });
    for (; step != profile_.end() && step->from < start + shape.duration; ++step) {
      if (!blocks(*step, shape, capacity)) continue;
      const bool leaps = (step->to - start) / most_steps > shape.duration;
      while (start < step->to) {
        const Value first = std::min(step->to, start + shape.duration) - 1;
        start = leaps ? step->to : first + 1;
        const Hint hint = notes_.add(store, {Rule::later, t, {first, start - 1}});
        if (!store.set_min(tasks_[t].start, start, hint)) return false;
      }
    }
    return true;
  }

  bool push_earlier(Store& store, Hint t, Value capacity) {
    const Shape& shape = shapes_[t];
    Value end = shape.start.max + shape.duration;
    auto step = std::partition_point(profile_.rbegin(), profile_.rend(),
                                     [&](const Step& s) { return s.from >= end; });
    for (; step != profile_.rend() && step->to > end - shape.duration; ++step) {
      if (!blocks(*step, shape, capacity)) continue;
      const bool leaps = (end - step->from) / most_steps > shape.duration;
      while (end > step->from) {
        const Value last = std::max(step->from, end - shape.duration);
        end = leaps ? step->from : last;
        const Hint hint = notes_.add(store, {Rule::earlier, t, {end, last}});
        if (!store.set_max(tasks_[t].start, end - shape.duration, hint)) return false;
      }
    }
    return true;
  }

  /// Cites tasks that run at all the times and together demand what is needed, the largest first.
  void cite_running(const Past& past, Interval times, Hint except, Value needed,
                    std::vector<Atom>& causes) const {
    running_.clear();
    for (Hint t = 0; t < tasks_.size(); ++t) {
      if (t == except || past.max(tasks_[t].start) > times.min) continue;
      const Shape shape = shape_of(past, tasks_[t]);
      if (runs(shape, times)) running_.emplace_back(shape.demand, t);
    }
    std::ranges::sort(running_, std::greater<>());
    for (auto entry = running_.begin(); needed > 0; needed -= entry++->first) {
      const OptionalTask& task = tasks_[entry->second];
      const Value duration = detail::least(past, task.duration);
      causes.push_back(detail::at_or_below(task.start, times.min));
      causes.push_back(detail::at_or_above(task.start, times.max + 1 - duration));
      detail::cite(task.duration, Relation::at_least, duration, causes);
      detail::cite(task.demand, Relation::at_least, std::min(entry->first, needed), causes);
      detail::cite_presence(task, causes);
    }
  }

  std::span<const OptionalTask> tasks_;
  Operand capacity_;
  std::vector<Shape> shapes_;
  std::vector<std::pair<Value, Value>> events_;
  std::vector<Step> profile_;
  detail::Notes<Note> notes_;
  mutable std::vector<std::pair<Value, Hint>> running_;
};

/// The values are start, duration and demand of each task, and the capacity.
bool fits_capacity(std::span<const Value> v) {
  for (std::size_t i = 0; i + 1 < v.size(); i += 3) {
    detail::Wide load = 0;
    for (std::size_t j = 0; j + 1 < v.size(); j += 3) {
      if (v[j] <= v[i] && v[i] < v[j] + v[j + 1]) load += std::max<Value>(v[j + 2], 0);
    }
    if (load > v.back()) return false;
  }
  return v.back() >= 0;
}

}  // namespace

// NOLINTNEXTLINE(performance-unnecessary-value-param): the signature is public.
ConstraintPtr cumulative(std::vector<Task> tasks, Operand capacity) {
  return cumulative_optional(detail::as_optional(tasks), capacity);
}

ConstraintPtr cumulative_optional(std::vector<OptionalTask> tasks, Operand capacity) {
  const auto list = std::make_shared<const std::vector<OptionalTask>>(std::move(tasks));
  return detail::define_schedule(*list, capacity, fits_capacity, [=](Propagators& out) {
    out.push_back(std::make_unique<Timetabling>(*list, capacity));
    out.push_back(detail::energy_windows(*list, capacity));
  });
}

}  // namespace csp
