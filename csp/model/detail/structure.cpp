#include "csp/model/detail/structure.hpp"

#include <algorithm>
#include <array>
#include <boost/pending/disjoint_sets.hpp>
#include <functional>
#include <optional>
#include <queue>

#include "csp/base/detail/intervals.hpp"

namespace csp::detail {
namespace {

/// Gives each value in turn to the range that ends first, which finds distinct values for all if
/// there are any (Glover, 1967).
bool have_distinct_values(std::vector<Interval>& ranges) {
  std::ranges::sort(ranges, {}, &Interval::min);
  std::priority_queue<Value, std::vector<Value>, std::greater<>> ends;
  Value value = 0;
  for (auto next = ranges.begin(); next != ranges.end() || !ends.empty(); ++value) {
    if (ends.empty()) value = next->min;
    for (; next != ranges.end() && next->min <= value; ++next) ends.push(next->max);
    if (ends.top() < value) return false;
    ends.pop();
  }
  return true;
}

class BoundsReader final : public StructureReader {
 public:
  explicit BoundsReader(const Model& model) : declared_(model.domains()) {}

  [[nodiscard]] std::span<const Interval> bounds() const {
    return narrowed_.empty() ? declared_ : narrowed_;
  }
  [[nodiscard]] std::size_t most_terms() const { return most_terms_; }

  void tied(std::span<const Var> /*vars*/) override {}
  void all_different(std::span<const Term> terms) override {
    most_terms_ = std::max(most_terms_, terms.size());
  }
  void atom(const Atom& atom) override {
    if (atom.relation == Relation::not_equal) return;
    if (narrowed_.empty()) narrowed_.assign(declared_.begin(), declared_.end());
    narrowed_[atom.var.index()] = narrowed(narrowed_[atom.var.index()], atom);
  }

 private:
  std::span<const Interval> declared_;
  std::vector<Interval> narrowed_;
  std::size_t most_terms_ = 0;
};

class OverfullReader final : public StructureReader {
 public:
  explicit OverfullReader(std::span<const Interval> bounds) : bounds_(bounds) {}

  [[nodiscard]] bool found() const { return found_; }

  void tied(std::span<const Var> /*vars*/) override {}
  void all_different(std::span<const Term> terms) override {
    ranges_.clear();
    for (const Term term : terms) {
      // A term with a value for every term always has one left.
      const Interval range = bounds_[term.var().index()];
      if (range.size() >= terms.size()) continue;
      ranges_.push_back({range.min + term.offset(), range.max + term.offset()});
    }
    found_ = found_ || !have_distinct_values(ranges_);
  }

 private:
  std::span<const Interval> bounds_;
  std::vector<Interval> ranges_;
  bool found_ = false;
};

}  // namespace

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

bool has_parts(const Constraint& constraint) {
  struct Ignored final : StructureReader {
    void tied(std::span<const Var> /*vars*/) override {}
    void all_different(std::span<const Term> /*terms*/) override {}
  } ignored;
  return constraint.decompose(ignored);
}

bool holds_throughout(const Atom& atom, Interval domain) {
  if (atom.relation == Relation::not_equal) return !domain.contains(atom.value);
  return atom.holds(domain.min) && atom.holds(domain.max);
}

bool has_empty_domain(const Model& model) {
  const auto domains = model.domains();
  return std::ranges::any_of(domains, [](Interval d) { return d.size() == 0; });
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

std::vector<Interval> stated_bounds(const Model& model) {
  BoundsReader stated(model);
  stated.read(model);
  return {stated.bounds().begin(), stated.bounds().end()};
}

bool has_overfull_interval(const Model& model) {
  BoundsReader stated(model);
  stated.read(model);
  // Propagation sees all that there is to see in a pair.
  if (stated.most_terms() <= 2) return false;
  OverfullReader overfull(stated.bounds());
  overfull.read(model);
  return overfull.found();
}

}  // namespace csp::detail
