#include <numeric>

#include "csp/base/random.hpp"
#include "csp/model/detail/structure.hpp"
#include "csp/search/detail/orders.hpp"
#include "csp/search/strategy.hpp"

namespace csp {
namespace {

using detail::RankedChooser;

double size_of(const Store& store, Var var) {
  return static_cast<double>(static_cast<std::int64_t>(store.size(var)));
}

class InputOrder final : public RankedChooser<InputOrder> {
 public:
  InputOrder(const Model& model, std::uint64_t /*seed*/) : RankedChooser(model.variable_count()) {}
  [[nodiscard]] static double rank(const Store& /*store*/, Var /*var*/) { return 0; }
};

class SmallestDomain final : public RankedChooser<SmallestDomain> {
 public:
  SmallestDomain(const Model& model, std::uint64_t /*seed*/)
      : RankedChooser(model.variable_count()) {}
  [[nodiscard]] static double rank(const Store& store, Var var) { return size_of(store, var); }
};

/// The variable whose decision failed last, until one of its values holds up, and else the smallest
/// domain (Lecoutre, Saïs, Tabary and Vidal, 2009).
class LastConflict final : public RankedChooser<LastConflict> {
 public:
  LastConflict(const Model& model, std::uint64_t /*seed*/)
      : RankedChooser(model.variable_count()) {}

  [[nodiscard]] double rank(const Store& store, Var var) const {
    return var.index() == culprit_ ? 0 : size_of(store, var);
  }

  [[nodiscard]] bool follows_decisions() const override { return true; }

  void tried(const Store& store, const Atom& decision, bool alive) override {
    if (culprit_) rerank(store.variable(*culprit_));
    rerank(decision.var);
    if (!alive) culprit_ = decision.var.index();
    if (alive && decision.var.index() == culprit_) culprit_.reset();
  }

 private:
  std::optional<std::uint32_t> culprit_;
};

/// Domain size over degree (Bessière and Régin, 1996). When it learns, each failure adds one to
/// the degree of the variables in it (after Boussemart, Hemery, Lecoutre and Sais, 2004).
template <bool Learns>
class DomainOverDegree final : public RankedChooser<DomainOverDegree<Learns>> {
 public:
  DomainOverDegree(const Model& model, std::uint64_t /*seed*/)
      : RankedChooser<DomainOverDegree>(model.variable_count()) {
    // A variable without neighbours goes last.
    for (const auto degree : detail::degrees(model)) {
      weights_.push_back(degree == 0 ? 1e-20 : static_cast<double>(degree));
    }
  }

  [[nodiscard]] double rank(const Store& store, Var var) const {
    return size_of(store, var) / weights_[var.index()];
  }

  [[nodiscard]] bool follows_failures() const override { return Learns; }

  void failed(std::span<const Var> involved) override {
    for (const Var var : involved) {
      weights_[var.index()] += 1;
      this->rerank(var);
    }
  }

 private:
  std::vector<double> weights_;
};

/// Domain size over a count of failures in which recent ones weigh more.
class Activity final : public RankedChooser<Activity> {
 public:
  Activity(const Model& model, std::uint64_t /*seed*/)
      : RankedChooser(model.variable_count()),
        vars_(model.variables()),
        activity_(vars_.size(), 1) {}

  [[nodiscard]] double rank(const Store& store, Var var) const {
    return size_of(store, var) / activity_[var.index()];
  }

  [[nodiscard]] bool follows_failures() const override { return true; }

  void failed(std::span<const Var> involved) override {
    for (const Var var : involved) {
      activity_[var.index()] += bump_;
      rerank(var);
    }
    // Raising the bump is the same as letting all activities decay.
    bump_ /= decay;
    if (bump_ < most_score) return;
    bump_ /= most_score;
    for (const Var var : vars_) {
      activity_[var.index()] = std::max(activity_[var.index()] / most_score, 1 / most_score);
      rerank(var);
    }
  }

 private:
  static constexpr double decay = 0.99;
  static constexpr double most_score = 1e100;

  std::vector<Var> vars_;
  std::vector<double> activity_;
  double bump_ = 1;
};

/// A fixed order, shuffled by the seed.
class Shuffled final : public RankedChooser<Shuffled> {
 public:
  Shuffled(const Model& model, std::uint64_t seed)
      : RankedChooser(model.variable_count()), ranks_(model.variable_count()) {
    std::iota(ranks_.begin(), ranks_.end(), 0.0);
    Random(seed).shuffle(ranks_);
  }

  [[nodiscard]] double rank(const Store& /*store*/, Var var) const { return ranks_[var.index()]; }

 private:
  std::vector<double> ranks_;
};

template <typename Chooser>
std::unique_ptr<VarChooser> make_var_chooser(const Model& model, std::uint64_t seed) {
  return std::make_unique<Chooser>(model, seed);
}

}  // namespace

std::vector<VarOrder> var_orders() {
  return {{.name = "input", .make = make_var_chooser<InputOrder>, .in_order = true},
          {"dom", make_var_chooser<SmallestDomain>},
          {"dom-deg", make_var_chooser<DomainOverDegree<false>>},
          {"dom-wdeg", make_var_chooser<DomainOverDegree<true>>},
          {"brelaz", detail::brelaz_order},
          {.name = "activity", .make = make_var_chooser<Activity>, .yields_to_learning = true},
          {"random", make_var_chooser<Shuffled>},
          {"degree", detail::degree_order},
          {"impact", detail::impact_order},
          {"last-conflict", make_var_chooser<LastConflict>}};
}

}  // namespace csp
