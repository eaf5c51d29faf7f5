#include "csp/plan.hpp"

#include <algorithm>

#include "csp/model/structure.hpp"
#include "csp/parallel/count_job.hpp"
#include "csp/parallel/threads.hpp"

namespace csp::detail {
namespace {

constexpr unsigned max_threads = 4096;

bool any_domain(const Model& model, bool (*test)(const Interval&)) {
  return std::any_of(model.domains().begin(), model.domains().end(), test);
}

}  // namespace

bool implies_search(const Options& options) {
  return options.strategy || options.var_order || options.value_order || options.restarts ||
         options.observer != nullptr || options.limits.steps;
}

Setup search_setup(const Model& model, const Options& options, Goal goal) {
  const bool chosen = options.strategy || options.var_order || options.value_order;
  const bool in_order = options.strategy || options.lexicographic;
  Setup setup{.strategy = options.strategy ? *options.strategy : strategy("default"),
              .seed = options.seed,
              .restarts = goal == Goal::solve && options.restarts.value_or(!chosen && !in_order),
              .one_tree = options.strategy || options.observer != nullptr,
              .node_limit = options.limits.steps,
              .observer = options.observer};
  const char* usual_order = setup.restarts ? "dom-wdeg" : "dom";
  setup.var_order = options.var_order.value_or(var_order(in_order ? "input" : usual_order));
  setup.value_order = options.value_order.value_or(value_order("min"));
  if (setup.restarts && !options.value_order && !options.lexicographic) {
    setup.restart_value_order = value_order("random");
  }
  if (goal != Goal::list && !options.strategy) setup.interchange = verify_interchange(model);
  if (goal == Goal::count && setup.interchange.under_ceiling) setup.interchange = {};

  if (options.lexicographic &&
      (setup.var_order.name != "input" || setup.value_order.name != "min")) {
    throw Error("lexicographic order needs the variable order input and the value order min");
  }
  if (setup.restarts && (setup.strategy.branching != Branching::two_way ||
                         setup.strategy.look_back != LookBack::chronological)) {
    throw Error("restarts need two-way branching and chronological backtracking");
  }
  return setup;
}

Plan::Plan(const Model& model, const Options& options, Goal goal, Stop& stop)
    : model_(model),
      options_(options),
      goal_(goal),
      stop_(stop),
      run_{stop_, options.threads == 0 ? available_threads() : options.threads,
           options.on_progress},
      setup_(search_setup(model, options, goal)),
      has_empty_domain_(any_domain(model, [](const Interval& d) { return d.size() == 0; })) {
  if (run_.threads > max_threads) throw Error("a run takes at most 4096 threads");
  if (options.method != Method::packed) return;
  if (implies_search(options)) {
    declined({"a strategy, an order, an observer or a step limit needs the search method"});
  }
  if (goal == Goal::solve && model.objective()) declined({"it has an objective"});
}

const Form* Plan::form() {
  if (!form_) form_ = Form::lower(model_, stop_);
  return std::get_if<Form>(&*form_);
}

const SymmetryGroup& Plan::symmetries() {
  if (!symmetries_) symmetries_ = verify_symmetries(model_, *form(), stop_);
  return *symmetries_;
}

void Plan::declined(const Misfit& misfit) const {
  if (options_.method == Method::packed) {
    throw Error("the packed method does not fit this model: " + misfit.reason);
  }
}

Kernels Plan::kernels() const {
  return options_.method == Method::packed ? Kernels::any : Kernels::promising;
}

bool Plan::tries_packed() {
  if (options_.method == Method::search || implies_search(options_)) return false;
  if (options_.method == Method::automatic) {
    // For any one solution, the search's free choice of variable is worth more than raw speed, and
    // only the search gains from interchangeable values.
    if (goal_ == Goal::solve && (!options_.lexicographic || model_.objective())) return false;
    if (!setup_.interchange.values.empty()) return false;
    if (any_domain(model_, [](const Interval& d) { return d.size() > 64; })) return false;
  }
  if (form() == nullptr) declined(std::get<Misfit>(*form_));
  return form() != nullptr;
}

std::optional<LaneModel> Plan::lane_model() {
  if (options_.method == Method::search || implies_search(options_) || model_.objective())
    return {};
  auto lanes = form() == nullptr ? std::get<Misfit>(*form_) : LaneModel::plan(model_, *form());
  if (options_.lexicographic) lanes = Misfit{"a batch is lexicographic only by search"};
  if (const auto* misfit = std::get_if<Misfit>(&lanes)) {
    declined(*misfit);
    return {};
  }
  auto& planned = std::get<LaneModel>(lanes);
  if (options_.method == Method::automatic && !planned.sweep().all_exact) return {};
  return std::move(planned);
}

SolveResult Plan::solve() {
  if (has_empty_domain_) return {.status = Status::infeasible};
  if (tries_packed()) {
    std::optional<Solution> first;
    const auto listed = packed_solutions(model_, *form(), kernels(), run_, [&](auto values) {
      first = SolutionAccess::make(model_.roster(), values);
      return false;
    });
    if (const auto* result = std::get_if<CountResult>(&listed)) {
      return {first ? Status::solved : result->status, first, std::nullopt, result->stats};
    }
    declined(std::get<Misfit>(listed));
  }
  return search_solve(model_, setup_, stop_, options_.first_valid, options_.on_improvement);
}

CountResult Plan::list(const Sink& sink) {
  if (has_empty_domain_) return {.status = Status::infeasible};
  if (tries_packed()) {
    if (options_.on_method) options_.on_method(Method::packed);
    auto listed = packed_solutions(model_, *form(), kernels(), run_, sink);
    if (auto* result = std::get_if<CountResult>(&listed)) return std::move(*result);
    declined(std::get<Misfit>(listed));
  }
  if (options_.on_method) options_.on_method(Method::search);
  return search_solutions(model_, setup_, stop_, sink);
}

CountResult Plan::count() {
  if (has_empty_domain_) return {.status = Status::infeasible};
  const bool packed = tries_packed();
  std::optional<SearchCounter> searcher;
  const auto count_scope = [&](std::span<const Var> scope) {
    if (packed) {
      auto counted = packed_count(*form(), scope, symmetries(), kernels(), run_);
      if (auto* result = std::get_if<CountResult>(&counted)) return std::move(*result);
      declined(std::get<Misfit>(counted));
    }
    if (!searcher) searcher.emplace(model_, setup_, run_);
    return searcher->count(scope);
  };

  auto scopes = setup_.one_tree ? std::vector(1, model_.variables()) : components(model_);
  // Small ones first: one without a solution settles the count.
  std::stable_sort(scopes.begin(), scopes.end(),
                   [](const auto& a, const auto& b) { return a.size() < b.size(); });
  CountResult total;
  std::vector<Count> factors;
  for (const auto& scope : scopes) {
    const CountResult part = count_scope(scope);
    total.stats += part.stats;
    total.status = part.status;
    // A component that was never reached may have no solution.
    const bool unreached = part.status == Status::unknown && &scope != &scopes.back();
    factors.push_back(unreached ? 0 : part.solutions);
    if (part.status != Status::solved) break;
  }
  total.solutions = Count::product(std::move(factors));
  if (searcher) total.stats += searcher->stats();
  return total;
}

CountResult Plan::count_by_search(const Model& model) {
  const Setup setup = search_setup(model, {}, Goal::list);
  const Run quiet{stop_, run_.threads, {}};
  SearchCounter counter(model, setup, quiet);
  return counter.count(model.variables());
}

}  // namespace csp::detail
