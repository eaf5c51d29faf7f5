#include "problems/colouring/colour.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "problems/colouring/detail/cliques.hpp"
#include "problems/colouring/detail/plan.hpp"
#include "problems/colouring/model.hpp"
#include "problems/common/error.hpp"

namespace ferz::colouring {
namespace {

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

/// One turn of local search and one of the complete search. There are two in each round.
struct Turn {
  std::uint64_t number = 0;
  /// Of learning, whose nodes cost several plain ones. The other methods get multiples.
  std::uint64_t steps = 0;
};

constexpr csp::Schedule rounds{1000, 2, std::uint64_t{1000} << 40};

/// Asks the engine whether so many colours are enough, and keeps the two bounds that it learns.
/// One question for each number lets the graph be peeled, and fall apart, as far as that number
/// allows.
class Bounds {
 public:
  Bounds(const Graph& graph, const csp::Options& options)
      : budget_(options.limits),
        graph_(graph),
        options_(options),
        peeling_(graph),
        cliques_(detail::greedy_cliques(graph, peeling_)) {
    best_.lower_bound = cliques_.empty() ? 0 : static_cast<std::uint32_t>(cliques_.front().size());
    best_.stats.nodes = best_.stats.failures = 0;
    accept(Colouring(graph.size()));
    setup_seconds_ = budget_.seconds();
  }

  [[nodiscard]] const Result& best() const { return best_; }
  [[nodiscard]] std::uint64_t steps() const { return budget_.steps(); }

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
    const auto time = budget_.left().time;
    return !budget_.exhausted() && !(time && time->count() <= setup_seconds_);
  }

  /// Gives each method that is in use its turns, while the question is `open`.
  void take_turns(const std::function<bool()>& open, const std::function<void(Turn)>& local,
                  const std::function<void(Turn)>& complete) const {
    std::vector<std::function<void(csp::Round)>> methods;
    for (const std::uint64_t half : {0, 1}) {
      methods.emplace_back([&, half](csp::Round round) {
        if (uses_local()) local({2 * round.number + half, round.steps});
      });
      methods.emplace_back([&, half](csp::Round round) {
        if (uses_complete()) complete({2 * round.number + half, round.steps});
      });
    }
    csp::take_turns(
        budget_, rounds, [&] { return may_go_on() && open(); }, methods);
  }

  /// Asks the complete search. Returns whether a bound moved.
  bool ask(std::uint32_t colours, Turn turn) {
    const auto [core, question] = complete_question(colours);
    return take(csp::solve(question, complete_options(turn, core.size())), core, colours);
  }

  /// Once the first rounds have failed, looks in the graph for what needs many colours. Returns
  /// whether the bound moved.
  bool bound_by_subgraph(Turn turn) {
    if (turn.number != 6 || wants_plain_model(options_)) return false;
    const auto bound = std::max(best_.lower_bound, detail::mycielski_bound(graph_));
    return std::exchange(best_.lower_bound, bound) != bound;
  }

  /// Asks local search, from the best colouring less its smallest classes. Returns whether a bound
  /// moved.
  bool repair(std::uint32_t colours, Turn turn) {
    const auto [core, question] = question_for(colours, colours);
    csp::LocalOptions local;
    // A start that has failed may be a trap, so every other turn begins afresh.
    if (std::exchange(last_repaired_, colours) != colours || turn.number % 2 == 0) {
      const auto names = names_by_size(core);
      const auto vars = question.variables();
      for (std::size_t i = 0; i < core.size(); ++i) {
        local.start.push_back({vars[i], names[(*best_.colouring)[core[i]]]});
      }
    }
    return take(csp::solve(question, local_options(turn, core.size()), local), core, colours);
  }

  /// The engine's plans for the first round of one question.
  [[nodiscard]] std::string describe(std::uint32_t colours) const {
    std::string text;
    const auto add = [&](const csp::Model& question, const csp::Options& options) {
      text += fmt::format("\nare {} colours enough for {} vertices?", colours,
                          question.variable_count());
      if (options.limits.steps)
        text += fmt::format(" A turn of {} steps, doubled each round", *options.limits.steps);
      text += "\n" + csp::describe_plan(question, csp::Goal::solve, options);
    };
    if (uses_local()) {
      const auto [core, question] = question_for(colours, colours);
      add(question, local_options({0, rounds.first_steps}, core.size()));
    }
    if (!uses_complete()) return text;
    const auto [core, question] = complete_question(colours);
    const csp::Options first = complete_options({0, rounds.first_steps}, core.size());
    add(question, first);
    if (first.limits.steps != options_.limits.steps)
      add(question, complete_options({1, rounds.first_steps}, core.size()));
    return text;
  }

