#pragma once

#include <chrono>
#include <memory>

#include "problems/common/lines.hpp"
#include "problems/timetable/solve.hpp"

namespace ferz::timetable {

/// A period in which exams can be held.
struct Sitting {
  std::string name;
  /// Its number in the problem, where days without exams have periods too.
  int period = 0;
  std::optional<std::chrono::sys_days> date;
  /// In minutes, the start since midnight.
  std::optional<int> start;
  std::optional<int> length;
};

/// Someone who is known by a number or a code.
struct Student {
  std::string id;
  std::string name;
};

/// Someone who watches over exams.
struct Invigilator {
  std::string name;
  /// By period, or empty.
  std::vector<bool> away;
  int most_duties = INT32_MAX;
};

/// An exam session. Its resources are the students. Its events are the exams, or their parts where
/// one is split over rooms or some students have extra time.
struct Session {
  Problem problem;
  /// In order of time.
  std::vector<Sitting> sittings;
  /// By exam: its length in minutes, or 0 if that is not known. It may be empty.
  std::vector<int> minutes;
  /// By resource, or empty if the students have no ids beside their names.
  std::vector<Student> students;
  std::vector<Invigilator> invigilators;
  /// A room has an invigilator for each so many students, or fewer.
  int students_per_invigilator = 30;
};

/// The files of a session, as `docs/reference/timetables.md` describes them. Only the enrolments
/// must be there.
struct SessionFiles {
  Lines* enrolments = nullptr;
  Lines* periods = nullptr;
  Lines* rooms = nullptr;
  Lines* rules = nullptr;
  Lines* invigilators = nullptr;
};

/// What the files say, from which a session of any length can be made. All throw Error with the
/// file and the line.
class SessionPlan {
 public:
  /// Reads the files to their ends.
  explicit SessionPlan(const SessionFiles& files);

  /// The session with the periods of the file.
  [[nodiscard]] Session dated() const;
  /// With numbered periods. Rules on days need `per_day`. If it is `tentative`, rules may name
  /// periods beyond the last.
  [[nodiscard]] Session numbered(int periods, std::optional<int> per_day,
                                 bool tentative = false) const;

  /// About input that was read, and may not be what the user meant.
  [[nodiscard]] const std::vector<std::string>& warnings() const;

 private:
  struct Contents;

  std::shared_ptr<const Contents> contents_;
};

/// A row for each exam: exam, period, room. A partial timetable has one more column, `unplaced`.
std::string session_csv(const Session& session, const Timetable& timetable,
                        const Partial* partial = nullptr);

/// Reads those rows, in any order. If they are `outdated`, then exams, periods and rooms that are
/// no longer there are passed over, and do not throw Error.
Given read_session_csv(Lines& lines, const Session& session, bool outdated = false);

}  // namespace ferz::timetable
