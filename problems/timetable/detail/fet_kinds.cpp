// The constraints of FET that are read. Each is one entry here, with its elements and its meaning.

#include "problems/timetable/detail/fet_kinds.hpp"

#include <algorithm>
#include <map>

#include "problems/timetable/detail/fet_maker.hpp"
#include "problems/timetable/detail/lists.hpp"
#include "problems/timetable/detail/rule_makers.hpp"

namespace ferz::timetable::detail {
namespace {

class FetKinds {
 public:
  FetKinds() {
    add({"BasicCompulsory"}, {"Time", "Space"},
        {"", [](Maker /*maker*/, Given /*rule*/) {}, 0, true});
    add_times();
    add_rooms();
    add_pairings();
    add_selections();
    add_stretches();
    for (const auto& [whose, who] : {std::pair{"Teacher", "Teacher "},
                                     {"Teachers", ""},
                                     {"StudentsSet", "Students "},
                                     {"Students", ""}}) {
      add_hours(whose, who);
      add_days(whose, who);
      add_changes(whose, who);
    }
  }

  std::map<std::string, FetKind, std::less<>> by_name;

 private:
  using Words = std::initializer_list<std::string>;
  using Maker = FetMaker&;
  using Given = const FetConstraint&;
  using Is = Pairing::Is;
  using Of = Tally::Of;

  /// As `Tally::days`.
  static constexpr int week = INT32_MAX;
  static constexpr bool only_hard = true;

  const std::string list_ = "Number_of_Activities? Activity_Id* ";
  const std::string selection_ = list_ + "Number_of_Selected_Time_Slots? Selected_Time_Slot* ";
  const std::string filter_ = "Teacher? Students? Subject? Activity_Tag? Duration?";

  /// A kind for each start with each ending.
  void add(Words starts, Words endings, FetKind kind) {
    kind.elements += " Weight_Percentage Active? Comments?";
    for (const std::string& start : starts) {
      for (const std::string& ending : endings) by_name[start + ending] = kind;
    }
  }

  /// For each person: the tally, with a number of the constraint in one of its fields.
  static FetKind::Compile counting(const Tally& blank, int Tally::*field,
                                   const std::string& element) {
    return [=](Maker maker, Given rule) {
      Tally tally = blank;
      tally.*field = rule.number(element.c_str());
      maker.add_tallies(rule, {tally});
    };
  }

  static FetKind::Compile pairing(Is is, const char* element = nullptr) {
    return [=](Maker maker, Given rule) {
      maker.add_pairing(rule, is, element == nullptr ? 0 : rule.number(element, 255));
    };
  }

  void add_times() {
    const std::string away = " Number_of_Not_Available_Times? Not_Available_Time*";
    const auto absence = &FetMaker::add_absence;
    add({"Break"}, {"Times"}, {"Number_of_Break_Times? Break_Time*", absence, 0, only_hard});
    add({"Teacher"}, {"NotAvailableTimes"}, {"Teacher" + away, absence, 0, only_hard});
    add({"StudentsSet"}, {"NotAvailableTimes"}, {"Students" + away, absence, 0, only_hard});
    add({"Room"}, {"NotAvailableTimes"}, {"Room" + away, &FetMaker::add_closure, 2});
    add({"TeacherRoom"}, {"NotAvailableTimes"}, {"Teacher Room" + away, &FetMaker::add_closure, 2});
    add({"ActivityPreferred"}, {"StartingTime"},
        {"Activity_Id Day? Hour? Permanently_Locked?", &FetMaker::add_starts, 0});
    add({"ActivityPreferred"}, {"Day"}, {"Activity_Id Day", &FetMaker::add_starts, 0});
    for (const auto& [whose, which] : {std::pair{"Activity", std::string("Activity_Id")},
                                       {"Activities", filter_},
                                       {"Subactivities", "Component_Number " + filter_}}) {
      add({whose}, {"PreferredStartingTimes"},
          {which + " Number_of_Preferred_Starting_Times? Preferred_Starting_Time*",
           &FetMaker::add_starts, 0});
      add({whose}, {"PreferredTimeSlots"},
          {which + " Number_of_Preferred_Time_Slots? Preferred_Time_Slot*", &FetMaker::add_slots,
           0});
    }
    for (const std::string end : {"End", "Begin"}) {
      for (const std::string whose : {"StudentsDay", "TeachersDay"}) {
        const auto compile = [=](Maker maker, Given rule) {
          maker.add_day_end(rule, end == "End", whose[0] == 'S');
        };
        add({"Activity" + end + "s"}, {whose}, {"Activity_Id", compile});
        add({"Activities" + end}, {whose}, {filter_, compile});
      }
    }
  }

