#pragma once

#include "csp/csp.hpp"
#include "problems/timetable/problem.hpp"

namespace ferz::timetable::detail {

/// A problem in clauses and sums, which explain themselves well, with a switch for each label of
/// its rules. It may demand less than the problem does, and never demands more.
struct ProofModel {
  csp::Model model;
  std::vector<csp::Rule> rules;
};

/// The problem must be an `excerpt`.
ProofModel proof_model(const Problem& problem);

}  // namespace ferz::timetable::detail
