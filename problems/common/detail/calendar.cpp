#include "problems/common/detail/calendar.hpp"

#include <dlfcn.h>
#include <libical/ical.h>

#include <boost/uuid/name_generator_sha1.hpp>
#include <boost/uuid/uuid_io.hpp>
#include <memory>

#include "problems/common/error.hpp"

namespace ferz {
inline namespace detail {
namespace {

/// libical is loaded on first use: with ICU behind it, it would slow the start of every run.
void* libical_symbol(const char* name) {
  static const std::string file = fmt::format("libical.so.{}", ICAL_MAJOR_VERSION);
  static void* const library = dlopen(file.c_str(), RTLD_LAZY);
  void* const symbol = library == nullptr ? nullptr : dlsym(library, name);
  if (symbol == nullptr)
    throw Error("calendars need the library " + file + "; please install libical");
  return symbol;
}

// NOLINTNEXTLINE(bugprone-macro-parentheses): it takes the name of a function.
#define LIBICAL(function) reinterpret_cast<decltype(&function)>(libical_symbol(#function))

struct Libical {
  decltype(&icalcomponent_new) new_component = LIBICAL(icalcomponent_new);
  decltype(&icalcomponent_free) free_component = LIBICAL(icalcomponent_free);
  decltype(&icalcomponent_add_component) add_component = LIBICAL(icalcomponent_add_component);
  decltype(&icalcomponent_add_property) add_property = LIBICAL(icalcomponent_add_property);
  decltype(&icalproperty_new_from_string) parse = LIBICAL(icalproperty_new_from_string);
  decltype(&icalproperty_new_name) name = LIBICAL(icalproperty_new_name);
  decltype(&icalproperty_new_summary) summary = LIBICAL(icalproperty_new_summary);
  decltype(&icalproperty_new_location) location = LIBICAL(icalproperty_new_location);
  decltype(&icalproperty_new_description) description = LIBICAL(icalproperty_new_description);
  decltype(&icalcomponent_as_ical_string_r) text = LIBICAL(icalcomponent_as_ical_string_r);
  decltype(&icalmemory_free_buffer) free_text = LIBICAL(icalmemory_free_buffer);
};

#undef LIBICAL

std::string ical_time(Date date, int minutes) {
  std::string day = iso_date(date + std::chrono::days(minutes / 1440));
  std::erase(day, '-');
  return fmt::format("{}T{:02}{:02}00", day, minutes / 60 % 24, minutes % 60);
}

/// The format allows no control characters in text.
std::string ical_text(std::string text) {
  std::replace_if(
      text.begin(), text.end(), [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
  return text;
}

}  // namespace

std::string icalendar(const std::string& name, const std::vector<Appointment>& appointments) {
  static const Libical ical;
  const std::unique_ptr<icalcomponent, void (*)(icalcomponent*)> calendar(
      ical.new_component(ICAL_VCALENDAR_COMPONENT), ical.free_component);
  // Users' text never goes through the parser.
  const auto add_line = [](icalcomponent* component, const std::string& line) {
    ical.add_property(component, ical.parse(line.c_str()));
  };
  const auto add_text = [](icalcomponent* component, auto make, const std::string& text) {
    if (!text.empty()) ical.add_property(component, make(ical_text(text).c_str()));
  };
  add_line(calendar.get(), "VERSION:2.0");
  add_line(calendar.get(), "PRODID:-//Ferz//Timetable//EN");
  add_text(calendar.get(), ical.name, name);
  const auto now = std::chrono::floor<std::chrono::minutes>(std::chrono::system_clock::now());
  const auto today = std::chrono::floor<std::chrono::days>(now);
  const boost::uuids::name_generator_sha1 uid(boost::uuids::ns::url());
  for (const Appointment& entry : appointments) {
    icalcomponent* event = ical.new_component(ICAL_VEVENT_COMPONENT);
    ical.add_component(calendar.get(), event);
    add_line(event, "UID:" + to_string(uid("ferz:" + name + "/" + entry.key)));
    add_line(event, "DTSTAMP:" + ical_time(today, static_cast<int>((now - today).count())) + "Z");
    add_line(event, "DTSTART:" + ical_time(entry.date, entry.start));
    add_line(event, "DTEND:" + ical_time(entry.date, entry.end));
    if (entry.times > 1)
      add_line(event, fmt::format("RRULE:FREQ=WEEKLY;INTERVAL={};COUNT={}", entry.weeks_apart,
                                  entry.times));
    add_text(event, ical.summary, entry.summary);
    add_text(event, ical.location, entry.location);
    add_text(event, ical.description, entry.description);
  }
  return std::unique_ptr<char, void (*)(void*)>(ical.text(calendar.get()), ical.free_text).get();
}

}  // namespace detail
}  // namespace ferz
