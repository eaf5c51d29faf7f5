#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <set>

#include "csp/base/detail/intervals.hpp"
#include "csp/constraints/expression.hpp"
#include "csp/detail/calls.hpp"
#include "csp/model/detail/access.hpp"
#include "csp/write.hpp"

namespace csp {
namespace {

/// A call as a FlatZinc predicate. In `arguments`, a letter is one of the call's from `a` on, a
/// capital is that plus 1, `0` is the number, and `-` an empty array.
struct Spelling {
  std::string_view call;
  std::string_view predicate;
  std::string_view arguments;
  bool reifies = false;
};

constexpr auto spellings = std::to_array<Spelling>({
    {"sum_equal", "int_lin_eq", "abc", true},
    {"sum_not_equal", "int_lin_ne", "abc", true},
    {"sum_at_most", "int_lin_le", "abc", true},
    {"any_of", "bool_clause", "a-", true},
    {"odd_of", "array_bool_xor", "a"},
    {"product", "int_times", "abc"},
    {"quotient", "int_div", "abc"},
    {"modulo", "int_mod", "abc"},
    {"power", "int_pow", "abc"},
    {"absolute", "int_abs", "ab"},
    {"maximum", "array_int_maximum", "ba"},
    {"minimum", "array_int_minimum", "ba"},
    {"element", "array_int_element", "Bac"},
    {"element_of_terms", "array_var_int_element", "Bac"},
    {"all_different", "fzn_all_different_int", "a"},
    {"table", "ferz_table", "ab"},
    {"cardinalities", "ferz_cardinalities", "abc"},
    {"lex_less", "ferz_lex_less", "ab"},
    {"lex_at_most", "ferz_lex_at_most", "ab"},
    {"value_precedence", "ferz_value_precedence", "ab"},
    {"inverse", "ferz_inverse", "a0b0"},
    {"circuit", "ferz_circuit", "a0"},
    {"subcircuit", "ferz_subcircuit", "a0"},
    {"routes", "ferz_routes", "a0bc"},
    {"disjunctive", "ferz_disjunctive", "ab"},
    {"disjunctive_optional", "ferz_disjunctive_optional", "abc"},
    {"cumulative", "ferz_cumulative", "abcd"},
    {"cumulative_optional", "ferz_cumulative_optional", "abcde"},
    {"bin_packing", "ferz_bin_packing", "a0bc"},
    {"no_overlap", "ferz_no_overlap", "abcd"},
});

class FlatZincWriter {
 public:
  explicit FlatZincWriter(Model model) : model_(std::move(model)), shown_(model_.variable_count()) {
    std::set<std::string> taken;
    for (const std::string& given : model_.variable_names()) {
      // The prefix keeps clear of MiniZinc's own words.
      std::string name = "v_";
      for (const char c : given) {
        if (c != ']') name += std::isalnum(static_cast<unsigned char>(c)) != 0 ? c : '_';
      }
      names_.push_back(!given.empty() && taken.insert(name).second ? name : "");
    }
  }

  std::string write() {
    lower_costs();
    // Writing one may add more, for its expressions.
    for (std::size_t i = 0; i < model_.constraints().size(); ++i) {
      const auto names = model_.constraint_names();
      subject_ = i < names.size() && !names[i].empty()
                     ? fmt::format("the constraint '{}'", names[i])
                     : fmt::format("constraint number {}", i);
      post(ConstraintPtr(model_.constraints()[i]));
    }
    std::string goal = "satisfy";
    if (const auto& objective = model_.objective()) {
      goal = (objective->maximise ? "maximize " : "minimize ") + text(objective->term);
    }
    std::string all;
    for (const auto& [name, parameters] : predicates_) {
      all += fmt::format("predicate {}({});\n", name, parameters);
    }
    for (const Var var : model_.variables()) {
      const Interval domain = range(var);
      all += fmt::format("var {}..{}: {} :: {};\n", domain.min, domain.max, text(var),
                         var.index() < shown_ ? "output_var" : "var_is_introduced");
    }
    return fmt::format("{}{}{}solve {};\n", all, helpers_, constraints_, goal);
  }

