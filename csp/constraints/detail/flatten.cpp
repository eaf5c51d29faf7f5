// Turns expressions into variables that the library's constraints define. Each such variable is a
// total function of the others, so the solutions stay as many, and may be shared by any context.
// Where a function is undefined it gets some value, and a *guard*, an atom, says so to the
// comparison around it: the relational semantics of Frisch and Stuckey (2009).

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

#include "csp/base/detail/intervals.hpp"
#include "csp/constraints/arithmetic.hpp"
#include "csp/constraints/detail/nested.hpp"
#include "csp/constraints/lookup.hpp"
#include "csp/model/detail/structure.hpp"

namespace csp {
namespace detail {
namespace {

class Flattener {
 public:
  /// A plain sum that equals an expression wherever all the guards hold.
  struct Flat {
    Linear sum;
    std::vector<Atom> guards;
  };

  /// Without `shares`, each statement in a sum gets a variable of its own. Checkpoints know a model
  /// by its variables, so that must stay so for sums of depth 0.
  Flattener(Model& model, bool shares) : model_(model), shares_(shares) {}

  Flat flat(const Linear& expression) {
    for (const auto& multiple : expression.multiples()) registry_of(model_).require(multiple.var);
    Flat result{expression.plain_part()};
    for (const auto& [factor, statement] : expression.truths()) {
      result.sum += factor * (shares_ ? number(literal(*statement)) : truth_of(model_, *statement));
    }
    for (const auto& [factor, application] : expression.applications()) {
      if (!known_.contains(application.get())) {
        Flat fresh = apply(*application);
        known_.emplace(application.get(), Flat{tidied(fresh.sum), sorted(std::move(fresh.guards))});
      }
      const Flat& part = known_.at(application.get());
      result.sum += factor * part.sum;
      result.guards.insert(result.guards.end(), part.guards.begin(), part.guards.end());
    }
    return result;
  }

  /// The same, with the guards as constraints.
  Linear defined(const Linear& expression, Constraints& needs) {
    Flat result = flat(expression);
    for (const Atom& guard : result.guards) needs.push_back(to_constraint(guard));
    return std::move(result.sum);
  }

  /// Appends constraints that say that the statement holds, if the condition does.
  void require(const Comparison& statement, const std::optional<Atom>& condition,
               Constraints& out) {
    const auto add_clause = [&](std::vector<Atom> atoms) {
      if (condition) atoms.push_back(!*condition);
      out.push_back(any_of(std::move(atoms)));
    };
    if (const Application* connective = connective_of(statement)) {
      const bool holds = statement.relation == Relation::not_equal;
      if (holds != (connective->function == Function::all)) {
        return add_clause(literals(*connective, holds));
      }
      for (const auto* part : parts_of(*connective))
        require(holds ? *part : !*part, condition, out);
      return;
    }
    auto [sum, guards] = flat(statement.difference);
    for (const Atom& guard : guards) add_clause({guard});
    const Comparison plain(std::move(sum), statement.relation);
    out.push_back(condition ? implies(*condition, plain) : to_constraint(plain));
  }

  ConstraintPtr reify(const Atom& condition, const Comparison& statement) {
    Flat side = flat(statement.difference);
    if (side.guards.empty()) return iff(condition, Comparison(side.sum, statement.relation));
    return iff(condition, literal(std::move(side), statement.relation));
  }

  /// A term that equals a plain sum.
  Term term(const Linear& plain) {
    const Linear sum = tidied(plain);
    if (sum.multiples().empty()) return {zero(), sum.constant()};
    if (const auto same = as_term(sum)) return *same;
    return once(key_of(Kind::sum, sum), [&] { return variable(sum); });
  }

  /// A new one.
  Var variable(const Linear& plain) {
    check_factors(plain);
    Wide low = plain.constant();
    Wide high = low;
    for (const auto [factor, var] : plain.multiples()) {
      const auto [least, most] = range(var);
      low += Wide{factor} * (factor > 0 ? least : most);
      high += Wide{factor} * (factor > 0 ? most : least);
    }
    const Var result =
        fresh(low, high, plain.multiples().empty() ? "" : name(plain.multiples()[0].var));
    model_.add(plain == result);
    return result;
  }

 private:
  using Function = Application::Function;
  using Key = std::vector<Value>;

  /// What a key starts with, unless that is a function.
  enum class Kind : std::int8_t { zero = -5, sum, equation, inequality, atom };

  static Key key_of(Kind kind, const Linear& sum) {
    Key key{static_cast<Value>(kind), static_cast<Value>(sum.constant() >> 64),
            static_cast<Value>(sum.constant())};
    for (const auto [factor, var] : sum.multiples()) key.insert(key.end(), {factor, var.index()});
    return key;
  }

