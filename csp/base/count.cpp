#include "csp/base/count.hpp"

#include <boost/multiprecision/cpp_int.hpp>
#include <ostream>

#include "csp/base/error.hpp"

namespace csp {

struct Count::Number {
  boost::multiprecision::cpp_int value;
};

Count::Count(std::uint64_t value) : number_(std::make_shared<Number>(Number{value})) {}

const Count::Number& Count::number() const {
  static const Number zero{};
  return number_ ? *number_ : zero;
}

std::string Count::to_string() const { return number().value.str(); }

Count& Count::operator+=(const Count& other) {
  number_ = std::make_shared<Number>(Number{number().value + other.number().value});
  return *this;
}

Count& Count::operator*=(const Count& other) {
  number_ = std::make_shared<Number>(Number{number().value * other.number().value});
  return *this;
}

Count& Count::operator/=(const Count& other) {
  if (other.number().value.is_zero()) throw Error("a count was divided by zero");
  number_ = std::make_shared<Number>(Number{number().value / other.number().value});
  return *this;
}

std::strong_ordering operator<=>(const Count& left, const Count& right) {
  return left.number().value.compare(right.number().value) <=> 0;
}

std::ostream& operator<<(std::ostream& out, const Count& count) { return out << count.to_string(); }

}  // namespace csp
