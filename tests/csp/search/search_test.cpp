#include <numeric>

#include "csp/constraints/detail/propagators.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sample.hpp"

namespace {

support::Values values_of(const csp::SolveResult& result) {
  REQUIRE(result.solution);
  return {result.solution->values().begin(), result.solution->values().end()};
}

/// A random graph to colour, perhaps with things that tell some colours apart.
support::Sample random_colouring(std::uint64_t seed) {
  csp::Random random(seed);
  support::Sample sample;
  const auto colours = 2 + static_cast<csp::Value>(random.below(3));
  const std::size_t size = 2 + random.below(5);
  for (std::size_t i = 0; i < size; ++i)
    sample.add_var(1, colours + (random.below(12) == 0 ? 1 : 0));
  for (std::size_t a = 0; a < size; ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      if (random.below(2) == 0)
        sample.add_all_different({a, b}, {0, random.below(30) == 0 ? 1 : 0});
    }
    if (random.below(8) == 0) sample.add_unary(a, csp::Relation(random.below(4)), 2);
  }
  auto members = sample.vars;
  if (random.below(6) == 0) members.pop_back();
  sample.model.set_interchangeable(members, {0, 9});
  return sample;
}

}  // namespace

TEST_CASE("search agrees with brute force under every order", "[csp]") {
  const auto var_orders = csp::var_orders();
  const auto value_orders = csp::value_orders();
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    const auto sample = support::random_model(seed);
    const auto expected = sample.brute_force();
    const csp::Options options{.seed = seed,
                               .var_order = var_orders[seed % var_orders.size()],
                               .value_order = value_orders[seed % value_orders.size()]};
    REQUIRE(support::sorted(support::listed(sample.model, options)) == expected);
    REQUIRE(csp::count(sample.model, options).solutions == expected.size());
    REQUIRE(csp::count(sample.model).solutions == expected.size());
    REQUIRE(support::listed(sample.model, {.lexicographic = true}) == expected);
    const auto any = csp::solve(sample.model, {.seed = seed});
    REQUIRE(any.status == (expected.empty() ? csp::Status::infeasible : csp::Status::solved));
    if (expected.empty()) continue;
    REQUIRE(std::binary_search(expected.begin(), expected.end(), values_of(any)));
    REQUIRE(values_of(csp::solve(sample.model, {.lexicographic = true})) == expected.front());
  }
}

TEST_CASE("branch and bound proves the optimum, and its bounds are true", "[csp]") {
  const auto strategies = csp::strategies();
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    auto sample = support::random_model(seed);
    const auto all = sample.brute_force();
    if (all.empty()) continue;
    const auto at = seed % sample.vars.size();
    const csp::Term objective = sample.vars[at] + 7;
    const csp::Value sign = seed % 3 == 0 ? -1 : 1;
    sign < 0 ? sample.model.maximise(objective) : sample.model.minimise(objective);
    csp::Value best = INT64_MAX;
    for (const auto& values : all) best = std::min(best, sign * (values[at] + 7));

    csp::Options options{.seed = seed};
    if (seed % 2 == 0) options.strategy = strategies[seed / 2 % strategies.size()];
    csp::Value last = INT64_MAX;
    options.on_improvement = [&](const csp::Solution& solution, csp::Value bound) {
      REQUIRE(sign * solution.value(objective) < last);
      REQUIRE(sign * bound <= best);
      last = sign * solution.value(objective);
    };
    const auto result = csp::solve(sample.model, options);
    REQUIRE(result.status == csp::Status::optimal);
    REQUIRE(std::binary_search(all.begin(), all.end(), values_of(result)));
    REQUIRE(last == best);
    REQUIRE(result.bound == sign * best);
  }
}

