#include <functional>
#include <optional>

#include "csp/csp.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sample.hpp"

namespace {

using Maybe = std::optional<csp::Value>;

/// An expression, and the same worked out by C++ for each assignment: nothing where undefined.
struct Formula {
  csp::Expression expression;
  std::vector<Maybe> values;
};

/// Draws formulas over four variables. Each is made of earlier ones, so that they share parts.
class FormulaDealer {
 public:
  csp::Model model;
  std::vector<csp::Var> vars;
  std::vector<support::Values> rows;

  explicit FormulaDealer(std::uint64_t seed) : random_(seed) {
    support::Sample sample;
    for (const csp::Interval d : {csp::Interval{-2, 2}, {0, 3}, {0, 1}, {0, 1}}) {
      sample.add_var(d.min, d.max);
    }
    model = sample.model;
    vars = sample.vars;
    rows = sample.brute_force();
    for (std::size_t i = 0; i < 4; ++i) add(vars[i], [&](std::size_t r) { return rows[r][i]; });
    const auto number = static_cast<csp::Value>(random_.below(5)) - 1;
    add(number, [&](std::size_t /*row*/) { return number; });
    for (int i = 0; i < 7; ++i) combine(pick(), pick(), pick());
  }

  Formula pick() {
    return pool_[pool_.size() - 1 - random_.below(1 + random_.below(pool_.size()))];
  }

 private:
  void add(const csp::Expression& expression, const std::function<Maybe(std::size_t)>& value) {
    Formula formula{expression, {}};
    for (std::size_t r = 0; r < rows.size(); ++r) formula.values.push_back(value(r));
    pool_.push_back(std::move(formula));
  }

  void combine(const Formula& a, const Formula& b, const Formula& c) {
    using V = csp::Value;
    const auto& x = a.expression;
    const auto& y = b.expression;
    // A function is undefined, and a statement false, unless both operands are defined.
    const auto strict = [&](const csp::Expression& e, Maybe otherwise, Maybe (*f)(V, V)) {
      add(e, [&](std::size_t r) {
        return a.values[r] && b.values[r] ? f(*a.values[r], *b.values[r]) : otherwise;
      });
    };
    const auto on = [](const Formula& f, std::size_t r) { return f.values[r].value_or(0) != 0; };
    switch (random_.below(15)) {
      case 0:
        return strict(2 * x - y, {}, [](V p, V q) { return Maybe(2 * p - q); });
      case 1:
        return strict(x * y, {}, [](V p, V q) { return Maybe(p * q); });
      case 2:
        return strict(x / y, {}, [](V p, V q) { return q == 0 ? Maybe() : p / q; });
      case 3:
        return strict(x % y, {}, [](V p, V q) { return q == 0 ? Maybe() : p % q; });
      case 4:
        return strict(abs(x - y), {}, [](V p, V q) { return Maybe(std::abs(p - q)); });
      case 5:
        return strict(min(x, y), {}, [](V p, V q) { return Maybe(std::min(p, q)); });
      case 6:
        return strict(csp::max({x, 1, y}), {}, [](V p, V q) {
          return Maybe(std::max({p, V{1}, q}));
        });
      case 7:
        return strict(x < y, 0, [](V p, V q) { return Maybe(p < q); });
      case 8:
        return strict(!(x >= y), 1, [](V p, V q) { return Maybe(p < q); });
      case 9:
        return strict(x != y, 0, [](V p, V q) { return Maybe(p != q); });
      case 10:
        return add(x && y, [&](std::size_t r) { return on(a, r) && on(b, r); });
      case 11:
        return add(x || y, [&](std::size_t r) { return on(a, r) || on(b, r); });
      case 12:
        return add(!(x || y), [&](std::size_t r) { return !on(a, r) && !on(b, r); });
      case 13:
        return add(if_then_else(c.expression, x, y),
                   [&](std::size_t r) { return (on(c, r) ? a : b).values[r]; });
      default:
        return add(csp::Array{x, 3, y}[c.expression], [&](std::size_t r) {
          const Maybe i = c.values[r];
          return i == 0 ? a.values[r] : i == 1 ? 3 : i == 2 ? b.values[r] : Maybe();
        });
    }
  }

  csp::Random random_;
  std::vector<Formula> pool_;
};

}  // namespace

