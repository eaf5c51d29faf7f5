#pragma once

#include <optional>
#include <string>

#include "apps/ferz/settings.hpp"
#include "problems/sudoku/alphabet.hpp"

namespace ferz::cli {

/// What kind of Sudoku a command is about, from its flags and then from its file.
class SudokuShape {
 public:
  void add_flags(CLI::App& command);
  /// Sets what the flags tell. Throws Error if they disagree.
  void read_flags();
  /// Sets the size and the layout. Throws Error if the size is already another.
  void set_size(int wanted);

  [[nodiscard]] const std::optional<std::string>& cage_file() const { return cages_; }

  std::optional<int> size;
  std::optional<sudoku::Layout> layout;
  std::optional<sudoku::Alphabet> alphabet;

 private:
  bool diagonal_ = false;
  std::optional<std::string> regions_;
  std::optional<std::string> cages_;
  std::optional<std::string> symbols_;
};

}  // namespace ferz::cli