 private:
  using Operands = std::vector<Operand>;
  using Atoms = std::vector<Atom>;

  template <typename T>
  static const T& argument(const Call& call, std::size_t i) {
    const T* found = i < call.arguments.size() ? std::get_if<T>(&call.arguments[i]) : nullptr;
    if (found == nullptr) throw Error(fmt::format("a call of {} has wrong arguments", call.name));
    return *found;
  }

  [[nodiscard]] Interval range(Term term) const {
    return detail::hull(std::array{term}, model_.domains());
  }

  void state(std::string_view predicate, std::string_view arguments) {
    constraints_ += fmt::format("constraint {}({});\n", predicate, arguments);
  }

  /// A variable that only the file has.
  std::string helper(std::string_view type) {
    auto name = fmt::format("t{}", helper_count_++);
    helpers_ += fmt::format("var {}: {} :: var_is_introduced;\n", type, name);
    return name;
  }

  std::string helper(Interval values) {
    return helper(fmt::format("{}..{}", detail::checked(values.min), detail::checked(values.max)));
  }

  /// The Boolean that is true just when the predicate holds.
  std::string reified(std::string_view predicate, std::string_view arguments) {
    auto [entry, is_new] = made_.try_emplace(fmt::format("{}({})", predicate, arguments));
    if (is_new) {
      entry->second = helper("bool");
      state(predicate, fmt::format("{}, {}", arguments, entry->second));
    }
    return entry->second;
  }

  std::string text(const Operand& x) {
    if (!x.term) return std::to_string(x.number);
    const auto i = x.term->var().index();
    auto name = i < names_.size() && !names_[i].empty() ? names_[i] : fmt::format("x{}", i);
    if (x.term->offset() == 0) return name;
    auto [entry, is_new] = made_.try_emplace(fmt::format("{}, {}", name, x.term->offset()));
    if (is_new) {
      entry->second = helper(range(*x.term));
      state("int_plus", entry->first + ", " + entry->second);
    }
    return entry->second;
  }

  std::string text(const Atom& atom) {
    if (std::abs(atom.value) > max_value) return atom.holds(0) ? "true" : "false";
    if (atom.relation == Relation::at_least) {
      return reified("int_le_reif", fmt::format("{}, {}", atom.value, text(atom.var)));
    }
    constexpr std::array predicates{"int_eq_reif", "int_ne_reif", "int_le_reif"};
    return reified(predicates[static_cast<std::size_t>(atom.relation)],
                   fmt::format("{}, {}", text(atom.var), atom.value));
  }

  static const std::string& text(const std::string& word) { return word; }

  template <typename Item>
  std::string text(const std::vector<Item>& list) {
    return "[" + detail::joined(list, ", ", [&](const Item& item) { return text(item); }) + "]";
  }

  static const Spelling* spelling_of(const Call& call) {
    const auto found = std::ranges::find(spellings, std::string_view(call.name), &Spelling::call);
    return found == spellings.end() ? nullptr : &*found;
  }

  /// The arguments as text. It declares a predicate that FlatZinc does not have.
  std::string spell(const Call& call, const Spelling& spelling) {
    std::string parameters;
    std::size_t count = 0;
    const auto word = [&](char letter) -> std::pair<std::string, const char*> {
      if (letter == '0' || letter == '-') return {letter == '0' ? "0" : "[]", "int"};
      if (letter < 'a') {
        const auto& x = argument<Operand>(call, static_cast<std::size_t>(letter - 'A'));
        return {x.term ? text(*x.term + 1) : text(x.number + 1), "var int"};
      }
      const auto i = static_cast<std::size_t>(letter - 'a');
      const Call::Argument* given = i < call.arguments.size() ? &call.arguments[i] : nullptr;
      if (const auto* x = std::get_if<Operand>(given)) return {text(*x), "var int"};
      if (const auto* x = std::get_if<Atoms>(given)) return {text(*x), "array[int] of var bool"};
      return {text(argument<Operands>(call, i)), "array[int] of var int"};
    };
    auto arguments = detail::joined(spelling.arguments, ", ", [&](char letter) {
      const auto [value, type] = word(letter);
      parameters += fmt::format("{}{}: p{}", count == 0 ? "" : ", ", type, count);
      ++count;
      return value;
    });
    if (spelling.predicate.starts_with('f')) predicates_[spelling.predicate] = parameters;
    return arguments;
  }

