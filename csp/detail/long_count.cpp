#include <algorithm>
#include <cmath>

#include "csp/detail/runner.hpp"
#include "csp/model/detail/structure.hpp"
#include "csp/parallel/detail/long_run.hpp"
#include "csp/search/detail/search.hpp"

namespace csp::detail {
namespace {

/// The components before the largest so many share one stage, of one unit.
constexpr std::size_t most_components = 1024;

void check_long_options(const Options& options) {
  const LongCount& wanted = *options.long_count;
  if (options.limits.steps || options.observer != nullptr) {
    throw Error("a checkpoint, a part, a cluster or a sample goes with no step limit and no trace");
  }
  if (wanted.part.number < 1 || wanted.part.number > wanted.part.of) {
    throw Error("a part's number must be from 1 to the number of parts");
  }
  if (wanted.part.of > 1 && wanted.checkpoint.empty()) throw Error("a part needs a checkpoint");
  if (wanted.sample > 0 && (!wanted.checkpoint.empty() || wanted.cluster != nullptr)) {
    throw Error("a sample goes with neither a checkpoint nor a cluster");
  }
  if (std::isnan(wanted.interval.count()) || wanted.interval.count() < 0) {
    throw Error("the interval between checkpoints must be 0 or more");
  }
}

void add_variables(std::span<const Var> vars, Digest& digest) {
  digest.add(vars.size());
  for (const Var var : vars) digest.add(var.index());
}

std::uint64_t problem_digest(const Model& model, const Options& options) {
  Digest digest;
  add_fingerprint(model, options.long_count->identity, digest);
  digest.add_list(options.long_count->multiplier.to_string());
  digest.add(options.up_to_symmetry, options.distinct.has_value(), options.assumptions.size());
  if (options.distinct) add_variables(*options.distinct, digest);
  for (const Atom& atom : options.assumptions) {
    digest.add(atom.var.index(), atom.relation, atom.value);
  }
  return digest.value();
}

/// A count that wants one tree, such as a textbook strategy's. A unit is that same count under the
/// further assumptions of one subtree.
class AssumingJob final : public CountJob {
 public:
  static constexpr std::string_view scheme = "assumptions";

  AssumingJob(const Model& model, const Options& options, const Recipe* recipe, Budget& budget)
      : model_(model), options_(options), budget_(budget), subtrees_(cut(recipe)) {}

  [[nodiscard]] std::size_t units() const override { return subtrees_.size(); }
  [[nodiscard]] std::unique_ptr<Worker> worker(const Budget& /*budget*/) const override {
    return plain_worker([this](std::size_t unit) {
      Options options = options_;
      options.up_to_symmetry = false;
      for (const auto& [decision, taken] : subtrees_.path(unit)) {
        options.assumptions.push_back(taken ? decision : decision.negation());
      }
      options.on_progress = nullptr;
      options.on_method = nullptr;
      options.long_count.reset();
      return run_count(*Subrequest(model_, Goal::count, options, budget_));
    });
  }
  [[nodiscard]] Recipe recipe() const override {
    return {std::string(scheme), subtrees_.numbers()};
  }
  void describe(Digest& /*digest*/) const override {}

 private:
  [[nodiscard]] Subtrees cut(const Recipe* recipe) const {
    if (recipe != nullptr && recipe->scheme != scheme) throw OtherCut();
    if (recipe != nullptr) return {model_, *recipe};
    const Setup setup = search_setup(model_, {.assumptions = options_.assumptions}, Goal::list);
    Solver solver(model_, setup, budget_);
    // Solutions that differ only in the other variables count as one, so must stay together.
    auto scope = model_.variables();
    if (options_.distinct) {
      std::vector<bool> tells_apart(scope.size());
      for (const Var var : *options_.distinct) tells_apart[var.index()] = true;
      std::erase_if(scope, [&](Var var) { return !tells_apart[var.index()]; });
    }
    return {solver, scope, true};
  }

  const Model& model_;
  const Options& options_;
  Budget& budget_;
  Subtrees subtrees_;
};

class Stages {
 public:
  explicit Stages(const Request& request)
      : request_(request),
        components_(request.plan.components),
        lumped_(components_.size() > most_components ? components_.size() - most_components + 1
                                                     : 0) {
    if (request.options.up_to_symmetry) symmetries_ = proper_symmetries(request);
  }

  [[nodiscard]] Formula formula() const {
    Digest layout;
    for (const Component& component : components_) add_variables(component.scope, layout);
    for (const Permutation& symmetry : symmetries_) layout.add_list(symmetry);
    const LongCount& wanted = *request_.options.long_count;
    // Only a file or another process can have another model.
    const bool alone = wanted.checkpoint.empty() && wanted.cluster == nullptr;
    return {.model = alone ? 0 : problem_digest(request_.model, request_.options),
            .layout = layout.value(),
            .factors = factors(),
            .addends = symmetries_.size(),
            .divisor = symmetries_.size() + 1,
            .multiplier = wanted.multiplier};
  }

  /// It lasts until the next call.
  std::unique_ptr<CountJob> job(std::size_t stage, const Recipe* recipe) {
    // Such a job has made no choices.
    if (recipe != nullptr && recipe->scheme == whole_scheme) recipe = nullptr;
    const auto& [model, options, budget, plan] = request_;
    // A checkpoint may have units all the same, from a release that saw no refutation.
    if (!plan.refutation.empty() && recipe == nullptr)
      return whole_job([] { return CountResult{Status::infeasible}; });
    if (stage >= factors()) {
      fixed_ = fixed_by(model, *plan.form, symmetries_[stage - factors()]);
      fixed_setup_ = search_setup(fixed_, {}, Goal::list);
      return subtree_job(fixed_, fixed_setup_, fixed_.variables(), recipe, budget);
    }
    if (plan.search.one_tree) return std::make_unique<AssumingJob>(model, options, recipe, budget);
    if (lumped_ > 0 && stage == 0) {
      return whole_job([this] { return run_count(request_, components_.first(lumped_)); });
    }
    const Component& component = components_[components_.size() - factors() + stage];
    if (const auto packing = packing_for(plan, component, options, recipe, budget)) {
      return packed_job(*plan.form, plan.symmetries, *packing, {true, recipe}, request_.run());
    }
    return subtree_job(model, plan.search, component.scope, recipe, budget);
  }

 private:
  [[nodiscard]] std::size_t factors() const {
    return std::min(components_.size(), most_components);
  }

  const Request& request_;
  std::span<const Component> components_;
  std::size_t lumped_;
  std::span<const Permutation> symmetries_;
  Model fixed_;
  Setup fixed_setup_;
};

}  // namespace

CountResult count_long(const Request& request) {
  const Options& options = request.options;
  const Run run = request.run();
  check_long_options(options);
  Stages stages(request);
  const Workload workload{stages.formula(), [&](std::size_t stage, const Recipe* recipe) {
                            return stages.job(stage, recipe);
                          }};
  const LongCount& wanted = *options.long_count;
  if (wanted.sample > 0) return forecast(workload, wanted.sample, options.seed, run);
  const bool follows = wanted.cluster != nullptr && wanted.cluster->rank() > 0;
  CountResult result =
      follows ? follow(workload, *wanted.cluster, run) : lead(workload, wanted, run);
  if (options.up_to_symmetry) result.stats.symmetries = workload.formula.divisor;
  return result;
}

}  // namespace csp::detail
