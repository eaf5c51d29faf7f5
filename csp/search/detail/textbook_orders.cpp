// Orders that look at every candidate at every node, as their definitions do.

#include <algorithm>
#include <cmath>
#include <map>

#include "csp/search/detail/orders.hpp"
#include "csp/search/detail/pairs.hpp"

namespace csp::detail {
namespace {

/// The open candidate of least rank, and the earliest among equals.
template <typename Rank>
std::optional<Var> least_open(const Store& store, std::span<const Var> candidates,
                              const Rank& rank) {
  std::optional<Var> best;
  double least = HUGE_VAL;
  for (const Var var : candidates) {
    const double own = store.open(var) ? rank(var) : HUGE_VAL;
    if (own >= least) continue;
    least = own;
    best = var;
  }
  return best;
}

class DynamicDegree final : public VarChooser {
 public:
  explicit DynamicDegree(const Model& model) : pairs_(model, true) {}

  std::optional<Var> choose(const Store& store, std::span<const Var> candidates) override {
    return least_open(store, candidates, [&](Var var) {
      const auto is_partner = [&](Var other) { return other != var && store.open(other); };
      auto degree = std::ranges::count_if(pairs_.arcs(var), is_partner, &Pairs::Arc::other);
      for (const auto rule : pairs_.rules_of(var)) {
        degree += std::ranges::any_of(pairs_.rule(rule).variables(), is_partner) ? 1 : 0;
      }
      return -static_cast<double>(degree);
    });
  }

 private:
  Pairs pairs_;
};

/// A value that has not been tried has no impact, so it begins as the smallest domain does.
class Impact final : public VarChooser {
 public:
  explicit Impact(const Model& model) : vars_(model.variables()), impacts_(vars_.size()) {}

  std::optional<Var> choose(const Store& store, std::span<const Var> candidates) override {
    log_sizes_.resize(store.level() + 1);
    log_sizes_.back() = log_size(store);
    return least_open(store, candidates, [&](Var var) {
      auto left = static_cast<double>(store.size(var));
      for (const auto& [value, impact] : impacts_[var.index()]) {
        if (store.contains(var, value)) left -= impact.mean;
      }
      return left;
    });
  }

  [[nodiscard]] bool follows_decisions() const override { return true; }

  void tried(const Store& store, const Atom& decision, bool alive) override {
    if (decision.relation != Relation::equal || store.level() > log_sizes_.size()) return;
    const double left = alive ? std::exp(log_size(store) - log_sizes_[store.level() - 1]) : 0;
    Mean& impact = impacts_[decision.var.index()][decision.value];
    impact.mean += (1 - std::min(left, 1.0) - impact.mean) / ++impact.count;
  }

 private:
  struct Mean {
    double mean = 0;
    double count = 0;
  };

  /// Of the number of assignments.
  [[nodiscard]] double log_size(const Store& store) const {
    double sum = 0;
    for (const Var var : vars_) sum += std::log(static_cast<double>(store.size(var)));
    return sum;
  }

  std::vector<Var> vars_;
  std::vector<std::map<Value, Mean>> impacts_;
  /// By level, when its variable was chosen.
  std::vector<double> log_sizes_;
};

}  // namespace

std::unique_ptr<VarChooser> degree_order(const Model& model, std::uint64_t /*seed*/) {
  return std::make_unique<DynamicDegree>(model);
}

std::unique_ptr<VarChooser> impact_order(const Model& model, std::uint64_t /*seed*/) {
  return std::make_unique<Impact>(model);
}

}  // namespace csp::detail
