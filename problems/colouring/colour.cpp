#include "problems/colouring/colour.hpp"

#include <algorithm>
#include <chrono>

#include "problems/colouring/detail/cliques.hpp"
#include "problems/colouring/model.hpp"
#include "problems/common/error.hpp"

namespace ferz::colouring {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

bool wants_plain_model(const csp::Options& options) {
  return options.strategy || options.observer != nullptr;
}

/// Renumbers the colours without gaps, and returns how many there are.
std::uint32_t close_gaps(Colouring& colouring) {
  std::vector<std::uint32_t> renamed(colouring.empty() ? 0 : std::ranges::max(colouring) + 1);
  for (const auto colour : colouring) renamed[colour] = 1;
  std::uint32_t used = 0;
  for (auto& name : renamed) name = used += name;
  for (auto& colour : colouring) colour = renamed[colour];
  return used;
}

/// Asks the engine whether so many colours are enough, and keeps the two bounds that it learns.
/// One question for each number lets the graph be peeled, and fall apart, as far as that number
/// allows.
class Bounds {
 public:
  Bounds(const Graph& graph, const csp::Options& options)
      : graph_(graph),
        options_(options),
        peeling_(graph),
        cliques_(detail::greedy_cliques(graph, peeling_)) {
    best_.lower_bound = cliques_.empty() ? 0 : static_cast<std::uint32_t>(cliques_.front().size());
    best_.stats.nodes = best_.stats.failures = 0;
    accept(Colouring(graph.size()));
    setup_time_ = Clock::now() - start_;
  }

  [[nodiscard]] const Result& best() const { return best_; }
  [[nodiscard]] std::uint64_t nodes() const { return *best_.stats.nodes; }

  /// Whether the caller's limits leave room for another question.
  [[nodiscard]] bool may_go_on() const {
    const csp::Limits& limits = options_.limits;
    return !(limits.cancel != nullptr && *limits.cancel) &&
           !(limits.steps && nodes() >= *limits.steps) &&
           !(limits.time && Clock::now() - start_ + setup_time_ >= *limits.time);
  }

  /// Turns alternate between DSATUR's order, which is the better one for proofs, and weighted
  /// degrees with restarts, which gets out of a bad start. Returns whether a bound moved.
  bool ask(std::uint32_t colours, std::uint64_t turn) {
    const bool plain = wants_plain_model(options_);
    const auto core = peeling_.core(plain ? 0 : colours);
    csp::Model question = model(graph_.induced(core), colours);
    if (!plain) add_cliques(core, colours, question);
    const auto answer = csp::solve(question, options_for(turn, core.size()));
    best_.stats += answer.stats;
    if (answer.status == csp::Status::infeasible) {
      best_.lower_bound = std::max(best_.lower_bound, colours + 1);
    }
    if (answer.solution) {
      Colouring colouring(graph_.size());
      for (std::size_t i = 0; i < core.size(); ++i) {
        colouring[core[i]] = static_cast<std::uint32_t>(answer.solution->values()[i]);
      }
      accept(std::move(colouring));
    }
    return answer.status != csp::Status::unknown;
  }

  Result finish() && {
    best_.status = best_.colours == best_.lower_bound ? csp::Status::optimal : csp::Status::solved;
    best_.stats.seconds = Seconds(Clock::now() - start_).count();
    return std::move(best_);
  }

 private:
  void accept(Colouring colouring) {
    peeling_.complete(colouring);
    best_.colours = close_gaps(colouring);
    best_.colouring = std::move(colouring);
  }

  /// The first clique takes the first colours. Any clique that needs every colour is worth a
  /// matching, which finds a colour that has only one place left in it.
  void add_cliques(const std::vector<Vertex>& core, std::uint32_t colours,
                   csp::Model& question) const {
    const auto vars = question.variables();
    for (const auto& clique : cliques_) {
      std::vector<csp::Var> members;
      for (const Vertex v : clique) {
        const auto found = std::lower_bound(core.begin(), core.end(), v);
        if (found != core.end() && *found == v) members.push_back(vars[found - core.begin()]);
      }
      if (&clique == &cliques_.front()) {
        csp::Value colour = 0;
        for (const csp::Var member : members) question.add(csp::equal(member, ++colour));
      } else if (members.size() == colours && colours > 2) {
        question.add(csp::all_different(members, csp::Consistency::domain));
      }
    }
  }

