#include "apps/lab/trace.hpp"

#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "tests/support/catch.hpp"
#include "tests/support/sample.hpp"

namespace {

std::vector<nlohmann::json> events_of(const ferz::lab::Trace& trace) {
  std::istringstream text(trace.json_lines());
  std::vector<nlohmann::json> events;
  for (std::string line; std::getline(text, line);) events.push_back(nlohmann::json::parse(line));
  return events;
}

/// The domains, as a reader of the documented format would keep them.
class Replay {
 public:
  explicit Replay(const nlohmann::json& start) : levels_(1) {
    for (const auto& range : start.at("domains")) {
      auto& domain = levels_[0].emplace_back();
      for (csp::Value v = range[0]; v <= range[1]; ++v) domain.insert(v);
    }
  }

  void read(const nlohmann::json& event) {
    if (event.contains("depth"))
      levels_.resize(event["depth"].get<std::size_t>() + 1, levels_.back());
    if (event["event"] != "decide" && event["event"] != "prune") return;
    const std::string relation = event["atom"][1];
    const csp::Value operand = event["atom"][2];
    std::erase_if(levels_.back().at(event["atom"][0]), [&](csp::Value v) {
      return v == operand ? relation == "!="
                          : relation == "=" || relation == (v > operand ? "<=" : ">=");
    });
  }

  [[nodiscard]] support::Values all_values() const {
    support::Values values;
    for (const auto& domain : levels_.back())
      values.insert(values.end(), domain.begin(), domain.end());
    return values;
  }

 private:
  std::vector<std::vector<std::set<csp::Value>>> levels_;
};

}  // namespace

TEST_CASE("replaying a trace gives the search's solutions and counts", "[apps]") {
  const auto strategies = csp::strategies();
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    const auto sample = support::random_model(seed);
    csp::Options options{.strategy = strategies[seed % strategies.size()]};
    CAPTURE(seed, options.strategy->name);
    ferz::lab::Trace trace;
    options.observer = &trace.add_search(sample.model, options);
    const auto stats = csp::count(sample.model, options).stats;

    const auto events = events_of(trace);
    Replay replay(events.at(1));
    std::vector<support::Values> solutions;
    std::uint64_t nodes = 0;
    std::uint64_t checks = stats.checks.value_or(0);
    for (const auto& event : events) {
      replay.read(event);
      if (event["event"] == "solution") {
        solutions.push_back(event["values"]);
        REQUIRE(replay.all_values() == solutions.back());
      } else if (event["event"] == "decide") {
        ++nodes;
        checks = event["checks"];
      }
    }
    REQUIRE(support::sorted(solutions) == sample.brute_force());
    REQUIRE(nodes == stats.nodes);
    REQUIRE(checks == stats.checks.value_or(0));
    REQUIRE(events.back()["reason"] == "exhausted");
  }
}

TEST_CASE("a trace is cut at its cap, and the search goes on", "[apps]") {
  const auto model = support::sloped_lines(6, 6, {0, 1, -1}).model;
  ferz::lab::Trace trace({}, 100);
  CHECK(csp::count(model, {.observer = &trace.add_search(model, {})}).solutions == 4);
  CHECK(trace.cut());
  const auto events = events_of(trace);
  CHECK(events.size() == 103);
  CHECK(events.back()["reason"] == "cut");

  csp::Options only_to_record;
  trace.watch_until_cut(model, only_to_record);
  CHECK(csp::count(model, only_to_record).status == csp::Status::unknown);
  CHECK(events_of(trace).back()["reason"] == "cut");
}

TEST_CASE("a trace refuses what its page cannot show", "[apps]") {
  ferz::lab::Trace trace;
  csp::Model model;
  model.int_var(0, csp::max_value);
  CHECK_THROWS_WITH(trace.add_search(model, {}), ContainsSubstring("2^53"));
  model.int_vars(2500, 0, 1);
  CHECK_THROWS_WITH(trace.add_search(model, {}), ContainsSubstring("at most 2500 variables"));
}

TEST_CASE("a trace takes the names that its view lacks from the model", "[apps]") {
  csp::Model model;
  for (const char* name : {"a", "", "c", ""}) model.bool_var(name);
  ferz::lab::Trace trace({.names = {"first"}});
  static_cast<void>(trace.add_search(model, {}));
  CHECK(events_of(trace)[0]["names"] == nlohmann::json{"first", "x2", "c"});
}
