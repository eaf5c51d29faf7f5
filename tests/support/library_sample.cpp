#include "tests/support/library_sample.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace support {
namespace {

using csp::Value;
using List = std::vector<csp::Term>;

Value at(const Values& values, csp::Term term) {
  return values[term.var().index()] + term.offset();
}

Value at(const Values& values, const csp::Operand& x) {
  return x.term ? at(values, *x.term) : x.number;
}

bool at(const Values& values, const csp::Atom& atom) {
  return atom.holds(values[atom.var.index()]);
}

Values at(const Values& values, const List& terms) {
  Values result;
  for (const csp::Term term : terms) result.push_back(at(values, term));
  return result;
}

bool is_present(const Values& values, const csp::OptionalTask& task) {
  return !task.present || at(values, *task.present);
}

Value how_many_hold(const Values& values, const std::vector<csp::Atom>& atoms) {
  return std::count_if(atoms.begin(), atoms.end(), [&](const auto& a) { return at(values, a); });
}

/// Deals out random arguments.
class Dealer {
 public:
  Dealer(std::span<const csp::Var> vars, csp::Random& random, bool repeats)
      : vars_(vars.begin(), vars.end()), random_(random), repeats_(repeats) {
    random_.shuffle(vars_);
  }

  Value number(Value min, Value max) {
    return min + static_cast<Value>(random_.below(static_cast<std::uint64_t>(max - min + 1)));
  }
  csp::Term term() {
    const auto var = vars_[repeats_ ? random_.below(vars_.size()) : dealt_++ % vars_.size()];
    return var + number(-2, 2) / 2;
  }
  csp::Operand operand() { return number(0, 3) == 0 ? csp::Operand(number(-2, 3)) : term(); }
  csp::Atom atom() {
    const csp::Term about = term();
    const auto relation = static_cast<csp::Relation>(number(0, 3));
    return csp::atom(about, relation, number(0, 2));
  }
  /// Mostly a small positive number.
  csp::Operand size() { return number(0, 3) == 0 ? operand() : csp::Operand(number(1, 3)); }
  csp::OptionalTask optional_task() {
    return {term(), size(), number(0, 2) == 0 ? std::nullopt : std::optional(atom()), size()};
  }
  template <typename Deal>
  auto several(Value min, Value max, Deal deal) {
    std::vector<decltype(deal())> all;
    for (Value left = number(min, max); left > 0; --left) all.push_back(deal());
    return all;
  }
  List terms(Value min, Value max) {
    return several(min, max, [&] { return term(); });
  }
  Values numbers(Value min, Value max) {
    return several(min, max, [&] { return number(-1, 4); });
  }
  std::vector<csp::Atom> atoms(Value min, Value max) {
    return several(min, max, [&] { return atom(); });
  }