  void add_rooms() {
    for (const auto& [whose, which] : {std::pair{"ActivityPreferred", std::string("Activity_Id")},
                                       {"SubjectPreferred", "Subject"},
                                       {"ActivityTagPreferred", "Activity_Tag"},
                                       {"SubjectActivityTagPreferred", "Subject Activity_Tag"},
                                       {"TeacherHome", "Teacher"},
                                       {"StudentsSetHome", "Students"}}) {
      const bool is_home = std::string_view(whose).ends_with("Home");
      const auto compile = is_home ? &FetMaker::add_home : &FetMaker::add_rooms;
      add({whose}, {"Room"}, {which + " Room", compile, is_home ? 1 : 0});
      add({whose}, {"Rooms"},
          {which + " Number_of_Preferred_Rooms? Preferred_Room*", compile, is_home ? 1 : 0});
    }
    // The real rooms are those of a virtual one, which is reported where it is declared.
    by_name["ActivityPreferredRoom"].elements +=
        " Permanently_Locked? Number_of_Real_Rooms? Real_Room*";
    add({"Activities"}, {"OccupyMaxDifferentRooms"},
        {list_ + "Max_Number_of_Different_Rooms", [](Maker maker, Given rule) {
           maker.add(rule, Variety{rule.listed(), Variety::Of::rooms, 0,
                                   rule.number("Max_Number_of_Different_Rooms")});
         }});
    add({"Activities"}, {"SameRoomIfConsecutive"},
        {list_, [](Maker maker, Given rule) {
           maker.add_listed_tally(rule, {.of = Of::hurried, .threshold = 1, .by_room = true});
         }});
  }

  void add_pairings() {
    const std::string two = "First_Activity_Id Second_Activity_Id";
    add({"MinDays"}, {"BetweenActivities"},
        {list_ + "MinDays Consecutive_If_Same_Day?", &FetMaker::add_min_days});
    add({"MaxDays"}, {"BetweenActivities"},
        {list_ + "MaxDays", pairing(Is::days_within, "MaxDays")});
    add({"MinGaps"}, {"BetweenActivities"},
        {list_ + "MinGaps", pairing(Is::periods_between, "MinGaps")});
    add({"Activities"}, {"SameStartingTime"}, {list_, pairing(Is::same_start)});
    add({"Activities"}, {"SameStartingDay"}, {list_, pairing(Is::same_day)});
    add({"Activities"}, {"SameStartingHour"}, {list_, pairing(Is::same_time_of_day)});
    add({"Activities"}, {"NotOverlapping"}, {list_, pairing(Is::apart)});
    add({"TwoActivities"}, {"Consecutive"}, {two, pairing(Is::consecutive)});
    add({"TwoActivities"}, {"Grouped"}, {two, pairing(Is::neighbours)});
    add({"TwoActivities"}, {"Ordered"}, {two, pairing(Is::before)});
    add({"TwoActivities"}, {"OrderedIfSameDay"}, {two, pairing(Is::before_if_same_day)});
    add({"ThreeActivities"}, {"Grouped"},
        {two + " Third_Activity_Id", [](Maker maker, Given rule) {
           if (rule.listed().size() < 3) return;
           maker.add_pairing(rule, Is::same_day, 0);
           maker.add_pairing(rule, Is::apart, 0);
           maker.add_listed_tally(rule, {.of = Of::gaps, .marked = maker.problem().breaks});
         }});
    add({"ActivityTags"}, {"NotOverlapping"},
        {"Number_of_Activity_Tags? Activity_Tag*", [](Maker maker, Given rule) {
           std::vector<Index> earlier;
           for (const auto tag : rule.node.children("Activity_Tag")) {
             const auto own = maker.file().tagged(every(maker.problem().events.size()), tag);
             maker.add_pairs(rule, earlier, own, Is::apart);
             earlier.insert(earlier.end(), own.begin(), own.end());
           }
         }});
  }

