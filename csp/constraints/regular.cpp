// The automaton is unrolled into one layer of states for each term (Pesant, 2004). Explanations
// follow Gange, Stuckey and Szymanek (2011).

#include "csp/constraints/detail/definition.hpp"
#include "csp/constraints/detail/propagators.hpp"
#include "csp/constraints/detail/reasoning.hpp"
#include "csp/constraints/sequence.hpp"

namespace csp {
namespace {

/// An automaton with its transitions grouped by symbol.
struct Alphabet {
  Automaton automaton;
  std::size_t states = 0;
  std::vector<Value> symbols;
  std::vector<std::vector<std::pair<std::uint32_t, std::uint32_t>>> arcs;

  explicit Alphabet(Automaton given) : automaton(std::move(given)) {
    auto& transitions = automaton.transitions;
    std::ranges::stable_sort(transitions, {}, [](const auto& t) { return t.symbol; });
    std::uint32_t last = automaton.start;
    for (const auto state : automaton.accepting) last = std::max(last, state);
    for (const auto& [from, symbol, to] : transitions) {
      last = std::max({last, from, to});
      if (symbols.empty() || symbols.back() != symbol) {
        symbols.push_back(detail::checked(symbol));
        arcs.emplace_back();
      }
      arcs.back().emplace_back(from, to);
    }
    if (last > 1 << 24) throw Error("an automaton has at most 2^24 states");
    states = last + 1;
  }

  [[nodiscard]] bool accepts(std::span<const Value> word) const {
    std::vector<bool> current(states);
    current[automaton.start] = true;
    for (const Value letter : word) {
      std::vector<bool> next(states);
      for (const auto& [from, symbol, to] : automaton.transitions) {
        if (symbol == letter && current[from]) next[to] = true;
      }
      current.swap(next);
    }
    return std::ranges::any_of(automaton.accepting,
                               [&](std::uint32_t state) { return current[state]; });
  }
};

/// The hint is the layer.
class LayeredGraph final : public Propagator {
 public:
  LayeredGraph(std::span<const Term> terms, const Alphabet& alphabet)
      : terms_(terms),
        alphabet_(alphabet),
        accepts_((terms.size() + 1) * alphabet.states),
        reached_(alphabet.states),
        next_(alphabet.states) {}

  void attach(Watches& watches) override {
    for (const Term term : terms_) watches.wake(term.var(), Event::domain);
    watches.run_last();
  }

  bool propagate(Store& store) override {
    look_back([&](Hint layer, Value symbol) { return store.contains(terms_[layer], symbol); });
    if (accepts_[alphabet_.automaton.start] == 0) return store.fail(0);
    return walk([&](Hint layer, std::size_t s) {
      const Value symbol = alphabet_.symbols[s];
      if (!store.contains(terms_[layer], symbol)) return Verdict::skip;
      if (leads_on(layer, s)) return Verdict::follow;
      return store.remove(terms_[layer], symbol, layer) ? Verdict::skip : Verdict::stop;
    });
  }

  /// With the removed value taken, no word is accepted. A missing value is cited only where it
  /// would lead from a state that is reached to one that accepts.
  bool explain(const Change& change, const Past& past, std::vector<Atom>& causes) const override {
    const auto forced = [&](Hint layer) { return change.atom && layer == change.hint; };
    const auto allowed = [&](Hint layer, Value symbol) {
      return forced(layer) ? symbol == change.atom->value + terms_[layer].offset()
                           : past.contains(terms_[layer], symbol);
    };
    look_back(allowed);
    return walk([&](Hint layer, std::size_t s) {
      const Value symbol = alphabet_.symbols[s];
      if (forced(layer)) return allowed(layer, symbol) ? Verdict::follow : Verdict::skip;
      if (!past.root(terms_[layer]).contains(symbol)) return Verdict::skip;
      if (!leads_on(layer, s)) return Verdict::follow;
      causes.push_back(detail::other_than(terms_[layer], symbol));
      return Verdict::skip;
    });
  }

 private:
  enum class Verdict : std::uint8_t { follow, skip, stop };

  /// Marks the states of each layer from which the allowed symbols lead to acceptance.
  template <typename Allowed>
  void look_back(const Allowed& allowed) const {
    std::fill(accepts_.begin(), accepts_.end(), 0);
    auto* later = &accepts_[terms_.size() * alphabet_.states];
    for (const auto state : alphabet_.automaton.accepting) later[state] = 1;
    for (auto layer = static_cast<Hint>(terms_.size()); layer-- > 0; later -= alphabet_.states) {
      auto* here = later - alphabet_.states;
      for (std::size_t s = 0; s < alphabet_.symbols.size(); ++s) {
        if (!allowed(layer, alphabet_.symbols[s])) continue;
        for (const auto& [from, to] : alphabet_.arcs[s]) here[from] |= later[to];
      }
    }
  }

  /// Goes forward from the start along the symbols that `judge` says to follow.
  template <typename Judge>
  bool walk(const Judge& judge) const {
    std::fill(reached_.begin(), reached_.end(), 0);
    reached_[alphabet_.automaton.start] = 1;
    for (Hint layer = 0; layer < terms_.size(); ++layer) {
      std::fill(next_.begin(), next_.end(), 0);
      for (std::size_t s = 0; s < alphabet_.symbols.size(); ++s) {
        const Verdict verdict = judge(layer, s);
        if (verdict == Verdict::stop) return false;
        if (verdict == Verdict::skip) continue;
        for (const auto& [from, to] : alphabet_.arcs[s]) next_[to] |= reached_[from];
      }
      reached_.swap(next_);
    }
    return true;
  }

  [[nodiscard]] bool leads_on(Hint layer, std::size_t s) const {
    const auto* later = &accepts_[(layer + 1) * alphabet_.states];
    return std::ranges::any_of(alphabet_.arcs[s], [&](auto arc) {
      return (reached_[arc.first] & later[arc.second]) != 0;
    });
  }

  std::span<const Term> terms_;
  const Alphabet& alphabet_;
  mutable std::vector<std::uint8_t> accepts_;
  mutable std::vector<std::uint8_t> reached_;
  mutable std::vector<std::uint8_t> next_;
};

}  // namespace

ConstraintPtr regular(Terms terms, Automaton automaton) {
  const auto alphabet = std::make_shared<const Alphabet>(std::move(automaton));
  auto naming = [alphabet, terms] {
    const Automaton& a = alphabet->automaton;
    std::vector<Value> moves;
    for (const auto& [from, symbol, to] : a.transitions)
      moves.insert(moves.end(), {from, symbol, to});
    const std::vector<Value> accepting(a.accepting.begin(), a.accepting.end());
    return detail::called("regular", terms, Value{a.start}, accepting, moves)();
  };
  auto operands = detail::operands(terms);
  return detail::define(
      std::move(naming), std::move(operands),
      [alphabet](std::span<const Value> word) { return alphabet->accepts(word); },
      [alphabet, terms = std::move(terms)](Propagators& out) {
        for (const Term term : terms) detail::post_values(term, alphabet->symbols, out);
        out.push_back(std::make_unique<LayeredGraph>(terms, *alphabet));
      });
}

}  // namespace csp
