#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "csp/core/evaluator.hpp"

namespace csp::detail {

/// What is left of a weight's excess over its base once it is relaxed.
inline Cost relaxed(Cost excess) { return excess * 3 / 4; }

/// The weights of the numbered parts of an evaluator, for `Adviser::stress` and `relax`, and
/// which parts are broken. `amount(part)` says how badly.
class Stresses {
 public:
  void add_part(Cost weight) { bases_.push_back(weight); }

  void reset() {
    weights_ = bases_;
    noted_.assign(bases_.size(), 0);
    suspects_.clear();
    stressed_.clear();
  }

  [[nodiscard]] Cost weight(std::uint32_t part) const { return weights_[part]; }

  /// Every part that breaks must be noted.
  void note(std::uint32_t part) {
    if (std::exchange(noted_[part], 1) == 0) suspects_.push_back(part);
  }

  template <typename Amount>
  std::span<const std::uint32_t> broken(const Amount& amount) {
    std::erase_if(suspects_, [&](std::uint32_t part) {
      noted_[part] = amount(part) > 0 && bases_[part] > 0 ? 1 : 0;
      return noted_[part] == 0;
    });
    return suspects_;
  }

  template <typename Amount>
  Cost stress(const Amount& amount) {
    Cost added = 0;
    for (const std::uint32_t part : broken(amount)) {
      if (weights_[part] == bases_[part]) stressed_.push_back(part);
      weights_[part] += bases_[part];
      added += bases_[part] * amount(part);
    }
    return added;
  }

  template <typename Amount>
  Cost relax(const Amount& amount) {
    Cost added = 0;
    std::erase_if(stressed_, [&](std::uint32_t part) {
      const Cost weight = bases_[part] + relaxed(weights_[part] - bases_[part]);
      added += (weight - std::exchange(weights_[part], weight)) * amount(part);
      return weight == bases_[part];
    });
    return added;
  }

 private:
  std::vector<Cost> bases_;
  std::vector<Cost> weights_;
  std::vector<std::uint8_t> noted_;
  std::vector<std::uint32_t> suspects_;
  std::vector<std::uint32_t> stressed_;
};

}  // namespace csp::detail
