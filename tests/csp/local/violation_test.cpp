// Violation search, and the wishes that reach it and the search as a linear objective.

#include "csp/local/detail/violation_search.hpp"
#include "csp/local/detail/violation_state.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/library_sample.hpp"

namespace {

namespace violation = csp::detail::violation;

csp::Options by_violations(std::uint64_t steps, std::uint64_t seed = 0) {
  return {.method = csp::Method::local, .limits = {.steps = steps}, .seed = seed};
}

support::Values all_values(const csp::Solution& solution) {
  return {solution.values().begin(), solution.values().end()};
}

/// Nine people on three shifts for a week, who would rather not work some of them.
struct WeekRoster {
  csp::Model model;
  std::vector<csp::Var> on = model.bool_vars(9 * 7 * 3);
  std::vector<csp::Value> dislikes;

  WeekRoster() {
    const auto at = [&](int person, int day, int shift) {
      return on[(person * 7 + day) * 3 + shift];
    };
    for (int day = 0; day < 7; ++day) {
      for (int shift = 0; shift < 3; ++shift) {
        csp::Linear cover;
        for (int person = 0; person < 9; ++person) cover += at(person, day, shift);
        model.add(cover >= (shift == 2 ? 1 : 2));
      }
    }
    for (int person = 0; person < 9; ++person) {
      csp::Linear days;
      for (int day = 0; day < 7; ++day) {
        const csp::Var works = model.bool_var();
        model.add(at(person, day, 0) + at(person, day, 1) + at(person, day, 2) == works);
        if (day > 0) model.add(at(person, day - 1, 2) + at(person, day, 0) <= 1);
        days += works;
      }
      model.add(days <= 5);
    }
    csp::Random random(1);
    while (dislikes.size() < on.size())
      dislikes.push_back(static_cast<csp::Value>(random.below(4)));
  }

  [[nodiscard]] csp::Model with_objective() const {
    csp::Model stated = model;
    stated.minimise(csp::sum(dislikes, on));
    return stated;
  }
};

}  // namespace

TEST_CASE("no row is violated just when the constraint holds, after any jumps", "[csp]") {
  for (const auto kind : support::specimen_kinds()) {
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
      CAPTURE(kind, seed);
      csp::Random random(seed);
      csp::Model model;
      std::vector<csp::Var> vars;
      vars.reserve(7);
      for (int i = 0; i < 7; ++i)
        vars.push_back(model.int_var(i % 3 == 2 ? -1 : 0, 1 + random.below(3)));
      const auto [constraint, test] = support::specimen(kind, vars, random, seed % 2 == 0);
      const csp::Var flag = model.bool_var();
      const auto mode = seed % 3;
      model.add(mode == 0   ? constraint
                : mode == 1 ? csp::implies(flag == 1, constraint)
                            : csp::iff(flag == 1, constraint));
      const auto network = violation::Network::lower(model, csp::Budget()).value();
      if (network.rows.empty()) continue;
      violation::State state(network);
      state.load({});
      bool agrees = true;
      for (int i = 0; i < 150 && agrees; ++i) {
        const auto var = static_cast<std::uint32_t>(random.below(network.domains.size()));
        if (network.definers[var] != violation::nobody) continue;
        const csp::Interval domain = network.domains[var];
        state.apply({var, domain.min + static_cast<csp::Value>(random.below(domain.size()))});
        random.below(4) == 0 ? state.undo({}) : state.commit();
        const support::Values values(state.values().begin(), state.values().begin() + 7);
        const bool wanted = mode == 0 || state.values()[flag.index()] == 1;
        agrees = state.violated().empty() == (test(values) == wanted || (mode == 1 && !wanted));
      }
      REQUIRE(agrees);
    }
  }
}

