// What nested constraints mean before they are flattened, as a soft constraint needs it.

#include "csp/constraints/detail/nested.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "csp/base/detail/lists.hpp"
#include "csp/constraints/detail/reasoning.hpp"
#include "csp/constraints/over_expressions.hpp"
#include "csp/core/detail/library_call.hpp"

namespace csp {
namespace detail {
namespace {

/// Lists the variables of expressions. A function that comes again is not read again.
class VariableLister {
 public:
  std::vector<Var> vars;

  void list(const Linear& sum) {
    check_factors(sum);
    for (const auto& multiple : sum.multiples()) vars.push_back(multiple.var);
    for (const auto& truth : sum.truths()) list(truth.statement->difference);
    for (const auto& applied : sum.applications()) {
      if (!seen_.insert(applied.application.get()).second) continue;
      for (const Linear& argument : applied.application->arguments) list(argument);
    }
  }

 private:
  std::unordered_set<const Application*> seen_;
};

/// Works out expressions from values that come in the order of `VariableLister`. The result is
/// nothing for one that is undefined.
class Calculator {
 public:
  explicit Calculator(std::span<const Value> values) : next_(values.data()) {}

  bool is_true(const Comparison& comparison) {
    const auto total = exact(comparison.difference);
    return total && Atom{{}, comparison.relation, 0}.holds(saturate(*total));
  }

  std::optional<Value> value(const Linear& sum) {
    const auto total = exact(sum);
    return total ? std::optional(checked(*total)) : std::nullopt;
  }

 private:
  std::optional<Wide> exact(const Linear& sum) {
    Wide total = sum.constant();
    bool defined = true;
    for (const auto& multiple : sum.multiples()) total += Wide{multiple.factor} * *next_++;
    for (const auto& [factor, statement] : sum.truths()) total += is_true(*statement) ? factor : 0;
    for (const auto& [factor, application] : sum.applications()) {
      if (!known_.contains(application.get())) {
        const auto fresh = result(*application);
        known_.emplace(application.get(), fresh);
      }
      const auto found = known_.at(application.get());
      defined = defined && found.has_value();
      total += Wide{factor} * found.value_or(0);
    }
    return defined ? std::optional(total) : std::nullopt;
  }

  std::optional<Value> result(const Application& application) {
    using Function = Application::Function;
    const Function function = application.function;
    std::vector<std::optional<Value>> x;
    x.reserve(application.arguments.size());
    for (const Linear& argument : application.arguments) x.push_back(value(argument));
    if (function == Function::if_then_else) return x[*x[0] == 1 ? 1 : 2];
    if (function == Function::element) {
      if (!x[0] || *x[0] < 0 || *x[0] + 1 >= std::ssize(x)) return std::nullopt;
      return x[static_cast<std::size_t>(*x[0] + 1)];
    }
    Interval range{INT64_MAX, INT64_MIN};
    for (const auto& argument : x) {
      if (!argument) return std::nullopt;
      range = {std::min(range.min, *argument), std::max(range.max, *argument)};
    }
    if (function == Function::minimum) return range.min;
    if (function == Function::maximum) return range.max;
    if (function == Function::any) return range.max > 0 ? 1 : 0;
    if (function == Function::all) return range.min > 0 ? 1 : 0;
    const Interval image = image_of(function, {*x[0], *x[0]}, {*x.back(), *x.back()});
    return image.size() == 0 ? std::nullopt : std::optional(checked(image.min));
  }

  const Value* next_;
  std::unordered_map<const Application*, std::optional<Value>> known_;
};

class Nest final : public NestedConstraint {
 public:
  Nest(ConstraintPtr whole, std::function<Constraints(Model&)> flatten)
      : whole_(std::move(whole)), flatten_(std::move(flatten)) {}

  [[nodiscard]] std::vector<Var> variables() const override { return whole_->variables(); }
  [[nodiscard]] bool holds(std::span<const Value> values) const override {
    return whole_->holds(values);
  }
  void post(Consistency consistency, Propagators& out) const override {
    whole_->post(consistency, out);
  }
  [[nodiscard]] Call as_call() const override { return whole_->as_call(); }
  [[nodiscard]] Constraints flatten(Model& model) const override { return flatten_(model); }

 private:
  ConstraintPtr whole_;
  std::function<Constraints(Model&)> flatten_;
};

class Conjunction final : public detail::LibraryConstraint {
 public:
  explicit Conjunction(Constraints parts) : parts_(std::move(parts)) {
    for (const ConstraintPtr& part : parts_) {
      const auto own = part->variables();
      vars_.insert(vars_.end(), own.begin(), own.end());
      sizes_.push_back(own.size());
    }
  }

  [[nodiscard]] std::vector<Var> variables() const override { return vars_; }

  [[nodiscard]] bool holds(std::span<const Value> values) const override {
    for (std::size_t i = 0; i < parts_.size(); values = values.subspan(sizes_[i++])) {
      if (!parts_[i]->holds(values.first(sizes_[i]))) return false;
    }
    return true;
  }

  void post(Consistency consistency, Propagators& out) const override {
    for (const ConstraintPtr& part : parts_) part->post(consistency, out);
  }

  [[nodiscard]] Call as_call() const override {
    return {"all_of", std::vector<Call::Argument>(parts_.begin(), parts_.end())};
  }

