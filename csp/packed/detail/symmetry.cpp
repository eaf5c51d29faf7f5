#include <algorithm>
#include <array>
#include <functional>
#include <numeric>
#include <optional>
#include <set>

#include "csp/model/detail/access.hpp"
#include "csp/packed/detail/form.hpp"

namespace csp::detail {
namespace {

constexpr std::size_t max_elements = 8192;
constexpr std::size_t max_entries = std::size_t{1} << 24;

/// Nothing unless the function is one-to-one on the declared choices.
std::optional<Permutation> tabulate(const Symmetry& symmetry, const Model& model,
                                    const Form& form) {
  Permutation images(form.choice_count());
  std::vector<bool> hit(images.size());
  for (std::uint32_t c = 0; c < images.size(); ++c) {
    images[c] = c;
    if (form.is_view(form.var_of(c))) continue;
    const Choice image = symmetry({registry_of(model)[form.var_of(c)], form.value_of(c)});
    registry_of(model).require(image.var);
    if (!form.domain(image.var.index()).contains(image.value)) return std::nullopt;
    if (form.is_view(image.var.index())) return std::nullopt;
    images[c] = form.choice(image.var.index(), image.value);
    if (hit[images[c]]) return std::nullopt;
    hit[images[c]] = true;
  }
  return images;
}

/// The group that the generators make, or nothing if it is too large.
std::optional<std::set<Permutation>> generate(const Permutation& identity,
                                              const std::vector<Permutation>& generators,
                                              const Budget& budget) {
  std::set<Permutation> group{identity};
  std::vector<const Permutation*> fresh{&*group.begin()};
  while (!fresh.empty() && !budget.stopped()) {
    const Permutation& element = *fresh.back();
    fresh.pop_back();
    for (const Permutation& generator : generators) {
      Permutation product(element.size());
      for (std::size_t c = 0; c < product.size(); ++c) product[c] = generator[element[c]];
      const auto [place, is_new] = group.insert(std::move(product));
      if (is_new) fresh.push_back(&*place);
    }
    if (group.size() > max_elements || group.size() * identity.size() > max_entries) {
      return std::nullopt;
    }
  }
  return group;
}

class SymmetryVerifier {
 public:
  SymmetryVerifier(const Form& form, const Budget& budget) : form_(form), budget_(budget) {}

  /// The choices of one variable are in conflict, and so are the takers of one resource. Those are
  /// all the conflicts, and a one-to-one map that keeps them all cannot add any.
  [[nodiscard]] bool holds(const Permutation& images) const {
    for (std::uint32_t c = 0; c < images.size(); ++c) {
      if (form_.live(c) != form_.live(images[c])) return false;
    }
    for (std::uint32_t var = 0; var < form_.variable_count(); ++var) {
      Clique clique;
      for (auto c = form_.first_choice(var); c < form_.first_choice(var + 1); ++c) {
        if (form_.live(c)) clique.push_back(images[c]);
      }
      if (!all_in_conflict(clique)) return false;
    }
    std::array<std::set<std::set<std::uint32_t>>, 2> required;
    for (const Form::Group& group : form_.groups()) {
      const auto cliques = takers(group, [&](std::uint32_t c) { return images[c]; });
      if (!std::ranges::all_of(cliques, [&](auto& c) { return all_in_conflict(c); })) return false;
      if (!group.required) continue;
      const auto own = takers(group, std::identity()).front();
      required[0].emplace(cliques.front().begin(), cliques.front().end());
      required[1].emplace(own.begin(), own.end());
    }
    return required[0] == required[1];
  }

 private:
  using Clique = std::vector<std::uint32_t>;

  /// For each resource of a group, the images of its takers.
  [[nodiscard]] std::vector<Clique> takers(const Form::Group& group, const auto& image) const {
    std::vector<Clique> cliques(group.end_resource - group.first_resource);
    form_.for_each_taking(group, [&](std::uint32_t choice, std::uint32_t resource) {
      cliques[resource - group.first_resource].push_back(image(choice));
    });
    return cliques;
  }

  [[nodiscard]] bool all_in_conflict(const Clique& clique) const {
    if (budget_.stopped()) return false;
    if (clique.size() < 2 || form_.share(clique)) return true;
    for (std::size_t a = 0; a < clique.size(); ++a) {
      for (std::size_t b = 0; b < a; ++b) {
        if (!form_.share(std::array{clique[a], clique[b]})) return false;
      }
    }
    return true;
  }

  const Form& form_;
  const Budget& budget_;
};

}  // namespace

SymmetryGroup verify_symmetries(const Model& model, const Form& form, const Budget& budget) {
  Permutation identity(form.choice_count());
  std::iota(identity.begin(), identity.end(), 0U);
  SymmetryGroup result{{identity}};

  std::set<Permutation> declared;
  std::vector<Permutation> generators;
  for (const Symmetry& symmetry : model.symmetries()) {
    auto generator = tabulate(symmetry, model, form);
    if (!generator || declared.contains(*generator) || budget.stopped()) continue;
    generators.push_back(std::move(*generator));
    if (auto larger = generate(identity, generators, budget)) {
      declared = std::move(*larger);
    } else {
      generators.pop_back();
      result.whole = false;
    }
  }

  const SymmetryVerifier verifier(form, budget);
  const auto holds = [&](const Permutation& element) { return verifier.holds(element); };
  const bool all_hold = std::ranges::all_of(generators, holds);
  for (const Permutation& element : declared) {
    if (element != identity && (all_hold || holds(element))) result.elements.push_back(element);
  }
  if (budget.stopped()) result.elements.resize(1);
  return result;
}

}  // namespace csp::detail
