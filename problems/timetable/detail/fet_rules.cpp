// FET's constraints. Their meanings are those of its manual and of the conflicts that it reports.

#include <cmath>
#include <set>

#include "problems/common/detail/text.hpp"
#include "problems/timetable/detail/fet_file.hpp"
#include "problems/timetable/detail/lists.hpp"
#include "problems/timetable/detail/rule_sheet.hpp"

namespace ferz::timetable::detail {
namespace {

/// One constraint: its element, its kind without the word "Constraint", and a rule to copy.
struct FetRule {
  pugi::xml_node node;
  std::string_view kind;
  Rule blank;
};

class FetRules {
 public:
  FetRules(const FetFile& file, FetSchool& fet)
      : file_(file),
        fet_(fet),
        problem_(fet.school.problem),
        teachers_(file.teachers.numbers.size()),
        away_(teachers_ + file.students.size()),
        asked_(problem_.events.size()),
        firmly_asked_(problem_.events.size()) {
    problem_.breaks.resize(problem_.periods());
  }

  void add_all(pugi::xml_node root) {
    std::vector<FetRule> rules;
    for (const char* list : {"Time_Constraints_List", "Space_Constraints_List"}) {
      for (const auto node : root.child(list).children()) {
        if (node.type() == pugi::node_element && fet_flag(node.child("Active"), true))
          rules.push_back(opened(node));
      }
    }
    // Gaps depend on who is away when, and home rooms on which other rooms are asked for.
    std::erase_if(rules, [&](const FetRule& rule) {
      return rule.kind.starts_with("BasicCompulsory") || add_absence(rule) || add_times(rule) ||
             add_pairing(rule) || add_rooms(rule);
    });
    std::erase_if(rules, [&](const FetRule& rule) { return add_tallies(rule) || add_home(rule); });
    std::erase_if(rules, [&](const FetRule& rule) { return add_closure(rule); });
    for (const FetRule& rule : rules) {
      auto& [all, hard] = fet_.unsupported[std::string(rule.kind)];
      ++all;
      hard += rule.blank.weight ? 0 : 1;
    }
  }

 private:
  [[nodiscard]] FetRule opened(pugi::xml_node node) const {
    FetRule rule{node, node.name()};
    if (rule.kind.starts_with("Constraint")) rule.kind.remove_prefix(10);
    const auto weight = parse_number(trim(file_.child(node, "Weight_Percentage").child_value()));
    if (!weight || *weight < 0 || *weight > 100)
      throw file_.xml.error(node, "a weight must be a number from 0 to 100");
    rule.blank.name = rule.kind;
    if (*weight < 100) rule.blank.weight = static_cast<Cost>(std::ceil(*weight));
    rule.blank.origin = file_.xml.origin(node) + ": " + rule.blank.name;
    for (const auto field : node.children()) {
      const std::string_view name = field.name();
      const bool telling = !name.starts_with("Number_of") && name != "Weight_Percentage" &&
                           name != "Comments" && name != "Active" && name != "Permanently_Locked";
      if (telling && *field.child_value() != '\0' && rule.blank.origin.size() < 300)
        rule.blank.origin += fmt::format(", {} {}", name, field.child_value());
    }
    return rule;
  }

  void add(const FetRule& rule, decltype(Rule::what) what) {
    if (rule.blank.weight != 0) problem_.rules.emplace_back(rule.blank).what = std::move(what);
    if (problem_.rules.size() > max_rules)
      throw file_.xml.error(
          rule.node,
          fmt::format("the rules come to over {} for single teachers and subgroups", max_rules));
  }

  [[nodiscard]] int number(const FetRule& rule, const char* name,
                           int most = Problem::max_periods) const {
    return file_.integer(file_.child(rule.node, name), 0, most);
  }

  /// The periods that the constraint lists. One without a day, or without an hour, is on each.
  [[nodiscard]] std::vector<bool> periods(const FetRule& rule) const {
    std::vector<bool> marked(problem_.periods());
    const auto mark = [&](pugi::xml_node time) {
      std::optional<Index> day;
      std::optional<Index> hour;
      for (const auto field : time.children()) {
        if (std::string_view(field.name()).ends_with("Day")) day = file_.known(file_.days, field);
        if (std::string_view(field.name()).ends_with("Hour"))
          hour = file_.known(file_.hours, field);
      }
      const auto length = static_cast<Index>(problem_.periods_per_day);
      if (day && hour) marked[*day * length + *hour] = true;
      for (Index p = 0; p < marked.size() && day.has_value() != hour.has_value(); ++p)
        marked[p] = marked[p] || p / length == day || p % length == hour;
    };
    mark(rule.node);
    for (const auto time : rule.node.children()) mark(time);
    return marked;
  }

