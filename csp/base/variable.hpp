#pragma once

#include <cstdint>

#include "csp/base/error.hpp"

namespace csp {

/// All variables are integers.
using Value = std::int64_t;

/// Domains and offsets lie within +-max_value, so that no sum of a few of them wraps.
inline constexpr Value max_value = Value{1} << 60;

namespace detail {

class Roster;

/// Holds any product of two values, and sums of a few.
__extension__ using Wide = __int128;

inline Value checked(Value value) {
  if (value < -max_value || value > max_value) throw Error("a value lies outside +-2^60");
  return value;
}

}  // namespace detail

struct Equality;

/// A handle on one integer variable of a model. A default handle belongs to no model.
class Var {
 public:
  Var() = default;

  /// The position among the model's variables, from 0, in order of creation.
  [[nodiscard]] std::uint32_t index() const { return index_; }

 private:
  friend struct Equality;
  friend class detail::Roster;
  Var(std::uint32_t index, std::uint32_t owner) : index_(index), owner_(owner) {}

  std::uint32_t index_ = 0;
  std::uint32_t owner_ = 0;
};

/// The view `variable + offset`. It stands wherever a variable may, and costs no propagator.
class Term {
 public:
  Term() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): a variable is a term.
  Term(Var var) : var_(var) {}
  Term(Var var, Value offset) : var_(var), offset_(detail::checked(offset)) {}

  [[nodiscard]] Var var() const { return var_; }
  [[nodiscard]] Value offset() const { return offset_; }

 private:
  Var var_;
  Value offset_ = 0;
};

/// What `==` and `!=` make of two variables or terms. A model takes it as a constraint on their
/// values. Used as a `bool`, it says whether the two are the same handle.
struct Equality {
  Term left;
  Term right;
  bool negated = false;

  // NOLINTNEXTLINE(google-explicit-constructor): containers and algorithms compare handles.
  operator bool() const {
    const Var a = left.var();
    const Var b = right.var();
    return negated !=
           (a.index_ == b.index_ && a.owner_ == b.owner_ && left.offset() == right.offset());
  }
};

inline Equality operator==(Var left, Var right) { return {left, right, false}; }
inline Equality operator!=(Var left, Var right) { return {left, right, true}; }
inline Equality operator==(Term left, Term right) { return {left, right, false}; }
inline Equality operator!=(Term left, Term right) { return {left, right, true}; }

inline Term operator+(Term term, Value offset) {
  return {term.var(), term.offset() + detail::checked(offset)};
}
inline Term operator+(Value offset, Term term) { return term + offset; }
inline Term operator-(Term term, Value offset) { return term + -detail::checked(offset); }

/// The statement that a variable takes a value.
struct Choice {
  Var var;
  Value value = 0;

  friend bool operator==(Choice, Choice) = default;
};

/// The values from `min` to `max`, both included. It is empty when `min > max`.
struct Interval {
  Value min = 0;
  Value max = -1;

  [[nodiscard]] bool contains(Value value) const { return min <= value && value <= max; }
  [[nodiscard]] std::uint64_t size() const {
    return min > max ? 0 : static_cast<std::uint64_t>(max - min) + 1;
  }

  friend bool operator==(Interval, Interval) = default;
};

}  // namespace csp