 private:
  Constraints parts_;
  std::vector<Var> vars_;
  std::vector<std::size_t> sizes_;
};

/// For its meaning it makes the constraint once over stand-ins, which no model has.
class OverExpressions final : public NestedConstraint {
 public:
  OverExpressions(std::vector<Array> lists, std::function<ConstraintPtr(TermLists)> make)
      : lists_(std::move(lists)), make_(std::move(make)) {
    VarRegistry stand_ins;
    VariableLister lister;
    std::vector<Terms> terms;
    for (const Array& list : lists_) {
      Terms& own = terms.emplace_back();
      for (const Expression& item : list) {
        own.emplace_back(stand_ins.add());
        lister.list(item);
      }
    }
    pattern_ = make_(terms);
    if (!pattern_) throw Error("a constraint is null");
    vars_ = std::move(lister.vars);
    read_by_expressions_ = vars_.size();
    for (const Var var : pattern_->variables()) {
      const bool stands_in = stand_ins.contains(var);
      sources_.push_back(stands_in ? var.index()
                                   : stand_ins.size() + vars_.size() - read_by_expressions_);
      if (!stands_in) vars_.push_back(var);
    }
  }

  [[nodiscard]] std::vector<Var> variables() const override { return vars_; }

  [[nodiscard]] bool holds(std::span<const Value> values) const override {
    Calculator calculator(values);
    std::vector<Value> known;
    for (const Array& list : lists_) {
      for (const Expression& item : list) {
        const auto value = calculator.value(item);
        if (!value) return false;
        known.push_back(*value);
      }
    }
    const auto others = values.subspan(read_by_expressions_);
    known.insert(known.end(), others.begin(), others.end());
    std::vector<Value> arguments(sources_.size());
    for (std::size_t i = 0; i < sources_.size(); ++i) arguments[i] = known[sources_[i]];
    return pattern_->holds(arguments);
  }

  [[nodiscard]] Constraints flatten(Model& model) const override {
    Constraints parts;
    std::vector<Terms> terms;
    terms.reserve(lists_.size());
    for (const Array& list : lists_) terms.push_back(terms_for(model, list, parts));
    for (ConstraintPtr& part : flattened(model, make_(terms))) parts.push_back(std::move(part));
    return parts;
  }

 private:
  std::vector<Array> lists_;
  std::function<ConstraintPtr(TermLists)> make_;
  ConstraintPtr pattern_;
  std::vector<Var> vars_;
  std::size_t read_by_expressions_ = 0;
  /// Where each variable of the pattern stands among the expressions and then the other variables.
  std::vector<std::size_t> sources_;
};

}  // namespace

NestedComparison::NestedComparison(Comparison comparison, std::optional<Atom> condition,
                                   bool both_ways)
    : comparison_(std::move(comparison)), condition_(condition), both_ways_(both_ways) {
  VariableLister lister;
  lister.list(comparison_.difference);
  vars_ = std::move(lister.vars);
  if (condition_) vars_.push_back(condition_->var);
}

bool NestedComparison::holds(std::span<const Value> values) const {
  const bool wanted = !condition_ || condition_->holds(values.back());
  return (!wanted && !both_ways_) || Calculator(values).is_true(comparison_) == wanted;
}

ConstraintPtr nest(ConstraintPtr whole, std::function<Constraints(Model&)> flatten) {
  return std::make_shared<Nest>(std::move(whole), std::move(flatten));
}

ConstraintPtr conjunction(Constraints parts) {
  return parts.size() == 1 ? parts[0] : std::make_shared<Conjunction>(std::move(parts));
}

ConstraintPtr each_of(Constraints parts) {
  auto whole = conjunction(parts);
  return nest(std::move(whole), [parts = std::move(parts)](Model& model) {
    Constraints all;
    for (const ConstraintPtr& part : parts) {
      for (ConstraintPtr& piece : flattened(model, part)) all.push_back(std::move(piece));
    }
    return all;
  });
}

std::optional<Term> as_term(const Linear& expression) {
  const auto sum = expression.multiples();
  const auto offset = expression.constant();
  if (!expression.is_plain() || sum.size() != 1 || sum[0].factor != 1) return std::nullopt;
  if (offset < -max_value || offset > max_value) return std::nullopt;
  return Term(sum[0].var, offset);
}

}  // namespace detail

ConstraintPtr over_expressions(std::vector<Array> lists,
                               std::function<ConstraintPtr(TermLists)> make) {
  if (!make) throw Error("the function that makes a constraint is null");
  std::vector<Terms> terms(lists.size());
  for (std::size_t i = 0; i < lists.size(); ++i) {
    for (const Expression& item : lists[i]) {
      const auto term = detail::as_term(item);
      if (!term)
        return std::make_shared<detail::OverExpressions>(std::move(lists), std::move(make));
      terms[i].push_back(*term);
    }
  }
  return make(terms);
}

Value value_in(const Solution& solution, const Linear& expression) {
  detail::VariableLister lister;
  lister.list(expression);
  const auto value = detail::Calculator(solution.values(lister.vars)).value(expression);
  if (!value) throw Error("an expression is undefined in this solution");
  return *value;
}

}  // namespace csp