TEST_CASE("random expressions have the values that C++ gives them", "[csp]") {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    FormulaDealer dealer(seed);
    const Formula a = dealer.pick();
    const Formula b = dealer.pick();
    const auto check = [&](const csp::ConstraintPtr& constraint, const auto& holds) {
      for (int form = 0; form < 3; ++form) {
        csp::Model model = dealer.model;
        const csp::Atom flag = dealer.vars[3] == 1;
        model.add(form == 0   ? constraint
                  : form == 1 ? implies(flag, constraint)
                              : iff(flag, constraint));
        std::vector<support::Values> expected;
        for (std::size_t r = 0; r < dealer.rows.size(); ++r) {
          const bool wanted = form == 0 || dealer.rows[r][3] == 1;
          if (holds(r) == wanted || (form == 1 && !wanted)) expected.push_back(dealer.rows[r]);
        }
        auto listed = support::listed(model, {.method = csp::Method::search, .threads = 1});
        for (auto& row : listed) row.resize(4);
        if (support::sorted(listed) != expected) FAIL(model);
      }
      csp::Model soft = dealer.model;
      soft.add_soft(constraint, 2);
      std::size_t r = 0;
      const auto compare = [&](const csp::Solution& solution) {
        const bool agrees = soft.cost(solution) == (holds(r) ? 0 : 2);
        r += agrees ? 1 : 0;
        return agrees;
      };
      csp::solutions(soft, compare, {.threads = 1, .lexicographic = true});
      REQUIRE(r == dealer.rows.size());
    };
    const auto both = [&](std::size_t r) { return a.values[r] && b.values[r]; };
    check(to_constraint(a.expression <= b.expression),
          [&](std::size_t r) { return both(r) && a.values[r] <= b.values[r]; });
    check(to_constraint(a.expression != 0),
          [&](std::size_t r) { return a.values[r].value_or(0) != 0; });
    check(to_constraint(!(a.expression && b.expression)),
          [&](std::size_t r) { return !both(r) || a.values[r] == 0 || b.values[r] == 0; });
    check(csp::all_different({a.expression, b.expression}),
          [&](std::size_t r) { return both(r) && a.values[r] != b.values[r]; });

    csp::Model model = dealer.model;
    model.maximise(a.expression);
    const auto best = csp::solve(model, {.threads = 1}).solution;
    REQUIRE((best ? Maybe(best->value(a.expression)) : Maybe()) == std::ranges::max(a.values));
  }
}

TEST_CASE("equal subexpressions are made once, and sums stay linear", "[csp]") {
  csp::Model model;
  const csp::Var x = model.int_var(0, 9, "x");
  const csp::Var y = model.int_var({1, 2, 5}, "y");
  const csp::Var b = model.bool_var("b");
  model.add(x * y >= 4 && 2 * x + 3 != y * x, "area");
  model.add(x == 1 || !b || x < y);
  model.add(csp::sum(std::vector{2, 3}, {y > x, x >= y}) + csp::sum({b == 1, !b}) <= 3);
  model.add_soft(csp::all_different({x, y + 1}), 2);
  model.minimise(2 * x + y);
  CHECK(csp::to_text(model) ==
        "var x in 0..9\nvar y in 1..5\nvar b in 0..1\n"
        "var _3 in 0..45\nvar _4 in 0..1\nvar _5 in 1..23\n"
        "within(y, [1..2, 5])\n"
        "product(x, y, _3)\narea: _3 >= 4\narea: 2 * x + 3 != _3\n"
        "_4 == 1 <-> (x + 1 <= y)\nx == 1 || b == 0 || _4 == 1\n"
        "_4 >= 1\n"
        "2 * x + y == _5\n"
        "soft 2: all_different([x, y + 1])\n"
        "minimise _5\n");

  // As a tree, this would have 2^60 leaves.
  csp::Expression walk = x;
  for (int i = 0; i < 60; ++i) walk = max(walk, abs(walk - y) % 7);
  model.add_soft(walk >= 5);
  model.add(walk <= 6);
  CHECK(csp::solve(model).status == csp::Status::optimal);
}

TEST_CASE("a user's call with a name of the library's changes no answer", "[csp]") {
  struct Odd final : csp::Constraint {
    Odd(std::string called, csp::Var x) : name(std::move(called)), var(x) {}
    [[nodiscard]] std::vector<csp::Var> variables() const override { return {var}; }
    [[nodiscard]] bool holds(std::span<const csp::Value> values) const override {
      return values[0] % 2 == 1;
    }
    [[nodiscard]] csp::Call as_call() const override { return {name, {csp::Operand(var)}}; }
    std::string name;
    csp::Var var;
  };
  for (const std::string name : {"sum_equal", "maximum", "any_of", "implies", "circuit"}) {
    csp::Model model;
    const csp::Var x = model.int_var(0, 8, "x");
    const csp::Var y = model.int_var(0, 8, "y");
    model.add(std::make_shared<Odd>(name, x));
    model.add(x + y <= 10);
    model.maximise(2 * x + y);
    CHECK(csp::to_text(model).find(name + "(x)\n") != std::string::npos);
    for (const auto method : {csp::Method::automatic, csp::Method::local}) {
      const auto result = csp::solve(model, {.method = method, .limits = {.steps = 5000}});
      REQUIRE(result.solution);
      CHECK(result.solution->value(x) == 7);
      CHECK(result.solution->value(y) == 3);
    }
  }
}

