#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "csp/core/detail/library_call.hpp"
#include "csp/core/store.hpp"
#include "csp/model/model.hpp"

namespace csp::detail {

/// `to >= from + gain`, or without `from`, `to >= gain`.
struct Rise {
  Var to;
  std::optional<Var> from;
  Value gain;
};

/// The rises that an atom implies. They are how models say that a load or a time grows along the
/// arcs of a circuit: `next[i] == j` implies `load[j] >= load[i] + 3`, or else
/// `load[next[i]] >= load[i] + 3`.
class Rises {
 public:
  Rises(const Model& model, const Store& root);

  /// Those that it is the condition of, directly or through one clause of two atoms, and those that
  /// are left of short sums once it has chosen the items of elements.
  [[nodiscard]] std::vector<Rise> of(const Atom& atom) const;

 private:
  using Key = std::tuple<std::uint32_t, Relation, Value>;

  /// The multiples add up to at most `bound`, or to just that.
  struct Sum {
    std::vector<std::pair<Value, Var>> multiples;
    Wide bound = 0;
    bool is_equation = false;

    /// Nothing, unless it is a difference of two variables.
    [[nodiscard]] std::vector<Rise> rises() const;
  };

  [[nodiscard]] Key key(const Atom& atom) const;
  void read_conditional(const Atom& condition, const LibraryCall& inner);
  void add_chosen(Var index, Value value, std::vector<Rise>& found) const;

  const Store& root_;
  std::multimap<Key, Atom> implied_;
  std::multimap<Key, Rise> rises_;
  /// By the variable of the index.
  std::multimap<std::uint32_t, LibraryCall> elements_;
  /// By each of their variables.
  std::multimap<std::uint32_t, Sum> short_sums_;
};

}  // namespace csp::detail
