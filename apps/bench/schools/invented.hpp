#pragma once

#include <cstdint>
#include <filesystem>

namespace ferz::bench {

/// Writes lessons.csv, rooms.csv and rules.csv for five days of seven periods, each of which every
/// class has filled. There are seven teachers for every four classes. rules-later.csv has the same
/// rules, but one teacher has lost a day.
void invent_school(const std::filesystem::path& folder, int classes, std::uint64_t seed);

/// Writes enrolments.csv, rooms.csv and rules.csv for 45 periods, three a day, with ten students
/// for each exam. A student has six exams, mostly of one department.
void invent_session(const std::filesystem::path& folder, int exams, std::uint64_t seed);

}  // namespace ferz::bench
