#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "csp/search/detail/pairs.hpp"

namespace csp::detail {

/// What the algorithms for arc consistency share. A constraint on two variables is two *arcs*, one
/// from each. A value has a *support* on its arc if some value of the other variable allows it.
///
/// An algorithm reaches its fixed point in one call, so the order of its steps is the paper's. The
/// hint of a pruning is the number of its arc.
class ArcPropagator : public Propagator {
 public:
  explicit ArcPropagator(const Model& model);

  void attach(Watches& watches) final;
  bool propagate(Store& store) final;
  bool explain(const Change& change, const Past& past, std::vector<Atom>& causes) const override;

  /// With propagators for the constraints on more than two variables.
  static Propagators with_rules(const Model& model, std::unique_ptr<ArcPropagator> algorithm);

 protected:
  /// Those of a variable are numbered in a row, in order of the other variable.
  struct Arc {
    Var var;
    Var against;
    const Pairs::Arc* constraint;
    std::uint32_t reverse = 0;
  };

  /// Numbers each value of each arc's own variable. Throws Error if there are too many.
  class Slots {
   public:
    Slots(const Model& model, std::span<const Arc> arcs);

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::size_t of(std::uint32_t arc, Value value) const {
      return static_cast<std::size_t>(origins_[arc] + value);
    }

   private:
    std::vector<Value> origins_;
    std::size_t size_ = 0;
  };

  /// Runs once, at the root.
  virtual bool establish(Store& store) = 0;
  /// Runs whenever others have narrowed some domains.
  virtual bool restore(Store& store, std::span<const Var> narrowed) = 0;

  [[nodiscard]] std::span<const Arc> arcs() const { return arcs_; }
  [[nodiscard]] std::uint32_t first_arc(Var var) const { return starts_[var.index()]; }
  [[nodiscard]] std::uint32_t end_arc(Var var) const { return starts_[var.index() + 1]; }

  /// One check.
  bool allows(Store& store, std::uint32_t arc, Value mine, Value theirs) const {
    store.count_checks();
    return pairs_.allows(*arcs_[arc].constraint, mine, theirs);
  }

 private:
  Pairs pairs_;
  std::vector<Var> vars_;
  std::vector<Arc> arcs_;
  std::vector<std::uint32_t> starts_;
  bool established_ = false;
  /// By variable: the size of its domain at the last fixed point.
  std::vector<Trailed> settled_sizes_;
  std::vector<Var> narrowed_;
};

}  // namespace csp::detail