  Result finish() && {
    best_.status = best_.colours == best_.lower_bound ? csp::Status::optimal : csp::Status::solved;
    best_.stats.seconds = budget_.seconds();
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

  [[nodiscard]] Question complete_question(std::uint32_t colours) const {
    const bool plain = wants_plain_model(options_);
    Question question = question_for(plain ? 0 : colours, colours);
    if (!plain) add_cliques(question.core, colours, question.model);
    return question;
  }

  bool take(const csp::SolveResult& answer, const std::vector<Vertex>& core,
            std::uint32_t colours) {
    best_.stats += answer.stats;
    budget_.spend(answer.stats.steps());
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
    options.limits = budget_.left();
    if (most) options.limits.steps = std::min(budget_.steps_left(), *most);
    return options;
  }

  [[nodiscard]] csp::Options local_options(Turn turn, std::size_t vertices) const {
    // Where the bounds are far apart no proof is in sight, and only the upper one can gain much.
    const bool far = turn.number >= 4 && 2 * best_.colours > 3 * best_.lower_bound + 3;
    csp::Options options = remaining(2 * vertices + (far ? 384 : 24) * turn.steps);
    options.method = csp::Method::local;
    options.seed = csp::Random(options.seed).next() + turn.number;
    return options;
  }

  /// Turns alternate between DSATUR's order, and clause learning or weighted degrees with restarts,
  /// which get out of a bad start.
  [[nodiscard]] csp::Options complete_options(Turn given, std::size_t vertices) const {
    const auto [turn, steps] = given;
    if (options_.method == csp::Method::packed || wants_plain_model(options_) ||
        options_.var_order) {
      return remaining(std::nullopt);
    }
    // Learning keeps a record of every removed value.
    const bool learning = (uses_local() ? turn % 2 == 1 : turn % 4 == 1) && !options_.value_order &&
                          vertices * best_.colours <= 1 << 20;
    csp::Options options = remaining(vertices + (learning ? 1 : 4) * steps);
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

  csp::Budget budget_;
  const Graph& graph_;
  const csp::Options& options_;
  detail::Peeling peeling_;
  std::vector<detail::Clique> cliques_;
  /// Stating a question cannot be interrupted, and takes about this long.
  double setup_seconds_ = 0;
  std::uint32_t last_repaired_ = 0;
  Result best_;
};

/// A count of colourings, as a model whose count must be multiplied.
struct CountQuestion {
  CountQuestion(const Graph& graph, std::uint32_t colours, const csp::Options& given)
      : options(given) {
    if (colours > max_counted_colours) {
      throw Error(
          fmt::format("colourings are counted for at most {} colours", max_counted_colours));
    }
    if (wants_plain_model(options)) {
      rest = model(graph, colours);
      return;
    }
    std::vector<csp::Count> factors;
    const Graph core = detail::induced(graph, detail::peel_simplicial(graph, colours, factors));
    const auto cliques = detail::greedy_cliques(core, detail::Peeling(core));
    const bool too_few = !cliques.empty() && cliques.front().size() > colours;
    multiplier = too_few ? 0 : csp::Count::product(std::move(factors));
    if (multiplier != 0) rest = model(core, colours);
    if (options.method != csp::Method::packed && !options.var_order) {
      options.var_order = csp::var_order("brelaz");
    }
  }

  csp::Model rest;
  csp::Options options;
  csp::Count multiplier = 1;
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
  const auto local = [&](Turn turn) {
    while (open() && bounds.repair(best.colours - 1, turn)) moved();
  };
  bounds.take_turns(open, local, [&](Turn turn) {
    if (open() && bounds.bound_by_subgraph(turn)) moved();
    while (open() && bounds.ask(best.colours - 1, turn)) moved();
    while (open() && best.lower_bound + 1 < best.colours && bounds.ask(best.lower_bound, turn))
      moved();
  });
  return std::move(bounds).finish();
}

Result colour(const Graph& graph, std::uint32_t colours, const csp::Options& options) {
  Bounds bounds(graph, options);
  const Result& best = bounds.best();
  bool answered =
      !wants_plain_model(options) && (colours < best.lower_bound || colours >= best.colours);
  // Local search alone can never say no, so without a limit it has to give up some time.
  const bool endless = !bounds.uses_complete() && !options.limits.time && !options.limits.steps;
  bounds.take_turns(
      [&] { return !answered && !(endless && bounds.steps() > 10'000'000); },
      [&](Turn turn) { answered = bounds.repair(colours, turn); },
      [&](Turn turn) { answered = bounds.ask(std::min(colours, graph.size()), turn); });
  Result result = std::move(bounds).finish();
  if (result.colours <= colours) return result;
  const auto status = colours < result.lower_bound ? csp::Status::infeasible : csp::Status::unknown;
  return {status, std::nullopt, 0, result.lower_bound, result.stats};
}

csp::CountResult count(const Graph& graph, std::uint32_t colours, const csp::Options& options) {
  CountQuestion question(graph, colours, options);
  if (options.long_count) {
    // A checkpoint must hold the whole count, so that its parts can be merged without the graph.
    question.options.long_count->multiplier *= std::exchange(question.multiplier, 1);
  }
  if (question.multiplier == 0) return {.status = csp::Status::infeasible};
  auto result = csp::count(question.rest, question.options);
  result.solutions *= question.multiplier;
  return result;
}

std::string detail::describe_plan(const Graph& graph, std::optional<std::uint32_t> colours,
                                  csp::Goal goal, const csp::Options& options) {
  if (goal == csp::Goal::count) {
    const CountQuestion question(graph, *colours, options);
    if (question.multiplier == 0) return "no colouring: a clique needs more colours\n";
    return csp::describe_plan(question.rest, goal, question.options);
  }
  const Bounds bounds(graph, options);
  const Result& greedy = bounds.best();
  const std::string text = fmt::format("a greedy colouring has {} colours, and a clique needs {}\n",
                                       greedy.colours, greedy.lower_bound);
  const std::uint32_t asked = colours.value_or(std::max(greedy.colours, 1U) - 1);
  const bool settled = asked < greedy.lower_bound || asked >= greedy.colours;
  if (settled && !(colours && wants_plain_model(options))) return text + "that is the answer\n";
  return text + bounds.describe(std::min(asked, graph.size()));
}

}  // namespace ferz::colouring
