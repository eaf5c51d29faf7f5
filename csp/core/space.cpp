#include "csp/core/space.hpp"

#include <numeric>
#include <utility>

namespace csp::detail {

class Space::Attacher final : public Watches {
 public:
  Attacher(Space& space, std::uint32_t propagator) : space_(space), propagator_(propagator) {}

  void wake(Var var, Event event) override { react(var, event, no_tag); }

  void react(Var var, Event event, std::uint32_t tag) override {
    space_.roster_.require(var);
    const auto events = static_cast<std::uint8_t>(event);
    space_.watches_[var.index()].push_back({propagator_, tag, events});
    space_.domains_[var.index()].watched |= events;
    space_.scopes_.push_back(var);
  }

 private:
  Space& space_;
  std::uint32_t propagator_;
};

Space::Space(const Roster& roster, std::span<const Interval> domains, Propagators propagators,
             const Mode& mode, const Stop& stop)
    : Store(roster, domains, stop),
      follower_(mode.follower),
      propagators_(std::move(propagators)),
      watches_(domains.size()),
      queue_(propagators_.size()),
      queue_size_(propagators_.size()),
      queued_(propagators_.size(), 1) {
  decides_all_ = mode.decides_all;
  recording_ = mode.recording;
  if (recording_) last_record_.assign(domains.size(), none);
  if (follower_ != nullptr) {
    for (Domain& d : domains_) d.watched = UINT8_MAX;
  }
  for (std::uint32_t p = 0; p < propagators_.size(); ++p) {
    scope_starts_.push_back(scopes_.size());
    Attacher attacher(*this, p);
    propagators_[p]->attach(attacher);
  }
  scope_starts_.push_back(scopes_.size());
  std::iota(queue_.begin(), queue_.end(), 0U);
}

bool Space::apply(const Atom& atom, Cause cause) {
  cause_ = cause;
  return impose(atom);
}

bool Space::decide(const Atom& atom, Cause cause) {
  if (atom.relation != Relation::equal) return apply(atom, cause);
  cause_ = cause;
  if (!contains(atom.var, atom.value)) return wipe_out(atom, 0);
  Domain& d = edit(atom, 0);
  unsigned events = d.size == 1 ? 0 : ~static_cast<unsigned>(Event::decided);
  if (!d.decided) events |= static_cast<unsigned>(Event::decided);
  d.min = d.max = atom.value;
  d.size = 1;
  d.decided = true;
  raise(d, atom.var, events);
  return true;
}

bool Space::notify_watchers() {
  while (next_changed_ < changed_.size()) {
    const Var var = changed_[next_changed_++];
    const unsigned events = std::exchange(domains_[var.index()].pending, 0);
    if (follower_ != nullptr) follower_->changed(var);
    for (const Watch& watch : watches_[var.index()]) {
      if ((watch.events & events) == 0) continue;
      if (watch.tag != no_tag) {
        propagator_ = watch.propagator;
        if (!propagators_[watch.propagator]->react(*this, watch.tag)) return false;
      } else if (std::exchange(queued_[watch.propagator], 1) == 0) {
        const auto tail = queue_head_ + queue_size_++;
        queue_[tail < queue_.size() ? tail : tail - queue_.size()] = watch.propagator;
      }
    }
    if (stop_.requested()) return false;
  }
  changed_.clear();
  next_changed_ = 0;
  return true;
}

bool Space::propagate() {
  cause_ = Cause::propagation;
  conflict_ = {std::nullopt, cause_, 0};
  while (notify_watchers()) {
    if (queue_size_ == 0) return true;
    propagator_ = queue_[queue_head_];
    queued_[propagator_] = 0;
    --queue_size_;
    if (++queue_head_ == queue_.size()) queue_head_ = 0;
    if (!propagators_[propagator_]->propagate(*this) || stop_.requested()) break;
  }
  return false;
}

void Space::forget_pending() {
  for (; next_changed_ < changed_.size(); ++next_changed_) {
    domains_[changed_[next_changed_].index()].pending = 0;
  }
  changed_.clear();
  next_changed_ = 0;
  for (; queue_size_ > 0; --queue_size_) {
    queued_[queue_[queue_head_]] = 0;
    if (++queue_head_ == queue_.size()) queue_head_ = 0;
  }
}

void Space::push_level() {
  marks_.push_back({saved_.size(), punched_.size(), numbers_.size(), records_.size()});
  ++level_;
}

void Space::backtrack(std::uint32_t level) {
  if (level == level_) return;
  forget_pending();
  const Mark mark = marks_[level];
  marks_.resize(level);
  level_ = level;
  while (saved_.size() > mark.saved) {
    const SavedDomain& saved = saved_.pop();
    domains_[saved.var] = saved.domain;
    domains_[saved.var].pending = 0;
    if (follower_ != nullptr) follower_->changed(roster_[saved.var]);
  }
  for (; punched_.size() > mark.punched; punched_.pop_back()) {
    holes_[punched_.back().var.index()].erase(punched_.back().value);
  }
  for (; numbers_.size() > mark.numbers; numbers_.pop_back()) {
    *numbers_.back().place = numbers_.back().value;
  }
  for (; records_.size() > mark.records; records_.pop_back()) {
    last_record_[records_.back().change.atom->var.index()] = records_.back().previous;
  }
}

void Space::blame_all(Var var, std::size_t time, std::vector<Atom>& causes) const {
  if (!recording_) {
    causes.push_back({var, Relation::at_least, min(var)});
    return;
  }
  for (auto at = last_record_[var.index()]; at != none; at = records_[at].previous) {
    if (at >= time) continue;
    causes.push_back(*records_[at].change.atom);
    if (causes.back().relation == Relation::equal) return;
  }
}

void Space::explain(std::size_t time, std::vector<Atom>& causes) const {
  const bool is_conflict = time == records_.size();
  const Change& change = is_conflict ? conflict_ : records_[time].change;
  if (change.cause != Cause::propagation) return;
  const auto p = is_conflict ? propagator_ : records_[time].propagator;
  if (propagators_[p]->explain(change, Past(*this, time), causes)) return;
  for (auto at = scope_starts_[p]; at < scope_starts_[p + 1]; ++at) {
    blame_all(scopes_[at], time, causes);
  }
}

}  // namespace csp::detail
