#include "problems/timetable/detail/fet_file.hpp"

#include <algorithm>

#include "problems/common/detail/names.hpp"

namespace ferz::timetable::detail {

Index FetFile::known(const List& list, pugi::xml_node element) const {
  const auto found = list.numbers.find(std::string_view(element.child_value()));
  if (found != list.numbers.end()) return found->second;
  Names names{std::string(list.noun)};
  for (const auto& [name, number] : list.numbers) names.add(name);
  throw xml.error(element, names.complaint(element.child_value()));
}

std::vector<Index> FetFile::tagged(std::vector<Index> some, pugi::xml_node tag) const {
  const Index number = known(tags, tag);
  std::erase_if(some, [&](Index event) {
    return !std::ranges::binary_search(activities[event].tags, number);
  });
  return some;
}

pugi::xml_node FetFile::child(pugi::xml_node parent, const char* name) const {
  if (const auto found = parent.child(name)) return found;
  throw xml.error(parent, fmt::format("{} lacks <{}>", quote(parent.name()), name));
}

int FetFile::integer(pugi::xml_node element, int least, int most, std::optional<int> usual) const {
  if (usual && trim(element.child_value()).empty()) return *usual;
  const auto value = parse_integer(trim(element.child_value()));
  if (value && *value >= least && *value <= most) return static_cast<int>(*value);
  throw xml.error(element, fmt::format("<{}> must be a whole number from {} to {}, not {}",
                                       element.name(), least, most, quote(element.child_value())));
}

bool FetFile::flag(pugi::xml_node element, bool usual) const {
  const std::string word = lower_case(trim(element.child_value()));
  if (word.empty()) return usual;
  if (word == "true" || word == "yes" || word == "1") return true;
  if (word == "false" || word == "no" || word == "0") return false;
  throw xml.error(element, fmt::format("<{}> must be true or false, not {}", element.name(),
                                       quote(element.child_value())));
}

void FetWarnings::add(pugi::xml_node where, const std::string& fault, std::string_view instance) {
  const auto [entry, is_new] = kinds_.try_emplace(fault, Kind{list_.size()});
  auto& [position, first, others] = entry->second;
  if (is_new) {
    first = fmt::format("{}: {}{}{}", xml_.origin(where), fault, instance.empty() ? "" : ": ",
                        instance);
    list_.push_back(first);
  } else {
    list_[position] = fmt::format("{} (and {} more)", first, ++others);
  }
}

}  // namespace ferz::timetable::detail