  /// The activities that it names by id, less those that are switched off.
  [[nodiscard]] std::vector<Index> listed(const FetRule& rule) const {
    std::vector<Index> events;
    std::set<Index> seen;
    const auto take = [&](pugi::xml_node field) {
      const auto known = file_.events.find(file_.integer(field, 0, INT32_MAX));
      if (known == file_.events.end())
        throw file_.xml.error(field,
                              "there is no activity with the id " + quote(field.child_value()));
      if (known->second && seen.insert(*known->second).second) events.push_back(*known->second);
    };
    for (const char* name : {"Activity_Id", "First_Activity_Id", "Second_Activity_Id"}) {
      for (const auto field : rule.node.children(name)) take(field);
    }
    return events;
  }

  /// The activities that agree with each field that is filled in.
  [[nodiscard]] std::vector<Index> matching(const FetRule& rule) const {
    if (!rule.node.child("Activity_Id").empty()) return listed(rule);
    std::vector<Index> events = every(problem_.events.size());
    const auto keep = [&](const auto& test) {
      std::erase_if(events, [&](Index e) { return !test(e, file_.activities[e]); });
    };
    const auto has = [](const std::vector<Index>& list, Index entry) {
      return std::binary_search(list.begin(), list.end(), entry);
    };
    for (const auto field : rule.node.children()) {
      const std::string_view name = field.name();
      if (*field.child_value() == '\0') continue;
      if (name == "Teacher_Name") {
        keep([&, teacher = file_.known(file_.teachers, field)](Index, const auto& a) {
          return has(a.teachers, teacher);
        });
      } else if (name == "Students_Name") {
        keep([&, set = file_.known(file_.sets, field)](Index e, const auto&) {
          return has(file_.students[set].events, e);
        });
      } else if (name == "Subject_Name" || name == "Subject") {
        keep([subject = file_.known(file_.subjects, field)](Index, const auto& a) {
          return a.subject == subject;
        });
      } else if (name == "Activity_Tag_Name" || name == "Activity_Tag") {
        keep([&, tag = file_.known(file_.tags, field)](Index, const auto& a) {
          return has(a.tags, tag);
        });
      } else if (name == "Duration" && field.text().as_int() > 0) {
        keep([&](Index e, const auto&) {
          return problem_.events[e].length == field.text().as_int();
        });
      } else if (name == "Component_Number") {
        keep([&](Index, const auto& a) { return a.component == field.text().as_int(); });
      }
    }
    return events;
  }

  /// Teachers by their number, and then the smallest sets of students by theirs.
  [[nodiscard]] std::vector<Index> people(const FetRule& rule, std::string_view whose) const {
    std::vector<Index> list;
    if (whose == "Teacher") {
      const auto name = rule.node.child("Teacher_Name");
      return {file_.known(file_.teachers, name.empty() ? file_.child(rule.node, "Teacher") : name)};
    }
    for (Index teacher = 0; whose == "Teachers" && teacher < teachers_; ++teacher)
      list.push_back(teacher);
    for (Index set = 0; whose == "Students" && set < file_.leaves.size(); ++set) {
      if (file_.leaves[set] == std::vector{set}) list.push_back(teachers_ + set);
    }
    if (whose != "StudentsSet") return list;
    for (const Index leaf :
         file_.leaves[file_.known(file_.sets, file_.child(rule.node, "Students"))])
      list.push_back(teachers_ + leaf);
    return list;
  }

  [[nodiscard]] const Resource& person(Index number) const {
    return number < teachers_ ? problem_.resources[number] : file_.students[number - teachers_];
  }

  bool add_absence(const FetRule& rule) {
    const bool is_break = rule.kind == "BreakTimes";
    if (!is_break && rule.kind != "TeacherNotAvailableTimes" &&
        rule.kind != "StudentsSetNotAvailableTimes")
      return false;
    auto barred = periods(rule);
    const auto mark = [&](std::vector<bool>& list) {
      list.resize(barred.size());
      for (std::size_t p = 0; p < barred.size() && !rule.blank.weight; ++p)
        list[p] = list[p] || barred[p];
    };
    std::vector<Index> events = is_break ? every(problem_.events.size()) : std::vector<Index>();
    if (is_break) mark(problem_.breaks);
    for (const Index number : people(rule, rule.kind.substr(0, rule.kind.find("Not")))) {
      mark(away_[number]);
      events.insert(events.end(), person(number).events.begin(), person(number).events.end());
    }
    barred.flip();
    for (Preference& part : kept_within(problem_, as_set(events), barred))
      add(rule, std::move(part));
    return true;
  }