TEST_CASE("violation search finds the best solutions of random models", "[csp]") {
  const auto kinds = support::specimen_kinds();
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    CAPTURE(seed);
    csp::Random random(seed);
    support::Sample sample;
    for (int i = 0; i < 7; ++i) sample.add_var(i == 2 ? -1 : 0, 2);
    for (std::size_t i = 0; i < 2; ++i) {
      const auto kind = kinds[(seed + i * random.below(kinds.size())) % kinds.size()];
      const auto [constraint, test] = support::specimen(kind, sample.vars, random, false);
      sample.add(constraint, 6, test);
    }
    const auto all = sample.brute_force();
    const csp::Value sign = seed % 2 == 0 ? 1 : -1;
    const auto worth = [](const support::Values& v) { return 3 * v[0] - 2 * v[1] + v[2] + 5; };
    const auto badness = [&](const support::Values& v) { return sign * worth(v); };
    const csp::Linear total = 3 * sample.vars[0] - 2 * sample.vars[1] + sample.vars[2];
    const csp::Term goal = csp::value_of(sample.model, total) + 5;
    sign > 0 ? sample.model.minimise(goal) : sample.model.maximise(goal);
    const csp::Budget budget;
    csp::detail::Incumbent incumbent(sample.model, {.sign = sign, .least = -csp::max_value});
    csp::detail::ViolationSearch search(sample.model, seed, budget);
    const csp::Cost least = all.empty() ? 0 : badness(std::ranges::min(all, {}, badness));
    for (int turn = 0; turn < (all.empty() ? 1 : 200) && incumbent.cost() > least; ++turn) {
      search.advance(10'000, incumbent);
    }
    REQUIRE(incumbent.found() == !all.empty());
    if (all.empty()) continue;
    support::Values best;
    REQUIRE(incumbent.best(best) == least);
    best.resize(sample.vars.size());
    REQUIRE(badness(best) == least);
    REQUIRE(std::ranges::binary_search(all, best));
  }
}

