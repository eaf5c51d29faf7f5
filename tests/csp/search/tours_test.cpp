#include <numeric>

#include "csp/core/detail/space.hpp"
#include "csp/local/detail/tour_search.hpp"
#include "csp/model/detail/access.hpp"
#include "csp/relaxation/detail/simplex.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/library_sample.hpp"

namespace {

/// Vans of one capacity, with random demands and distances. The seed also decides how the model
/// states the loads.
struct Fleet {
  Fleet(std::uint64_t seed, int customers, int vans, csp::Value capacity)
      : nodes(customers + vans), capacity(capacity), next(model.int_vars(nodes, 0, nodes - 1)) {
    csp::Random random(seed);
    const auto draw = [&](std::size_t count, std::uint64_t most) {
      support::Values values(count);
      for (auto& value : values) value = static_cast<csp::Value>(random.below(most + 1));
      return values;
    };
    demand = draw(customers, 6);
    csp::Expression length;
    for (const csp::Var to : next)
      length += csp::element(distance.emplace_back(draw(nodes, 30)), to);
    model.minimise(length);
    if (seed % 3 == 0) {
      model.add(csp::routes(next, demand, capacity));
      return;
    }
    model.add(csp::circuit(next));
    const auto load = model.int_vars(nodes, 0, capacity);
    // By the first way a load is what a van has brought, and by the second what it has yet to.
    for (int i = 0; i < customers; ++i) {
      for (int from = 0; from < nodes && seed % 3 == 1; ++from) {
        if (from != i) model.add(csp::implies(next[from] == i, load[i] >= load[from] + demand[i]));
      }
      if (seed % 3 == 2) model.add(csp::element(load, next[i]) >= load[i] + demand[i]);
    }
  }

  /// Of the tour from the last node through the others in this order. Nothing if a van overflows.
  [[nodiscard]] std::optional<csp::Value> length_of(const std::vector<int>& order) const {
    csp::Value total = distance[order.back()][nodes - 1];
    csp::Value carried = 0;
    for (int from = nodes - 1; const int to : order) {
      total += distance[std::exchange(from, to)][to];
      carried = to < std::ssize(demand) ? carried + demand[to] : 0;
      if (carried > capacity) return std::nullopt;
    }
    return total;
  }

  [[nodiscard]] std::optional<csp::Value> shortest() const {
    std::optional<csp::Value> best;
    std::vector<int> order(nodes - 1);
    std::iota(order.begin(), order.end(), 0);
    do {
      if (const auto length = length_of(order)) best = std::min(best.value_or(*length), *length);
    } while (std::ranges::next_permutation(order).found);
    return best;
  }

  /// The length of the best tour that ruin and recreate finds with so much work.
  [[nodiscard]] std::optional<csp::Value> annealed(std::uint64_t work) const {
    const csp::Budget budget;
    const csp::detail::Space root(csp::detail::registry_of(model), model.domains(), {}, {}, budget);
    csp::detail::TourSearch search(csp::detail::Arcs::of(model, root, budget).value(), 1);
    if (!search.advance(work)) return std::nullopt;
    const auto arcs = search.best();
    std::vector<int> order;
    for (auto at = arcs.back().value; at != nodes - 1; at = arcs[at].value)
      order.push_back(static_cast<int>(at));
    REQUIRE(std::ssize(order) == nodes - 1);
    const auto length = length_of(order);
    REQUIRE(length);
    return length;
  }

  int nodes;
  csp::Value capacity;
  csp::Model model;
  std::vector<csp::Var> next;
  support::Values demand;
  std::vector<support::Values> distance;
};

}  // namespace

TEST_CASE("the cuts of routes lose no tour, however the loads are stated", "[csp]") {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    CAPTURE(seed);
    const Fleet fleet(seed, 5, 3, 8);
    const auto result = csp::solve(fleet.model, {.relaxation = csp::detail::Simplex::available()});
    CHECK(result.bound == fleet.shortest());
  }
}

TEST_CASE("ruin and recreate keeps to the loads, and finds the shortest tour", "[csp]") {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    CAPTURE(seed);
    const Fleet fleet(seed, 6, 2, 12);
    CHECK(fleet.annealed(200'000) == fleet.shortest());
  }
  for (std::uint64_t seed = 0; seed < 3; ++seed) CHECK(Fleet(seed, 25, 5, 22).annealed(200'000));
}

TEST_CASE("a tour that breaks another constraint is no answer", "[csp]") {
  Fleet fleet(0, 9, 2, 22);
  const csp::Value free = *csp::solve(fleet.model).bound;
  fleet.model.add(fleet.model.objective()->term >= free + 20);
  CHECK(csp::describe_plan(fleet.model, csp::Goal::solve).find("ruin and recreate") !=
        std::string::npos);
  const auto result = csp::solve(fleet.model);
  CHECK(result.bound >= free + 20);
  CHECK(result.bound == csp::solve(fleet.model, {.method = csp::Method::search}).bound);
}
