#include "csp/constraints/all_different.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "csp/base/detail/intervals.hpp"
#include "csp/base/detail/lists.hpp"
#include "csp/constraints/detail/propagators.hpp"
#include "csp/core/detail/store_access.hpp"

namespace csp {
namespace {

/// Removes the value of each fixed term from the others. The hint is that term's position.
class DistinctValues final : public Propagator {
 public:
  explicit DistinctValues(std::span<const Term> terms)
      : terms_(terms),
        sorted_(terms.begin(), terms.end()),
        order_(terms.size()),
        place_(terms.size()),
        waiting_(std::ssize(terms)) {
    std::iota(order_.begin(), order_.end(), 0U);
    std::iota(place_.begin(), place_.end(), 0U);
  }

  [[nodiscard]] std::span<const Term> terms() const { return terms_; }

  void attach(Watches& watches) override {
    for (std::uint32_t i = 0; i < terms_.size(); ++i) {
      watches.react(terms_[i].var(), Event::fixed, i);
    }
  }

  bool propagate(Store& store) override {
    for (std::uint32_t i = 0; i < terms_.size(); ++i) {
      if (store.fixed(terms_[i]) && (store.stopping() || !react(store, i))) return false;
    }
    return true;
  }

  bool react(Store& store, std::uint32_t fixed) override {
    if (place_[fixed] >= waiting_.get()) return true;
    const auto last = static_cast<std::uint32_t>(waiting_.get() - 1);
    const auto place = place_[fixed];
    std::swap(sorted_[place], sorted_[last]);
    std::swap(order_[place], order_[last]);
    std::swap(place_[fixed], place_[order_[place]]);
    store.set(waiting_, last);
    return store.remove_from_all(std::span(sorted_).first(last), store.value(terms_[fixed]), fixed);
  }

  bool explain(const Change& change, const Past& past, std::vector<Atom>& causes) const override {
    causes.push_back(past.assignment(terms_[change.hint]));
    return true;
  }

 private:
  std::span<const Term> terms_;
  // A sparse set: the first `waiting_` of `sorted_` have not been dealt with. `order_` has their
  // positions in `terms_`, and `place_` is its inverse.
  std::vector<Term> sorted_;
  std::vector<std::uint32_t> order_;
  std::vector<std::uint32_t> place_;
  Trailed waiting_;
};

/// The same for several all-differents on one set of at most 64 narrow variables, whose offsets
/// differ. Each other variable loses its values in one step. It cannot explain itself.
class DistinctOffsets final : public Propagator {
 public:
  explicit DistinctOffsets(std::vector<Var> vars)
      : vars_(std::move(vars)),
        gaps_(vars_.size() * vars_.size()),
        waiting_(static_cast<std::int64_t>(~std::uint64_t{0} >> (64 - vars_.size()))) {}

  /// The terms are in the order of the variables. Returns false if two values that may meet are the
  /// same modulo 64.
  bool add(std::span<const Term> terms, std::span<const Interval> domains) {
    for (std::size_t i = 0; i < terms.size(); ++i) {
      for (std::size_t j = 0; j < terms.size(); ++j) {
        const Value gap = terms[i].offset() - terms[j].offset();
        const Interval own = domains[vars_[i].index()];
        if (detail::hull({own.min + gap, own.max + gap}, domains[vars_[j].index()]).size() > 64)
          return false;
        gaps_[i * vars_.size() + j] |= std::uint64_t{1} << (gap & 63);
      }
    }
    return true;
  }

  void attach(Watches& watches) override {
    for (std::uint32_t i = 0; i < vars_.size(); ++i) watches.react(vars_[i], Event::fixed, i);
  }

  bool propagate(Store& store) override {
    for (std::uint32_t i = 0; i < vars_.size(); ++i) {
      if (store.fixed(vars_[i]) && !react(store, i)) return false;
    }
    return true;
  }

  bool react(Store& store, std::uint32_t fixed) override {
    const auto others = static_cast<std::uint64_t>(waiting_.get()) & ~(std::uint64_t{1} << fixed);
    store.set(waiting_, static_cast<std::int64_t>(others));
    return detail::StoreAccess::remove_masks(store, vars_.data(), &gaps_[fixed * vars_.size()],
                                             others, store.value(vars_[fixed]));
  }

 private:
  std::vector<Var> vars_;
  /// For each two variables, a bit for each forbidden difference of their values.
  std::vector<std::uint64_t> gaps_;
  /// A bit for each variable that has not been dealt with.
  Trailed waiting_;
};

class AllDifferent final : public Constraint {
 public:
  AllDifferent(std::vector<Term> terms, Consistency consistency)
      : terms_(std::move(terms)), consistency_(consistency) {}

  [[nodiscard]] std::vector<Var> variables() const override {
    std::vector<Var> vars(terms_.size());
    std::transform(terms_.begin(), terms_.end(), vars.begin(), [](Term t) { return t.var(); });
    return vars;
  }

  [[nodiscard]] bool holds(std::span<const Value> values) const override {
    std::vector<Value> shifted(values.begin(), values.end());
    for (std::size_t i = 0; i < shifted.size(); ++i) shifted[i] += terms_[i].offset();
    return !detail::has_repeat(std::move(shifted));
  }

  void post(Consistency consistency, Propagators& out) const override {
    std::vector<std::pair<std::uint32_t, Value>> keys;
    keys.reserve(terms_.size());
    for (const Term term : terms_) keys.emplace_back(term.var().index(), term.offset());
    if (detail::has_repeat(std::move(keys))) return detail::post_clause({}, out);
    out.push_back(std::make_unique<DistinctValues>(terms_));
    if (consistency == Consistency::automatic) consistency = consistency_;
    if (consistency == Consistency::bounds) out.push_back(detail::all_different_bounds(terms_));
    if (consistency == Consistency::domain) out.push_back(detail::all_different_domain(terms_));
  }

  bool decompose(Parts& parts) const override {
    parts.all_different(terms_);
    return true;
  }

 private:
  std::vector<Term> terms_;
  Consistency consistency_;
};

}  // namespace

void detail::fuse_all_differents(Propagators& propagators, std::span<const Interval> domains) {
  using Member = std::pair<std::size_t, std::vector<Term>>;
  std::map<std::vector<std::uint32_t>, std::vector<Member>> by_variables;
  for (std::size_t p = 0; p < propagators.size(); ++p) {
    const auto* distinct = dynamic_cast<const DistinctValues*>(propagators[p].get());
    if (distinct == nullptr || distinct->terms().size() < 3 || distinct->terms().size() > 64)
      continue;
    std::vector terms(distinct->terms().begin(), distinct->terms().end());
    std::ranges::sort(terms, {}, [](Term term) { return term.var().index(); });
    auto vars = indices_of(terms);
    if (!has_repeat(vars)) by_variables[std::move(vars)].emplace_back(p, std::move(terms));
  }
  for (const auto& [indices, members] : by_variables) {
    if (members.size() < 2) continue;
    std::vector<Var> vars;
    for (const Term term : members.front().second) vars.push_back(term.var());
    auto fused = std::make_unique<DistinctOffsets>(std::move(vars));
    if (!std::ranges::all_of(members,
                             [&](const Member& m) { return fused->add(m.second, domains); }))
      continue;
    for (const Member& member : members) propagators[member.first].reset();
    propagators[members.front().first] = std::move(fused);
  }
  std::erase(propagators, nullptr);
}

ConstraintPtr all_different(std::vector<Term> terms, Consistency consistency) {
  return std::make_shared<AllDifferent>(std::move(terms), consistency);
}

}  // namespace csp