  void post(const ConstraintPtr& constraint) {
    for (const ConstraintPtr& part : detail::flattened(model_, constraint)) {
      const auto calls = detail::calls_of(*part);
      if (calls && std::ranges::all_of(*calls, [&](const Call& call) { return post(call); }))
        continue;
      state("bool_eq", tabulated(*part) + ", true");
    }
  }

  /// Returns false for a call that it does not know.
  bool post(const Call& call) {
    if (const Spelling* spelling = spelling_of(call)) {
      state(spelling->predicate, spell(call, *spelling));
    } else if (call.name == "how_many") {
      const auto& atoms = argument<Atoms>(call, 0);
      std::vector<std::string> flags;
      for (const Atom& atom : atoms) flags.push_back(as_integer(text(atom)));
      flags.push_back(text(argument<Operand>(call, 1)));
      Operands factors(atoms.size(), 1);
      factors.emplace_back(-1);
      state("int_lin_eq", fmt::format("{}, {}, 0", text(factors), text(flags)));
    } else if (call.name == "regular") {
      post_automaton(call);
    } else if (call.name == "all_of") {
      for (std::size_t i = 0; i < call.arguments.size(); ++i)
        post(argument<ConstraintPtr>(call, i));
    } else if (const auto flag = truth(call)) {
      state("bool_eq", *flag + ", true");
    } else {
      return false;
    }
    return true;
  }

  /// A table for each step, as the automaton need not be deterministic.
  void post_automaton(const Call& call) {
    const auto& moves = argument<Operands>(call, 3);
    Value last = 0;
    for (std::size_t i = 2; i < moves.size(); i += 3) last = std::max(last, moves[i].number);
    Operand now = argument<Operand>(call, 1);
    for (const Operand& letter : argument<Operands>(call, 0)) {
      const Operand next = model_.int_var(0, last);
      post(Call{"table", {Operands{now, letter, next}, moves}});
      now = next;
    }
    post(Call{"table", {Operands{now}, argument<Operands>(call, 2)}});
  }

  std::string as_integer(const std::string& flag) {
    auto number = helper(Interval{0, 1});
    state("bool2int", flag + ", " + number);
    return number;
  }

  std::string all_of(const std::vector<std::string>& flags) {
    return flags.size() == 1 ? flags[0] : reified("array_bool_and", text(flags));
  }

  /// The Boolean that is true just when the constraint holds.
  std::string truth(const ConstraintPtr& constraint) {
    std::vector<std::string> flags;
    for (const ConstraintPtr& part : detail::flattened(model_, constraint)) {
      const auto calls = detail::calls_of(*part);
      const auto reifies = [&](const Call& call) {
        const auto flag = truth(call);
        if (flag) flags.push_back(*flag);
        return flag.has_value();
      };
      if (!calls || !std::ranges::all_of(*calls, reifies)) flags.push_back(tabulated(*part));
    }
    return all_of(flags);
  }

