#include "csp/local/detail/arcs.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "csp/local/detail/violation_state.hpp"
#include "csp/model/detail/rises.hpp"

namespace csp::detail {
namespace {

/// The largest that suits. One that is `routes` has the same positions as its own circuit.
std::optional<LibraryCall> tour_of(const Model& model) {
  constexpr std::size_t most_nodes = 500;
  std::optional<LibraryCall> best;
  std::size_t least_nodes = 6;
  for (const auto& constraint : model.constraints()) {
    LibraryCall call(*constraint);
    if (!call.is("circuit") && !call.is("routes")) continue;
    const std::size_t nodes = call.list(0).size();
    if (nodes < least_nodes || nodes > most_nodes) continue;
    least_nodes = call.is("routes") ? nodes + 1 : nodes;
    best = std::move(call);
  }
  return best;
}

bool has_arc(const Arcs& arcs, const Store& root, std::uint32_t from, std::uint32_t to) {
  return root.contains(arcs.next[from], to);
}

/// Takes one arc after another, and sees what the variables that are functions of others make of
/// it.
bool measure_costs(const Model& model, const Store& root, const Budget& budget, Arcs& arcs) {
  auto network = violation::Network::lower(model, budget);
  if (!network || network->rows.empty()) return false;
  // Arcs that form no tour may add up to a value that no tour has.
  for (const violation::Row& row : network->rows) {
    const bool is_total = row.output != violation::nobody && row.output_factor != 0;
    if (is_total) network->domains[row.output] = {-max_value, max_value};
  }
  violation::State state(std::move(*network));
  state.load({});
  const auto [objective, maximise] = model.objective().value();
  arcs.costs.assign(std::size_t{arcs.size()} * arcs.size(), HUGE_VAL);
  for (std::uint32_t from = 0; from < arcs.size() && !budget.stopped(); ++from) {
    const Term next = arcs.next[from];
    const auto costs = std::span(arcs.costs).subspan(arcs.arc(from, 0), arcs.size());
    if (state.network().definers[next.var().index()] != violation::nobody) return false;
    for (std::uint32_t to = 0; to < arcs.size(); ++to) {
      if (!has_arc(arcs, root, from, to)) continue;
      state.apply({next.var().index(), to - next.offset()});
      costs[to] =
          static_cast<double>(state.values()[objective.var().index()] * (maximise ? -1 : 1));
      state.undo({});
    }
    const double least = std::ranges::min(costs);
    for (double& cost : costs) {
      cost -= least;
      if (cost < HUGE_VAL) arcs.missing = std::max(arcs.missing, cost);
    }
  }
  arcs.missing *= arcs.size() + 1;
  for (double& cost : arcs.costs) cost = std::min(cost, arcs.missing);
  return arcs.missing > 0 && !budget.stopped();
}

void find_growths(const Model& model, const Store& root, const LibraryCall& call, Arcs& arcs) {
  // Label 0 is always 0. The loads of `routes` follow it, and then the variables that rise.
  const std::size_t loads = call.is("routes") ? call.list(1).size() : 0;
  arcs.labels = {{0, 0}};
  if (loads > 0) arcs.labels.resize(1 + loads, {0, call.operand(2).number});
  std::map<std::uint32_t, std::uint32_t> labels;
  const auto label_of = [&](Var var) {
    const auto [place, is_new] =
        labels.try_emplace(var.index(), static_cast<std::uint32_t>(arcs.labels.size()));
    if (is_new) arcs.labels.push_back({root.min(var), root.max(var)});
    return place->second;
  };
  const Rises rises(model, root);
  ByVariable<Arcs::Growth>::Entries growths;
  for (std::uint32_t from = 0; from < arcs.size() && !root.stopping(); ++from) {
    for (std::uint32_t to = 0; to < arcs.size(); ++to) {
      const auto add = [&](Arcs::Growth growth) {
        growths.emplace_back(arcs.arc(from, to), growth);
      };
      if (to < loads) add({1 + to, from < loads ? 1 + from : 0, call.list(1)[to].number});
      if (!has_arc(arcs, root, from, to)) continue;
      for (const Rise& rise : rises.of(atom(arcs.next[from], Relation::equal, to)))
        add({label_of(rise.to), rise.from ? label_of(*rise.from) : 0, rise.gain});
    }
  }
  arcs.growths = {arcs.costs.size(), growths};
}

}  // namespace

bool Arcs::fits(const Model& model) { return model.objective() && tour_of(model); }

std::optional<Arcs> Arcs::of(const Model& model, const Store& root, const Budget& budget) {
  const LibraryCall call = tour_of(model).value();
  Arcs arcs;
  for (const Operand& x : call.list(0)) arcs.next.push_back(x.term.value());
  if (!measure_costs(model, root, budget, arcs)) return std::nullopt;
  find_growths(model, root, call, arcs);
  return arcs;
}

}  // namespace csp::detail
