#include "apps/flatzinc/predicates.hpp"

namespace ferz::flatzinc {
namespace {

using Clauses = std::vector<Clause>;

csp::Linear weighted_sum(Args a) {
  csp::Linear total;
  const auto factors = a.numbers(0);
  for (std::size_t i = 0, length = a.common_length(0, 1); i < length; ++i) {
    total += factors[i] * a.variables().linear(a.items(1)[i]);
  }
  return total;
}

Clauses one_of(Clause atoms, bool holds) {
  if (holds) return {std::move(atoms)};
  Clauses none;
  for (const csp::Atom& atom : atoms) none.push_back({!atom});
  return none;
}

Clauses same_truth(const csp::Atom& a, const csp::Atom& b, bool holds) {
  return holds ? Clauses{{!a, b}, {a, !b}} : Clauses{{a, b}, {!a, !b}};
}

Clauses either_list(Args a, bool holds) {
  auto atoms = a.atoms(0);
  for (const csp::Atom& atom : a.atoms(1, true)) atoms.push_back(atom);
  return one_of(std::move(atoms), holds);
}

/// Short ranges are ruled out value by value, so that the values leave the domain.
Clauses membership(Args a, bool holds) {
  constexpr std::uint64_t most_listed = 32;
  const csp::Term x = a.term(0);
  Clauses clauses;
  const auto exclude = [&](csp::Interval range) {
    if (range.size() > most_listed) clauses.push_back({(x < range.min), (x > range.max)});
    for (auto v = range.min; range.size() <= most_listed && v <= range.max; ++v) {
      clauses.push_back({x != v});
    }
  };
  const Ranges& set = a.set(1);
  if (!holds) {
    std::for_each(set.begin(), set.end(), exclude);
    return clauses;
  }
  if (set.empty()) return {{}};
  clauses = {{x >= set.front().min}, {x <= set.back().max}};
  for (std::size_t i = 1; i < set.size(); ++i) exclude({set[i - 1].max + 1, set[i].min - 1});
  return clauses;
}

csp::ConstraintPtr lookup(Args a) {
  const auto is_fixed = [&](const Expr& item) { return a.variables().constant(item).has_value(); };
  if (std::all_of(a.items(1).begin(), a.items(1).end(), is_fixed)) {
    return csp::element(a.numbers(1), a.term(0) - 1, a.term(2));
  }
  return csp::element_of_terms(a.terms(1), a.term(0) - 1, a.term(2));
}

/// Of two Booleans, the product is the conjunction.
csp::ConstraintPtr multiplication(Args a) {
  const auto is_flag = [&](std::size_t i) { return a.variables().domain(a[i]) == Ranges{{0, 1}}; };
  if (is_flag(0) && is_flag(1) && is_flag(2)) {
    return csp::iff_any(a.term(2) <= 0, {a.term(0) <= 0, a.term(1) <= 0});
  }
  return csp::product(a.operand(0), a.operand(1), a.operand(2));
}

template <auto Function>
csp::ConstraintPtr arithmetic(Args a) {
  return Function(a.operand(0), a.operand(1), a.operand(2));
}

}  // namespace

std::vector<Predicate> builtin_predicates() {
  return {
      comparing("int_eq", 2, [](Args a) { return a.linear(0) == a.linear(1); }),
      comparing("int_ne", 2, [](Args a) { return a.linear(0) != a.linear(1); }),
      comparing("int_le", 2, [](Args a) { return a.linear(0) <= a.linear(1); }),
      comparing("int_lt", 2, [](Args a) { return a.linear(0) < a.linear(1); }),
      comparing("int_ge", 2, [](Args a) { return a.linear(0) >= a.linear(1); }),
      comparing("int_gt", 2, [](Args a) { return a.linear(0) > a.linear(1); }),
      comparing("int_plus", 3, [](Args a) { return a.linear(0) + a.linear(1) == a.linear(2); }),
      comparing("int_lin_eq", 3, [](Args a) { return weighted_sum(a) == a.linear(2); }),
      comparing("int_lin_ne", 3, [](Args a) { return weighted_sum(a) != a.linear(2); }),
      comparing("int_lin_le", 3, [](Args a) { return weighted_sum(a) <= a.linear(2); }),
      comparing("bool_lin_eq", 3, [](Args a) { return weighted_sum(a) == a.linear(2); }),
      comparing("bool_lin_le", 3, [](Args a) { return weighted_sum(a) <= a.linear(2); }),
      comparing("bool2int", 2, [](Args a) { return a.linear(0) == a.linear(1); }),

      // With one more argument, each of these is its own reification.
      logical("bool_eq", 2, [](Args a, bool h) { return same_truth(a.atom(0), a.atom(1), h); }),
      logical("bool_not", 2, [](Args a, bool h) { return same_truth(a.atom(0), !a.atom(1), h); }),
      logical("bool_xor", 2, [](Args a, bool h) { return same_truth(a.atom(0), !a.atom(1), h); }),
      logical("bool_le", 2,
              [](Args a, bool h) {
                return one_of({!a.atom(0), a.atom(1)}, h);
              }),
      logical("bool_lt", 2,
              [](Args a, bool h) {
                return one_of({a.atom(0), !a.atom(1)}, !h);
              }),
      logical("bool_or", 2,
              [](Args a, bool h) {
                return one_of({a.atom(0), a.atom(1)}, h);
              }),
      logical("bool_and", 2,
              [](Args a, bool h) {
                return one_of({!a.atom(0), !a.atom(1)}, !h);
              }),
      logical("array_bool_or", 1, [](Args a, bool h) { return one_of(a.atoms(0), h); }),
      logical("array_bool_and", 1, [](Args a, bool h) { return one_of(a.atoms(0, true), !h); }),
      logical("bool_clause", 2, either_list),
      logical("set_in", 2, membership),

      plain("array_bool_xor", 1, [](Args a) { return csp::odd_of(a.atoms(0)); }),
      plain("int_times", 3, multiplication),
      plain("int_div", 3, arithmetic<csp::quotient>),
      plain("int_mod", 3, arithmetic<csp::modulo>),
      plain("int_pow", 3, arithmetic<csp::power>),
      plain("int_pow_fixed", 3, arithmetic<csp::power>),
      plain("int_abs", 2, [](Args a) { return csp::absolute(a.term(0), a.operand(1)); }),
      plain("int_max", 3,
            [](Args a) {
              return csp::maximum({a.term(0), a.term(1)}, a.term(2));
            }),
      plain("int_min", 3,
            [](Args a) {
              return csp::minimum({a.term(0), a.term(1)}, a.term(2));
            }),
      plain("array_int_maximum", 2, [](Args a) { return csp::maximum(a.terms(1), a.term(0)); }),
      plain("array_int_minimum", 2, [](Args a) { return csp::minimum(a.terms(1), a.term(0)); }),
      plain("array_int_element", 3, lookup),
      plain("array_bool_element", 3, lookup),
      plain("array_var_int_element", 3, lookup),
      plain("array_var_bool_element", 3, lookup),
  };
}

}  // namespace ferz::flatzinc
