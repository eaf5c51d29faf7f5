// Alternating inference chains. Two candidates have a *strong link* if one of them is true: they
// are the last two of a cell, or the last two places of a value in a unit. They have a *weak link*
// if one of them is false. Along links that are strong and weak in turn, one of the two ends is
// true, so any candidate with a weak link to both is false.

#include <algorithm>

#include "problems/sudoku/detail/marks.hpp"

namespace ferz::sudoku::detail {
namespace {

class ChainFinder {
 public:
  explicit ChainFinder(const Marks& marks)
      : marks_(marks),
        size_(marks.geometry.layout.size()),
        strong_(marks.candidates.size() * size_) {
    const auto link = [&](Candidate a, Candidate b) {
      strong_[index(a)].push_back(b);
      strong_[index(b)].push_back(a);
    };
    for (int cell = 0; const Bits values : marks.candidates) {
      if (std::popcount(values) == 2)
        link({cell, least_value(values)}, {cell, least_value(without_least(values))});
      ++cell;
    }
    for (int unit = 0; unit < marks.geometry.unit_count(); ++unit) {
      const auto at = [&](Bits places) {
        return marks.geometry.cells_of(unit)[std::countr_zero(places)];
      };
      for (int value = 1; value <= size_; ++value) {
        const Bits places = marks.places(unit, value);
        if (std::popcount(places) == 2)
          link({at(places), value}, {at(without_least(places)), value});
      }
    }
  }

  /// A shortest one.
  std::optional<Deduction> run() {
    constexpr std::size_t most_candidates = 10;
    std::optional<Deduction> best;
    for (int i = 0; i < std::ssize(strong_); ++i) {
      if (strong_[i].empty()) continue;
      auto found =
          from({i / size_, i % size_ + 1}, best ? best->pattern.size() - 2 : most_candidates);
      if (found) best = std::move(found);
    }
    return best;
  }

 private:
  /// A candidate that is true if the chain so far has an even length, and else false.
  struct Link {
    Candidate candidate;
    std::size_t before;
    std::size_t length;
  };

  [[nodiscard]] std::size_t index(Candidate c) const { return c.cell * size_ + c.value - 1; }

  [[nodiscard]] bool clash(Candidate a, Candidate b) const {
    return a.value == b.value ? marks_.geometry.sees(a.cell, b.cell) : a.cell == b.cell;
  }

  void list_weak(Candidate c, std::vector<Candidate>& out) const {
    out.clear();
    marks_.collect(c.cell, ~bit_of(c.value), out);
    for (const int cell : marks_.geometry.seen[c.cell]) {
      if (marks_.has(cell, c.value)) out.push_back({cell, c.value});
    }
  }

  /// Breadth first, supposing that `start` is false.
  std::optional<Deduction> from(Candidate start, std::size_t longest) {
    list_weak(start, victims_);
    reached_.assign(strong_.size(), 0);
    reached_[index(start)] = 3;
    links_.assign({{start, 0, 1}});
    for (std::size_t at = 0; at < links_.size(); ++at) {
      const Link last = links_[at];
      const bool is_true = last.length % 2 == 0;
      const auto is_hit = [&](Candidate victim) { return clash(victim, last.candidate); };
      if (is_true && std::ranges::any_of(victims_, is_hit)) {
        Deduction step;
        std::ranges::copy_if(victims_, std::back_inserter(step.removals), is_hit);
        for (auto i = at; step.pattern.size() < last.length; i = links_[i].before) {
          step.pattern.insert(step.pattern.begin(), links_[i].candidate);
        }
        return step;
      }
      if (last.length >= longest) continue;
      if (is_true) list_weak(last.candidate, weak_);
      for (const Candidate next : is_true ? weak_ : strong_[index(last.candidate)]) {
        const std::uint8_t way = is_true ? 1 : 2;
        if ((reached_[index(next)] & way) != 0 || strong_[index(next)].empty()) continue;
        reached_[index(next)] |= way;
        links_.push_back({next, at, last.length + 1});
      }
    }
    return std::nullopt;
  }

  const Marks& marks_;
  int size_;
  std::vector<std::vector<Candidate>> strong_;
  /// Whether a candidate has been reached as false, and as true: a bit each.
  std::vector<std::uint8_t> reached_;
  std::vector<Link> links_;
  std::vector<Candidate> victims_;
  std::vector<Candidate> weak_;
};

}  // namespace

std::optional<Deduction> find_chain(const Marks& marks) { return ChainFinder(marks).run(); }

}  // namespace ferz::sudoku::detail