  void add_selections() {
    add({"ActivitiesOccupyMax"}, {"TimeSlotsFromSelection"},
        {selection_ + "Max_Number_of_Occupied_Time_Slots", [](Maker maker, Given rule) {
           maker.add_listed_tally(rule, {.of = Of::marked_periods,
                                         .most = rule.number("Max_Number_of_Occupied_Time_Slots"),
                                         .days = week,
                                         .marked = rule.periods()});
         }});
    add({"ActivitiesOccupyMin"}, {"TimeSlotsFromSelection"},
        {selection_ + "Min_Number_of_Occupied_Time_Slots", [](Maker maker, Given rule) {
           const auto marked = rule.periods();
           const auto count = static_cast<int>(std::ranges::count(marked, true));
           maker.add_listed_tally(
               rule, {.of = Of::missed,
                      .most = count - rule.number("Min_Number_of_Occupied_Time_Slots", count),
                      .days = week,
                      .marked = marked});
         }});
  }

  /// A rule on stretches: each selected period, all of them as one, or the terms.
  void add_stretches() {
    enum class Cut : std::uint8_t { each, whole, terms };
    const auto kind = [&](Cut cut, int Variety::*field, const std::string& element) -> FetKind {
      const auto compile = [=](Maker maker, Given rule) {
        Variety variety{rule.listed(), Variety::Of::stretches};
        variety.*field = rule.number(element.c_str(), INT32_MAX);
        variety.may_be_empty = maker.file().flag(rule.node.child("Allow_Empty_Slots"), false);
        const auto term =
            static_cast<Index>(maker.file().days_per_term * maker.problem().periods_per_day);
        if (cut == Cut::terms && term == 0)
          throw maker.file().xml.error(rule.node, "this needs the mode Terms");
        for (Index period = 0; const bool selected : rule.periods()) {
          auto& stretch = variety.stretches.emplace_back();
          if (cut == Cut::terms || selected)
            stretch = cut == Cut::terms ? period / term : cut == Cut::each ? period : 0;
          ++period;
        }
        if (!variety.events.empty()) maker.add(rule, std::move(variety));
      };
      const char* excuse = field == &Variety::least_each ? " Allow_Empty_Slots?" : "";
      return {(cut == Cut::terms ? list_ : selection_) + element + excuse, compile};
    };
    add({"ActivitiesMax"}, {"SimultaneousInSelectedTimeSlots"},
        kind(Cut::each, &Variety::most_each, "Max_Number_of_Simultaneous_Activities"));
    add({"ActivitiesMin"}, {"SimultaneousInSelectedTimeSlots"},
        kind(Cut::each, &Variety::least_each, "Min_Number_of_Simultaneous_Activities"));
    add({"MaxTotalActivitiesFromSet"}, {"InSelectedTimeSlots"},
        kind(Cut::whole, &Variety::most_each, "Max_Total_Number_of_Activities"));
    add({"ActivitiesMax"}, {"InATerm"},
        kind(Cut::terms, &Variety::most_each, "Max_Number_of_Activities_in_A_Term"));
    add({"ActivitiesOccupy"}, {"MaxTerms"},
        kind(Cut::terms, &Variety::most, "Max_Number_of_Occupied_Terms"));
  }

