// Each variable x has a node for x and one for -x. An arc of length c from p to q says q <= p + c,
// so a cycle of negative length says that a number is less than itself.

#include <algorithm>
#include <queue>

#include "csp/base/detail/lists.hpp"
#include "csp/detail/presolve.hpp"
#include "csp/model/detail/structure.hpp"

namespace csp::detail {
namespace {

struct DifferenceArc {
  std::uint32_t head;
  Value length;
};

using DifferenceArcs = ByVariable<DifferenceArc>;

bool is_slow_to_empty(Interval domain) { return domain.size() > 64; }

class DifferenceReader final : public Parts {
 public:
  explicit DifferenceReader(const Model& model) : bounds_(stated_bounds(model)) {}

  DifferenceArcs::Entries read(const Model& model, const Budget& budget) && {
    for (const auto& constraint : model.constraints()) {
      if (budget.stopped()) break;
      if (constraint->decompose(*this)) continue;
      const auto vars = constraint->variables();
      if (std::ranges::count_if(vars, [&](Var var) { return is_wide(var); }) < 2) continue;
      for (const SumBound& sum : sum_bounds_of(LibraryCall(*constraint), bounds_)) add(sum);
    }
    return std::move(arcs_);
  }

  void atom(const Atom& /*atom*/) override {}
  void all_different(std::span<const Term> /*terms*/) override {}
  void at_most(std::span<const Var> vars, Term limit) override {
    if (!is_wide(limit.var())) return;
    for (const Var var : vars) add(SumBound::between(var, limit));
  }

 private:
  [[nodiscard]] bool is_wide(Var var) const { return is_slow_to_empty(bounds_[var.index()]); }

  static std::uint32_t node(Linear::Multiple multiple) {
    return 2 * multiple.var.index() + (multiple.factor < 0 ? 1 : 0);
  }

  /// The least value of that node.
  [[nodiscard]] Value least(Linear::Multiple multiple) const {
    const Interval range = bounds_[multiple.var.index()];
    return multiple.factor > 0 ? range.min : -range.max;
  }

  /// Any two multiples with factors of one size make an arc, with the rest at their least.
  void add(const SumBound& sum) {
    constexpr std::size_t most_paired = 6;
    constexpr Value longest = 4 * max_value;
    auto wide = sum.multiples;
    std::erase_if(wide, [&](const auto& multiple) { return !is_wide(multiple.var); });
    if (wide.size() > most_paired) return;
    const Wide slack = sum.slack(bounds_);
    for (const auto& p : wide) {
      for (const auto& q : wide) {
        const Value size = std::abs(p.factor);
        if (&p == &q || std::abs(q.factor) != size) continue;
        // Rounding a negative slack up, and a length beyond the range, only weaken the arc.
        const Wide length = slack / size + least(p) + least(q);
        if (length > longest) continue;
        arcs_.push_back(
            {node(p) ^ 1, {node(q), static_cast<Value>(std::max<Wide>(length, -longest))}});
      }
    }
  }

  std::vector<Interval> bounds_;
  DifferenceArcs::Entries arcs_;
};

/// Bellman-Ford with Tarjan's subtree disassembly: when a node comes nearer, all below it leave the
/// tree of shortest paths. So a cycle is seen as it closes, and a long chain takes linear time.
class NegativeCycleSearch {
 public:
  NegativeCycleSearch(std::uint32_t nodes, const DifferenceArcs::Entries& arcs)
      : arcs_(nodes, arcs), work_(1'000'000 + 64 * arcs.size()), nodes_(nodes + 1) {
    const std::uint32_t root = nodes;
    nodes_[root].next = nodes_[root].previous = root;
    for (std::uint32_t node = 0; node < nodes; ++node) hang(node, root);
  }

  bool finds_one(const Budget& budget) {
    for (std::uint64_t done = 0; !queue_.empty() && done < work_ && !budget.stopped();) {
      const std::uint32_t tail = queue_.front();
      queue_.pop();
      nodes_[tail].queued = false;
      if (nodes_[tail].depth == 0) continue;
      done += arcs_[tail].size();
      for (const auto [head, length] : arcs_[tail]) {
        const Wide distance = nodes_[tail].distance + length;
        if (distance >= nodes_[head].distance) continue;
        if (head == tail || cut_finds(head, tail)) return true;
        nodes_[head].distance = distance;
        hang(head, tail);
      }
    }
    return false;
  }

 private:
  /// The tree is a ring of its nodes in preorder. The root, and a node outside, have depth 0.
  struct Node {
    Wide distance = 0;
    std::uint32_t depth = 0;
    std::uint32_t previous = 0;
    std::uint32_t next = 0;
    bool queued = false;
  };

  void link(std::uint32_t first, std::uint32_t second) {
    nodes_[first].next = second;
    nodes_[second].previous = first;
  }

  void hang(std::uint32_t node, std::uint32_t parent) {
    nodes_[node].depth = nodes_[parent].depth + 1;
    link(node, nodes_[parent].next);
    link(parent, node);
    if (!std::exchange(nodes_[node].queued, true)) queue_.push(node);
  }

  /// Takes a subtree out. Returns whether `sought` was in it.
  bool cut_finds(std::uint32_t top, std::uint32_t sought) {
    if (nodes_[top].depth == 0) return false;
    std::uint32_t node = nodes_[top].next;
    for (; nodes_[node].depth > nodes_[top].depth; node = nodes_[node].next) {
      if (node == sought) return true;
      nodes_[node].depth = 0;
    }
    link(nodes_[top].previous, node);
    return false;
  }

  DifferenceArcs arcs_;
  std::uint64_t work_;
  std::vector<Node> nodes_;
  std::queue<std::uint32_t> queue_;
};

}  // namespace

bool has_cycle_of_differences(const Model& model, const Budget& budget) {
  if (std::ranges::none_of(model.domains(), is_slow_to_empty)) return false;
  const auto arcs = DifferenceReader(model).read(model, budget);
  const auto nodes = static_cast<std::uint32_t>(2 * model.variable_count());
  return !arcs.empty() && NegativeCycleSearch(nodes, arcs).finds_one(budget);
}

}  // namespace csp::detail
