#include <numeric>

#include "csp/core/detail/space.hpp"
#include "csp/detail/portfolio.hpp"
#include "csp/model/detail/access.hpp"
#include "csp/relaxation/detail/linear_program.hpp"
#include "csp/relaxation/detail/simplex.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/library_sample.hpp"

namespace {

using support::Values;

bool has_simplex() { return csp::detail::Simplex::available(); }

/// A sample with a random weighted sum to optimise, and its best value by brute force.
struct Weighted {
  Weighted(const support::Sample& sample, std::uint64_t seed, csp::Value largest)
      : model(sample.model) {
    csp::Random random(seed);
    Values weights(sample.vars.size());
    for (auto& weight : weights)
      weight = static_cast<csp::Value>(random.below(2 * largest + 1)) - largest;
    // One objective in three is no sum.
    const bool plain = seed % 3 == 0;
    const csp::Expression objective =
        plain ? csp::Expression(sample.vars.back()) : csp::sum(weights, sample.vars);
    seed % 2 == 0 ? model.minimise(objective) : model.maximise(objective);
    for (const Values& values : sample.brute_force()) {
      const csp::Value value =
          plain ? values.back()
                : std::inner_product(weights.begin(), weights.end(), values.begin(), csp::Value{0});
      best = seed % 2 == 0 ? std::min(best.value_or(value), value)
                           : std::max(best.value_or(value), value);
    }
  }

  void require_best(const csp::SolveResult& result) const {
    REQUIRE(result.status == (best ? csp::Status::optimal : csp::Status::infeasible));
    if (best) REQUIRE(result.solution->value(model.objective()->term) == *best);
  }

  csp::Model model;
  std::optional<csp::Value> best;
};

/// Rows whose factors are large, nearly equal or far apart, and which some assignment just meets.
support::Sample awkward_rows(std::uint64_t seed) {
  csp::Random random(seed);
  support::Sample sample;
  Values point;
  for (int i = 0; i < 8; ++i) {
    const auto min = static_cast<csp::Value>(random.below(3)) - 1;
    sample.add_var(min, min + 1 + i % 2);
    point.push_back(min + static_cast<csp::Value>(random.below(2)));
  }
  for (int row = 0; row < 5; ++row) {
    const csp::Value base = csp::Value{1} << random.below(55);
    Values factors(point.size());
    for (auto& factor : factors) {
      factor = (static_cast<csp::Value>(random.below(5)) - 2) * (random.below(4) == 0 ? 1 : base) +
               static_cast<csp::Value>(random.below(3));
    }
    const auto total = [factors](const Values& values) {
      return std::inner_product(factors.begin(), factors.end(), values.begin(), csp::Value{0});
    };
    const csp::Value bound = total(point) - (random.below(6) == 0 ? 1 : 0);
    const bool equal = random.below(6) == 0;
    const auto sum = csp::sum(factors, sample.vars);
    sample.add(csp::to_constraint(equal ? sum == bound : sum <= bound), point.size() - 1,
               [=](const Values& values) {
                 return equal ? total(values) == bound : total(values) <= bound;
               });
  }
  return sample;
}

support::Sample either_sample(std::uint64_t seed) {
  return seed % 5 < 2 ? awkward_rows(seed) : support::random_library_model(seed);
}

/// Runs one subsolver as the first of a portfolio, from any solution.
csp::SolveResult led_by(csp::detail::Driver driver, const csp::Model& model, unsigned threads) {
  namespace engine = csp::detail;
  const auto [term, maximise] = *model.objective();
  const csp::Interval domain = model.domains()[term.var().index()];
  engine::Incumbent incumbent(
      model, {.sign = maximise ? -1 : 1,
              .least = maximise ? -domain.max - term.offset() : domain.min + term.offset()});
  auto first = csp::solve(model, {.first_valid = true});
  if (!first.solution) return first;
  incumbent.offer(first.solution->values(), incumbent.cost_of(first.solution->value(term)));
  csp::Budget budget;
  std::vector<engine::Turn> turns{{driver}, {engine::Driver::relaxed}};
  if (threads > 1)
    turns.insert(turns.end(), {{engine::Driver::violation_search}, {engine::Driver::bounding}});
  run_portfolio(model, engine::learning_setup(model, {}, csp::Goal::solve), turns, false,
                {budget, threads}, incumbent);
  return incumbent.result();
}

}  // namespace

TEST_CASE("every solution satisfies the rows of the relaxation", "[csp]") {
  std::size_t rows = 0;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    const csp::Model model = either_sample(seed).model;
    const csp::Budget budget;
    const csp::detail::Space root(csp::detail::registry_of(model), model.domains(), {}, {}, budget);
    const auto program = csp::detail::LinearProgram::of(model, root);
    rows += program.rows.size();
    int left = 50;
    const auto satisfies_rows = [&](const csp::Solution& solution) {
      for (const auto& row : program.rows) {
        csp::Value total = 0;
        for (const auto [column, factor] : row.entries) {
          const auto& [atom, is_atom] = program.columns[column];
          const csp::Value value = solution.value(atom.var);
          total += factor * (!is_atom ? value : atom.holds(value) ? 1 : 0);
        }
        if (row.is_equation ? total != row.bound : total > row.bound) FAIL("a row is broken");
      }
      return --left > 0;
    };
    csp::solutions(model, satisfies_rows,
                   {.seed = seed, .value_order = csp::value_order("random")});
  }
  CHECK(rows > 1000);
}