  /// The rules on a person's day.
  void add_hours(const std::string& whose, const std::string& who) {
    const auto gaps = [&](int days) -> FetKind {
      return {who + "Max_Gaps", counting({.of = Of::gaps, .days = days}, &Tally::most, "Max_Gaps"),
              1, only_hard};
    };
    add({whose}, {"MaxGapsPerDay"}, gaps(1));
    add({whose}, {"MaxGapsPerWeek"}, gaps(week));
    for (const auto& [start, which] :
         {std::pair{whose, who}, {whose + "ActivityTag", who + "Activity_Tag "}}) {
      add({start}, {"MaxHoursDaily"},
          {which + "Maximum_Hours_Daily",
           counting({.of = Of::periods}, &Tally::most, "Maximum_Hours_Daily")});
      add({start}, {"MaxHoursContinuously"},
          {which + "Maximum_Hours_Continuously",
           counting({.of = Of::long_runs}, &Tally::threshold, "Maximum_Hours_Continuously")});
    }
    add({whose}, {"MinHoursDaily"},
        {who + "Minimum_Hours_Daily Allow_Empty_Days?",
         [](Maker maker, Given rule) {
           const bool may_be_free =
               maker.file().flag(rule.node.child("Allow_Empty_Days"), rule.kind[0] == 'T');
           maker.add_tallies(rule, {{.of = may_be_free ? Of::thin_days : Of::shortfall,
                                     .threshold = rule.number("Minimum_Hours_Daily")}});
         },
         1, only_hard});
    add({whose}, {"EarlyMaxBeginningsAtSecondHour"},
        {who + "Max_Beginnings_At_Second_Hour",
         [](Maker maker, Given rule) {
           maker.add_tallies(rule,
                             early_starts(rule.number("Max_Beginnings_At_Second_Hour"), week));
         },
         1, only_hard});
    add({whose}, {"MaxSpanPerDay"},
        {who + "Max_Span Allow_One_Day_Exception_of_Plus_One?",
         [](Maker maker, Given rule) {
           const bool once =
               maker.file().flag(rule.node.child("Allow_One_Day_Exception_of_Plus_One"), false);
           maker.add_tallies(rule, {{.of = Of::long_span,
                                     .most = once ? 1 : 0,
                                     .days = week,
                                     .threshold = rule.number("Max_Span")}});
         },
         1, only_hard});
    add({whose}, {"MinGapsBetweenOrderedPairOfActivityTags"},
        {who + "First_Activity_Tag Second_Activity_Tag MinGaps",
         [](Maker maker, Given rule) {
           for (const auto& events : maker.weeks_of(rule)) {
             maker.add_pairs(rule,
                             maker.file().tagged(events, rule.node.child("First_Activity_Tag")),
                             maker.file().tagged(events, rule.node.child("Second_Activity_Tag")),
                             Is::spaced_if_before, rule.number("MinGaps", 255));
           }
         },
         1, only_hard});
  }

  /// The rules on a person's week.
  void add_days(const std::string& whose, const std::string& who) {
    add({whose}, {"MaxDaysPerWeek"},
        {who + "Max_Days_Per_Week",
         counting({.of = Of::busy_days, .days = week}, &Tally::most, "Max_Days_Per_Week"), 1,
         only_hard});
    add({whose}, {"MinDaysPerWeek"},
        {who + "Minimum_Days_Per_Week",
         [](Maker maker, Given rule) {
           const int days = maker.problem().days;
           maker.add_tallies(rule, {{.of = Of::free_days,
                                     .most = days - rule.number("Minimum_Days_Per_Week", days),
                                     .days = week}});
         },
         1, only_hard});
    add({whose}, {"IntervalMaxDaysPerWeek"},
        {who + "Interval_Start_Hour Interval_End_Hour? Max_Days_Per_Week",
         [](Maker maker, Given rule) {
           maker.add_tallies(rule, {{.of = Of::marked_days,
                                     .most = rule.number("Max_Days_Per_Week"),
                                     .days = week,
                                     .marked = rule.interval()}});
         },
         1, only_hard});
    add({whose}, {"MinRestingHours"},
        {who + "Minimum_Resting_Hours Circular?",
         [](Maker maker, Given rule) {
           const Is is = maker.file().flag(rule.node.child("Circular"), true) ? Is::rested_around
                                                                              : Is::rested;
           for (const auto& events : maker.weeks_of(rule))
             maker.add(rule, Pairing{events, is, rule.number("Minimum_Resting_Hours", 255)});
         },
         1, only_hard});
  }

  /// The rules on a person's changes of building or room.
  void add_changes(const std::string& whose, const std::string& who) {
    for (const std::string place : {"Building", "Room"}) {
      const auto kind = [&](Of of, int days, int Tally::*field,
                            const std::string& element) -> FetKind {
        return {who + element,
                counting({.of = of, .days = days, .by_room = place == "Room"}, field, element), 1,
                only_hard};
      };
      add({whose}, {"Max" + place + "ChangesPerDay"},
          kind(Of::site_changes, 1, &Tally::most, "Max_" + place + "_Changes_Per_Day"));
      add({whose}, {"Max" + place + "ChangesPerWeek"},
          kind(Of::site_changes, week, &Tally::most, "Max_" + place + "_Changes_Per_Week"));
      add({whose}, {"MinGapsBetween" + place + "Changes"},
          kind(Of::hurried, 1, &Tally::threshold, "Min_Gaps_Between_" + place + "_Changes"));
    }
  }
};

}  // namespace

const FetKind* fet_kind(std::string_view name) {
  static const FetKinds kinds;
  const auto found = kinds.by_name.find(name);
  return found == kinds.by_name.end() ? nullptr : &found->second;
}

}  // namespace ferz::timetable::detail
