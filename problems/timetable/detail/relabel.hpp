#pragma once

#include "problems/timetable/problem.hpp"

namespace ferz::timetable::detail {

/// A printed timetable does not say which of a row's lessons is which, and a rule may tell them
/// apart. This deals out their places so that as few such rules as it can find are broken.
void relabel(const Problem& problem, Timetable& timetable);

}  // namespace ferz::timetable::detail
