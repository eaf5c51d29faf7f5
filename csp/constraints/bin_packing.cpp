// The rules on loads are those of Shaw (2004), who also applies the bound L2 of Martello and Toth
// (1990) to a partial packing.

#include <numeric>

#include "csp/constraints/detail/definition.hpp"
#include "csp/constraints/detail/nested.hpp"
#include "csp/constraints/detail/reasoning.hpp"
#include "csp/constraints/packing.hpp"

namespace csp {
namespace {

/// Whether items of these ascending sizes are sure to need more bins than there are. For any k, one
/// that leaves less than k free fills its bin, as far as the items of k and more can tell.
bool needs_more_bins(std::span<const Value> sizes, Value capacity, Value bins) {
  const auto large =
      std::ranges::partition_point(sizes, [&](Value s) { return s <= capacity / 2; });
  if (sizes.end() - large > bins) return true;
  auto total = std::accumulate(sizes.begin(), sizes.end(), detail::Wide{0});
  auto filling = sizes.end();
  for (auto k = sizes.begin(); k != large; total -= *k++) {
    while (filling != large && *(filling - 1) > capacity - *k) total += capacity - *--filling;
    if (total > detail::Wide{bins} * capacity) return true;
  }
  return false;
}

class BinLoads final : public Propagator {
 public:
  BinLoads(std::span<const Term> bins, std::span<const Value> sizes, std::span<const Term> loads)
      : loads_(loads), total_(detail::total_size(sizes)), tallies_(loads.size()) {
    for (std::size_t i = 0; i < bins.size(); ++i) items_.push_back({bins[i], sizes[i]});
    std::ranges::stable_sort(items_, std::greater<>(), &Item::size);
  }

  void attach(Watches& watches) override {
    for (const Item& item : items_) watches.wake(item.bin.var(), Event::domain);
    for (const Term load : loads_) watches.wake(load.var(), Event::bounds);
    watches.run_last();
  }

  bool propagate(Store& store) override {
    if (!tally(store)) return false;
    for (Hint b = 0; b < loads_.size(); ++b) {
      const auto [packed, possible] = tallies_[b];
      if ((packed > store.min(loads_[b]) &&
           !store.set_min(loads_[b], packed, notes_.add(store, {Rule::heavy, b}))) ||
          (possible < store.max(loads_[b]) &&
           !store.set_max(loads_[b], possible, notes_.add(store, {Rule::light, b})))) {
        return false;
      }
    }
    if (lacks_bins(store)) return store.fail(notes_.add(store, {Rule::too_few}));
    for (Hint b = 0; b < loads_.size(); ++b) {
      if (!move_items(store, b)) return false;
    }
    return true;
  }

  bool explain(const Change& change, const Past& past, std::vector<Atom>& causes) const override {
    if (change.hint == in_range) return true;
    const auto [rule, b, i] = notes_[change.hint];
    if (rule == Rule::too_few) {
      for (const Term load : loads_) causes.push_back(detail::at_or_below(load, past.max(load)));
      for (const Item& item : items_) {
        if (past.min(item.bin) == past.max(item.bin)) causes.push_back(past.assignment(item.bin));
      }
      return true;
    }
    // Cites items that were in the bin, or out of it, until their sizes come to `needed`.
    const auto cite = [&, bin = b, except = i](Relation relation, Value needed) {
      Value cited = 0;
      for (Hint j = 0; cited < needed; ++j) {
        const Atom cause = atom(items_[j].bin, relation, bin);
        if (j == except || !past.entails(cause)) continue;
        causes.push_back(cause);
        cited += items_[j].size;
      }
      return cited;
    };
    const Term load = loads_[b];
    if (rule == Rule::heavy) {
      cite(Relation::equal, detail::needed_value(*change.atom, load, past));
    } else if (rule == Rule::light) {
      cite(Relation::not_equal, total_ - detail::needed_value(*change.atom, load, past));
    } else if (rule == Rule::no_room) {
      const Value others = cite(Relation::equal, past.max(load) + 1 - items_[i].size);
      causes.push_back(detail::at_or_below(load, others + items_[i].size - 1));
    } else {
      const Value rest = total_ - items_[i].size;
      const Value gone = cite(Relation::not_equal, rest + 1 - past.min(load));
      causes.push_back(detail::at_or_above(load, rest - gone + 1));
    }
    return true;
  }

