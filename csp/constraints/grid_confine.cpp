#include "csp/constraints/grid_rules.hpp"

namespace csp {
namespace {

class Confinement final : public Constraint {
 public:
  Confinement(Grid grid, Var var, std::vector<bool> rows, std::vector<bool> columns)
      : grid_(grid), var_(var), rows_(std::move(rows)), columns_(std::move(columns)) {}

  [[nodiscard]] std::vector<Var> variables() const override { return {var_}; }

  [[nodiscard]] bool holds(std::span<const Value> values) const override {
    return !grid_.contains(values[0]) || allows(values[0]);
  }

  void post(Consistency /*consistency*/, Propagators& out) const override {
    out.push_back(std::make_unique<Fence>(*this));
  }

  bool decompose(Parts& parts) const override {
    for (Value cell = 0; cell < grid_.cells(); ++cell) {
      if (!allows(cell)) parts.atom({var_, Relation::not_equal, cell});
    }
    return true;
  }

 private:
  class Fence final : public Propagator {
   public:
    explicit Fence(const Confinement& rule) : rule_(rule) {}
    void attach(Watches& /*watches*/) override {}
    bool propagate(Store& store) override {
      for (Value cell = 0; cell < rule_.grid_.cells(); ++cell) {
        if (!rule_.allows(cell) && !store.remove(rule_.var_, cell)) return false;
      }
      return true;
    }

   private:
    const Confinement& rule_;
  };

  [[nodiscard]] bool allows(Value cell) const {
    return (rows_.empty() || rows_[grid_.row(cell)]) &&
           (columns_.empty() || columns_[grid_.column(cell)]);
  }

  Grid grid_;
  Var var_;
  std::vector<bool> rows_;
  std::vector<bool> columns_;
};

}  // namespace

ConstraintPtr confine(Grid grid, Var var, std::vector<bool> rows, std::vector<bool> columns) {
  detail::checked_grid(grid);
  if ((!rows.empty() && std::ssize(rows) != grid.rows()) ||
      (!columns.empty() && std::ssize(columns) != grid.columns)) {
    throw Error("a list of rows or columns does not have the grid's size");
  }
  return std::make_shared<Confinement>(grid, var, std::move(rows), std::move(columns));
}

}  // namespace csp
