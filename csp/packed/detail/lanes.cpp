#include "csp/packed/detail/lanes.hpp"

#include <algorithm>
#include <iterator>

#include "csp/packed/detail/assignments.hpp"
#include "csp/packed/detail/lanes_kernel.hpp"

namespace csp::detail {
namespace {

void add_overlaps(Sweep& sweep) {
  std::vector<std::vector<std::uint32_t>> exact;
  std::vector<Mask> needed;
  for (const Sweep::Group& group : sweep.groups) {
    if (group.needed == 0 || group.shifted || group.size < 4) continue;
    const auto first = sweep.members.begin() + group.first;
    exact.emplace_back(first, first + group.size);
    needed.push_back(group.needed);
  }
  // More than a few for each group would cost more than they prune.
  const std::size_t most = 6 * exact.size();
  for (std::size_t a = 0; a < exact.size(); ++a) {
    for (std::size_t b = 0; b < a && sweep.overlaps.size() < most; ++b) {
      if (needed[a] != needed[b]) continue;
      std::vector<std::uint32_t> apart;
      std::ranges::set_difference(exact[a], exact[b], std::back_inserter(apart));
      const auto size = static_cast<std::uint32_t>(apart.size());
      if (size == 0 || size + 2 > exact[a].size()) continue;
      std::ranges::set_difference(exact[b], exact[a], std::back_inserter(apart));
      sweep.overlaps.push_back({static_cast<std::uint32_t>(sweep.members.size()), size});
      for (std::size_t i = 0; i < size; ++i) {
        sweep.members.insert(sweep.members.end(), {apart[i], apart[size + i]});
      }
    }
  }
}

class LanesJob final : public CountJob {
 public:
  LanesJob(const Masks& masks, Sweep sweep, const Cutting& cutting, const Budget& budget)
      : masks_(masks), sweep_(std::move(sweep)) {
    const Recipe* recipe = cutting.recipe;
    if (recipe != nullptr) depth_ = static_cast<std::uint32_t>(recipe->number(0, 0, masks.size()));
    const std::size_t enough_units = cutting.fine ? 4096 : 256;
    for (;; ++depth_) {
      prefixes_.clear();
      for (Assignments prefixes(masks, 0, depth_); prefixes.next(budget);) {
        if (prefixes_.size() == max_prefixes) throw OtherCut();
        prefixes_.emplace_back(prefixes.chosen().begin(), prefixes.chosen().begin() + depth_);
      }
      if (recipe != nullptr || depth_ == masks.size() || prefixes_.size() >= enough_units) break;
    }
  }

  [[nodiscard]] Recipe recipe() const override { return {std::string(lanes_scheme), {depth_}}; }

  void describe(Digest& digest) const override {
    masks_.describe(digest);
    for (const auto& prefix : prefixes_) digest.add_list(prefix);
  }

  [[nodiscard]] std::size_t units() const override { return prefixes_.size(); }

  [[nodiscard]] std::unique_ptr<Worker> worker(const Budget& budget) const override {
    return std::make_unique<LanesWorker>(*this, budget);
  }

 private:
  class LanesWorker final : public Worker, LanesKernel::Jobs {
   public:
    LanesWorker(const LanesJob& job, const Budget& budget)
        : job_(job), kernel_(LanesKernel::make(job.sweep_, budget)) {}

    std::optional<Count> count(std::size_t unit) override {
      unit_ = unit;
      LanesKernel::Tally tally;
      const bool done = kernel_->run(*this, {&tally, 1}, {});
      nodes_ += tally.nodes;
      return done ? std::optional<Count>(tally.solutions) : std::nullopt;
    }

    [[nodiscard]] Stats stats() const override { return lanes_stats(nodes_); }

    void start(std::size_t /*job*/, std::span<std::uint32_t> domains) override {
      std::ranges::copy(job_.prefixes_[unit_], domains.begin());
    }
    void found(std::size_t /*job*/, std::span<const std::uint32_t> /*solution*/) override {}

   private:
    const LanesJob& job_;
    std::unique_ptr<LanesKernel> kernel_;
    std::size_t unit_ = 0;
    std::uint64_t nodes_ = 0;
  };

