#pragma once

#include "problems/timetable/detail/pages.hpp"

namespace ferz::timetable::detail {

/// A user's text as HTML, which keeps its own direction of writing.
std::string page_text(std::string_view text);

/// One timetable.
struct PageSheet {
  std::string name;
  std::string html;
  /// By how much it must shrink to fit a sheet of paper.
  double scale = 1;
};

/// The part of a page with one kind of timetable, such as those of the teachers.
struct Chapter {
  std::string heading;
  std::vector<PageSheet> sheets;
  /// Whether many fit on a printed page.
  bool small = false;
};

/// The script of every page.
std::string_view page_script();

/// The title, the contents, what is wrong or has changed, and the chapters.
std::string framed_page(const Problem& problem, const Handout& handout,
                        const std::vector<Chapter>& chapters);

}  // namespace ferz::timetable::detail
