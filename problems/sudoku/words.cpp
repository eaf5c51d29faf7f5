// A deduction in words.

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "problems/sudoku/detail/cells.hpp"
#include "problems/sudoku/techniques.hpp"

namespace ferz::sudoku {
namespace {

class StepWriter {
 public:
  StepWriter(const Layout& layout, const Alphabet& alphabet, const Deduction& step)
      : layout_(layout), alphabet_(alphabet), step_(step) {
    for (const auto [cell, value] : step.pattern) {
      if (std::ranges::count(cells_, cell) == 0) cells_.push_back(cell);
      values_.insert(value);
    }
  }

  [[nodiscard]] std::string reason() const {
    const std::string where = units(step_.units);
    switch (step_.technique) {
      case Technique::naked_single:
        return fmt::format("{}, the only value left for it.", claim(step_.placement.value()));
      case Technique::hidden_single:
        return fmt::format("{}, since {} has no other place in {}.", claim(step_.placement.value()),
                           alphabet_.symbol(step_.placement->value), where);
      case Technique::cage_sum:
        if (where.empty())
          return fmt::format("the cage of {} adds up to {}, with no value twice.", cells(cells_),
                             step_.sum);
        return fmt::format("the cages inside {} leave a sum of {} for {}.", where, step_.sum,
                           cells(cells_));
      case Technique::locked_candidates:
        return fmt::format("in {}, {} can only be in {}, all of which are in {} too.", where,
                           values(values_), cells(cells_, "or"), units(step_.cleared_units));
      case Technique::naked_pair:
      case Technique::naked_triple:
      case Technique::naked_quad:
        return fmt::format("in {}, {} have only {} between them.", where, cells(cells_),
                           values(values_));
      case Technique::hidden_pair:
      case Technique::hidden_triple:
      case Technique::hidden_quad:
        return fmt::format("in {}, {} have only {} to go to.", where, values(values_),
                           cells(cells_));
      case Technique::x_wing:
      case Technique::swordfish:
      case Technique::jellyfish:
        return fmt::format("in {}, {} can only be in {}, which then have no room for another.",
                           where, values(values_), units(step_.cleared_units));
      case Technique::xy_wing:
      case Technique::xyz_wing:
        return wing();
      case Technique::chain:
        return chain();
    }
    return {};
  }

  [[nodiscard]] std::string effect() const {
    std::map<int, std::set<int>> by_cell;
    for (const auto [cell, value] : step_.removals) by_cell[cell].insert(value);
    std::map<std::set<int>, std::vector<int>> by_values;
    for (const auto& [cell, lost] : by_cell) by_values[lost].push_back(cell);
    std::vector<std::string> parts;
    parts.reserve(by_values.size());
    for (const auto& [lost, from] : by_values)
      parts.push_back(values(lost) + " from " + cells(from));
    return parts.empty() ? "" : fmt::format(" That removes {}.", fmt::join(parts, "; "));
  }

 private:
  /// "a, b and c".
  template <typename Numbers, typename Word>
  static std::string listed(const Numbers& numbers, const char* last, const Word& word) {
    std::string text;
    for (auto left = numbers.size(); const int number : numbers) {
      text += word(number);
      if (--left > 0) text += left > 1 ? ", " : fmt::format(" {} ", last);
    }
    return text;
  }

  [[nodiscard]] std::string cells(const std::vector<int>& some, const char* last = "and") const {
    return listed(some, last, [&](int cell) { return detail::cell_name(layout_.size(), cell); });
  }

  [[nodiscard]] std::string values(const std::set<int>& some, const char* last = "and") const {
    return listed(some, last, [&](int value) { return alphabet_.symbol(value); });
  }

  [[nodiscard]] std::string units(const std::vector<int>& some) const {
    return listed(some, "and", [&](int unit) { return layout_.units().at(unit).name; });
  }

  [[nodiscard]] std::string claim(Candidate c, bool holds = true) const {
    return fmt::format("{} is {}{}", cells({c.cell}), holds ? "" : "not ",
                       alphabet_.symbol(c.value));
  }

  [[nodiscard]] std::string wing() const {
    std::map<int, std::set<int>> own;
    for (const auto [cell, value] : step_.pattern) own[cell].insert(value);
    const auto state = [&](int cell) { return cells({cell}) + " is " + values(own[cell], "or"); };
    const int shared = step_.removals.at(0).value;
    auto holders = cells_;
    std::erase_if(holders, [&](int cell) { return !own[cell].contains(shared); });
    return fmt::format("{}; {}; and {}. Whichever {} is, {} is {}.", state(cells_.at(0)),
                       state(cells_.at(1)), state(cells_.at(2)), cells({cells_[0]}),
                       cells(holders, "or"), alphabet_.symbol(shared));
  }

  [[nodiscard]] std::string chain() const {
    std::vector<std::string> links;
    for (std::size_t i = 1; i < step_.pattern.size(); ++i)
      links.push_back(claim(step_.pattern[i], i % 2 == 1));
    return fmt::format("if {}, then {}. So {}, or {}.", claim(step_.pattern.at(0), false),
                       fmt::join(links, ", so "), claim(step_.pattern.front()),
                       claim(step_.pattern.back()));
  }

  const Layout& layout_;
  const Alphabet& alphabet_;
  const Deduction& step_;
  /// Of the pattern.
  std::vector<int> cells_;
  std::set<int> values_;
};

}  // namespace

std::string describe(const Layout& layout, const Alphabet& alphabet, const Deduction& step) {
  const StepWriter writer(layout, alphabet, step);
  std::string text =
      fmt::format("{}: {}{}", name(step.technique), writer.reason(), writer.effect());
  text[0] = static_cast<char>(text[0] & ~0x20);
  return text;
}

}  // namespace ferz::sudoku
