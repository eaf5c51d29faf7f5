#include "csp/detail/plan.hpp"

#include <map>
#include <numeric>
#include <set>

#include "csp/parallel/detail/ledger.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sample.hpp"
#include "tests/support/targets.hpp"

namespace {

using csp::detail::Kernel;
using support::board;

/// Nothing where the kernel does not fit.
std::optional<csp::CountResult> count_with(Kernel kernel, const csp::Model& model,
                                           unsigned threads) {
  using csp::detail::Form;
  csp::Budget budget;
  const Form form = std::get<Form>(Form::lower(model, budget));
  const auto fit = choose_kernel(form, model.variables(), {kernel}, true, budget);
  const auto* packing = std::get_if<0>(&fit);
  if (packing == nullptr) return std::nullopt;
  return packed_count(form, verify_symmetries(model, form, budget), *packing, {budget, threads});
}

csp::Model latin_squares(int n) {
  csp::Model model = support::latin_square(n);
  model.add_symmetry([n](csp::Choice c) { return csp::Choice{c.var, c.value % n + 1}; });
  return model;
}

/// Makes one variable a function of another, in one of the ways to say so.
void add_function(support::Sample& sample, std::size_t from, std::size_t to, csp::Random& random) {
  const csp::Var x = sample.vars[from];
  const csp::Var y = sample.vars[to];
  const auto c = static_cast<csp::Value>(random.below(3));
  const auto add = [&](csp::ConstraintPtr constraint, auto image) {
    sample.add(std::move(constraint), std::max(from, to),
               [=](const support::Values& v) { return v[to] == image(v[from]); });
  };
  const auto size = static_cast<csp::Value>(sample.model.domains()[to].size());
  if (const auto kind = random.below(4); kind == 0) {
    add(csp::to_constraint(y == x + (c - 1)), [=](csp::Value v) { return v + c - 1; });
  } else if (kind == 1) {
    const auto image = [=](csp::Value v) { return (v * v + c) % size; };
    add(csp::predicate({x, y}, [=](auto v) { return v[1] == image(v[0]); }), image);
  } else if (size == 2) {
    add(csp::iff(y == 1, x <= c), [=](csp::Value v) { return v <= c ? 1 : 0; });
  } else {
    add(csp::modulo(x + c, size, y), [=](csp::Value v) { return (v + c) % size; });
  }
}

/// Views in chains, all-differents that repeat variables, rows of Booleans, and atoms on any.
support::Sample random_viewed_model(std::uint64_t seed) {
  csp::Random random(seed);
  support::Sample sample;
  std::vector<std::size_t> order(4 + random.below(4));
  std::iota(order.begin(), order.end(), 0);
  std::vector<std::size_t> bits;
  for (const auto i : order) {
    const bool is_bit = random.below(5) < 2;
    sample.add_var(0, is_bit ? 1 : 2 + static_cast<csp::Value>(random.below(3)));
    if (is_bit) bits.push_back(i);
  }
  random.shuffle(order);
  for (std::size_t i = 2; i < order.size(); ++i) {
    if (random.below(2) == 0) add_function(sample, order[random.below(i)], order[i], random);
  }
  for (auto left = 1 + random.below(2); left > 0; --left) {
    std::vector<std::size_t> indices;
    support::Values offsets;
    for (auto terms = 2 + random.below(3); terms > 0; --terms) {
      indices.push_back(random.below(order.size()));
      offsets.push_back(static_cast<csp::Value>(random.below(4)));
    }
    sample.add_all_different(indices, offsets);
  }
  for (auto left = random.below(3); left > 0 && bits.size() > 1; --left) {
    random.shuffle(bits);
    const std::vector row(bits.begin(), bits.begin() + 2 + random.below(bits.size() - 1));
    csp::Linear sum;
    for (const auto i : row) sum += sample.vars[i];
    const int least = static_cast<int>(random.below(2));
    sample.add(least == 1 ? csp::to_constraint(sum == 1) : csp::to_constraint(sum <= 1),
               std::ranges::max(row), [=](const support::Values& v) {
                 const auto ones = std::ranges::count_if(row, [&](auto i) { return v[i] == 1; });
                 return least <= ones && ones <= 1;
               });
  }
  if (random.below(2) == 0) {
    sample.add_unary(order.back(), csp::Relation(random.below(2) * random.below(4)), 1);
  }
  return sample;
}

/// A Boolean for each turn of a few shapes on two rings. Each place of the first ring is covered
/// once, and each of the second at most once.
struct RingCover {
  explicit RingCover(std::uint64_t seed) {
    csp::Random random(seed);
    size = 3 + static_cast<unsigned>(random.below(6));
    for (auto left = 2 + random.below(3); left > 0; --left) {
      std::vector<unsigned> places(1 + random.below(3));
      for (auto& place : places) place = random.below(random.below(4) == 0 ? 2 * size : size);
      // A pair is its own mirror image, so a reflection can keep the options of a place.
      if (seed % 2 == 0) places = {(size - places[0] % size) % size, places[0] % size};
      for (unsigned turn = 0; turn < size; ++turn) {
        shapes.push_back(0);
        for (const auto place : places) shapes.back() |= 1U << turned(place, turn);
      }
    }
    used = model.bool_vars(shapes.size());
    for (unsigned place = 0; place < 2 * size; ++place) {
      csp::Linear sum;
      for (std::size_t i = 0; i < shapes.size(); ++i) {
        if ((shapes[i] >> place & 1) != 0) sum += used[i];
      }
      model.add(place < size ? csp::to_constraint(sum == 1) : csp::to_constraint(sum <= 1));
    }
    model.add_symmetry([this](csp::Choice c) {
      return csp::Choice{used[turned(c.var.index(), 1)], c.value};
    });
    extend(0, 0, 0);
  }