TEST_CASE("interchangeable values never change an answer, declared rightly or not", "[csp]") {
  const auto value_orders = csp::value_orders();
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    auto sample = random_colouring(seed);
    const auto expected = sample.brute_force();
    const csp::Options options{.value_order = value_orders[seed % value_orders.size()]};
    REQUIRE(csp::count(sample.model, options).solutions == expected.size());
    REQUIRE(csp::solve(sample.model, options).solution.has_value() == !expected.empty());
    if (expected.empty()) continue;
    REQUIRE(values_of(csp::solve(sample.model, {.lexicographic = true})) == expected.front());

    csp::Value fewest = INT64_MAX;
    for (const auto& v : expected) fewest = std::min(fewest, *std::max_element(v.begin(), v.end()));
    const csp::Var ceiling = sample.model.int_var(0, 9);
    sample.model.add(csp::at_most(sample.vars, ceiling));
    sample.model.minimise(ceiling);
    REQUIRE(csp::solve(sample.model, options).solution->value(ceiling) == fewest);
  }
}

TEST_CASE("interchangeable values make a pigeonhole proof and a factorial quick", "[csp]") {
  auto sample = support::sloped_lines(25, 24, {0});
  sample.model.set_interchangeable(sample.vars, {1, 24});
  CHECK(csp::solve(sample.model, {.limits = {.steps = 100}}).status == csp::Status::infeasible);
  sample = support::sloped_lines(25, 25, {0});
  sample.model.set_interchangeable(sample.vars, {1, 25});
  CHECK(csp::count(sample.model).solutions.to_string() == "15511210043330985984000000");
}

TEST_CASE("cutting a count into units changes neither it nor its nodes", "[csp]") {
  const auto sample = support::sloped_lines(9, 9, {0, 1, -1});
  const auto whole = csp::count(
      sample.model, {.strategy = csp::strategy("default"), .var_order = csp::var_order("dom")});
  for (unsigned threads = 1; threads <= 4; ++threads) {
    const auto cut = csp::count(sample.model, {.method = csp::Method::search, .threads = threads});
    CHECK(cut.solutions == 352);
    CHECK(cut.stats.nodes == whole.stats.nodes);
    CHECK(cut.stats.failures == whole.stats.failures);
  }
}

TEST_CASE("restarts keep the search complete", "[csp]") {
  const auto pigeons = support::sloped_lines(8, 7, {0});
  // With an order of its own choice, the plan would count the pigeons.
  const auto result =
      csp::solve(pigeons.model, {.var_order = csp::var_order("dom-wdeg"), .restarts = true});
  CHECK(result.status == csp::Status::infeasible);
  CHECK(result.stats.failures > 1000);
}