  Masks masks_;
  Sweep sweep_;
  std::uint32_t depth_ = 0;
  std::vector<std::vector<std::uint32_t>> prefixes_;
};

/// The bits from 0 to `last`, as far as there are any.
std::uint32_t bits_up_to(Value last) {
  return static_cast<std::uint32_t>((std::uint64_t{1} << std::clamp<Value>(last + 1, 0, 32)) - 1);
}

}  // namespace

Fit<Sweep> Sweep::plan(const Masks& masks) {
  if (!masks.all_plain()) return Misfit{std::string(not_plain)};
  Misfit too_wide{"a domain or an all-different spans more than 32 values"};
  const auto no_group = static_cast<std::uint32_t>(masks.groups().size());
  Sweep sweep;
  sweep.groups_of.assign(masks.size(), {no_group, no_group, no_group});
  std::vector<bool> in_exact(masks.size());
  Mask all_bits = 0;
  for (std::uint32_t var = 0; var < masks.size(); ++var) {
    all_bits |= sweep.domains.emplace_back(masks.domain(var));
  }
  if (all_bits > UINT32_MAX) return too_wide;

  for (const auto& members : masks.groups()) {
    const auto base = std::ranges::min(members, {}, &Masks::Member::first_resource).first_resource;
    Group group{static_cast<std::uint32_t>(sweep.members.size()),
                static_cast<std::uint32_t>(members.size())};
    for (const Masks::Member& member : members) {
      const auto shift = member.first_resource - base;
      if (shift >= 32) return too_wide;
      sweep.members.push_back(member.var);
      sweep.shifts.push_back(static_cast<int>(shift));
      group.needed |= masks.domain(member.var) << shift;
      group.shifted = group.shifted || shift > 0;
      auto& groups = sweep.groups_of[member.var];
      if (auto* free = std::find(groups.begin(), groups.end(), no_group); free != groups.end()) {
        *free = static_cast<std::uint32_t>(sweep.groups.size());
      }
    }
    all_bits |= group.needed;
    if (std::popcount(group.needed) > static_cast<int>(group.size)) group.needed = 0;
    for (const auto& member : members) {
      if (group.needed != 0) in_exact[member.var] = true;
    }
    sweep.groups.push_back(group);
  }
  if (all_bits > UINT32_MAX) return too_wide;
  sweep.lane_bits = all_bits > UINT16_MAX ? 32 : 16;
  sweep.all_exact = std::find(in_exact.begin(), in_exact.end(), false) == in_exact.end();
  add_overlaps(sweep);
  return sweep;
}

std::unique_ptr<CountJob> lanes_job(const Masks& masks, Sweep sweep, const Cutting& cutting,
                                    const Budget& budget) {
  return std::make_unique<LanesJob>(masks, std::move(sweep), cutting, budget);
}

Fit<LaneModel> LaneModel::plan(const Model& model, const Form& form) {
  if (form.has_views()) return Misfit{"a variable is a function of another"};
  const auto packed = Masks::pack(form, model.variables());
  if (const auto* misfit = std::get_if<Misfit>(&packed)) return *misfit;
  const auto& masks = std::get<Masks>(packed);
  LaneModel lanes;
  if (!form.infeasible() && masks.size() > 0) {
    auto sweep = Sweep::plan(masks);
    if (const auto* misfit = std::get_if<Misfit>(&sweep)) return *misfit;
    lanes.sweep_ = std::move(std::get<Sweep>(sweep));
  } else {
    // One variable of the kernel's own carries the verdict on a model that leaves no choice.
    lanes.sweep_ = {.domains = {form.infeasible() ? 0U : 1U}, .groups_of = {{}}, .all_exact = true};
  }
  for (const Value value : form.forced_values()) lanes.places_.push_back({fixed, value});
  for (std::uint32_t var = 0; var < masks.size() && !form.infeasible(); ++var) {
    lanes.places_[masks.form_var(var)] = {var, form.domain(masks.form_var(var)).min};
  }
  return lanes;
}

void LaneModel::apply(std::span<const Atom> givens, std::span<std::uint32_t> domains) const {
  for (const Atom& given : givens) {
    const auto [index, base] = places_[given.var.index()];
    if (index == fixed) {
      if (!given.holds(base)) domains[0] = 0;
      continue;
    }
    const std::uint32_t at_most = bits_up_to(given.value - base);
    const std::uint32_t at_least = ~bits_up_to(given.value - base - 1);
    const std::array masks{at_most & at_least, ~(at_most & at_least), at_most, at_least};
    domains[index] &= masks[static_cast<std::size_t>(given.relation)];
  }
}

void LaneModel::decode(std::span<const std::uint32_t> solution, std::span<Value> values) const {
  std::ranges::transform(places_, values.begin(), [&](const Place& place) {
    return place.base + (place.index == fixed ? 0 : std::countr_zero(solution[place.index]));
  });
}

}  // namespace csp::detail
