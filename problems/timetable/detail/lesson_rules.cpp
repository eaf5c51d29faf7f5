#include "problems/timetable/detail/lesson_rules.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "problems/timetable/detail/limits.hpp"
#include "problems/timetable/detail/lists.hpp"
#include "problems/timetable/detail/rule_makers.hpp"
#include "problems/timetable/detail/week.hpp"

namespace ferz::timetable::detail {
namespace {

std::vector<RuleKind> lesson_rule_kinds() {
  constexpr std::string_view times = "teacher class subject room when day period";
  constexpr std::string_view amount = "teacher class subject value";
  constexpr std::string_view rooms = "teacher class subject room";
  return {{"days between", amount},
          {"unavailable", times},
          {"break", "teacher class when day period"},
          {"pinned", times},
          {"allowed", times},
          {"preferred", times, true},
          {"most gaps a day", amount},
          {"most gaps a week", amount},
          {"rooms", rooms},
          {"preferred rooms", rooms, true},
          {"same start", "teacher class subject"},
          {"start early", amount},
          {"least periods a day", amount},
          {"most periods a day", amount},
          {"most days a week", amount},
          {"consecutive", "teacher class subject"},
          {"most periods in a row", amount}};
}

class LessonRules {
 public:
  LessonRules(const Curriculum& curriculum, School& school)
      : curriculum_(curriculum),
        problem_(school.problem),
        week_(problem_.day_names, problem_.periods_per_day),
        away_(problem_.resources.size(), std::vector<bool>(problem_.periods())),
        special_(problem_.rooms.size()) {
    problem_.breaks.resize(problem_.periods());
    for (const auto& entry : curriculum.entries) mark(special_, entry.asked_rooms);
  }

  void add_all(const std::vector<RuleRow>& rows) {
    // Gaps depend on who is away when, so the times come first.
    for (const RuleRow& row : rows) {
      const std::string_view kind = row.kind();
      if (kind == "unavailable" || kind == "break" || kind == "allowed" || kind == "preferred")
        add_times(row);
      if (kind.ends_with("rooms")) add_rooms(row);
    }
    house_the_rest();
    for (const RuleRow& row : rows) {
      const std::string_view kind = row.kind();
      if (kind == "days between") add_days_between(row);
      if (kind == "pinned") add_pins(row);
      if (kind == "same start") add_same_start(row);
      if (kind == "consecutive") add_consecutive(row);
      if (kind.starts_with("most") || kind.starts_with("least") || kind == "start early")
        add_tallies(row);
    }
    spread_the_rest();
  }

 private:
  using Entries = Curriculum::Entries;

  void keep(const RuleRow& row, decltype(Rule::what) what) {
    store_.add(row.record(), row.rule(std::move(what)));
  }

  static void mark(std::vector<bool>& list, const std::vector<bool>& more) {
    for (std::size_t i = 0; i < more.size(); ++i) list[i] = list[i] || more[i];
  }

  [[nodiscard]] std::vector<bool> when(const RuleRow& row) const {
    const Record& record = row.record();
    const auto days = list_items(record["day"]);
    std::string text = record["when"] + (days.empty() ? "," + record["period"] : "");
    for (const std::string_view day : days) text += fmt::format(",{} {}", day, record["period"]);
    return week_.periods(record, text);
  }

  void add_times(const RuleRow& row) {
    const Record& record = row.record();
    std::vector<bool> barred = when(row);
    if (row.kind() == "allowed" || row.kind() == "preferred") barred.flip();
    const auto events = events_of(curriculum_.selected(row));
    if (!record["room"].empty()) {
      keep(row, Closure{events, barred, curriculum_.rooms.named(record, "room")});
      return;
    }
    const int named = (record["teacher"].empty() ? 0 : 1) + (record["class"].empty() ? 0 : 1);
    if (row.hard() && record["subject"].empty() && named == 0) mark(problem_.breaks, barred);
    if (row.hard() && record["subject"].empty() && named == 1) {
      for (const Index person : curriculum_.people(row)) mark(away_[person], barred);
    }
    barred.flip();
    for (Preference& rule : kept_within(problem_, events, barred)) keep(row, std::move(rule));
  }

