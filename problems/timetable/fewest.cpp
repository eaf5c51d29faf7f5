#include "problems/timetable/fewest.hpp"

#include <algorithm>

#include "problems/colouring/colour.hpp"
#include "problems/timetable/detail/conflicts.hpp"

namespace ferz::timetable {
namespace {

class PeriodCutter {
 public:
  PeriodCutter(const std::function<Problem(int)>& with_periods, const Request& request)
      : with_periods_(with_periods), request_(request) {}

  Fewest run() && {
    const Problem bare = with_periods_(1);
    validate(bare);
    events_ = bare.events.size();
    // Each colour of the clash graph could be a period, if there were no rooms and no rules.
    const auto coloured = colouring::minimise(detail::ConflictGraph(bare).required_part(bare),
                                              share_of(0.25), 100'000 + 200 * events_);
    stats_ += coloured.stats;
    best_.lower_bound = std::max(static_cast<int>(coloured.lower_bound), 1);
    for (const std::uint32_t colour : *coloured.colouring)
      start_.emplace_back(Placement{static_cast<int>(colour) - 1});
    int failed = std::max(static_cast<int>(coloured.colours), 1) - 1;
    for (const auto& place : request_.from.value_or(Timetable()))
      failed = std::max(failed, place ? place->period : 0);
    // Beyond this, the problem would be past its limits.
    const std::size_t affordable =
        std::min((std::size_t{1} << 27) / (events_ + 1), std::size_t{1} << 21) /
        (bare.rooms.size() + 1);
    const std::size_t plausible = 60 + 10 * static_cast<std::size_t>(failed);
    const int most = std::max(
        failed + 1, static_cast<int>(std::min({plausible, affordable, std::size_t{1000}})));
    int periods = failed + 1;
    for (int stride = 1; !attempt(periods) && periods < most && !stopped(); stride *= 2) {
      failed = periods;
      periods = std::min(periods + stride, most);
    }
    while (found_ && periods > failed + 1 && !stopped()) {
      const int middle = (failed + periods) / 2;
      (attempt(middle) ? periods : failed) = middle;
    }
    finish(periods);
    return std::move(best_);
  }

 private:
  [[nodiscard]] std::chrono::duration<double> spent() const {
    return std::chrono::steady_clock::now() - began_;
  }

  [[nodiscard]] bool stopped() const {
    const csp::Limits& limits = request_.options.limits;
    return (limits.cancel != nullptr && *limits.cancel) ||
           (limits.time && spent() >= *limits.time) ||
           (limits.steps && stats_.steps() >= *limits.steps);
  }

  /// The options with a share of what is left of the limits.
  [[nodiscard]] csp::Options share_of(double share) const {
    csp::Options options = request_.options;
    auto& [time, steps, cancel] = options.limits;
    if (time) time = (*time - spent()) * share;
    if (steps)
      steps = static_cast<std::uint64_t>(
          static_cast<double>(*steps - std::min(*steps, stats_.steps())) * share);
    return options;
  }

  bool attempt(int periods) {
    Request request{
        .options = share_of(0.15), .patience = 100'000 + 100 * events_, .start = start_};
    request.options.first_valid = true;
    Result result = solve(with_periods_(periods), request);
    stats_ += result.stats;
    if (result.status == csp::Status::infeasible)
      best_.lower_bound = std::max(best_.lower_bound, periods + 1);
    if (!result.timetable) return false;
    start_ = *result.timetable;
    found_ = true;
    return true;
  }

  void finish(int periods) {
    Request request = request_;
    request.options = share_of(1);
    request.start = start_;
    const Problem problem = with_periods_(periods);
    Result& result = best_.result = solve(problem, request);
    if (found_ && !result.timetable)
      result = {
          .status = csp::Status::solved, .timetable = start_, .score = score(problem, start_)};
    best_.periods = periods;
    if (result.status == csp::Status::optimal && periods > best_.lower_bound)
      result.status = csp::Status::solved;
    if (result.status == csp::Status::infeasible && !result.reason.sentence.empty())
      result.reason.sentence += fmt::format(", even with {} periods", periods);
    result.stats += stats_;
    result.stats.seconds = spent().count();
  }

  const std::function<Problem(int)>& with_periods_;
  const Request& request_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  std::size_t events_ = 0;
  /// A valid timetable once one is found, and a colouring until then.
  Timetable start_;
  bool found_ = false;
  csp::Stats stats_;
  Fewest best_;
};

}  // namespace

Fewest fewest_periods(const std::function<Problem(int)>& with_periods, const Request& request) {
  return PeriodCutter(with_periods, request).run();
}

}  // namespace ferz::timetable
