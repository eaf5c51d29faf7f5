#include <cmath>
#include <limits>
#include <set>

#include "csp/csp.hpp"
#include "tests/support/catch.hpp"

namespace {

using Quadruple = std::vector<csp::Value>;

/// `statement` takes x, y, z and b. Given numbers, it is C++'s own check of what the model says.
template <typename Statement>
void check_means_the_same(const Statement& statement) {
  std::set<Quadruple> expected;
  for (int i = 0; i < 81; ++i) {
    const Quadruple v{i % 3, i / 3 % 3, i / 9 % 3, i / 27};
    if (statement(v[0], v[1], v[2], v[3])) expected.insert(v);
  }
  REQUIRE(!expected.empty());
  REQUIRE(expected.size() < 81);

  csp::Model model;
  const auto v = model.int_vars(4, 0, 2);
  const auto stated = statement(v[0], v[1], v[2], v[3]);

  csp::Model hard = model;
  hard.add(stated);
  std::set<Quadruple> listed;
  csp::solutions(hard, [&](const auto& found) { return listed.insert(found.values(v)).second; });
  CHECK(listed == expected);
  CHECK(csp::count(hard).solutions == expected.size());

  csp::Model negated = model;
  negated.add(csp::truth_of(negated, stated) == 0);
  CHECK(csp::count(negated).solutions == 81 - expected.size());

  csp::Model switched = model;
  switched.add(csp::implies(switched.bool_var() == 1, csp::to_constraint(stated)));
  CHECK(csp::count(switched).solutions == 81 + expected.size());

  csp::Model soft = model;
  soft.add_soft(stated);
  csp::solutions(soft, [&](const csp::Solution& found) {
    CHECK(soft.cost(found) == (expected.contains(found.values(v)) ? 0 : 1));
    return true;
  });
}

template <typename Left, typename Right>
concept CanMultiply = requires(Left left, Right right) {
  csp::Linear(left * right);
};

template <typename Left, typename Right>
concept CanOrder = requires(Left left, Right right) {
  left <= right;
};

// What would say something else does not compile.
static_assert(CanMultiply<csp::Equality, int> && !CanMultiply<csp::Var, const char*>);
static_assert(CanOrder<csp::Atom, csp::Atom> && CanOrder<csp::Equality, csp::Var>);
static_assert(!CanOrder<csp::Atom, int> && !CanOrder<csp::Comparison, csp::Var>);

}  // namespace

