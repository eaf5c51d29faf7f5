#pragma once

#include "apps/ferz/report.hpp"
#include "problems/sudoku/reader.hpp"
#include "problems/sudoku/techniques.hpp"

namespace ferz::cli {

/// `ferz sudoku` with `--hint`, `--explain` or `--rate`.
class SudokuLogic {
 public:
  /// After the command's other flags, most of which they exclude.
  void add_flags(CLI::App& command);
  [[nodiscard]] bool given() const { return hint_ || explain_ || rate_; }

  /// Answers each puzzle of the reader, and draws the steps of the first if there is a file for
  /// that.
  Exit run(const Settings& settings, const sudoku::Layout& layout, sudoku::Reader& reader,
           const std::string& file, std::optional<std::string> svg, Output& output) const;

 private:
  bool hint_ = false;
  bool explain_ = false;
  bool rate_ = false;
};

}  // namespace ferz::cli
