#pragma once

#include <string>
#include <string_view>

namespace ferz::lab::detail {

/// The text of a file in the folder `page`.
std::string_view page_file(std::string_view name);

/// A whole HTML document in the shared theme and one more style sheet. It can load nothing.
std::string html_page(std::string_view title, std::string_view style_sheet, std::string_view body);

}  // namespace ferz::lab::detail
