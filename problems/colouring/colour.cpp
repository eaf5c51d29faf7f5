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

/// The steps of a turn, which double every second one.
std::uint64_t allowance(std::uint64_t first, std::uint64_t turn) {
  return first << std::min<std::uint64_t>(turn / 2, 40);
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
  [[nodiscard]] std::uint64_t steps() const { return best_.stats.steps(); }

  /// Any choice of pruning, or of another method, leaves the work to that method.
  [[nodiscard]] bool uses_local() const {
    if (options_.method == csp::Method::local) return true;
    // It keeps a count for each vertex and colour.
    const bool fits = std::uint64_t{graph_.size()} * best_.colours <= 1 << 26;
    return fits && options_.method == csp::Method::automatic && !options_.lexicographic &&
           !wants_plain_model(options_) && !options_.var_order && !options_.value_order &&
           !options_.restarts;
  }

  [[nodiscard]] bool uses_complete() const { return options_.method != csp::Method::local; }

  /// Whether the caller's limits leave room for another question.
  [[nodiscard]] bool may_go_on() const {
    const csp::Limits& limits = options_.limits;
    return !(limits.cancel != nullptr && *limits.cancel) &&
           !(limits.steps && steps() >= *limits.steps) &&
           !(limits.time && Clock::now() - start_ + setup_time_ >= *limits.time);
  }

  /// Turns alternate between DSATUR's order, and clause learning or weighted degrees with restarts,
  /// which get out of a bad start. Returns whether a bound moved.
  bool ask(std::uint32_t colours, std::uint64_t turn) {
    const bool plain = wants_plain_model(options_);
    auto [core, question] = question_for(plain ? 0 : colours, colours);
    if (!plain) add_cliques(core, colours, question);
    const auto answer = csp::solve(question, options_for(turn, core.size()));
    return take(answer, core, colours);
  }

  /// Asks local search, from the best colouring less its smallest classes. Returns whether a bound
  /// moved.
  bool repair(std::uint32_t colours, std::uint64_t turn) {
    const auto [core, question] = question_for(colours, colours);
    csp::Options options = remaining(2 * core.size() + allowance(24'000, turn));
    options.method = csp::Method::local;
    options.seed = csp::Random(options.seed).next() + turn;
    csp::LocalOptions local;
    // A start that has failed may be a trap, so every other turn begins afresh.
    if (std::exchange(last_repaired_, colours) != colours || turn % 2 == 0) {
      const auto names = names_by_size(core);
      const auto vars = question.variables();
      for (std::size_t i = 0; i < core.size(); ++i) {
        local.start.push_back({vars[i], names[(*best_.colouring)[core[i]]]});
      }
    }
    return take(csp::solve(question, options, local), core, colours);
  }

  Result finish() && {
    best_.status = best_.colours == best_.lower_bound ? csp::Status::optimal : csp::Status::solved;
    best_.stats.seconds = Seconds(Clock::now() - start_).count();
    return std::move(best_);
  }

 private:
  /// Some vertices, and the model of colouring just those. It is made anew for each turn: keeping
  /// one beside the next would take 40% more memory on a large graph.
  struct Question {
    std::vector<Vertex> core;
    csp::Model model;
  };

  [[nodiscard]] Question question_for(std::uint32_t depth, std::uint32_t colours) const {
    auto core = peeling_.core(depth);
    csp::Model stated = model(detail::induced(graph_, core), colours);
    return {std::move(core), std::move(stated)};
  }

  bool take(const csp::SolveResult& answer, const std::vector<Vertex>& core,
            std::uint32_t colours) {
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

  /// New names for the best colouring's colours, from 1, with the commonest in the core first.
  [[nodiscard]] std::vector<csp::Value> names_by_size(const std::vector<Vertex>& core) const {
    std::vector<std::pair<std::int64_t, std::uint32_t>> classes;
    for (std::uint32_t colour = 1; colour <= best_.colours; ++colour)
      classes.emplace_back(0, colour);
    for (const Vertex v : core) --classes[(*best_.colouring)[v] - 1].first;
    std::sort(classes.begin(), classes.end());
    std::vector<csp::Value> names(classes.size() + 1);
    for (std::size_t i = 0; i < classes.size(); ++i)
      names[classes[i].second] = static_cast<csp::Value>(i) + 1;
    return names;
  }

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
        for (const csp::Var member : members) question.add(member == ++colour);
      } else if (members.size() == colours && colours > 2) {
        question.add(csp::all_different(members, csp::Consistency::domain));
      }
    }
  }

  /// The caller's options with what is left of their limits, and at most so many steps.
  [[nodiscard]] csp::Options remaining(std::optional<std::uint64_t> most) const {
    csp::Options options = options_;
    csp::Limits& limits = options.limits;
    if (limits.time) *limits.time -= Clock::now() - start_;
    if (limits.steps) *limits.steps -= steps();
    if (most) limits.steps = std::min(limits.steps.value_or(*most), *most);
    return options;
  }

  [[nodiscard]] csp::Options options_for(std::uint64_t turn, std::size_t vertices) const {
    if (options_.method == csp::Method::packed || wants_plain_model(options_) ||
        options_.var_order) {
      return remaining(std::nullopt);
    }
    // Learning keeps a record of every removed value, and its nodes cost several plain ones.
    const bool learning = (uses_local() ? turn % 2 == 1 : turn % 4 == 1) && !options_.value_order &&
                          vertices * best_.colours <= 1 << 20;
    csp::Options options = remaining(vertices + allowance(learning ? 1000 : 4000, turn));
    options.seed += turn;
    if (learning) {
      options.strategy = csp::strategy("learn");
      return options;
    }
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
  std::uint32_t last_repaired_ = 0;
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
           bounds.steps() - moved_at < patience.value_or(UINT64_MAX);
  };
  const auto moved = [&] {
    moved_at = bounds.steps();
    if (on_progress) on_progress(best);
  };
  for (std::uint64_t turn = 0; open(); ++turn) {
    while (bounds.uses_local() && open() && bounds.repair(best.colours - 1, turn)) moved();
    if (!bounds.uses_complete()) continue;
    for (const bool from_above : {true, false}) {
      while (open() && (from_above || best.lower_bound + 1 < best.colours) &&
             bounds.ask(from_above ? best.colours - 1 : best.lower_bound, turn)) {
        moved();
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
    answered = (bounds.uses_local() && bounds.repair(colours, turn)) ||
               (bounds.uses_complete() && bounds.may_go_on() &&
                bounds.ask(std::min(colours, graph.size()), turn));
    // Local search alone can never say no, so without a limit it has to give up some time.
    const bool limited = options.limits.time || options.limits.steps;
    if (!bounds.uses_complete() && !limited && bounds.steps() > 10'000'000) break;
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
  const Graph rest = detail::induced(graph, detail::peel_simplicial(graph, colours, factors));
  const csp::Count peeled = csp::Count::product(std::move(factors));
  const auto cliques = detail::greedy_cliques(rest, detail::Peeling(rest));
  const bool none = peeled == 0 || (!cliques.empty() && cliques.front().size() > colours);
  if (none && !options.long_count) return {.status = csp::Status::infeasible};
  csp::Options ordered = options;
  if (options.method != csp::Method::packed && !options.var_order) {
    ordered.var_order = csp::var_order("brelaz");
  }
  if (ordered.long_count) {
    // A checkpoint must hold the whole count, so that its parts can be merged without the graph.
    ordered.long_count->multiplier *= none ? 0 : peeled;
    return csp::count(none ? csp::Model() : model(rest, colours), ordered);
  }
  auto result = csp::count(model(rest, colours), ordered);
  result.solutions *= peeled;
  return result;
}

}  // namespace ferz::colouring
