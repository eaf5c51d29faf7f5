#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/grid_graph.hpp>

#include "problems/colouring/check.hpp"
#include "problems/colouring/colour.hpp"
#include "problems/colouring/detail/cliques.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/data.hpp"
#include "tests/support/sample.hpp"

namespace {

namespace colouring = ferz::colouring;

bool is_valid(const colouring::Graph& graph, const colouring::Result& result) {
  const colouring::NamedGraph named{graph, std::vector<std::string>(graph.size()), {}};
  return result.colouring && faults(named, *result.colouring).empty() &&
         colouring::colours_used(*result.colouring) == result.colours &&
         std::ranges::all_of(*result.colouring, [&](auto c) { return c <= result.colours; });
}

std::size_t colourings_by_brute_force(std::size_t size, const std::vector<colouring::Edge>& edges,
                                      int colours) {
  support::Sample sample;
  for (std::size_t v = 0; v < size; ++v) sample.add_var(1, colours);
  for (const auto& [a, b] : edges) {
    if (a != b) sample.add_all_different({a, b}, {0, 0});
  }
  return sample.brute_force().size();
}

/// Mycielski's construction, which adds no triangle and needs one colour more.
void grow_mycielski(colouring::Vertex& size, std::vector<colouring::Edge>& edges) {
  for (const auto& [a, b] : std::vector(edges)) {
    edges.insert(edges.end(), {{a, size + b}, {b, size + a}});
  }
  for (colouring::Vertex v = 0; v < size; ++v) edges.emplace_back(size + v, 2 * size);
  size = 2 * size + 1;
}

}  // namespace

TEST_CASE("random graphs agree with brute force in each method", "[problems]") {
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    CAPTURE(seed);
    csp::Random random(seed);
    const std::size_t size = 1 + random.below(9);
    std::vector<colouring::Edge> edges(random.below(size * size / 2 + 1));
    for (auto& edge : edges) edge = {random.below(size), random.below(size)};
    const colouring::Graph graph(size, edges);
    const std::vector<csp::Options> ways{
        {}, {csp::Method::packed}, {.strategy = csp::strategy("fc")}};

    std::uint32_t fewest = 0;
    for (bool enough = false; !enough; fewest += enough ? 0 : 1) {
      const auto expected = colourings_by_brute_force(size, edges, static_cast<int>(fewest));
      enough = expected > 0;
      for (const auto& options : ways) {
        REQUIRE(count(graph, fewest, options).solutions == expected);
        const auto result = colour(graph, fewest, options);
        REQUIRE((enough ? is_valid(graph, result) : result.status == csp::Status::infeasible));
      }
    }
    for (const auto& options : ways) {
      const auto best = minimise(graph, options);
      REQUIRE(is_valid(graph, best));
      REQUIRE(best.status == csp::Status::optimal);
      REQUIRE(best.colours == fewest);
    }
  }
}

TEST_CASE("any Boost graph is coloured", "[problems]") {
  boost::adjacency_list<boost::setS, boost::listS, boost::directedS> petersen;
  std::vector<decltype(petersen)::vertex_descriptor> v(10);
  for (auto& vertex : v) vertex = add_vertex(petersen);
  for (int i = 0; i < 5; ++i) {
    add_edge(v[i], v[(i + 1) % 5], petersen);
    add_edge(v[i], v[5 + i], petersen);
    add_edge(v[5 + i], v[5 + (i + 2) % 5], petersen);
  }
  CHECK(colouring::count(petersen, 3).solutions == 120);
  CHECK(colouring::minimise(petersen).colours == 3);
  CHECK(colouring::minimise(boost::grid_graph<2>(boost::array<std::size_t, 2>{4, 5})).colours == 2);
}

TEST_CASE("counts are exact where the graph falls apart", "[problems]") {
  CHECK(count(colouring::Graph(100), 3).solutions.to_string() ==
        "515377520732011331036461129765621272702107522001");
  std::vector<colouring::Edge> squares(80);
  for (colouring::Vertex v = 0; v < 80; ++v) squares[v] = {v, v / 4 * 4 + (v + 1) % 4};
  CHECK(count(colouring::Graph(80, squares), 3).solutions ==
        csp::Count::product(std::vector<csp::Count>(20, 18)));
  // A cycle of four has (k - 1)^4 + (k - 1) colourings.
  squares.resize(4);
  CHECK(count(colouring::Graph(4, squares), 1001).solutions == 1'000'000'001'000);
  CHECK(minimise(colouring::Graph()).status == csp::Status::optimal);
}

