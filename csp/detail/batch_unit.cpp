#include "csp/detail/batch_unit.hpp"

#include <algorithm>

#include "csp/constraints/logic.hpp"
#include "csp/detail/runner.hpp"
#include "csp/model/detail/access.hpp"

namespace csp::detail {
BatchUnit::BatchUnit(const Model& model, const Options& options, const LaneModel* lanes,
                     Budget& budget)
    : model_(model),
      options_(options),
      lanes_(lanes),
      budget_(budget),
      kernel_(lanes != nullptr ? LanesKernel::make(lanes->sweep(), budget) : nullptr),
      // Lanes idle at the end of a unit, so theirs are large.
      capacity_(lanes != nullptr ? 16 + 50'000 / (model.variable_count() + 16) : 1) {}

Job& BatchUnit::blank() {
  if (jobs_.size() == size_) jobs_.emplace_back();
  jobs_[size_].givens.clear();
  jobs_[size_].tag = 0;
  return jobs_[size_];
}

void BatchUnit::keep() {
  for (const Atom& given : jobs_[size_].givens) {
    registry_of(model_).require(given.var);
    checked(given.value);
  }
  ++size_;
}

std::span<Value> BatchUnit::values_of(std::size_t job) {
  return std::span(values_).subspan(job * model_.variable_count(), model_.variable_count());
}

void BatchUnit::answer_all(const Question& question) {
  question_ = question;
  answers_.assign(size_, {});
  if (question.wants_solution) values_.resize(size_ * model_.variable_count());
  if (lanes_ == nullptr) {
    for (std::size_t job = 0; job < size_; ++job) run_search(job, options_.limits.steps);
    return;
  }
  if (question.most_solutions == UINT64_MAX || options_.method == Method::packed) {
    run_lanes(0, size_, UINT64_MAX);
    return;
  }
  // Lanes infer little, and on a large loose model can lose their way for good. So a job that takes
  // long goes back and forth between them and the search, each turn longer than the last. A node of
  // the search costs some tens of theirs when they share the job, and a few when they do not.
  const std::uint64_t price = question.wants_solution ? 4 : 128;
  constexpr std::uint64_t first_turn = 1000;
  run_lanes(0, size_, first_turn * price);
  for (std::size_t job = 0; job < size_; ++job) {
    const auto open = [&] { return answers_[job].status == Status::unknown && !budget_.stopped(); };
    if (!open()) continue;
    take_turns(budget_, {first_turn, 4}, open,
               {[&](Round round) { run_search(job, round.steps); },
                [&](Round round) { run_lanes(job, 1, 4 * round.steps * price); }});
  }
}

void BatchUnit::start(std::size_t job, std::span<std::uint32_t> domains) {
  lanes_->apply(jobs_[first_ + job].givens, domains);
}

void BatchUnit::found(std::size_t job, std::span<const std::uint32_t> solution) {
  if (question_.wants_solution) lanes_->decode(solution, values_of(first_ + job));
}

void BatchUnit::run_lanes(std::size_t first, std::size_t count, std::uint64_t most_nodes) {
  first_ = first;
  tallies_.assign(count, {});
  const bool done = kernel_->run(*this, tallies_,
                                 {question_.most_solutions, most_nodes, !question_.wants_solution});
  std::uint64_t nodes = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const LanesKernel::Tally& tally = tallies_[i];
    nodes += tally.nodes;
    const bool enough = tally.solutions == question_.most_solutions;
    if (!enough && (!done || tally.gave_up)) continue;
    Answer& answer = answers_[first + i];
    answer.solutions = tally.solutions;
    answer.status = tally.solutions > 0 ? Status::solved : Status::infeasible;
    if (question_.wants_solution && enough) answer.values = values_of(first + i);
  }
  stats_ += lanes_stats(nodes);
}

void BatchUnit::run_search(std::size_t job, std::optional<std::uint64_t> most_nodes) {
  Model model = model_;
  for (const Atom& given : jobs_[job].givens) model.add(given);
  Options options = options_;
  options.method = Method::search;
  options.threads = 1;
  options.limits.steps = most_nodes;
  options.on_progress = nullptr;
  Answer& answer = answers_[job];

  if (question_.wants_solution) {
    const SolveResult result = run_solve(*Subrequest(model, Goal::solve, options, budget_));
    stats_ += result.stats;
    answer = {result.status, result.solution ? 1U : 0U, {}};
    if (!result.solution) return;
    std::ranges::copy(result.solution->values(), values_of(job).begin());
    answer.values = values_of(job);
    return;
  }
  std::uint64_t seen = 0;
  const Sink tally = [&](auto /*values*/) { return ++seen < question_.most_solutions; };
  const CountResult result =
      question_.most_solutions == UINT64_MAX
          ? run_count(*Subrequest(model, Goal::count, options, budget_))
          : run_list(*Subrequest(model, Goal::list, options, budget_), tally);
  stats_ += result.stats;
  answer = {
      seen == question_.most_solutions ? Status::solved : result.status, result.solutions, {}};
}

}  // namespace csp::detail
