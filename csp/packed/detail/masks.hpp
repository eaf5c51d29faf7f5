#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "csp/base/detail/digest.hpp"
#include "csp/base/random.hpp"
#include "csp/packed/detail/form.hpp"

namespace csp::detail {

/// A set of a variable's values: bit i is value number i.
using Mask = std::uint64_t;

inline Mask lowest_bit(Mask mask) { return mask & (~mask + 1); }

/// One bit of a mask that is not empty.
inline Mask random_bit(Mask mask, Random& random) {
  for (auto skip = random.below(static_cast<std::uint64_t>(std::popcount(mask))); skip > 0;
       --skip) {
    mask &= mask - 1;
  }
  return lowest_bit(mask);
}

/// Runs `visit` with the position of each set bit, lowest first.
template <typename Visit>
void for_each_bit(Mask mask, const Visit& visit) {
  for (; mask != 0; mask &= mask - 1) visit(static_cast<std::uint32_t>(std::countr_zero(mask)));
}

/// A symmetry that takes all values of a variable to one variable.
struct MaskSymmetry {
  std::vector<std::uint32_t> var_image;
  std::vector<std::array<std::uint8_t, 64>> value_image;
};

/// Any symmetry: for each value of each variable, the variable and the value number of its image.
using ChoiceImages = std::vector<std::array<std::pair<std::uint32_t, std::uint32_t>, 64>>;

inline constexpr std::string_view not_plain = "a term is not a variable plus a number";

/// The variables of one part of a form that still have a choice, as bit masks. They are numbered
/// from 0 in the model's order.
class Masks {
 public:
  static constexpr std::size_t max_variables = 1024;

  /// A piece of a group: value number i takes `first_resource + i` if it is among `values`.
  struct Member {
    std::uint32_t var;
    std::uint32_t first_resource;
    Mask values = ~Mask{0};
  };

  /// No group may tie `scope` to a variable outside it that still has a choice.
  static Fit<Masks> pack(const Form& form, std::span<const Var> scope);

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(domains_.size()); }
  [[nodiscard]] Mask domain(std::uint32_t var) const { return domains_[var]; }
  [[nodiscard]] std::uint32_t form_var(std::uint32_t var) const { return form_vars_[var]; }

  /// The all-differents with at least two members, with variables and resources numbered afresh.
  [[nodiscard]] std::span<const std::vector<Member>> groups() const { return groups_; }
  [[nodiscard]] std::uint32_t resource_count() const { return resource_count_; }
  /// Whether each member of the group is a whole variable, so that a shift lines any two up.
  [[nodiscard]] bool is_plain(std::size_t group) const;
  [[nodiscard]] bool all_plain() const;
  /// Whether a variable comes twice in the group. In a plain one, none comes more often.
  [[nodiscard]] bool repeats(std::size_t group) const;

  /// Runs `visit(var, value number, resource)` for each live choice of a group.
  template <typename Visit>
  void for_each_taking(std::size_t group, const Visit& visit) const {
    for (const Member& member : groups_[group]) {
      for_each_bit(domains_[member.var] & member.values,
                   [&](std::uint32_t i) { visit(member.var, i, member.first_resource + i); });
    }
  }

  /// The values of `var` that agree with `chosen`, which has one bit, or none, for each variable.
  [[nodiscard]] Mask free_values(std::uint32_t var, std::span<const Mask> chosen) const {
    Mask blocked = 0;
    for (const Link& link : links_[var]) {
      blocked |= (chosen[link.other] << link.left >> link.right) & link.within;
    }
    return domains_[var] & ~blocked;
  }

  /// A copy without the values that disagree with `chosen` or are `banned`. Either may be empty.
  [[nodiscard]] Masks narrowed(std::span<const Mask> chosen, std::span<const Mask> banned) const;

  /// Adds the variables and their domains.
  void describe(Digest& digest) const {
    digest.add_list(form_vars_);
    digest.add_list(domains_);
  }

  /// Nothing if the symmetry takes a choice to a variable that is not among these.
  [[nodiscard]] std::optional<ChoiceImages> images_under(const Form& form,
                                                         const Permutation& symmetry) const;

  /// The elements of the group that keep these variables whole, the identity included.
  [[nodiscard]] std::vector<MaskSymmetry> restrict(const Form& form,
                                                   const SymmetryGroup& group) const;

 private:
  /// Shifting the other variable's bit gives the value that it rules out.
  struct Link {
    std::uint16_t other;
    std::uint8_t left;
    std::uint8_t right;
    Mask within;
    auto operator<=>(const Link&) const = default;
  };

  void add_group(std::vector<Member> members, const Form::Group& source);

  std::vector<std::uint32_t> form_vars_;
  std::vector<Mask> domains_;
  std::vector<std::vector<Member>> groups_;
  std::vector<std::vector<Link>> links_;
  std::uint32_t resource_count_ = 0;
};

}  // namespace csp::detail
