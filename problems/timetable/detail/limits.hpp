#pragma once

#include "problems/common/error.hpp"
#include "problems/timetable/problem.hpp"

namespace ferz::timetable::detail {

// A few lines can name every teacher or every lesson, so the readers count what they make as they
// go. A `place` is anything that gives an Error with its file and line: `Lines`, a record or an
// element.

/// The part of `validate` that is about one rule.
void validate_rule(const Problem& problem, const Rule& rule);

/// Calls `check`, and blames the place for any Error that it throws.
void blaming(const auto& place, const auto& check) {
  try {
    check();
  } catch (const Error& error) {
    throw place.error(error.what());
  }
}

/// `validate`, with a place to blame.
void validate_at(const auto& place, const Problem& problem) {
  blaming(place, [&] { validate(problem); });
}

/// Counts the pairs of an event and someone who attends it.
class Attendances {
 public:
  void add(const auto& place, std::size_t more) {
    count_ += more;
    if (count_ <= most) return;
    throw place.error(
        fmt::format("all teachers, classes and students together attend at most {} times", most));
  }

 private:
  static constexpr std::size_t most = 20'000'000;

  std::size_t count_ = 0;
};

/// Adds rules to a problem, each if it is valid and there is room for it.
class RuleStore {
 public:
  explicit RuleStore(Problem& problem, std::size_t max_bytes = std::size_t{512} << 20)
      : problem_(problem), max_bytes_(max_bytes) {}

  void add(const auto& place, Rule rule) {
    blaming(place, [&] { admit(rule); });
    problem_.rules.push_back(std::move(rule));
  }

 private:
  void admit(const Rule& rule);

  Problem& problem_;
  std::size_t max_bytes_;
  std::size_t bytes_ = 0;
};

}  // namespace ferz::timetable::detail
