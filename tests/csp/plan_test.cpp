#include "csp/csp.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sample.hpp"

TEST_CASE("the plan of a count names the kernel that then runs", "[csp]") {
  for (const auto& [model, kernel, words] :
       {std::tuple(support::board(14, 14, {0, 1, -1}).model, "split-join",
                   "packed, split and join"),
        {support::board(7, 7, {0, 1, -1}).model, "frontier", "packed, frontier kernel"}}) {
    CHECK_THAT(csp::describe_plan(model, csp::Goal::count),
               ContainsSubstring(words) && !ContainsSubstring("not packed"));
    CHECK(csp::count(model).stats.kernel == kernel);
  }
}

TEST_CASE("a plan says what keeps a model off the packed path", "[csp]") {
  csp::Model model = support::board(6, 6, {0, 1, -1}).model;
  const auto count_plan = [&](const csp::Options& options = {}) {
    return csp::describe_plan(model, csp::Goal::count, options);
  };
  CHECK_THAT(count_plan({.strategy = csp::strategy("fc")}),
             ContainsSubstring("strategy fc, orders input and min") &&
                 ContainsSubstring("not packed: a strategy"));
  const auto vars = model.variables();
  model.add(vars[0] + vars[1] == vars[2]);
  CHECK_THAT(count_plan(), ContainsSubstring("not packed: it has a constraint"));
  model.int_var(0, 99);
  CHECK_THAT(count_plan(), ContainsSubstring("2 components, 7 variables") &&
                               ContainsSubstring("more than 64 values"));
  model.int_var(1, 0);
  CHECK_THAT(count_plan(), ContainsSubstring("no solution: a variable has no value"));
}

TEST_CASE("a plan has the stages that the model and the options call for", "[csp]") {
  csp::Model model = support::board(30, 30, {0, 1, -1}).model;
  const auto plan = [&](const csp::Options& options = {}) {
    return csp::describe_plan(model, csp::Goal::solve, options);
  };
  CHECK_THAT(plan(),
             ContainsSubstring(
                 "stage 1, for the answer, for 100030 steps\n  search with strategy default") &&
                 ContainsSubstring("stage 2, for the answer\n  search with strategy learn"));
  CHECK_THAT(plan({.threads = 3}), !ContainsSubstring("3 threads"));
  CHECK_THAT(plan({.threads = 3, .deterministic = false}), ContainsSubstring("3 threads"));
  CHECK_THAT(plan({.method = csp::Method::local}),
             ContainsSubstring("min-conflicts") && !ContainsSubstring("search on"));
  model.add_soft(model.variables()[0] == 1);
  CHECK_THAT(plan(), ContainsSubstring("strategy learn") && ContainsSubstring("wishes: a penalty"));
  model.add_cost(csp::price({model.variables()[1]}, [](auto v) { return v[0] * v[0]; }));
  CHECK_THAT(plan(), ContainsSubstring("tabu search") && ContainsSubstring("annealing") &&
                         ContainsSubstring("branch and bound") &&
                         ContainsSubstring("not packed: it has costs"));
  CHECK_THAT(plan({.first_valid = true}), !ContainsSubstring("annealing"));
  CHECK_THAT(plan({.method = csp::Method::search}), !ContainsSubstring("tabu"));
  CHECK_THROWS_AS(plan({.method = csp::Method::packed}), csp::Error);
}

TEST_CASE("an order is known by what it does, and not by its name", "[csp]") {
  const csp::Model model = support::board(6, 6, {0, 1, -1}).model;
  csp::Options options{.lexicographic = true, .var_order = csp::var_order("input")};
  options.var_order->name = "mine";
  CHECK(csp::solve(model, options).status == csp::Status::solved);
  options.var_order = csp::var_order("dom");
  options.var_order->name = "input";
  CHECK_THROWS_AS(csp::solve(model, options), csp::Error);
}