  bool add_times(const FetRule& rule) {
    const std::string_view whose = rule.kind.substr(0, rule.kind.find("Preferred"));
    const std::string_view what = rule.kind.substr(whose.size());
    if (whose != "Activity" && whose != "Activities" && whose != "Subactivities") return false;
    if (what == "PreferredTimeSlots") {
      for (Preference& part : kept_within(problem_, matching(rule), periods(rule)))
        add(rule, std::move(part));
      return true;
    }
    if (what != "PreferredStartingTime" && what != "PreferredStartingTimes") return false;
    Preference starts{matching(rule)};
    for (const bool allowed : periods(rule)) starts.periods.push_back(allowed ? 0 : 1);
    add(rule, std::move(starts));
    return true;
  }

  bool add_pairing(const FetRule& rule) {
    using Is = Pairing::Is;
    static const std::map<std::string_view, std::pair<Is, const char*>> kinds{
        {"MinDaysBetweenActivities", {Is::days_apart, "MinDays"}},
        {"MaxDaysBetweenActivities", {Is::days_within, "MaxDays"}},
        {"MinGapsBetweenActivities", {Is::periods_between, "MinGaps"}},
        {"ActivitiesSameStartingTime", {Is::same_start, nullptr}},
        {"ActivitiesSameStartingDay", {Is::same_day, nullptr}},
        {"ActivitiesSameStartingHour", {Is::same_time_of_day, nullptr}},
        {"ActivitiesNotOverlapping", {Is::apart, nullptr}},
        {"TwoActivitiesOrdered", {Is::before, nullptr}},
        {"TwoActivitiesConsecutive", {Is::consecutive, nullptr}},
        {"TwoActivitiesGrouped", {Is::neighbours, nullptr}}};
    const auto kind = kinds.find(rule.kind);
    if (kind == kinds.end()) return false;
    const auto [is, field] = kind->second;
    const auto events = listed(rule);
    if (events.size() < 2) return true;
    add(rule, Pairing{events, is, field == nullptr ? 0 : number(rule, field, 255)});
    if (is != Is::days_apart || !rule.blank.weight) return true;
    // Whatever the weight, FET holds to these two.
    FetRule hard = rule;
    hard.blank.weight.reset();
    if (fet_flag(rule.node.child("Consecutive_If_Same_Day"), false)) {
      add(hard, Pairing{events, Is::joined_if_same_day});
    } else if (events.size() > 2) {
      add(hard, Tally{problem_.events[events[0]].name, events, Tally::Of::starts, 2});
    }
    return true;
  }

  [[nodiscard]] std::vector<bool> rooms(const FetRule& rule) const {
    std::vector<bool> marked(problem_.rooms.size());
    for (const char* name : {"Room", "Preferred_Room"}) {
      for (const auto room : rule.node.children(name))
        marked[file_.known(file_.rooms, room)] = true;
    }
    return marked;
  }

  /// An activity takes a room only if a constraint names it, and its students fit in.
  void admit(Index index, const std::vector<bool>& marked) {
    Event& event = problem_.events[index];
    event.needs_room = event.may_lack_room = true;
    event.rooms.resize(marked.size());
    for (std::size_t room = 0; room < marked.size(); ++room) {
      if (marked[room] && file_.activities[index].students <= file_.capacities[room])
        event.rooms[room] = true;
    }
  }

  bool add_rooms(const FetRule& rule) {
    const std::string_view whose = rule.kind.substr(0, rule.kind.find("PreferredRoom"));
    if (whose != "Activity" && whose != "Subject" && whose != "ActivityTag" &&
        whose != "SubjectActivityTag")
      return false;
    const auto marked = rooms(rule);
    const auto events = matching(rule);
    for (const Index event : events) {
      admit(event, marked);
      asked_[event] = problem_.events[event].rooms;
      firmly_asked_[event] = firmly_asked_[event] || !rule.blank.weight;
    }
    add(rule, kept_in_rooms(events, marked));
    return true;
  }

