// At each node the simplex solves the rows that have been broken so far. Its dual values say how to
// add them up to one inequality, and that alone prunes: it fails, bounds the objective, and fixes
// variables by their reduced costs.

#include "csp/relaxation/detail/relaxation.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "csp/base/random.hpp"
#include "csp/constraints/detail/reasoning.hpp"
#include "csp/relaxation/detail/inequality.hpp"
#include "csp/relaxation/detail/pseudo_costs.hpp"
#include "csp/relaxation/detail/simplex.hpp"

namespace csp::detail {
namespace {

class Relaxation final : public Guide {
 public:
  explicit Relaxation(const Model& model) : model_(model) {}

  void attach(Watches& watches) override {
    for (const Var var : model_.variables()) watches.wake(var, Event::domain);
    watches.run_last();
  }

  bool propagate(Store& store) override {
    if (!std::exchange(started_, true)) start(store);
    if (!simplex_) return true;
    // Its own prunings leave its solution as it is, so they only need the same inequality again.
    if (read_bounds(store)) return prune(store);
    const auto outcome = solve(store);
    store.set(solved_, outcome == Simplex::Outcome::optimal ? ++solves_ : 0);
    if (outcome == Simplex::Outcome::optimal) learn_cost(store);
    inequality_ = derive(outcome, 1);
    if (outcome == Simplex::Outcome::infeasible && inequality_.room(bounds_) >= 0)
      inequality_ = derive(outcome, -1);
    const Value before = least_cost(store);
    const bool alive = prune(store);
    if (store.level() == 0 && alive) gain_ += least_cost(store) - before;
    return alive;
  }

  bool explain(const Change& change, const Past& past, std::vector<Atom>& causes) const override {
    const auto [node, conclusion] = notes_[change.hint];
    const Consequences& all = consequences_[node];
    all.explain(all.conclusions[conclusion], past.slack(), causes);
    return true;
  }

  /// The best fractional column, towards its cheaper side, or else any open one as it stands.
  std::optional<Atom> suggest(const Store& store) override {
    if (!simplex_ || solved_.get() != solves_ || solves_ == 0) return std::nullopt;
    std::vector<Branch> fractional;
    std::optional<Branch> whole;
    for (std::uint32_t i = 0; const double value : simplex_->values()) {
      const Interval range = bounds_[i++];
      if (range.size() < 2 || (program_.objective && i - 1 == program_.objective->column)) continue;
      const Value below =
          std::clamp(static_cast<Value>(std::floor(value + tolerance)), range.min, range.max - 1);
      const Branch branch{i - 1, below, std::clamp(value - static_cast<double>(below), 0.0, 1.0)};
      if (std::min(branch.above, 1 - branch.above) > tolerance) fractional.push_back(branch);
      if (!whole || branch.above > whole->above + 0.5) whole = branch;
    }
    work_ += bounds_.size() / 8;
    if (!whole) return std::nullopt;
    branch_ = fractional.empty() ? *whole : best_of(fractional, store);
    const auto [column, below, above] = branch_;
    // A step up settles much more than a step down, where a column says that one value is taken.
    up_ = fractional.empty() ? above > 0.5
                             : pseudo_costs_.rise(column, above, true) <=
                                   3 * pseudo_costs_.rise(column, above, false);
    branch_level_ = fractional.empty() ? 0 : store.level() + 1;
    cost_before_ = simplex_->cost();
    const Atom down = program_.columns[column].at_most(below);
    return up_ ? !down : down;
  }

  [[nodiscard]] std::uint64_t work() const override { return work_; }
  [[nodiscard]] Value gain() const override { return gain_; }
  [[nodiscard]] bool idle() const override { return started_ && !simplex_; }

 private:
  static constexpr double tolerance = 1e-6;

  /// A column whose value exceeds `below` by `above`.
  struct Branch {
    std::uint32_t column = 0;
    Value below = 0;
    double above = 0;
  };

