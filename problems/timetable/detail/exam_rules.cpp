#include "problems/timetable/detail/exam_rules.hpp"

#include <algorithm>

#include "problems/timetable/detail/limits.hpp"
#include "problems/timetable/detail/lists.hpp"
#include "problems/timetable/detail/rule_makers.hpp"

namespace ferz::timetable::detail {
namespace {

class ExamRuleMaker {
 public:
  ExamRuleMaker(const ExamRules& names, const Diary& diary, Session& session)
      : names_(names), diary_(diary), session_(session), problem_(session.problem) {}

  void add(const RuleRow& row) {
    const std::string_view kind = row.kind();
    const Record& record = row.record();
    if (kind == "length") return set_length(row);
    if (kind == "spread") return add_spread(row);
    if (kind == "own room") return give_own_room(row);
    if (kind.starts_with("most")) return add_limit(row);
    if (kind == "same time") return add_pairing(row, Pairing::Is::same_start);
    if (kind == "different times") return add_pairing(row, Pairing::Is::apart);
    if (kind == "before" || kind == "after") return add_order(row);
    if (kind.ends_with("rooms")) {
      keep(row, kept_in_rooms(exams(row), names_.rooms.named(record, "room")));
      return;
    }
    if (kind == "pinned" && record["exam"].empty())
      throw record.error("the rule 'pinned' needs an exam");
    auto periods = sittings_in(diary_, record, "when");
    const bool barring = kind == "barred" || kind == "unavailable";
    if (barring && !record["room"].empty()) {
      keep(row, Closure{exams(row), periods, names_.rooms.named(record, "room")});
      return;
    }
    if (barring) periods.flip();
    for (Preference& rule : kept_within(problem_, exams(row), periods)) keep(row, std::move(rule));
    if (!record["room"].empty())
      keep(row, kept_in_rooms(exams(row), names_.rooms.named(record, "room")));
  }

  void finish() {
    if (!spread_)
      problem_.rules.push_back({"spread", 1, carter_spread(every(problem_.resources.size())),
                                "by default, a student's exams spread out"});
    for (Index exam = 0; exam < session_.minutes.size(); ++exam) {
      for (const Sitting& sitting : diary_.sittings) {
        if (session_.minutes[exam] > sitting.length.value_or(INT32_MAX))
          problem_.events[exam].periods[sitting.period] = false;
      }
    }
  }

 private:
  void keep(const RuleRow& row, decltype(Rule::what) what) {
    store_.add(row.record(), row.rule(std::move(what)));
  }

  [[nodiscard]] std::vector<Index> students(const RuleRow& row) const {
    return row.record()["student"].empty() ? every(problem_.resources.size())
                                           : row.named("student", names_.students);
  }

  /// Those that the row names, or all, and of those the ones that its students sit.
  [[nodiscard]] std::vector<Index> exams(const RuleRow& row) const {
    auto list = as_set(row.record()["exam"].empty() ? every(problem_.events.size())
                                                    : row.named("exam", names_.exams));
    if (row.record()["student"].empty()) return list;
    std::vector<bool> sat(problem_.events.size());
    for (const Index student : students(row)) {
      for (const Index exam : problem_.resources[student].events) sat[exam] = true;
    }
    std::erase_if(list, [&](Index exam) { return !sat[exam]; });
    return list;
  }

  static void require_hard(const RuleRow& row) {
    if (!row.hard())
      throw row.record().error(fmt::format("the rule '{}' takes no weight", row.kind()));
  }

  void set_length(const RuleRow& row) {
    require_hard(row);
    const int minutes = row.record().integer("value", 1, 1440);
    // A length for all exams is for those that have none of their own.
    const auto list = exams(row);
    for (const Index exam : list) {
      if (list.size() < problem_.events.size() || session_.minutes[exam] == 0)
        session_.minutes[exam] = minutes;
    }
  }

  void give_own_room(const RuleRow& row) {
    require_hard(row);
    for (const Index exam : exams(row)) problem_.events[exam].seats = 1'000'000'000;
  }

