// PC-2. To revise the path (i, k, j) is to forbid each pair of values of i and j that no value of k
// suits. Any two variables may so come to have a constraint.

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <memory>

#include "csp/constraints/predicate.hpp"
#include "csp/core/detail/space.hpp"
#include "csp/model/detail/access.hpp"
#include "csp/search/detail/pairs.hpp"
#include "csp/search/detail/textbook.hpp"

namespace csp::detail {
namespace {

/// The values of all variables in one row, and which two of them may go together.
struct Relations {
  static constexpr std::size_t most_variables = 200;
  static constexpr std::size_t most_values = 4096;

  std::vector<Value> values;
  /// Where each variable's values start, and then their number.
  std::vector<std::size_t> starts{0};
  std::vector<char> allowed;

  [[nodiscard]] bool allows(std::size_t a, std::size_t b) const {
    return allowed[a * values.size() + b] != 0;
  }

  void forbid(std::size_t a, std::size_t b) {
    allowed[a * values.size() + b] = allowed[b * values.size() + a] = 0;
  }

  /// The place of a variable's value, if it has that.
  [[nodiscard]] std::optional<std::size_t> find(std::size_t var, Value value) const {
    const auto own = std::span(values).subspan(starts[var], starts[var + 1] - starts[var]);
    const auto found = std::ranges::lower_bound(own, value);
    if (found == own.end() || *found != value) return std::nullopt;
    return starts[var] + (found - own.begin());
  }
};

Relations stated_relations(const Pairs& pairs, const Store& store) {
  Relations r;
  for (std::size_t i = 0; i < store.variable_count(); ++i) {
    const Var var = store.variable(i);
    for (Value v = store.min(var); v <= store.max(var); v = store.next(var, v)) {
      r.values.push_back(v);
    }
    r.starts.push_back(r.values.size());
  }
  r.allowed.assign(r.values.size() * r.values.size(), 1);
  for (std::size_t i = 0; i < store.variable_count(); ++i) {
    for (const Pairs::Arc& arc : pairs.arcs(store.variable(i))) {
      const std::size_t j = arc.other.index();
      for (auto a = r.starts[i]; i < j && a < r.starts[i + 1] && !store.stopping(); ++a) {
        for (auto b = r.starts[j]; b < r.starts[j + 1]; ++b) {
          if (!pairs.allows(arc, r.values[a], r.values[b])) r.forbid(a, b);
        }
      }
    }
  }
  return r;
}

class PathReviser {
 public:
  PathReviser(Relations& relations, const Budget& budget)
      : r_(relations),
        budget_(budget),
        n_(r_.starts.size() - 1),
        queued_(n_ * n_ * n_),
        tightened_(n_ * n_) {}

  void run(Stats& stats) {
    for (std::size_t i = 0; i < n_; ++i) {
      for (std::size_t j = i + 1; j < n_; ++j) {
        for (std::size_t k = 0; k < n_; ++k) enqueue(i, k, j);
      }
    }
    std::uint64_t revisions = 0;
    for (; !queue_.empty() && !budget_.stopped(); queue_.pop_front(), ++revisions) {
      const std::size_t path = queue_.front();
      queued_[path] = false;
      const std::size_t i = path / n_ / n_;
      const std::size_t j = path / n_ % n_;
      if (!revise(i, path % n_, j)) continue;
      tightened_[i * n_ + j] = true;
      for (std::size_t other = 0; other < n_; ++other) {
        enqueue(i, j, other);
        enqueue(j, i, other);
      }
    }
    stats += {.checks = checks_, .revisions = revisions};
  }

  /// The first is the lesser.
  [[nodiscard]] bool has_tightened(std::size_t i, std::size_t j) const {
    return tightened_[i * n_ + j];
  }

 private:
  void enqueue(std::size_t i, std::size_t k, std::size_t j) {
    const std::size_t path = (std::min(i, j) * n_ + std::max(i, j)) * n_ + k;
    if (i == j || k == i || k == j || queued_[path]) return;
    queued_[path] = true;
    queue_.push_back(static_cast<std::uint32_t>(path));
  }

  bool check(std::size_t a, std::size_t b) {
    ++checks_;
    return r_.allows(a, b);
  }

  bool revise(std::size_t i, std::size_t k, std::size_t j) {
    bool changed = false;
    for (auto a = r_.starts[i]; a < r_.starts[i + 1] && !budget_.stopped(); ++a) {
      for (auto b = r_.starts[j]; b < r_.starts[j + 1]; ++b) {
        if (!check(a, b)) continue;
        auto c = r_.starts[k];
        while (c < r_.starts[k + 1] && !(check(a, c) && check(b, c))) ++c;
        if (c < r_.starts[k + 1]) continue;
        r_.forbid(a, b);
        changed = true;
      }
    }
    return changed;
  }

  Relations& r_;
  const Budget& budget_;
  std::size_t n_;
  std::deque<std::uint32_t> queue_;
  std::vector<bool> queued_;
  std::vector<bool> tightened_;
  std::uint64_t checks_ = 0;
};

void require_small(const Store& store) {
  std::uint64_t values = 0;
  for (std::size_t i = 0; i < store.variable_count() && values <= Relations::most_values; ++i) {
    values += store.size(store.variable(i));
  }
  if (store.variable_count() <= Relations::most_variables && values <= Relations::most_values)
    return;
  throw Error(fmt::format("path consistency takes at most {} variables, with {} values in all",
                          Relations::most_variables, Relations::most_values));
}

}  // namespace

Model path_consistent(const Model& model, const Budget& budget, Stats& stats) {
  Model result = model;
  Space domains(registry_of(model), model.domains(), {}, {}, budget);
  if (!impose_sparse_domains(model, domains)) return result;
  require_small(domains);
  const Pairs pairs(model, true);
  if (!pairs.make_node_consistent(domains)) return result;

  const auto relations = std::make_shared<Relations>(stated_relations(pairs, domains));
  PathReviser reviser(*relations, budget);
  reviser.run(stats);
  const auto vars = model.variables();
  for (std::size_t i = 0; i < vars.size(); ++i) {
    for (std::size_t j = i + 1; j < vars.size(); ++j) {
      if (!reviser.has_tightened(i, j)) continue;
      result.add(predicate({vars[i], vars[j]}, [=](std::span<const Value> values) {
        const auto a = relations->find(i, values[0]);
        const auto b = relations->find(j, values[1]);
        return a && b && relations->allows(*a, *b);
      }));
    }
  }
  return result;
}

}  // namespace csp::detail
