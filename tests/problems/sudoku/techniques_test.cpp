#include "problems/sudoku/techniques.hpp"

#include <set>
#include <sstream>

#include "problems/sudoku/check.hpp"
#include "problems/sudoku/generate.hpp"
#include "problems/sudoku/model.hpp"
#include "problems/sudoku/reader.hpp"
#include "tests/support/data.hpp"
#include "tests/support/sample.hpp"
#include "tests/support/shell.hpp"

namespace {

namespace sudoku = ferz::sudoku;

bool keeps_solution(const sudoku::Explanation& path, const sudoku::Grid& solution) {
  const auto is_true = [&](sudoku::Candidate c) { return solution[c.cell] == c.value; };
  return std::ranges::all_of(path.steps, [&](const sudoku::Deduction& step) {
    return step.placement ? is_true(*step.placement)
                          : !step.removals.empty() && std::ranges::none_of(step.removals, is_true);
  });
}

/// Cuts a full grid into cages of neighbours, at random.
sudoku::Layout caged(sudoku::Layout layout, const sudoku::Grid& grid, std::uint64_t seed) {
  csp::Random random(seed);
  std::vector<bool> taken(grid.size());
  for (int first = 0; first < layout.cell_count(); ++first) {
    sudoku::Layout::Cage cage;
    std::set<int> values;
    for (int cell = first; cell < layout.cell_count() && !taken[cell] && values.size() < 4 &&
                           values.insert(grid[cell]).second;) {
      taken[cell] = true;
      cage.cells.push_back(cell);
      cage.sum += grid[cell];
      cell += random.below(2) == 0 && (cell + 1) % layout.size() != 0 ? 1 : layout.size();
    }
    if (!cage.cells.empty()) layout.add_cage(cage);
  }
  return layout;
}

}  // namespace

TEST_CASE("no technique removes a value of the solution of any public puzzle", "[data][slow]") {
  const sudoku::Layout layout;
  const sudoku::Explainer explainer(layout);
  const csp::Model model = sudoku::model(layout);
  const auto cells = model.variables();
  csp::Batch batch(model, {.threads = 1});
  std::set<sudoku::Technique> used;
  for (const std::string name : {"17-clue", "top1465", "hardest-1106", "hardest-11plus"}) {
    auto file = ferz::open_input(support::public_data("sudoku/" + name + ".txt"));
    ferz::Lines lines(file, name);
    sudoku::Reader reader(lines);
    int wrong = 0;
    int by_singles = 0;
    for (sudoku::Puzzle puzzle; reader.next(puzzle);) {
      std::vector<csp::Atom> givens;
      sudoku::add_givens(puzzle.cells, cells, givens);
      const auto values = batch.solve(givens).values;
      const sudoku::Grid solution(values.begin(), values.end());
      const auto path = explainer.explain(puzzle.cells);
      wrong +=
          sudoku::solves(layout, puzzle.cells, solution) && keeps_solution(path, solution) ? 0 : 1;
      by_singles += path.grade() == sudoku::Grade::easy ? 1 : 0;
      for (const auto& step : path.steps) used.insert(step.technique);
    }
    CAPTURE(name);
    CHECK(wrong == 0);
    CHECK((by_singles > 0) == (name == "17-clue"));
  }
  // All but the sums of cages, and hidden quads, which a simpler step always forestalls here.
  CHECK(used.size() == sudoku::techniques_up_to(sudoku::Grade::master).size() - 2);
}

TEST_CASE("a hidden quad leaves its cells only its values", "[problems]") {
  csp::Model model;
  const auto cells = model.int_vars(81, 1, 9);
  for (int column = 4; column < 9; ++column) model.add(cells[column] >= 5);
  const auto look_ahead = [&](const csp::Model& stated) {
    auto propagators = csp::strategy("default").look_ahead(stated);
    propagators.push_back(
        sudoku::technique_propagator(sudoku::Layout(), cells, {sudoku::Technique::hidden_quad}));
    return propagators;
  };
  const auto left = csp::fixed_point(model, {.strategy = csp::Strategy{"quads", look_ahead}});
  REQUIRE(left.status == csp::Status::solved);
  for (int column = 0; column < 9; ++column)
    CHECK(left.domains[column].back().max == (column < 4 ? 4 : 9));
}

TEST_CASE("the techniques hold on other sizes, with diagonals and with cages", "[problems]") {
  std::set<sudoku::Technique> used;
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    CAPTURE(seed);
    sudoku::Layout layout(seed % 3 == 0 ? 9 : 6, seed % 2 == 0);
    auto made = sudoku::Generator(layout, {.threads = 1, .seed = seed}).next().value();
    if (seed % 3 == 1) {
      layout = caged(layout, made.solution, seed);
      made = sudoku::Generator(layout, {.threads = 1, .seed = seed}).next().value();
    }
    REQUIRE(sudoku::solves(layout, made.puzzle, made.solution));
    const auto path = sudoku::Explainer(layout).explain(made.puzzle);
    REQUIRE(keeps_solution(path, made.solution));
    for (const auto& step : path.steps) {
      used.insert(step.technique);
      REQUIRE_THAT(describe(layout, sudoku::Alphabet::usual(layout.size()), step),
                   EndsWith(".") && !ContainsSubstring("  "));
    }
  }
  CHECK(used.contains(sudoku::Technique::cage_sum));
  CHECK(used.contains(sudoku::Technique::chain));
}

