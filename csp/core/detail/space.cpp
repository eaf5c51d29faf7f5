#include "csp/core/detail/space.hpp"

#include <bit>
#include <utility>

#include "csp/core/detail/store_access.hpp"

namespace csp::detail {

class Space::Attacher final : public Watches {
 public:
  Attacher(Space& space, std::uint32_t propagator) : space_(space), propagator_(propagator) {}

  void wake(Var var, Event event) override { react(var, event, no_tag); }

  void react(Var var, Event event, std::uint32_t tag) override {
    space_.registry_.require(var);
    const auto events = static_cast<std::uint8_t>(event);
    auto& own = space_.watchers_[var.index()];
    (tag == no_tag ? own.waking[0] : own.reacting).push_back({propagator_, tag, events});
    space_.domains_[var.index()].watched |= events;
    space_.scopes_.push_back(var);
  }

  void run_last() override { runs_last = true; }

  bool runs_last = false;

 private:
  Space& space_;
  std::uint32_t propagator_;
};

Space::Space(const VarRegistry& registry, std::span<const Interval> domains,
             Propagators propagators, const Mode& mode, const Budget& budget)
    : Store(registry, domains, budget),
      follower_(mode.follower),
      listener_(mode.listener),
      propagators_(std::move(propagators)),
      watchers_(domains.size()),
      queued_(propagators_.size(), 1) {
  decides_all_ = mode.decides_all;
  recording_ = mode.recording;
  noting_ = mode.noting;
  if (recording_) {
    last_record_.assign(domains.size(), none);
    hole_places_.resize(domains.size());
  }
  if (mode.forgets_root) {
    tightened_root_.assign(domains.begin(), domains.end());
    root_ = tightened_root_;
  }
  if (follower_ != nullptr) {
    for (Domain& d : domains_) d.watched = UINT8_MAX;
  }
  for (std::uint32_t p = 0; p < propagators_.size(); ++p) {
    scope_starts_.push_back(scopes_.size());
    Attacher attacher(*this, p);
    propagators_[p]->attach(attacher);
    for (auto at = scope_starts_.back(); attacher.runs_last && at < scopes_.size(); ++at) {
      auto& [usual, last] = watchers_[scopes_[at].index()].waking;
      for (; !usual.empty() && usual.back().propagator == p; usual.pop_back())
        last.push_back(usual.back());
    }
    Queue& queue = queues_[attacher.runs_last ? 1 : 0];
    queue.ring.push_back(p);
    ++queue.tail;
  }
  scope_starts_.push_back(scopes_.size());
  for (Queue& queue : queues_) queue.ring.resize(std::bit_ceil(queue.ring.size() + 1));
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
  // The values tried before were crossed out in nodes that are undone, and either bound may have
  // moved in those.
  if (!d.decided && decides_all_) events |= static_cast<unsigned>(Event::bounds);
  d.min = d.max = atom.value;
  d.size = 1;
  d.decided = true;
  raise(d, atom.var, events);
  return true;
}

/// Whether a propagator is queued already is close to random, so there is no branch on that.
void Space::queue_up(std::span<const Watch> watches, unsigned events, Queue& queue) {
  std::uint32_t* const ring = queue.ring.data();
  std::uint32_t* const queued = queued_.data();
  const std::size_t mask = queue.ring.size() - 1;
  const std::uint32_t resting = resting_;
  std::size_t tail = queue.tail;
  for (const Watch& watch : watches) {
    const std::uint32_t p = watch.propagator;
    const std::uint32_t due = static_cast<std::uint32_t>((watch.events & events) != 0) &
                              static_cast<std::uint32_t>(p != resting) & ~queued[p];
    queued[p] |= due;
    ring[tail & mask] = p;
    tail += due;
  }
  queue.tail = tail;
}

bool Space::notify_watchers() {
  const auto* const propagators = propagators_.data();
  while (next_changed_ < changed_.size()) {
    const Var var = changed_[next_changed_++];
    const unsigned events = std::exchange(domains_[var.index()].pending, 0);
    if (follower_ != nullptr) follower_->changed(var);
    const Watchers& own = watchers_[var.index()];
    queue_up(own.waking[0], events, queues_[0]);
    if (!own.waking[1].empty()) queue_up(own.waking[1], events, queues_[1]);
    for (const Watch& watch : own.reacting) {
      if ((watch.events & events) == 0) continue;
      propagator_ = watch.propagator;
      const bool alive = propagators[watch.propagator]->react(*this, watch.tag);
      resting_ = none;
      if (!alive) return false;
    }
    if (budget_.stopped()) return false;
  }
  changed_.clear();
  next_changed_ = 0;
  return true;
}

bool Space::notify_all() {
  if (listener_ == nullptr) return notify_watchers();
  const auto before = records_.size();
  while (listener_->catch_up(*this)) {
    if (records_.size() != before) resting_ = none;
    if (level_ == 0) forget_root();
    if (records_.size() > most_records) throw TooManyRecords();
    const auto heard = records_.size();
    if (!notify_watchers()) return false;
    if (records_.size() == heard) return true;
  }
  return false;
}

void Space::forget_root() {
  if (tightened_root_.empty() || records_.empty()) return;
  for (const Record& record : records_) {
    const Var var = record.change.atom->var;
    tightened_root_[var.index()] = {min(var), max(var)};
    last_record_[var.index()] = none;
  }
  records_.clear();
  numbers_.clear();
  listener_->rewind(*this, 0);
}

[[gnu::flatten]] bool Space::propagate() {
  cause_ = Cause::propagation;
  conflict_ = {std::nullopt, cause_, 0};
  resting_ = none;
  while (notify_all()) {
    resting_ = none;
    Queue& queue = queues_[queues_[0].empty() ? 1 : 0];
    if (queue.empty()) return true;
    propagator_ = queue.pop();
    queued_[propagator_] = 0;
    if (!propagators_[propagator_]->propagate(*this) || budget_.stopped()) break;
  }
  return false;
}

void Space::forget_pending() {
  for (; next_changed_ < changed_.size(); ++next_changed_) {
    domains_[changed_[next_changed_].index()].pending = 0;
  }
  changed_.clear();
  next_changed_ = 0;
  for (Queue& queue : queues_) {
    while (!queue.empty()) queued_[queue.pop()] = 0;
  }
}

void Space::retire(std::size_t count) {
  const auto retired = [&](const Watch& watch) { return watch.propagator < count; };
  for (Watchers& own : watchers_) {
    for (auto& watches : own.waking) std::erase_if(watches, retired);
    std::erase_if(own.reacting, retired);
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
    if (follower_ != nullptr) follower_->changed(registry_[saved.var]);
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
  if (listener_ != nullptr) listener_->rewind(*this, level);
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

Hint* Space::listener_hint(std::size_t time) {
  const bool is_conflict = time == records_.size();
  Change& change = is_conflict ? conflict_ : records_[time].change;
  const auto p = is_conflict ? propagator_ : records_[time].propagator;
  return change.cause == Cause::propagation && p == by_listener ? &change.hint : nullptr;
}

void Space::explain(std::size_t time, std::vector<Atom>& causes, Value slack) const {
  const bool is_conflict = time == records_.size();
  const Change& change = is_conflict ? conflict_ : records_[time].change;
  if (change.cause != Cause::propagation) return;
  const auto p = is_conflict ? propagator_ : records_[time].propagator;
  if (p == by_listener) return listener_->explain(change, causes);
  if (propagators_[p]->explain(change, past(time, slack), causes)) return;
  for (auto at = scope_starts_[p]; at < scope_starts_[p + 1]; ++at) {
    blame_all(scopes_[at], time, causes);
  }
}

void StoreAccess::cut_gaps(Store& store, Var var, std::span<const Interval> gaps) {
  std::vector<Interval> inner;
  for (const Interval gap : gaps) {
    if (gap.min < store.min(var) || gap.max > store.max(var)) continue;
    if (store.domain(var).wide) {
      if (store.skip_up(var, gap.min) <= gap.max) inner.push_back(gap);
    } else {
      // The bounds stay, so this cannot fail.
      for (Value v = gap.min; v <= gap.max; ++v) static_cast<void>(store.remove(var, v));
    }
  }
  if (inner.empty()) return;
  // One record, which names the first value to go, stands for them all.
  Store::Domain& d = store.edit({var, Relation::not_equal, store.skip_up(var, inner[0].min)}, 0);
  Holes& holes = store.holes_[var.index()];
  holes.add_gaps(std::move(inner));
  d.size = Interval{d.min, d.max}.size() - holes.count(d.min, d.max);
  store.raise(d, var, static_cast<unsigned>(Event::domain));
}

Value StoreAccess::value_at(const Store& store, Term term, std::uint64_t position) {
  const Store::Domain& d = store.domain(term);
  Value value = store.min(term);
  if (d.size == Interval{d.min, d.max}.size()) return value + static_cast<Value>(position);
  if (d.wide) return store.holes_[term.var().index()].advance(d.min, position) + term.offset();
  for (; position > 0; --position) value = store.next(term, value);
  return value;
}

}  // namespace csp::detail
