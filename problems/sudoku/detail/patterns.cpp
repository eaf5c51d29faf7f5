// Every technique but chains: how to find one use of it.

#include <algorithm>
#include <array>

#include "problems/sudoku/detail/marks.hpp"

namespace ferz::sudoku::detail {
namespace {

using Found = std::optional<Deduction>;
using Sets = std::array<Bits, Layout::sizes.back()>;

Found if_any(Deduction step) { return step.removals.empty() ? Found() : std::move(step); }

Found naked_single(const Marks& marks) {
  const auto single = std::ranges::find_if(marks.candidates, std::has_single_bit<Bits>);
  if (single == marks.candidates.end()) return {};
  return Deduction{
      .placement = {{static_cast<int>(single - marks.candidates.begin()), least_value(*single)}}};
}

/// Boxes come first, since people see those most easily.
Found hidden_single(const Marks& marks) {
  const Geometry& geometry = marks.geometry;
  for (int turn = 0; turn < geometry.unit_count(); ++turn) {
    const int unit = (turn + 2 * geometry.layout.size()) % geometry.unit_count();
    Bits once = 0;
    Bits twice = 0;
    for (const int cell : geometry.cells_of(unit)) {
      twice |= once & marks.candidates[cell];
      once |= marks.candidates[cell];
    }
    if (once == twice) continue;
    const int value = least_value(once & ~twice);
    const int cell = geometry.cells_of(unit)[std::countr_zero(marks.places(unit, value))];
    return Deduction{.placement = {{cell, value}}, .units = {unit}};
  }
  return {};
}

/// Marks the values that some way of filling a cage gives each cell.
class CageFiller {
 public:
  CageFiller(const Marks& marks, const Layout::Cage& cage)
      : usable(cage.cells.size()),
        marks_(marks),
        cage_(cage),
        known_(bit_of(marks.geometry.layout.size() + 1)) {
    completes(0, cage.sum);
  }

  std::vector<Bits> usable;

 private:
  bool completes(Bits used, int rest) {
    const auto at = static_cast<std::size_t>(std::popcount(used));
    if (at == cage_.cells.size()) return rest == 0;
    if (known_[used]) return *known_[used];
    const int cell = cage_.cells[at];
    bool any = false;
    Bits values = marks_.placed[cell] != 0 ? bit_of(marks_.placed[cell]) : marks_.candidates[cell];
    for (values &= ~used; values != 0; values = without_least(values)) {
      const int value = least_value(values);
      if (!completes(used | bit_of(value), rest - value)) continue;
      usable[at] |= bit_of(value);
      any = true;
    }
    return *(known_[used] = any);
  }

