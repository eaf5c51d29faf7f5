// What comes before and around the methods of `solve`: presolve, hints, and news of the bound.

#include "csp/detail/presolve.hpp"

#include <algorithm>
#include <atomic>

#include "csp/csp.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/library_sample.hpp"

namespace {

using csp::Status;
using csp::Value;
using support::Values;

Value drawn_between(csp::Random& random, Value min, Value max) {
  return min + static_cast<Value>(random.below(csp::Interval{min, max}.size()));
}

/// Mostly pairs that exclude each other, stated in several ways, and some sums.
support::Sample random_exclusions(std::uint64_t seed) {
  csp::Random random(seed);
  support::Sample sample;
  constexpr std::size_t size = 8;
  const Value low = seed % 4 == 0 ? csp::max_value - 3 : 0;
  for (std::size_t i = 0; i < size; ++i) sample.add_var(low, low + (i == 0 ? 3 : 1));
  const auto& x = sample.vars;
  for (auto left = 4 + random.below(14); left > 0; --left) {
    const std::size_t a = random.below(size);
    const std::size_t b = (a + 1 + random.below(size - 1)) % size;
    const std::size_t c = random.below(size);
    const Value u = low + (random.below(4) == 0 ? 0 : 1);
    const Value w = drawn_between(random, 1, 3);
    const auto kind = random.below(6);
    if (kind < 3) {
      sample.add(csp::any_of({x[a] != u, x[b] != low + 1}), size - 1,
                 [=](const Values& v) { return v[a] != u || v[b] != low + 1; });
    } else if (kind < 5) {
      sample.add(to_constraint((x[a] - low) + (x[b] - low) <= 1), size - 1,
                 [=](const Values& v) { return v[a] + v[b] - 2 * low <= 1; });
    } else {
      sample.add(
          to_constraint(2 * (x[a] - low) + 2 * (x[b] - low) + w * (x[c] - low) <= 3), size - 1,
          [=](const Values& v) { return 2 * (v[a] + v[b] - 2 * low) + w * (v[c] - low) <= 3; });
    }
  }
  return sample;
}

/// A graph over the variables from 1 on. Variable 0 bounds some or all colours, in one of four
/// ways.
support::Sample random_undeclared_colouring(std::uint64_t seed) {
  csp::Random random(seed);
  support::Sample sample;
  const Value colours = drawn_between(random, 2, 4);
  const std::size_t size = 3 + random.below(4);
  sample.add_var(random.below(6) == 0 ? 3 : 1, 5);
  for (std::size_t a = 1; a < size; ++a) {
    sample.add_var(1, colours + (random.below(12) == 0 ? 1 : 0));
    for (std::size_t b = 1; b < a; ++b) {
      if (random.below(3) > 0) sample.add_all_different({a, b}, {0, random.below(30) == 0 ? 1 : 0});
    }
    if (random.below(8) == 0) sample.add_unary(a, csp::Relation(random.below(4)), 2);
  }
  const std::size_t end = random.below(5) == 0 ? size - 1 : size;
  const std::vector bounded(sample.vars.begin() + 1, sample.vars.begin() + end);
  const auto top = [=](const Values& v) { return *std::max_element(&v[1], &v[end - 1] + 1); };
  const csp::Var limit = sample.vars[0];
  if (seed % 4 == 1) {
    sample.add(csp::at_most(bounded, limit), size - 1, [=](auto& v) { return top(v) <= v[0]; });
  } else if (seed % 4 == 2) {
    sample.add(csp::maximum(bounded, limit), size - 1, [=](auto& v) { return top(v) == v[0]; });
  } else if (seed % 4 == 3) {
    for (std::size_t a = 1; a < end; ++a) {
      const Value gap = random.below(10) == 0 ? 1 : 0;
      sample.add(to_constraint(sample.vars[a] + gap <= limit), a,
                 [=](auto& v) { return v[a] + gap <= v[0]; });
    }
  }
  return sample;
}

/// Thirty items to choose from, and as `start` a good choice: by value for weight.
struct HintedKnapsack {
  csp::Model model;
  std::vector<csp::Var> taken = model.bool_vars(30);
  std::vector<csp::Choice> start;
  Value worth = 0;