  static Key key_of(Function function, std::span<const Operand> operands,
                    std::span<const Atom> atoms = {}) {
    Key key{static_cast<Value>(function)};
    for (const auto& [term, number] : operands) {
      key.push_back(term ? Value{term->var().index()} : -1);
      key.push_back(term ? term->offset() : number);
    }
    for (const Atom& atom : atoms) {
      key.insert(key.end(), {atom.var.index(), static_cast<Value>(atom.relation), atom.value});
    }
    return key;
  }

  template <typename Make>
  Var once(Key key, const Make& make) {
    auto& made = ModelAccess::subexpressions(model_);
    if (const auto found = made.find(key); found != made.end()) return found->second;
    const Var var = make();
    made.emplace(std::move(key), var);
    return var;
  }

  static std::vector<Atom> sorted(std::vector<Atom> atoms) {
    std::ranges::sort(atoms, {},
                      [](const Atom& a) { return std::tuple(a.var.index(), a.relation, a.value); });
    atoms.erase(std::unique(atoms.begin(), atoms.end()), atoms.end());
    return atoms;
  }

  [[nodiscard]] std::string name(const Operand& x) const {
    return x.term ? model_.name(x.term->var()) : std::to_string(x.number);
  }

  [[nodiscard]] Interval range(const Operand& x) const {
    if (!x.term) return {x.number, x.number};
    const Interval domain = model_.domains()[x.term->var().index()];
    return {domain.min + x.term->offset(), domain.max + x.term->offset()};
  }

  Var fresh(Wide low, Wide high, const std::string& source) {
    if (std::min(low, high) < -max_value || std::max(low, high) > max_value) {
      throw Error(fmt::format("an expression{}{} can take values outside +-2^60",
                              source.empty() ? "" : " with ", source));
    }
    return model_.int_var(low, high);
  }

  Var zero() {
    return once({static_cast<Value>(Kind::zero)}, [&] { return model_.int_var(0, 0); });
  }

  Operand operand(const Linear& plain) {
    const Linear sum = tidied(plain);
    return sum.multiples().empty() ? Operand(sum.constant()) : Operand(term(sum));
  }

  // Logic

  Atom constant(bool truth) { return zero() == (truth ? 0 : 1); }

  [[nodiscard]] bool certain(const Atom& atom) const {
    return holds_throughout(atom, range(atom.var));
  }

  /// 1 if the atom holds, and else 0.
  Linear number(const Atom& atom) {
    if (certain(atom) || certain(!atom)) return certain(atom) ? 1 : 0;
    if (range(atom.var) == Interval{0, 1}) return atom.holds(1) ? atom.var : 1 - Linear(atom.var);
    if (atom.relation == Relation::not_equal || atom.relation == Relation::at_most) {
      return 1 - number(!atom);
    }
    return once({static_cast<Value>(Kind::atom), atom.var.index(),
                 static_cast<Value>(atom.relation), atom.value},
                [&] { return truth_of(model_, atom); });
  }

  Atom literal(const Comparison& statement) {
    return literal(flat(statement.difference), statement.relation);
  }

  Atom literal(Flat side, Relation relation) {
    side.guards.push_back(plain_literal(tidied(side.sum), relation));
    return all(std::move(side.guards));
  }

  /// All ways to write one comparison or its opposite come to an `==` or a `<=` whose first factor
  /// is positive.
  Atom plain_literal(const Linear& sum, Relation relation) {
    if (const auto simple = simplified({sum, relation})) {
      const bool* truth = std::get_if<bool>(&*simple);
      return truth != nullptr ? constant(*truth) : std::get<Atom>(*simple);
    }
    if (relation == Relation::not_equal) return !plain_literal(sum, Relation::equal);
    if (relation == Relation::at_least) return !plain_literal(sum + 1, Relation::at_most);
    const bool equal = relation == Relation::equal;
    if (sum.multiples()[0].factor < 0) {
      return plain_literal(-sum, equal ? relation : Relation::at_least);
    }
    return once(key_of(equal ? Kind::equation : Kind::inequality, sum),
                [&] { return truth_of(model_, Comparison(sum, relation)); }) == 1;
  }

  Atom any(std::vector<Atom> atoms) {
    if (std::ranges::any_of(atoms, [&](const Atom& a) { return certain(a); }))
      return constant(true);
    std::erase_if(atoms, [&](const Atom& a) { return certain(!a); });
    atoms = sorted(std::move(atoms));
    if (atoms.size() <= 1) return atoms.empty() ? constant(false) : atoms[0];
    return once(key_of(Function::any, {}, atoms), [&] {
             const Var flag = model_.bool_var();
             model_.add(iff_any(flag == 1, atoms));
             return flag;
           }) == 1;
  }

