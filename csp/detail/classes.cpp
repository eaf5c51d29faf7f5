#include <algorithm>

#include "csp/detail/runner.hpp"
#include "csp/search/detail/search.hpp"

namespace csp::detail {
namespace {

/// The solution is its own image under a symmetry: each choice brings its image with it.
class FixedBy final : public Constraint {
 public:
  FixedBy(const Model& model, const Form& form, const Permutation& images)
      : vars_(model.variables()), form_(form), images_(images) {}

  [[nodiscard]] std::vector<Var> variables() const override { return vars_; }

  [[nodiscard]] bool holds(std::span<const Value> values) const override {
    return std::ranges::all_of(vars_, [&](Var var) {
      const Choice to = image({var, values[var.index()]});
      return values[to.var.index()] == to.value;
    });
  }

  void post(Consistency /*consistency*/, Propagators& out) const override {
    out.push_back(std::make_unique<Mirror>(*this));
  }

 private:
  class Mirror final : public Propagator {
   public:
    explicit Mirror(const FixedBy& rule) : rule_(rule) {}

    void attach(Watches& watches) override {
      for (const Var var : rule_.vars_) watches.react(var, Event::fixed, var.index());
    }

    bool propagate(Store& store) override {
      // A choice that clashes with its own image is out.
      const Form& form = rule_.form_;
      for (std::uint32_t c = 0; c < form.choice_count(); ++c) {
        const bool out = rule_.images_[c] != c && form.share(std::array{c, rule_.images_[c]});
        if (out && !store.remove(rule_.vars_[form.var_of(c)], form.value_of(c))) return false;
      }
      return std::ranges::all_of(
          rule_.vars_, [&](Var var) { return !store.fixed(var) || react(store, var.index()); });
    }

    bool react(Store& store, std::uint32_t index) override {
      const Var var = rule_.vars_[index];
      const Choice to = rule_.image({var, store.value(var)});
      return store.fix(to.var, to.value);
    }

   private:
    const FixedBy& rule_;
  };

  [[nodiscard]] Choice image(Choice choice) const {
    const auto to = images_[form_.choice(choice.var.index(), choice.value)];
    return {vars_[form_.var_of(to)], form_.value_of(to)};
  }

  std::vector<Var> vars_;
  const Form& form_;
  const Permutation& images_;
};

void tell_observer(const Request& request, const Count& classes, const CountResult& result) {
  if (request.options.observer != nullptr && result.status == Status::solved)
    request.options.observer->classified(classes, result.stats.symmetries);
}

}  // namespace

std::span<const Permutation> proper_symmetries(const Request& request) {
  if (request.model.symmetries().empty() || (!request.plan.form && request.budget.stopped()))
    return {};
  if (!request.plan.form) {
    throw Error(
        "symmetries can be verified, as classes need, only in a model of all-different, not-equal, "
        "at most one, exactly one, and functions of or constraints on one variable, with at most "
        "2^21 values in all");
  }
  if (request.plan.form->infeasible()) return {};
  const SymmetryGroup& group = request.plan.symmetries;
  if (!group.whole) throw Error("the declared symmetries make too large a group to take classes");
  return std::span(group.elements).subspan(1);
}

Model fixed_by(Model model, const Form& form, const Permutation& symmetry) {
  model.add(std::make_shared<FixedBy>(model, form, symmetry));
  return model;
}

/// Burnside's lemma: the mean number of solutions that a symmetry fixes. Only the identity fixes
/// many.
CountResult count_classes(const Request& request) {
  const auto symmetries = proper_symmetries(request);
  if (request.budget.stopped()) return {};
  CountResult result = run_count(request);
  for (const Permutation& symmetry : symmetries) {
    if (result.status != Status::solved) break;
    const Model model = fixed_by(request.model, *request.plan.form, symmetry);
    const Setup setup = search_setup(model, {}, Goal::list);
    Budget any_steps(request.budget, std::nullopt);
    const CountResult fixed =
        SearchCounter(model, setup, {any_steps, request.plan.threads}).count(model.variables());
    result.solutions += fixed.solutions;
    if (fixed.status == Status::unknown) result.status = Status::unknown;
  }
  result.stats.symmetries = symmetries.size() + 1;
  result.solutions /= result.stats.symmetries;
  tell_observer(request, result.solutions, result);
  return result;
}

CountResult list_classes(const Request& request, const Sink& sink) {
  const auto symmetries = proper_symmetries(request);
  if (request.budget.stopped()) return {};
  const Form* form = symmetries.empty() ? nullptr : &*request.plan.form;
  std::vector<Value> image(request.model.variable_count());
  std::uint64_t classes = 0;
  CountResult result = run_list(request, [&](std::span<const Value> values) {
    for (const Permutation& symmetry : symmetries) {
      for (std::uint32_t var = 0; var < values.size(); ++var) {
        const auto to = symmetry[form->choice(var, values[var])];
        image[form->var_of(to)] = form->value_of(to);
      }
      // Views keep their values here, so only the other variables decide.
      if (std::ranges::lexicographical_compare(image, values)) return true;
    }
    ++classes;
    return sink(values);
  });
  result.stats.symmetries = symmetries.size() + 1;
  tell_observer(request, classes, result);
  return result;
}

}  // namespace csp::detail
