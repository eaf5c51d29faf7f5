#pragma once

#include <memory>
#include <span>
#include <vector>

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

/// The same set of values as ranges of that kind.
std::vector<Interval> tidy_ranges(std::vector<Interval> ranges);

/// Keeps the term among `values`, which may repeat and come in any order.
void post_values(Term term, std::span<const Value> values, Propagators& out);

}  // namespace csp::detail
