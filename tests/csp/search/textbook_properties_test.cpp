#include <map>

#include "problems/random/detail/generate.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sample.hpp"

namespace {

/// Sparse enough for jumps to happen, which in the smallest models they seldom do.
support::Sample random_binary_sample(std::uint64_t seed) {
  const ferz::random::Parameters parameters{7, 3, 0.3 + (0.1 * static_cast<double>(seed % 5)),
                                            0.2 + (0.1 * static_cast<double>(seed % 4)), seed};
  support::Sample sample;
  for (int i = 0; i < parameters.variables; ++i) sample.add_var(1, parameters.values);
  for (const auto& c : ferz::random::detail::generate(parameters)) {
    const auto allowed = [c](csp::Value a, csp::Value b) { return !c.forbidden[(3 * a) + b - 4]; };
    sample.add(csp::predicate({sample.vars[c.first], sample.vars[c.second]},
                              [=](auto v) { return allowed(v[0], v[1]); }),
               c.second,
               [=](const support::Values& v) { return allowed(v[c.first], v[c.second]); });
  }
  return sample;
}

support::Sample textbook_sample(std::uint64_t seed) {
  return seed % 2 == 0 ? support::random_model(seed / 2) : random_binary_sample(seed / 2);
}

/// The listed ones, and each consistency algorithm with one of them in turn.
std::vector<csp::Strategy> complete_strategies(std::uint64_t seed) {
  auto all = csp::strategies();
  const auto listed = all.size();
  for (const std::string& algorithm : csp::consistency_algorithms()) {
    const std::string other = all[++seed % listed].name;
    all.push_back(csp::strategy(algorithm +
                                (algorithm == "pc" || seed / listed % 3 == 0 ? "+" : "-") + other));
  }
  return all;
}

/// The same model, with every other constraint holding by construction.
csp::Model half_constructed(const support::Sample& sample, std::uint64_t seed) {
  support::Sample copy = sample;
  for (std::size_t c = seed % 2; c < sample.model.constraints().size(); c += 2) {
    copy.model.add_by_construction(sample.model.constraints()[c]);
  }
  return copy.model;
}

/// Checks that no solution satisfies the causes of a pruning or a failure and escapes it.
class ReasonChecker final : public csp::Observer {
 public:
  explicit ReasonChecker(std::vector<support::Values> solutions)
      : solutions_(std::move(solutions)) {}

  [[nodiscard]] bool wants_reasons() const override { return true; }
  void prune(const csp::Change& change, std::span<const csp::Atom> causes) override {
    check(change, causes);
  }
  void fail(const csp::Change& conflict, std::span<const csp::Atom> causes) override {
    check(conflict, causes);
  }

  /// A nogood speaks only of the solutions that are yet to come.
  void solution(const csp::Store& store) override {
    const auto is_this = [&](const support::Values& values) {
      for (std::size_t i = 0; i < values.size(); ++i) {
        if (store.value(store.variable(i)) != values[i]) return false;
      }
      return true;
    };
    if (learns) std::erase_if(solutions_, is_this);
  }

  bool learns = false;
  int checked_reasons = 0;
  int wrong_reasons = 0;

 private:
  void check(const csp::Change& change, std::span<const csp::Atom> causes) {
    if (change.cause != csp::Cause::propagation) return;
    ++checked_reasons;
    for (const auto& values : solutions_) {
      const auto holds = [&](const csp::Atom& a) { return a.holds(values[a.var.index()]); };
      const bool escapes = !change.atom || !holds(*change.atom);
      if (escapes && std::all_of(causes.begin(), causes.end(), holds)) ++wrong_reasons;
    }
  }

  std::vector<support::Values> solutions_;
};

}  // namespace

TEST_CASE("every strategy finds the solutions of brute force, under every order", "[csp]") {
  const auto var_orders = csp::var_orders();
  const auto value_orders = csp::value_orders();
  const std::uint64_t pairs = var_orders.size() * value_orders.size();
  for (std::uint64_t seed = 0; seed < 12 * pairs; ++seed) {
    const auto sample = textbook_sample(seed);
    const auto expected = sample.brute_force();
    const auto model = seed % 3 == 0 ? half_constructed(sample, seed / 6) : sample.model;
    const auto pair = seed / 12;
    for (const auto& strategy : complete_strategies(seed)) {
      const csp::Options options{.seed = seed,
                                 .strategy = strategy,
                                 .var_order = var_orders[pair % var_orders.size()],
                                 .value_order = value_orders[pair / var_orders.size()]};
      CAPTURE(seed, strategy.name, options.var_order->name, options.value_order->name);
      REQUIRE(support::sorted(support::listed(model, options)) == expected);
    }
  }
}

TEST_CASE("restarts and limited discrepancies find the best solution of brute force", "[csp]") {
  const auto var_orders = csp::var_orders();
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    auto sample = textbook_sample(seed);
    const auto solutions = sample.brute_force();
    if (sample.vars.empty()) continue;
    sample.model.maximise(sample.vars.back());
    csp::Value best = INT64_MIN;
    for (const auto& values : solutions) best = std::max(best, values.back());
    for (const char* name : {"bt+lds", "bm+lds", "lds", "ac4+lds", "default+lds", "bm+restarts",
                             "cbj+restarts", "mac+restarts", "ac2001+restarts", "gac+restarts"}) {
      CAPTURE(seed, name);
      const auto result = csp::solve(
          sample.model,
          {.strategy = csp::strategy(name), .var_order = var_orders[seed % var_orders.size()]});
      REQUIRE(result.status ==
              (solutions.empty() ? csp::Status::infeasible : csp::Status::optimal));
      if (solutions.empty()) continue;
      const auto values = result.solution->values(sample.vars);
      REQUIRE(std::ranges::count(solutions, values) == 1);
      REQUIRE(values.back() == best);
    }
  }
}

