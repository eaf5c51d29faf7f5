#pragma once

#include "problems/timetable/detail/pages.hpp"

namespace ferz::timetable::detail {

/// A user's text as HTML, which keeps its own direction of writing.
std::string page_text(std::string_view text);

/// The part of a page with one kind of timetable, such as those of the teachers.
struct Chapter {
  std::string heading;
  /// Each one's name and HTML.
  std::vector<std::pair<std::string, std::string>> sheets;
  /// Whether many fit on a printed page.
  bool small = false;
};

/// The title, the contents, what is wrong or has changed, and the chapters.
std::string framed_page(const Problem& problem, const Handout& handout,
                        const std::vector<Chapter>& chapters);

}  // namespace ferz::timetable::detail