  [[nodiscard]] unsigned turned(unsigned place, unsigned turn) const {
    return place / size * size + (place + turn) % size;
  }

  void extend(unsigned next, unsigned covered, std::uint64_t chosen) {
    if (next < shapes.size()) {
      extend(next + 1, covered, chosen);
      if ((covered & shapes[next]) != 0) return;
      extend(next + 1, covered | shapes[next], chosen | std::uint64_t{1} << next);
    } else if (std::countr_one(covered) >= static_cast<int>(size)) {
      ++solutions;
      std::vector<std::uint64_t> images(size);
      for (unsigned i = 0; i < shapes.size() * size; ++i) {
        images[i % size] |= (chosen >> i / size & 1) << turned(i / size, i % size);
      }
      classes += chosen == std::ranges::min(images) ? 1 : 0;
    }
  }

  unsigned size;
  std::vector<unsigned> shapes;
  csp::Model model;
  std::vector<csp::Var> used;
  std::uint64_t solutions = 0;
  std::uint64_t classes = 0;
};

/// Counts by the fine units that a recipe of the cover kernel gives when it is read back.
csp::Count count_by_recalled_covers(const csp::Model& model) {
  using csp::detail::Form;
  csp::Budget budget;
  const Form form = std::get<Form>(Form::lower(model, budget));
  const auto symmetries = verify_symmetries(model, form, budget);
  const auto fit = choose_kernel(form, model.variables(), {Kernel::cover}, true, budget);
  const auto job = packed_job(form, symmetries, std::get<0>(fit), {true}, {budget});
  const auto recipe = job->recipe();
  const auto again = packed_job(form, symmetries, std::get<0>(fit), {true, &recipe}, {budget});
  REQUIRE(cut_digest(*again) == cut_digest(*job));
  return run_job(*again, {budget}).solutions;
}

}  // namespace

TEST_CASE("brute force, search and each kernel agree on every target", "[csp]") {
  int joined = 0;
  int symmetric = 0;
  int in_lanes = 0;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    const auto sample = support::random_packable_model(seed);
    const auto expected = sample.brute_force();
    const auto threads = static_cast<unsigned>(1 + seed % 4);
    REQUIRE(csp::count(sample.model, {csp::Method::search, threads}).solutions == expected.size());
    support::on_every_target([&] {
      REQUIRE(count_with(Kernel::frontier, sample.model, threads).value().solutions ==
              expected.size());
      REQUIRE(support::listed(sample.model, {csp::Method::packed, threads}) == expected);
      if (const auto lanes = count_with(Kernel::lanes, sample.model, threads)) {
        REQUIRE(lanes->solutions == expected.size());
        in_lanes += lanes->stats.kernel == "lanes" ? 1 : 0;
      }
      const auto split = count_with(Kernel::split_join, sample.model, threads);
      if (!split) return;
      REQUIRE(split->solutions == expected.size());
      joined += split->stats.kernel == "split-join" ? 1 : 0;
      symmetric += split->stats.symmetries > 1 ? 1 : 0;
    });
  }
  CHECK(joined > 100);
  CHECK(in_lanes > 100);
  CHECK(symmetric > 30);
}

TEST_CASE("the kernels agree on boards that fill their buffers and use symmetries", "[csp]") {
  const std::vector<support::Sample> boards{board(12, 12, {0, 1, -1}), board(11, 11, {0, 1}),
                                            board(11, 11, {0, 2, -2}), board(8, 11, {0, 1, -1}),
                                            board(9, 11, {0, 1, -2})};
  for (const auto& sample : boards) {
    CAPTURE(&sample - boards.data());
    const auto expected = csp::count(sample.model, {csp::Method::search}).solutions;
    unsigned threads = 0;
    support::on_every_target([&] {
      ++threads;
      CHECK(count_with(Kernel::frontier, sample.model, threads).value().solutions == expected);
      CHECK(count_with(Kernel::split_join, sample.model, 5 - threads % 4).value().solutions ==
            expected);
    });
  }
}

