#include "apps/flatzinc/bounds.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <numeric>
#include <string_view>

namespace ferz::flatzinc {
namespace {

std::size_t index_of(const Expr& variable) { return static_cast<std::size_t>(variable.value); }

/// `left - right + constant`, or for three arguments `left + middle - right`.
std::vector<Sum::Multiple> difference_of(std::span<const Expr> arguments, csp::Value sign,
                                         csp::Value constant) {
  std::vector<Sum::Multiple> multiples{{constant, {Expr::Kind::integer, 1}}};
  for (const Expr& item : arguments) multiples.push_back({sign, item});
  multiples.back().factor = -sign;
  return multiples;
}

}  // namespace

std::optional<Sum> sum_of(const Call& call) {
  using csp::Relation;
  const auto [name, form] = split_name(call.name);
  std::span<const Expr> arguments = call.arguments;
  bool reified = false;
  if (form != Form::plain) {
    reified = arguments.back().kind != Expr::Kind::boolean || arguments.back().value == 0;
    arguments = arguments.first(arguments.size() - 1);
  }
  static const std::map<std::string_view, Relation> relations{
      {"int_eq", Relation::equal},        {"int_ne", Relation::not_equal},
      {"int_le", Relation::at_most},      {"int_lt", Relation::at_most},
      {"int_ge", Relation::at_most},      {"int_gt", Relation::at_most},
      {"int_plus", Relation::equal},      {"bool2int", Relation::equal},
      {"int_lin_eq", Relation::equal},    {"bool_lin_eq", Relation::equal},
      {"int_lin_le", Relation::at_most},  {"bool_lin_le", Relation::at_most},
      {"int_lin_ne", Relation::not_equal}};
  const auto relation = relations.find(name);
  if (relation == relations.end()) return {};
  if (arguments[0].kind != Expr::Kind::array) {
    const csp::Value sign = name.starts_with("int_g") ? -1 : 1;
    const csp::Value strict = name == "int_lt" || name == "int_gt" ? 1 : 0;
    return Sum{difference_of(arguments, sign, strict), relation->second, reified};
  }
  Sum sum{{{-1, arguments[2]}}, relation->second, reified};
  for (std::size_t i = 0; const Expr& factor : arguments[0].parts->items) {
    if (factor.kind == Expr::Kind::variable) return {};
    sum.multiples.push_back({factor.value, arguments[1].parts->items[i++]});
  }
  std::erase_if(sum.multiples, [](const Sum::Multiple& m) { return m.factor == 0; });
  return sum;
}

std::vector<Expr> items_of(std::span<const Expr> arguments) {
  std::vector<Expr> items;
  for (const Expr& argument : arguments) {
    if (argument.kind == Expr::Kind::array) {
      items.insert(items.end(), argument.parts->items.begin(), argument.parts->items.end());
    } else {
      items.push_back(argument);
    }
  }
  return items;
}

bool is_open(const Program& program, const Expr& expr) {
  return expr.kind == Expr::Kind::variable && program.variables[index_of(expr)].open();
}

Bounds::Bounds(const Program& program)
    : program_(program),
      moves_(program.variables.size()),
      calls_(program.variables.size()),
      queued_(program.constraints.size()) {
  for (const Variable& variable : program.variables) {
    csp::Interval range{variable.boolean ? 0 : -infinity, variable.boolean ? 1 : infinity};
    if (variable.domain) range = of({Expr::Kind::set, 0, variable.domain});
    consistent_ = consistent_ && range.min <= range.max;
    bounds_.push_back(range);
  }
  for (std::size_t c = 0; c < queued_.size(); ++c) {
    for (const Expr& item : items_of(program.constraints[c].arguments)) {
      if (!is_open(program, item)) continue;
      calls_[index_of(item)].push_back(c);
      queued_[c] = true;
    }
    if (queued_[c]) queue_.push_back(c);
  }
}

csp::Interval Bounds::of(const Expr& expr) const {
  if (expr.kind == Expr::Kind::variable) return bounds_[index_of(expr)];
  if (expr.kind == Expr::Kind::set && !expr.parts->ranges.empty()) {
    return {expr.parts->ranges.front().min, expr.parts->ranges.back().max};
  }
  if (!expr.parts) return {expr.value, expr.value};
  if (expr.parts->items.empty()) return {};
  csp::Interval hull{infinity, -infinity};
  for (const Expr& item : expr.parts->items) {
    hull = {std::min(hull.min, of(item).min), std::max(hull.max, of(item).max)};
  }
  return hull;
}

csp::Value Bounds::magnitude(const Expr& expr) const {
  const auto [min, max] = of(expr);
  return std::max(std::abs(min), std::abs(max));
}

/// A bound beyond infinity is none on the outer side, and is weakened on the inner.
void Bounds::narrow(const Expr& expr, Wide min, Wide max) {
  const csp::Interval before = of(expr);
  const csp::Interval after{
      std::max(before.min, static_cast<csp::Value>(std::clamp<Wide>(min, -infinity, infinity - 1))),
      std::min(before.max, static_cast<csp::Value>(std::clamp<Wide>(max, 1 - infinity, infinity)))};
  consistent_ = consistent_ && after.min <= after.max;
  if (!consistent_ || after == before || !is_open(program_, expr)) return;
  const bool fitted = fits(expr);
  bounds_[index_of(expr)] = after;
  // A cycle such as x < y < x would go on for ever.
  constexpr std::uint32_t most_moves = 32;
  if (++moves_[index_of(expr)] > most_moves && fits(expr) == fitted) return;
  for (const std::size_t c : calls_[index_of(expr)]) {
    if (!queued_[c]) queue_.push_back(c);
    queued_[c] = true;
  }
}

bool Bounds::propagate() {
  for (; consistent_ && !queue_.empty(); queue_.pop_front()) {
    queued_[queue_.front()] = false;
    revise(program_.constraints[queue_.front()]);
  }
  return consistent_;
}

void Bounds::revise(const Call& call) {
  const std::string& name = call.name;
  const std::span<const Expr> a = call.arguments;
  if (const auto sum = sum_of(call)) {
    if (sum->reified || sum->relation == csp::Relation::not_equal) return;
    revise_at_most(*sum, 1);
    if (sum->relation != csp::Relation::equal) return;
    revise_at_most(*sum, -1);
    revise_divisibility(*sum);
  } else if (name == "set_in" && a.size() == 2) {
    narrow(a[0], of(a[1]).min, of(a[1]).max);
  } else if (name == "int_times") {
    revise_product(a[0], a[1], a[2]);
  } else if (name == "int_div") {
    narrow_magnitude(a[2], magnitude(a[0]));
    narrow_magnitude(a[0], Wide{magnitude(a[2]) + 1} * magnitude(a[1]));
  } else if (name == "int_mod") {
    narrow_magnitude(a[2], std::min(magnitude(a[0]), magnitude(a[1])));
  } else if (name.starts_with("int_pow")) {
    revise_power(a[0], a[1], a[2]);
  } else if (name == "int_abs") {
    narrow(a[1], 0, magnitude(a[0]));
    narrow_magnitude(a[0], of(a[1]).max);
  } else if (name == "int_max" || name == "int_min") {
    revise_extremum(a.first(2), a[2], name == "int_max");
  } else if (name == "array_int_maximum" || name == "array_int_minimum") {
    revise_extremum(a[1].parts->items, a[0], name == "array_int_maximum");
  } else if (name.ends_with("_element")) {
    narrow(a[0], 1, std::ssize(a[1].parts->items));
    narrow(a[2], of(a[1]).min, of(a[1]).max);
  } else {
    revise_global(call);
  }
}

/// For `sign * sum <= 0`: each multiple is at most what the least of the others leave.
void Bounds::revise_at_most(const Sum& sum, csp::Value sign) {
  // Beyond this, a multiple's least value counts as none, or as this much. So the total is exact.
  constexpr Wide vast = Wide{1} << 96;
  std::vector<std::optional<Wide>> least;
  Wide total = 0;
  for (const auto& [factor, item] : sum.multiples) {
    const csp::Value end = sign * factor > 0 ? of(item).min : of(item).max;
    const Wide product = Wide{sign * factor} * end;
    const bool known = std::abs(end) < infinity && product > -vast;
    least.push_back(known ? std::optional(std::min(product, vast)) : std::nullopt);
    total += least.back().value_or(0);
  }
  const auto unknown = std::count(least.begin(), least.end(), std::nullopt);
  for (std::size_t i = 0; i < least.size(); ++i) {
    const auto& [factor, item] = sum.multiples[i];
    if (unknown > (least[i] ? 0 : 1) || factor == 0) continue;
    const Wide room = least[i].value_or(0) - total;
    const csp::Value size = std::abs(factor);
    const Wide steps = room / size - (room % size < 0 ? 1 : 0);
    sign* factor > 0 ? narrow(item, -infinity, steps) : narrow(item, -steps, infinity);
  }
}

/// 2x = 2y + 1 has no solution, however large.
void Bounds::revise_divisibility(const Sum& sum) {
  csp::Value divisor = 0;
  for (const auto& [factor, item] : sum.multiples) {
    if (of(item).min != of(item).max) divisor = std::gcd(divisor, factor);
  }
  if (divisor == 0) return;
  Wide rest = 0;
  for (const auto& [factor, item] : sum.multiples) {
    rest = (rest + Wide{factor} * of(item).min) % divisor;
  }
  consistent_ = consistent_ && rest == 0;
}

void Bounds::revise_product(const Expr& x, const Expr& y, const Expr& z) {
  const csp::Interval a = of(x);
  const csp::Interval b = of(y);
  const auto [min, max] = std::minmax(
      {Wide{a.min} * b.min, Wide{a.min} * b.max, Wide{a.max} * b.min, Wide{a.max} * b.max});
  const bool square = x.kind == y.kind && x.value == y.value;
  narrow(z, square ? 0 : min, max);
  const bool not_zero = square || !of(z).contains(0);
  if (not_zero || !b.contains(0)) narrow_magnitude(x, magnitude(z));
  if (not_zero || !a.contains(0)) narrow_magnitude(y, magnitude(z));
}

void Bounds::revise_power(const Expr& x, const Expr& y, const Expr& z) {
  Wide most = 1;
  for (csp::Value i = 0; i < of(y).max && most < infinity && magnitude(x) > 1; ++i) {
    most *= magnitude(x);
  }
  narrow_magnitude(z, most);
  if (of(y).min > 0) narrow_magnitude(x, magnitude(z));
  if (of(x).min > 1) narrow(y, -infinity, magnitude(z));
}

void Bounds::revise_extremum(std::span<const Expr> items, const Expr& result, bool greatest) {
  const auto best = [greatest](csp::Value a, csp::Value b) {
    return greatest ? std::max(a, b) : std::min(a, b);
  };
  const csp::Value worst = greatest ? -infinity : infinity;
  csp::Interval range{worst, worst};
  for (const Expr& item : items) {
    range = {best(range.min, of(item).min), best(range.max, of(item).max)};
    narrow(item, greatest ? -infinity : of(result).min, greatest ? of(result).max : infinity);
  }
  narrow(result, range.min, range.max);
}

void Bounds::revise_global(const Call& call) {
  const std::string& name = call.name;
  const std::span<const Expr> a = call.arguments;
  const auto narrow_all = [&](std::size_t i, Wide min, Wide max) {
    for (const Expr& item : items_of(a.subspan(i, 1))) narrow(item, min, max);
  };
  const auto length = [&](std::size_t i) { return std::ssize(a[i].parts->items); };
  if (name == "ferz_table" || name == "ferz_regular") {
    narrow_all(0, of(a[1]).min, of(a[1]).max);
  } else if (name == "ferz_count" || name == "ferz_cardinalities") {
    narrow_all(2, 0, length(0));
  } else if (name == "ferz_circuit" || name == "ferz_subcircuit" || name == "ferz_routes") {
    narrow_all(0, of(a[1]).min, of(a[1]).max + length(0));
  } else if (name == "ferz_bin_packing") {
    narrow_all(0, of(a[1]).min, of(a[1]).max + length(3));
    narrow_all(3, 0, length(2) == 0 ? 0 : of(a[2]).max * length(2));
  } else if (name == "ferz_inverse") {
    narrow_all(0, of(a[1]).min, of(a[1]).max + length(2));
    narrow_all(2, of(a[3]).min, of(a[3]).max + length(0));
  }
}

}  // namespace ferz::flatzinc
