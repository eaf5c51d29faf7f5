#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "csp/base/detail/digest.hpp"
#include "csp/model/model.hpp"

namespace csp::detail {

/// Reads a model's structure. By default a part is only the set of variables that it ties.
class StructureReader : public Parts {
 public:
  virtual ~StructureReader() = default;

  void read(const Model& model);

  /// Variables tied by a constraint that has no parts, or by a part that is not overridden.
  virtual void tied(std::span<const Var> vars) = 0;

  void atom(const Atom& /*atom*/) override {}
  void all_different(std::span<const Term> terms) override;
  void at_most(std::span<const Var> vars, Term limit) override;

 private:
  std::vector<Var> scratch_;
};

bool has_parts(const Constraint& constraint);

/// Whether the atom holds for every value of the interval.
bool holds_throughout(const Atom& atom, Interval domain);

bool has_empty_domain(const Model& model);

/// The equalities that the model states outright.
std::vector<Atom> givens(const Model& model);

/// For each variable, how many others it is tied to, counted once for each part that ties them.
std::vector<std::uint64_t> degrees(const Model& model);

/// The groups of variables that no constraint ties to each other, each in order of creation.
/// Variables that are fixed outright tie nothing and join the first group, which always exists.
std::vector<std::vector<Var>> components(const Model& model);

/// The domains, narrowed by the atoms that the model states outright. Some may be empty.
std::vector<Interval> stated_bounds(const Model& model);

/// Whether the bounds that the model states confine more terms of an all-different to an interval
/// than it has values. Search and learning take exponential time to find that out.
bool has_overfull_interval(const Model& model);

/// Adds what decides the model's solutions: its domains, and each constraint's parts or else its
/// truth table. With an identity, that and a sample stand for the tables. Without one, it throws
/// Error if they are too large. It reads no propagator, so it outlasts changes to those.
void add_fingerprint(const Model& model, std::string_view identity, Digest& digest);

}  // namespace csp::detail