TEST_CASE("a comparison inside a statement means what it does for numbers", "[csp]") {
#define CHECK_MEANING(statement)                                               \
  do {                                                                         \
    INFO(#statement);                                                          \
    check_means_the_same([]([[maybe_unused]] auto x, [[maybe_unused]] auto y,  \
                            [[maybe_unused]] auto z,                           \
                            [[maybe_unused]] auto b) { return (statement); }); \
  } while (false)
  CHECK_MEANING(b == (x == y));
  CHECK_MEANING((x != y + 1) != b);
  CHECK_MEANING((x != y) + (y != z) == b);
  CHECK_MEANING((x != y) + (y != z) + (x != z) >= 2);
  CHECK_MEANING(3 * (x == y) - (y == z) * 2 + z <= b);
  CHECK_MEANING(1 - (x == y) > -(y == z) + b);
  CHECK_MEANING(x + (y == z) == 2);
  CHECK_MEANING((x == y) == (z == b));
  CHECK_MEANING((x == y) <= b);
  CHECK_MEANING(b == !(x == y));
  CHECK_MEANING(b == (x == y && y != z));
  CHECK_MEANING(b == !(x == y || y == z || z == b));
  CHECK_MEANING(b == (x < y) + (z >= 1));
  CHECK_MEANING(b == ((x == 1) != (y == 2)));
  CHECK_MEANING(b == ((x + y == 2) == (z != x)));
  CHECK_MEANING(x * y - (x == y) * z == b);
  CHECK_MEANING((x - 5) / 2 + 7 % (y + 1) == -b);
  CHECK_MEANING(x == 1 || y == 2);
  CHECK_MEANING((x && !b) || !(y < z || z == b));
#undef CHECK_MEANING
}

TEST_CASE("comparisons add up in a loop, and make an objective", "[csp]") {
  csp::Model model;
  const auto day = model.int_vars(40, 1, 3);
  csp::Linear changes;
  for (std::size_t i = 1; i < day.size(); ++i) changes += day[i - 1] != day[i];
  model.add(day[0] == 1);
  model.add(day[20] == 2);
  model.add(day[39] == 1);
  const csp::Var total = csp::value_of(model, changes);
  model.minimise(total);
  CHECK(csp::solve(model).solution->value(total) == 2);
}

TEST_CASE("in C++'s own conditions and sums, comparisons are about handles", "[csp]") {
  csp::Model model;
  const auto v = model.int_vars(2, 0, 0);
  const csp::Var x = v[0];
  const csp::Var y = v[1];
  const bool same = x == y;
  CHECK(!same);
  const int matches = (x == v[0]) + (y == v[1]) + (x == y);
  CHECK(matches == 2);
  const double share = 0.5 * (x != y);
  CHECK(share == 0.5);
  const bool either = x == y || !(x + 1 != v[0] + 1);
  CHECK(either);
  const bool agree = (x == y) == same && (x == 1) != (y == 1);
  CHECK(agree);
  std::size_t at = 0;
  while (at < v.size() && v.at(at) != csp::Var()) ++at;
  CHECK(at == 2);
}

TEST_CASE("a fraction is refused by name wherever it meets the API", "[csp]") {
  csp::Model model;
  const csp::Var x = model.int_var(0, 9);
  const csp::Var y = model.int_var(0, 9);
  const std::vector<std::function<void(double)>> uses{
      [&](double f) { model.add(x >= f); },
      [&](double f) { model.add(f != x + 1); },
      [&](double f) { model.add(x < static_cast<float>(f)); },
      [&](double f) { model.add(x == static_cast<long double>(f)); },
      [&](double f) { model.add(f * x <= 2); },
      [&](double f) { model.add((x + y) * f <= 2); },
      [&](double f) { model.add(x + f == y); },
      [&](double f) { model.add(x - f == y); },
      [&](double f) { model.add(f - x == y); },
      [&](double f) { model.add(x + y <= f); },
      [&](double f) { model.add(f * (x == y) <= 2); },
      [&](double f) { model.add((x == y) + (x != y) <= f); },
      [&](double f) { csp::Linear(x) *= f; },
      [&](double f) { csp::Linear(x) += f; },
      [&](double f) {
        model.minimise({x, f});
      },
      [&](double f) { model.int_var(f, 9); },
      [&](double f) { model.int_vars(1, 0, f); },
      [&](double f) { model.bool_vars(f); },
      [&](double f) { model.add_soft(x == 1, f); },
      [&](double f) { model.add(csp::atom(x, csp::Relation::at_least, f)); },
      [&](double f) { model.add(csp::product(x, f, y)); },
      [&](double f) {
        model.add(csp::occurrences({x, y}, f, 1));
      },
      [&](double f) {
        model.add(csp::cumulative({{x, f}}, 1));
      },
      [&](double f) {
        csp::Model priced;
        priced.add_cost(csp::price({priced.bool_var()}, [f](auto /*values*/) { return f; }));
        csp::solve(priced);
      }};
  for (const auto& use : uses) {
    INFO("use " << &use - uses.data());
    CHECK_THROWS_AS(use(1.5), csp::Error);
    CHECK_THROWS_WITH(use(1.5), StartsWith("1.5 is not a whole number"));
    CHECK_THROWS_WITH(use(std::nan("")), ContainsSubstring("nan is not"));
    CHECK_THROWS_WITH(use(1e30), ContainsSubstring("lies outside"));
    CHECK_THROWS_WITH(use(-std::numeric_limits<double>::infinity()), ContainsSubstring("-inf"));
    CHECK_NOTHROW(use(2.0));
  }
}

TEST_CASE("a whole number may be written in floating point", "[csp]") {
  csp::Model model;
  const csp::Var x = model.int_var(0.0, 1e6);
  model.add(2.0 * x + 1e3 >= 2e6);
  model.add(x != 1e6);
  CHECK(csp::count(model).solutions == 500);
}
