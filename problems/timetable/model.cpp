#include "problems/timetable/model.hpp"

#include <algorithm>
#include <bit>

#include "problems/common/error.hpp"
#include "problems/timetable/detail/conflicts.hpp"

namespace ferz::timetable {
namespace {

/// Gathers the hard or the soft rules into one term for each kind.
class RuleBatch {
 public:
  RuleBatch(const Problem& problem, const std::vector<csp::Piece>& pieces)
      : problem_(problem), pieces_(pieces), grid_(grid(problem)) {}

  void add(const Preference& rule, Cost weight) {
    const auto weighted = [&](std::vector<Cost> prices, csp::Value size) {
      if (!prices.empty()) prices.resize(size);
      for (Cost& price : prices) {
        if (__builtin_mul_overflow(price, weight, &price)) throw Error("a price is too large");
      }
      return prices;
    };
    for (const Index event : rule.events) {
      prices_.push_back({pieces_[event].var, weighted(rule.periods, grid_.rows()),
                         weighted(rule.rooms, grid_.columns)});
    }
  }

  void add(const Variety& rule, Cost weight) {
    csp::Variety group{.least = rule.least, .most = rule.most, .weight = weight};
    for (const Index event : rule.events) group.vars.push_back(pieces_[event].var);
    (rule.of == Variety::Of::days ? days_ : rooms_).push_back(std::move(group));
  }

  void add(const Isolation& rule, Cost weight) {
    auto& group = isolated_.emplace_back(csp::PieceGroup{.weight = weight});
    for (const Index event : problem_.resources[rule.resource].events) {
      group.pieces.push_back(pieces_[event]);
    }
  }

  void add(const Proximity& rule, Cost weight) {
    std::vector<csp::WeightedPair> pairs;
    for (const auto& [first, second, shared] : detail::conflicts(problem_, rule.resources)) {
      pairs.push_back({pieces_[first].var, pieces_[second].var,
                       shared * std::clamp<Cost>(weight, -1, csp::max_weight + 1)});
    }
    distances_.push_back(csp::distance_costs(grid_, csp::Axis::row, pairs, rule.by_distance));
  }

  void allow_unplaced(Index event, Cost cost) {
    prices_.push_back({.var = pieces_[event].var, .off_grid = cost});
  }

  /// The cheapest to evaluate come first, since a move that they reject goes no further.
  [[nodiscard]] std::vector<csp::CostTermPtr> terms() const {
    std::vector<csp::CostTermPtr> terms;
    if (!prices_.empty()) terms.push_back(csp::cell_costs(grid_, prices_));
    if (!rooms_.empty()) terms.push_back(csp::variety_costs(grid_, csp::Axis::column, rooms_));
    if (!days_.empty()) terms.push_back(csp::variety_costs(grid_, csp::Axis::band, days_));
    if (!isolated_.empty()) {
      terms.push_back(csp::pattern_costs(grid_, isolated_, [](std::uint64_t busy) {
        return std::popcount(busy & ~(busy << 1) & ~(busy >> 1));
      }));
    }
    terms.insert(terms.end(), distances_.begin(), distances_.end());
    return terms;
  }

 private:
  const Problem& problem_;
  const std::vector<csp::Piece>& pieces_;
  csp::Grid grid_;
  std::vector<csp::CellPrices> prices_;
  std::vector<csp::Variety> days_;
  std::vector<csp::Variety> rooms_;
  std::vector<csp::PieceGroup> isolated_;
  std::vector<csp::CostTermPtr> distances_;
};

/// The periods from which the event fits in its day, and occupies only periods that it may.
std::vector<bool> starts_of(const Problem& problem, const Event& event) {
  std::vector<bool> starts(problem.periods());
  int run = 0;
  for (int period = problem.periods() - 1; period >= 0; --period) {
    if ((period + 1) % problem.periods_per_day == 0) run = 0;
    run = event.periods.empty() || event.periods[period] ? run + 1 : 0;
    starts[period] = run >= event.length;
  }
  return starts;
}

std::vector<bool> columns_for(const Problem& problem, const Event& event, csp::Value columns) {
  std::vector<bool> allowed(columns, !event.needs_room);
  for (std::size_t room = 0; room < problem.rooms.size(); ++room) {
    allowed[room] = event.needs_room && (event.rooms.empty() || event.rooms[room]);
  }
  return allowed;
}

}  // namespace

csp::Grid grid(const Problem& problem) {
  const bool roomless = std::any_of(problem.events.begin(), problem.events.end(),
                                    [](const Event& event) { return !event.needs_room; });
  return {problem.days, problem.periods_per_day,
          std::ssize(problem.rooms) + (roomless || problem.rooms.empty() ? 1 : 0)};
}

csp::Model model(const Problem& problem) {
  validate(problem);
  const csp::Grid cells = grid(problem);
  csp::Model model;
  model.set_grid(cells);
  std::vector<csp::Piece> pieces;
  RuleBatch hard(problem, pieces);
  RuleBatch soft(problem, pieces);
  for (const Event& event : problem.events) {
    const csp::Var var = model.int_var(0, cells.cells() - (event.unplaced_cost ? 0 : 1));
    pieces.push_back({var, event.length});
    model.add(csp::confine(cells, var, starts_of(problem, event),
                           columns_for(problem, event, cells.columns)));
    if (event.unplaced_cost) soft.allow_unplaced(var.index(), *event.unplaced_cost);
  }
  std::vector<std::pair<Index, Index>> pairs;
  for (const auto& conflict : detail::conflicts(problem)) {
    pairs.emplace_back(conflict.first, conflict.second);
  }
  model.add(csp::keep_apart(cells, pieces, std::move(pairs), std::ssize(problem.rooms)));

  for (const Rule& rule : problem.rules) {
    RuleBatch& batch = rule.weight ? soft : hard;
    std::visit([&](const auto& what) { batch.add(what, rule.weight.value_or(1)); }, rule.what);
  }
  for (const auto& term : hard.terms()) model.add(csp::forbid(term));
  for (const auto& term : soft.terms()) model.add_cost(term);
  return model;
}

Timetable timetable_of(const Problem& problem, const csp::Solution& solution) {
  const csp::Grid cells = grid(problem);
  Timetable timetable(problem.events.size());
  for (std::size_t event = 0; event < timetable.size(); ++event) {
    const csp::Value cell = solution.values()[event];
    if (!cells.contains(cell)) continue;
    timetable[event] = Placement{static_cast<int>(cells.row(cell))};
    if (problem.events[event].needs_room) timetable[event]->room = cells.column(cell);
  }
  return timetable;
}

}  // namespace ferz::timetable