  /// A home room is for the activities of just that teacher or set that are in no preferred room.
  bool add_home(const FetRule& rule) {
    const std::string_view whose = rule.kind.substr(0, rule.kind.find("HomeRoom"));
    if (whose != "Teacher" && whose != "StudentsSet") return false;
    const bool of_teacher = whose == "Teacher";
    const std::vector owner{of_teacher
                                ? people(rule, whose)[0]
                                : file_.known(file_.sets, file_.child(rule.node, "Students"))};
    const auto home = rooms(rule);
    std::map<std::vector<bool>, std::vector<Index>> by_rooms;
    for (Index event = 0; event < asked_.size(); ++event) {
      const auto& activity = file_.activities[event];
      if ((of_teacher ? activity.teachers : activity.sets) != owner || firmly_asked_[event])
        continue;
      admit(event, home);
      auto allowed = home;
      for (std::size_t room = 0; room < asked_[event].size(); ++room)
        allowed[room] = allowed[room] || asked_[event][room];
      by_rooms[allowed].push_back(event);
    }
    for (auto& [allowed, events] : by_rooms) add(rule, kept_in_rooms(std::move(events), allowed));
    return true;
  }

  bool add_closure(const FetRule& rule) {
    if (rule.kind != "RoomNotAvailableTimes") return false;
    const Index room = file_.known(file_.rooms, file_.child(rule.node, "Room"));
    auto events = every(problem_.events.size());
    std::erase_if(events, [&](Index e) {
      return !problem_.events[e].needs_room || !problem_.events[e].rooms[room];
    });
    add(rule, Closure{std::move(events), periods(rule), rooms(rule)});
    return true;
  }

  /// All but whose events they are.
  [[nodiscard]] std::vector<Tally> tallies(const FetRule& rule, std::string_view what,
                                           bool students) const {
    using Of = Tally::Of;
    const int week = problem_.days;
    if (what == "MaxGapsPerDay") return {{.of = Of::gaps, .most = number(rule, "Max_Gaps")}};
    if (what == "MaxGapsPerWeek")
      return {{.of = Of::gaps, .most = number(rule, "Max_Gaps"), .days = week}};
    if (what == "MaxHoursDaily")
      return {{.of = Of::periods, .most = number(rule, "Maximum_Hours_Daily")}};
    if (what == "MaxHoursContinuously")
      return {{.of = Of::long_runs, .threshold = number(rule, "Maximum_Hours_Continuously")}};
    if (what == "MaxDaysPerWeek")
      return {{.of = Of::busy_days, .most = number(rule, "Max_Days_Per_Week"), .days = week}};
    if (what == "MinDaysPerWeek")
      return {{.of = Of::free_days,
               .most = week - number(rule, "Minimum_Days_Per_Week", week),
               .days = week}};
    if (what == "MinHoursDaily") {
      const bool may_be_free = fet_flag(rule.node.child("Allow_Empty_Days"), !students);
      return {{.of = may_be_free ? Of::thin_days : Of::shortfall,
               .threshold = number(rule, "Minimum_Hours_Daily")}};
    }
    if (what != "EarlyMaxBeginningsAtSecondHour") return {};
    const int late = number(rule, "Max_Beginnings_At_Second_Hour");
    if (late == 0) return {{.of = Of::lateness}};
    return {{.of = Of::lateness, .most = 1}, {.of = Of::lateness, .most = late, .days = week}};
  }

  bool add_tallies(const FetRule& rule) {
    std::string_view whose;
    for (const std::string_view name : {"Teacher", "Teachers", "Students", "StudentsSet"}) {
      if (rule.kind.starts_with(name)) whose = name;
    }
    const auto blanks = whose.empty()
                            ? std::vector<Tally>()
                            : tallies(rule, rule.kind.substr(whose.size()), whose[0] == 'S');
    if (blanks.empty()) return false;
    // Thousands of subgroups can have just the same lessons.
    std::set<std::pair<std::vector<Index>, std::vector<bool>>> seen;
    for (const Index number : people(rule, whose)) {
      std::vector<bool> away = problem_.breaks;
      for (std::size_t p = 0; p < away_[number].size(); ++p) away[p] = away[p] || away_[number][p];
      if (!seen.emplace(person(number).events, away).second) continue;
      for (Tally tally : blanks) {
        tally.who = person(number).name;
        tally.events = person(number).events;
        if (tally.of == Tally::Of::gaps || tally.of == Tally::Of::lateness) tally.marked = away;
        add(rule, std::move(tally));
      }
    }
    return true;
  }

  static constexpr std::size_t max_rules = 500'000;

  const FetFile& file_;
  FetSchool& fet_;
  Problem& problem_;
  Index teachers_;
  /// By person: when they are not available. It may be empty.
  std::vector<std::vector<bool>> away_;
  /// By event: its preferred rooms, and whether a hard rule names any.
  std::vector<std::vector<bool>> asked_;
  std::vector<bool> firmly_asked_;
};

}  // namespace

void add_fet_rules(const FetFile& file, pugi::xml_node root, FetSchool& fet) {
  FetRules(file, fet).add_all(root);
}

}  // namespace ferz::timetable::detail
