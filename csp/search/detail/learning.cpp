#include "csp/search/detail/learning.hpp"

#include "csp/base/detail/intervals.hpp"
#include "csp/constraints/detail/clause.hpp"
#include "csp/model/detail/structure.hpp"

namespace csp::detail {
namespace {

class PermutationReader final : public StructureReader {
 public:
  PermutationReader(const Model& model, ClauseBase& clauses) : model_(model), clauses_(clauses) {}

  void tied(std::span<const Var> /*vars*/) override {}

  void all_different(std::span<const Term> terms) override {
    const Interval values = hull(terms, model_.domains());
    if (terms.size() > most_terms || values.size() != terms.size()) return;
    std::vector<Atom> takers;
    for (Value v = values.min; v <= values.max; ++v) {
      takers.clear();
      for (const Term term : terms) takers.push_back(csp::atom(term, Relation::equal, v));
      clauses_.add(takers);
    }
  }

 private:
  static constexpr std::size_t most_terms = 256;

  const Model& model_;
  ClauseBase& clauses_;
};

}  // namespace

Propagators hand_over_clauses(const Model& model, Propagators propagators, ClauseBase& clauses) {
  std::erase_if(propagators, [&](const std::unique_ptr<Propagator>& propagator) {
    const auto* clause = dynamic_cast<const ClausePropagator*>(propagator.get());
    if (clause != nullptr) clauses.add(clause->atoms());
    return clause != nullptr;
  });
  PermutationReader reader(model, clauses);
  for (const auto& constraint : model.constraints()) constraint->decompose(reader);
  return propagators;
}

}  // namespace csp::detail