  Atom all(std::vector<Atom> atoms) {
    if (atoms.size() == 1) return atoms[0];
    for (Atom& atom : atoms) atom = !atom;
    return !any(std::move(atoms));
  }

  /// The `any` or `all` that a statement asserts or denies, if that is all it does.
  static const Application* connective_of(const Comparison& statement) {
    const Linear& sum = statement.difference;
    if (statement.relation != Relation::equal && statement.relation != Relation::not_equal) {
      return nullptr;
    }
    if (sum.applications().size() != 1 || sum.applications()[0].factor != 1 ||
        !sum.multiples().empty() || !sum.truths().empty() || sum.constant() != 0) {
      return nullptr;
    }
    const Application* application = sum.applications()[0].application.get();
    return application->function >= Function::any ? application : nullptr;
  }

  /// `a || b || c` has three parts.
  static std::vector<const Comparison*> parts_of(const Application& connective) {
    std::vector<const Comparison*> parts;
    std::unordered_set<const Application*> seen;
    const auto gather = [&](const Application& outer, const auto& again) -> void {
      for (const Linear& argument : outer.arguments) {
        const Comparison& part = *argument.truths()[0].statement;
        const Application* inner = connective_of(part);
        if (inner == nullptr || inner->function != outer.function ||
            part.relation == Relation::equal) {
          parts.push_back(&part);
        } else if (seen.insert(inner).second) {
          again(*inner, again);
        }
      }
    };
    gather(connective, gather);
    return parts;
  }

  std::vector<Atom> literals(const Application& connective, bool positive) {
    std::vector<Atom> atoms;
    for (const Comparison* part : parts_of(connective)) {
      atoms.push_back(positive ? literal(*part) : !literal(*part));
    }
    return atoms;
  }

  // Functions

  Flat apply(const Application& application) {
    const auto& arguments = application.arguments;
    switch (application.function) {
      case Function::any:
        return {number(any(literals(application, true)))};
      case Function::all:
        return {number(!any(literals(application, false)))};
      case Function::if_then_else:
        return choose(literal(*arguments[0].truths()[0].statement), arguments[1], arguments[2]);
      case Function::element:
        return look_up(arguments[0], std::span(arguments).subspan(1));
      default:
        break;
    }
    Flat result;
    std::vector<Operand> x;
    for (const Linear& argument : arguments) {
      const Flat part = flat(argument);
      x.push_back(operand(part.sum));
      result.guards.insert(result.guards.end(), part.guards.begin(), part.guards.end());
    }
    const Function function = application.function;
    if (function == Function::minimum || function == Function::maximum) {
      result.sum = extremum(function, std::move(x));
      return result;
    }
    if (function == Function::product) order(x);
    if (const bool divides = function == Function::quotient || function == Function::modulo;
        divides && range(x[1]).contains(0)) {
      const Atom guard = x[1].term ? *x[1].term != 0 : constant(false);
      result.guards.push_back(guard);
      x[1] = operand(choice(guard, x[1], 1, hull(range(x[1]), {1, 1})));
    }
    result.sum = arithmetic(function, x.front(), x.back());
    return result;
  }

  /// Numbers first, for a function that takes its operands in any order.
  static void order(std::vector<Operand>& operands) {
    std::ranges::sort(operands, {}, [](const Operand& x) {
      return x.term ? std::pair(Value{x.term->var().index()}, x.term->offset())
                    : std::pair(Value{-1}, x.number);
    });
  }

  Linear arithmetic(Function function, const Operand& x, const Operand& y) {
    Interval image = image_of(function, range(x), range(y));
    if (image.size() == 1) return checked(image.min);
    if (function == Function::product) {
      if (!x.term) return x.number * expression_of(y);
      if (range(x) == Interval{0, 1} && range(y) == Interval{0, 1}) {
        return number(all({*x.term == 1, *y.term == 1}));
      }
      if (*x.term == *y.term) image.min = std::max<Value>(image.min, 0);
    }
    return once(key_of(function, std::array{x, y}), [&] {
      const Var z = fresh(image.min, image.max, name(x));
      model_.add(function == Function::product    ? product(x, y, z)
                 : function == Function::quotient ? quotient(x, y, z)
                 : function == Function::modulo   ? modulo(x, y, z)
                                                  : absolute(*x.term, z));
      return z;
    });
  }

  Terms terms(std::span<const Operand> operands) {
    Terms all;
    for (const Operand& x : operands) all.push_back(term(expression_of(x)));
    return all;
  }

