#pragma once

#include <functional>
#include <string>
#include <vector>

#include "apps/ferz/settings.hpp"
#include "apps/lab/study.hpp"

namespace ferz::cli {

/// What a study is of.
struct Subject {
  std::string title;
  std::vector<lab::Instance> instances;
  /// Of the first instance.
  std::function<lab::View()> view;
};

/// A subcommand of `ferz study`, and what to call with the seed once its arguments are parsed.
struct StudyProblem {
  CLI::App* arguments;
  std::function<Subject(std::uint64_t seed)> subject;
};

/// Adds a subcommand for each problem, with that problem's own arguments.
std::vector<StudyProblem> add_study_problems(CLI::App& study);

}  // namespace ferz::cli
