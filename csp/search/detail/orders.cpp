#include "csp/search/detail/orders.hpp"

#include <numeric>
#include <utility>

#include "csp/model/detail/structure.hpp"

namespace csp::detail {
namespace {

/// Runs `visit(var, neighbour)` for each ordered pair that must differ.
template <typename Visit>
void for_each_neighbour(const Model& model, const Visit& visit) {
  struct Reader final : StructureReader {
    explicit Reader(const Visit& v) : visit(v) {}
    void tied(std::span<const Var> /*vars*/) override {}
    void all_different(std::span<const Term> terms) override {
      // A larger group would cost its square in memory, and tells its members apart little.
      if (terms.size() > 1024) return;
      for (const Term& a : terms) {
        for (const Term& b : terms) {
          if (&a != &b) visit(a.var().index(), b.var().index());
        }
      }
    }
    const Visit& visit;
  } reader(visit);
  reader.read(model);
}

class Brelaz final : public RankedChooser<Brelaz> {
 public:
  explicit Brelaz(const Model& model)
      : RankedChooser(model.variable_count()),
        vars_(model.variables()),
        starts_(vars_.size() + 1),
        counted_open_(vars_.size(), 1),
        is_changed_(vars_.size()) {
    for_each_neighbour(model, [&](std::uint32_t var, std::uint32_t) { ++starts_[var]; });
    open_neighbours_.assign(starts_.begin(), starts_.end() - 1);
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    neighbours_.resize(starts_.back());
    for_each_neighbour(model, [&](std::uint32_t var, std::uint32_t neighbour) {
      neighbours_[--starts_[var]] = neighbour;
    });
  }

  [[nodiscard]] double rank(const Store& store, Var var) const {
    return static_cast<double>(store.size(var)) - open_neighbours_[var.index()] * 0x1p-32;
  }

  [[nodiscard]] bool follows_changes() const override { return true; }

  void changed(Var var) override {
    if (std::exchange(is_changed_[var.index()], 1) == 0) changed_.push_back(var);
  }

  std::optional<Var> choose(const Store& store, std::span<const Var> candidates) override {
    for (const Var var : changed_) {
      is_changed_[var.index()] = 0;
      rerank(var);
      recount(store, var);
    }
    changed_.clear();
    return RankedChooser::choose(store, candidates);
  }

  void begin(const Store& store, std::span<const Var> candidates) override {
    for (const Var var : candidates) recount(store, var);
    RankedChooser::begin(store, candidates);
  }

 private:
  void recount(const Store& store, Var var) {
    const char open = store.open(var) ? 1 : 0;
    const int step = open - std::exchange(counted_open_[var.index()], open);
    if (step == 0) return;
    for (auto at = starts_[var.index()]; at < starts_[var.index() + 1]; ++at) {
      open_neighbours_[neighbours_[at]] += step;
      if (counted_open_[neighbours_[at]] != 0) rerank(vars_[neighbours_[at]]);
    }
  }

  std::vector<Var> vars_;
  std::vector<std::size_t> starts_;
  std::vector<std::uint32_t> neighbours_;
  std::vector<int> open_neighbours_;
  std::vector<char> counted_open_;
  std::vector<char> is_changed_;
  std::vector<Var> changed_;
};

class DistinctFirst final : public VarChooser {
 public:
  DistinctFirst(const VarOrder& order, std::vector<bool> distinct, const Model& model,
                std::uint64_t seed)
      : distinct_(std::move(distinct)) {
    for (Stage& stage : stages_) stage.chooser = order.make(model, seed);
  }

  void begin(const Store& store, std::span<const Var> candidates) override {
    for (Stage& stage : stages_) stage.candidates.clear();
    for (const Var var : candidates) {
      stages_[distinct_[var.index()] ? 0 : 1].candidates.push_back(var);
    }
    for (Stage& stage : stages_) stage.chooser->begin(store, stage.candidates);
  }

  std::optional<Var> choose(const Store& store, std::span<const Var> /*candidates*/) override {
    for (Stage& stage : stages_) {
      if (const auto var = stage.chooser->choose(store, stage.candidates)) return var;
    }
    return std::nullopt;
  }

  [[nodiscard]] bool follows_changes() const override {
    return stages_[0].chooser->follows_changes();
  }

  void changed(Var var) override {
    for (Stage& stage : stages_) stage.chooser->changed(var);
  }

  [[nodiscard]] bool follows_failures() const override {
    return stages_[0].chooser->follows_failures();
  }

  void failed(std::span<const Var> involved) override {
    for (Stage& stage : stages_) stage.chooser->failed(involved);
  }

  [[nodiscard]] bool follows_decisions() const override {
    return stages_[0].chooser->follows_decisions();
  }

  void tried(const Store& store, const Atom& decision, bool alive) override {
    stages_[distinct_[decision.var.index()] ? 0 : 1].chooser->tried(store, decision, alive);
  }

 private:
  /// A chooser serves one list of candidates.
  struct Stage {
    std::unique_ptr<VarChooser> chooser;
    std::vector<Var> candidates;
  };

  std::vector<bool> distinct_;
  std::array<Stage, 2> stages_;
};

}  // namespace

std::unique_ptr<VarChooser> brelaz_order(const Model& model, std::uint64_t /*seed*/) {
  return std::make_unique<Brelaz>(model);
}

VarOrder distinct_first(VarOrder order, std::vector<bool> distinct) {
  order.make = [inner = order, distinct = std::move(distinct)](const Model& model,
                                                               std::uint64_t seed) {
    return std::make_unique<DistinctFirst>(inner, distinct, model, seed);
  };
  return order;
}

}  // namespace csp::detail
