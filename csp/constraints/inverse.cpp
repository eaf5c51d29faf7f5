#include "csp/constraints/detail/definition.hpp"
#include "csp/constraints/detail/propagators.hpp"
#include "csp/constraints/detail/reasoning.hpp"
#include "csp/constraints/sequence.hpp"

namespace csp {
namespace {

/// Carries what is known of one list over to the other. The hint is the position that changed.
class Channel final : public Propagator {
 public:
  Channel(std::span<const Term> from, std::span<const Term> to) : from_(from), to_(to) {}

  void attach(Watches& watches) override {
    for (Hint i = 0; i < from_.size(); ++i) watches.react(from_[i].var(), Event::domain, i);
  }

  bool propagate(Store& store) override {
    for (Hint i = 0; i < from_.size(); ++i) {
      if (!react(store, i)) return false;
    }
    return true;
  }

  bool react(Store& store, std::uint32_t i) override {
    const Term term = from_[i];
    const bool fixed = store.fixed(term);
    for (Hint j = 0; j < to_.size(); ++j) {
      const bool alive =
          store.contains(term, j) ? !fixed || store.fix(to_[j], i, j) : store.remove(to_[j], i, j);
      if (!alive) return false;
    }
    return true;
  }

  bool explain(const Change& change, const Past& /*past*/,
               std::vector<Atom>& causes) const override {
    const auto i = static_cast<std::size_t>(change.atom->value + to_[change.hint].offset());
    causes.push_back(atom(from_[i], change.atom->relation, change.hint));
    return true;
  }

 private:
  std::span<const Term> from_;
  std::span<const Term> to_;
};

bool undoes(std::span<const Value> first, std::span<const Value> second) {
  for (std::size_t i = 0; i < first.size(); ++i) {
    if (first[i] < 0 || first[i] >= std::ssize(second)) return false;
    if (second[static_cast<std::size_t>(first[i])] != static_cast<Value>(i)) return false;
  }
  return true;
}

void post_channel(std::span<const Term> from, std::span<const Term> to, Propagators& out) {
  for (const Term term : from) {
    detail::post_clause({term >= 0}, out);
    detail::post_clause({term < std::ssize(to)}, out);
  }
  out.push_back(std::make_unique<Channel>(from, to));
}

}  // namespace

ConstraintPtr inverse(Terms forward, Terms backward) {
  auto naming = detail::called("inverse", forward, backward);
  auto operands = detail::operands(forward, backward);
  const auto meaning = [size = forward.size()](std::span<const Value> values) {
    return undoes(values.first(size), values.subspan(size)) &&
           undoes(values.subspan(size), values.first(size));
  };
  return detail::define(
      std::move(naming), std::move(operands), meaning,
      [forward = std::move(forward), backward = std::move(backward)](Propagators& out) {
        if (forward.size() != backward.size()) return detail::post_clause({}, out);
        post_channel(forward, backward, out);
        post_channel(backward, forward, out);
      });
}

}  // namespace csp
