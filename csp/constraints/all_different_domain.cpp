// Domain consistency (Régin, 1994). Match every term to a value of its own. Draw an edge from term
// a to term b when a could take b's value. Then a may take it only if b can move on in turn: along
// a cycle back to a, or along a path that ends at a value that nobody holds.

#include <algorithm>
#include <boost/container/flat_map.hpp>
#include <vector>

#include "csp/constraints/all_different_propagators.hpp"

namespace csp::detail {
namespace {

constexpr std::uint32_t nobody = UINT32_MAX;

/// Which term holds a value: an array where the values are dense, else a sorted map.
class Holders {
 public:
  void cover(Interval values, std::size_t terms) {
    if (values.size() <= 8 * terms + 64) {
      first_ = values.min;
      dense_.assign(values.size(), nobody);
    } else {
      sparse_.reserve(terms + 1);
    }
  }

  [[nodiscard]] std::uint32_t of(Value value) const {
    if (!dense_.empty()) return dense_[static_cast<std::size_t>(value - first_)];
    const auto found = sparse_.find(value);
    return found == sparse_.end() ? nobody : found->second;
  }

  void set(Value value, std::uint32_t term) {
    if (!dense_.empty()) {
      dense_[static_cast<std::size_t>(value - first_)] = term;
    } else if (term == nobody) {
      sparse_.erase(value);
    } else {
      sparse_[value] = term;
    }
  }

 private:
  Value first_ = 0;
  std::vector<std::uint32_t> dense_;
  boost::container::flat_map<Value, std::uint32_t> sparse_;
};

class Matching final : public Propagator {
 public:
  explicit Matching(std::span<const Term> terms) : terms_(terms), nodes_(terms.size()) {
    work_.reserve(terms.size());
    path_.reserve(terms.size());
  }

  void attach(Watches& watches) override {
    for (const Term term : terms_) watches.wake(term.var(), Event::domain);
  }

  bool propagate(Store& store) override {
    if (!covered_) cover(store);
    // The matching is not trailed: one that held deeper in the tree holds here too.
    for (std::uint32_t t = 0; t < terms_.size(); ++t) {
      if (nodes_[t].matched && !store.contains(terms_[t], nodes_[t].value)) {
        holders_.set(nodes_[t].value, nobody);
        nodes_[t].matched = false;
      }
    }
    for (std::uint32_t t = 0; t < terms_.size(); ++t) {
      if (!nodes_[t].matched && (store.stopping() || !augment(store, t))) return false;
    }
    for (Node& node : nodes_) node.number = node.component = nobody;
    numbered_ = 0;
    for (std::uint32_t t = 0; t < terms_.size(); ++t) {
      if (nodes_[t].number == nobody) find_components(store, t);
    }
    return prune(store);
  }

 private:
  struct Node {
    Value value = 0;
    bool matched = false;
    /// Whether a path leads from here to a value that nobody holds.
    bool escapes = false;
    std::uint32_t parent = nobody;
    std::uint32_t number = nobody;
    std::uint32_t lowest = nobody;
    std::uint32_t component = nobody;
    Value cursor = 0;
  };

  /// The first call is at the root, where the domains are at their widest.
  void cover(const Store& store) {
    covered_ = true;
    Interval values{4 * max_value, -4 * max_value};
    for (const Term term : terms_) {
      values = {std::min(values.min, store.min(term)), std::max(values.max, store.max(term))};
    }
    holders_.cover(values, terms_.size());
  }

  /// Breadth-first search for a chain of terms that each pass a value on.
  bool augment(const Store& store, std::uint32_t root) {
    for (Node& node : nodes_) node.parent = nobody;
    nodes_[root].parent = root;
    work_.assign(1, root);
    for (std::size_t next = 0; next < work_.size(); ++next) {
      const std::uint32_t t = work_[next];
      for (Value v = store.min(terms_[t]); v <= store.max(terms_[t]);
           v = store.next(terms_[t], v)) {
        const std::uint32_t holder = holders_.of(v);
        if (holder == nobody) {
          pass_on(t, v, root);
          return true;
        }
        if (nodes_[holder].parent != nobody) continue;
        nodes_[holder].parent = t;
        work_.push_back(holder);
      }
    }
    return false;
  }

  void pass_on(std::uint32_t t, Value value, std::uint32_t root) {
    for (;; t = nodes_[t].parent) {
      holders_.set(value, t);
      std::swap(nodes_[t].value, value);
      if (t == root) break;
    }
    nodes_[root].matched = true;
  }

  void enter(const Store& store, std::uint32_t t) {
    Node& node = nodes_[t];
    node.number = node.lowest = numbered_++;
    node.escapes = false;
    node.cursor = store.min(terms_[t]);
    work_.push_back(t);
    path_.push_back(t);
  }

  /// Tarjan's algorithm without recursion. A term's edges stop mattering once it escapes, which
  /// bounds the work on a wide domain by the number of terms.
  void find_components(const Store& store, std::uint32_t root) {
    work_.clear();
    enter(store, root);
    while (!path_.empty()) {
      const std::uint32_t t = path_.back();
      Node& node = nodes_[t];
      if (node.escapes || node.cursor > store.max(terms_[t])) {
        leave(t);
        continue;
      }
      const std::uint32_t holder = holders_.of(node.cursor);
      if (holder != nobody && nodes_[holder].number == nobody) {
        enter(store, holder);
        continue;
      }
      node.escapes = holder == nobody || nodes_[holder].escapes;
      if (!node.escapes && nodes_[holder].component == nobody) {
        node.lowest = std::min(node.lowest, nodes_[holder].lowest);
      }
      node.cursor = store.next(terms_[t], node.cursor);
    }
  }

  void leave(std::uint32_t t) {
    path_.pop_back();
    if (nodes_[t].lowest != nodes_[t].number) return;
    for (std::uint32_t member = nobody; member != t; work_.pop_back()) {
      member = work_.back();
      nodes_[member].component = t;
      nodes_[member].escapes = nodes_[t].escapes;
    }
  }

  bool prune(Store& store) const {
    for (const Node& holder : nodes_) {
      if (holder.escapes) continue;
      if (store.stopping()) return false;
      for (std::size_t t = 0; t < terms_.size(); ++t) {
        if (nodes_[t].component != holder.component && !store.remove(terms_[t], holder.value)) {
          return false;
        }
      }
    }
    return true;
  }

  std::span<const Term> terms_;
  std::vector<Node> nodes_;
  Holders holders_;
  bool covered_ = false;
  std::uint32_t numbered_ = 0;
  std::vector<std::uint32_t> work_;
  std::vector<std::uint32_t> path_;
};

}  // namespace

std::unique_ptr<Propagator> all_different_domain(std::span<const Term> terms) {
  return std::make_unique<Matching>(terms);
}

}  // namespace csp::detail
