// From a form to an exact cover.

#include "csp/packed/detail/cover.hpp"

#include <algorithm>
#include <map>

namespace csp::detail {
namespace {

/// The open choices that take each resource of one group.
struct Takers {
  std::map<std::uint32_t, std::vector<std::uint32_t>> of_resource;
  /// How many of the resources every solution takes.
  std::size_t needed = 0;
};

std::vector<std::uint32_t> live_choices(const Form& form, std::uint32_t var) {
  std::vector<std::uint32_t> choices;
  for (auto c = form.first_choice(var); c < form.first_choice(var + 1); ++c) {
    if (form.live(c)) choices.push_back(c);
  }
  return choices;
}

void add_takings(const Form& form, std::uint32_t var, std::map<std::uint32_t, Takers>& groups) {
  const auto choices = live_choices(form, var);
  for (auto pieces = form.pieces(var); !pieces.empty();) {
    const auto own =
        std::ranges::equal_range(pieces, pieces.front().group, {}, &Form::Piece::group);
    Takers& takers = groups[pieces.front().group];
    std::size_t fewest = SIZE_MAX;
    for (const auto choice : choices) {
      std::size_t taken = 0;
      for (const Form::Piece& piece : own) {
        if (!piece.has(form.number_of(choice))) continue;
        takers.of_resource[piece.first_resource + form.number_of(choice)].push_back(choice);
        ++taken;
      }
      fewest = std::min(fewest, taken);
    }
    takers.needed += fewest;
    pieces = pieces.subspan(own.size());
  }
}

}  // namespace

Fit<Cover> Cover::plan(const Form& form, std::span<const Var> scope) {
  constexpr std::size_t max_choices = 1 << 16;
  std::vector<std::uint32_t> open;
  std::size_t choices = 0;
  std::map<std::uint32_t, Takers> groups;
  for (const Var var : scope) {
    if (!form.is_open(var.index())) continue;
    choices += form.width(var.index());
    if (choices > max_choices) return Misfit{"it has more than 2^16 choices"};
    add_takings(form, open.emplace_back(var.index()), groups);
  }

  // Each item is the list of its options' choices.
  Cover cover;
  std::vector<std::vector<std::uint32_t>> primary;
  std::vector<std::vector<std::uint32_t>> secondary;
  enum class Takes : std::uint8_t { nothing, some_item, primary_item };
  std::vector<Takes> takes(form.choice_count());
  for (auto& [number, takers] : groups) {
    const Form::Group& group = form.groups()[number];
    const bool exact = group.required || takers.needed == takers.of_resource.size();
    cover.is_natural = cover.is_natural || (exact && (group.required || !group.plain));
    for (auto& [resource, list] : takers.of_resource) {
      if (!exact && form.var_of(list.front()) == form.var_of(list.back())) continue;
      for (const auto c : list)
        takes[c] = std::max(takes[c], exact ? Takes::primary_item : Takes::some_item);
      (exact ? primary : secondary).push_back(std::move(list));
    }
  }
  for (const auto var : open) {
    auto own = live_choices(form, var);
    const auto [less, more] = std::minmax(takes[own.front()], takes[own.back()]);
    const bool is_option = own.size() == 2 && less == Takes::nothing && more == Takes::primary_item;
    if (!is_option) primary.push_back(std::move(own));
  }
  if (primary.size() + secondary.size() > max_items) {
    return Misfit{"its variables and resources are more than 128"};
  }

  std::vector<Items> items(form.choice_count());
  std::uint32_t item = 0;
  for (const auto* lists : {&primary, &secondary}) {
    for (const auto& list : *lists) {
      for (const auto choice : list) items[choice].add(item);
      ++item;
    }
  }
  cover.primaries = static_cast<std::uint32_t>(primary.size());
  for (std::uint32_t choice = 0; choice < items.size(); ++choice) {
    if (items[choice] != Items{}) cover.options.push_back({items[choice], choice});
  }
  return cover;
}

}  // namespace csp::detail
