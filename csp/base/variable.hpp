#pragma once

#include <cstdint>

#include "csp/base/detail/on_handles.hpp"
#include "csp/base/value.hpp"

namespace csp {

namespace detail {
class VarRegistry;
}

struct Equality;

/// A handle on one integer variable of a model. A default handle belongs to no model.
class Var {
 public:
  Var() = default;

  /// The position among the model's variables, from 0, in order of creation.
  [[nodiscard]] std::uint32_t index() const { return index_; }

 private:
  friend struct Equality;
  friend class detail::VarRegistry;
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
  Term(Var var, detail::Whole offset) : var_(var), offset_(detail::checked(offset)) {}

  [[nodiscard]] Var var() const { return var_; }
  [[nodiscard]] Value offset() const { return offset_; }

 private:
  Var var_;
  Value offset_ = 0;
};

namespace detail {
template <typename T>
concept NoTerm = !std::convertible_to<const T&, Term>;
}

/// What `==` and `!=` make of two variables or terms. A model takes it as a constraint on their
/// values, or in an expression as 1 if that holds and else 0. Used as a `bool`, it says whether the
/// two are the same handle.
struct Equality {
  using AsHandles = bool;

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
inline Equality operator!(const Equality& e) { return {e.left, e.right, !e.negated}; }

Term operator+(Term term, const detail::Number auto& offset) {
  return {term.var(), term.offset() + detail::checked(offset)};
}
Term operator+(const detail::Number auto& offset, Term term) { return term + offset; }
Term operator-(Term term, const detail::Number auto& offset) {
  return term + -detail::checked(offset);
}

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
