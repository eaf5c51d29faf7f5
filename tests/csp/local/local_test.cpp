#include "csp/local/detail/recombination.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sample.hpp"

namespace {

const csp::LocalOptions with_audit{.audit = true};

csp::Options forced_local(std::uint64_t steps, std::uint64_t seed = 0) {
  return {.method = csp::Method::local, .limits = {.steps = steps}, .seed = seed};
}

support::Values values_in(const csp::SolveResult& result) {
  REQUIRE(result.solution);
  return {result.solution->values().begin(), result.solution->values().end()};
}

/// Adds random costs to a model, and returns what they come to, stated a second time.
std::function<csp::Cost(const support::Values&)> add_random_costs(support::Sample& sample,
                                                                  csp::Random& random) {
  std::vector<std::function<csp::Cost(const support::Values&)>> prices;
  for (auto left = 1 + random.below(6); left > 0; --left) {
    const auto a = random.below(sample.vars.size());
    const auto b = random.below(sample.vars.size());
    const auto weight = static_cast<csp::Cost>(random.below(9));
    const csp::Var x = sample.vars[a];
    const csp::Var y = sample.vars[b];
    if (const auto kind = random.below(3); kind == 0) {
      sample.model.add_soft(x != y + 1, weight);
      prices.emplace_back([=](const auto& v) { return v[a] == v[b] + 1 ? weight : 0; });
    } else if (kind == 1) {
      sample.model.add_soft(x == y, weight);
      prices.emplace_back([=](const auto& v) { return v[a] == v[b] ? 0 : weight; });
    } else {
      sample.model.add_cost(
          csp::price({x, y}, [=](auto v) { return std::abs(v[0] * v[1] - weight); }));
      prices.emplace_back([=](const auto& v) { return std::abs(v[a] * v[b] - weight); });
    }
  }
  return [prices](const support::Values& values) {
    csp::Cost total = 0;
    for (const auto& price : prices) total += price(values);
    return total;
  };
}

/// Its evaluator doubles every delta.
class MiscountingTerm final : public csp::CostTerm {
 public:
  explicit MiscountingTerm(csp::Var var) : var_(var) {}
  [[nodiscard]] std::vector<csp::Var> variables() const override { return {var_}; }
  [[nodiscard]] csp::Cost cost(std::span<const csp::Value> v) const override { return 20 + v[0]; }
  [[nodiscard]] csp::EvaluatorPtr evaluator(std::span<const csp::Value> values) const override {
    struct Doubler final : csp::Evaluator {
      explicit Doubler(std::span<const csp::Value> all) : values(all) {}
      csp::Cost reset() override { return 20 + values[0]; }
      csp::Cost delta(csp::Move move) override { return 2 * (move[0].to - move[0].from); }
      std::span<const csp::Value> values;
    };
    return std::make_unique<Doubler>(values);
  }

 private:
  csp::Var var_;
};

/// Numbers to put in a row so that neighbours differ by as near to 7 as can be.
csp::Model stepping_stones(int size) {
  csp::Model model;
  const auto x = model.int_vars(size, 1, size);
  model.add(csp::all_different(x));
  for (int i = 1; i < size; ++i) {
    model.add_cost(csp::price({x[i - 1], x[i]}, [i](auto v) {
      return std::abs(std::abs(v[0] - v[1]) - 7) + v[0] * i % 3;
    }));
  }
  return model;
}

/// A graph in which variable i may have the value 5 + i % 4, with a few values given or barred.
struct PlantedGraph {
  explicit PlantedGraph(std::uint64_t seed) : x(model.int_vars(200, 5, 8)) {
    csp::Random random(seed);
    while (edges.size() < 880) {
      const auto a = random.below(x.size());
      const auto b = random.below(x.size());
      if (a % 4 == b % 4) continue;
      edges.emplace_back(a, b);
      model.add(x[a] != x[b]);
    }
    model.add(x[1] == 6);
    model.add(x[2] != 5);
    model.set_interchangeable(x, {5, 8});
  }

  [[nodiscard]] bool allows(const support::Values& v) const {
    return v[1] == 6 && v[2] != 5 && std::ranges::min(v) >= 5 && std::ranges::max(v) <= 8 &&
           std::ranges::none_of(edges, [&](auto e) { return v[e.first] == v[e.second]; });
  }

  csp::Model model;
  std::vector<csp::Var> x;
  std::vector<std::pair<std::size_t, std::size_t>> edges;
};

}  // namespace

