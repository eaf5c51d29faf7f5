#include "problems/timetable/detail/fet_file.hpp"

#include "problems/common/detail/names.hpp"

namespace ferz::timetable::detail {

Index FetFile::known(const List& list, pugi::xml_node element) const {
  const auto found = list.numbers.find(std::string_view(element.child_value()));
  if (found != list.numbers.end()) return found->second;
  Names names{std::string(list.noun)};
  for (const auto& [name, number] : list.numbers) names.add(name);
  throw xml.error(element, names.complaint(element.child_value()));
}

pugi::xml_node FetFile::child(pugi::xml_node parent, const char* name) const {
  if (const auto found = parent.child(name)) return found;
  throw xml.error(parent, fmt::format("{} lacks <{}>", quote(parent.name()), name));
}

int FetFile::integer(pugi::xml_node element, int least, int most) const {
  const auto value = parse_integer(trim(element.child_value()));
  if (value && *value >= least && *value <= most) return static_cast<int>(*value);
  throw xml.error(element, fmt::format("<{}> must be a whole number from {} to {}, not {}",
                                       element.name(), least, most, quote(element.child_value())));
}

bool fet_flag(pugi::xml_node element, bool usual) { return element.text().as_bool(usual); }

}  // namespace ferz::timetable::detail
