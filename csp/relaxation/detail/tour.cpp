// The rows of a circuit, which are made only when they are broken.

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

#include "csp/model/detail/rises.hpp"
#include "csp/relaxation/detail/linear_program.hpp"

namespace csp::detail {
namespace {

/// The node that stays out least, among some or among the others, and how much it does.
std::pair<double, std::size_t> most_visited(const Tour& tour, std::span<const std::size_t> nodes,
                                            bool among, std::span<const double> values) {
  std::vector<bool> inside(tour.arcs.size());
  for (const auto node : nodes) inside[node] = true;
  std::pair<double, std::size_t> best{HUGE_VAL, 0};
  for (std::size_t node = 0; node < inside.size(); ++node) {
    const auto loop = tour.arcs[node][node];
    if (inside[node] == among)
      best = std::min(best, {loop == Tour::no_arc ? 0 : values[loop], node});
  }
  return best;
}

/// The row that some nodes are left at least so often.
Row leaving_row(const Tour& tour, std::span<const std::size_t> nodes, Value times,
                std::span<const double> values) {
  Row row{.bound = std::ssize(nodes) - times};
  std::map<std::uint32_t, Value> factors;
  for (const auto from : nodes) {
    for (const auto to : nodes) {
      if (tour.arcs[from][to] != Tour::no_arc) ++factors[tour.arcs[from][to]];
    }
  }
  for (const bool among : {true, false}) {
    if (!tour.partial) break;
    const auto node = most_visited(tour, nodes, among, values).second;
    if (tour.arcs[node][node] != Tour::no_arc) --factors[tour.arcs[node][node]];
  }
  for (const auto& [column, factor] : factors) {
    if (factor != 0) row.entries.push_back({column, factor});
  }
  return row;
}

}  // namespace

void find_demands(const Model& model, const Store& root, std::span<const Term> next, Tour& tour) {
  const Rises rises(model, root);
  const std::size_t size = next.size();
  std::vector<std::vector<std::vector<Rise>>> on_arc(size, std::vector<std::vector<Rise>>(size));
  std::vector<std::optional<Var>> loads(size);
  for (std::size_t arc = 0; arc < size * size; ++arc) {
    const auto [from, to] = std::pair(arc / size, arc % size);
    if (tour.arcs[from][to] == Tour::no_arc) continue;
    on_arc[from][to] = rises.of(atom(next[from], Relation::equal, static_cast<Value>(to)));
    for (const Rise& rise : on_arc[from][to]) {
      if (!loads[to] && rise.from && rise.gain > 0 && root.min(rise.to) >= 0) loads[to] = rise.to;
    }
  }
  // A node's demand is the least that its load rises from a node that has one, or is from any
  // other.
  std::vector<Value> demands(size);
  Value capacity = 1;
  for (std::size_t to = 0; to < size; ++to) {
    const auto load = loads[to];
    if (!load) continue;
    demands[to] = root.max(*load);
    capacity = std::max(capacity, root.max(*load));
    for (std::size_t from = 0; from < size; ++from) {
      if (tour.arcs[from][to] == Tour::no_arc) continue;
      Value gain = loads[from] ? 0 : root.min(*load);
      for (const Rise& rise : on_arc[from][to]) {
        if (rise.to != *load || (loads[from] && rise.from != loads[from])) continue;
        gain = std::max(gain, rise.gain + (rise.from && !loads[from] ? root.min(*rise.from) : 0));
      }
      demands[to] = std::min(demands[to], gain);
    }
  }
  tour.demands = std::move(demands);
  tour.capacity = capacity;
}

/// Grows a set from each node, by the node that is tied to it most, and keeps the worst set.
std::vector<Row> Tour::cuts(std::span<const double> values) const {
  const std::size_t size = arcs.size();
  const auto flow = [&](std::size_t from, std::size_t to) {
    return arcs[from][to] == no_arc ? 0 : values[arcs[from][to]];
  };
  std::set<std::pair<std::vector<std::size_t>, Value>> found;
  for (std::size_t start = 0; start < 2 * size; ++start) {
    const bool loaded = start >= size;
    if (loaded && demands[start % size] == 0) continue;
    std::vector<std::size_t> nodes;
    std::vector<double> ties(size);
    for (std::size_t node = 0; node < size; ++node)
      ties[node] = loaded && demands[node] == 0 ? -1e9 : 0;
    double inside = 0;
    Wide demand = 0;
    std::tuple<double, std::size_t, Value> worst{0.02, 0, 0};
    for (auto node = start % size; nodes.size() + 1 < size && ties[node] >= 0;
         node = static_cast<std::size_t>(std::ranges::max_element(ties) - ties.begin())) {
      inside += std::exchange(ties[nodes.emplace_back(node)], -1e9);
      for (std::size_t other = 0; other < size; ++other)
        ties[other] += flow(node, other) + flow(other, node);
      demand += loaded ? demands[node] : 0;
      const auto times =
          static_cast<Value>(std::clamp<Wide>((demand + capacity - 1) / capacity, 1, size));
      inside += flow(node, node);
      double excess = inside - static_cast<double>(std::ssize(nodes) - times);
      if (partial && excess > std::get<0>(worst)) {
        excess -= most_visited(*this, nodes, true, values).first +
                  most_visited(*this, nodes, false, values).first;
      }
      if (excess > std::get<0>(worst) + 1e-6) worst = {excess, nodes.size(), times};
    }
    nodes.resize(std::get<1>(worst));
    std::ranges::sort(nodes);
    if (!nodes.empty()) found.emplace(std::move(nodes), std::get<2>(worst));
  }
  std::vector<Row> rows;
  rows.reserve(found.size());
  for (const auto& [nodes, times] : found) rows.push_back(leaving_row(*this, nodes, times, values));
  return rows;
}

}  // namespace csp::detail
