// The order in which a cover's items are covered, and the use of its symmetries.

#include <algorithm>
#include <numeric>

#include "csp/base/random.hpp"
#include "csp/packed/detail/cover.hpp"

namespace csp::detail {
namespace {

using Items = Cover::Items;
using Order = std::vector<std::uint32_t>;

/// Each next item is the one with the fewest options left or, for a `narrow` order, the one whose
/// options reach the fewest new items. Then dead ends show soon, and many partial covers merge.
Order greedy_order(const Cover& cover, bool narrow) {
  Order order(cover.primaries);
  std::iota(order.begin(), order.end(), 0U);
  auto options = cover.options;
  Items touched;
  for (auto next = order.begin(); next != order.end(); ++next) {
    std::array<Items, Cover::max_items> reach{};
    std::array<int, Cover::max_items> count{};
    for (const auto& option : options) {
      option.items.for_each([&](std::uint32_t item) {
        reach[item] = reach[item] | option.items;
        ++count[item];
      });
    }
    const auto best = std::ranges::min_element(next, order.end(), {}, [&](std::uint32_t item) {
      const int fresh = (reach[item] & ~touched).size();
      return narrow ? std::pair(fresh, count[item]) : std::pair(count[item], fresh);
    });
    std::rotate(next, best, best + 1);
    touched = touched | reach[*next];
    std::erase_if(options, [&](const auto& option) { return option.items.has(*next); });
  }
  return order;
}

/// Estimates the partial covers from a sample of those of each size.
double tree_size(const CoverLayers& layers) {
  constexpr std::size_t sample_size = 200;
  Random random(0);
  std::vector<Items> sample(1);
  double total = 0;
  for (double each = 1; !sample.empty();) {
    total += each * static_cast<double>(sample.size());
    for (const Items items : std::exchange(sample, {})) {
      if (items.first_missing() >= layers.size()) continue;
      for (const Partial& option : layers[items.first_missing()]) {
        if ((option.items & items) == Items{}) sample.push_back(option.items | items);
      }
    }
    if (sample.size() <= sample_size) continue;
    each *= static_cast<double>(sample.size()) / sample_size;
    random.shuffle(sample);
    sample.resize(sample_size);
  }
  return total;
}

}  // namespace

CoverOrders::CoverOrders(const Cover& cover, const SymmetryGroup& group) : cover_(cover) {
  constexpr std::uint32_t none = UINT32_MAX;
  if (group.elements.empty()) return;
  std::vector option_of(group.elements.front().size(), none);
  for (std::uint32_t i = 0; i < cover.options.size(); ++i) option_of[cover.options[i].choice] = i;
  for (const Permutation& element : group.elements) {
    Permutation images;
    for (const auto& option : cover.options) images.push_back(option_of[element[option.choice]]);
    if (std::ranges::count(images, none) == 0) group_.push_back(std::move(images));
  }
}

std::vector<std::uint32_t> CoverOrders::options_of(std::uint32_t item) const {
  std::vector<std::uint32_t> own;
  for (std::uint32_t i = 0; i < cover_.options.size(); ++i) {
    if (cover_.options[i].items.has(item)) own.push_back(i);
  }
  return own;
}

std::vector<std::uint32_t> CoverOrders::weights(std::uint32_t pivot,
                                                std::span<const std::uint32_t> own) const {
  std::vector<std::uint32_t> weights(cover_.options.size(), 1);
  std::vector<const Permutation*> keeping;
  for (const Permutation& images : group_) {
    const auto stays = [&](auto option) { return cover_.options[images[option]].items.has(pivot); };
    if (std::ranges::all_of(own, stays)) keeping.push_back(&images);
  }
  for (const auto option : own) {
    if (weights[option] == 0) continue;
    for (const Permutation* images : keeping) {
      if ((*images)[option] != option)
        weights[option] += std::exchange(weights[(*images)[option]], 0);
    }
  }
  return weights;
}

CoverOrder CoverOrders::best() const {
  // The pivot is the item that loses the greatest share of its options, and has the fewest.
  CoverOrder best;
  std::pair<double, double> least{1, 0};
  for (std::uint32_t item = 0; item < cover_.primaries && group_.size() > 1; ++item) {
    const auto own = options_of(item);
    const auto all = static_cast<double>(own.size());
    const std::pair rank(1 - static_cast<double>(std::ranges::count(weights(item, own), 0U)) / all,
                         all);
    if (rank >= least) continue;
    least = rank;
    best.pivot = item;
  }
  double smallest = 0;
  const auto offer = [&](const Order& items) {
    const double size = tree_size(layers({items, best.pivot}));
    if (!best.items.empty() && size >= smallest) return;
    smallest = size;
    best.items = items;
  };
  for (const bool narrow : {true, false}) {
    Order items = greedy_order(cover_, narrow);
    offer(items);
    const auto pivot = std::ranges::find(items, best.pivot);
    std::rotate(items.begin(), pivot, pivot + 1);
    offer(items);
  }
  return best;
}

CoverLayers CoverOrders::layers(const CoverOrder& order) const {
  std::array<std::uint32_t, Cover::max_items> place{};
  std::iota(place.begin(), place.end(), 0U);
  for (std::uint32_t i = 0; i < order.items.size(); ++i) place[order.items[i]] = i;
  std::vector<Items> items(cover_.options.size());
  for (std::size_t i = 0; i < items.size(); ++i) {
    cover_.options[i].items.for_each([&](std::uint32_t item) { items[i].add(place[item]); });
  }
  // Of each orbit, the option is kept that the other items meet first.
  auto own = options_of(order.pivot);
  Items pivot;
  pivot.add(place[order.pivot]);
  std::ranges::stable_sort(own, {},
                           [&](auto option) { return (~items[option] | pivot).first_missing(); });
  const auto weight = weights(order.pivot, own);

  CoverLayers layers(cover_.primaries);
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (weight[i] > 0) layers[(~items[i]).first_missing()].push_back({items[i], weight[i]});
  }
  return layers;
}

}  // namespace csp::detail
