#pragma once

#include "problems/timetable/detail/curriculum.hpp"
#include "problems/timetable/school.hpp"

namespace ferz::timetable::detail {

std::vector<RuleKind> lesson_rule_kinds();

/// Adds the rules of the file, if there is one, and those that hold by default.
void add_lesson_rules(Lines* rules, const Curriculum& curriculum, School& school);

}  // namespace ferz::timetable::detail
