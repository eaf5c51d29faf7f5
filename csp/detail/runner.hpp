#pragma once

#include <span>

#include "csp/detail/plan.hpp"

namespace csp::detail {

/// One call of the public interface, and its plan.
struct Request {
  const Model& model;
  const Options& options;
  Budget& budget;
  Plan plan;

  [[nodiscard]] Run run() const { return {budget, plan.threads, options.on_progress}; }
};

// These carry a plan out.

SolveResult run_solve(const Request& request, const LocalOptions& local = {});
CountResult run_list(const Request& request, const Sink& sink);
CountResult run_count(const Request& request);
/// The product of the counts of only some components.
CountResult run_count(const Request& request, std::span<const Component> components);

/// A call within another, by the complete methods. Its step limit is its own.
class Subrequest {
 public:
  Subrequest(const Model& model, Goal goal, const Options& options, Budget& whole)
      : budget_(whole, options.limits.steps),
        request_{model, options, budget_, make_complete_plan(model, goal, options, budget_)} {}

  [[nodiscard]] const Request& operator*() const { return request_; }

 private:
  Budget budget_;
  Request request_;
};

// Solutions up to symmetry. These work with either method.

/// The symmetries other than the identity. Nothing that cannot be verified is used.
std::span<const Permutation> proper_symmetries(const Request& request);

/// The model of the solutions that a symmetry fixes. It refers to the form and the symmetry.
Model fixed_by(Model model, const Form& form, const Permutation& symmetry);

/// The number of classes.
CountResult count_classes(const Request& request);

/// Passes on the lexicographically least solution of each class.
CountResult list_classes(const Request& request, const Sink& sink);

/// A count with `Options::long_count`. Each component is a stage, and so is each symmetry of a
/// count of classes.
CountResult count_long(const Request& request);

}  // namespace csp::detail
