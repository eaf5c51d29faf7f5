#include "problems/common/names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/locale/utf.hpp>
#include <clocale>
#include <cwctype>
#include <numeric>

#include "problems/common/text.hpp"

namespace ferz {
namespace {

boost::locale::utf::code_point lower_letter(boost::locale::utf::code_point code) {
  if (code < 0x80) return code >= 'A' && code <= 'Z' ? code - 'A' + 'a' : code;
  static const auto unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  // By way of upper case, the two forms of a Greek sigma become one.
  return unicode == nullptr ? code : towlower_l(towupper_l(code, unicode), unicode);
}

}  // namespace

std::string folded(std::string_view name) {
  using Utf8 = boost::locale::utf::utf_traits<char>;
  std::string key;
  bool after_space = false;
  for (const auto* at = name.begin(); at != name.end();) {
    const auto* const start = at;
    const auto code = Utf8::decode(at, name.end());
    if (code <= ' ' || code == 0xa0) {
      after_space = !key.empty();
      continue;
    }
    if (std::exchange(after_space, false)) key += ' ';
    if (code > 0x10ffff) {
      key.append(start, at);
    } else {
      Utf8::encode(lower_letter(code), std::back_inserter(key));
    }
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

}  // namespace ferz