TEST_CASE("local search solves random models, and never claims what is false", "[csp]") {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    const auto sample =
        seed % 3 == 0 ? support::random_packable_model(seed) : support::random_model(seed);
    const auto all = sample.brute_force();
    const auto result =
        csp::solve(sample.model, forced_local(all.empty() ? 30 : 50'000, seed), with_audit);
    if (all.empty()) {
      REQUIRE_FALSE(result.solution);
    } else {
      REQUIRE(result.status == csp::Status::solved);
      REQUIRE(std::binary_search(all.begin(), all.end(), values_in(result)));
    }
  }
}

TEST_CASE("costs mean the same to brute force, branch and bound and the annealer", "[csp]") {
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    CAPTURE(seed);
    auto sample = support::random_model(seed);
    csp::Random random(seed);
    const auto cost = add_random_costs(sample, random);
    // With an objective: 1 minimises the first variable plus 3, and -1 maximises it.
    const int sense = seed % 3 == 0 ? 0 : 3 - 2 * static_cast<int>(seed % 3);
    if (sense == 1) sample.model.minimise(sample.vars[0] + 3);
    if (sense == -1) sample.model.maximise(sample.vars[0] + 3);
    const auto badness = [&](const support::Values& v) { return cost(v) + sense * (v[0] + 3); };
    const auto all = sample.brute_force();
    REQUIRE(csp::count(sample.model).solutions == all.size());
    const std::vector<csp::Options> complete{{},
                                             {.method = csp::Method::search},
                                             {.strategy = csp::strategy("bt")},
                                             {.strategy = csp::strategy("fc-cbj")},
                                             {.strategy = csp::strategy("learn")}};
    if (all.empty()) {
      for (const auto& way : complete)
        REQUIRE(solve(sample.model, way).status == csp::Status::infeasible);
      continue;
    }
    const csp::Cost least = badness(std::ranges::min(all, {}, badness));
    const auto require_best = [&](const csp::SolveResult& result) {
      REQUIRE(std::binary_search(all.begin(), all.end(), values_in(result)));
      REQUIRE(badness(values_in(result)) == least);
      REQUIRE(sample.model.cost(*result.solution) == cost(values_in(result)));
    };
    for (const auto& way : complete) {
      const auto result = solve(sample.model, way);
      require_best(result);
      REQUIRE(result.status == csp::Status::optimal);
      REQUIRE(result.bound == (sense == -1 ? -least : least));
    }
    require_best(solve(sample.model, forced_local(4000, seed), {.audit = seed % 10 == 0}));
  }
}

