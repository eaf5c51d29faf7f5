#pragma once

#include <functional>

#include "problems/timetable/detail/fet_file.hpp"

namespace ferz::timetable::detail {

class FetConstraint;
class FetMaker;

/// A kind of constraint that Ferz reads.
struct FetKind {
  using Compile = std::function<void(FetMaker&, const FetConstraint&)>;

  /// Its elements, in the form that `check_fet_elements` takes.
  std::string elements;
  Compile compile;
  /// The constraints of an earlier pass are all compiled first.
  int pass = 1;
  /// Whether FET refuses a weight under 100.
  bool only_hard = false;
};

/// By its name without the word "Constraint". Null for one that is not supported.
const FetKind* fet_kind(std::string_view name);

/// FET 7's name for an element of a constraint: `Teacher` for `Teacher_Name`, and so on.
std::string_view fet_name(pugi::xml_node element);

/// Throws Error unless the children are those of a list such as `Room Day? Activity_Id*`, where ?
/// marks one that may be missing or empty, and * one that may come any number of times.
void check_fet_elements(const FetFile& file, pugi::xml_node parent, std::string_view elements);

}  // namespace ferz::timetable::detail