  void add_spread(const RuleRow& row) {
    const Record& record = row.record();
    if (record["value"].empty()) {
      Rule rule = row.rule(carter_spread(students(row)));
      if (row.hard() && !record["weight"].empty())
        throw record.error(
            "a hard spread needs a value: the free periods between two exams of a student");
      rule.weight = rule.weight.value_or(1);
      spread_ = spread_ || students(row).size() == problem_.resources.size();
      store_.add(record, std::move(rule));
      return;
    }
    std::vector<Cost> prices(record.integer("value", 0, 255) + 1, 1);
    prices[0] = 0;
    keep(row, Proximity{students(row), std::move(prices)});
  }

  void add_limit(const RuleRow& row) {
    const Record& record = row.record();
    if (!diary_.has_days)
      throw record.error(
          "a rule on days needs to know them: give --per-day N, or a file of dates to --periods");
    const int most = record.integer("value", 0, Problem::max_periods);
    const int days = row.kind() == "most exams a day" ? 1 : record.integer("days", 1, 366);
    for (const Index index : students(row)) {
      const Resource& student = problem_.resources[index];
      if (std::ssize(student.events) > most)
        keep(row, Tally{student.name, student.events, Tally::Of::starts, most, days});
    }
  }

  void add_pairing(const RuleRow& row, Pairing::Is is) {
    auto list = row.named("exam", names_.exams);
    for (const Index other : row.named("other", names_.exams)) list.push_back(other);
    if (as_set(list).size() < 2)
      throw row.record().error(
          fmt::format("the rule '{}' needs two or more exams, such as 'A+B'", row.kind()));
    keep(row, Pairing{as_set(list), is});
  }

  /// Each exam comes before each other one. With no others, the exams come in the order given.
  void add_order(const RuleRow& row) {
    const auto add = [&](std::vector<Index> list) {
      if (row.kind() == "after") std::reverse(list.begin(), list.end());
      if (as_set(list).size() < 2)
        throw row.record().error(fmt::format(
            "the rule '{}' needs an exam, and a different one in the column 'other'", row.kind()));
      keep(row, Pairing{std::move(list), Pairing::Is::before});
    };
    const auto list = row.named("exam", names_.exams);
    const auto others = row.named("other", names_.exams);
    if (list.empty() || others.empty()) return add(list);
    if (list.size() * others.size() > 100'000)
      throw row.record().error("this rule orders over 100,000 pairs of exams");
    for (const Index exam : list) {
      for (const Index other : others) {
        if (exam != other || list.size() + others.size() == 2) add({exam, other});
      }
    }
  }

  const ExamRules& names_;
  const Diary& diary_;
  Session& session_;
  Problem& problem_;
  RuleStore store_{problem_};
  /// Whether a rule has given the weight of the usual spread.
  bool spread_ = false;
};

}  // namespace

void ExamRules::read(Lines& lines, std::vector<std::string>& warnings) {
  constexpr std::string_view times = "exam student room when";
  const std::vector<RuleKind> kinds{{"pinned", "exam room when"},
                                    {"barred", times},
                                    {"unavailable", times},
                                    {"allowed", times},
                                    {"preferred", times, true},
                                    {"rooms", "exam student room"},
                                    {"preferred rooms", "exam student room", true},
                                    {"own room", "exam student"},
                                    {"length", "exam value"},
                                    {"same time", "exam other"},
                                    {"different times", "exam other"},
                                    {"before", "exam other"},
                                    {"after", "exam other"},
                                    {"most exams a day", "student value"},
                                    {"most exams in days", "student value days"},
                                    {"spread", "student value"}};
  rows = read_rule_rows(lines,
                        {"exam exams", "other", "student students", "room rooms",
                         "when period periods", "value number amount", "days"},
                        kinds, warnings);
}

void ExamRules::apply(const Diary& diary, Session& session) const {
  ExamRuleMaker maker(*this, diary, session);
  for (const RuleRow& row : rows) maker.add(row);
  maker.finish();
}

}  // namespace ferz::timetable::detail
