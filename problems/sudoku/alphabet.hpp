#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "problems/sudoku/layout.hpp"

namespace ferz::sudoku {

/// How the values 1 to n are written: one character each, or as decimal numbers.
class Alphabet {
 public:
  /// Throws Error unless they are 2 to 25 ASCII letters and digits that differ in more than case.
  explicit Alphabet(std::string symbols);
  /// Decimal numbers from 1.
  static Alphabet numbers(int size);
  /// 1 to 9, and then letters from A.
  static Alphabet usual(int size);

  /// The number of values.
  [[nodiscard]] int size() const { return size_; }
  /// In the order of their values. It is empty for numbers.
  [[nodiscard]] const std::string& symbols() const { return symbols_; }

  /// The value of a cell in either case, 0 for a blank, or nothing. Blanks are `.`, `_`, the empty
  /// cell, and `0` and `x` where those are not values.
  [[nodiscard]] std::optional<std::uint8_t> value(std::string_view cell) const;

  /// How a value is written, and "." for a blank.
  [[nodiscard]] std::string symbol(int value) const;

  /// Appends the cells as one line without its end. Numbers have spaces between them.
  template <typename Cells>
  void append_line(const Cells& cells, std::string& out) const {
    if (is_numbers()) {
      for (const auto& cell : cells) out += symbol(static_cast<int>(cell)) + ' ';
      out.pop_back();
      return;
    }
    out.resize(out.size() + cells.size());
    char* next = &out[out.size() - cells.size()];
    const char* const symbols = symbols_.data();
    for (const auto cell : cells) *next++ = cell == 0 ? '.' : symbols[cell - 1];
  }

 private:
  Alphabet() = default;

  [[nodiscard]] bool is_numbers() const { return symbols_.empty(); }

  int size_ = 0;
  std::string symbols_;
};

}  // namespace ferz::sudoku
