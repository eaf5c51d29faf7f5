#include "csp/constraints/detail/definition.hpp"

namespace csp::detail {
namespace {

class Definition final : public Constraint {
 public:
  Definition(std::vector<Operand> operands, Meaning meaning, Enforcement enforcement)
      : operands_(std::move(operands)),
        meaning_(std::move(meaning)),
        enforcement_(std::move(enforcement)) {}

  [[nodiscard]] std::vector<Var> variables() const override {
    std::vector<Var> vars;
    for (const Operand& operand : operands_) {
      if (operand.term) vars.push_back(operand.term->var());
    }
    return vars;
  }

  [[nodiscard]] bool holds(std::span<const Value> values) const override {
    std::vector<Value> all;
    all.reserve(operands_.size());
    auto value = values.begin();
    for (const auto& [term, number] : operands_) {
      all.push_back(term ? *value++ + term->offset() : number);
    }
    return meaning_(all);
  }

  void post(Consistency consistency, Propagators& out) const override {
    enforcement_(out);
    if (consistency == Consistency::domain) Constraint::post(consistency, out);
  }

 private:
  std::vector<Operand> operands_;
  Meaning meaning_;
  Enforcement enforcement_;
};

}  // namespace

ConstraintPtr define(std::vector<Operand> operands, Meaning meaning, Enforcement enforcement) {
  return std::make_shared<Definition>(std::move(operands), std::move(meaning),
                                      std::move(enforcement));
}

}  // namespace csp::detail