  Linear extremum(Function function, std::vector<Operand> x) {
    if (x.size() == 1) return expression_of(x[0]);
    order(x);
    const bool most = function == Function::maximum;
    const auto pick = [most](Value a, Value b) { return most ? std::max(a, b) : std::min(a, b); };
    Interval image = range(x[0]);
    for (const Operand& item : x) {
      image = {pick(image.min, range(item).min), pick(image.max, range(item).max)};
    }
    return once(key_of(function, x), [&] {
      const Terms list = terms(x);
      const Var z = fresh(image.min, image.max, name(x.back()));
      model_.add(most ? maximum(list, z) : minimum(list, z));
      return z;
    });
  }

  /// `image` holds the result.
  Linear choice(const Atom& condition, const Operand& x, const Operand& y, Interval image) {
    if (certain(condition) || certain(!condition)) return expression_of(certain(condition) ? x : y);
    if (!x.term && !y.term) return x.number * number(condition) + y.number * number(!condition);
    return once(key_of(Function::if_then_else, std::array{x, y}, std::array{condition}), [&] {
      const Var z = fresh(image.min, image.max, name(x.term ? x : y));
      model_.add(implies(condition, expression_of(x) == z));
      model_.add(implies(!condition, expression_of(y) == z));
      return z;
    });
  }

  /// An operand for an expression that must be defined only if `taken` holds.
  Operand branch(const Linear& expression, const Atom& taken, std::vector<Atom>& guards) {
    const Flat part = flat(expression);
    for (const Atom& guard : part.guards) guards.push_back(any({!taken, guard}));
    return operand(part.sum);
  }

  Flat choose(const Atom& condition, const Linear& then, const Linear& otherwise) {
    Flat result;
    const Operand x = branch(then, condition, result.guards);
    const Operand y = branch(otherwise, !condition, result.guards);
    result.sum = choice(condition, x, y, hull(range(x), range(y)));
    return result;
  }

  Flat look_up(const Linear& index, std::span<const Linear> items) {
    if (items.empty()) return {0, {constant(false)}};
    Flat result = flat(index);
    Term at = term(result.sum);
    const Interval positions{0, std::ssize(items) - 1};
    if (range(at).min < 0 || range(at).max > positions.max) {
      const Atom inside = all({at >= 0, at <= positions.max});
      result.guards.push_back(inside);
      at = term(choice(inside, at, 0, positions));
    }
    std::vector<Operand> x;
    Interval image;
    for (Value i = 0; const Linear& item : items) {
      x.push_back(branch(item, at == i, result.guards));
      if (range(at).contains(i++)) image = hull(image, range(x.back()));
    }
    Key key = key_of(Function::element, x);
    key.insert(key.end(), {at.var().index(), at.offset()});
    result.sum = once(std::move(key), [&] {
      std::vector<Value> numbers;
      for (const Operand& item : x) {
        if (!item.term) numbers.push_back(item.number);
      }
      const Var z = fresh(image.min, image.max, name(at));
      model_.add(numbers.size() == x.size() ? element(std::move(numbers), at, z)
                                            : element_of_terms(terms(x), at, z));
      return z;
    });
    return result;
  }

  Model& model_;
  bool shares_;
  std::unordered_map<const Application*, Flat> known_;
};

/// A plain sum that equals the expression, which the model must then define.
Linear defined_in(Model& model, Flattener& flattener, const Linear& expression) {
  Constraints needs;
  Linear sum = flattener.defined(expression, needs);
  for (ConstraintPtr& need : needs) model.add(std::move(need));
  return sum;
}

}  // namespace

Constraints NestedComparison::flatten(Model& model) const {
  Flattener flattener(model, comparison_.difference.depth() > 0);
  if (both_ways_) return {flattener.reify(*condition_, comparison_)};
  Constraints parts;
  flattener.require(comparison_, condition_, parts);
  return parts;
}

Terms terms_for(Model& model, const Array& expressions, Constraints& needs) {
  Flattener flattener(model, true);
  Terms terms;
  for (const Expression& item : expressions) {
    terms.push_back(flattener.term(flattener.defined(item, needs)));
  }
  return terms;
}

}  // namespace detail

Var value_of(Model& model, const Linear& expression) {
  detail::Flattener flattener(model, expression.depth() > 0);
  return flattener.variable(detail::defined_in(model, flattener, expression));
}

Term term_of(Model& model, const Linear& expression) {
  detail::Flattener flattener(model, true);
  return flattener.term(detail::defined_in(model, flattener, expression));
}

Var truth_of(Model& model, const Comparison& statement) {
  const Var flag = model.bool_var();
  model.add(iff(flag == 1, statement));
  return flag;
}

Var truth_of(Model& model, const Atom& statement) {
  const Var flag = model.bool_var();
  model.add(iff(flag == 1, statement));
  return flag;
}

}  // namespace csp