  [[nodiscard]] csp::Options options_for(std::uint64_t turn, std::size_t vertices) const {
    csp::Options options = options_;
    csp::Limits& limits = options.limits;
    if (limits.time) *limits.time -= Clock::now() - start_;
    if (limits.steps) *limits.steps -= nodes();
    if (options.method == csp::Method::packed || wants_plain_model(options) || options.var_order) {
      return options;
    }
    const std::uint64_t allowance =
        vertices + (std::uint64_t{4000} << std::min<std::uint64_t>(turn / 2, 40));
    limits.steps = std::min(limits.steps.value_or(allowance), allowance);
    options.seed += turn;
    options.restarts = turn % 2 == 1;
    options.var_order = csp::var_order(turn % 2 == 0 ? "brelaz" : "dom-wdeg");
    if (turn % 4 != 3 && !options.value_order) options.value_order = csp::value_order("min");
    return options;
  }

  Clock::time_point start_ = Clock::now();
  const Graph& graph_;
  const csp::Options& options_;
  detail::Peeling peeling_;
  std::vector<detail::Clique> cliques_;
  /// Stating a question cannot be interrupted, and takes about this long.
  Seconds setup_time_{};
  Result best_;
};

}  // namespace

Result minimise(const Graph& graph, const csp::Options& options,
                std::optional<std::uint64_t> patience,
                const std::function<void(const Result&)>& on_progress) {
  Bounds bounds(graph, options);
  const Result& best = bounds.best();
  if (on_progress) on_progress(best);
  // A tight number of colours prunes so much more that it is often the easier question, so both
  // ends get the same turns. An end that moves goes again.
  std::uint64_t moved_at = 0;
  const auto open = [&] {
    return best.colours > best.lower_bound && !options.first_valid && bounds.may_go_on() &&
           bounds.nodes() - moved_at < patience.value_or(UINT64_MAX);
  };
  for (std::uint64_t turn = 0; open(); ++turn) {
    for (const bool from_above : {true, false}) {
      while (open() && (from_above || best.lower_bound + 1 < best.colours) &&
             bounds.ask(from_above ? best.colours - 1 : best.lower_bound, turn)) {
        moved_at = bounds.nodes();
        if (on_progress) on_progress(best);
      }
    }
  }
  return std::move(bounds).finish();
}

Result colour(const Graph& graph, std::uint32_t colours, const csp::Options& options) {
  Bounds bounds(graph, options);
  const Result& best = bounds.best();
  bool answered =
      !wants_plain_model(options) && (colours < best.lower_bound || colours >= best.colours);
  for (std::uint64_t turn = 0; !answered && bounds.may_go_on(); ++turn) {
    answered = bounds.ask(std::min(colours, graph.size()), turn);
  }
  Result result = std::move(bounds).finish();
  if (result.colours <= colours) return result;
  const auto status = colours < result.lower_bound ? csp::Status::infeasible : csp::Status::unknown;
  return {status, std::nullopt, 0, result.lower_bound, result.stats};
}

csp::CountResult count(const Graph& graph, std::uint32_t colours, const csp::Options& options) {
  if (colours > max_counted_colours) {
    throw Error(fmt::format("colourings are counted for at most {} colours", max_counted_colours));
  }
  if (wants_plain_model(options)) return csp::count(model(graph, colours), options);
  std::vector<csp::Count> factors;
  const Graph rest = graph.induced(detail::peel_simplicial(graph, colours, factors));
  const csp::Count peeled = csp::Count::product(std::move(factors));
  const auto cliques = detail::greedy_cliques(rest, detail::Peeling(rest));
  if (peeled == 0 || (!cliques.empty() && cliques.front().size() > colours)) {
    return {.status = csp::Status::infeasible};
  }
  csp::Options ordered = options;
  if (options.method != csp::Method::packed && !options.var_order) {
    ordered.var_order = csp::var_order("brelaz");
  }
  auto result = csp::count(model(rest, colours), ordered);
  result.solutions *= peeled;
  return result;
}

}  // namespace ferz::colouring