  HintedKnapsack() {
    Values weights;
    Values values;
    Value load = 0;
    for (const csp::Var item : taken) {
      weights.push_back(20 + item.index() * 7 % 13);
      values.push_back(weights.back() * (60 - item.index()));
      const bool fits = load + weights.back() <= 300;
      start.push_back({item, fits ? 1 : 0});
      load += fits ? weights.back() : 0;
      worth += fits ? values.back() : 0;
    }
    model.add(csp::sum(weights, taken) <= 300);
    model.maximise(csp::sum(values, taken));
  }

  [[nodiscard]] Value worth_of(const csp::SolveResult& result) const {
    REQUIRE(result.solution);
    return result.solution->value(model.objective()->term);
  }
};

}  // namespace

TEST_CASE("probing and cliques keep just the solutions of a model", "[csp]") {
  int changed = 0;
  int shorter = 0;
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    CAPTURE(seed);
    const auto sample =
        seed % 3 == 0 ? support::random_library_model(seed) : random_exclusions(seed);
    const auto expected = sample.brute_force();
    // A step limit ends the work anywhere.
    const csp::Budget budget({.steps = seed % 5 == 0 ? seed % 4 : 1000});
    const auto [refuted, model] = csp::detail::presolve(sample.model, {true, false}, budget);
    REQUIRE((!refuted || expected.empty()));
    if (!model) continue;
    REQUIRE(support::sorted(support::listed(*model)) == expected);
    ++changed;
    shorter += model->constraints().size() < sample.model.constraints().size() ? 1 : 0;
  }
  CHECK(changed > 200);
  CHECK(shorter > 30);
}

TEST_CASE("probing finds failed literals, what both branches imply, and cliques", "[csp]") {
  csp::Model model;
  const auto b = model.bool_vars(6);
  const csp::Var x = model.int_var(0, 1000);
  model.add(csp::implies(b[0] == 1, b[1] == 1));
  model.add(csp::implies(b[0] == 1, b[1] == 0));
  model.add(csp::implies(b[2] == 1, x >= 30));
  model.add(csp::implies(b[2] == 0, x >= 20));
  const csp::Var y = model.int_var(0, 2);
  for (int i = 0; i < 3; ++i) model.add(csp::implies(b[3 + i] == 1, y == i));
  const auto presolved = csp::detail::presolve(model, {}, csp::Budget()).model.value();
  CHECK(presolved.domains()[0] == csp::Interval{0, 0});
  CHECK(presolved.domains()[x.index()] == csp::Interval{20, 1000});
  CHECK(presolved.constraints().back()->variables() == std::vector{b[3], b[4], b[5]});
  CHECK_THAT(csp::describe_plan(model, csp::Goal::solve),
             ContainsSubstring("presolve: 2 of 8 domains narrowed, constraints from 7 to 8"));
  CHECK_THAT(csp::describe_plan(model, csp::Goal::solve, {.assumptions = {x <= 25}}),
             !ContainsSubstring("presolve"));

  // Under b[1] = 0, the bounds chase each other for ever.
  const auto wide = model.int_vars(2, 0, csp::max_value);
  model.add(csp::implies(b[1] == 0, wide[0] < wide[1]));
  model.add(csp::implies(b[1] == 0, wide[1] < wide[0]));
  CHECK_FALSE(csp::detail::presolve(model, {}, csp::Budget()).refuted);
}

TEST_CASE("a cycle of differences is impossible at once, for every goal", "[csp]") {
  for (int way = 0; way < 5; ++way) {
    CAPTURE(way);
    csp::Model model;
    const auto x = model.int_vars(way == 4 ? 5000 : 3, -csp::max_value, csp::max_value);
    for (std::size_t i = x.size() - 1; i > 0; --i) model.add(x[i - 1] + 2 <= x[i]);
    if (way == 0 || way == 4) model.add(x.back() <= x[0] + (2 * std::ssize(x) - 3));
    if (way == 1) model.add(3 * x[2] == 3 * x[0] + model.int_var(0, 11));
    if (way == 2) model.add(csp::at_most({x[2]}, x[0] + 3));
    if (way == 3) model.add(csp::maximum({x[2] - 3}, x[0]));
    CHECK(csp::solve(model).status == Status::infeasible);
    CHECK(csp::count(model).status == Status::infeasible);
    CHECK(csp::count(model, {.long_count = csp::LongCount()}).status == Status::infeasible);
    CHECK(support::listed(model).empty());
    CHECK(csp::Batch(model).count({}).status == Status::infeasible);
    CHECK(csp::named_conflict(model).status == Status::infeasible);
    model.add_soft(x[0] == 1);
    CHECK(csp::solve(model).status == Status::infeasible);
  }
}

