#include <numeric>
#include <sstream>

#include "apps/lab/detail/run_csv.hpp"
#include "apps/lab/detail/study_plots.hpp"
#include "apps/lab/lab.hpp"
#include "problems/queens/model.hpp"
#include "tests/support/catch.hpp"

namespace {

namespace lab = ferz::lab;

lab::Study queens_study(const std::vector<int>& sizes, const std::vector<std::string>& strategies) {
  lab::Study study;
  for (const int n : sizes) {
    study.instances.push_back(
        {fmt::format("q{}", n), [n] { return ferz::queens::model({.size = n}); }, 1.0 * n, "N"});
  }
  for (const auto& name : strategies) study.strategies.push_back(csp::strategy(name));
  return study;
}

lab::Run made_up_run(const char* instance, double size, lab::Outcome outcome, double nodes) {
  return {.instance = instance,
          .parameter = "N",
          .size = size,
          .strategy = "bt",
          .outcome = outcome,
          .figures = {.nodes = nodes, .seconds = nodes / 1000}};
}

lab::detail::Plot plot_named(const std::vector<lab::Run>& runs, const std::string& name) {
  for (auto& named : lab::detail::plots(runs)) {
    if (named.name == name) return std::move(named.plot);
  }
  throw std::out_of_range("there is no plot named " + name);
}

std::vector<lab::Run> runs_in(const std::string& csv) {
  std::istringstream input(csv);
  return lab::detail::read_csv(input, "runs.csv");
}

}  // namespace

TEST_CASE("a study runs its grid, and counts the nodes at each depth", "[apps]") {
  auto study = queens_study({4, 8}, {"bt", "default"});
  study.value_orders = {csp::value_order("min"), csp::value_order("random")};
  study.repeats = 2;
  study.seed = 5;
  std::size_t heard = 0;
  study.on_start = [&](const lab::Run&, double share) { CHECK(share == heard / 16.0); };
  study.on_finish = [&](const lab::Run&) { ++heard; };
  const auto runs = lab::run(study);
  REQUIRE(runs.size() == 16);
  for (const auto& run : runs) {
    CHECK(run.figures.solutions == (run.size == 4 ? 2 : 92));
    CHECK(std::accumulate(run.nodes_by_depth.begin(), run.nodes_by_depth.end(), 0.0) ==
          run.figures.nodes);
  }
  // Eight tries below each way to place 0, 1, ... 7 queens.
  CHECK(runs[8].nodes_by_depth == std::vector<double>{8, 64, 336, 1120, 2752, 4544, 4400, 2496});
  CHECK(runs[12].nodes_by_depth[0] == 2);
  CHECK(runs[12].nodes_by_depth[1] == 4);
  CHECK(runs[1].seed == 6);

  study = queens_study({8}, {"bt"});
  study.goal = lab::Goal::first;
  CHECK(lab::run(study).at(0).figures.nodes == 876);
}

TEST_CASE("a limit ends one run, and a cancellation the study", "[apps]") {
  auto study = queens_study({4, 8, 5}, {"bt"});
  study.limits.steps = 5000;
  auto runs = lab::run(study);
  REQUIRE(runs.size() == 3);
  CHECK(runs[1].outcome == lab::Outcome::unknown);
  CHECK_FALSE(runs[1].figures.solutions);
  CHECK(runs[2].outcome == lab::Outcome::solved);

  std::atomic<bool> cancel = false;
  study.limits.cancel = &cancel;
  study.on_finish = [&](const lab::Run&) { cancel = true; };
  CHECK(lab::run(study).size() == 1);
}

TEST_CASE("a run that hit its limit counts with what it had reached", "[apps]") {
  using enum lab::Outcome;
  const std::vector runs{made_up_run("a", 1, solved, 10),   made_up_run("b", 1, infeasible, 30),
                         made_up_run("c", 1, unknown, 920), made_up_run("d", 2, unknown, 800),
                         made_up_run("e", 3, solved, 50),   made_up_run("e", 3, unknown, 700)};
  const auto points = plot_named(runs, "nodes").series.at(0).points;
  REQUIRE(points.size() == 3);
  CHECK(points[0].y == 320);
  CHECK(points[0].spread.value().low == 10);
  CHECK(points[0].spread.value().high == 920);
  CHECK(points[0].hollow);
  CHECK(lab::table(runs) ==
        "N  strategy  runs         nodes       checks          seconds  status\n"
        "1  bt           3  at least 320  not counted  at least 0.3200  1 of 3 hit the limit\n"
        "2  bt           1  at least 800  not counted  at least 0.8000  hit the limit\n"
        "3  bt           2  at least 375  not counted  at least 0.3750  1 of 2 hit the limit\n");

  const auto solved_by = plot_named(runs, "solved").series.at(0).points;
  REQUIRE(solved_by.size() == 2);
  CHECK(std::pair(solved_by[1].x, solved_by[1].y) == std::pair(0.03, 2.0));
  CHECK(plot_named(runs, "satisfiable").series.at(0).points.at(0).y == 50);
}