  void add_rooms(const RuleRow& row) {
    const auto rooms = curriculum_.rooms.named(row.record(), "room");
    // What a lesson's own row says of rooms comes first, unless the rule names its subject.
    Entries entries = curriculum_.selected(row);
    if (row.record()["subject"].empty())
      std::erase_if(entries, [](const auto* entry) { return !entry->any_room; });
    if (row.hard() && !row.record()["subject"].empty()) mark(special_, rooms);
    const auto events = events_of(entries);
    for (const Index event : events) {
      Event& lesson = problem_.events[event];
      lesson.may_lack_room = !row.hard() && (lesson.may_lack_room || !lesson.needs_room);
      lesson.needs_room = true;
      if (row.hard()) housed_.insert(event);
    }
    keep(row, kept_in_rooms(events, rooms));
  }

  /// If there are rooms that no subject asks for, a lesson that names none needs one, and prefers
  /// those.
  void house_the_rest() {
    std::vector<bool> ordinary = special_;
    ordinary.flip();
    if (std::find(ordinary.begin(), ordinary.end(), true) == ordinary.end()) return;
    std::vector<Index> events;
    for (const auto& entry : curriculum_.entries) {
      for (const Index event : entry.events) {
        if (!entry.any_room || housed_.contains(event)) continue;
        if (!problem_.events[event].needs_room) events.push_back(event);
        problem_.events[event].needs_room = true;
        problem_.events[event].may_lack_room = false;
      }
    }
    if (std::find(special_.begin(), special_.end(), true) == special_.end()) return;
    problem_.rules.push_back(
        {"ordinary rooms", 1, kept_in_rooms(events, ordinary),
         "by default, a lesson that asks for no room leaves special ones free"});
  }

  void add_days_between(const RuleRow& row) {
    const int days = row.record().integer("value", 0, 255, 1);
    for (auto& [key, events] : courses_of(curriculum_.selected(row))) {
      spread_.insert(key);
      if (events.size() > 1 && days > 0)
        keep(row, Pairing{std::move(events), Pairing::Is::days_apart, days});
    }
  }

  void spread_the_rest() {
    const Rule blank{.name = "spread",
                     .weight = 1,
                     .origin = "by default, a subject's lessons spread over the days"};
    Entries entries;
    for (const auto& entry : curriculum_.entries) entries.push_back(&entry);
    for (const auto& [key, events] : courses_of(entries)) {
      const int count = static_cast<int>(events.size());
      if (count < 2 || problem_.days < 2 || spread_.contains(key)) continue;
      problem_.rules.emplace_back(blank).what =
          Variety{events, Variety::Of::days, std::min(count, problem_.days)};
      if (count <= problem_.days + 1 || problem_.periods_per_day > 64) continue;
      problem_.rules.emplace_back(blank).what =
          Tally{problem_.events[events[0]].name, events, Tally::Of::starts,
                (count - 1) / problem_.days + 1};
    }
  }

  /// A pin does not say which of a subject's lessons is there, so it can never pick the wrong one.
  void add_pins(const RuleRow& row) {
    const Record& record = row.record();
    if (record["subject"].empty()) throw record.error("the rule 'pinned' needs a subject");
    Entries entries = curriculum_.selected(row);
    // A row that is copied from a timetable means just the lessons that it was printed for.
    const auto narrow = [&](std::vector<Index> Curriculum::Entry::*list,
                            const std::vector<Index>& named) {
      const auto differs = [&](const auto* entry) { return entry->*list != named; };
      if (!named.empty() && !std::all_of(entries.begin(), entries.end(), differs))
        std::erase_if(entries, differs);
    };
    narrow(&Curriculum::Entry::classes, as_set(row.named("class", curriculum_.classes.names())));
    narrow(&Curriculum::Entry::teachers, as_set(row.named("teacher", curriculum_.teachers)));
    const auto periods = when(row);
    for (const auto& [key, events] : courses_of(entries)) {
      keep(row, Tally{.who = problem_.events[events[0]].name,
                      .events = events,
                      .of = Tally::Of::missed,
                      .marked = periods});
      if (record["room"].empty()) continue;
      if (std::none_of(events.begin(), events.end(),
                       [&](Index e) { return problem_.events[e].needs_room; })) {
        throw record.error(
            "these lessons take no room; give them one in the lessons, or by a rule");
      }
      auto others = curriculum_.rooms.named(record, "room");
      others.flip();
      keep(row, Closure{events, periods, others});
    }
  }

  /// The first lesson of each list with the first of the others, and so on.
  void pair_off(const RuleRow& row, const std::vector<std::vector<Index>>& lists, Pairing::Is is) {
    for (std::size_t turn = 0;; ++turn) {
      std::vector<Index> events;
      for (const auto& list : lists) {
        if (turn < list.size()) events.push_back(list[turn]);
      }
      if (events.size() < 2) return;
      keep(row, Pairing{std::move(events), is});
    }
  }

