#pragma once

#include <string_view>
#include <vector>

namespace ferz::cli {

// Both read a list of values and ranges, such as `4..8,12`, `10..50:10` or `0.1..0.9:0.05`, and
// give its values in ascending order, once each. `name` is for the message of the Error that they
// throw.

/// A range goes in steps of 1 unless it says otherwise.
std::vector<int> parse_sizes(std::string_view name, std::string_view text, int least, int most);

/// Numbers from 0 to 1. A range goes in steps of 0.05 unless it says otherwise.
std::vector<double> parse_shares(std::string_view name, std::string_view text);

}  // namespace ferz::cli