TEST_CASE("the join is right on every target where it sorts patterns into blocks", "[slow]") {
  support::on_every_target([] {
    CHECK(count_with(Kernel::split_join, board(16, 16, {0, 1, -1}).model, 2)->solutions ==
          14772512);
    // One family of diagonals, as a bit-mask recursion counts it, and plain permutations.
    CHECK(count_with(Kernel::split_join, board(14, 14, {0, 1}).model, 3)->solutions == 367854835);
    CHECK(count_with(Kernel::split_join, board(14, 14, {0}).model, 2)->solutions == 87178291200);
  });
}

TEST_CASE("listing keeps its order across units and threads", "[csp]") {
  const auto sample = board(11, 11, {0, 1, -1});
  const auto expected =
      support::listed(sample.model, {.method = csp::Method::search, .lexicographic = true});
  unsigned threads = 0;
  support::on_every_target([&] {
    CHECK(support::listed(sample.model, {csp::Method::packed, ++threads}) == expected);
  });
}

TEST_CASE("listing starts at once however many solutions follow", "[csp]") {
  const auto first_few = [](const csp::Model& model, csp::Method method) {
    std::vector<support::Values> found;
    const auto keep = [&](const csp::Solution& s) {
      found.emplace_back(s.values().begin(), s.values().end());
      return found.size() < 500;
    };
    csp::solutions(model, keep, {.method = method, .lexicographic = true});
    return found;
  };
  for (const auto& model :
       {latin_squares(7), board(40, 40, {0}).model, board(20, 60, {0, 1}).model}) {
    CHECK(first_few(model, csp::Method::packed) == first_few(model, csp::Method::search));
  }
}

TEST_CASE("Latin squares count on the packed path", "[csp]") {
  const auto result = csp::count(latin_squares(5));
  CHECK(result.solutions == 161280);
  CHECK(result.stats.method == csp::Method::packed);
  CHECK(result.stats.symmetries == 5);
}

TEST_CASE("classes are the orbits of the symmetries that hold", "[csp]") {
  for (const auto& slopes : {std::vector{0, 1, -1}, {0, 1}, {0}, {0, 2, -2}}) {
    auto sample = board(7, 7, slopes);
    sample.add_unary(0, csp::Relation::not_equal, 1);
    sample.add_unary(6, csp::Relation::not_equal, 7);
    const auto all = sample.brute_force();
    const std::set<support::Values> solutions(all.begin(), all.end());
    const auto turn = [](const support::Values& values, int way) {
      support::Values image(7);
      for (int row = 0; row < 7; ++row) {
        const csp::Value r = (way & 1) != 0 ? 6 - row : row;
        const csp::Value c = (way & 2) != 0 ? 7 - values[row] : values[row] - 1;
        image[(way & 4) != 0 ? c : r] = 1 + ((way & 4) != 0 ? r : c);
      }
      return image;
    };
    auto least = solutions;
    for (int way = 1; way < 8; ++way) {
      const auto holds = [&](const auto& s) { return solutions.contains(turn(s, way)); };
      if (!std::all_of(all.begin(), all.end(), holds)) continue;
      std::erase_if(least, [&](const auto& s) { return turn(s, way) < s; });
    }
    REQUIRE(least.size() < all.size());
    for (const auto method : {csp::Method::search, csp::Method::packed}) {
      const csp::Options options{.method = method, .lexicographic = true, .up_to_symmetry = true};
      CHECK(csp::count(sample.model, options).solutions == least.size());
      CHECK(support::listed(sample.model, options) == std::vector(least.begin(), least.end()));
    }
  }
}

TEST_CASE("views, repeated variables and rows of Booleans count as brute force does", "[csp]") {
  std::map<std::string, int> ran;
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    CAPTURE(seed);
    auto sample = random_viewed_model(seed);
    const auto expected = sample.brute_force();
    // It seldom holds.
    sample.model.add_symmetry([&](csp::Choice c) {
      return csp::Choice{c.var, sample.model.domains()[c.var.index()].max - c.value};
    });
    const unsigned threads = seed % 30 == 0 ? 3 : 1;
    for (const auto kernel : {Kernel::split_join, Kernel::frontier, Kernel::lanes, Kernel::cover}) {
      const auto result = count_with(kernel, sample.model, threads);
      REQUIRE((result || kernel != Kernel::cover));
      if (!result) continue;
      REQUIRE(result->solutions == expected.size());
      ++ran[std::string(result->stats.kernel)];
    }
    REQUIRE(csp::count(sample.model, {.threads = threads}).solutions == expected.size());
    REQUIRE(csp::count(sample.model, {csp::Method::packed, 1}).solutions == expected.size());
    REQUIRE(support::listed(sample.model, {.threads = 1, .lexicographic = true}) == expected);

    std::set<support::Values> starts;
    for (const auto& values : expected) starts.emplace(values.begin(), values.end() - 2);
    csp::Options shown{.threads = 1};
    shown.distinct.emplace(sample.vars.begin(), sample.vars.end() - 2);
    REQUIRE(csp::count(sample.model, shown).solutions == starts.size());
  }
  CHECK(ran["cover"] > 300);
  CHECK(ran["lanes"] > 30);
}

