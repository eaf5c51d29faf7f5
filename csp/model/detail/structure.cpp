#include "csp/model/detail/structure.hpp"

#include <algorithm>
#include <array>
#include <boost/pending/disjoint_sets.hpp>
#include <optional>

namespace csp::detail {

void StructureReader::read(const Model& model) {
  for (const auto& constraint : model.constraints()) {
    if (!constraint->decompose(*this)) tied(constraint->variables());
  }
}

void StructureReader::all_different(std::span<const Term> terms) {
  scratch_.clear();
  for (const Term term : terms) scratch_.push_back(term.var());
  tied(scratch_);
}

void StructureReader::at_most(std::span<const Var> vars, Term limit) {
  for (const Var var : vars) tied(std::array{var, limit.var()});
}

bool has_empty_domain(const Model& model) {
  const auto domains = model.domains();
  return std::any_of(domains.begin(), domains.end(), [](Interval d) { return d.size() == 0; });
}

std::vector<Atom> givens(const Model& model) {
  struct Reader final : StructureReader {
    void tied(std::span<const Var> /*vars*/) override {}
    void all_different(std::span<const Term> /*terms*/) override {}
    void atom(const Atom& atom) override {
      if (atom.relation == Relation::equal) found.push_back(atom);
    }
    std::vector<Atom> found;
  } reader;
  reader.read(model);
  return std::move(reader.found);
}

std::vector<std::uint64_t> degrees(const Model& model) {
  struct Reader final : StructureReader {
    void tied(std::span<const Var> vars) override {
      for (const Var var : vars) degree[var.index()] += vars.size() - 1;
    }
    std::vector<std::uint64_t> degree;
  } reader;
  reader.degree.resize(model.variable_count());
  reader.read(model);
  return std::move(reader.degree);
}

std::vector<std::vector<Var>> components(const Model& model) {
  struct Reader final : StructureReader {
    explicit Reader(std::size_t size) : sets(size), fixed(size) {}
    void tied(std::span<const Var> vars) override {
      std::optional<std::size_t> first;
      for (const Var var : vars) {
        if (fixed[var.index()]) continue;
        if (!first) first = var.index();
        sets.union_set(*first, std::size_t{var.index()});
      }
    }
    boost::disjoint_sets_with_storage<> sets;
    std::vector<bool> fixed;
  } reader(model.variable_count());

  const auto vars = model.variables();
  for (const Var var : vars) reader.fixed[var.index()] = model.domains()[var.index()].size() == 1;
  for (const Atom& given : givens(model)) reader.fixed[given.var.index()] = true;
  reader.read(model);

  std::vector<std::vector<Var>> groups(1);
  std::vector<std::size_t> group_of(vars.size(), SIZE_MAX);
  std::size_t used = 0;
  for (const Var var : vars) {
    if (reader.fixed[var.index()]) {
      groups.front().push_back(var);
      continue;
    }
    auto& group = group_of[reader.sets.find_set(std::size_t{var.index()})];
    if (group == SIZE_MAX) group = used++;
    groups.resize(used);
    groups[group].push_back(var);
  }
  return groups;
}

}  // namespace csp::detail