TEST_CASE("the best solution is the same with the relaxation on and off", "[csp]") {
  for (std::uint64_t seed = 0; seed < 250; ++seed) {
    CAPTURE(seed);
    const Weighted problem(either_sample(seed), seed, seed % 7 == 0 ? 1'000'000'000'000 : 9);
    for (const bool relaxation : {false, has_simplex()}) {
      problem.require_best(csp::solve(problem.model, {.relaxation = relaxation}));
    }
  }
}

TEST_CASE("cores, shaving and the relaxation each prove the optimum", "[csp]") {
  using csp::detail::Driver;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    const Weighted problem(either_sample(seed), seed, 20);
    problem.require_best(led_by(Driver::bounding, problem.model, 1));
    if (seed % 4 == 1) problem.require_best(led_by(Driver::learning, problem.model, 3));
  }
}

TEST_CASE("the relaxation sees what counting shows", "[csp]") {
  csp::Model model;
  const auto works = model.int_matrix(20, 15, 0, 1);
  for (int day = 0; day < 15; ++day) model.add(csp::sum(works.column(day)) >= 15);
  for (int person = 0; person < 20; ++person) model.add(csp::sum(works.row(person)) <= 11);
  CHECK(csp::solve(model, {.limits = {.steps = 500}, .relaxation = false}).status ==
        csp::Status::unknown);
  if (!has_simplex()) return;
  CHECK(csp::solve(model, {.relaxation = true}).stats.nodes == 0U);
  CHECK(csp::solve(model).status == csp::Status::infeasible);
}

TEST_CASE("the relaxation keeps the best round trip within a budget", "[csp]") {
  constexpr int size = 7;
  for (std::uint64_t seed = 0; seed < 25; ++seed) {
    CAPTURE(seed);
    csp::Random random(seed);
    const auto draw = [&] { return static_cast<csp::Value>(random.below(20)); };
    std::vector<Values> costs(size, Values(size));
    Values prizes(size);
    csp::Model model;
    const auto next = model.int_vars(size, 0, size - 1);
    csp::Array spent;
    csp::Array won;
    for (int node = 0; node < size; ++node) {
      for (int to = 0; to < size; ++to) costs[node][to] = to == node ? 0 : draw();
      spent.push_back(csp::element(costs[node], next[node]));
      won.push_back((prizes[node] = draw()) * csp::Expression(next[node] != node));
    }
    model.add(csp::subcircuit(next));
    model.add(csp::sum(spent) <= 22);
    model.maximise(csp::sum(won));

    // Each round trip begins some order of the nodes.
    csp::Value best = 0;
    std::vector<int> order(size);
    std::iota(order.begin(), order.end(), 0);
    for (bool more = true; more; more = std::ranges::next_permutation(order).found) {
      csp::Value cost = 0;
      csp::Value prize = prizes[order[0]];
      for (int last = 1; last < size; ++last) {
        cost += costs[order[last - 1]][order[last]];
        prize += prizes[order[last]];
        if (cost + costs[order[last]][order[0]] <= 22) best = std::max(best, prize);
      }
    }
    const auto result = csp::solve(model, {.relaxation = has_simplex()});
    REQUIRE(result.status == csp::Status::optimal);
    CHECK(result.bound == best);
  }
}

TEST_CASE("the relaxation bounds a sum of squares", "[csp]") {
  csp::Model model;
  const auto x = model.int_vars(12, -30, 40);
  model.add(csp::sum(x) == 12 * 7 + 5);
  model.minimise(csp::sum(x, [](csp::Var load) { return load * load; }));
  if (!has_simplex()) {
    SUCCEED();
    return;
  }
  const auto result = csp::solve(model, {.limits = {.steps = 3000}, .relaxation = true});
  CHECK(result.bound == 7 * 7 * 7 + 5 * 8 * 8);
}

TEST_CASE("phases that bind a search leave room to prove that it has no solution", "[csp]") {
  const auto roster = [](int most_days, unsigned threads) {
    csp::Model model;
    const auto works = model.int_matrix(20, 15, 0, 1);
    for (int day = 0; day < 15; ++day) model.add(csp::sum(works.column(day)) >= 15);
    for (int person = 0; person < 20; ++person) model.add(csp::sum(works.row(person)) <= most_days);
    const auto vars = model.variables();
    return csp::solve(
        model,
        {.threads = threads, .phases = {{{vars.begin(), vars.end()}}}, .deterministic = false});
  };
  // The least solution in the phase's order lets the first five people rest.
  const auto found = roster(15, 1);
  const auto first = found.solution.value().values();
  CHECK(std::ranges::find(first, 1) - first.begin() == 5 * 15);
  CHECK(roster(12, 2).status == csp::Status::solved);
  if (!has_simplex()) return;
  for (const unsigned threads : {1, 2})
    CHECK(roster(11, threads).status == csp::Status::infeasible);
}