 private:
  std::vector<csp::Var> vars_;
  csp::Random& random_;
  bool repeats_;
  std::size_t dealt_ = 0;
};

using Maker = std::function<Specimen(Dealer&)>;

/// `form` is 0 for the comparison itself, 1 for `implies` and 2 for `iff`.
Specimen linear(Dealer& d, int form, csp::Relation relation, bool unit) {
  const List terms = d.terms(unit ? 2 : 0, unit ? 2 : 3);
  Values factors = unit ? Values{1, -1} : Values{};
  while (factors.size() < terms.size()) factors.push_back(d.number(-3, 3));
  const Value bound = unit ? d.number(-1, 1) : d.number(-4, 4);
  const csp::Atom flag = d.atom();
  const csp::Comparison comparison(csp::sum(factors, terms) - bound, relation);
  const auto test = [=](const Values& v) {
    Value total = 0;
    for (std::size_t i = 0; i < terms.size(); ++i) total += factors[i] * at(v, terms[i]);
    const bool holds = csp::Atom{{}, relation, bound}.holds(total);
    return form == 0 ? holds : holds == at(v, flag) || (form == 1 && holds);
  };
  if (form == 0) return {to_constraint(comparison), test};
  return {form == 1 ? csp::implies(flag, comparison) : csp::iff(flag, comparison), test};
}

Maker ternary(csp::ConstraintPtr (*make)(csp::Operand, csp::Operand, csp::Operand),
              bool (*test)(Value, Value, Value)) {
  return [=](Dealer& d) -> Specimen {
    const std::array x{d.operand(), d.operand(), d.operand()};
    return {make(x[0], x[1], x[2]),
            [=](const Values& v) { return test(at(v, x[0]), at(v, x[1]), at(v, x[2])); }};
  };
}

Specimen extremum(Dealer& d) {
  const List terms = d.terms(0, 3);
  const csp::Term result = d.term();
  const bool greatest = d.number(0, 1) == 0;
  return {greatest ? csp::maximum(terms, result) : csp::minimum(terms, result),
          [=](const Values& v) {
            Values list = at(v, terms);
            std::sort(list.begin(), list.end());
            return !list.empty() && at(v, result) == (greatest ? list.back() : list.front());
          }};
}

Specimen lookup(Dealer& d, bool of_terms) {
  const csp::Term index = d.term();
  const csp::Term result = d.term();
  const List terms = d.terms(0, 3);
  const Values numbers = d.numbers(0, 5);
  return {
      of_terms ? csp::element_of_terms(terms, index, result) : csp::element(numbers, index, result),
      [=](const Values& v) {
        const Values list = of_terms ? at(v, terms) : numbers;
        const auto i = static_cast<std::size_t>(at(v, index));
        return i < list.size() && list[i] == at(v, result);
      }};
}

Specimen tabled(Dealer& d) {
  const List terms = d.terms(0, 4);
  const auto width = std::ssize(terms);
  const auto rows = d.several(0, 8 * width * width + 1, [&] { return d.numbers(width, width); });
  return {csp::table(terms, rows),
          [=](const Values& v) { return std::count(rows.begin(), rows.end(), at(v, terms)) > 0; }};
}

bool leads_to_acceptance(const csp::Automaton& a, std::uint32_t state,
                         std::span<const Value> word) {
  if (word.empty()) return std::count(a.accepting.begin(), a.accepting.end(), state) > 0;
  return std::any_of(a.transitions.begin(), a.transitions.end(), [&](const auto& t) {
    return t.from == state && t.symbol == word[0] && leads_to_acceptance(a, t.to, word.subspan(1));
  });
}

Specimen automaton(Dealer& d) {
  const List terms = d.terms(0, 4);
  const auto state = [&] { return static_cast<std::uint32_t>(d.number(0, 3)); };
  const csp::Automaton a{state(), d.several(0, 3, state), d.several(6, 20, [&] {
                           return csp::Automaton::Transition{state(), d.number(-1, 3), state()};
                         })};
  return {csp::regular(terms, a),
          [=](const Values& v) { return leads_to_acceptance(a, a.start, at(v, terms)); }};
}

/// With `exact`, the totals are numbers and the flow always runs.
Specimen counted(Dealer& d, bool exact) {
  const List terms = d.terms(0, exact ? 4 : 3);
  const Values values = d.numbers(0, 3);
  const auto totals = d.several(std::ssize(values), std::ssize(values),
                                [&] { return exact ? d.number(0, 2) : d.operand(); });
  const auto level = exact ? csp::Consistency::domain : csp::Consistency::automatic;
  return {csp::cardinalities(terms, values, totals, level), [=](const Values& v) {
            const Values list = at(v, terms);
            for (std::size_t i = 0; i < values.size(); ++i) {
              if (std::count(list.begin(), list.end(), values[i]) != at(v, totals[i])) return false;
            }
            return true;
          }};
}

Specimen ordered(Dealer& d) {
  const List left = d.terms(0, 3);
  const List right = d.terms(1, 3);
  const bool strict = d.number(0, 1) == 0;
  return {strict ? csp::lex_less(left, right) : csp::lex_at_most(left, right),
          [=](const Values& v) {
            return strict ? at(v, left) < at(v, right) : at(v, left) <= at(v, right);
          }};
}

bool is_permutation_of_positions(Values list) {
  std::sort(list.begin(), list.end());
  Value next = 0;
  return std::all_of(list.begin(), list.end(), [&](Value v) { return v == next++; });
}

Specimen inverted(Dealer& d) {
  const List f = d.terms(0, 3);
  const List g = d.terms(std::ssize(f) - d.number(0, 7) / 7, std::ssize(f));
  return {csp::inverse(f, g), [=](const Values& v) {
            if (f.size() != g.size() || !is_permutation_of_positions(at(v, f))) return false;
            Values undone(f.size());
            for (Value i = 0; const Value j : at(v, f)) undone[static_cast<std::size_t>(j)] = i++;
            return undone == at(v, g);
          }};
}

/// Of a permutation. Without `loops`, those of one position do not count.
int count_cycles(Values list, bool loops) {
  int cycles = 0;
  for (std::size_t i = 0; i < list.size(); ++i) {
    if (list[i] < 0 || (!loops && list[i] == static_cast<Value>(i))) continue;
    ++cycles;
    for (auto j = i; list[j] >= 0;) j = static_cast<std::size_t>(std::exchange(list[j], -1));
  }
  return cycles;
}

Specimen cycle(Dealer& d, bool all) {
  const List next = d.terms(d.number(0, 1) * 4, 6);
  return {all ? csp::circuit(next) : csp::subcircuit(next), [=](const Values& v) {
            return is_permutation_of_positions(at(v, next)) && count_cycles(at(v, next), all) <= 1;
          }};
}

Specimen scheduled(Dealer& d, bool one_at_a_time, bool optional) {
  auto tasks = d.several(0, 5, [&] { return d.optional_task(); });
  std::vector<csp::Task> plain;
  for (auto& task : tasks) {
    if (!optional) task.present.reset();
    plain.push_back({task.start, task.duration, task.demand});
  }
  const csp::Operand capacity = one_at_a_time ? 1 : d.number(0, 1) == 0 ? 4 : d.size();
  const auto one_machine = optional ? csp::disjunctive_optional(tasks) : csp::disjunctive(plain);
  const auto resource =
      optional ? csp::cumulative_optional(tasks, capacity) : csp::cumulative(plain, capacity);
  return {one_at_a_time ? one_machine : resource, [=](const Values& v) {
            std::map<Value, Value> load{{0, 0}};
            for (const auto& task : tasks) {
              for (Value t = 0; is_present(v, task) && t < at(v, task.duration); ++t) {
                load[at(v, task.start) + t] +=
                    one_at_a_time ? 1 : std::max<Value>(at(v, task.demand), 0);
              }
            }
            return std::ranges::all_of(load,
                                       [&](auto entry) { return entry.second <= at(v, capacity); });
          }};
}

Specimen chosen(Dealer& d) {
  const auto task = d.optional_task();
  const auto options = d.several(0, 3, [&] { return d.optional_task(); });
  return {csp::alternative(task, options), [=](const Values& v) {
            int taken = 0;
            for (const auto& option : options) {
              if (!is_present(v, option)) continue;
              if (at(v, option.start) != at(v, task.start)) return false;
              if (at(v, option.duration) != at(v, task.duration)) return false;
              ++taken;
            }
            return taken == (is_present(v, task) ? 1 : 0);
          }};
}

Specimen packed(Dealer& d) {
  const List bins = d.terms(0, 4);
  const List loads = d.terms(d.number(0, 1) * 2, 3);
  const auto sizes = d.several(std::ssize(bins), std::ssize(bins), [&] { return d.number(0, 3); });
  return {csp::bin_packing(bins, sizes, loads), [=](const Values& v) {
            Values left = at(v, loads);
            for (std::size_t i = 0; i < bins.size(); ++i) {
              const auto bin = static_cast<std::size_t>(at(v, bins[i]));
              if (bin >= left.size()) return false;
              left[bin] -= sizes[i];
            }
            return left == Values(left.size(), 0);
          }};
}

Specimen tiled(Dealer& d) {
  const auto rectangles = d.several(0, 3, [&] {
    return csp::Rectangle{d.term(), d.term(), d.size(), d.size()};
  });
  return {csp::no_overlap(rectangles), [=](const Values& v) {
            std::set<std::pair<Value, Value>> covered;
            for (const auto& [x, y, width, height] : rectangles) {
              for (Value i = 0; i < at(v, width); ++i) {
                for (Value j = 0; j < at(v, height); ++j) {
                  if (!covered.emplace(at(v, x) + i, at(v, y) + j).second) return false;
                }
              }
            }
            return true;
          }};
}

Specimen routed(Dealer& d) {
  const List next = d.terms(1 + d.number(0, 1) * 3, 5);
  const Value customers = std::max<Value>(std::ssize(next) - d.number(1, 2), 0);
  const auto demands = d.several(customers, customers, [&] { return d.number(0, 3); });
  const Value capacity = d.number(2, 5);
  return {csp::routes(next, demands, capacity), [=](const Values& v) {
            const Values to = at(v, next);
            if (!is_permutation_of_positions(to) || count_cycles(to, true) != 1) return false;
            for (Value van = customers; van < std::ssize(to); ++van) {
              Value load = 0;
              for (Value i = to[van]; i < customers; i = to[i]) load += demands[i];
              if (load > capacity) return false;
            }
            return true;
          }};
}

Specimen preceded(Dealer& d, Value most_values) {
  const List terms = d.terms(0, 4);
  const Values values = d.numbers(2, most_values);
  return {csp::value_precedence(values, terms), [=](const Values& v) {
            std::set<Value> seen;
            for (const Value value : at(v, terms)) {
              for (std::size_t k = 1; k < values.size(); ++k) {
                if (values[k] == value && !seen.contains(values[k - 1])) return false;
              }
              seen.insert(value);
            }
            return true;
          }};
}

Specimen logical(Dealer& d, int kind) {
  const auto atoms = d.atoms(0, 3);
  const csp::Atom result = d.atom();
  const auto count = [=](const Values& v) { return how_many_hold(v, atoms); };
  if (kind == 0) return {csp::any_of(atoms), [=](const Values& v) { return count(v) > 0; }};
  if (kind == 1) return {csp::odd_of(atoms), [=](const Values& v) { return count(v) % 2 == 1; }};
  return {csp::iff_any(result, atoms),
          [=](const Values& v) { return (count(v) > 0) == at(v, result); }};
}

Specimen tallied(Dealer& d) {
  const auto atoms = d.atoms(0, 4);
  const csp::Operand total = d.operand();
  return {csp::how_many(atoms, total),
          [=](const Values& v) { return how_many_hold(v, atoms) == at(v, total); }};
}

Specimen ranged(Dealer& d) {
  const csp::Term term = d.term();
  auto ranges = d.several(0, 3, [&] { return csp::Interval{d.number(-2, 4), d.number(-1, 4)}; });
  if (d.number(0, 1) == 0) ranges.push_back({-1'000'000, -900'000});
  return {csp::within(term, ranges), [=](const Values& v) {
            return std::any_of(ranges.begin(), ranges.end(),
                               [&](csp::Interval range) { return range.contains(at(v, term)); });
          }};
}

Specimen distinct(Dealer& d) {
  const List terms = d.terms(2, 5);
  return {csp::all_different(terms, static_cast<csp::Consistency>(d.number(0, 2))),
          [=](const Values& v) {
            Values list = at(v, terms);
            std::sort(list.begin(), list.end());
            return std::adjacent_find(list.begin(), list.end()) == list.end();
          }};
}

Specimen conditional(Dealer& d, bool both_ways);

const std::map<std::string_view, Maker>& makers() {
  using csp::Relation;
  const auto any = [](Dealer& d) { return static_cast<Relation>(d.number(0, 3)); };
  static const std::map<std::string_view, Maker> all{
      {"any_of", [](Dealer& d) { return logical(d, 0); }},
      {"odd_of", [](Dealer& d) { return logical(d, 1); }},
      {"iff_any", [](Dealer& d) { return logical(d, 2); }},
      {"within", ranged},
      {"inequality", [](Dealer& d) { return linear(d, 0, Relation::at_least, false); }},
      {"two equal", [](Dealer& d) { return linear(d, 0, Relation::equal, true); }},
      {"linear", [=](Dealer& d) { return linear(d, 0, any(d), false); }},
      {"implied linear", [=](Dealer& d) { return linear(d, 1, any(d), false); }},
      {"reified linear", [=](Dealer& d) { return linear(d, 2, any(d), false); }},
      {"reified pair", [=](Dealer& d) { return linear(d, 2, any(d), true); }},
      {"product", ternary(csp::product, [](Value x, Value y, Value z) { return x * y == z; })},
      {"quotient",
       ternary(csp::quotient, [](Value x, Value y, Value z) { return y != 0 && x / y == z; })},
      {"modulo",
       ternary(csp::modulo, [](Value x, Value y, Value z) { return y != 0 && x % y == z; })},
      {"power", ternary(csp::power,
                        [](Value x, Value y, Value z) {
                          return std::trunc(std::pow(x, y)) == static_cast<double>(z);
                        })},
      {"absolute",
       [](Dealer& d) -> Specimen {
         const List x = d.terms(2, 2);
         return {csp::absolute(x[0], x[1]),
                 [=](const Values& v) { return std::abs(at(v, x[0])) == at(v, x[1]); }};
       }},
      {"extremum", extremum},
      {"element", [](Dealer& d) { return lookup(d, false); }},
      {"element_of_terms", [](Dealer& d) { return lookup(d, true); }},
      {"table", tabled},
      {"regular", automaton},
      {"how_many", tallied},
      {"cardinalities", [](Dealer& d) { return counted(d, false); }},
      {"exact cardinalities", [](Dealer& d) { return counted(d, true); }},
      {"lex", ordered},
      {"inverse", inverted},
      {"circuit", [](Dealer& d) { return cycle(d, true); }},
      {"subcircuit", [](Dealer& d) { return cycle(d, false); }},
      {"disjunctive", [](Dealer& d) { return scheduled(d, true, false); }},
      {"optional disjunctive", [](Dealer& d) { return scheduled(d, true, true); }},
      {"cumulative", [](Dealer& d) { return scheduled(d, false, false); }},
      {"optional cumulative", [](Dealer& d) { return scheduled(d, false, true); }},
      {"alternative", chosen},
      {"bin_packing", packed},
      {"no_overlap", tiled},
      {"routes", routed},
      {"value_precedence", [](Dealer& d) { return preceded(d, 4); }},
      {"one precedence", [](Dealer& d) { return preceded(d, 2); }},
      {"all_different", distinct},
      {"implies", [](Dealer& d) { return conditional(d, false); }},
      {"iff", [](Dealer& d) { return conditional(d, true); }},
  };
  return all;
}

Specimen conditional(Dealer& d, bool both_ways) {
  const csp::Atom flag = d.atom();
  const Specimen inner =
      std::next(makers().begin(), d.number(0, std::ssize(makers()) - 1))->second(d);
  return {
      both_ways ? csp::iff(flag, inner.constraint) : csp::implies(flag, inner.constraint),
      [=](const Values& v) { return at(v, flag) ? inner.test(v) : !both_ways || !inner.test(v); }};
}

}  // namespace

std::vector<std::string_view> specimen_kinds() {
  std::vector<std::string_view> kinds;
  for (const auto& entry : makers()) kinds.push_back(entry.first);
  return kinds;
}

Specimen specimen(std::string_view kind, std::span<const csp::Var> vars, csp::Random& random,
                  bool repeats) {
  Dealer dealer(vars, random, repeats);
  return makers().at(kind)(dealer);
}

Sample random_library_model(std::uint64_t seed) {
  csp::Random random(seed);
  Sample sample;
  for (int i = 0; i < 6; ++i) {
    sample.add_var(-static_cast<Value>(random.below(2)), 1 + static_cast<Value>(random.below(2)));
  }
  // Wide, but with few values, so that the brute force stays quick.
  sample.add_var(-1, 70);
  sample.add(csp::within(sample.vars[6], {{-1, 0}, {2, 3}, {70, 70}}), 6,
             [](const Values& v) { return v[6] != 1 && (v[6] <= 3 || v[6] == 70); });
  // Many constraints that each rule out a little make the search fail, and so learn.
  auto solutions = sample.brute_force();
  const auto kinds = specimen_kinds();
  for (int tries = 0; tries < 150 && solutions.size() > seed % 8; ++tries) {
    const auto made =
        specimen(kinds[random.below(kinds.size())], sample.vars, random, tries % 8 == 7);
    std::vector<bool> used(sample.vars.size());
    for (const csp::Var var : made.constraint->variables()) used[var.index()] = true;
    if (std::count(used.begin(), used.end(), true) < 3 && tries % 16 != 0) continue;
    std::vector<Values> kept;
    std::copy_if(solutions.begin(), solutions.end(), std::back_inserter(kept), made.test);
    if (solutions.size() > 2 && kept.size() * (tries == 0 ? 20 : 2) < solutions.size()) continue;
    solutions = std::move(kept);
    sample.add(made.constraint, 6, made.test);
  }
  return sample;
}

}  // namespace support