TEST_CASE("a given view ties nothing to the variable that it follows", "[csp]") {
  csp::Model model;
  const auto x = model.int_vars(3, 0, 5);
  model.add(csp::modulo(x[0], 3, x[1]));
  model.add(x[1] == 1);
  model.add(x[1] != x[2]);
  CHECK(csp::count(model, {csp::Method::packed}).solutions == 2 * 5);
}

TEST_CASE("a long chain of views is left to the search", "[csp]") {
  for (const bool rising : {false, true}) {
    csp::Model model;
    auto x = model.int_vars(5000, 0, 2);
    if (!rising) std::ranges::reverse(x);
    for (std::size_t i = 1; i < x.size(); ++i) model.add(x[i] == x[i - 1]);
    const auto result = csp::count(model, {.threads = 1});
    CHECK(result.solutions == 3);
    CHECK(result.stats.method == csp::Method::search);
  }
}

TEST_CASE("a run that stops while views are read has no answer, and no error", "[csp]") {
  std::atomic<bool> cancel = false;
  int calls = 0;
  csp::Model model;
  const auto x = model.int_vars(2, 0, 9);
  model.add(csp::predicate(x, [&](auto v) {
    cancel = ++calls >= 5;
    return v[0] == v[1];
  }));
  model.add_symmetry([](csp::Choice c) { return csp::Choice{c.var, 9 - c.value}; });
  const csp::Options options{
      .method = csp::Method::packed, .limits = {.cancel = &cancel}, .up_to_symmetry = true};
  CHECK(csp::count(model, options).status == csp::Status::unknown);
  CHECK(calls == 5);
}

TEST_CASE("exact covers agree with brute force, under right and wrong symmetries", "[csp]") {
  int symmetric = 0;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    CAPTURE(seed);
    RingCover ring(seed);
    const unsigned threads = seed % 10 == 1 ? 3 : 1;
    const csp::Options classes{.threads = threads, .up_to_symmetry = true};
    REQUIRE(csp::count(ring.model, classes).solutions == ring.classes);
    if (ring.solutions < 500) REQUIRE(support::listed(ring.model, classes).size() == ring.classes);

    // A reflection, which holds for shapes that are their own mirror image, and a swap of two.
    ring.model.add_symmetry([&](csp::Choice c) {
      const auto i = c.var.index();
      const auto reflected = ring.turned(i, 2 * (ring.size - i % ring.size));
      return csp::Choice{ring.used[seed % 3 > 0 ? reflected : i < 2 ? 1 - i : i], c.value};
    });
    const auto result = count_with(Kernel::cover, ring.model, threads).value();
    REQUIRE(result.solutions == ring.solutions);
    symmetric += result.stats.symmetries > 1 && ring.solutions > 0 ? 1 : 0;
    REQUIRE(csp::count(ring.model, {.threads = threads}).solutions == ring.solutions);
    REQUIRE(count_by_recalled_covers(ring.model) == ring.solutions);
    if (seed % 25 > 0) continue;
    REQUIRE(csp::count(ring.model, {.long_count = csp::LongCount{}}).solutions == ring.solutions);
  }
  CHECK(symmetric > 5);
}

TEST_CASE("the cover kernel merges partial covers, and counts beyond 64 bits", "[csp]") {
  // Dominoes on 10 by 10 (OEIS A004003).
  csp::Model dominoes;
  std::array<csp::Linear, 100> on_square;
  for (std::size_t at = 0; at < 100; ++at) {
    for (const std::size_t other : {at % 10 < 9 ? at + 1 : 100, at + 10}) {
      if (other >= 100) continue;
      const csp::Var used = dominoes.bool_var();
      on_square[at] += used;
      on_square[other] += used;
    }
  }
  for (const auto& sum : on_square) dominoes.add(sum == 1);
  const auto result = csp::count(dominoes, {.threads = 2});
  CHECK(result.solutions == 258'584'046'368);
  CHECK(result.stats.kernel == "cover");

  csp::Model free;
  free.int_vars(22, 1, 8);
  CHECK(count_with(Kernel::cover, free, 1).value().solutions ==
        csp::Count::product(std::vector<csp::Count>(22, 8)));
}
