#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "csp/base/detail/digest.hpp"
#include "csp/packed/detail/cut.hpp"

namespace csp::detail {

/// A symmetry that maps a cut to itself, as it acts on the keys.
struct KeySymmetry {
  MaskSymmetry on_choices;
  std::array<Subset, 32> images{};
  bool swaps_halves = false;

  [[nodiscard]] Subset operator()(Subset subset) const;
};

/// Those of the symmetries that map the cut to itself and, in an odd middle, keep its centre.
std::vector<KeySymmetry> key_symmetries(const Masks& masks, const Cut& cut,
                                        std::vector<MaskSymmetry> symmetries);

/// The keys for one assignment of the middle. Those of one orbit have the same count, so only one
/// of them is counted.
class Keys {
 public:
  Keys() = default;
  /// `free` is what the middle leaves of the spine. The group must keep the middle's assignment.
  Keys(Subset free, std::vector<const KeySymmetry*> group)
      : free_(free), group_(std::move(group)) {}

  /// What a key leaves for the second half.
  [[nodiscard]] Subset rest(Subset key) const { return free_ ^ key; }
  /// The size of the orbit if this key leads it, and else 0.
  [[nodiscard]] std::uint64_t weight(Subset key) const;

 private:
  Subset free_ = 0;
  std::vector<const KeySymmetry*> group_;
};

/// The assignments of a cut's middle that have to be counted: one from each orbit.
///
/// An odd middle also gains from symmetries that do not keep the cut. Every solution has a choice
/// of the central variable, so it meets one of those choices' orbits. Where the choices of each
/// orbit all clash, the solutions that meet orbit k and no earlier one number its size times those
/// that have its leader and avoid the earlier orbits.
class Middles {
 public:
  /// What is left to count once the middle is assigned.
  struct Remainder {
    Masks masks;
    /// It points into the `Middles`.
    Keys keys;
    /// How many assignments this one stands for.
    std::uint64_t weight;
  };

  /// The masks and the cut must outlive it. If the run stops, the list is incomplete.
  Middles(const Form& form, const SymmetryGroup& group, const Masks& masks, const Cut& cut,
          const Budget& budget);

  [[nodiscard]] std::size_t size() const { return middles_.size(); }
  [[nodiscard]] Remainder operator[](std::size_t index) const;
  /// The order of the group in use.
  [[nodiscard]] std::size_t symmetries() const { return order_; }

  void describe(Digest& digest) const;

 private:
  /// The solutions with one choice of the central variable, or all where there is no centre.
  struct Class {
    /// By variable, the values that it rules out.
    std::vector<Mask> banned;
    std::uint64_t weight = 1;
  };

  using Values = std::array<std::uint8_t, Cut::max_middle>;

  struct Middle {
    Values values;
    std::uint16_t in_class;
    /// Of its orbit within the class.
    std::uint16_t size;
  };

  void classify(const Form& form, const SymmetryGroup& group);
  void add_leaders(std::size_t in_class, const Budget& budget);
  [[nodiscard]] Values image(const KeySymmetry& symmetry, const Values& values) const;

  const Masks& masks_;
  const Cut& cut_;
  std::vector<KeySymmetry> group_;
  std::size_t order_;
  std::vector<Class> classes_;
  std::vector<Middle> middles_;
};

}  // namespace csp::detail
