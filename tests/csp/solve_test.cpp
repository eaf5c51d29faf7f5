#include "tests/support/catch.hpp"
#include "tests/support/sample.hpp"

TEST_CASE("a variable of another model is rejected", "[csp]") {
  csp::Model model;
  csp::Model other;
  const auto x = model.int_var(1, 3);
  const auto y = other.int_var(1, 3);
  CHECK_THROWS_WITH(model.add(x != y), ContainsSubstring("another model"));
  CHECK_THROWS_AS(model.minimise(y), csp::Error);
  CHECK_THROWS_AS(model.add(csp::Var() == 1), csp::Error);
  CHECK_THROWS_AS(csp::solve(model).solution->value(y), csp::Error);

  csp::Model copy = model;
  const auto in_copy = copy.int_var(1, 3);
  const auto in_original = model.int_var(1, 3);
  copy.add(x != in_copy);
  CHECK_THROWS_AS(copy.add(x != in_original), csp::Error);
  CHECK(csp::count(copy).solutions == 6);
  CHECK(csp::count(model).solutions == 9);
}

TEST_CASE("degenerate models have the right number of solutions", "[csp]") {
  const auto method = GENERATE(csp::Method::automatic, csp::Method::search, csp::Method::packed);
  const auto expect = [&](const csp::Model& model, std::size_t solutions) {
    CHECK(csp::count(model, {method}).solutions == solutions);
    CHECK(support::listed(model, {method}).size() == solutions);
    CHECK(csp::solve(model, {method}).status ==
          (solutions > 0 ? csp::Status::solved : csp::Status::infeasible));
  };
  csp::Model model;
  expect(model, 1);
  const auto x = model.int_var(1, 3);
  model.add(csp::all_different(std::vector<csp::Var>{}));
  model.add(csp::all_different({x, x + 1}));
  expect(model, 3);
  csp::Model empty_domain = model;
  empty_domain.int_var(1, 0);
  expect(empty_domain, 0);
  model.add(csp::all_different({x, x}));
  expect(model, 0);
}

TEST_CASE("arithmetic never wraps", "[csp]") {
  csp::Model model;
  CHECK_THROWS_AS(model.int_var(0, INT64_MAX), csp::Error);
  CHECK_THROWS_AS(model.int_vars(-1, 0, 1), csp::Error);
  const auto x = model.int_vars(2, -csp::max_value, csp::max_value);
  CHECK_THROWS_AS(x[0] + csp::max_value + 1, csp::Error);
  CHECK_THROWS_AS(x[0] - INT64_MIN, csp::Error);
  model.add(x[0] + csp::max_value == x[1] - csp::max_value);
  CHECK(support::listed(model) == std::vector<support::Values>{{-csp::max_value, csp::max_value}});
}

TEST_CASE("the counts of independent parts multiply exactly", "[csp]") {
  csp::Model model;
  model.int_vars(100, 1, 3);
  CHECK(csp::count(model).solutions.to_string() ==
        "515377520732011331036461129765621272702107522001");
  CHECK(csp::count(model, {csp::Method::search}).solutions == csp::count(model).solutions);
}

TEST_CASE("a method that does not fit says why, and the plan falls back", "[csp]") {
  const auto wide = support::sloped_lines(2, 200, {0});
  CHECK_THROWS_WITH(csp::count(wide.model, {csp::Method::packed}), ContainsSubstring("64 values"));
  CHECK(csp::count(wide.model).solutions == 200 * 199);
  CHECK(csp::count(wide.model).stats.method == csp::Method::search);

  auto opaque = support::sloped_lines(4, 4, {0});
  opaque.model.add(opaque.vars[0] + opaque.vars[1] + opaque.vars[2] == 6);
  CHECK_THROWS_WITH(csp::count(opaque.model, {csp::Method::packed}),
                    ContainsSubstring("other than"));
  CHECK(csp::count(opaque.model).solutions == 6);
  support::declare_board_symmetries(opaque, 4);
  CHECK_THROWS_WITH(csp::count(opaque.model, {.up_to_symmetry = true}),
                    ContainsSubstring("verified"));
}

TEST_CASE("a stream stops when told to, and passes exceptions on", "[csp]") {
  const auto sample = support::sloped_lines(12, 12, {0, 1, -1});
  const csp::Options options{GENERATE(csp::Method::search, csp::Method::packed), GENERATE(1U, 3U)};
  int calls = 0;
  const auto result = csp::solutions(
      sample.model, [&](const auto&) { return ++calls < 5; }, options);
  CHECK(calls == 5);
  CHECK(result.solutions == 5);
  CHECK(result.status == csp::Status::solved);
  const auto fail = [](const csp::Solution&) -> bool { throw std::runtime_error("mine"); };
  CHECK_THROWS_WITH(csp::solutions(sample.model, fail, options), "mine");
}

TEST_CASE("a limit or a cancellation leaves the answer unknown", "[csp]") {
  const auto method = GENERATE(csp::Method::search, csp::Method::packed);
  const auto sample = support::sloped_lines(GENERATE(20, 40), 40, {0, 1, -1});
  const csp::Options timed{.method = method, .limits = {.time = std::chrono::milliseconds(30)}};
  CHECK(csp::count(sample.model, timed).status == csp::Status::unknown);
  CHECK(csp::solutions(
            sample.model, [](const auto&) { return true; }, timed)
            .status == csp::Status::unknown);

  const std::atomic<bool> cancel = true;
  const csp::Options cancelled{.method = method, .limits = {.cancel = &cancel}};
  CHECK(csp::count(sample.model, cancelled).status == csp::Status::unknown);
  CHECK(csp::solve(sample.model, cancelled).status == csp::Status::unknown);
  CHECK(csp::count(sample.model, {.limits = {.steps = 77}}).stats.nodes == 77);
}

TEST_CASE("a time limit holds inside propagation", "[csp]") {
  csp::Model model;
  const auto x = model.int_vars(2, 0, 1'000'000'000);
  // The product hides the cycle from presolve.
  model.add(x[0] * model.int_var(1, 2) < x[1]);
  model.add(x[1] < x[0]);
  CHECK(csp::solve(model, {.limits = {.time = std::chrono::milliseconds(30)}}).status ==
        csp::Status::unknown);
}

TEST_CASE("the statistics of the parts of a run add up", "[csp]") {
  csp::Stats total{.seconds = 1.5, .nodes = 10, .symmetries = 8};
  total += {.seconds = 2, .nodes = 5, .symmetries = 2, .moves = 7};
  CHECK(total.seconds == 3.5);
  CHECK(total.steps() == 22);
  CHECK(total.symmetries == 8);
  CHECK_FALSE(total.checks);
}

TEST_CASE("the least constraining value is tried first, and the lowest among equals", "[csp]") {
  csp::Model model;
  const auto x = model.int_var(1, 4);
  model.add(x != model.int_var(1, 2));
  csp::Options options;
  options.value_order = csp::value_order("least-constraining");
  options.strategy = csp::strategy("fc");
  CHECK(csp::solve(model, options).solution->value(x) == 3);
}
