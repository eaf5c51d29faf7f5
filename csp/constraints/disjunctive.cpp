// Three rules for one machine, each in quadratic time (see Vilím, 2007). A task that may be absent
// moves no other and is not moved: it is left out once the rules leave it no start.

#include "csp/constraints/detail/tasks.hpp"

namespace csp {
namespace {

class OneMachine final : public detail::EagerPropagator {
 public:
  explicit OneMachine(std::span<const OptionalTask> tasks) : tasks_(tasks) {}

  void attach(Watches& watches) override { detail::watch_tasks(tasks_, watches); }

  bool propagate(Store& store) override {
    for (const bool mirrored : {false, true}) {
      line_.read(store, tasks_, mirrored);
      for (const Job& job : line_.jobs()) {
        if (store.stopping() || !follow_predecessors(store, job)) return false;
        if (!find_edges(store, job.last + job.duration)) return false;
      }
    }
    return true;
  }

 private:
  using Job = detail::TimedTask;

  /// Jobs taken by falling first start, and the earliest time by which they can all be done.
  struct Load {
    detail::Wide work = 0;
    detail::Wide done = -8 * detail::Wide{max_value};
    /// The last job of those that decide `done`.
    const Job* opener = nullptr;

    void add(const Job& job) {
      work += job.duration;
      if (job.first + work <= done) return;
      done = job.first + work;
      opener = &job;
    }
  };

  /// If the job takes place, it starts no earlier than `time`, because of those that `cite` names.
  template <typename Cite>
  bool delay(Store& store, const Job& job, detail::Wide time, const Cite& cite) {
    if (time <= (job.sure ? job.first : job.last)) return true;
    const Atom result = job.sure ? line_.starts_from(job, time) : !*job.task->present;
    if (store.entails(result)) return true;
    return store.impose(result, reason(store, [&](std::vector<Atom>& causes) {
                          line_.cite(job, job.first,
                                     job.sure ? std::nullopt : std::optional(time - 1), causes);
                          cite(causes);
                        }));
  }

  /// A job that must start before this one can end goes before it.
  bool follow_predecessors(Store& store, const Job& job) {
    const auto end = job.first + job.duration;
    const auto precedes = [&](const Job& other) {
      return other.last < end && other.sure && &other != &job;
    };
    Load load;
    for (const Job& other : line_.jobs()) {
      if (precedes(other)) load.add(other);
    }
    return delay(store, job, load.done, [&](std::vector<Atom>& causes) {
      for (const Job* other = line_.jobs().data(); other <= load.opener; ++other) {
        if (precedes(*other)) line_.cite(*other, load.opener->first, end - 1, causes);
      }
    });
  }

  /// The jobs due by the deadline must fit before it. Another that does not fit too goes after all.
  bool find_edges(Store& store, detail::Wide deadline) {
    const auto due = [&](const Job& job) { return job.last + job.duration <= deadline; };
    Load load;
    const auto cite_due = [&](const Job& last, std::vector<Atom>& causes) {
      for (const Job* other = line_.jobs().data(); other <= &last; ++other) {
        if (!due(*other) || !other->sure) continue;
        const auto first = other <= load.opener ? load.opener->first : last.first;
        line_.cite(*other, first, deadline - other->duration, causes);
      }
    };
    // The longest job so far that is due if it takes place.
    const Job* doubtful = nullptr;
    for (const Job& job : line_.jobs()) {
      const auto cite = [&](std::vector<Atom>& causes) { cite_due(job, causes); };
      if (!due(job)) {
        if (load.done <= job.first || job.first + load.work + job.duration <= deadline) continue;
        if (!delay(store, job, load.done, cite)) return false;
        continue;
      }
      if (job.sure) {
        load.add(job);
        if (load.done > deadline) return store.fail(reason(store, cite));
      } else if (doubtful == nullptr || job.duration > doubtful->duration) {
        doubtful = &job;
      }
      if (doubtful == nullptr || job.first + load.work + doubtful->duration <= deadline) continue;
      const Job& extra = *std::exchange(doubtful, nullptr);
      if (store.entails(!*extra.task->present)) continue;
      const Hint hint = reason(store, [&](std::vector<Atom>& causes) {
        line_.cite(extra, job.first, deadline - extra.duration, causes);
        cite(causes);
      });
      if (!store.impose(!*extra.task->present, hint)) return false;
    }
    return true;
  }

  std::span<const OptionalTask> tasks_;
  detail::Timeline line_;
};

/// The values are start and duration of each task.
bool never_overlap(std::span<const Value> v) {
  for (std::size_t i = 0; i < v.size(); i += 2) {
    for (std::size_t j = 0; j < i; j += 2) {
      if (std::max(v[i], v[j]) < std::min(v[i] + v[i + 1], v[j] + v[j + 1])) return false;
    }
  }
  return true;
}

}  // namespace

// NOLINTNEXTLINE(performance-unnecessary-value-param): the signature is public.
ConstraintPtr disjunctive(std::vector<Task> tasks) {
  return disjunctive_optional(detail::as_optional(tasks));
}

ConstraintPtr disjunctive_optional(std::vector<OptionalTask> tasks) {
  const auto list = std::make_shared<const std::vector<OptionalTask>>(std::move(tasks));
  return detail::define_schedule(*list, {}, never_overlap, [list](Propagators& out) {
    out.push_back(std::make_unique<OneMachine>(*list));
  });
}

}  // namespace csp