TEST_CASE("min-conflicts solves small models, and never claims more than it knows", "[csp]") {
  int missed = 0;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    const auto sample = textbook_sample(seed);
    const auto solutions = sample.brute_force();
    const auto result = csp::solve(
        sample.model,
        {.limits = {.steps = 2000}, .seed = seed, .strategy = csp::strategy("min-conflicts")});
    if (result.solution)
      REQUIRE(std::ranges::count(solutions, result.solution->values(sample.vars)) == 1);
    if (result.status == csp::Status::infeasible) REQUIRE(solutions.empty());
    missed += !result.solution && !solutions.empty() ? 1 : 0;
  }
  CHECK(missed < 20);
  CHECK_THROWS_AS(csp::count(support::queens_of(4), {.strategy = csp::strategy("min-conflicts")}),
                  csp::Error);
}

TEST_CASE("with fixed orders, the strategies' nodes and checks are ranked", "[csp]") {
  std::map<std::string, std::uint64_t> total;
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    CAPTURE(seed);
    const auto sample = textbook_sample(seed);
    std::map<std::string, std::uint64_t> nodes;
    std::map<std::string, std::uint64_t> checks;
    for (const char* name : {"generate", "bt", "bm", "bj", "cbj", "fc", "fc-cbj", "mac"}) {
      // The random variable order is one fixed shuffle.
      const csp::Options options{.seed = seed,
                                 .strategy = csp::strategy(name),
                                 .var_order = csp::var_order(seed % 3 == 0 ? "input" : "random"),
                                 .value_order = csp::value_order(seed % 5 < 2 ? "max" : "min")};
      const auto stats = seed % 7 < 2 ? csp::solve(sample.model, options).stats
                                      : csp::count(sample.model, options).stats;
      total[name] += nodes[name] = stats.nodes.value();
      checks[name] = stats.checks.value();
    }
    REQUIRE(nodes["bt"] <= nodes["generate"]);
    REQUIRE(nodes["bm"] == nodes["bt"]);
    REQUIRE(nodes["bj"] <= nodes["bt"]);
    REQUIRE(nodes["cbj"] <= nodes["bj"]);
    REQUIRE(nodes["fc"] <= nodes["bj"]);
    REQUIRE(nodes["fc-cbj"] <= nodes["fc"]);
    REQUIRE(nodes["mac"] <= nodes["fc"]);
    REQUIRE(checks["bm"] <= checks["bt"]);
  }
  // The samples do tell the strategies apart.
  CHECK(total["bj"] < total["bt"]);
  CHECK(total["cbj"] < total["bj"]);
  CHECK(total["fc-cbj"] < total["fc"]);
  CHECK(total["mac"] < total["fc"]);
}

TEST_CASE("the reasons that an observer hears are true, and it changes no count", "[csp]") {
  int checked = 0;
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    const auto sample = textbook_sample(seed);
    const auto solutions = sample.brute_force();
    for (const auto& strategy : complete_strategies(seed)) {
      if (strategy.name.ends_with("generate") && seed % 10 > 1) continue;
      CAPTURE(seed, strategy.name);
      ReasonChecker checker(solutions);
      checker.learns = strategy.look_back == csp::LookBack::learning;
      const auto watched = csp::count(sample.model, {.strategy = strategy, .observer = &checker});
      const auto plain = csp::count(sample.model, {.strategy = strategy});
      REQUIRE(checker.wrong_reasons == 0);
      REQUIRE(watched.stats.nodes == plain.stats.nodes);
      REQUIRE(watched.stats.checks == plain.stats.checks);
      checked += checker.checked_reasons;
    }
  }
  CHECK(checked > 10'000);
}

TEST_CASE("an estimate of a random model's search lies within its error", "[csp]") {
  int misses = 0;
  int trials = 0;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    const auto sample = textbook_sample(seed);
    for (const char* name : {"bt", "fc", "mac", "gac", "default"}) {
      CAPTURE(seed, name);
      const csp::Options options{.seed = seed,
                                 .strategy = csp::strategy(name),
                                 .var_order = csp::var_order(seed % 3 == 0 ? "dom" : "input")};
      const auto nodes = static_cast<double>(csp::count(sample.model, options).stats.nodes.value());
      const auto guess = csp::estimate(sample.model, 300, options).nodes;
      REQUIRE(std::abs(guess.mean - nodes) <= (5 * guess.error) + 1e-6);
      misses += std::abs(guess.mean - nodes) > (1.96 * guess.error) + 1e-6 ? 1 : 0;
      trials += guess.error > 0 ? 1 : 0;
    }
  }
  // About one in twenty lies outside its 95% interval: the error is neither too small nor padded.
  CHECK(misses > 0);
  CHECK(misses < trials / 6);
}
