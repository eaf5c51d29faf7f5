// Global cardinality as a flow (Régin, 1996). Each term is matched to a value so that all counts
// lie within their bounds. The graph has a *node* for each counted value, one for all other values,
// and a sink. An arc leads from v to w if a term matched to v may take w, from v to the sink if v
// may get one more term, and back if it may lose one. A term can switch from v to w just if w
// reaches v.

#include <bitset>

#include "csp/constraints/detail/propagators.hpp"
#include "csp/constraints/detail/reasoning.hpp"

namespace csp::detail {
namespace {

class CardinalityFlow final : public EagerPropagator {
 public:
  CardinalityFlow(std::span<const Term> terms, std::span<const Value> values,
                  std::span<const Operand> totals, bool always)
      : terms_(terms),
        values_(values),
        totals_(totals),
        always_(always),
        others_(values.size()),
        sink_(others_ + 1),
        options_(terms.size()),
        match_(terms.size(), others_),
        counts_(sink_),
        bounds_(sink_, {0, std::ssize(terms) + 1}),
        reach_(sink_ + 1),
        via_(sink_) {}

  void attach(Watches& watches) override {
    for (const Term term : terms_) watches.wake(term.var(), Event::domain);
    for (const Operand& total : totals_) wake(watches, total, Event::bounds);
    watches.run_last();
  }

  bool propagate(Store& store) override {
    if (!always_ && backoff_.skips()) return true;
    pruned_ = false;
    read(store);
    const bool alive = balance(store) && prune(store);
    backoff_.note(pruned_ || !alive);
    return alive;
  }

 private:
  using Nodes = std::bitset<most_flow_values + 2>;

  /// The step by which a search reached a node.
  struct Step {
    std::size_t term;
    std::size_t from;
  };

  void read(const Store& store) {
    std::ranges::fill(counts_, 0);
    for (std::size_t v = 0; v < others_; ++v) {
      bounds_[v] = {least(store, totals_[v]), greatest(store, totals_[v])};
    }
    for (std::size_t i = 0; i < terms_.size(); ++i) {
      Nodes& options = options_[i].reset();
      for (std::size_t v = 0; v < others_; ++v) options[v] = store.contains(terms_[i], values_[v]);
      options[others_] = store.size(terms_[i]) > options.count();
      while (!options[match_[i]]) match_[i] = (match_[i] + 1) % sink_;
      ++counts_[match_[i]];
    }
  }

  bool balance(Store& store) {
    for (std::size_t v = 0; v < others_; ++v) {
      while (counts_[v] > bounds_[v].max || counts_[v] < bounds_[v].min) {
        if (!shift(store, v, counts_[v] > bounds_[v].max)) return false;
      }
    }
    return true;
  }

  /// Moves terms along a path, so that `start` loses one if `outward`, and else gains one.
  bool shift(Store& store, std::size_t start, bool outward) {
    Nodes seen;
    seen.set(start);
    queue_.assign(1, start);
    for (std::size_t done = 0; done < queue_.size(); ++done) {
      std::size_t v = queue_[done];
      if (outward ? counts_[v] < bounds_[v].max : counts_[v] > bounds_[v].min) {
        counts_[v] += outward ? 1 : -1;
        counts_[start] -= outward ? 1 : -1;
        for (; v != start; v = via_[v].from) match_[via_[v].term] = outward ? v : via_[v].from;
        return true;
      }
      for (std::size_t i = 0; i < terms_.size(); ++i) {
        const auto visit = [&](std::size_t w) {
          if (seen[w]) return;
          seen.set(w);
          via_[w] = {i, v};
          queue_.push_back(w);
        };
        if (!outward && options_[i][v]) visit(match_[i]);
        for (std::size_t w = 0; outward && match_[i] == v && w < sink_; ++w) {
          if (options_[i][w]) visit(w);
        }
      }
    }
    return store.fail(cut(store, outward ? seen : ~seen));
  }

