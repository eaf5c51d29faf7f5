#include "apps/text/meaning.hpp"

#include <algorithm>
#include <array>

#include "problems/common/detail/text.hpp"

namespace ferz::text {
namespace {

using Kind = Node::Kind;
using Function = csp::Application::Function;

bool is_constant(const csp::Expression& e) { return e.is_plain() && e.multiples().empty(); }

bool is_all_different(const Node& node) {
  constexpr std::array names{"all_different", "alldifferent", "alldiff", "all_diff"};
  return node.kind == Kind::call &&
         std::ranges::any_of(names, [&](auto name) { return node.token.is(name); });
}

bool is_statement(const Node& node) {
  return (node.kind >= Kind::negation && node.kind <= Kind::comparison) || is_all_different(node);
}

/// That any or all of the statements hold.
csp::Comparison joined(Function function, std::vector<csp::Comparison> parts) {
  if (parts.size() == 1) return std::move(parts[0]);
  if (parts.empty()) return csp::Expression(function == Function::all ? 1 : 0) != 0;
  const csp::Application all{function, {parts.begin(), parts.end()}};
  return csp::Expression(std::make_shared<csp::Application>(all)) != 0;
}

/// The items of a set. A range may stand without braces.
std::span<const Node> items_of(const Node& set) {
  if (set.kind == Kind::set) return set.operands;
  if (set.kind == Kind::range) return {&set, 1};
  throw Fault{set.token, "expected values, such as 1..9, {1, 4, 9} or {red, green}"};
}

std::pair<const Node&, const Node&> ends_of(const Node& item) {
  if (item.kind != Kind::range) return {item, item};
  if (item.operands.size() > 2) throw Fault{item.operators[1], "a range has only two ends"};
  return {item.operands[0], item.operands[1]};
}

const std::vector<Node>& row_like(const Node& tuple, const Node& row) {
  if (row.kind == Kind::tuple && row.operands.size() == tuple.operands.size()) return row.operands;
  throw Fault{row.token,
              fmt::format("expected {} values in round brackets", tuple.operands.size())};
}

std::vector<csp::Interval> merged(std::vector<csp::Interval> ranges) {
  std::erase_if(ranges, [](csp::Interval range) { return range.min > range.max; });
  std::ranges::sort(ranges, {}, &csp::Interval::min);
  std::vector<csp::Interval> result;
  for (const csp::Interval range : ranges) {
    if (result.empty() || result.back().max + 1 < range.min) result.push_back(range);
    result.back().max = std::max(result.back().max, range.max);
  }
  return result;
}

Fault mismatch(const Node& node, bool wants_symbol) {
  const std::string what = node.kind <= Kind::name ? quote(node.token.text) : "this";
  return {node.token, wants_symbol
                          ? what + " is a number, but a named value is needed here"
                          : what + " stands for a named value, but a number is needed here"};
}

}  // namespace

void Meaning::add(const Statement& statement) {
  const Token& start = statement.node.token;
  try {
    if (statement.kind == Statement::Kind::declaration) return declare(statement);
    if (statement.kind == Statement::Kind::constraint) {
      Problem::Rule rule{start.line, statement.text};
      require(statement.node, rule.constraints);
      return problem_.rules.push_back(std::move(rule));
    }
    if (const auto& first = problem_.objective)
      throw Fault{start, fmt::format("there is an objective on line {} already", first->line)};
    const Typed objective = value(statement.node);
    if (objective.symbolic) ordering_ = start;
    problem_.objective = {start.line, statement.text, objective.value,
                          statement.kind == Statement::Kind::maximise};
  } catch (const csp::Error& error) {
    throw Fault{start, error.what()};
  }
}

void Meaning::finish() const {
  if (!ordering_ || !out_of_order_) return;
  throw Fault{*ordering_, fmt::format("named values have no order here, since line {} lists {} in "
                                      "another order than an earlier line",
                                      out_of_order_->line, quote(out_of_order_->text))};
}

void Meaning::declare(const Statement& statement) {
  const auto items = items_of(statement.node);
  const bool symbolic = !items.empty() && items[0].kind == Kind::name;
  std::vector<csp::Interval> values;
  for (const Node& item : items) {
    if (symbolic != (item.kind == Kind::name))
      throw Fault{item.token, "the values of a variable are all numbers, or all names"};
    const auto [first, last] = ends_of(item);
    const csp::Value least = symbolic ? scope_.add_symbol(item.token) : constant(first);
    if (symbolic && !values.empty() && least < values.back().min) out_of_order_ = item.token;
    values.push_back({least, symbolic ? least : constant(last)});
  }
  values = merged(std::move(values));
  if (values.empty()) throw Fault{statement.node.token, "these are no values at all"};
  spend(statement.node, statement.names.size() * values.size());
  for (const Token& name : statement.names) scope_.add_variable(name, values, symbolic);
}

void Meaning::require(const Node& node, std::vector<csp::ConstraintPtr>& out) {
  const auto& parts = node.operands;
  if (node.kind == Kind::conjunction) {
    for (const Node& part : parts) require(part, out);
  } else if (is_all_different(node)) {
    out.push_back(csp::all_different(alike(parts)));
  } else if (node.kind != Kind::comparison) {
    out.push_back(to_constraint(truth(node)));
  }
  for (std::size_t i = 0; node.kind == Kind::comparison && i < node.operators.size(); ++i) {
    const bool is_table = parts[i].kind == Kind::tuple && node.operators[i].is("in");
    out.push_back(is_table ? table(parts[i], parts[i + 1])
                           : to_constraint(compare(parts[i], node.operators[i], parts[i + 1])));
  }
}

csp::ConstraintPtr Meaning::table(const Node& tuple, const Node& rows) {
  csp::Array columns;
  std::vector<bool> symbolic;
  for (const Node& column : tuple.operands) {
    const Typed typed = value(column);
    columns.push_back(typed.value);
    symbolic.push_back(typed.symbolic);
  }
  std::vector<std::vector<csp::Value>> allowed;
  for (const Node& row : items_of(rows)) {
    auto& values = allowed.emplace_back();
    for (const Node& cell : row_like(tuple, row))
      values.push_back(constant(cell, symbolic[values.size()]));
  }
  return csp::table(columns, allowed);
}

void Meaning::spend(const Node& node, std::size_t parts) {
  constexpr std::size_t most_parts = 4'000'000;
  parts_ += parts;
  if (parts_ > most_parts)
    throw Fault{node.token,
                fmt::format("written out, the problem has more than {} parts", most_parts)};
}

// Values.

Meaning::Typed Meaning::value(const Node& node) {
  spend(node);
  if (is_statement(node)) return {truth(node)};
  switch (node.kind) {
    case Kind::number: {
      const auto whole = parse_integer(node.token.text);
      if (!whole || *whole > csp::max_value) throw Fault{node.token, "a number is at most 2^60"};
      return {*whole};
    }
    case Kind::name: {
      const auto [variable, symbol] = scope_.find(node.token);
      return variable != nullptr ? Typed{variable->var, variable->symbolic} : Typed{symbol, true};
    }
    case Kind::call:
      return {call(node)};
    case Kind::minus:
      return {-number(node.operands[0])};
    case Kind::sum:
    case Kind::product:
      return {arithmetic(node)};
    default:
      throw Fault{node.token, "several values can stand only beside 'in'"};
  }
}

csp::Expression Meaning::number(const Node& node) {
  Typed typed = value(node);
  if (typed.symbolic) throw mismatch(node, false);
  return std::move(typed.value);
}

csp::Value Meaning::constant(const Node& node, bool symbolic) {
  const Typed typed = value(node);
  if (!is_constant(typed.value))
    throw Fault{node.token, "expected a value that has no variable in it"};
  if (typed.symbolic != symbolic) throw mismatch(node, symbolic);
  const auto exact = typed.value.constant();
  if (exact < -csp::max_value || exact > csp::max_value)
    throw Fault{node.token, "a number is at most 2^60"};
  return static_cast<csp::Value>(exact);
}

csp::Array Meaning::alike(const std::vector<Node>& nodes) {
  csp::Array items;
  std::optional<bool> symbolic;
  for (const Node& node : nodes) {
    Typed typed = value(node);
    if (symbolic && typed.symbolic != *symbolic) throw mismatch(node, *symbolic);
    symbolic = typed.symbolic;
    items.push_back(std::move(typed.value));
  }
  return items;
}

csp::Expression Meaning::arithmetic(const Node& node) {
  csp::Expression result = number(node.operands[0]);
  for (std::size_t i = 0; i < node.operators.size(); ++i) {
    const Token& sign = node.operators[i];
    csp::Expression next = number(node.operands[i + 1]);
    if (sign.is("*") && is_constant(result)) std::swap(result, next);
    if (sign.is("+") || sign.is("-")) {
      sign.is("+") ? result += next : result -= next;
    } else if (sign.is("*") && is_constant(next) && next.constant() <= csp::max_value &&
               next.constant() >= -csp::max_value) {
      spend(node, result.multiples().size());
      result *= static_cast<csp::Value>(next.constant());
    } else {
      result = sign.is("*") ? result * next : sign.is("/") ? result / next : result % next;
    }
  }
  return result;
}

csp::Expression Meaning::call(const Node& node) {
  Names functions("function");
  for (const char* name : {"abs", "min", "max", "sum", "all_different"}) functions.add(name);
  const Token& name = node.token;
  if (!functions.find(name.text)) throw Fault{name, functions.complaint(name.text)};
  csp::Array arguments;
  for (const Node& argument : node.operands) arguments.push_back(number(argument));
  if (name.is("sum")) return sum(arguments);
  if (!name.is("abs")) return name.is("min") ? min(arguments) : max(arguments);
  if (arguments.size() != 1) throw Fault{name, "abs takes one number"};
  return abs(arguments.front());
}

// Statements.

csp::Comparison Meaning::truth(const Node& node) {
  spend(node);
  if (node.kind == Kind::negation) return !truth(node.operands[0]);
  if (is_all_different(node)) return differences(node);
  if (is_statement(node)) return connective(node);
  const csp::Expression stated = value(node).value;
  // A variable over 0 and 1, or over true and false, is a statement by itself.
  if (const auto* flag = node.kind == Kind::name ? scope_.find(node.token).variable : nullptr) {
    const csp::Value yes = flag->symbolic ? scope_.symbol("true").value_or(0) : 1;
    const csp::Value no = flag->symbolic ? scope_.symbol("false").value_or(0) : 0;
    if (flag->values == merged({{yes, yes}, {no, no}})) return stated == yes;
  }
  throw Fault{node.token, "this is a value and no statement: compare it, as in x == 3"};
}

csp::Comparison Meaning::connective(const Node& node) {
  std::vector<csp::Comparison> parts;
  for (std::size_t i = 0; i < node.operands.size(); ++i) {
    if (node.kind != Kind::comparison) {
      parts.push_back(truth(node.operands[i]));
    } else if (i > 0) {
      parts.push_back(compare(node.operands[i - 1], node.operators[i - 1], node.operands[i]));
    }
  }
  if (node.kind <= Kind::implication && parts.size() > 2)
    throw Fault{node.operators[1], "brackets must say which arrow comes first"};
  if (node.kind == Kind::equivalence) return csp::sum({1, -1}, {parts[0], parts[1]}) == 0;
  if (node.kind == Kind::implication) parts[0] = !parts[0];
  return joined(node.kind <= Kind::disjunction ? Function::any : Function::all, std::move(parts));
}

csp::Comparison Meaning::compare(const Node& left, const Token& sign, const Node& right) {
  if (sign.is("in")) return member(left, right);
  if (sign.is("not in")) return !member(left, right);
  const Typed a = value(left);
  const Typed b = value(right);
  if (a.symbolic != b.symbolic) throw mismatch(right, a.symbolic);
  if (sign.is("==")) return a.value == b.value;
  if (sign.is("!=")) return a.value != b.value;
  if (a.symbolic) ordering_ = sign;
  if (sign.text[0] == '<') return sign.is("<") ? a.value < b.value : a.value <= b.value;
  return sign.is(">") ? a.value > b.value : a.value >= b.value;
}

csp::Comparison Meaning::member(const Node& item, const Node& set) {
  std::vector<csp::Comparison> ways;
  for (const Node& way : items_of(set)) {
    const auto holds = [&](const Node& left, const char* sign, const Node& right) {
      return compare(left, {Token::Kind::sign, sign, way.token.line, way.token.column}, right);
    };
    std::vector<csp::Comparison> needs;
    if (item.kind == Kind::tuple) {
      for (const Node& cell : row_like(item, way))
        needs.push_back(holds(item.operands[needs.size()], "==", cell));
    } else if (const auto [first, last] = ends_of(way); &first != &last) {
      needs = {holds(item, ">=", first), holds(item, "<=", last)};
    } else {
      needs = {holds(item, "==", way)};
    }
    ways.push_back(joined(Function::all, std::move(needs)));
  }
  return joined(Function::any, std::move(ways));
}

csp::Comparison Meaning::differences(const Node& node) {
  const auto& items = node.operands;
  spend(node, items.size() * items.size());
  std::vector<csp::Comparison> pairs;
  for (std::size_t i = 0; i < items.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j)
      pairs.push_back(compare(items[j], {Token::Kind::sign, "!="}, items[i]));
  }
  return joined(Function::all, std::move(pairs));
}

}  // namespace ferz::text
