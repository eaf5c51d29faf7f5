#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "csp/constraints/linear.hpp"
#include "csp/core/constraint.hpp"
#include "csp/core/propagator.hpp"

namespace csp::detail {

/// Makes one of the atoms hold. A learning search takes the atoms into its own clauses instead.
class ClausePropagator final : public Propagator {
 public:
  explicit ClausePropagator(std::vector<Atom> atoms) : atoms_(std::move(atoms)) {}

  [[nodiscard]] std::span<const Atom> atoms() const { return atoms_; }
  void widen(const Atom& atom) { atoms_.push_back(atom); }

  void attach(Watches& watches) override;
  bool propagate(Store& store) override;
  bool explain(const Change& change, const Past& past, std::vector<Atom>& causes) const override;

 private:
  std::vector<Atom> atoms_;
};

inline void post_clause(std::vector<Atom> atoms, Propagators& out) {
  out.push_back(std::make_unique<ClausePropagator>(std::move(atoms)));
}

/// Keeps the term within `ranges`, which ascend and neither touch nor are empty.
void post_ranges(Term term, std::span<const Interval> ranges, Propagators& out);

/// How many values `post_ranges` removes one by one. The others go as gaps.
inline constexpr std::uint64_t most_single_holes = 4096;

/// Keeps the variable out of `gaps`, which are ranges of the same kind.
void post_gaps(Var var, std::vector<Interval> gaps, Propagators& out);

/// Whether the constraint is a `within` that is too wide to have parts.
bool is_wide_within(const Constraint& constraint);

/// The bins of a `bin_packing`, that of the largest item first. Any other constraint has none.
std::vector<Term> bins_by_size(const Constraint& constraint);

/// Keeps the term among `values`, which may repeat and come in any order.
void post_values(Term term, std::span<const Value> values, Propagators& out);

using Multiples = std::vector<Linear::Multiple>;

// Each enforces its rule once the condition holds, and makes the condition false once the rule
// cannot hold. No variable comes twice among the multiples, and no factor is 0.

std::unique_ptr<Propagator> sum_at_most(std::optional<Atom> condition, Multiples sum, Wide bound);
void post_sum_equals(std::optional<Atom> condition, Multiples sum, Wide value, Propagators& out);
std::unique_ptr<Propagator> sum_differs(std::optional<Atom> condition, Multiples sum, Wide value);
std::unique_ptr<Propagator> terms_agree(std::optional<Atom> condition, Term left, Term right);

inline constexpr std::size_t most_flow_values = 254;

/// `totals[i]` terms equal `values[i]`. The values ascend, and are from 1 to `most_flow_values`. It
/// refers to the lists, and unless it is to run `always`, counts on counters beside it.
std::unique_ptr<Propagator> cardinality_flow(std::span<const Term> terms,
                                             std::span<const Value> values,
                                             std::span<const Operand> totals, bool always);

/// For a search that never asks why: joins the value propagators of all-differents that share
/// their variables. The fixed points stay the same.
void fuse_all_differents(Propagators& propagators, std::span<const Interval> domains);

// Both refer to `terms`, and count on the value propagator beside them to catch the last clash.

std::unique_ptr<Propagator> all_different_bounds(std::span<const Term> terms);
std::unique_ptr<Propagator> all_different_domain(std::span<const Term> terms);

}  // namespace csp::detail
