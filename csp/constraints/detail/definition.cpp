#include "csp/constraints/detail/definition.hpp"

#include "csp/core/detail/library_call.hpp"

namespace csp::detail {
namespace {

class Definition final : public LibraryConstraint {
 public:
  Definition(Naming naming, std::vector<Operand> operands, Meaning meaning, Enforcement enforcement)
      : naming_(std::move(naming)),
        operands_(std::move(operands)),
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

  [[nodiscard]] Call as_call() const override { return naming_(); }

 private:
  Naming naming_;
  std::vector<Operand> operands_;
  Meaning meaning_;
  Enforcement enforcement_;
};

}  // namespace

ConstraintPtr define(Naming naming, std::vector<Operand> operands, Meaning meaning,
                     Enforcement enforcement) {
  return std::make_shared<Definition>(std::move(naming), std::move(operands), std::move(meaning),
                                      std::move(enforcement));
}

Value total_size(std::span<const Value> sizes) {
  Value total = 0;
  for (const Value size : sizes) {
    if (size < 0) throw Error("a size or a demand is negative");
    total = checked(total + size);
  }
  return total;
}

}  // namespace csp::detail
