#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "csp/packed/detail/form.hpp"
#include "csp/parallel/detail/count_job.hpp"

namespace csp::detail {

/// A part of a form as an exact cover. An *option* is a choice, and its *items* are its variable
/// and its resources. A solution is a set of options that covers each *primary* item once, and no
/// other item twice. A Boolean that takes a primary item is just an option, and has no item of its
/// own.
struct Cover {
  static constexpr std::uint32_t max_items = 128;

  struct Items {
    std::array<std::uint64_t, 2> words{};

    [[nodiscard]] bool has(std::uint32_t item) const {
      return (words[item / 64] >> item % 64 & 1) != 0;
    }
    void add(std::uint32_t item) { words[item / 64] |= std::uint64_t{1} << item % 64; }
    [[nodiscard]] int size() const { return std::popcount(words[0]) + std::popcount(words[1]); }
    [[nodiscard]] std::uint32_t first_missing() const {
      const int low = std::countr_one(words[0]);
      return static_cast<std::uint32_t>(low < 64 ? low : 64 + std::countr_one(words[1]));
    }
    template <typename Visit>
    void for_each(const Visit& visit) const {
      for (std::uint32_t w = 0; w < 2; ++w) {
        for (auto bits = words[w]; bits != 0; bits &= bits - 1) {
          visit(64 * w + static_cast<std::uint32_t>(std::countr_zero(bits)));
        }
      }
    }

    Items operator|(Items o) const { return {{words[0] | o.words[0], words[1] | o.words[1]}}; }
    Items operator&(Items o) const { return {{words[0] & o.words[0], words[1] & o.words[1]}}; }
    Items operator~() const { return {{~words[0], ~words[1]}}; }
    bool operator==(Items o) const {
      return ((words[0] ^ o.words[0]) | (words[1] ^ o.words[1])) == 0;
    }
  };

  struct Option {
    Items items;
    std::uint32_t choice;
  };

  /// In order of choice.
  std::vector<Option> options;
  /// They come first among the items.
  std::uint32_t primaries = 0;
  /// Whether the model says "exactly one", or has a term that the other kernels cannot shift.
  bool is_natural = false;

  /// No group may tie `scope` to a variable outside it that still has a choice.
  static Fit<Cover> plan(const Form& form, std::span<const Var> scope);
};

/// Some items that are covered, and in how many ways.
struct Partial {
  Cover::Items items;
  std::uint64_t count;
};

/// The options, with the primary items numbered in their order, and filed under their first.
using CoverLayers = std::vector<std::vector<Partial>>;

struct CoverOrder {
  /// The primary ones.
  std::vector<std::uint32_t> items;
  /// The symmetries that keep this item's options let one of each orbit stand for all of it.
  std::uint32_t pivot = 0;
};

class CoverOrders {
 public:
  /// The cover must outlive it.
  CoverOrders(const Cover& cover, const SymmetryGroup& group);

  /// Of a few greedy orders, the one whose tree seems smallest.
  [[nodiscard]] CoverOrder best() const;
  [[nodiscard]] CoverLayers layers(const CoverOrder& order) const;

 private:
  [[nodiscard]] std::vector<std::uint32_t> options_of(std::uint32_t item) const;
  /// For each option, how many it stands for. Of an orbit, the first in `own` is kept.
  [[nodiscard]] std::vector<std::uint32_t> weights(std::uint32_t pivot,
                                                   std::span<const std::uint32_t> own) const;

  const Cover& cover_;
  /// As it acts on the options.
  std::vector<Permutation> group_;
};

/// Its numbers are the length of the prefixes, the number of units, the item whose options are
/// taken up to symmetry, and the order of the primary items.
inline constexpr std::string_view cover_scheme = "covers";

/// A count whose units are runs of prefixes. If the run stops, the job is incomplete.
std::unique_ptr<CountJob> cover_job(const SymmetryGroup& symmetries, const Cover& cover,
                                    const Cutting& cutting, const Run& run);

}  // namespace csp::detail
