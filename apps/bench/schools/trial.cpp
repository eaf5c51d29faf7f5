#include "apps/bench/schools/trial.hpp"

#include <fmt/format.h>

#include "problems/common/detail/text.hpp"

namespace ferz::bench {

Measurement Trial::run(const std::string& command) const {
  auto result =
      measure(fmt::format("cd {} && {{ {}; }} >log.txt 2>&1; echo $?", shell_word(folder), command),
              1, false);
  result.output = std::string(trim(result.output));
  return result;
}

Measurement Trial::run_ferz(const std::string& arguments) const {
  return run(fmt::format("{} {} --threads 1 --seed {} --time-limit {}",
                         shell_word(bin_folder() / "ferz"), arguments, seed, seconds));
}

}  // namespace ferz::bench
