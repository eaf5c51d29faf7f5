#include "csp/packed/detail/masks.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <optional>

#include "csp/base/detail/lists.hpp"

namespace csp::detail {

namespace {

/// A group that repeats a whole variable is stated pair by pair, unless it fits a lane and has some
/// twice but none more often. Checkpoints rest on the pairs where the repeated variable is fixed.
bool needs_pairs(std::span<const Masks::Member> members, const Form::Group& source) {
  const auto is_piece = [](const Masks::Member& member) { return member.values != ~Mask{0}; };
  if (source.plain || std::ranges::any_of(members, is_piece)) return false;
  const auto comes = [&](std::size_t times) {
    for (std::size_t i = times - 1; i < members.size(); ++i) {
      if (members[i].var == members[i + 1 - times].var) return true;
    }
    return false;
  };
  return members.size() > 32 || source.end_resource - source.first_resource > 32 ||
         members.front().var == members.back().var || !comes(2) || comes(3);
}

}  // namespace

Fit<Masks> Masks::pack(const Form& form, std::span<const Var> scope) {
  Masks masks;
  std::map<std::uint32_t, std::vector<Member>> members;
  for (const Var var : scope) {
    const auto width = form.width(var.index());
    if (!form.is_open(var.index())) continue;
    if (width > 64) return Misfit{"a domain spans more than 64 values"};
    if (masks.size() == max_variables) return Misfit{"more than 1024 variables have a choice"};
    const Mask domain = form.live_mask(var.index());
    for (const Form::Piece& piece : form.pieces(var.index())) {
      const auto size = piece.end - piece.first;
      const Mask values = size == width ? ~Mask{0} : ((Mask{1} << size) - 1) << piece.first;
      if ((values & domain) == 0) continue;
      if (form.groups()[piece.group].required) return Misfit{"one of some choices must be made"};
      members[piece.group].push_back({masks.size(), piece.first_resource, values});
    }
    masks.form_vars_.push_back(var.index());
    masks.domains_.push_back(domain);
  }
  masks.links_.resize(masks.size());
  std::size_t pairs = 0;
  for (auto& [group, list] : members) {
    const Form::Group& source = form.groups()[group];
    pairs += source.plain ? 0 : list.size() * list.size();
    if (pairs > 1 << 22) return Misfit{"it has too many constraints"};
    if (!needs_pairs(list, source)) {
      if (list.size() > 1) masks.add_group(std::move(list), source);
      continue;
    }
    for (auto a = list.begin(); a != list.end(); ++a) {
      for (auto b = a + 1; b != list.end(); ++b) {
        if (a->var != b->var) masks.add_group({*a, *b}, source);
      }
    }
  }
  for (auto& links : masks.links_) make_set(links);
  return masks;
}

void Masks::add_group(std::vector<Member> members, const Form::Group& source) {
  for (auto& member : members) member.first_resource += resource_count_ - source.first_resource;
  resource_count_ += source.end_resource - source.first_resource;
  for (const Member& member : members) {
    for (const Member& other : members) {
      const auto shift = static_cast<int>(other.first_resource - member.first_resource);
      if (other.var == member.var || std::abs(shift) >= 64) continue;
      Link link{static_cast<std::uint16_t>(other.var),
                static_cast<std::uint8_t>(std::max(shift, 0)),
                static_cast<std::uint8_t>(std::max(-shift, 0)), member.values};
      link.within &= other.values << link.left >> link.right;
      if (link.within != 0) links_[member.var].push_back(link);
    }
  }
  groups_.push_back(std::move(members));
}

bool Masks::is_plain(std::size_t group) const {
  return std::ranges::all_of(groups_[group], [](const Member& m) { return m.values == ~Mask{0}; });
}

bool Masks::repeats(std::size_t group) const {
  return std::ranges::adjacent_find(groups_[group], {}, &Member::var) != groups_[group].end();
}

bool Masks::all_plain() const {
  for (std::size_t group = 0; group < groups_.size(); ++group) {
    if (!is_plain(group)) return false;
  }
  return true;
}

Masks Masks::narrowed(std::span<const Mask> chosen, std::span<const Mask> banned) const {
  Masks copy = *this;
  for (std::uint32_t var = 0; var < chosen.size(); ++var) {
    copy.domains_[var] = chosen[var] != 0 ? chosen[var] : free_values(var, chosen);
  }
  for (std::uint32_t var = 0; var < banned.size(); ++var) copy.domains_[var] &= ~banned[var];
  return copy;
}

std::optional<ChoiceImages> Masks::images_under(const Form& form,
                                                const Permutation& symmetry) const {
  ChoiceImages images(size());
  bool stays = true;
  for (std::uint32_t var = 0; var < size() && stays; ++var) {
    for_each_bit(domains_[var], [&](std::uint32_t i) {
      const auto image = symmetry[form.first_choice(form_vars_[var]) + i];
      const auto found = std::ranges::lower_bound(form_vars_, form.var_of(image));
      stays = stays && found != form_vars_.end() && *found == form.var_of(image);
      images[var][i] = {found - form_vars_.begin(), form.number_of(image)};
    });
  }
  return stays ? std::optional(std::move(images)) : std::nullopt;
}

std::vector<MaskSymmetry> Masks::restrict(const Form& form, const SymmetryGroup& group) const {
  const auto convert = [&](const Permutation& images) -> std::optional<MaskSymmetry> {
    MaskSymmetry symmetry{std::vector<std::uint32_t>(size()), {size(), {{}}}};
    for (std::uint32_t var = 0; var < size(); ++var) {
      const auto* image = &images[form.first_choice(form_vars_[var])];
      const auto target = form.var_of(image[std::countr_zero(domains_[var])]);
      const auto found = std::lower_bound(form_vars_.begin(), form_vars_.end(), target);
      bool whole = found != form_vars_.end() && *found == target;
      for_each_bit(domains_[var], [&](std::uint32_t i) {
        whole = whole && form.var_of(image[i]) == target;
        symmetry.value_image[var][i] = static_cast<std::uint8_t>(form.number_of(image[i]));
      });
      if (!whole) return std::nullopt;
      symmetry.var_image[var] = static_cast<std::uint32_t>(found - form_vars_.begin());
    }
    return symmetry;
  };
  std::vector<MaskSymmetry> kept;
  for (const Permutation& element : group.elements) {
    if (auto symmetry = convert(element)) kept.push_back(std::move(*symmetry));
  }
  return kept;
}

}  // namespace csp::detail