TEST_CASE("there is a valid colouring under any limit", "[problems]") {
  const colouring::Graph cycle(5, {{0, 1}, {1, 2}, {2, 3}, {3, 4}, {4, 0}});
  const auto hurried = minimise(cycle, {.limits = {.time = std::chrono::seconds(0)}});
  CHECK(is_valid(cycle, hurried));
  CHECK(hurried.status == csp::Status::solved);
  CHECK(hurried.lower_bound == 2);
  CHECK(colour(cycle, 2, {.limits = {.steps = 0}}).status == csp::Status::unknown);
}

TEST_CASE("no bound contradicts the published ones, and none is worse than DSATUR",
          "[slow][data]") {
  for (const auto& row : support::public_table("colouring/known.csv")) {
    CAPTURE(row.at("graph"));
    const auto figure = [&](const char* name) { return std::stoul(row.at(name)); };
    auto file = ferz::open_input(support::public_data("colouring/" + row.at("graph") + ".col"));
    ferz::Lines lines(file, row.at("graph"));
    const auto named = colouring::read_graph(lines);
    CHECK(named.graph.size() == figure("vertices"));
    CHECK(named.graph.edge_count() == figure("edges"));
    CHECK(named.warnings.size() == (row.at("graph") == "homer" ? 1 : 0));

    const auto result = minimise(named.graph, {.limits = {.steps = 60'000}});
    CHECK(is_valid(named.graph, result));
    CHECK(result.lower_bound <= figure("best_known"));
    CHECK(result.colours <= figure("dsatur"));
    if (figure("known_optimal") == 1) CHECK(result.colours >= figure("best_known"));
    if (figure("greedy_clique") == figure("dsatur")) CHECK(result.status == csp::Status::optimal);
  }
}

TEST_CASE("local search finds a colouring that was planted", "[problems]") {
  csp::Random random(1);
  std::vector<colouring::Edge> edges;
  for (colouring::Vertex a = 0; a < 150; ++a) {
    for (colouring::Vertex b = 0; b < a; ++b) {
      if (a % 6 != b % 6 && random.below(4) == 0) edges.emplace_back(a, b);
    }
  }
  const colouring::Graph graph(150, edges);
  CHECK(minimise(graph, {.first_valid = true}).colours > 8);
  const auto result = colour(graph, 6, {.method = csp::Method::local});
  CHECK(is_valid(graph, result));
  CHECK(result.colours == 6);
  CHECK(result.stats.nodes == 0U);

  const colouring::Graph cycle(5, {{0, 1}, {1, 2}, {2, 3}, {3, 4}, {4, 0}});
  const auto unproven = minimise(cycle, {.method = csp::Method::local}, 1000);
  CHECK(unproven.status == csp::Status::solved);
  CHECK(unproven.colours == 3);
}

TEST_CASE("the Mycielski bound never exceeds the chromatic number", "[problems]") {
  int beyond_cliques = 0;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    csp::Random random(seed);
    colouring::Vertex size = 3 + seed % 2;
    std::vector<colouring::Edge> edges{{0, 1}, {1, 2}, {random.below(size), random.below(size)}};
    grow_mycielski(size, edges);
    random.shuffle(edges);
    edges.resize(edges.size() - random.below(3));
    for (auto left = random.below(seed % 4 * 6 + 1); left > 0; --left) {
      edges.emplace_back(random.below(size), random.below(size));
    }
    std::erase_if(edges, [](auto edge) { return edge.first == edge.second; });
    const colouring::Graph graph(size, edges);
    const auto bound = colouring::detail::mycielski_bound(graph);
    REQUIRE(colourings_by_brute_force(size, edges, static_cast<int>(bound) - 1) == 0);
    const auto cliques = greedy_cliques(graph, colouring::detail::Peeling(graph));
    beyond_cliques += bound > cliques.front().size() ? 1 : 0;
  }
  CHECK(beyond_cliques > 5);
}

TEST_CASE("the bound undoes all of a Mycielski graph", "[problems]") {
  colouring::Vertex size = 2;
  std::vector<colouring::Edge> edges{{0, 1}};
  for (std::uint32_t colours = 3; colours <= 9; ++colours) {
    grow_mycielski(size, edges);
    CHECK(colouring::detail::mycielski_bound(colouring::Graph(size, edges)) == colours);
  }
}
