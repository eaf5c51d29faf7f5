#include "csp/constraints/predicate.hpp"

#include <utility>

namespace csp {
namespace {

class Predicate final : public Constraint {
 public:
  Predicate(std::vector<Var> vars, std::function<bool(std::span<const Value>)> rule)
      : vars_(std::move(vars)), rule_(std::move(rule)) {}

  [[nodiscard]] std::vector<Var> variables() const override { return vars_; }
  [[nodiscard]] bool holds(std::span<const Value> values) const override { return rule_(values); }

 private:
  std::vector<Var> vars_;
  std::function<bool(std::span<const Value>)> rule_;
};

}  // namespace

ConstraintPtr predicate(std::vector<Var> vars, std::function<bool(std::span<const Value>)> rule) {
  if (!rule) throw Error("a predicate is null");
  return std::make_shared<Predicate>(std::move(vars), std::move(rule));
}

}  // namespace csp