  std::optional<std::string> truth(const Call& call) {
    if (const Spelling* spelling = spelling_of(call); spelling != nullptr && spelling->reifies) {
      return reified(fmt::format("{}_reif", spelling->predicate), spell(call, *spelling));
    }
    if (call.name == "implies" || call.name == "iff" || call.name == "iff_any") {
      const auto left = text(argument<Atom>(call, 0));
      const auto right = call.name == "iff_any" ? *truth(Call{"any_of", {argument<Atoms>(call, 1)}})
                                                : truth(argument<ConstraintPtr>(call, 1));
      return reified(call.name == "implies" ? "bool_le_reif" : "bool_eq_reif", left + ", " + right);
    }
    std::vector<std::string> flags;
    const auto compare = [&](const char* predicate, const Operand& x, const Operand& y) {
      const auto left = text(x);
      flags.push_back(reified(predicate, left + ", " + text(y)));
    };
    if (call.name == "within") {
      const auto term = text(argument<Operand>(call, 0));
      for (const auto [min, max] : argument<std::vector<Interval>>(call, 1)) {
        flags.push_back(reified("set_in_reif", fmt::format("{}, {}..{}", term, min, max)));
      }
      return reified("array_bool_or", text(flags));
    }
    if (call.name == "all_different") {
      const auto& terms = argument<Operands>(call, 0);
      for (std::size_t i = 0; i < terms.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) compare("int_ne_reif", terms[j], terms[i]);
      }
    } else if (call.name == "at_most") {
      for (const Operand& x : argument<Operands>(call, 0)) {
        compare("int_le_reif", x, argument<Operand>(call, 1));
      }
    } else if (call.name == "all_of") {
      for (std::size_t i = 0; i < call.arguments.size(); ++i) {
        flags.push_back(truth(argument<ConstraintPtr>(call, i)));
      }
    } else {
      return std::nullopt;
    }
    return all_of(flags);
  }

  /// A new variable that a table ties to what `function` makes of the values of `arguments`.
  template <typename Function>
  Var tabulate(const std::vector<Var>& arguments, const Function& function) {
    constexpr std::uint64_t most_tuples = 1 << 16;
    std::vector<Var> vars = arguments;
    detail::make_set(vars);
    std::uint64_t tuples = 1;
    for (const Var var : vars) {
      if (range(var).size() > most_tuples || (tuples *= range(var).size()) > most_tuples) {
        throw Error(subject_ + " has no form in FlatZinc, and too many tuples for a table");
      }
    }
    std::vector<Value> values(model_.variable_count());
    Operands cells;
    Interval results;
    for (std::uint64_t number = 0; number < tuples; ++number) {
      for (std::uint64_t rest = number; const Var var : vars) {
        values[var.index()] = range(var).min + static_cast<Value>(rest % range(var).size());
        cells.emplace_back(values[var.index()]);
        rest /= range(var).size();
      }
      const Value result =
          cells.emplace_back(function(detail::arguments_for(arguments, values))).number;
      results = detail::hull(results, {result, result});
    }
    const Var result = model_.int_var(results.min, results.max);
    post(Call{"table", {detail::operands(vars, result), std::move(cells)}});
    return result;
  }

  std::string tabulated(const Constraint& constraint) {
    const auto holds = [&](std::span<const Value> values) {
      return constraint.holds(values) ? 1 : 0;
    };
    return text(tabulate(constraint.variables(), holds) == 1);
  }

  /// FlatZinc has only the objective, so the costs join that.
  void lower_costs() {
    if (model_.costs().empty()) return;
    Expression total;
    for (std::size_t i = 0; const CostTermPtr& term : model_.costs()) {
      subject_ = fmt::format("cost term number {}", i++);
      if (const auto wish = detail::wish_of(*term)) {
        const Var broken = model_.bool_var();
        const auto kept = truth(wish->constraint);
        state("bool_eq", kept + ", " + text(broken == 0));
        total += wish->weight * broken;
      } else {
        total +=
            tabulate(term->variables(), [&](const auto& values) { return term->cost(values); });
      }
    }
    const auto goal = model_.objective();
    if (goal && goal->maximise) return model_.maximise(goal->term - total);
    model_.minimise(goal ? goal->term + total : total);
  }

  Model model_;
  std::size_t shown_;
  std::vector<std::string> names_;
  /// What is being written, for errors.
  std::string subject_;
  std::map<std::string_view, std::string> predicates_;
  /// The helpers by what they stand for.
  std::map<std::string, std::string> made_;
  std::size_t helper_count_ = 0;
  std::string helpers_;
  std::string constraints_;
};

}  // namespace

std::string to_flatzinc(const Model& model) { return FlatZincWriter(model).write(); }

}  // namespace csp