 private:
  static constexpr Hint in_range = UINT32_MAX;

  enum class Rule : std::uint8_t { heavy, light, no_room, needed, too_few };

  struct Note {
    Rule rule;
    Hint bin = 0;
    Hint item = UINT32_MAX;
  };

  struct Item {
    Term bin;
    Value size;
  };

  /// The sizes of the items that are in a bin, and of those that are or may be.
  struct Tally {
    Value packed = 0;
    Value possible = 0;
  };

  bool tally(Store& store) {
    std::ranges::fill(tallies_, Tally{});
    open_.clear();
    for (Hint i = 0; i < items_.size(); ++i) {
      const auto [bin, size] = items_[i];
      if (!store.set_min(bin, 0, in_range) ||
          !store.set_max(bin, std::ssize(loads_) - 1, in_range)) {
        return false;
      }
      for (Value b = store.min(bin); b <= store.max(bin); b = store.next(bin, b)) {
        tallies_[static_cast<std::size_t>(b)].possible += size;
      }
      if (store.fixed(bin)) {
        tallies_[static_cast<std::size_t>(store.value(bin))].packed += size;
      } else {
        open_.push_back(i);
      }
    }
    return true;
  }

  /// All bins count as the largest, and what one holds or lacks in capacity as one more item.
  bool lacks_bins(const Store& store) {
    Value capacity = 0;
    for (const Term load : loads_) capacity = std::max(capacity, store.max(load));
    sizes_.clear();
    for (const Hint i : open_) sizes_.push_back(items_[i].size);
    for (std::size_t b = 0; b < loads_.size(); ++b) {
      sizes_.push_back(tallies_[b].packed + capacity - store.max(loads_[b]));
    }
    std::ranges::sort(sizes_);
    return needs_more_bins(sizes_, capacity, std::ssize(loads_));
  }

  bool move_items(Store& store, Hint b) {
    const Value room = store.max(loads_[b]) - tallies_[b].packed;
    const Value surplus = tallies_[b].possible - store.min(loads_[b]);
    if (tallies_[b].possible == tallies_[b].packed) return true;
    for (const Hint i : open_) {
      const auto [bin, size] = items_[i];
      if (size <= std::min(room, surplus)) break;
      if (!store.contains(bin, b) || (size <= room && store.fixed(bin))) continue;
      const bool alive = size > room
                             ? store.remove(bin, b, notes_.add(store, {Rule::no_room, b, i}))
                             : store.fix(bin, b, notes_.add(store, {Rule::needed, b, i}));
      if (!alive) return false;
    }
    return true;
  }

  /// The largest first.
  std::vector<Item> items_;
  std::span<const Term> loads_;
  Value total_;
  std::vector<Tally> tallies_;
  /// The items that had no bin yet when they were tallied.
  std::vector<Hint> open_;
  std::vector<Value> sizes_;
  detail::Notes<Note> notes_;
};

}  // namespace

ConstraintPtr bin_packing(const Terms& bins, const Numbers& sizes, const Terms& loads) {
  if (bins.size() != sizes.size()) throw Error("a packing needs one size for each item");
  const Value total = detail::total_size(sizes);
  const auto meaning = [sizes](std::span<const Value> values) {
    const auto given = values.subspan(sizes.size());
    std::vector<Value> packed(given.size());
    for (std::size_t i = 0; i < sizes.size(); ++i) {
      if (values[i] < 0 || values[i] >= std::ssize(packed)) return false;
      packed[static_cast<std::size_t>(values[i])] += sizes[i];
    }
    return std::ranges::equal(packed, given);
  };
  return detail::each_of({detail::define(detail::called("bin_packing", bins, sizes, loads),
                                         detail::operands(bins, loads), meaning,
                                         detail::enforced_by<BinLoads>(bins, sizes, loads)),
                          to_constraint(sum(loads) == total)});
}

}  // namespace csp