  /// The most promising columns that have never been tried are first probed, both ways (Achterberg,
  /// Koch and Martin, 2005).
  Branch best_of(std::vector<Branch>& branches, const Store& store) {
    const auto score = [&](const Branch& b) { return pseudo_costs_.score(b.column, b.above); };
    std::ranges::stable_sort(branches, std::greater<>(), score);
    int probes = program_.objective ? 4 : 0;
    for (const auto [column, below, above] : branches) {
      if (probes == 0 || probing_work_ > 500'000 + work_ / 2 || store.stopping()) break;
      if (pseudo_costs_.tried(column)) continue;
      --probes;
      const auto before = iterations_;
      const auto gap = static_cast<double>(bounds_[program_.objective->column].size());
      for (const bool up : {false, true}) {
        const Interval range =
            up ? Interval{below + 1, bounds_[column].max} : Interval{bounds_[column].min, below};
        pseudo_costs_.record(column, above, up,
                             std::min(simplex_->probe(column, range, iterations_), gap));
      }
      probing_work_ += spend(iterations_ - before) + spend(0);
    }
    return *std::ranges::max_element(branches, {}, score);
  }

  /// For one call of the simplex.
  std::uint64_t spend(std::uint64_t iterations) {
    const std::uint64_t work = 500 + (iterations + 30) * simplex_->size() / 12;
    work_ += work;
    return work;
  }

  void start(const Store& store) {
    if (!Simplex::available()) return;
    program_ = LinearProgram::of(model_, store);
    if (program_.rows.empty()) return;
    std::vector<double> costs(program_.columns.size());
    in_use_.resize(program_.rows.size());
    if (program_.objective) read_costs(costs);
    pseudo_costs_ = PseudoCosts(costs);
    for (const Column& column : program_.columns) bounds_.push_back(column.range(store));
    if (program_.objective) first_range_ = bounds_[program_.objective->column];
    simplex_.emplace(program_, std::move(costs));
  }

  /// If just one row has the objective, and says what it equals, that row gives the costs.
  void read_costs(std::vector<double>& costs) {
    const auto [objective, sign] = program_.objective.value();
    std::vector<Inequality::Multiple> having;
    for (std::uint32_t r = 0; r < program_.rows.size(); ++r) {
      for (const auto [column, factor] : program_.rows[r].entries) {
        if (column == objective)
          having.emplace_back(r, static_cast<double>(-sign) / static_cast<double>(factor));
      }
    }
    if (having.size() != 1 || !program_.rows[having[0].first].is_equation) {
      costs[objective] = static_cast<double>(sign);
      return;
    }
    definition_ = having[0];
    in_use_[having[0].first] = true;
    for (const auto [column, factor] : program_.rows[having[0].first].entries) {
      if (column != objective) costs[column] = having[0].second * static_cast<double>(factor);
    }
  }

  [[nodiscard]] Value least_cost(const Store& store) const {
    if (!program_.objective) return 0;
    const Interval range = program_.columns[program_.objective->column].range(store);
    return program_.objective->factor > 0 ? range.min : -range.max;
  }

  /// Returns whether the last solution is of this branch, and within the bounds.
  bool read_bounds(const Store& store) {
    bool holds = solves_ > 0 && solved_.get() == solves_;
    const auto values = simplex_->values();
    for (std::uint32_t i = 0; i < bounds_.size(); ++i) {
      bounds_[i] = program_.columns[i].range(store);
      if (program_.objective && i == program_.objective->column) continue;
      holds = holds && values[i] > static_cast<double>(bounds_[i].min) - tolerance &&
              values[i] < static_cast<double>(bounds_[i].max) + tolerance;
    }
    work_ += bounds_.size() / 4;
    return holds;
  }

  /// At the root it goes on longer, and again after each restart.
  Simplex::Outcome solve(const Store& store) {
    const bool at_root = store.level() == 0;
    const auto end = work_ + (at_root ? 2'000'000 : 200'000);
    if (at_root && simplex_->rows().size() > 100 + lean_rows_ * 3 / 2) drop_rows();
    // The objective keeps its first bounds, or the dual values would only say that it has new ones.
    auto bounds = bounds_;
    if (program_.objective) bounds[program_.objective->column] = first_range_;
    for (int round = 1;; ++round) {
      const auto before = iterations_;
      const auto outcome = simplex_->solve(bounds, 500, iterations_);
      spend(iterations_ - before);
      if (outcome == Simplex::Outcome::infeasible || work_ > end || store.stopping())
        return outcome;
      if (outcome == Simplex::Outcome::unfinished) continue;
      if (round >= (at_root ? 200 : 4) || !add_broken_rows()) return outcome;
    }
  }

  void drop_rows() {
    for (const auto row : simplex_->drop_slack_rows()) in_use_[row] = false;
    lean_rows_ = simplex_->rows().size();
  }

  /// The worst of them, for their length.
  bool add_broken_rows() {
    constexpr std::size_t most_at_once = 500;
    constexpr std::size_t most_rows = 1 << 19;
    const auto values = simplex_->values();
    std::vector<std::pair<double, std::uint32_t>> broken;
    const auto check = [&](std::uint32_t r) {
      const Row& row = program_.rows[r];
      double excess = -static_cast<double>(row.bound);
      double squares = 1e-9;
      for (const auto [column, factor] : row.entries) {
        excess += static_cast<double>(factor) * values[column];
        squares += static_cast<double>(factor) * static_cast<double>(factor);
      }
      work_ += row.entries.size() / 16;
      excess = (row.is_equation ? std::abs(excess) : excess) / std::sqrt(squares);
      if (excess > 10 * tolerance) broken.emplace_back(row.is_equation ? -HUGE_VAL : -excess, r);
    };
    for (std::uint32_t r = 0; r < in_use_.size(); ++r) {
      if (!in_use_[r]) check(r);
    }
    work_ += in_use_.size() / 8;
    for (const Tour& tour : program_.tours) {
      if (in_use_.size() > most_rows || cut_entries_ > 4 * LinearProgram::max_entries) break;
      work_ += tour.arcs.size() * tour.arcs.size() * tour.arcs.size() / 8;
      for (Row& cut : tour.cuts(values)) {
        if (cut.entries.empty() || !known_cuts_.insert(fingerprint(cut)).second) continue;
        cut_entries_ += cut.entries.size();
        program_.rows.push_back(std::move(cut));
        in_use_.push_back(false);
        check(static_cast<std::uint32_t>(in_use_.size() - 1));
      }
    }
    std::ranges::sort(broken);
    std::vector<std::uint32_t> rows;
    for (const auto& [rank, row] : std::span(broken).first(std::min(broken.size(), most_at_once))) {
      in_use_[rows.emplace_back(row)] = true;
    }
    if (!rows.empty()) simplex_->add_rows(rows);
    return !rows.empty();
  }

  /// A clash only loses a cut.
  static std::uint64_t fingerprint(const Row& row) {
    auto sum = static_cast<std::uint64_t>(row.bound);
    for (const Entry& entry : row.entries) sum = Random(sum + entry.column).next();
    return sum;
  }

  Inequality derive(Simplex::Outcome outcome, double sign) {
    std::vector<Inequality::Multiple> multiples;
    for (auto row = simplex_->rows().begin();
         const double multiplier : simplex_->multipliers(outcome)) {
      if (multiplier != 0) multiples.emplace_back(*row, sign * multiplier);
      ++row;
    }
    if (definition_ && outcome != Simplex::Outcome::infeasible) multiples.push_back(*definition_);
    work_ += bounds_.size();
    return {program_, multiples};
  }

  bool prune(Store& store) {
    Consequences found = inequality_.apply(program_.columns, bounds_, store);
    work_ += bounds_.size() / 4 + 4 * found.premises.size();
    if (found.conclusions.empty()) return true;
    const Hint node = consequences_.add(store, found);
    for (Hint i = 0; const auto& conclusion : found.conclusions) {
      const Hint hint = notes_.add(store, {node, i++});
      if (conclusion.atom ? !store.impose(*conclusion.atom, hint) : !store.fail(hint)) return false;
    }
    return true;
  }

  void learn_cost(const Store& store) {
    if (store.level() != std::exchange(branch_level_, 0) || store.level() == 0) return;
    pseudo_costs_.record(branch_.column, branch_.above, up_,
                         std::max(simplex_->cost() - cost_before_, 0.0));
  }

  const Model& model_;
  bool started_ = false;
  LinearProgram program_;
  std::optional<Simplex> simplex_;
  /// The multiple of a row that turns the costs into the objective.
  std::optional<Inequality::Multiple> definition_;
  std::vector<bool> in_use_;
  std::size_t lean_rows_ = 0;
  std::unordered_set<std::uint64_t> known_cuts_;
  std::size_t cut_entries_ = 0;
  std::vector<Interval> bounds_;
  Interval first_range_;

  /// Solutions are numbered. The simplex holds the last, and `solved_` is the last of this branch.
  std::int64_t solves_ = 0;
  Trailed solved_;
  Inequality inequality_;
  Notes<Consequences> consequences_;
  /// Each pruning is one conclusion of those.
  Notes<std::pair<Hint, Hint>> notes_;

  PseudoCosts pseudo_costs_;
  /// The last suggestion, until its node is solved.
  Branch branch_;
  bool up_ = false;
  std::uint32_t branch_level_ = 0;
  double cost_before_ = 0;

  std::uint64_t probing_work_ = 0;
  Value gain_ = 0;
  std::uint64_t iterations_ = 0;
  std::uint64_t work_ = 0;
};

}  // namespace

std::unique_ptr<Guide> linear_relaxation(const Model& model) {
  return std::make_unique<Relaxation>(model);
}

}  // namespace csp::detail
