#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "csp/base/detail/lists.hpp"
#include "csp/base/random.hpp"
#include "csp/model/model.hpp"

namespace csp::detail {

/// A model whose values are interchangeable, as the graph of the variables that must differ.
struct ValueClasses {
  std::size_t variables = 0;
  Interval values;
  ByVariable<std::uint32_t> neighbours;
  /// By variable and value.
  std::vector<bool> forbidden;
  /// By value: whether the model singles it out.
  std::vector<bool> named;

  /// Nothing unless the model declares such values, is only atoms and not-equals, and has tables
  /// small enough for the caches.
  static std::optional<ValueClasses> lower(const Model& model);
};

/// Two tabu runs that are crossed again and again (Moalic and Gondran, 2018). What a good
/// assignment knows is which variables share a value, so a child takes whole classes from its
/// parents in turn, the largest first (Galinier and Hao, 1999).
class Recombination {
 public:
  Recombination(const ValueClasses& graph, std::uint64_t seed);

  /// Goes on until nothing is violated, for at most so many steps. Returns how many it took.
  std::uint64_t run(std::uint64_t steps, const std::function<bool()>& stopping);

  [[nodiscard]] std::optional<std::vector<Value>> solution() const;

 private:
  /// Eight counts at once, which every processor has instructions for.
  using Eight = std::int16_t __attribute__((vector_size(16)));

  struct Assignment {
    std::vector<std::uint16_t> values;
    std::int32_t conflicts = INT32_MAX;
  };

  void begin_child();
  void end_child();
  [[nodiscard]] Assignment drawn();
  [[nodiscard]] Assignment crossed(const Assignment& first, const Assignment& second);
  [[nodiscard]] bool alike(const Assignment& a, const Assignment& b) const;

  void step();
  void move(std::uint32_t var, std::uint16_t to);
  void review(std::uint32_t var);
  [[nodiscard]] std::int16_t* counts(std::vector<Eight>& table, std::uint32_t var) const {
    return reinterpret_cast<std::int16_t*>(&table[var * blocks_]);
  }

  const ValueClasses& graph_;
  Random random_;
  std::size_t size_;
  std::size_t blocks_;

  std::array<Assignment, 2> parents_;
  /// The best of this cycle of generations and of the last, which comes back in as a parent.
  std::array<Assignment, 2> elites_;
  Assignment sibling_;
  std::uint64_t children_ = 0;

  // The tabu run of the child at hand.
  Assignment current_;
  Assignment best_;
  std::int16_t now_ = 0;
  /// For each variable and value: the neighbours that have it, and the step until which it is tabu.
  std::vector<Eight> near_;
  std::vector<Eight> tabu_;
  std::vector<std::uint32_t> culprits_;
  std::vector<std::uint32_t> place_;
  std::vector<Eight> least_;
  std::vector<std::pair<std::uint32_t, std::uint16_t>> ties_;
};

}  // namespace csp::detail
