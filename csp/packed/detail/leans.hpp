#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "csp/packed/detail/middles.hpp"

namespace csp::detail {

/// Uses a symmetry that does not keep the cut, such as the transposition of a board.
///
/// A half's *lean* says to which side that symmetry sends the choices of its inner quarter: it is a
/// sum of signed weights, whose size is the half's *level*. The levels of a solution's image depend
/// on its key alone. Of a solution and its image, only the one is counted whose halves have no
/// lower level than its key, so most keys can leave out much of both halves. It counts twice,
/// unless a half ties with the key.
class Leans {
 public:
  /// Nothing unless one of the group's elements works so, and the cut's symmetries keep all levels.
  static std::optional<Leans> find(const Form& form, const SymmetryGroup& group, const Masks& masks,
                                   const Cut& cut);

  [[nodiscard]] std::uint32_t levels() const { return levels_; }
  [[nodiscard]] static std::uint32_t level(int lean) {
    return static_cast<std::uint32_t>(lean < 0 ? -lean : lean) / 2;
  }

  /// What a choice adds to the lean of its half.
  [[nodiscard]] int of_choice(std::uint32_t var, std::uint32_t value) const {
    return own_[var][value][0] + own_[var][value][1];
  }

  /// The lower level in the image of each solution whose halves take these resources of the spine.
  [[nodiscard]] std::uint32_t of_key(Subset first, Subset second) const;

  void describe(Digest& digest) const;

 private:
  /// What something adds to each of two leans.
  using Weights = std::array<int, 2>;
  using Table = std::vector<std::array<Weights, 64>>;

  class Finder;

  std::uint32_t levels_ = 1;
  Table own_;
  /// For the image: by resource of the spine, if the first half takes it. The second negates it.
  std::array<Weights, 32> of_resource_{};
};

}  // namespace csp::detail
