#include "csp/base/count.hpp"

#include <boost/multiprecision/cpp_int.hpp>
#include <ostream>
#include <utility>

#include "csp/base/error.hpp"

namespace csp {

struct Count::Number {
  boost::multiprecision::cpp_int value;
};

Count::Count(Number number) {
  if (number.value <= UINT64_MAX) {
    small_ = static_cast<std::uint64_t>(number.value);
  } else {
    large_ = std::make_shared<Number>(std::move(number));
  }
}

Count::Number Count::number() const { return large_ ? *large_ : Number{small_}; }

std::string Count::to_string() const {
  return large_ ? large_->value.str() : std::to_string(small_);
}

std::optional<Count> Count::parse(std::string_view digits) {
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos) return {};
  // Boost would read it as octal.
  if (digits.size() > 1 && digits.front() == '0') return {};
  return Count(Number{boost::multiprecision::cpp_int(std::string(digits))});
}

Count Count::product(std::vector<Count> factors) {
  for (std::size_t step = 1; step < factors.size(); step *= 2) {
    for (std::size_t i = 0; i + step < factors.size(); i += 2 * step) {
      factors[i] *= std::exchange(factors[i + step], {});
    }
  }
  return factors.empty() ? 1 : factors.front();
}

Count& Count::operator+=(const Count& other) {
  return *this = Count(Number{number().value + other.number().value});
}

Count& Count::operator*=(const Count& other) {
  return *this = Count(Number{number().value * other.number().value});
}

Count& Count::operator/=(const Count& other) {
  if (other == 0) throw Error("a count was divided by zero");
  return *this = Count(Number{number().value / other.number().value});
}

std::strong_ordering operator<=>(const Count& left, const Count& right) {
  if (!left.large_ && !right.large_) return left.small_ <=> right.small_;
  return left.number().value.compare(right.number().value) <=> 0;
}

std::ostream& operator<<(std::ostream& out, const Count& count) { return out << count.to_string(); }

}  // namespace csp
