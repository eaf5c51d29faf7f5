#include "csp/local/team.hpp"

#include "csp/local/annealer.hpp"
#include "csp/local/tabu.hpp"
#include "csp/parallel/threads.hpp"

namespace csp::detail {

struct LocalTeam::Walker {
  Walker(const Model& model, std::span<const CostTermPtr> terms, bool audit, std::uint64_t seed)
      : landscape(model, terms, audit), random(seed) {}

  Landscape landscape;
  Random random;
  std::optional<Tabu> tabu;
  std::optional<Annealer> annealer;
};

LocalTeam::LocalTeam(const Model& model, std::span<const CostTermPtr> terms,
                     const LocalOptions& options, std::uint64_t seed, unsigned threads, Stop& stop,
                     BestSoFar& incumbent)
    : model_(model),
      terms_(terms),
      options_(options),
      seed_(seed),
      stop_(stop),
      incumbent_(incumbent),
      walkers_(threads) {
  walker(0);
}

LocalTeam::~LocalTeam() = default;

bool LocalTeam::refuted() const { return walkers_[0]->landscape.allowed().any_empty(); }

std::size_t LocalTeam::movable() const { return walkers_[0]->landscape.movable().size(); }

LocalTeam::Walker& LocalTeam::walker(std::size_t index) {
  if (!walkers_[index]) {
    const std::uint64_t seed = Random(Random(seed_).next() + index).next();
    walkers_[index] = std::make_unique<Walker>(model_, terms_, options_.audit, seed);
  }
  return *walkers_[index];
}

std::uint64_t LocalTeam::on_each(bool alone, const std::function<std::uint64_t(Walker&)>& work) {
  std::vector<std::uint64_t> taken(alone ? 1 : walkers_.size());
  std::atomic<std::size_t> next = 0;
  on_threads(static_cast<unsigned>(taken.size()), stop_, [&] {
    const std::size_t index = next++;
    if (index == 0 || !stop_.requested()) taken[index] = work(walker(index));
  });
  for (const std::uint64_t steps : taken) moves_ += steps;
  return *std::max_element(taken.begin(), taken.end());
}

std::uint64_t LocalTeam::repair(std::uint64_t steps) {
  return on_each(steps < 50'000 + 10 * model_.variable_count(), [&](Walker& walker) {
    Landscape& landscape = walker.landscape;
    if (!walker.tabu) walker.tabu.emplace(landscape, walker.random, options_.start);
    const std::uint64_t taken =
        walker.tabu->run(steps, [&] { return stop_.requested() || incumbent_.found(); });
    if (landscape.violations().total() == 0) {
      landscape.costs().reset();
      incumbent_.offer(landscape.values(), landscape.costs().total());
    }
    return taken;
  });
}

std::uint64_t LocalTeam::anneal(std::uint64_t steps, double until) {
  const std::vector start(incumbent_.values().begin(), incumbent_.values().end());
  // A run that joins late takes over the temperatures that the first has learnt.
  const auto cooling = walkers_[0]->annealer ? walkers_[0]->annealer->cooling() : std::nullopt;
  return on_each(steps < 1'000'000, [&](Walker& walker) {
    walker.tabu.reset();
    walker.landscape.jump(start);
    if (!walker.annealer) walker.annealer.emplace(walker.landscape, walker.random, cooling);
    return walker.annealer->cool(steps, until, stop_, incumbent_);
  });
}

}  // namespace csp::detail
