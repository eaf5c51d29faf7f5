#pragma once

#include <string>
#include <vector>

#include "problems/queens/board.hpp"

namespace ferz::queens {

// Plain checks that share nothing with the solver.

/// Throws an Error that says what is wrong with the question, if anything is.
void validate(const Board& board);

/// What is wrong with an answer, one sentence each. It is empty for a solution. Of the queens on
/// one line, each is reported with the one before it.
std::vector<std::string> faults(const Board& board, Columns columns);

}  // namespace ferz::queens
