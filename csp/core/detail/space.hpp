#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "csp/base/budget.hpp"
#include "csp/core/order.hpp"
#include "csp/core/propagator.hpp"

namespace csp::detail {

class Space;

/// Propagates from the records themselves, ahead of all propagators. The learnt clauses do.
class Listener {
 public:
  /// Deals with the records made since the last call. Returns false on failure.
  [[nodiscard]] virtual bool catch_up(Space& space) = 0;
  /// The space has gone back to `level`, or has forgotten the records of the root.
  virtual void rewind(const Space& space, std::uint32_t level) = 0;
  virtual void explain(const Change& change, std::vector<Atom>& causes) const = 0;

 protected:
  ~Listener() = default;
};

/// Thrown when the path to one node holds more changes than a listener's search may record.
struct TooManyRecords : Error {
  TooManyRecords() : Error("propagation takes too many steps to learn from; narrow the domains") {}
};

/// A store with its levels and its propagators: all the mutable state of one search.
class Space final : public Store {
 public:
  struct Mode {
    /// Every variable takes a decision, even with one value left.
    bool decides_all = false;
    /// Changes are kept, so that they can be explained.
    bool recording = false;
    /// Hears of every changed and restored domain.
    VarChooser* follower = nullptr;
    /// It needs `recording`.
    Listener* listener = nullptr;
    /// With a listener: the records of the root are dropped, and `root` tightens in their place.
    bool forgets_root = false;
    /// The steps of consistency algorithms are kept. It needs `recording`.
    bool noting = false;
  };

  using Store::hole_record;
  using Store::none;
  using Store::Note;
  using Store::punched;
  using Store::Record;

  /// No domain may be empty. The first `propagate` runs every propagator.
  Space(const VarRegistry& registry, std::span<const Interval> domains, Propagators propagators,
        const Mode& mode, const Budget& budget);

  /// Makes `atom` true from outside the propagators.
  [[nodiscard]] bool apply(const Atom& atom, Cause cause);
  /// The same, and an equality marks its variable as decided.
  [[nodiscard]] bool decide(const Atom& atom, Cause cause = Cause::decision);

  /// Makes `atom` true on behalf of the listener, which will explain it.
  [[nodiscard]] bool infer(const Atom& atom, Hint hint) {
    cause_ = Cause::propagation;
    propagator_ = by_listener;
    return impose(atom, hint);
  }

  /// Fails on behalf of the listener.
  [[nodiscard]] bool contradict(Hint hint) {
    propagator_ = by_listener;
    return fail(hint);
  }

  /// Runs the propagators until none prunes. Returns false on failure, and also when the run must
  /// stop, so callers ask the budget before they believe a failure.
  [[nodiscard]] bool propagate();

  void push_level();
  void backtrack(std::uint32_t level);

  /// The first so many propagators never run again. They still explain what they did.
  void retire(std::size_t count);

  [[nodiscard]] std::uint64_t checks() const { return checks_; }
  [[nodiscard]] std::uint64_t revisions() const { return revisions_; }
  /// The notes since the last call.
  [[nodiscard]] std::vector<Note> take_notes() { return std::exchange(notes_, {}); }

  /// The changes in force, oldest first, if recording.
  [[nodiscard]] std::span<const Record> records() const { return records_; }
  [[nodiscard]] const Change& conflict() const { return conflict_; }
  /// The number of the variable's latest record, or `none`.
  [[nodiscard]] std::uint32_t last_record(Var var) const { return last_record_[var.index()]; }

  /// The hint of record number `time`, or of the conflict, if the listener inferred it. Else null.
  [[nodiscard]] Hint* listener_hint(std::size_t time);

  /// The domains before record number `time`.
  [[nodiscard]] Past past(std::size_t time, Value slack = 0) const { return {*this, time, slack}; }

  /// Appends the causes of record number `time`, or of the conflict if that is `records().size()`.
  void explain(std::size_t time, std::vector<Atom>& causes, Value slack = 0) const;

 private:
  class Attacher;

  static constexpr std::uint32_t no_tag = UINT32_MAX;
  static constexpr std::uint32_t by_listener = UINT32_MAX - 1;
  static constexpr std::size_t most_records = std::size_t{1} << 23;

  /// The propagators that wait to run, in a ring with room for one more than all. Its size is a
  /// power of two.
  struct Queue {
    std::vector<std::uint32_t> ring;
    std::size_t head = 0;
    std::size_t tail = 0;

    [[nodiscard]] bool empty() const { return head == tail; }
    std::uint32_t pop() { return ring[head++ & (ring.size() - 1)]; }
  };

  struct Watch {
    std::uint32_t propagator;
    std::uint32_t tag;
    std::uint8_t events;
  };

  struct Watchers {
    /// For each queue.
    std::array<std::vector<Watch>, 2> waking;
    std::vector<Watch> reacting;
  };

  struct Mark {
    std::size_t saved;
    std::size_t punched;
    std::size_t numbers;
    std::size_t records;
  };

  void queue_up(std::span<const Watch> watches, unsigned events, Queue& queue);
  bool notify_watchers();
  bool notify_all();
  void forget_root();
  void forget_pending();
  void blame_all(Var var, std::size_t time, std::vector<Atom>& causes) const;

  VarChooser* follower_;
  Listener* listener_;
  /// What `root` reads, if the records of the root are dropped.
  std::vector<Interval> tightened_root_;
  Propagators propagators_;
  std::vector<Watchers> watchers_;
  /// Propagator p watches `scopes_[scope_starts_[p]]` up to the start of the next.
  std::vector<Var> scopes_;
  std::vector<std::size_t> scope_starts_;
  std::vector<Mark> marks_;

  std::size_t next_changed_ = 0;
  /// For the usual propagators, and for those that run last.
  std::array<Queue, 2> queues_;
  /// By propagator, 1 or 0. A byte would alias everything.
  std::vector<std::uint32_t> queued_;
};

}  // namespace csp::detail
