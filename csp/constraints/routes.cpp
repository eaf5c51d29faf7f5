#include "csp/constraints/detail/definition.hpp"
#include "csp/constraints/detail/nested.hpp"
#include "csp/constraints/detail/reasoning.hpp"
#include "csp/constraints/sequence.hpp"

namespace csp {
namespace {

/// Reasons on *paths*: customers that fixed arcs have strung together. It counts on a circuit
/// beside it.
class RouteLoads final : public detail::EagerPropagator {
 public:
  RouteLoads(std::span<const Term> next, std::span<const Value> demands, Value capacity)
      : next_(next),
        demands_(demands),
        capacity_(capacity),
        spare_(detail::Wide{capacity} * (next.size() - demands.size()) -
               detail::total_size(demands)),
        entered_(demands.size()),
        from_depot_(demands.size()),
        seen_(demands.size()) {}

  void attach(Watches& watches) override {
    for (const Term term : next_) watches.wake(term.var(), Event::fixed);
    watches.run_last();
  }

  bool propagate(Store& store) override {
    if (!find_paths(store) || !limit_waste(store)) return false;
    std::ranges::stable_sort(paths_, std::greater<>(), &Path::load);
    for (const Path& path : paths_) {
      if (store.fixed(next_[path.last])) continue;
      for (const Path& other : paths_) {
        if (path.load + other.load <= capacity_) break;
        if (&other == &path || !store.contains(next_[path.last], other.first)) continue;
        const Hint hint = reason(store, [&](std::vector<Atom>& causes) {
          cite(store, path, causes);
          cite(store, other, causes);
        });
        if (!store.remove(next_[path.last], other.first, hint)) return false;
      }
    }
    return true;
  }

 private:
  static constexpr std::size_t nowhere = SIZE_MAX;

  struct Path {
    std::size_t first;
    std::size_t last;
    Value load;
  };

  [[nodiscard]] std::size_t successor(const Store& store, std::size_t i) const {
    const Value value = store.min(next_[i]);
    const bool known = store.fixed(next_[i]) && value >= 0 && value < std::ssize(next_);
    return known ? static_cast<std::size_t>(value) : nowhere;
  }

  [[nodiscard]] bool is_customer(std::size_t i) const { return i < demands_.size(); }
  [[nodiscard]] bool is_depot(std::size_t i) const { return i != nowhere && !is_customer(i); }

  [[nodiscard]] Atom arc(const Store& store, std::size_t i) const {
    return atom(next_[i], Relation::equal, store.value(next_[i]));
  }

  void cite(const Store& store, const Path& path, std::vector<Atom>& causes) const {
    for (auto i = path.first; i != path.last; i = successor(store, i))
      causes.push_back(arc(store, i));
  }

  bool find_paths(Store& store) {
    entered_.assign(demands_.size(), false);
    seen_.assign(demands_.size(), false);
    for (std::size_t i = 0; is_customer(i); ++i) {
      if (const auto to = successor(store, i); is_customer(to)) entered_[to] = true;
    }
    paths_.clear();
    for (std::size_t first = 0; is_customer(first); ++first) {
      if (entered_[first]) continue;
      Path& path = paths_.emplace_back(Path{first, first, 0});
      for (auto i = first; is_customer(i) && !seen_[i]; i = successor(store, i)) {
        seen_[i] = true;
        path = {first, i, path.load + demands_[i]};
        if (path.load <= capacity_) continue;
        return store.fail(reason(store, [&](auto& causes) { cite(store, path, causes); }));
      }
    }
    return true;
  }

  /// The room that finished routes leave unused must not be needed by the other customers.
  bool limit_waste(Store& store) {
    from_depot_.assign(demands_.size(), nowhere);
    detail::Wide waste = 0;
    for (auto van = demands_.size(); van < next_.size(); ++van) {
      const auto to = successor(store, van);
      if (is_customer(to)) from_depot_[to] = van;
      if (is_depot(to)) waste += capacity_;
    }
    const auto finished = [&](const Path& path) {
      return from_depot_[path.first] != nowhere && is_depot(successor(store, path.last));
    };
    for (const Path& path : paths_) waste += finished(path) ? capacity_ - path.load : 0;
    if (waste <= spare_) return true;
    return store.fail(reason(store, [&](std::vector<Atom>& causes) {
      for (auto van = demands_.size(); van < next_.size(); ++van) {
        if (is_depot(successor(store, van))) causes.push_back(arc(store, van));
      }
      for (const Path& path : paths_) {
        if (!finished(path) || path.load == capacity_) continue;
        cite(store, path, causes);
        causes.insert(causes.end(), {arc(store, from_depot_[path.first]), arc(store, path.last)});
      }
    }));
  }

  std::span<const Term> next_;
  std::span<const Value> demands_;
  Value capacity_;
  /// The capacity of all vehicles beyond all demands.
  detail::Wide spare_;
  /// By customer: whether another one leads to it, the vehicle that does, and whether it is on a
  /// path.
  std::vector<bool> entered_;
  std::vector<std::size_t> from_depot_;
  std::vector<bool> seen_;
  std::vector<Path> paths_;
};

}  // namespace

ConstraintPtr routes(const Terms& next, const Numbers& demands, detail::Whole capacity) {
  const Value most = detail::checked(capacity);
  if (next.size() <= demands.size()) throw Error("routes need a position for a vehicle");
  if (most < 0) throw Error("the capacity of a vehicle is negative");
  detail::total_size(demands);
  const auto tour = circuit(next);
  const auto meaning = [demands, most](std::span<const Value> to) {
    const auto depot = demands.size();
    std::size_t at = depot;
    Value load = 0;
    for (std::size_t steps = 1; steps <= to.size(); ++steps) {
      at = static_cast<std::size_t>(to[at]);
      if (at >= to.size() || (at == depot) != (steps == to.size())) return false;
      load = at < depot ? load + demands[at] : 0;
      if (load > most) return false;
    }
    return true;
  };
  return detail::each_of(
      {tour, detail::define(detail::called("routes", next, demands, most), detail::operands(next),
                            meaning, detail::enforced_by<RouteLoads>(next, demands, most))});
}

}  // namespace csp