TEST_CASE("the tournament tree chooses as the scan does", "[csp]") {
  for (const auto& order : csp::var_orders()) {
    if (order.name == "random") continue;
    CAPTURE(order.name);
    auto sample = support::sloped_lines(8, 8, {0, 1, -1});
    const auto scanned =
        csp::count(sample.model, {.limits = {.steps = 99'999}, .var_order = order});
    sample.model.int_vars(2000, 0, 0);
    const auto ranked = csp::count(sample.model, {.limits = {.steps = 99'999}, .var_order = order});
    CHECK(ranked.solutions == 92);
    // Following changes alters which of two failures comes first, and so what an order learns.
    if (order.make(sample.model, 0)->follows_failures()) continue;
    CHECK(ranked.stats.nodes == scanned.stats.nodes);
  }
}

TEST_CASE("a million variables over a million values fit", "[slow]") {
  csp::Model model;
  const auto x = model.int_vars(1'000'000, 1, 1'000'000);
  std::vector<std::pair<csp::Var, csp::Var>> path;
  for (std::size_t i = 1; i < x.size(); ++i) path.emplace_back(x[i - 1], x[i]);
  model.add(csp::not_equal(path));
  const auto values = values_of(csp::solve(model));
  CHECK(std::adjacent_find(values.begin(), values.end()) == values.end());
}

TEST_CASE("one branch for each value wakes the watchers of both bounds on the last value",
          "[csp]") {
  csp::Model model;
  const csp::Var y = model.int_var(1, 2);
  const csp::Var z = model.int_var(3, 3);
  const csp::Var x = model.int_var(1, 4);
  model.add(csp::implies(x <= 2, csp::maximum({y}, z)));
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    CAPTURE(seed);
    CHECK(csp::count(model, {.seed = seed,
                             .strategy = csp::strategy("bounds"),
                             .value_order = csp::value_order("random")})
              .solutions == 4);
  }
}

TEST_CASE("fusing all-differents changes neither the solutions nor the nodes", "[csp]") {
  int fused = 0;
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    CAPTURE(seed);
    csp::Random random(seed);
    const auto up_to = [&](int most) { return static_cast<csp::Value>(random.below(most + 1)); };
    csp::Model model;
    // Some domains lie across a multiple of 64, and some are too far apart for one word.
    const csp::Value least = up_to(140) - 70;
    const csp::Value span = seed % 4 == 0 ? 54 + up_to(10) : 3 + up_to(4);
    std::vector<csp::Var> x(3 + random.below(5));
    for (auto& var : x) var = model.int_var(least + up_to(1), least + span);
    for (int groups = 0; groups < 3; ++groups) {
      random.shuffle(x);
      std::vector<csp::Term> terms(x.begin(), x.end());
      for (auto& term : terms) term = term + up_to(3);
      model.add(csp::all_different(terms, csp::Consistency(random.below(3))));
    }
    model.add(x[0] + x[1] <= 2 * x[2] + 1);
    if (seed % 3 == 0) model.add(x[0] == least + 1);

    auto propagators = csp::strategy("default").look_ahead(model);
    const auto before = propagators.size();
    csp::detail::fuse_all_differents(propagators, model.domains());
    fused += propagators.size() == before - 2 ? 1 : 0;

    // A search that is observed fuses nothing.
    const auto search = [&](csp::Observer* observer) {
      csp::Options options{.limits = {.steps = 400},
                           .var_order = csp::var_order(seed % 2 == 0 ? "dom" : "input"),
                           .value_order = csp::value_order(seed % 5 == 0 ? "max" : "min")};
      options.observer = observer;
      std::vector<support::Values> found;
      const auto keep = [&](const csp::Solution& solution) {
        found.emplace_back(solution.values().begin(), solution.values().end());
        return true;
      };
      const auto stats = csp::solutions(model, keep, options).stats;
      return std::tuple(found, stats.nodes, stats.failures);
    };
    csp::Observer idle;
    REQUIRE(search(nullptr) == search(&idle));
  }
  CHECK(fused > 90);
  CHECK(fused < 120);
}

TEST_CASE("Hall intervals prune alike in one word, in two, and in none", "[csp]") {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    std::optional<std::uint64_t> nodes;
    // The far variable only widens the range of all values.
    for (const csp::Value far : {20, -62, 62, 63, -100, 126, 127, 1000}) {
      CAPTURE(seed, far);
      csp::Random random(seed);
      support::Sample sample;
      for (int i = 0; i < 6; ++i) {
        const auto least = i == 0 ? 0 : static_cast<csp::Value>(random.below(5));
        sample.add_var(least, least + static_cast<csp::Value>(random.below(4)));
      }
      sample.add_var(far, far);
      sample.add_all_different({0, 1, 2, 3, 4, 5, 6}, support::Values(7), csp::Consistency::bounds);
      const auto result = csp::count(sample.model, {.strategy = csp::strategy("default")});
      REQUIRE(result.solutions == sample.brute_force().size());
      if (!nodes) nodes = result.stats.nodes;
      REQUIRE(result.stats.nodes == nodes);
    }
  }
  csp::Model empty;
  empty.add(csp::all_different(std::vector<csp::Term>{}, csp::Consistency::bounds));
  CHECK(csp::count(empty, {csp::Method::search}).solutions == 1);
}
