#include "csp/packed/detail/leans.hpp"

#include <algorithm>
#include <utility>

namespace csp::detail {

class Leans::Finder {
 public:
  Finder(const Masks& masks, const Cut& cut) : masks_(masks), cut_(cut) {}

  /// Nothing is assumed of `turn`: each property that the count rests on is checked.
  [[nodiscard]] std::optional<Leans> attempt(const ChoiceImages& turn,
                                             std::span<const KeySymmetry> keeping) const {
    const auto weighted = std::min(cut_.quarters[1].size(), most_weighted);
    Leans leans;
    leans.levels_ = 1U << (weighted - 1);
    leans.own_ = tabulate([&](std::uint32_t var, std::uint32_t value) {
      const auto away = side(var) > 0 ? cut_.half_size - 1 - var : var - cut_.middle.end;
      Weights weights{};
      if (side(var) != 0 && away < weighted) {
        weights[side(var) > 0 ? 0 : 1] =
            side(turn[var][value].first) * (1 << (weighted - 1 - away));
      }
      return weights;
    });
    const Table image = after(turn, leans.own_);

    bool holds = same_levels(after(turn, image), leans.own_);
    for_each_choice([&](std::uint32_t var, std::uint32_t value) {
      if (side(var) != 0)
        leans.of_resource_[resource(var, value)] = times(side(var), image[var][value]);
    });
    for_each_choice([&](std::uint32_t var, std::uint32_t value) {
      holds =
          holds && image[var][value] == times(side(var), leans.of_resource_[resource(var, value)]);
    });
    for (const KeySymmetry& symmetry : keeping) {
      const MaskSymmetry& map = symmetry.on_choices;
      for (const Table* table : {&std::as_const(leans.own_), &image}) {
        const auto moved = [&](std::uint32_t var, std::uint32_t value) {
          return (*table)[map.var_image[var]][map.value_image[var][value]];
        };
        holds = holds && same_levels(tabulate(moved), *table);
      }
    }
    // A symmetry that keeps the levels would gain nothing.
    return holds && !same_levels(image, leans.own_) ? std::optional(leans) : std::nullopt;
  }

 private:
  static constexpr std::uint32_t most_weighted = 6;

  [[nodiscard]] int side(std::uint32_t var) const {
    return var < cut_.half_size ? 1 : cut_.middle.contains(var) ? 0 : -1;
  }

  [[nodiscard]] std::size_t resource(std::uint32_t var, std::uint32_t value) const {
    return static_cast<std::size_t>(std::countr_zero(cut_.spine_bits[var][value]));
  }

  static Weights times(int factor, Weights weights) {
    return {factor * weights[0], factor * weights[1]};
  }

  void for_each_choice(const auto& visit) const {
    for (std::uint32_t var = 0; var < masks_.size(); ++var) {
      for_each_bit(masks_.domain(var), [&](std::uint32_t value) { visit(var, value); });
    }
  }

  [[nodiscard]] Table tabulate(const auto& weights_of) const {
    Table table(masks_.size());
    for_each_choice([&](auto var, auto value) { table[var][value] = weights_of(var, value); });
    return table;
  }

  /// The weights of each choice's image.
  [[nodiscard]] Table after(const ChoiceImages& turn, const Table& table) const {
    return tabulate([&](std::uint32_t var, std::uint32_t value) {
      return table[turn[var][value].first][turn[var][value].second];
    });
  }

  /// Whether the two leans of one table are those of the other, but for their signs and order.
  [[nodiscard]] bool same_levels(const Table& a, const Table& b) const {
    const auto alike = [&](std::size_t of_a, std::size_t of_b) {
      bool same = true;
      bool opposite = true;
      for_each_choice([&](std::uint32_t var, std::uint32_t value) {
        same = same && a[var][value][of_a] == b[var][value][of_b];
        opposite = opposite && a[var][value][of_a] == -b[var][value][of_b];
      });
      return same || opposite;
    };
    return (alike(0, 0) && alike(1, 1)) || (alike(0, 1) && alike(1, 0));
  }

  const Masks& masks_;
  const Cut& cut_;
};

std::optional<Leans> Leans::find(const Form& form, const SymmetryGroup& group, const Masks& masks,
                                 const Cut& cut) {
  // A larger group has symmetries that move the levels.
  constexpr std::size_t most_elements = 64;
  // An odd middle uses the same symmetry in a cheaper way.
  if (!cut.exact || masks.size() % 2 == 1 || group.elements.size() > most_elements) {
    return std::nullopt;
  }
  const auto keeping = key_symmetries(masks, cut, masks.restrict(form, group));
  for (const Permutation& element : group.elements) {
    const auto turn = masks.images_under(form, element);
    if (auto leans = turn ? Finder(masks, cut).attempt(*turn, keeping) : std::nullopt) return leans;
  }
  return std::nullopt;
}

std::uint32_t Leans::of_key(Subset first, Subset second) const {
  Weights leans{};
  for_each_bit(first | second, [&](std::uint32_t resource) {
    const int sign = (first >> resource & 1) != 0 ? 1 : -1;
    for (const std::size_t i : {0, 1}) leans[i] += sign * of_resource_[resource][i];
  });
  // A key without solutions may come out higher than any half can.
  return std::min({level(leans[0]), level(leans[1]), levels_ - 1});
}

void Leans::describe(Digest& digest) const {
  for (const auto& values : own_) {
    for (const Weights& weights : values) digest.add_list(weights);
  }
}

}  // namespace csp::detail
