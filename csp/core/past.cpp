#include "csp/core/past.hpp"

namespace csp {

std::uint32_t Past::newest(Var var) const {
  return store_.recording_ ? store_.last_record_[var.index()] : Store::none;
}

Interval Past::bounds(Var var) const {
  Interval result{store_.min(var), store_.max(var)};
  for (auto at = newest(var); at != Store::none && at >= time_; at = store_.records_[at].previous) {
    result = store_.records_[at].before;
  }
  return result;
}

bool Past::contains(Term term, Value value) const {
  if (time_ >= store_.records_.size()) return store_.contains(term, value);
  const Var var = term.var();
  value -= term.offset();
  if (!bounds(var).contains(value)) return false;
  for (auto at = newest(var); at != Store::none; at = store_.records_[at].previous) {
    if (at < time_ && store_.records_[at].change.atom == Atom{var, Relation::not_equal, value}) {
      return false;
    }
  }
  return true;
}

}  // namespace csp