TEST_CASE("violation search is exact with huge factors and domains", "[csp]") {
  constexpr csp::Value huge = csp::max_value;
  csp::Model model;
  const auto x = model.int_vars(4, -huge, huge);
  model.add(huge * x[0] - (huge - 1) * x[1] >= huge);
  model.add(x[1] >= huge - 5);
  model.add(x[2] + x[0] == 7);
  model.add(csp::product(x[3], 3, x[2]));
  const auto result = csp::solve(model, by_violations(50'000));
  REQUIRE(result.status == csp::Status::solved);
  CHECK(result.stats.kernel == "violation search");
  const auto v = all_values(*result.solution);
  CHECK(v[0] > v[1] - 1);
  CHECK(v[1] >= huge - 5);
  CHECK(v[2] + v[0] == 7);
  CHECK(v[3] * 3 == v[2]);
}

TEST_CASE("violation search jumps over the gaps of a domain", "[csp]") {
  csp::Model model;
  std::vector<csp::Var> x;
  x.reserve(8);
  for (int i = 0; i < 8; ++i) x.push_back(model.int_var({-7'000'000, 3, 5'000'000, 9'000'000}));
  for (int i = 1; i < 8; ++i) model.add(x[i - 1] + x[i] >= 9'000'001);
  model.minimise(csp::sum(x));
  const auto result = csp::solve(model, by_violations(20'000));
  CHECK(result.solution.value().value(csp::sum(x)) == 4 * 9'000'003);
}

TEST_CASE("violation search starts from hints, and goes on from the incumbent", "[csp]") {
  const WeekRoster roster;
  csp::Model model = roster.with_objective();
  const auto best = csp::solve(model);
  REQUIRE(best.status == csp::Status::optimal);
  const auto found = csp::solve(model, by_violations(40'000));
  CHECK(found.solution.value().value(model.objective()->term) == best.bound);
  CHECK(found.stats.steps() == 40'000);
  CHECK(all_values(*csp::solve(model, by_violations(40'000)).solution) ==
        all_values(*found.solution));

  const csp::Budget budget;
  csp::detail::Incumbent incumbent(model, {});
  csp::detail::ViolationSearch late(model, 0, budget);
  incumbent.offer(best.solution->values(), *best.bound);
  CHECK(late.advance(100'000, incumbent) > 0);
  CHECK(incumbent.cost() == best.bound);

  for (const csp::Var var : roster.on) model.hint(var, best.solution->value(var));
  csp::Options at_once = by_violations(64);
  at_once.first_valid = true;
  CHECK(all_values(csp::solve(model, at_once).solution.value()) == all_values(*best.solution));
}

TEST_CASE("violation search claims only what is plain, and knows when it fails", "[csp]") {
  csp::Model model;
  const auto x = model.bool_vars(3);
  model.add(csp::sum(x) >= 2);
  CHECK_THAT(csp::describe_plan(model, csp::Goal::solve, by_violations(1)),
             ContainsSubstring("violation search"));
  model.add(csp::sum(x) <= 1);
  CHECK(csp::solve(model, by_violations(1000)).status == csp::Status::unknown);

  csp::Budget budget;
  csp::detail::Incumbent incumbent(model, {});
  csp::detail::ViolationSearch search(model, 0, budget);
  CHECK(search.promising());
  search.advance(11'000'000, incumbent);
  CHECK_FALSE(search.promising());
  budget.stop();
  CHECK_FALSE(csp::detail::ViolationSearch(model, 0, budget).promising());

  for (const csp::Var var : x) model.add(var == 1);
  CHECK(csp::solve(model, by_violations(1000)).status == csp::Status::infeasible);
  model.add(x[0] == 0);
  CHECK(csp::solve(model, by_violations(1000)).status == csp::Status::infeasible);
}

TEST_CASE("wishes of any kind cost what brute force says", "[csp]") {
  const auto kinds = support::specimen_kinds();
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    CAPTURE(seed);
    csp::Random random(seed);
    support::Sample sample;
    for (int i = 0; i < 7; ++i) sample.add_var(0, 1 + i % 2);
    const auto& x = sample.vars;
    sample.add(csp::to_constraint(x[0] + x[1] + x[2] >= 2), 2,
               [](const support::Values& v) { return v[0] + v[1] + v[2] >= 2; });
    std::vector<support::Specimen> wishes{
        {csp::to_constraint(x[0] != x[3]), [](const auto& v) { return v[0] != v[3]; }},
        {csp::to_constraint(x[1] / x[2] == 1),
         [](const auto& v) { return v[2] != 0 && v[1] / v[2] == 1; }},
        {csp::predicate({x[4], x[5]}, [](auto v) { return v[0] > v[1]; }),
         [](const auto& v) { return v[4] > v[5]; }}};
    for (std::size_t i = 0; i < 3; ++i) {
      wishes.push_back(support::specimen(kinds[(3 * seed + i) % kinds.size()], x, random, i == 0));
    }
    support::Values weights;
    for (const auto& wish : wishes) {
      sample.model.add_soft(wish.constraint, weights.emplace_back(random.below(9)));
    }
    const auto sense = static_cast<csp::Value>(seed % 3) - 1;
    if (sense > 0) sample.model.minimise(x[3] + 4);
    if (sense < 0) sample.model.maximise(x[3] + 4);
    const auto badness = [&](const support::Values& v) {
      csp::Cost total = sense * (v[3] + 4);
      for (std::size_t i = 0; i < wishes.size(); ++i) total += wishes[i].test(v) ? 0 : weights[i];
      return total;
    };
    const csp::Cost least = badness(std::ranges::min(sample.brute_force(), {}, badness));

    csp::Cost last = INT64_MAX;
    csp::Options options;
    options.on_improvement = [&](const csp::Solution& solution, csp::Value bound) {
      REQUIRE(solution.values().size() == x.size());
      REQUIRE(badness(all_values(solution)) < last);
      REQUIRE((sense < 0 ? -bound : bound) <= least);
      REQUIRE((sense < 0 ? bound <= 6 : bound >= 0));
      last = badness(all_values(solution));
    };
    const auto result = csp::solve(sample.model, options);
    REQUIRE(result.status == csp::Status::optimal);
    REQUIRE(result.solution->values().size() == x.size());
    REQUIRE(badness(all_values(*result.solution)) == least);
    REQUIRE(last == least);
    REQUIRE(result.bound == (sense < 0 ? -least : least));
  }
}

TEST_CASE("wishes are proven as quickly as the same linear objective", "[csp]") {
  WeekRoster roster;
  const csp::Options brief{.limits = {.steps = 200'000}};
  const auto linear = csp::solve(roster.with_objective(), brief);
  for (std::size_t i = 0; i < roster.on.size(); ++i) {
    roster.model.add_soft(roster.on[i] == 0, roster.dislikes[i]);
  }
  const auto soft = csp::solve(roster.model, brief);
  REQUIRE(linear.status == csp::Status::optimal);
  REQUIRE(soft.status == csp::Status::optimal);
  CHECK(soft.bound == linear.bound);
  CHECK(roster.model.cost(*soft.solution) == linear.bound);
  CHECK(soft.stats.steps() == linear.stats.steps());

  const std::vector assumed{roster.on[0] == 1, roster.on[1] == 1};
  const auto refuted = csp::solve(roster.model, {.assumptions = assumed});
  CHECK(refuted.status == csp::Status::infeasible);
  CHECK(std::ranges::is_permutation(refuted.conflict, assumed));
}

TEST_CASE("wishes stay cost terms where a variable could not hold their values", "[csp]") {
  csp::Model model;
  const csp::Var x = model.int_var(csp::max_value - 3, csp::max_value);
  model.minimise(x);
  model.add_soft(x >= csp::max_value - 2, 5);
  CHECK_THAT(csp::describe_plan(model, csp::Goal::solve), ContainsSubstring("annealing"));
  CHECK(csp::solve(model).bound == csp::max_value - 2);
}
