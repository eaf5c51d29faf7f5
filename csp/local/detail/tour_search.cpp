#include "csp/local/detail/tour_search.hpp"

#include <algorithm>
#include <numeric>

namespace csp::detail {
namespace {

/// To take out a node that passes no load on would join two routes. So it stays, as does one that
/// has only one way in or out.
std::vector<bool> anchors_of(const Arcs& arcs) {
  struct Side {
    int ways = 0;
    bool loaded = false;
  };
  std::vector<Side> in(arcs.size());
  std::vector<Side> out(arcs.size());
  for (std::uint32_t arc = 0; arc < arcs.costs.size(); ++arc) {
    if (arcs.costs[arc] == arcs.missing) continue;
    const bool loaded = std::ranges::any_of(arcs.growths[arc], &Arcs::Growth::from);
    for (Side* side : {&out[arc / arcs.size()], &in[arc % arcs.size()]})
      *side = {side->ways + 1, side->loaded || loaded};
  }
  const bool has_loads = std::ranges::any_of(in, &Side::loaded);
  const auto holds = [&](Side side) { return side.ways == 1 || side.loaded != has_loads; };
  std::vector<bool> anchors(arcs.size());
  for (std::uint32_t node = 0; node < arcs.size(); ++node)
    anchors[node] = holds(in[node]) || holds(out[node]);
  return anchors;
}

}  // namespace

TourSearch::TourSearch(Arcs arcs, std::uint64_t seed)
    : arcs_(std::move(arcs)),
      random_(seed),
      near_(arcs_.size(), std::vector<Node>(arcs_.size())),
      anchored_(anchors_of(arcs_)),
      cold_at_(std::uint64_t{50} * arcs_.size()) {
  const Node size = arcs_.size();
  for (Node node = 0; node < size; ++node) {
    std::iota(near_[node].begin(), near_[node].end(), 0);
    std::ranges::stable_sort(near_[node], {}, [&](Node other) {
      return other == node ? -1 : std::min(cost(node, other), cost(other, node));
    });
    const double step = cost(node, near_[node][std::min<Node>(size / 2, 10)]);
    if (step < arcs_.missing) scale_ += step / size;
  }

  // The first tour has the anchors alone, each followed by the cheapest that is left.
  first_ =
      static_cast<Node>(std::find(anchored_.begin(), anchored_.end(), true) - anchored_.begin());
  anchored_[first_ %= size] = true;
  auto& next = current_.next = std::vector(size, out);
  for (Node last = first_; next[last] == out; last = next[last]) {
    next[last] = first_;
    for (Node node = 0; node < size; ++node) {
      if (!anchored_[node] || next[node] != out) continue;
      if (next[last] == first_ || cost(last, node) < cost(last, next[last])) next[last] = node;
    }
  }
}

bool TourSearch::advance(std::uint64_t work) {
  const double before = best_.cost;
  for (const std::uint64_t end = work_ + work; work_ < end;) move();
  return best_.cost < before;
}

std::vector<Atom> TourSearch::best() const {
  std::vector<Atom> arcs;
  arcs.reserve(best_.next.size());
  for (const Node to : best_.next)
    arcs.push_back(atom(arcs_.next[arcs.size()], Relation::equal, to));
  return arcs;
}

double TourSearch::temperature() const {
  const double cooled =
      static_cast<double>(moves_ - hot_at_) / static_cast<double>(cold_at_ - hot_at_);
  return scale_ * std::pow(0.02, cooled);
}

void TourSearch::move() {
  if (++moves_ == cold_at_) {
    hot_at_ = std::exchange(cold_at_, 2 * cold_at_);
  }
  work_ += 20 + arcs_.size();
  trial_.next = current_.next;
  ruin();
  if (!relabel()) return;
  recreate();
  trial_.cost = 0;
  for (Node node = 0; node < arcs_.size(); ++node)
    trial_.cost += trial_.next[node] == out ? arcs_.missing : cost(node, trial_.next[node]);
  const double chance = static_cast<double>(random_.below(1 << 30) + 1) / (1 << 30);
  if (trial_.cost > current_.cost - temperature() * std::log(chance)) return;
  std::swap(current_, trial_);
  if (current_.cost < std::min(best_.cost, arcs_.missing)) best_ = current_;
}

void TourSearch::ruin() {
  auto& next = trial_.next;
  std::vector<Node> before(next.size());
  for (Node node = 0; node < next.size(); ++node) {
    if (next[node] != out) before[next[node]] = node;
  }
  auto stretches = 1 + random_.below(4);
  for (Node node : near_[random_.below(next.size())]) {
    if (anchored_[node] || next[node] == out) continue;
    auto length = 1 + random_.below(8);
    for (auto back = random_.below(length); back > 0 && !anchored_[before[node]]; --back)
      node = before[node];
    const Node tail = before[node];
    for (; length > 0 && !anchored_[node]; --length) node = std::exchange(next[node], out);
    next[tail] = node;
    before[node] = tail;
    if (--stretches == 0) break;
  }
}

void TourSearch::recreate() {
  loose_.clear();
  for (Node node = 0; node < arcs_.size(); ++node) {
    if (trial_.next[node] == out) loose_.push_back(node);
  }
  random_.shuffle(loose_);
  // Often the nodes that are far from the first anchor go first, or those that are near.
  if (const auto order = random_.below(4); order < 2) {
    std::ranges::stable_sort(loose_, {},
                             [&](Node node) { return (order == 0 ? -1 : 1) * cost(first_, node); });
  }
  for (const Node node : loose_) insert(node);
}

/// It overlooks a place now and then, so that it does not always rebuild the same tour.
void TourSearch::insert(Node node) {
  auto& next = trial_.next;
  places_.clear();
  for (Node tail = 0; tail < next.size(); ++tail) {
    if (next[tail] == out) continue;
    const double detour = cost(tail, node) + cost(node, next[tail]) - cost(tail, next[tail]);
    if (detour < arcs_.missing / 2) places_.emplace_back(detour, tail);
  }
  work_ += next.size() / 4;
  while (!places_.empty()) {
    const auto cheapest = std::ranges::min_element(places_);
    const Node tail = cheapest->second;
    *cheapest = places_.back();
    places_.pop_back();
    work_ += places_.size() / 8;
    if (!places_.empty() && random_.below(64) == 0) continue;
    next[node] = std::exchange(next[tail], node);
    old_labels_.clear();
    if (carry(tail, 2)) return;
    for (; !old_labels_.empty(); old_labels_.pop_back())
      labels_[old_labels_.back().first] = old_labels_.back().second;
    next[tail] = std::exchange(next[node], out);
  }
}

bool TourSearch::relabel() {
  labels_.resize(arcs_.labels.size());
  std::ranges::transform(arcs_.labels, labels_.begin(), &Interval::min);
  old_labels_.clear();
  work_ += labels_.size() / 8;
  return carry(first_,
               trial_.next.size() - static_cast<std::size_t>(std::ranges::count(trial_.next, out)));
}

bool TourSearch::carry(Node node, std::size_t changed) {
  // What still grows in a second lap would never stop.
  for (std::size_t step = 0; step < 2 * trial_.next.size(); ++step) {
    const std::size_t raised = old_labels_.size();
    for (const auto [to, from, gain] : arcs_.growths[arcs_.arc(node, trial_.next[node])]) {
      const Value least = labels_[from] + gain;
      if (least > arcs_.labels[to].max) return false;
      if (least > labels_[to]) old_labels_.emplace_back(to, std::exchange(labels_[to], least));
    }
    if (step + 1 >= changed && old_labels_.size() == raised) return true;
    node = trial_.next[node];
    ++work_;
  }
  return false;
}

}  // namespace csp::detail
