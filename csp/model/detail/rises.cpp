#include "csp/model/detail/rises.hpp"

#include <algorithm>
#include <utility>

namespace csp::detail {
namespace {

template <typename Map, typename Visit>
void for_each_at(const Map& map, const typename Map::key_type& key, const Visit& visit) {
  for (auto [at, end] = map.equal_range(key); at != end; ++at) visit(at->second);
}

bool compares_sum(const LibraryCall& call) {
  return call.is("sum_at_most") || call.is("sum_equal");
}

}  // namespace

Rises::Rises(const Model& model, const Store& root) : root_(root) {
  constexpr std::size_t short_sum = 4;
  for (const auto& constraint : model.constraints()) {
    const LibraryCall call(*constraint);
    if (call.is_conditional()) {
      read_conditional(call.atom(0), LibraryCall(*call.inner(1)));
    } else if (call.is("any_of")) {
      const auto& atoms = call.atoms(0);
      for (std::size_t i = 0; i < 2 && atoms.size() == 2; ++i)
        implied_.emplace(key(!atoms[i]), atoms[1 - i]);
    } else if (call.is("element") || call.is("element_of_terms")) {
      const auto index = call.operand(1).term;
      if (index && call.operand(2).term) elements_.emplace(index->var().index(), call);
    } else if (compares_sum(call) && call.list(1).size() <= short_sum) {
      const Sum sum{call.multiples(), call.bound(), call.is("sum_equal")};
      for (const auto& [factor, var] : sum.multiples) short_sums_.emplace(var.index(), sum);
    }
  }
}

std::vector<Rise> Rises::of(const Atom& atom) const {
  std::vector<Atom> known{atom};
  for_each_at(implied_, key(atom), [&](const Atom& implied) { known.push_back(implied); });
  std::vector<Rise> found;
  for (const Atom& one : known) {
    if (one.relation == Relation::at_least) found.push_back({one.var, {}, one.value});
    for_each_at(rises_, key(one), [&](const Rise& rise) { found.push_back(rise); });
  }
  if (atom.relation == Relation::equal) add_chosen(atom.var, atom.value, found);
  return found;
}

std::vector<Rise> Rises::Sum::rises() const {
  if (multiples.size() != 2 || bound < -max_value || bound > max_value) return {};
  const auto [more, less] = std::ranges::minmax(multiples, {}, &std::pair<Value, Var>::first);
  if (more.first != -1 || less.first != 1) return {};
  std::vector<Rise> found{{more.second, less.second, static_cast<Value>(-bound)}};
  if (is_equation) found.push_back({less.second, more.second, static_cast<Value>(bound)});
  return found;
}

/// Of two values, all atoms that hold for the same one are alike.
Rises::Key Rises::key(const Atom& atom) const {
  const Value min = root_.min(atom.var);
  if (root_.max(atom.var) != min + 1 || atom.holds(min) == atom.holds(min + 1)) {
    return {atom.var.index(), atom.relation, atom.value};
  }
  return {atom.var.index(), Relation::equal, atom.holds(min) ? min : min + 1};
}

void Rises::read_conditional(const Atom& condition, const LibraryCall& inner) {
  if (inner.is("any_of") && inner.atoms(0).size() == 1) {
    implied_.emplace(key(condition), inner.atoms(0)[0]);
  }
  if (!compares_sum(inner)) return;
  for (const Rise& rise : Sum{inner.multiples(), inner.bound(), inner.is("sum_equal")}.rises())
    rises_.emplace(key(condition), rise);
}

void Rises::add_chosen(Var index, Value value, std::vector<Rise>& found) const {
  // The variable of each result is now its item, less the result's own offset.
  std::map<std::uint32_t, std::pair<Operand, Value>> chosen;
  for_each_at(elements_, index.index(), [&](const LibraryCall& element) {
    const Value position = value + element.operand(1).term->offset();
    if (position < 0 || position >= std::ssize(element.list(0))) return;
    const Term result = *element.operand(2).term;
    chosen.try_emplace(result.var().index(), element.list(0)[static_cast<std::size_t>(position)],
                       result.offset());
  });
  const auto add = [&](const Sum& sum, bool keeps_first) {
    Sum left{{}, sum.bound, sum.is_equation};
    for (const auto& [factor, var] : sum.multiples) {
      const auto at = std::exchange(keeps_first, false) ? chosen.end() : chosen.find(var.index());
      const auto [item, offset] =
          at == chosen.end() ? std::pair(Operand(var), Value{0}) : at->second;
      left.bound -= Wide{factor} * ((item.term ? item.term->offset() : item.number) - offset);
      if (item.term) left.multiples.emplace_back(factor, item.term->var());
    }
    std::ranges::copy(left.rises(), std::back_inserter(found));
  };
  for (const auto& [result, item] : chosen) {
    for_each_at(short_sums_, result, [&](const Sum& sum) { add(sum, false); });
    // The result itself may be a load plus a number.
    const Var var = root_.variable(result);
    add({{{1, var}, {-1, var}}, 0, true}, true);
  }
}

}  // namespace csp::detail
