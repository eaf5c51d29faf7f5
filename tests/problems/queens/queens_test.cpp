#include <numeric>
#include <sstream>

#include "problems/queens/check.hpp"
#include "problems/queens/detail/notation.hpp"
#include "problems/queens/model.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/data.hpp"
#include "tests/support/sample.hpp"

namespace {

namespace queens = ferz::queens;

void check_published_counts(int least, int most) {
  for (const auto& row : support::public_table("queens.csv")) {
    const int n = std::stoi(row.at("n"));
    if (n < least || n > most) continue;
    CAPTURE(n);
    const auto model = queens::model({n});
    const auto all = csp::count(model);
    CHECK(all.solutions.to_string() == row.at("solutions"));
    CHECK(all.stats.method == csp::Method::packed);
    CHECK(csp::count(model, {.up_to_symmetry = true}).solutions.to_string() == row.at("unique"));
    if (n > 10) continue;
    CHECK(csp::count(model, {csp::Method::search}).solutions == all.solutions);
    CHECK(std::to_string(support::listed(model, {.up_to_symmetry = true}).size()) ==
          row.at("unique"));
  }
}

void check_variant(const queens::Board& board, std::uint64_t solutions, std::uint64_t classes) {
  CAPTURE(board.size, board.torus);
  const auto model = queens::model(board);
  const auto all = csp::count(model, {.threads = 1});
  CHECK(all.solutions == solutions);
  if (board.size > 11) CHECK(all.stats.method == csp::Method::packed);
  const csp::Options unique{.threads = 1, .up_to_symmetry = true};
  CHECK(csp::count(model, unique).solutions == classes);
  if (board.size > 10) return;
  CHECK(support::listed(model, unique).size() == classes);
  CHECK(csp::count(model, {csp::Method::search, 1}).solutions == solutions);
}

std::vector<queens::detail::Answer> answers_in(const std::string& text) {
  std::istringstream input(text);
  ferz::Lines lines(input, "answer.txt");
  return queens::detail::read_answers(lines, 4);
}

}  // namespace

TEST_CASE("queens counts are the published ones", "[problems][data]") {
  check_published_counts(1, 14);
}

TEST_CASE("larger queens counts are the published ones", "[slow][data]") {
  check_published_counts(15, 18);
}

TEST_CASE("placed and blocked squares agree with trying every permutation", "[problems]") {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    csp::Random random(seed);
    queens::Board board{5 + static_cast<int>(seed % 2)};
    const auto line = [&] { return 1 + static_cast<std::int64_t>(random.below(board.size)); };
    if (seed % 3 == 0) board.placed.push_back({line(), line()});
    for (auto left = random.below(4); left > 0; --left) board.blocked.push_back({line(), line()});
    if (!board.placed.empty()) std::erase(board.blocked, board.placed.front());

    std::vector<support::Values> expected;
    support::Values columns(board.size);
    std::iota(columns.begin(), columns.end(), 1);
    do {
      if (queens::faults(board, columns).empty()) expected.push_back(columns);
    } while (std::next_permutation(columns.begin(), columns.end()));
    CHECK(support::listed(queens::model(board), {.lexicographic = true}) == expected);
    CHECK(csp::count(queens::model(board)).solutions == expected.size());
  }
}

TEST_CASE("classes use only the turns that keep the placed and blocked squares", "[problems]") {
  const auto classes = [](const queens::Board& board) {
    return csp::count(queens::model(board), {.up_to_symmetry = true}).solutions;
  };
  CHECK(classes({8, {{1, 1}}}) == 2);
  // The block changes no solution, but it spoils the reflection in the diagonal.
  CHECK(classes({8, {{1, 1}}, {{1, 2}}}) == 4);
  CHECK(classes({5, {{3, 3}}}) == 1);
}