TEST_CASE("a killer has the solutions that a plain check allows, by the model and by techniques",
          "[problems]") {
  const sudoku::Layout plain(4);
  const auto grids = support::listed(sudoku::model(plain));
  REQUIRE(grids.size() == 288);
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    CAPTURE(seed);
    const auto& source = grids[seed * 9];
    const sudoku::Layout layout = caged(plain, {source.begin(), source.end()}, seed);
    auto expected = support::sorted(grids);
    std::erase_if(expected, [&](auto& grid) {
      return !sudoku::solves(layout, sudoku::Grid(16), {grid.begin(), grid.end()});
    });
    const auto techniques = [&](const csp::Model& model) {
      csp::Propagators own;
      own.push_back(sudoku::technique_propagator(
          layout, model.variables(),
          seed % 6 == 5 ? std::vector<sudoku::Technique>()
                        : techniques_up_to(static_cast<sudoku::Grade>(seed % 6))));
      return own;
    };
    REQUIRE(support::sorted(support::listed(sudoku::model(layout))) == expected);
    REQUIRE(support::listed(sudoku::model(layout),
                            {.strategy = csp::Strategy{"techniques", techniques}}) == expected);
  }
}

TEST_CASE("a generated puzzle has its grade, and symmetric clues on request", "[problems]") {
  const sudoku::Layout layout;
  sudoku::Generator generator(layout, {.threads = 1, .seed = 3});
  for (const auto grade : {sudoku::Grade::easy, sudoku::Grade::medium, sudoku::Grade::master}) {
    const auto puzzle = generator.next({grade, true}).value().puzzle;
    CHECK(sudoku::Explainer(layout).explain(puzzle).grade() == grade);
    CHECK(csp::count(sudoku::model(layout, puzzle)).solutions == 1);
    CHECK(std::equal(puzzle.begin(), puzzle.end(), puzzle.rbegin(),
                     [](int a, int b) { return (a == 0) == (b == 0); }));
  }
}

TEST_CASE("cages are read as people type them, and a wrong one has its line", "[problems]") {
  const auto read = [](const std::string& text) {
    std::istringstream input(text);
    ferz::Lines lines(input, "k.txt");
    sudoku::Layout layout;
    sudoku::read_cages(lines, layout);
    return layout.cages();
  };
  const auto cages = read("Killer no. 7\nsum;cells\n\n3;\"R1C2 r1c1\"\nr2c1 + r3c1 = 17.0 # low\n");
  REQUIRE(cages.size() == 2);
  CHECK(cages[0].cells == std::vector{0, 1});
  CHECK(cages[1].sum == 17);
  for (const char* wrong : {"18 r2c1 r2c2", "4 r1c1 r2c1", "4 r10c1", "r2c1 r2c2", "4 5 r2c1",
                            "4 b2", "#N/A,r2c1", "4.5 r2c1"}) {
    CHECK_THROWS_WITH(read(std::string("3 r1c1 r1c2\n") + wrong), StartsWith("k.txt:2: "));
  }
}

TEST_CASE("hints, paths and grades on the command line", "[apps]") {
  const support::Shell shell;
  CHECK(shell.output("ferz sudoku - --hint", "12.4341221434321\n")
            .starts_with("Naked single: r1c3 is 3, the only value left for it.\n+------+------+\n| "
                         "1  2 |<3> 4 |\n"));
  CHECK_THAT(shell.output("ferz sudoku - --explain --svg steps.svg", "1.....2..3.....4\n"),
             StartsWith("1. ") && EndsWith("\nSolved: easy.\n"));
  CHECK_THAT(shell.read("steps.svg"), ContainsSubstring("12. Naked single"));
  const auto rated = shell.run("ferz sudoku - --rate --size 4",
                               "12.4341221434321\n1...............\n11..............\n");
  CHECK(rated.out == "easy (naked single)\nmultiple\nno solution\n");
  CHECK(rated.status == 1);
  CHECK_THAT(
      shell.output(
          "ferz sudoku --generate 1 --difficulty Medium --sheet s.html | ferz sudoku - --rate"),
      StartsWith("medium"));
  CHECK_THAT(shell.read("s.html"), ContainsSubstring("<h1>Solutions</h1>"));
  shell.write("k.txt", "3 r1c1 r1c2\n");
  CHECK_THAT(shell.refusal("ferz sudoku --cages k.txt"), ContainsSubstring("2 of 81 cells"));
  CHECK(shell.output("ferz sudoku - --cages k.txt --count", "................\n") == "48\n");
}
