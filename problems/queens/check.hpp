#pragma once

#include <string>
#include <vector>

#include "problems/common/error.hpp"
#include "problems/queens/board.hpp"

namespace ferz::queens {

// Plain checks that share nothing with the solver.

/// Throws an Error that says what is wrong with the question, if anything is.
void validate(const Board& board);

/// The most faults that are spelt out.
inline constexpr std::size_t max_faults = 1000;

/// What is wrong with an answer, one sentence each. It is empty for a solution. Of the queens on
/// one line, each is reported with the one before it. After `max_faults`, one sentence counts the
/// rest.
std::vector<std::string> faults(const Board& board, Columns columns);

}  // namespace ferz::queens