TEST_CASE("a sum that could always be stated keeps its variables", "[csp]") {
  csp::Model model;
  const auto x = model.int_vars(2, 0, 2);
  model.add((x[0] == x[1]) + (x[0] == x[1]) + (x[0] == 1) >= 1);
  model.add(implies(x[0] == 0, to_constraint((x[0] == x[1]) + x[1] >= 1)));
  CHECK(model.variable_count() == 5);
  CHECK(model.constraints().size() == 5);
}

TEST_CASE("matrices and constraints over expressions count as they should", "[csp]") {
  csp::Model latin;
  const csp::Matrix cell = latin.int_matrix(3, 3, 1, 3, "cell");
  for (const auto& row : cell.rows()) latin.add(csp::all_different(row));
  for (const auto& column : cell.columns()) latin.add(csp::all_different(column));
  latin.add(implies(csp::sum(cell) == 18, cell[0][1] > cell[0][2]));
  CHECK(csp::count(latin).solutions == 6);
  CHECK(latin.name(cell.column(2)[1]) == "cell[1][2]");
  CHECK_THROWS_AS(cell[3], csp::Error);
  CHECK_THROWS_AS(cell.column(3), csp::Error);

  csp::Model torus;
  const auto queen = torus.int_vars(7, 0, 6);
  for (const int slope : {0, 1, 6}) {
    csp::Array line;
    for (int i = 0; i < 7; ++i) line.push_back((queen[i] + slope * i) % 7);
    torus.add(csp::all_different(line));
  }
  CHECK(csp::count(torus).solutions == 28);

  csp::Model small;
  const csp::Var x = small.int_var(0, 3);
  const csp::Var y = small.int_var(0, 3);
  const auto count_with = [&](const csp::ConstraintPtr& constraint) {
    csp::Model copy = small;
    copy.add(constraint);
    return csp::count(copy).solutions;
  };
  CHECK(count_with(csp::all_different({3, x})) == 12);
  CHECK(count_with(csp::table({x + y, x * y}, {{3, 2}, {0, 0}})) == 3);
  CHECK(count_with(csp::element(std::vector{4, 6}, x - y, 2 * x)) == 2);
  CHECK(count_with(csp::within(x * y, {{4, 6}})) == 3);
  CHECK(count_with(csp::lex_less({2 * x, 1}, {y, 2})) == 6);
  CHECK(count_with(csp::circuit({x * y, 0})) == 1);
  CHECK(count_with(csp::occurrences({x - y, x + y}, 2, 2 * y)) == 3);
  CHECK(count_with(csp::iff(x < y, x * y == 0)) == 9);
  CHECK(count_with(csp::implies(x + y == 2, csp::all_different({x, y}))) == 15);
}

TEST_CASE("conflicts and errors use names", "[csp]") {
  csp::Model model;
  const csp::Var x = model.int_var(0, 9, "x");
  const csp::Var y = model.int_var(0, 9, "y");
  model.add(x <= y);
  model.add(x * y >= 20, "large");
  model.add(x != 3, "not three");
  model.add(abs(x - y) <= 1 && y <= 4, "near and small");
  const auto conflict = csp::named_conflict(model);
  CHECK(conflict.names == std::vector<std::string>{"large", "near and small"});

  csp::Model open;
  const csp::Var wide = open.int_var(0, 1e12, "wide");
  const std::vector<csp::Rule> rules{{"square", {to_constraint(abs(wide - 5) == 9)}},
                                     {"free", {to_constraint(wide != 7)}},
                                     {"small", {to_constraint(wide <= 9)}}};
  CHECK(csp::minimal_conflict(open, rules).positions == std::vector<std::size_t>{0, 2});
  CHECK_THROWS_WITH(open.add(wide * wide == 4, "square"),
                    "in 'square': an expression with wide can take values outside +-2^60");
  CHECK_THROWS_WITH(open.add(wide * x == 4, "mixed"), StartsWith("in 'mixed': a variable belongs"));
  CHECK_THROWS_AS(csp::min(std::vector<csp::Var>()), csp::Error);
  CHECK_THROWS_AS(csp::sum(std::vector{0.5}, {wide}), csp::Error);
  csp::Expression deep = wide;
  for (std::uint32_t i = 0; i < csp::Expression::max_depth; ++i) deep = abs(deep);
  CHECK_THROWS_AS(abs(deep), csp::Error);
  CHECK_NOTHROW(open.add(deep == 3));
}
