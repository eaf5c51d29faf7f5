// Counts exact covers. The primary items are covered in a fixed order, so a partial cover is just
// the set of its items, and its *layer* is the first that it lacks. Partial covers wait in a list
// for each layer. Those with the same items have the same future, so they are merged, with a count.

#include <algorithm>
#include <optional>

#include "csp/base/detail/lists.hpp"
#include "csp/packed/detail/cover.hpp"

namespace csp::detail {
namespace {

using Items = Cover::Items;

/// The options whose first item is one and the same.
class Layer {
 public:
  /// The items that no option of this or a later layer has, and the primary ones among those.
  Items settled;
  Items due;
  /// Each with its weight.
  std::vector<Partial> options;

  /// For each 64 options, and each byte of the items that matters, a table says which of them fit
  /// each value of the byte.
  void tabulate() {
    Items used;
    for (const Partial& option : options) used = used | option.items;
    for (std::uint32_t byte = 0; byte < Cover::max_items / 8; ++byte) {
      if (byte_of(used, byte) != 0) bytes_.push_back(byte);
    }
    for (std::size_t first = 0; first < options.size(); first += 64) {
      const auto page = std::span(options).subspan(first).first(
          std::min<std::size_t>(64, options.size() - first));
      std::array<std::uint64_t, Cover::max_items> having{};
      for (std::size_t i = 0; i < page.size(); ++i) {
        page[i].items.for_each([&](std::uint32_t item) { having[item] |= std::uint64_t{1} << i; });
      }
      for (const auto byte : bytes_) {
        auto& table = tables_.emplace_back();
        table[0] = ~std::uint64_t{0} >> (64 - page.size());
        for (std::size_t bit = 0, size = 1; bit < 8; ++bit, size *= 2) {
          for (std::size_t i = 0; i < size; ++i)
            table[size + i] = table[i] & ~having[8 * byte + bit];
        }
      }
    }
  }

  /// Runs `visit` on each extension of the partial covers. Neither loop has a branch that depends
  /// on one of them: each round takes one more option for all that still have one.
  template <typename Visit>
  void extend(std::span<const Partial> partials, const Visit& visit) const {
    struct Pending {
      const Partial* partial;
      std::uint64_t options;
    };
    std::array<Pending, most_at_once> pending;  // NOLINT(*-member-init)
    const auto* tables = tables_.data();
    for (std::size_t first = 0; first < options.size(); first += 64, tables += bytes_.size()) {
      std::size_t count = 0;
      for (const Partial& partial : partials) {
        auto fitting = (partial.items & due) == due ? ~std::uint64_t{0} : 0;
        for (const auto* table = tables; const auto byte : bytes_) {
          fitting &= (*table++)[byte_of(partial.items, byte)];
        }
        pending[count] = {&partial, fitting};
        count += fitting != 0 ? 1 : 0;
      }
      while (count > 0) {
        for (const auto [partial, fitting] : std::span(pending).first(std::exchange(count, 0))) {
          const Partial& option =
              options[first + static_cast<std::size_t>(std::countr_zero(fitting))];
          visit(Partial{partial->items | option.items, partial->count * option.count});
          pending[count] = {partial, fitting & (fitting - 1)};
          count += (fitting & (fitting - 1)) != 0 ? 1 : 0;
        }
      }
    }
  }

  static constexpr std::size_t most_at_once = 256;

 private:
  static std::uint8_t byte_of(const Items& items, std::uint32_t byte) {
    static_assert(std::endian::native == std::endian::little);
    return reinterpret_cast<const std::uint8_t*>(items.words.data())[byte];
  }

  std::vector<std::uint32_t> bytes_;
  std::vector<std::array<std::uint64_t, 256>> tables_;
};

class CoverWorker final : public CountJob::Worker {
 public:
  CoverWorker(std::span<const Layer> layers, std::span<const std::vector<Partial>> units,
              std::size_t symmetries, const Budget& budget)
      : layers_(layers),
        units_(units),
        symmetries_(symmetries),
        budget_(budget),
        waiting_(Cover::max_items + 1) {}

  std::optional<Count> count(std::size_t unit) override {
    total_ = 0;
    for (const Partial& prefix : units_[unit]) file(prefix);
    drain(0, 0);
    return budget_.stopped() ? std::nullopt : std::optional(total_);
  }

