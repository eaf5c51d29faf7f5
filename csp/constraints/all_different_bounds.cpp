// Bounds consistency by Hall intervals, in quadratic time (Leconte, 1996): when k terms lie within
// an interval of k values, every other term's bounds must leave it.

#include <algorithm>
#include <vector>

#include "csp/constraints/all_different_propagators.hpp"

namespace csp::detail {
namespace {

class HallIntervals final : public Propagator {
 public:
  explicit HallIntervals(std::span<const Term> terms) {
    for (const Term term : terms) by_max_.push_back({term, {}});
    starts_.reserve(terms.size());
  }

  void attach(Watches& watches) override {
    for (const Entry& entry : by_max_) watches.wake(entry.term.var(), Event::bounds);
  }

  bool propagate(Store& store) override {
    starts_.clear();
    for (Entry& entry : by_max_) {
      entry.range = {store.min(entry.term), store.max(entry.term)};
      starts_.push_back(entry.range.min);
    }
    std::sort(by_max_.begin(), by_max_.end(),
              [](const Entry& a, const Entry& b) { return a.range.max < b.range.max; });
    std::sort(starts_.begin(), starts_.end());
    starts_.erase(std::unique(starts_.begin(), starts_.end()), starts_.end());
    return std::all_of(starts_.begin(), starts_.end(),
                       [&](Value start) { return !store.stopping() && sweep(store, start); });
  }

 private:
  struct Entry {
    Term term;
    Interval range;
  };

  /// Finds the widest Hall interval from `start` so far, and pushes each later term out of it.
  bool sweep(Store& store, Value start) const {
    std::uint64_t inside = 0;
    Interval hall{start, start - 1};
    for (const auto& [term, range] : by_max_) {
      if (range.min < start) continue;
      if (hall.contains(range.min) && !store.set_min(term, hall.max + 1)) return false;
      const Interval span{start, range.max};
      if (++inside > span.size()) return false;
      if (inside == span.size()) hall = span;
    }
    return std::all_of(by_max_.begin(), by_max_.end(), [&](const Entry& entry) {
      return entry.range.min >= start || !hall.contains(entry.range.max) ||
             store.set_max(entry.term, start - 1);
    });
  }

  std::vector<Entry> by_max_;
  std::vector<Value> starts_;
};

}  // namespace

std::unique_ptr<Propagator> all_different_bounds(std::span<const Term> terms) {
  return std::make_unique<HallIntervals>(terms);
}

}  // namespace csp::detail
