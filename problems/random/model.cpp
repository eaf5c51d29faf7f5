#include "problems/random/model.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "problems/common/error.hpp"
#include "problems/random/detail/generate.hpp"

namespace ferz::random {
namespace {

/// Marks a share of `size` places. It draws as many numbers whatever the share.
std::vector<bool> draw_share(std::size_t size, double share, csp::Random& random) {
  std::vector<std::uint32_t> ranks(size);
  for (std::uint32_t i = 0; i < size; ++i) ranks[i] = i;
  random.shuffle(ranks);
  const auto marked = std::llround(share * static_cast<double>(size));
  std::vector<bool> marks(size);
  for (std::size_t i = 0; i < size; ++i) marks[i] = ranks[i] < marked;
  return marks;
}

}  // namespace

void validate(const Parameters& parameters) {
  const auto& [variables, values, density, tightness, seed] = parameters;
  if (variables < 1 || variables > Parameters::max_variables || values < 1) {
    throw Error(fmt::format("a random problem has 1 to {} variables, and at least one value",
                            Parameters::max_variables));
  }
  for (const double share : {density, tightness}) {
    if (std::isnan(share) || share < 0 || share > 1) {
      throw Error(fmt::format("density and tightness are shares from 0 to 1, not {}", share));
    }
  }
  if (std::max(0.5 * variables * (variables - 1), 1.0) * values * values >
      Parameters::max_entries) {
    throw Error(
        fmt::format("{} variables of {} values are too many: the pairs of variables times "
                    "the pairs of values may be at most {}",
                    variables, values, Parameters::max_entries));
  }
}

std::vector<detail::Conflicts> detail::generate(const Parameters& parameters) {
  validate(parameters);
  const auto variables = static_cast<std::size_t>(parameters.variables);
  const auto values = static_cast<std::size_t>(parameters.values);
  csp::Random random(parameters.seed);
  const auto tied = draw_share(variables * (variables - 1) / 2, parameters.density, random);
  std::vector<Conflicts> constraints;
  std::size_t pair = 0;
  for (int first = 0; first < parameters.variables; ++first) {
    for (int second = first + 1; second < parameters.variables; ++second) {
      if (!tied[pair++]) continue;
      constraints.push_back(
          {first, second, draw_share(values * values, parameters.tightness, random)});
    }
  }
  return constraints;
}

csp::Model model(const Parameters& parameters) {
  auto constraints = detail::generate(parameters);
  csp::Model model;
  const auto vars = model.int_vars(parameters.variables, 1, parameters.values);
  for (detail::Conflicts& conflicts : constraints) {
    const auto allowed = [forbidden = std::move(conflicts.forbidden),
                          values = parameters.values](std::span<const csp::Value> pair) {
      return !forbidden[static_cast<std::size_t>(((pair[0] - 1) * values) + pair[1] - 1)];
    };
    model.add(csp::predicate({vars[conflicts.first], vars[conflicts.second]}, allowed));
  }
  return model;
}

}  // namespace ferz::random