TEST_CASE("no cycle is seen where there is a solution", "[csp]") {
  int cycles = 0;
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    CAPTURE(seed);
    csp::Random random(seed);
    const Value range = seed % 2 == 0 ? 100 : csp::max_value / 8;
    csp::Model model;
    const auto x = model.int_vars(4, -range, range);
    const csp::Var narrow = model.int_var(-1, 2);
    Values planted;
    for (int i = 0; i < 4; ++i) planted.push_back(drawn_between(random, -range, range));
    csp::Model tighter = model;
    for (int i = 0; i < 8; ++i) {
      const auto a = random.below(4);
      const auto b = random.below(4);
      const Value size = drawn_between(random, 1, 3);
      const Value f = random.below(2) == 0 ? size : -size;
      const Value g = random.below(4) == 0 ? f : -f;
      const Value h = drawn_between(random, -2, 2);
      const Value total = f * planted[a] + g * planted[b] + 2 * h;
      model.add(f * x[a] + g * x[b] + h * narrow <= total + drawn_between(random, 0, 1));
      tighter.add(f * x[a] + g * x[b] + h * narrow <= total - 8);
    }
    REQUIRE_FALSE(csp::detail::has_cycle_of_differences(model, csp::Budget()));
    cycles += csp::detail::has_cycle_of_differences(tighter, csp::Budget()) ? 1 : 0;
  }
  CHECK(cycles > 500);
}

TEST_CASE("interchangeable values that nobody declared change no answer", "[csp]") {
  int found = 0;
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    CAPTURE(seed);
    auto sample = random_undeclared_colouring(seed);
    const auto expected = sample.brute_force();
    found += csp::detail::guess_interchange(sample.model).values.empty() ? 0 : 1;
    const bool maximises = seed % 7 == 0;
    maximises ? sample.model.maximise(sample.vars[0]) : sample.model.minimise(sample.vars[0]);
    REQUIRE(csp::count(sample.model, {.method = csp::Method::search, .threads = 1}).solutions ==
            expected.size());
    const auto best = csp::solve(sample.model);
    REQUIRE(best.status == (expected.empty() ? Status::infeasible : Status::optimal));
    if (!best.solution) continue;
    REQUIRE(best.bound == (maximises ? expected.back() : expected.front())[0]);
  }
  CHECK(found > 150);
}

TEST_CASE("undeclared interchangeable values make proofs and counts quick", "[csp]") {
  csp::Model model;
  const auto x = model.int_vars(25, 1, 100);
  for (std::size_t a = 0; a < x.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) model.add(x[a] != x[b]);
  }
  csp::Count rows = 1;
  for (std::uint64_t left = 100; left > 75; --left) rows *= left;
  CHECK(csp::count(model, {.limits = {.steps = 1000}}).solutions == rows);
  csp::Model crowded = model;
  for (const csp::Var var : x) crowded.add(var <= 24);
  CHECK(csp::solve(crowded, {.limits = {.steps = 100}}).status == Status::infeasible);
  model.minimise(csp::max(x));
  const auto fewest = csp::solve(model, {.limits = {.steps = 1000}});
  CHECK(fewest.status == Status::optimal);
  CHECK(fewest.bound == 25);
  CHECK_THAT(csp::describe_plan(support::latin_square(4), csp::Goal::count),
             !ContainsSubstring("not packed"));
}

