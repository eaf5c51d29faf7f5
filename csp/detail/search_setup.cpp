#include "csp/detail/plan.hpp"
#include "csp/model/detail/access.hpp"
#include "csp/relaxation/detail/relaxation.hpp"
#include "csp/relaxation/detail/simplex.hpp"
#include "csp/search/detail/orders.hpp"
#include "csp/search/packing_phases.hpp"

namespace csp::detail {
namespace {

/// A phase scans its variables at every node, which a long one would not repay.
Phase usual_phase(std::vector<Term> terms) {
  constexpr std::size_t most_scanned = 1024;
  const Pick pick = terms.size() <= most_scanned ? Pick::fewest_values : Pick::first;
  return {std::move(terms), pick, Try::nearest_zero};
}

/// Phases that fix the variables that tell solutions apart, in the user's order where there is one.
std::vector<Phase> distinct_phases(const Options& options, const std::vector<bool>& distinct) {
  auto phases = options.phases;
  for (Phase& phase : phases) {
    std::erase_if(phase.terms, [&](Term term) { return !distinct[term.var().index()]; });
  }
  phases.push_back(usual_phase({options.distinct->begin(), options.distinct->end()}));
  return phases;
}

void add_phases(const Model& model, const Options& options, Setup& setup) {
  if (!setup.distinct.empty() && !setup.two_way()) {
    setup.var_order = distinct_first(setup.var_order, setup.distinct);
    return;
  }
  if (!setup.distinct.empty()) setup.phases = distinct_phases(options, setup.distinct);
  setup.phases.insert(setup.phases.end(), options.phases.begin(), options.phases.end());
  setup.own_phases = setup.phases.size();
  const bool own_orders =
      !setup.value_order.in_order || (options.var_order && !options.var_order->yields_to_learning);
  if (own_orders || (setup.phases.empty() && !setup.by_activity)) return;

  if (setup.phases.empty()) setup.phases = packing_phases(model);
  const auto& objective = model.objective();
  std::vector<Term> rest;
  for (const Var var : model.variables()) {
    if (!objective || var != objective->term.var()) rest.emplace_back(var);
  }
  setup.phases.push_back(usual_phase(std::move(rest)));
  if (options.value_order) setup.phases.back().branch = Try::min;
  if (objective) {
    const Try best = objective->maximise ? Try::upper_half : Try::lower_half;
    setup.phases.push_back({{objective->term}, Pick::first, best});
  }
  setup.phases_cover_all = true;
}

void check_traversal(const Options& options, const Setup& setup, Goal goal) {
  const Strategy& strategy = setup.strategy;
  if (strategy.traversal == Traversal::depth_first) return;
  if (goal != Goal::solve || options.lexicographic) {
    throw Error(strategy.name +
                " finds one solution, and not always the first; it cannot count or list them");
  }
  if (setup.limits_discrepancies() &&
      (strategy.look_back != LookBack::chronological || setup.restarts)) {
    throw Error("limited discrepancy search needs chronological backtracking, and no restarts");
  }
}

void check_options(const Model& model, const Options& options, const Setup& setup) {
  const bool two_way = setup.two_way();
  const bool jumps = setup.jumps();
  const bool guided = !options.phases.empty() || !setup.distinct.empty();
  if (options.lexicographic &&
      (!setup.var_order.in_order || !setup.value_order.in_order || guided)) {
    throw Error("lexicographic order needs the variable order input and the value order min");
  }
  if (setup.restarts && two_way && jumps) {
    throw Error("restarts do not go with backjumping over two-way branches");
  }
  if ((!options.phases.empty() || setup.learns()) && (!two_way || jumps)) {
    throw Error("phases and learning need the strategy default or learn");
  }
  if (!setup.distinct.empty() && two_way && jumps) {
    throw Error("distinct variables do not go with backjumping over two-way branches");
  }
  if (options.up_to_symmetry && (options.distinct || !options.assumptions.empty())) {
    throw Error("up_to_symmetry goes with neither assumptions nor distinct variables");
  }
  for (const Atom& atom : options.assumptions) registry_of(model).require(atom.var);
  for (const Phase& phase : options.phases) {
    for (const Term term : phase.terms) registry_of(model).require(term.var());
  }
}

}  // namespace

Setup search_setup(const Model& model, const Options& options, Goal goal) {
  Setup setup{.strategy = options.strategy ? *options.strategy : strategy("default"),
              .seed = options.seed,
              .observer = options.observer,
              .obedience = options.obedience};
  if (options.distinct && goal != Goal::solve) {
    setup.distinct.resize(model.variable_count() + 1);
    for (const Var var : *options.distinct) {
      registry_of(model).require(var);
      setup.distinct[var.index()] = true;
    }
  }
  const bool guided = !options.phases.empty() || !setup.distinct.empty();
  const bool chosen = options.strategy || options.var_order || options.value_order || guided;
  const bool in_order = options.strategy || options.lexicographic;
  setup.one_tree = options.strategy || options.observer != nullptr || guided;
  const bool restarting = setup.strategy.traversal == Traversal::restarts;
  setup.restarts =
      goal == Goal::solve && options.restarts.value_or(restarting || (!chosen && !in_order));

  const char* usual_order = in_order ? "input" : setup.restarts ? "dom-wdeg" : "dom";
  if (setup.learns() && !options.lexicographic) usual_order = "activity";
  setup.var_order = options.var_order.value_or(var_order(usual_order));
  setup.value_order = options.value_order.value_or(value_order("min"));
  const bool obedient = !options.phases.empty() && options.obedience == Obedience::always;
  setup.by_activity =
      setup.learns() && setup.var_order.yields_to_learning && !obedient && setup.distinct.empty();
  if (setup.by_activity) setup.restarts = options.restarts.value_or(true);
  if (setup.restarts && !options.value_order && !options.lexicographic && !setup.learns()) {
    setup.restart_value_order = value_order("random");
  }
  const bool solves_under = goal == Goal::solve && setup.learns();
  (solves_under ? setup.assumptions : setup.premises) = options.assumptions;
  if (solves_under && options.relaxation == true && options.observer == nullptr) {
    if (!Simplex::available()) throw Error("a linear relaxation needs the library COIN-OR Clp");
    setup.make_guide = linear_relaxation;
  }
  check_traversal(options, setup, goal);
  check_options(model, options, setup);
  add_phases(model, options, setup);

  if (goal != Goal::list && !options.strategy && !guided && options.assumptions.empty()) {
    setup.interchange = verify_interchange(model);
  }
  if (goal == Goal::count && setup.interchange.bounded_above) setup.interchange = {};
  return setup;
}

Setup learning_setup(const Model& model, Options options, Goal goal) {
  options.strategy = strategy("learn");
  return search_setup(model, options, goal);
}

}  // namespace csp::detail
