#include "csp/core/past.hpp"

namespace csp {

bool Past::contains(Term term, Value value) const {
  if (store_.contains(term, value)) return true;
  const Var var = term.var();
  value -= term.offset();
  if (store_.punched(var, value)) {
    if (!store_.recording_) return false;
    const auto at = store_.hole_record(var, value);
    return at != Store::none && at >= time_;
  }
  return bounds(var).contains(value);
}

}  // namespace csp