TEST_CASE("a step limit and a seed repeat a run on any number of threads", "[csp]") {
  const csp::Model model = stepping_stones(40);
  std::vector<csp::Cost> heard;
  csp::Options options{.threads = 1, .limits = {.steps = 30'000}, .seed = 5};
  options.on_improvement = [&](const csp::Solution& s, csp::Value) {
    heard.push_back(model.cost(s));
  };
  const auto first = solve(model, options);
  CHECK(first.status == csp::Status::solved);
  CHECK(first.stats.method == csp::Method::local);
  CHECK(first.stats.steps() == 30'000);
  CHECK(std::adjacent_find(heard.begin(), heard.end(), std::less_equal{}) == heard.end());
  CHECK(heard.back() == model.cost(*first.solution));
  options.threads = 4;
  CHECK(values_in(solve(model, options)) == values_in(first));
  options.seed = 6;
  CHECK(values_in(solve(model, options)) != values_in(first));
}

TEST_CASE("local search ends at a limit, at its patience, or at the first solution", "[csp]") {
  const csp::Model model = stepping_stones(40);
  const auto timed =
      solve(model, {.threads = 3, .limits = {.time = std::chrono::milliseconds(200)}});
  CHECK(timed.status == csp::Status::solved);
  const auto valid = solve(model, {.first_valid = true});
  CHECK(model.cost(*timed.solution) < model.cost(*valid.solution));
  CHECK(solve(model, {}, {.patience = 1000}).status == csp::Status::solved);

  csp::LocalOptions resumed;
  for (const csp::Var var : model.variables())
    resumed.start.push_back({var, timed.solution->value(var)});
  CHECK(values_in(solve(model, {.first_valid = true}, resumed)) == values_in(timed));
  const std::atomic<bool> cancelled = true;
  CHECK(solve(model, {.limits = {.cancel = &cancelled}}).status == csp::Status::unknown);
}

TEST_CASE("local search crosses wide domains, and leaves out their holes", "[csp]") {
  csp::Model model;
  const auto x = model.int_vars(2, -1'000'000'000, 1'000'000'000);
  model.add(x[0] != x[1]);
  model.add(x[0] != 123'456);
  model.add(x[1] != 123'456);
  for (const csp::Var var : x) {
    model.add_cost(csp::price({var}, [](auto v) { return std::abs(v[0] - 123'456); }));
  }
  const auto result = solve(model, forced_local(40'000));
  CHECK(model.cost(result.solution.value()) == 2);
}

TEST_CASE("a wrong evaluator is caught", "[csp]") {
  csp::Model model;
  const csp::Var x = model.int_var(0, 9);
  model.add_cost(std::make_shared<MiscountingTerm>(x));
  CHECK_THROWS_WITH(solve(model, forced_local(100), with_audit), StartsWith("audit"));
  CHECK_THROWS_WITH(solve(model, forced_local(1000), {.start = {{x, 9}}}),
                    ContainsSubstring("disagrees"));
}

TEST_CASE("what local search cannot do is refused", "[csp]") {
  csp::Model model = stepping_stones(4);
  const csp::Var x = model.variables()[0];
  const csp::Options local{.method = csp::Method::local};
  CHECK_THROWS_AS(count(model, local), csp::Error);
  CHECK_THROWS_AS(solutions(
                      model, [](const auto&) { return true; }, local),
                  csp::Error);
  CHECK_THROWS_AS(solve(model, {.method = csp::Method::local, .lexicographic = true}), csp::Error);
  CHECK_THROWS_AS(solve(model, {.method = csp::Method::packed}), csp::Error);
  CHECK_THROWS_AS(csp::Batch(model), csp::Error);
  csp::Options assuming = local;
  assuming.assumptions = {{x, csp::Relation::equal, 2}};
  CHECK_THROWS_AS(solve(model, assuming), csp::Error);
  assuming.method = csp::Method::automatic;
  CHECK(solve(model, assuming).solution->value(x) == 2);
  CHECK_THROWS_AS(model.add_soft(x == 1, -1), csp::Error);
  CHECK_THROWS_AS(model.add_soft(csp::Model().int_var(0, 1) == 1), csp::Error);
  model.add_cost(csp::price({x}, [](auto) { return -1; }));
  CHECK_THROWS_AS(solve(model), csp::Error);
}

TEST_CASE("recombination finds planted colourings, in one run or in many", "[csp]") {
  std::uint64_t longest = 0;
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    CAPTURE(seed);
    const PlantedGraph planted(seed);
    const auto graph = csp::detail::ValueClasses::lower(planted.model).value();
    csp::detail::Recombination whole(graph, seed);
    CHECK(whole.run(1000, [] { return true; }) == 0);
    const auto steps = whole.run(1'000'000, [] { return false; });
    REQUIRE(planted.allows(whole.solution().value()));
    longest = std::max(longest, steps);

    csp::detail::Recombination broken(graph, seed);
    for (auto left = steps; left > 0;) {
      REQUIRE(!broken.solution());
      left -= broken.run(std::min<std::uint64_t>(left, 2500), [] { return false; });
    }
    CHECK(broken.solution() == whole.solution());
  }
  // The first two children have no parents.
  CHECK(longest > 3 * 6000);
}

TEST_CASE("recombination claims no solution where there is none", "[csp]") {
  csp::Model model;
  const auto x = model.int_vars(10, 1, 10);
  model.add(csp::all_different(x));
  model.set_interchangeable(x, {1, 10});
  for (const csp::Var var : x) model.add(var != 3);
  const auto graph = csp::detail::ValueClasses::lower(model).value();
  csp::detail::Recombination search(graph, 1);
  CHECK(search.run(260'000, [] { return false; }) == 260'000);
  CHECK(!search.solution());

  model.add(x[0] != x[1] + 1);
  CHECK(!csp::detail::ValueClasses::lower(model));
}

TEST_CASE("local search turns to recombination where values are interchangeable", "[csp]") {
  int recombined = 0;
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    const PlantedGraph planted(seed);
    const auto result = csp::solve(planted.model, forced_local(2'000'000, seed));
    CHECK(planted.allows(values_in(result)));
    recombined += result.stats.kernel == "recombination" ? 1 : 0;
  }
  CHECK(recombined > 0);
}
