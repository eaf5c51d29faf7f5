#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "csp/base/stop.hpp"
#include "csp/core/order.hpp"
#include "csp/core/propagator.hpp"

namespace csp::detail {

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
  };

  using Store::Record;

  /// No domain may be empty. The first `propagate` runs every propagator.
  Space(const Roster& roster, std::span<const Interval> domains, Propagators propagators,
        const Mode& mode, const Stop& stop);

  /// Makes `atom` true from outside the propagators.
  [[nodiscard]] bool apply(const Atom& atom, Cause cause);
  /// The same, and an equality marks its variable as decided.
  [[nodiscard]] bool decide(const Atom& atom, Cause cause = Cause::decision);

  /// Runs the propagators until none prunes. Returns false on failure, and also when the run must
  /// stop, so callers ask `Stop` before they believe a failure.
  [[nodiscard]] bool propagate();

  void push_level();
  void backtrack(std::uint32_t level);

  [[nodiscard]] std::uint64_t checks() const { return checks_; }

  /// The changes in force, oldest first, if recording.
  [[nodiscard]] std::span<const Record> records() const { return records_; }
  [[nodiscard]] const Change& conflict() const { return conflict_; }

  /// Appends the causes of record number `time`, or of the conflict if that is `records().size()`.
  void explain(std::size_t time, std::vector<Atom>& causes) const;

 private:
  class Attacher;

  static constexpr std::uint32_t no_tag = UINT32_MAX;

  struct Watch {
    std::uint32_t propagator;
    std::uint32_t tag;
    std::uint8_t events;
  };

  struct Mark {
    std::size_t saved;
    std::size_t punched;
    std::size_t numbers;
    std::size_t records;
  };

  bool notify_watchers();
  void forget_pending();
  void blame_all(Var var, std::size_t time, std::vector<Atom>& causes) const;

  VarChooser* follower_;
  Propagators propagators_;
  std::vector<std::vector<Watch>> watches_;
  /// Propagator p watches `scopes_[scope_starts_[p]]` up to the start of the next.
  std::vector<Var> scopes_;
  std::vector<std::size_t> scope_starts_;
  std::vector<Mark> marks_;

  std::size_t next_changed_ = 0;
  /// A ring with room for every propagator.
  std::vector<std::uint32_t> queue_;
  std::size_t queue_head_ = 0;
  std::size_t queue_size_ = 0;
  std::vector<char> queued_;
};

}  // namespace csp::detail