  bool prune(Store& store) {
    for (std::size_t v = 0; v <= sink_; ++v) reach_[v].reset().set(v);
    for (std::size_t i = 0; i < terms_.size(); ++i) reach_[match_[i]] |= options_[i];
    for (std::size_t v = 0; v < sink_; ++v) {
      reach_[v][sink_] = counts_[v] < bounds_[v].max;
      reach_[sink_][v] = counts_[v] > bounds_[v].min;
    }
    for (std::size_t middle = 0; middle <= sink_; ++middle) {
      for (Nodes& nodes : reach_) {
        if (nodes[middle]) nodes |= reach_[middle];
      }
    }
    for (std::size_t w = 0; w < sink_; ++w) {
      std::optional<Hint> hint;
      for (std::size_t i = 0; i < terms_.size(); ++i) {
        if (!options_[i][w] || reach_[w][match_[i]]) continue;
        if (!hint) hint = cut(store, reach_[w]);
        pruned_ = true;
        const bool alive = w == others_ ? keep_counted(store, terms_[i], *hint)
                                        : store.remove(terms_[i], values_[w], *hint);
        if (!alive) return false;
      }
    }
    return true;
  }

  [[nodiscard]] std::size_t node_of(Value value) const {
    const auto found = std::ranges::lower_bound(values_, value);
    const bool counted = found != values_.end() && *found == value;
    return counted ? static_cast<std::size_t>(found - values_.begin()) : others_;
  }

  bool keep_counted(Store& store, Term term, Hint hint) const {
    if (!store.set_min(term, values_.front(), hint) || !store.set_max(term, values_.back(), hint)) {
      return false;
    }
    if (store.size(term) > most_single_holes) return true;
    for (Value v = store.min(term); v <= store.max(term); v = store.next(term, v)) {
      if (node_of(v) == others_ && !store.remove(term, v, hint)) return false;
    }
    return true;
  }

  /// The reason why no more terms can come into a set that no arc leaves. Those matched there
  /// cannot get out, and either its values are full, or the values outside need all the other
  /// terms.
  Hint cut(Store& store, const Nodes& inside) {
    for (std::size_t i = 0; i < terms_.size() && !inside[others_]; ++i) {
      const Interval span{store.min(terms_[i]), store.max(terms_[i])};
      if (inside[match_[i]] && span.size() > most_single_holes) return unwritten;
    }
    return reason(store, [&](std::vector<Atom>& causes) {
      for (std::size_t v = 0; v < others_; ++v) {
        if (inside[v] && !inside[sink_])
          cite(totals_[v], Relation::at_most, bounds_[v].max, causes);
        if (!inside[v] && inside[sink_])
          cite(totals_[v], Relation::at_least, bounds_[v].min, causes);
      }
      for (std::size_t i = 0; i < terms_.size(); ++i) {
        if (inside[match_[i]]) cite_confined(store, terms_[i], inside, causes);
      }
    });
  }

  void cite_confined(const Store& store, Term term, const Nodes& inside,
                     std::vector<Atom>& causes) const {
    if (inside[others_]) {
      for (std::size_t v = 0; v < others_; ++v) {
        if (!inside[v] && store.root(term).contains(values_[v])) {
          causes.push_back(other_than(term, values_[v]));
        }
      }
      return;
    }
    causes.insert(causes.end(),
                  {at_or_above(term, store.min(term)), at_or_below(term, store.max(term))});
    for (Value v = store.min(term); v <= store.max(term); ++v) {
      if (!inside[node_of(v)]) causes.push_back(other_than(term, v));
    }
  }

  std::span<const Term> terms_;
  std::span<const Value> values_;
  std::span<const Operand> totals_;
  bool always_;
  std::size_t others_;
  std::size_t sink_;
  /// By term. The matching outlasts backtracking, as a start for the next.
  std::vector<Nodes> options_;
  std::vector<std::size_t> match_;
  /// By node.
  std::vector<Value> counts_;
  std::vector<Interval> bounds_;
  std::vector<Nodes> reach_;
  std::vector<Step> via_;
  std::vector<std::size_t> queue_;
  Backoff backoff_;
  bool pruned_ = false;
};

}  // namespace

std::unique_ptr<Propagator> cardinality_flow(std::span<const Term> terms,
                                             std::span<const Value> values,
                                             std::span<const Operand> totals, bool always) {
  return std::make_unique<CardinalityFlow>(terms, values, totals, always);
}

}  // namespace csp::detail