TEST_CASE("hints of any quality change no optimum, and bounds only rise", "[csp]") {
  for (std::uint64_t seed = 0; seed < 250; ++seed) {
    CAPTURE(seed);
    csp::Random random(seed);
    auto sample =
        seed % 2 == 0 ? support::random_library_model(seed) : random_exclusions(4 * seed + 1);
    const auto all = sample.brute_force();
    const auto& x = sample.vars;
    const bool soft = seed % 3 == 0;
    sample.model.minimise(x[0] + 1);
    if (soft) sample.model.add_soft(x[1] != 1, 2);
    const auto cost = [&](const auto& v) { return v[0] + 1 + (soft && v[1] == 1 ? 2 : 0); };
    const Values hinted = all.empty() ? Values(x.size()) : all[random.below(all.size())];
    const bool wrong = seed % 5 < 2;
    for (const csp::Var var : x) {
      sample.model.hint(var, 1000);
      if (wrong && random.below(3) == 0)
        sample.model.hint(var, drawn_between(random, -1, 3));
      else if (seed % 4 < 2 || random.below(3) > 0)
        sample.model.hint(var, hinted[var.index()]);
    }
    Values bounds;
    const auto result =
        csp::solve(sample.model, {.on_bound = [&](Value b) { bounds.push_back(b); }});
    REQUIRE(result.status == (all.empty() ? Status::infeasible : Status::optimal));
    if (all.empty()) continue;
    REQUIRE(result.bound == cost(*std::ranges::min_element(all, {}, cost)));
    const auto values = result.solution->values();
    REQUIRE(std::ranges::binary_search(all, Values(values.begin(), values.end())));
    REQUIRE(std::ranges::adjacent_find(bounds, std::greater_equal()) == bounds.end());
    REQUIRE(!bounds.empty());
    REQUIRE(bounds.back() == result.bound);
    if (wrong) continue;
    const auto hurried = csp::solve(sample.model, {.limits = {.steps = 400}});
    REQUIRE(cost(hurried.solution.value().values()) <= cost(hinted));
  }
}

TEST_CASE("a valid start or hint is never answered with something worse", "[csp]") {
  HintedKnapsack sack;
  const std::vector<csp::Options> ways{{},
                                       {.method = csp::Method::local},
                                       {.first_valid = true},
                                       {.lexicographic = true},
                                       {.strategy = csp::strategy("default")}};
  csp::Model hinted = sack.model;
  for (const auto [var, value] : sack.start) hinted.hint(var, value);
  for (csp::Options options : ways) {
    for (const std::uint64_t steps : {0, 10, 2000}) {
      options.limits.steps = steps;
      CHECK(sack.worth_of(csp::solve(sack.model, options, {.start = sack.start})) >= sack.worth);
      CHECK(sack.worth_of(csp::solve(hinted, options)) >= sack.worth);
    }
  }
  hinted.hint(hinted.objective()->term, sack.worth);
  const std::atomic<bool> cancelled = true;
  CHECK(sack.worth_of(csp::solve(hinted, {.limits = {.cancel = &cancelled}})) == sack.worth);
  hinted.hint(hinted.objective()->term, sack.worth + 1);
  CHECK(sack.worth_of(csp::solve(hinted, {.first_valid = true})) == sack.worth);
}

TEST_CASE("hints are repaired, and yield to assumptions, an order and a strategy", "[csp]") {
  const csp::Model plain = support::board(20, 20, {0, 1, -1}).model;
  const auto q = plain.variables();
  const auto known =
      csp::solve(plain, {.seed = 3, .value_order = csp::value_order("random"), .restarts = true});
  csp::Model model = plain;
  for (const csp::Var var : q) model.hint(var, known.solution->value(var));
  const auto kept = [&](const csp::Options& options) {
    const auto found = csp::solve(model, options).solution.value();
    return std::ranges::count_if(
        q, [&](csp::Var var) { return found.value(var) == known.solution->value(var); });
  };
  CHECK(kept({}) == 20);
  CHECK(kept({.method = csp::Method::local}) == 20);
  CHECK(kept({.assumptions = {q[0] != known.solution->value(q[0])}}) < 20);
  const csp::Options textbook{.strategy = csp::strategy("fc"), .var_order = csp::var_order("dom")};
  CHECK(csp::solve(model, textbook).stats.nodes == csp::solve(plain, textbook).stats.nodes);
  const csp::Options clashing{.assumptions = {q[5] != 1, q[0] == 3, q[1] == 4}};
  CHECK(csp::solve(model, clashing).conflict == csp::solve(plain, clashing).conflict);
  model.hint(q[7], known.solution->value(q[8]));
  CHECK(kept({}) == 20);

  csp::Model pair;
  const auto x = pair.int_vars(2, 1, 3);
  pair.add(x[0] != x[1]);
  pair.hint(x[0], 3);
  CHECK(csp::solve(pair).solution.value().value(x[0]) == 3);
  CHECK(csp::solve(pair, {.lexicographic = true}).solution.value().value(x[0]) == 1);
}