TEST_CASE("large boards are solved", "[slow]") {
  for (const int n : {25, 26, 64, 65, 88, 137, 500, 999, 1000}) {
    const queens::Board board{n, {{2, 3}}, {{1, 1}}};
    const auto result = csp::solve(queens::model(board), {.limits = {.steps = 100'000}});
    REQUIRE(result.solution);
    CHECK(queens::faults(board, result.solution->values()).empty());
  }
}

TEST_CASE("squares are read and named", "[problems]") {
  CHECK(queens::detail::parse_square("d2") == queens::Square{2, 4});
  CHECK(queens::detail::parse_square(" AB30 ") == queens::Square{30, 28});
  CHECK(queens::detail::parse_square("2, 4") == queens::Square{2, 4});
  for (const char* bad : {"", "d", "4", "4d", "d4x", "1,2,3", "zzzzzzzzzzzzzzzzzzzz1"}) {
    CHECK(!queens::detail::parse_square(bad));
  }
  CHECK(queens::detail::column_name(26) == "z");
  CHECK(queens::detail::column_name(703) == "aaa");
}

TEST_CASE("an answer is read as people write it", "[problems]") {
  for (const char* text :
       {"2 4 1 3", "\xef\xbb\xbf[2, 4, 1, 3]\r\n", "My 4 queens\n\n2;4;1;3 # mine\n",
        "column\n2\n4\n1\n3\n", "A3 b1 d2 c4\n", "\"2\"\t\"4\"\t\"1\"\t\"3\"\r"}) {
    CAPTURE(text);
    const auto answers = answers_in(text);
    REQUIRE(answers.size() == 1);
    CHECK(answers[0].columns == support::Values{2, 4, 1, 3});
  }
  CHECK_THROWS_WITH(answers_in("2 4 1 3\n3 l 4 2\n"), "answer.txt:2: 'l' is not a column number");
  CHECK_THROWS_WITH(answers_in("2 4 l 3\n3 1 4 2\n"), "answer.txt:1: 'l' is not a column number");
  CHECK_THROWS_WITH(answers_in("\n"), "answer.txt: holds no answer");
}

TEST_CASE("queens on a torus and with knights' moves have the published counts", "[problems]") {
  // OEIS A051906 and A053994 for the torus, and A051223 and A051224 for the knights.
  check_variant({.size = 1, .torus = true}, 1, 1);
  check_variant({.size = 2, .torus = true}, 0, 0);
  check_variant({.size = 5, .torus = true}, 10, 1);
  check_variant({.size = 7, .torus = true}, 28, 1);
  check_variant({.size = 1, .knights = true}, 1, 1);
  check_variant({.size = 9, .knights = true}, 0, 0);
  check_variant({.size = 10, .knights = true}, 4, 1);
  check_variant({.size = 11, .knights = true}, 44, 6);
  check_variant({.size = 12, .knights = true}, 156, 22);
}

TEST_CASE("larger boards of those kinds have the published counts", "[slow]") {
  check_variant({.size = 11, .torus = true}, 88, 2);
  check_variant({.size = 13, .torus = true}, 4524, 11);
  check_variant({.size = 13, .knights = true}, 1876, 239);
  check_variant({.size = 14, .knights = true}, 5180, 653);
}

TEST_CASE("the model and the checker agree on a torus and with knights' moves", "[problems]") {
  // Each of these is among the solutions of the plain board.
  const auto plain = support::listed(queens::model({11}), {.lexicographic = true});
  for (const int variant : {0, 1, 3, 4, 5, 6, 8}) {
    CAPTURE(variant);
    queens::Board board{.size = 11, .torus = variant % 3 > 0, .knights = variant % 3 < 2};
    if (variant / 3 == 1) board.placed = {{2, 6}};
    if (variant / 3 == 2) board.blocked = {{3, 4}, {4, 3}, {11, 11}};
    auto expected = plain;
    std::erase_if(expected, [&](const auto& one) { return !queens::faults(board, one).empty(); });
    REQUIRE(!expected.empty());
    const auto model = queens::model(board);
    auto found = support::listed(model, {.lexicographic = true});
    for (auto& values : found) values.resize(11);
    CHECK(found == expected);
    CHECK(csp::count(model).solutions == expected.size());
  }
  CHECK(
      !queens::faults({.size = 2, .knights = true}, support::Values{INT64_MIN, INT64_MAX}).empty());
}
