// AC-4. It checks every pair of values once, and from then on makes no check at all: a lost value
// takes one from the count of each value that it supported.

#include <fmt/format.h>

#include "csp/search/detail/arc_propagator.hpp"
#include "csp/search/detail/textbook.hpp"

namespace csp::detail {
namespace {

class Ac4 final : public ArcPropagator {
 public:
  explicit Ac4(const Model& model) : ArcPropagator(model), model_(model), slots_(model, arcs()) {
    constexpr std::uint64_t most_pairs = std::uint64_t{1} << 25;
    std::uint64_t pairs = 0;
    for (const Arc& arc : arcs()) pairs += domain(arc.var).size() * domain(arc.against).size();
    if (pairs > most_pairs)
      throw Error(fmt::format("ac4 takes at most {} pairs of values on all arcs", most_pairs));
    supports_.resize(slots_.size());
    supported_.resize(slots_.size());
    lost_.resize(slots_.size());
  }

 private:
  [[nodiscard]] Interval domain(Var var) const { return model_.domains()[var.index()]; }

  bool establish(Store& store) override {
    for (std::uint32_t arc = 0; arc < arcs().size(); ++arc) {
      const Var var = arcs()[arc].var;
      for (Value v = store.min(var); v <= store.max(var); v = store.next(var, v)) {
        if (store.stopping() || !count_supports(store, arc, v)) return false;
      }
    }
    return restore(store, model_.variables());
  }

  bool count_supports(Store& store, std::uint32_t arc, Value value) {
    const Var other = arcs()[arc].against;
    std::int64_t count = 0;
    for (Value v = store.min(other); v <= store.max(other); v = store.next(other, v)) {
      if (!allows(store, arc, value, v)) continue;
      supported_[slots_.of(arcs()[arc].reverse, v)].push_back(value);
      ++count;
    }
    supports_[slots_.of(arc, value)] = Trailed(count);
    return count > 0 || store.remove(arcs()[arc].var, value, arc);
  }

  bool restore(Store& store, std::span<const Var> narrowed) override {
    queue_.clear();
    for (const Var var : narrowed) {
      if (first_arc(var) == end_arc(var)) continue;
      for (Value v = domain(var).min; v <= domain(var).max; ++v) {
        if (!store.contains(var, v)) enqueue(store, {var, v});
      }
    }
    // NOLINTNEXTLINE(modernize-loop-convert): the queue grows.
    for (std::size_t head = 0; head < queue_.size(); ++head) {
      if (!withdraw(store, queue_[head])) return false;
    }
    return true;
  }

  void enqueue(Store& store, Choice loss) {
    Trailed& lost = lost_[slots_.of(first_arc(loss.var), loss.value)];
    if (lost.get() != 0) return;
    store.set(lost, 1);
    queue_.push_back(loss);
  }

  bool withdraw(Store& store, Choice loss) {
    for (auto arc = first_arc(loss.var); arc < end_arc(loss.var); ++arc) {
      const Arc& own = arcs()[arc];
      for (const Value value : supported_[slots_.of(arc, loss.value)]) {
        Trailed& count = supports_[slots_.of(own.reverse, value)];
        store.set(count, count.get() - 1);
        if (count.get() > 0) continue;
        if (!store.remove(own.against, value, own.reverse)) return false;
        enqueue(store, {own.against, value});
      }
    }
    return true;
  }

  const Model& model_;
  Slots slots_;
  // By slot: how many supports the value has left, and which values of the other end it supports.
  std::vector<Trailed> supports_;
  std::vector<std::vector<Value>> supported_;
  /// In the slots of a variable's first arc: whether the value has joined the queue.
  std::vector<Trailed> lost_;
  std::vector<Choice> queue_;
};

}  // namespace

Propagators ac4(const Model& model) {
  return ArcPropagator::with_rules(model, std::make_unique<Ac4>(model));
}

}  // namespace csp::detail