  void add_same_start(const RuleRow& row) {
    if (row.record()["subject"].empty())
      throw row.record().error("the rule 'same start' needs one or more subjects");
    std::vector<std::vector<Index>> lists;
    for (auto& [key, events] : courses_of(curriculum_.selected(row)))
      lists.push_back(std::move(events));
    if (lists.size() < 2)
      throw row.record().error(
          "the rule 'same start' needs two or more subjects or classes, such as 'French+German'");
    pair_off(row, lists, Pairing::Is::same_start);
  }

  void add_consecutive(const RuleRow& row) {
    const auto subjects = row.named("subject", curriculum_.subjects);
    if (subjects.size() != 2)
      throw row.record().error(
          "the rule 'consecutive' needs two subjects, such as 'Theory+Practice'");
    const auto courses = courses_of(curriculum_.selected(row));
    const std::size_t before = problem_.rules.size();
    for (const auto& [key, events] : courses) {
      const auto second = courses.find({subjects[1], std::get<1>(key), std::get<2>(key)});
      if (std::get<0>(key) == subjects[0] && second != courses.end())
        pair_off(row, {events, second->second}, Pairing::Is::consecutive);
    }
    if (problem_.rules.size() == before)
      throw row.record().error("no class has both of these subjects");
  }

  /// All but whose events they are.
  [[nodiscard]] std::vector<Tally> tallies(const RuleRow& row) const {
    using Of = Tally::Of;
    const std::string_view kind = row.kind();
    const int value = row.record().integer("value", 0, Problem::max_periods,
                                           kind == "start early" ? std::optional(0) : std::nullopt);
    const int week = problem_.days;
    if (kind == "most gaps a day") return {{.of = Of::gaps, .most = value}};
    if (kind == "most gaps a week") return {{.of = Of::gaps, .most = value, .days = week}};
    if (kind == "least periods a day") return {{.of = Of::thin_days, .threshold = value}};
    if (kind == "most periods a day") return {{.of = Of::periods, .most = value}};
    if (kind == "most days a week") return {{.of = Of::busy_days, .most = value, .days = week}};
    if (kind == "most periods in a row") return {{.of = Of::long_runs, .threshold = value}};
    return early_starts(value, week);
  }

  void add_tallies(const RuleRow& row) {
    const auto subjects = row.named("subject", curriculum_.subjects);
    auto whom = curriculum_.people(row);
    if (whom.empty()) {
      const std::size_t first =
          !subjects.empty() || row.kind() == "start early" ? curriculum_.teachers.size() : 0;
      whom.resize(problem_.resources.size() - first);
      std::iota(whom.begin(), whom.end(), first);
    }
    const auto blanks = tallies(row);
    for (const Index person : whom) {
      const Resource& resource = problem_.resources[person];
      std::vector<Resource> parts;
      if (subjects.empty()) parts.push_back(resource);
      for (const Index subject : subjects)
        parts.push_back({curriculum_.subjects[subject] + " of " + resource.name,
                         curriculum_.of_subject(resource.events, subject)});
      for (const Resource& part : parts) {
        for (Tally tally : part.events.empty() ? std::vector<Tally>() : blanks) {
          tally.who = part.name;
          tally.events = part.events;
          if (tally.of == Tally::Of::gaps || tally.of == Tally::Of::lateness)
            mark(tally.marked = away_[person], problem_.breaks);
          keep(row, std::move(tally));
        }
      }
    }
  }

  const Curriculum& curriculum_;
  Problem& problem_;
  RuleStore store_{problem_};
  Week week_;
  /// By resource: the periods in which it is unavailable.
  std::vector<std::vector<bool>> away_;
  /// The rooms that some subject asks for.
  std::vector<bool> special_;
  std::set<Index> housed_;
  /// The courses that a rule has said how to spread.
  std::set<Curriculum::CourseKey> spread_;
};

}  // namespace

void add_lesson_rules(Lines* rules, const Curriculum& curriculum, School& school) {
  std::vector<RuleRow> rows;
  if (rules != nullptr) {
    rows = read_rule_rows(*rules,
                          {"teacher teachers", "class classes", "subject subjects", "room rooms",
                           "when times time", "day", "period periods", "value number amount"},
                          lesson_rule_kinds(), school.warnings);
  }
  LessonRules(curriculum, school).add_all(rows);
}

}  // namespace ferz::timetable::detail