  [[nodiscard]] Stats stats() const override {
    return {
        .method = Method::packed, .kernel = "cover", .nodes = nodes_, .symmetries = symmetries_};
  }

 private:
  /// A count must leave room for the weight of the pivot's option.
  static constexpr std::uint64_t most_merged = std::uint64_t{1} << 47;
  static constexpr std::size_t least_room = 1 << 12;
  static constexpr std::size_t most_room = 1 << 22;

  void file(const Partial& partial) {
    waiting_[partial.items.first_missing()].push_back(partial);
    ++held_;
  }

  /// Finishes all that waits from a layer on. When too many wait, the later layers go first, with
  /// half the room.
  void drain(std::size_t layer, int depth) {
    std::size_t before = 0;
    for (std::size_t earlier = 0; earlier < layer; ++earlier) before += waiting_[earlier].size();
    for (; layer < waiting_.size() && !budget_.stopped(); ++layer) {
      auto& list = waiting_[layer];
      if (layer >= layers_.size()) {
        for (const Partial& whole : list) total_ += whole.count;
        held_ -= list.size();
        list.clear();
        continue;
      }
      merge(layers_[layer], list);
      nodes_ += list.size();
      while (!list.empty() && !budget_.stopped()) {
        const auto some = std::span(list).last(std::min(list.size(), Layer::most_at_once));
        layers_[layer].extend(some, [&](const Partial& partial) { file(partial); });
        list.resize(list.size() - some.size());
        held_ -= some.size();
        const auto room = std::max(room_ >> std::min(depth, 16), least_room);
        if (!list.empty() && held_ - before - list.size() > room) drain(layer + 1, depth + 1);
      }
      if (list.capacity() > 8 * least_room) list.shrink_to_fit();
    }
  }

  /// The room grows while merging pays. While it does not, only a sample of the lists is tried.
  void merge(const Layer& layer, std::vector<Partial>& list) {
    if (list.size() < 2 || (!merging_ && ++skipped_ % 16 != 0)) return;
    const int bits = std::bit_width(list.size() + list.size() / 2);
    slots_.assign(std::size_t{1} << bits, 0);
    const auto slot_of = [&](const Partial& partial) {
      const auto [low, high] = (partial.items | layer.settled).words;
      return ((low * 0x9e3779b97f4a7c15 ^ high ^ low >> 32) * 0xbf58476d1ce4e5b9) >> (64 - bits);
    };
    const Items matters = ~layer.settled | layer.due;
    std::uint32_t kept = 0;
    for (std::size_t i = 0; i < list.size(); ++i) {
      __builtin_prefetch(&slots_[slot_of(list[std::min(i + 16, list.size() - 1)])]);
      const Partial partial = list[i];
      auto slot = slot_of(partial);
      while (slots_[slot] != 0 &&
             (list[slots_[slot] - 1].items & matters) != (partial.items & matters)) {
        slot = (slot + 1) & (slots_.size() - 1);
      }
      if (slots_[slot] != 0 && list[slots_[slot] - 1].count + partial.count < most_merged) {
        list[slots_[slot] - 1].count += partial.count;
      } else {
        list[kept] = partial;
        slots_[slot] = ++kept;
      }
    }
    tried_ += list.size();
    saved_ += list.size() - kept;
    held_ -= list.size() - kept;
    list.resize(kept);
    if (tried_ < room_) return;
    merging_ = saved_ * 16 > tried_;
    room_ = std::clamp(merging_ ? 2 * room_ : room_ / 2, 4 * least_room, most_room);
    tried_ = saved_ = 0;
  }

  std::span<const Layer> layers_;
  std::span<const std::vector<Partial>> units_;
  std::size_t symmetries_;
  const Budget& budget_;
  std::vector<std::vector<Partial>> waiting_;
  std::size_t held_ = 0;
  std::size_t room_ = 4 * least_room;
  std::vector<std::uint32_t> slots_;
  bool merging_ = true;
  std::size_t skipped_ = 0;
  std::size_t tried_ = 0;
  std::size_t saved_ = 0;
  Count total_;
  std::uint64_t nodes_ = 0;
};

class CoverJob final : public CountJob {
 public:
  CoverJob(const SymmetryGroup& symmetries, const Cover& cover, const Cutting& cutting,
           const Run& run)
      : layers_(cover.primaries) {
    const CoverOrders orders(cover, symmetries);
    order_ = cutting.recipe != nullptr ? recalled_order(*cutting.recipe) : orders.best();
    for (auto layer = layers_.begin(); auto& options : orders.layers(order_)) {
      for (const Partial& option : options)
        symmetries_ = std::max<std::size_t>(symmetries_, option.count);
      (layer++)->options = std::move(options);
    }
    close_layers();
    cut(cutting, run);
  }

