#include "problems/common/detail/names.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <numeric>
#include <utility>

#include "problems/common/csv.hpp"
#include "problems/common/detail/text.hpp"

namespace ferz {
inline namespace detail {

std::string folded(std::string_view name) {
  utf8proc_uint8_t* mapped = nullptr;
  const auto options =
      UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE;
  const auto size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(name.data()), std::ssize(name),
                   &mapped, static_cast<utf8proc_option_t>(options));
  const std::unique_ptr<void, void (*)(void*)> owner(mapped, std::free);
  if (size == UTF8PROC_ERROR_NOMEM) throw std::bad_alloc();
  if (size >= 0) name = {reinterpret_cast<const char*>(mapped), static_cast<std::size_t>(size)};
  std::string key;
  for (const std::string_view word : split(name, " \t\r\n")) {
    key.append(key.empty() ? "" : " ").append(word);
  }
  return key;
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> line(b.size() + 1);
  std::iota(line.begin(), line.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = line[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t changed = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = std::exchange(line[j], std::min({changed, line[j] + 1, line[j - 1] + 1}));
    }
  }
  return line.back();
}

std::uint32_t Names::add(std::string_view name) {
  const auto [known, is_new] = numbers_.try_emplace(folded(name), names_.size());
  if (is_new) names_.emplace_back(name);
  return known->second;
}

std::optional<std::uint32_t> Names::find(std::string_view name) const {
  const auto known = numbers_.find(folded(name));
  return known == numbers_.end() ? std::nullopt : std::optional(known->second);
}

std::string Names::complaint(std::string_view name) const {
  constexpr std::size_t compared = 60;
  const std::string key = folded(name).substr(0, compared);
  const std::string* nearest = nullptr;
  std::size_t least = SIZE_MAX;
  for (const std::string& known : names_) {
    const std::size_t distance = edit_distance(key, folded(known).substr(0, compared));
    if (distance < least) nearest = &known;
    least = std::min(least, distance);
  }
  const std::string fact = fmt::format("there is no {} {}", noun_, quote(name));
  return nearest == nullptr ? fact : fmt::format("{}; the nearest is {}", fact, quote(*nearest));
}

std::uint32_t Names::known(const Record& record, std::string_view name) const {
  if (const auto number = find(name)) return *number;
  throw record.error_at(name, complaint(name));
}

std::vector<std::string> names_in(std::string_view cell) {
  std::vector<std::string> names;
  if (cell.empty()) return names;
  for (std::size_t first = 0; first <= cell.size();) {
    const std::size_t end = std::min(cell.find('+', first), cell.size());
    if (names.emplace_back(trim(cell.substr(first, end - first))).empty() || cell[0] == '=')
      return {std::string(cell)};
    first = end + 1;
  }
  return names;
}

}  // namespace detail
}  // namespace ferz