TEST_CASE("strategies are compared on the same instances, and none leaves a plot unnamed",
          "[apps]") {
  using enum lab::Outcome;
  std::vector runs{made_up_run("a", 1, solved, 10), made_up_run("b", 1, solved, 20),
                   made_up_run("c", 1, solved, 900), made_up_run("a", 1, unknown, 40),
                   made_up_run("b", 1, unknown, 60)};
  runs[3].strategy = runs[4].strategy = "fc";
  const auto series = plot_named(runs, "nodes").series;
  CHECK(series.at(0).points.at(0).y == 15);
  CHECK(series.at(1).points.at(0).y == 50);
  CHECK_THAT(lab::table(runs), ContainsSubstring("solved; without 1 run that others lack"));
  CHECK(plot_named(runs, "solved").notes == std::vector<std::string>{"fc: finished no instance."});
}

TEST_CASE("the CSV alone gives the same report", "[apps]") {
  auto study = queens_study({3, 6, 9}, {"bt", "fc"});
  study.instances[0].name = "=1+1, \"<b>\"";
  study.limits.steps = 9000;
  auto runs = lab::run(study);
  study.probes = 5;
  for (const auto& estimate : lab::run(study)) runs.push_back(estimate);
  runs[0].nodes_by_depth.resize(3000, 1);
  const auto csv = lab::csv(runs);
  CHECK_THAT(csv, StartsWith("instance,strategy,var_order,value_order,solutions,nodes,"
                             "failures,checks,seconds,status,") &&
                      ContainsSubstring("\n\"'=1+1"));
  CHECK(lab::csv(runs_in(csv)) == csv);
  const auto report = lab::html_report(runs, "<b>");
  CHECK(lab::html_report(runs_in(csv), "<b>") == report);
  CHECK_THAT(report, ContainsSubstring("fc / estimate") && !ContainsSubstring("\"<b>") &&
                         !ContainsSubstring("<h1><b>"));
}

TEST_CASE("runs are read as a spreadsheet saves them, or refused with the cause", "[apps]") {
  const auto runs = runs_in(
      "My runs;;\r\n\r\nStatus;Size;Instance;Strategy;Nodes;Seconds;Notes\r\n;;;\r\n"
      "SOLVED;4;q4;bt;60;1.5E-05;fast\r\n");
  REQUIRE(runs.size() == 1);
  CHECK(runs[0].outcome == lab::Outcome::solved);
  CHECK(runs[0].figures.seconds == 1.5e-5);

  const std::string header = "instance;strategy;size;nodes;seconds;status\n";
  CHECK_THROWS_WITH(runs_in(header + "q;bt;4;60;0,5;solved"),
                    StartsWith("runs.csv:2: seconds must be") && EndsWith("'0,5'"));
  CHECK_THROWS_WITH(runs_in(header + "q;bt;4;60;1"), StartsWith("runs.csv:2: status must"));
  CHECK_THROWS_WITH(runs_in(header + "q;bt;4;13.000;1;solved"),
                    ContainsSubstring("without separators"));
  CHECK(runs_in(header + "q;bt;4;60.0;1;solved\nq;BT;5;9;1;solved").at(1).strategy == "bt");
  CHECK(runs_in(header + "q;\u00e9;4;6;1;solved\nq;e\u0301;5;9;1;solved").at(1).strategy ==
        "\u00e9");
  CHECK_THROWS_WITH(runs_in(header), ContainsSubstring("no run"));
  CHECK_THROWS_WITH(runs_in("instance,strategy\n"),
                    StartsWith("runs.csv:1: the header has no column 'nodes'"));
  CHECK_THROWS_WITH(runs_in("1 2 3\n"), ContainsSubstring("no row names"));
  CHECK(runs_in(std::string(199, '\n') + header + "q;bt;4;60;1;solved").size() == 1);
  CHECK_THROWS_WITH(runs_in(std::string(200, '\n') + header), ContainsSubstring("no row names"));
}

TEST_CASE("a plot puts its points where its axes say", "[apps]") {
  lab::detail::Plot plot{.title = "a < b", .series = {{"s&t", {{1, 10}, {2, 100}, {3, 1000}}}}};
  const auto heights = [&] {
    const std::string svg = lab::detail::svg(plot);
    std::istringstream line(svg.substr(svg.rfind("d=\"M", svg.find("stroke-dasharray")) + 3));
    std::array<double, 4> ys{};
    char command = 0;
    double x = 0;
    for (double& y : ys) line >> command >> x >> y;
    return (ys[1] - ys[2]) / (ys[1] - ys[3]);
  };
  CHECK(heights() == Approx(90.0 / 990).margin(0.001));
  plot.y.logarithmic = true;
  CHECK(heights() == Approx(0.5));
  CHECK_THAT(lab::detail::svg(plot), ContainsSubstring("a &#60; b") &&
                                         ContainsSubstring("s&#38;t") &&
                                         ContainsSubstring(">100<") && ContainsSubstring(">1k<"));

  for (const double odd : {0.0, -1.0, 1e-300, 1e300, HUGE_VAL}) {
    for (const bool logarithmic : {false, true}) {
      plot = {.x = {"", logarithmic}, .y = {"", logarithmic}, .series = {{"s", {{odd, odd}}}, {}}};
      CHECK_THAT(lab::detail::svg(plot), !ContainsSubstring("nan") && !ContainsSubstring("inf"));
    }
  }
}
