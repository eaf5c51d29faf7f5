// The rules on loads are those of Shaw (2004), who also applies the bound L2 of Martello and Toth
// (1990) to a partial packing.

#include <numeric>

#include "csp/constraints/detail/definition.hpp"
#include "csp/constraints/detail/nested.hpp"
#include "csp/constraints/detail/propagators.hpp"
#include "csp/constraints/detail/reasoning.hpp"
#include "csp/constraints/packing.hpp"
#include "csp/core/detail/library_call.hpp"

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

struct PackedItem {
  Term bin;
  Value size;
};

class BinLoads final : public Propagator {
 public:
  BinLoads(std::span<const PackedItem> items, Value total, std::span<const Term> loads)
      : items_(items),
        loads_(loads),
        total_(total),
        tallies_(loads.size()),
        contents_(loads.size()),
        placed_(items.size()) {}

  void attach(Watches& watches) override {
    for (const PackedItem& item : items_) watches.wake(item.bin.var(), Event::domain);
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
      for (const PackedItem& item : items_) {
        if (past.min(item.bin) == past.max(item.bin)) causes.push_back(past.assignment(item.bin));
      }
      return true;
    }
    const Term load = loads_[b];
    if (rule == Rule::heavy) {
      cite_packed(past, b, i, detail::needed_value(*change.atom, load, past), causes);
    } else if (rule == Rule::light) {
      cite_gone(past, b, i, total_ - detail::needed_value(*change.atom, load, past), causes);
    } else if (rule == Rule::no_room) {
      const Value others = cite_packed(past, b, i, past.max(load) + 1 - items_[i].size, causes);
      causes.push_back(detail::at_or_below(load, others + items_[i].size - 1));
    } else {
      const Value rest = total_ - items_[i].size;
      const Value gone = cite_gone(past, b, i, rest + 1 - past.min(load), causes);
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

  /// The sizes of the items that are in a bin, and of those that are or may be.
  struct Tally {
    Value packed = 0;
    Value possible = 0;
  };

  /// The items that were seen to be in a bin, so that an explanation need not look at all.
  struct Contents {
    std::vector<Hint> list;
    Trailed count;

    [[nodiscard]] std::span<const Hint> items() const {
      return std::span(list).first(static_cast<std::size_t>(count.get()));
    }
    void add(Store& store, Hint item) {
      list.resize(items().size());
      list.push_back(item);
      store.set(count, std::ssize(list));
    }
  };

  /// Cites other items that were in the bin until their sizes come to `needed`, and returns their
  /// sum.
  Value cite_packed(const Past& past, Hint b, Hint except, Value needed,
                    std::vector<Atom>& causes) const {
    Value cited = 0;
    cited_.clear();
    for (const Hint j : contents_[b].items()) {
      if (cited >= needed) break;
      const Atom cause = atom(items_[j].bin, Relation::equal, b);
      if (j == except || !past.entails(cause)) continue;
      causes.push_back(cause);
      cited += items_[j].size;
      cited_.push_back(j);
    }
    return cited;
  }

  /// The same for items that were out of it. The few that are in it stand for the many that no
  /// longer fit.
  Value cite_gone(const Past& past, Hint b, Hint except, Value needed,
                  std::vector<Atom>& causes) const {
    if (needed <= 0) return 0;
    const Value most = past.max(loads_[b]);
    const auto first = causes.size();
    const Value packed = cite_packed(past, b, except, total_, causes);
    const auto last = causes.size();
    Value cited = 0;
    Value smallest = 0;
    for (Hint j = 0; cited < needed; ++j) {
      const auto [bin, size] = items_[j];
      if (j == except) continue;
      if (packed + size > most) {
        if (std::ranges::find(cited_, j) != cited_.end()) continue;
        smallest = size;
      } else {
        if (past.contains(bin, b)) continue;
        causes.push_back(detail::other_than(bin, b));
      }
      cited += size;
    }
    if (smallest > 0) {
      causes.push_back(detail::at_or_below(loads_[b], packed + smallest - 1));
    } else {
      causes.erase(causes.begin() + static_cast<std::ptrdiff_t>(first),
                   causes.begin() + static_cast<std::ptrdiff_t>(last));
    }
    return cited;
  }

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
      if (!store.fixed(bin)) {
        open_.push_back(i);
        continue;
      }
      const auto b = static_cast<std::size_t>(store.value(bin));
      tallies_[b].packed += size;
      if (placed_[i].get() == 1) continue;
      store.set(placed_[i], 1);
      contents_[b].add(store, i);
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
  std::span<const PackedItem> items_;
  std::span<const Term> loads_;
  Value total_;
  std::vector<Tally> tallies_;
  std::vector<Contents> contents_;
  /// By item: 1 once it is among the contents of its bin.
  std::vector<Trailed> placed_;
  /// The items that had no bin yet when they were tallied.
  std::vector<Hint> open_;
  std::vector<Value> sizes_;
  detail::Notes<Note> notes_;
  /// The items of the last `cite_packed`.
  mutable std::vector<Hint> cited_;
};

class BinPacking final : public detail::LibraryConstraint {
 public:
  BinPacking(const Terms& bins, const Numbers& sizes, Terms loads)
      : loads_(std::move(loads)), total_(detail::total_size(sizes)) {
    if (bins.size() != sizes.size()) throw Error("a packing needs one size for each item");
    for (std::size_t i = 0; i < bins.size(); ++i) items_.push_back({bins[i], sizes[i]});
    std::ranges::stable_sort(items_, std::greater<>(), &PackedItem::size);
  }

  [[nodiscard]] std::span<const PackedItem> items() const { return items_; }
  [[nodiscard]] Value total() const { return total_; }

  [[nodiscard]] std::vector<Var> variables() const override {
    std::vector<Var> vars;
    vars.reserve(items_.size() + loads_.size());
    for (const PackedItem& item : items_) vars.push_back(item.bin.var());
    for (const Term load : loads_) vars.push_back(load.var());
    return vars;
  }

  [[nodiscard]] bool holds(std::span<const Value> values) const override {
    std::vector<Value> packed(loads_.size());
    auto value = values.begin();
    for (const auto& [bin, size] : items_) {
      const Value b = *value++ + bin.offset();
      if (b < 0 || b >= std::ssize(packed)) return false;
      packed[static_cast<std::size_t>(b)] += size;
    }
    for (std::size_t b = 0; b < packed.size(); ++b) {
      if (packed[b] != *value++ + loads_[b].offset()) return false;
    }
    return true;
  }

  void post(Consistency consistency, Propagators& out) const override {
    out.push_back(std::make_unique<BinLoads>(items_, total_, loads_));
    if (consistency == Consistency::domain) Constraint::post(consistency, out);
  }

  [[nodiscard]] Call as_call() const override {
    return {"bin_packing",
            {detail::column(items_, &PackedItem::bin), detail::column(items_, &PackedItem::size),
             detail::operands(loads_)}};
  }

 private:
  /// The largest first.
  std::vector<PackedItem> items_;
  Terms loads_;
  Value total_;
};

}  // namespace

std::vector<Term> detail::bins_by_size(const Constraint& constraint) {
  std::vector<Term> bins;
  if (const auto* packing = dynamic_cast<const BinPacking*>(&constraint)) {
    for (const PackedItem& item : packing->items()) bins.push_back(item.bin);
  }
  return bins;
}

ConstraintPtr bin_packing(const Terms& bins, const Numbers& sizes, const Terms& loads) {
  const auto packing = std::make_shared<BinPacking>(bins, sizes, loads);
  return detail::each_of({packing, to_constraint(sum(loads) == packing->total())});
}

}  // namespace csp