  [[nodiscard]] std::size_t units() const override { return units_.size(); }

  [[nodiscard]] std::unique_ptr<Worker> worker(const Budget& budget) const override {
    return std::make_unique<CoverWorker>(layers_, units_, symmetries_, budget);
  }

  [[nodiscard]] Recipe recipe() const override {
    Recipe recipe{std::string(cover_scheme), {depth_, std::ssize(units_), order_.pivot}};
    recipe.numbers.insert(recipe.numbers.end(), order_.items.begin(), order_.items.end());
    return recipe;
  }

  void describe(Digest& digest) const override {
    for (const auto& unit : units_) {
      for (const auto& [items, count] : unit) digest.add(items.words[0], items.words[1], count);
    }
    for (const Layer& layer : layers_) {
      for (const auto& [items, count] : layer.options)
        digest.add(items.words[0], items.words[1], count);
    }
  }

 private:
  static constexpr std::size_t most_units = 4096;

  [[nodiscard]] CoverOrder recalled_order(const Recipe& recipe) const {
    const auto item = [&](std::size_t index) {
      return static_cast<std::uint32_t>(recipe.number(index, 0, std::ssize(layers_) - 1));
    };
    CoverOrder order{.pivot = item(2)};
    while (order.items.size() < layers_.size()) order.items.push_back(item(3 + order.items.size()));
    if (has_repeat(order.items)) throw OtherCut();
    return order;
  }

  void close_layers() {
    Items primary;
    for (std::uint32_t item = 0; item < layers_.size(); ++item) primary.add(item);
    Items later;
    for (auto left = layers_.size(); left > 0; --left) {
      auto& layer = layers_[left - 1];
      for (const Partial& option : layer.options) later = later | option.items;
      layer.settled = ~later;
      layer.due = primary & ~later;
      layer.tabulate();
    }
  }

  /// Nothing merges from one unit to the next, so there are no more of them than are needed.
  void cut(const Cutting& cutting, const Run& run) {
    const Recipe* recipe = cutting.recipe;
    const auto units = static_cast<std::size_t>(
        recipe != nullptr ? recipe->number(1, 1, most_units)
        : cutting.fine    ? 256
                          : std::min<std::int64_t>(3 * run.threads - 2, most_units));
    const auto most_depth =
        recipe != nullptr ? recipe->number(0, 0, std::ssize(layers_)) : std::ssize(layers_);
    std::vector<Partial> prefixes{{{}, 1}};
    for (; depth_ < most_depth && (recipe != nullptr || prefixes.size() < 16 * units - 15);
         ++depth_) {
      for (const Partial& prefix : std::exchange(prefixes, {})) {
        if (run.budget.stopped()) break;
        if (const auto layer = prefix.items.first_missing(); layer < layers_.size()) {
          layers_[layer].extend({&prefix, 1},
                                [&](const Partial& next) { prefixes.push_back(next); });
        } else {
          prefixes.push_back(prefix);
        }
        if (recipe != nullptr && prefixes.size() > 1 << 28) throw OtherCut();
      }
    }
    units_.resize(units);
    for (std::size_t i = 0; i < prefixes.size(); ++i)
      units_[i * units / prefixes.size()].push_back(prefixes[i]);
  }

  std::vector<Layer> layers_;
  CoverOrder order_;
  std::size_t symmetries_ = 1;
  std::int64_t depth_ = 0;
  std::vector<std::vector<Partial>> units_;
};

}  // namespace

std::unique_ptr<CountJob> cover_job(const SymmetryGroup& symmetries, const Cover& cover,
                                    const Cutting& cutting, const Run& run) {
  return std::make_unique<CoverJob>(symmetries, cover, cutting, run);
}

}  // namespace csp::detail
