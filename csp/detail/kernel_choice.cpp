#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "csp/detail/plan.hpp"
#include "csp/packed/detail/assignments.hpp"
#include "csp/packed/detail/lanes.hpp"
#include "csp/packed/detail/packed.hpp"

namespace csp::detail {
namespace {

// Each says why the search would be faster than a kernel that fits, or else nothing.

/// The frontier kernel takes variables in order and never looks ahead.
const char* drawback(const Masks& masks, const Windows& windows) {
  int widest = 0;
  for (std::uint32_t var = 0; var < masks.size(); ++var) {
    const int size = std::popcount(masks.domain(var));
    if (2 * size < widest) return "a variable has under half the values of an earlier one";
    // The cover kernel finds an order of its own.
    if (windows.has_echoes && size < widest)
      return "a variable has fewer values than an earlier one";
    widest = std::max(widest, size);
  }
  return windows.registers > 8 ? "more than 8 constraints are open at one depth" : nullptr;
}

/// Lanes look ahead less than the search can, and make up for it where most values have few places.
const char* drawback(const Masks& masks, const Sweep& sweep) {
  if (masks.groups().size() == 1 && masks.repeats(0))
    return "its only all-different repeats a variable";
  return sweep.all_exact ? nullptr : "a variable is in no all-different that needs all its values";
}

/// Split and join pays for every share of every key, however few assignments there are.
const char* drawback(const Masks& masks, const Cut& cut) {
  // The frontier kernel, whose nodes are the cheapest, takes only plain terms.
  const double nodes_per_share = masks.all_plain() ? 16 : 2;
  const auto widths = estimate_assignments(masks, 0, masks.size());
  const auto choose = [](std::uint32_t things, std::uint32_t size) {
    return static_cast<double>(binomial(things, size));
  };
  const std::uint32_t free = cut.spine_resources - cut.middle.size();
  double shares = choose(free, cut.half_size) * choose(free - cut.half_size, cut.half_size) *
                  choose(cut.half_size, cut.half_size / 2);
  for (auto values = cut.spine_resources; values > free; --values) shares *= values;
  const double nodes = std::accumulate(widths.begin(), widths.end(), 0.0);
  return shares * nodes_per_share < nodes ? nullptr : "the tree is smaller than the tables";
}

const char* drawback(const Masks& /*masks*/, const Cover& cover) {
  return cover.is_natural ? nullptr : "it has no exactly-one, and only plain all-differents";
}

Packing settled(std::uint64_t solutions) {
  return {{}, CountResult{count_status(true, solutions), solutions, frontier_stats(0)}};
}

Fit<Packing> pack(const Form& form, std::span<const Var> scope,
                  std::initializer_list<Kernel> kernels, bool forced, const Recipe* recipe,
                  const Budget& budget) {
  if (form.infeasible()) return settled(0);
  if (std::ranges::none_of(scope, [&](Var var) { return form.is_open(var.index()); })) {
    return budget.stopped() ? Packing{{}, CountResult{.stats = frontier_stats(0)}} : settled(1);
  }
  const auto packed = Masks::pack(form, scope);
  const auto* unmasked = std::get_if<Misfit>(&packed);
  if (unmasked != nullptr && std::ranges::count(kernels, Kernel::cover) == 0) return *unmasked;
  const Masks no_masks;
  const Masks& masks = unmasked != nullptr ? no_masks : std::get<Masks>(packed);
  if (budget.stopped()) return Packing{{}, CountResult{.stats = frontier_stats(0)}};

  std::optional<Packing> chosen;
  Misfit reasons = unmasked != nullptr ? *unmasked : Misfit{};
  const auto promises = [&](const char* name, auto fit) {
    auto* program = std::get_if<0>(&fit);
    const char* reason = program == nullptr              ? std::get<Misfit>(fit).reason.c_str()
                         : forced && kernels.size() == 1 ? nullptr
                                                         : drawback(masks, *program);
    if (reason != nullptr)
      reasons.reason +=
          std::string(reasons.reason.empty() ? "" : "; ") + "for " + name + ", " + reason;
    if (program != nullptr && (reason == nullptr || (forced && !chosen)))
      chosen = {masks, std::move(*program)};
    return reason == nullptr;
  };
  const auto cut = [&] {
    if (recipe == nullptr) return Cut::plan(masks);
    return Cut::with_middle(masks,
                            static_cast<std::uint32_t>(recipe->number(0, 0, Cut::max_middle)));
  };
  for (const Kernel kernel : kernels) {
    if (kernel == Kernel::cover && promises("the cover kernel", Cover::plan(form, scope))) break;
    if (unmasked != nullptr) continue;
    if (kernel == Kernel::split_join && promises("split and join", cut())) break;
    if (kernel == Kernel::frontier && promises("the frontier kernel", Windows::plan(masks))) break;
    if (kernel == Kernel::lanes && promises("the lanes kernel", Sweep::plan(masks))) break;
  }
  if (!chosen) return reasons;
  return std::move(*chosen);
}

}  // namespace

Fit<Packing> choose_kernel(const Form& form, std::span<const Var> scope,
                           std::initializer_list<Kernel> kernels, bool forced,
                           const Budget& budget) {
  return pack(form, scope, kernels, forced, nullptr, budget);
}

Fit<Packing> recall_kernel(const Form& form, std::span<const Var> scope, const Recipe& recipe,
                           const Budget& budget) {
  for (const auto& [scheme, kernel] : {std::pair(keys_scheme, Kernel::split_join),
                                       {leaning_keys_scheme, Kernel::split_join},
                                       {frontier_scheme, Kernel::frontier},
                                       {lanes_scheme, Kernel::lanes},
                                       {cover_scheme, Kernel::cover}}) {
    if (recipe.scheme == scheme) return pack(form, scope, {kernel}, true, &recipe, budget);
  }
  throw OtherCut();
}

}  // namespace csp::detail