  const Marks& marks_;
  const Layout::Cage& cage_;
  std::vector<std::optional<bool>> known_;
};

Found cage_sum(const Marks& marks) {
  for (const auto& [cage, unit] : marks.geometry.sums) {
    const CageFiller filler(marks, cage);
    Deduction step{.sum = cage.sum};
    if (unit) step.units = {*unit};
    for (std::size_t i = 0; const int cell : cage.cells) {
      if (marks.placed[cell] != 0) step.pattern.push_back({cell, marks.placed[cell]});
      marks.collect(cell, filler.usable[i], step.pattern);
      marks.collect(cell, ~filler.usable[i++], step.removals);
    }
    if (!step.removals.empty()) return step;
  }
  return {};
}

Found locked_candidates(const Marks& marks) {
  const Geometry& geometry = marks.geometry;
  const auto is_in = [&](int cell, int unit) {
    return std::ranges::count(geometry.units_of[cell], unit) > 0;
  };
  std::vector<Candidate> own;
  for (int unit = geometry.unit_count(); unit-- > 0;) {
    for (int value = 1; value <= geometry.layout.size(); ++value) {
      own.clear();
      for (const int cell : geometry.cells_of(unit)) marks.collect(cell, bit_of(value), own);
      if (own.empty()) continue;
      for (const int other : geometry.units_of[own[0].cell]) {
        if (other == unit ||
            !std::ranges::all_of(own, [&](Candidate c) { return is_in(c.cell, other); }))
          continue;
        std::vector<Candidate> removals;
        for (const int cell : geometry.cells_of(other)) {
          if (marks.has(cell, value) && !is_in(cell, unit)) removals.push_back({cell, value});
        }
        if (!removals.empty())
          return Deduction{
              .removals = removals, .pattern = own, .units = {unit}, .cleared_units = {other}};
      }
    }
  }
  return {};
}

/// Subsets and fish are all Hall sets: so many sets that have only so many members between them,
/// which no other set can then use. `use` gets the first sets that gain anything, and their
/// members.
template <typename Use>
Found hall_set(const Sets& sets, int size, const Use& use, Bits chosen = 0, Bits members = 0) {
  if (std::popcount(chosen) == size) {
    for (std::size_t i = 0; i < sets.size(); ++i) {
      if ((chosen >> i & 1) == 0 && (sets[i] & members) != 0) return use(chosen, members);
    }
    return {};
  }
  for (auto i = static_cast<std::size_t>(std::bit_width(chosen)); i < sets.size(); ++i) {
    if (sets[i] == 0 || std::popcount(members | sets[i]) > size) continue;
    if (auto found = hall_set(sets, size, use, chosen | Bits{1} << i, members | sets[i]))
      return found;
  }
  return {};
}

/// The sets are the candidates of each cell of a unit or, if hidden, the places of each value.
Found subset(const Marks& marks, int size, bool hidden) {
  for (int unit = 0; unit < marks.geometry.unit_count(); ++unit) {
    const auto& cells = marks.geometry.cells_of(unit);
    Sets sets{};
    for (int i = 0; i < std::ssize(cells); ++i)
      sets[i] = hidden ? marks.places(unit, i + 1) : marks.candidates[cells[i]];
    auto found = hall_set(sets, size, [&](Bits chosen, Bits members) {
      const Bits values = hidden ? chosen : members;
      Deduction step{.units = {unit}};
      for (Bits places = hidden ? members : chosen; const int cell : cells) {
        const bool inside = (std::exchange(places, places >> 1) & 1) != 0;
        if (inside) marks.collect(cell, values, step.pattern);
        marks.collect(cell, inside ? ~values : values, step.removals);
      }
      return step;
    });
    if (found) return found;
  }
  return {};
}

/// The sets are the places of one value in each row, or in each column.
Found fish(const Marks& marks, int size) {
  const int n = marks.geometry.layout.size();
  for (int value = 1; value <= n; ++value) {
    for (const int first : {0, n}) {
      Sets sets{};
      for (int line = 0; line < n; ++line) sets[line] = marks.places(first + line, value);
      auto found = hall_set(sets, size, [&](Bits lines, Bits across) {
        Deduction step;
        for (int i = 0; i < n; ++i) {
          const bool inside = (lines >> i & 1) != 0;
          if (inside) step.units.push_back(first + i);
          if ((across >> i & 1) != 0) step.cleared_units.push_back(n - first + i);
          for (Bits places = sets[i] & across; places != 0; places = without_least(places)) {
            const int cell = marks.geometry.cells_of(first + i)[std::countr_zero(places)];
            (inside ? step.pattern : step.removals).push_back({cell, value});
          }
        }
        return step;
      });
      if (found) return found;
    }
  }
  return {};
}

/// Three cells with three values: a pivot, and two cells with two that it sees. Whatever the pivot
/// is, one of the three has the value that the outer two share.
Found wing_of(const Marks& marks, int pivot, int left, int right) {
  const Bits own = marks.candidates[pivot];
  const Bits shared = marks.candidates[left] & marks.candidates[right];
  const Bits all = marks.candidates[left] | marks.candidates[right];
  if (!std::has_single_bit(shared) || (own | shared) != all) return {};
  Deduction step;
  for (const int cell : marks.geometry.seen[left]) {
    if (marks.geometry.sees(cell, right) &&
        ((own & shared) == 0 || marks.geometry.sees(cell, pivot)))
      marks.collect(cell, shared, step.removals);
  }
  for (const int cell : {pivot, left, right}) marks.collect(cell, all, step.pattern);
  return if_any(std::move(step));
}

Found wing(const Marks& marks, int pivot_size) {
  const auto has_values = [&](int cell, int count) {
    return std::popcount(marks.candidates[cell]) == count;
  };
  for (int pivot = 0; pivot < std::ssize(marks.candidates); ++pivot) {
    if (!has_values(pivot, pivot_size)) continue;
    for (const int left : marks.geometry.seen[pivot]) {
      if (!has_values(left, 2)) continue;
      for (const int right : marks.geometry.seen[pivot]) {
        if (right <= left || !has_values(right, 2)) continue;
        if (auto found = wing_of(marks, pivot, left, right)) return found;
      }
    }
  }
  return {};
}

Found use_of(Technique technique, const Marks& marks) {
  const auto after = [&](Technique first) {
    return static_cast<int>(technique) - static_cast<int>(first);
  };
  if (technique == Technique::naked_single) return naked_single(marks);
  if (technique == Technique::hidden_single) return hidden_single(marks);
  if (technique == Technique::cage_sum) return cage_sum(marks);
  if (technique == Technique::locked_candidates) return locked_candidates(marks);
  if (technique <= Technique::hidden_quad)
    return subset(marks, 2 + after(Technique::naked_pair) / 2,
                  after(Technique::naked_pair) % 2 == 1);
  if (technique <= Technique::jellyfish) return fish(marks, 2 + after(Technique::x_wing));
  if (technique <= Technique::xyz_wing) return wing(marks, 2 + after(Technique::xy_wing));
  return find_chain(marks);
}

}  // namespace

std::optional<Deduction> find(Technique technique, const Marks& marks) {
  auto found = use_of(technique, marks);
  if (found) found->technique = technique;
  return found;
}

}  // namespace ferz::sudoku::detail
