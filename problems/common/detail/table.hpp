#pragma once

#include <string>
#include <vector>

namespace ferz {
inline namespace detail {

using Row = std::vector<std::string>;

/// Rows in aligned columns, the first row being the heading. Columns of numbers align right.
std::string format_table(const std::vector<Row>& rows);

}  // namespace detail
}  // namespace ferz
