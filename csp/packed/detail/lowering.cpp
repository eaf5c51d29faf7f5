// Reads a model into a form.

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "csp/base/detail/lists.hpp"
#include "csp/core/detail/library_call.hpp"
#include "csp/model/detail/structure.hpp"
#include "csp/packed/detail/form.hpp"

namespace csp::detail {

class Form::Reader final : public StructureReader {
 public:
  Reader(const Model& model, const Budget& budget, Form& form) : budget_(budget), form_(form) {
    for (const auto& constraint : model.constraints()) {
      if (constraint->decompose(*this) || misfit_ != nullptr) continue;
      if (!read_row(*constraint) && !read_function(*constraint)) tied({});
      if (budget.stopped()) misfit_ = "the run stopped while its functions were read";
    }
    for (const auto& view : views_) {
      if (misfit_ == nullptr) kill_sources(view.first);
    }
    // A fixed variable ties no components together, so it must take its resources itself.
    std::erase_if(views_, [&](const auto& view) { return form_.live_count_[view.first] == 1; });
    for (const auto& terms : all_differents_) add_all_different(terms);
    for (const auto& row : rows_) add_row(row);
  }

  [[nodiscard]] const char* misfit() const { return misfit_; }

  void tied(std::span<const Var> /*vars*/) override {
    misfit_ =
        "it has a constraint other than all-different, not-equal, at most one, a function of one "
        "variable or a bound on one";
  }

  void atom(const Atom& atom) override {
    const auto var = atom.var.index();
    for (auto c = form_.first_choice_[var]; c < form_.first_choice_[var + 1]; ++c) {
      if (!atom.holds(form_.value_of(c))) form_.kill(c);
    }
  }

  void all_different(std::span<const Term> terms) override {
    if (terms.size() < 2 || misfit_ != nullptr) return;
    all_differents_.emplace_back(terms.begin(), terms.end());
  }

 private:
  /// A choice counts once for each resource that it takes.
  static constexpr std::uint64_t max_takings = 1 << 23;
  static constexpr std::uint64_t max_tuples = 1 << 14;
  static constexpr int longest_chain = 16;
  static constexpr std::uint32_t none = UINT32_MAX;

  struct View {
    std::uint32_t source;
    /// Its own value number for each of the source's, or `none`.
    std::vector<std::uint32_t> numbers;
  };

  /// At most one of the variables has its greater value or, if it is `required`, just one.
  struct Row {
    std::vector<std::uint32_t> vars;
    bool required;
  };

  /// A piece whose number i stands for the value `zero + i`.
  struct Stretch {
    Piece piece;
    Value zero;
  };

  /// Returns whether the model still fits.
  bool count_takings(std::uint64_t more) {
    takings_ += more;
    if (takings_ > max_takings) misfit_ = "it has too many constraints";
    return misfit_ == nullptr;
  }

  /// Reads a sum of two-valued variables that may exceed its least value by one step, or must.
  bool read_row(const Constraint& constraint) {
    const LibraryCall call(constraint);
    if (!call.is("sum_equal") && !call.is("sum_at_most")) return false;
    const auto multiples = call.multiples();
    Row row{.required = call.is("sum_equal")};
    // An equation may have been stated with both sides negated.
    const Value sign = row.required && !multiples.empty() && multiples[0].first < 0 ? -1 : 1;
    Wide room = Wide{call.bound()} * sign;
    for (const auto& [factor, handle] : multiples) {
      const auto var = handle.index();
      if (sign * factor != 1 || form_.width(var) > 2) return false;
      room -= form_.domain(var).min;
      if (form_.width(var) == 2) row.vars.push_back(var);
    }
    if (room != 1) return false;
    rows_.push_back(std::move(row));
    return true;
  }

  /// Tries all values of a constraint on at most two open variables.
  bool read_function(const Constraint& constraint) {
    const auto vars = constraint.variables();
    std::vector<std::uint32_t> open = indices_of(vars);
    std::erase_if(open, [&](std::uint32_t var) { return form_.width(var) == 1; });
    make_set(open);
    if (vars.empty() || open.size() > 2) return false;
    if (open.empty()) open = {vars.front().index()};
    const auto x = open.front();
    const auto y = open.back();
    if (std::uint64_t{form_.width(x)} * (x == y ? 1 : form_.width(y)) > max_tuples) return false;
    std::vector<Value> values(vars.size());
    const auto holds = [&](std::uint32_t of_x, std::uint32_t of_y) {
      std::ranges::transform(vars, values.begin(), [&](Var var) {
        return form_.domain(var.index()).min + (var.index() == x   ? of_x
                                                : var.index() == y ? of_y
                                                                   : 0);
      });
      return !budget_.stopped() && constraint.holds(values);
    };
    if (x != y) {
      return read_view(y, x, holds) || read_view(x, y, [&](auto a, auto b) { return holds(b, a); });
    }
    for (std::uint32_t i = 0; i < form_.width(x); ++i) {
      if (!holds(i, i)) form_.kill(form_.first_choice(x) + i);
    }
    return true;
  }

  /// Succeeds if `holds(number of source, number of var)` leaves `var` no choice.
  bool read_view(std::uint32_t var, std::uint32_t source, const auto& holds) {
    const auto base = base_of(source);
    if (form_.is_view(var) || base == var || base == none) return false;
    View view{source, std::vector(form_.width(source), none)};
    for (std::uint32_t i = 0; i < form_.width(source); ++i) {
      for (std::uint32_t j = 0; j < form_.width(var); ++j) {
        if (holds(i, j) && std::exchange(view.numbers[i], j) != none) return false;
      }
    }
    views_[var] = std::move(view);
    form_.is_view_[var] = form_.has_views_ = true;
    return true;
  }

  /// The variable at the end of a chain of views, or `none` if the chain is too long.
  [[nodiscard]] std::uint32_t base_of(std::uint32_t var) const {
    for (int length = 0; views_.contains(var); ++length) {
      if (length == longest_chain) return none;
      var = views_.at(var).source;
    }
    return var;
  }

  /// The variable's value number for each of its base's, or `none`.
  [[nodiscard]] std::vector<std::uint32_t> numbers_of(std::uint32_t var) const {
    std::vector<std::uint32_t> numbers(form_.width(var));
    std::iota(numbers.begin(), numbers.end(), 0U);
    for (; views_.contains(var); var = views_.at(var).source) {
      auto composed = views_.at(var).numbers;
      for (auto& number : composed) number = number == none ? none : numbers[number];
      numbers = std::move(composed);
    }
    return numbers;
  }

  /// Kills the base's choices that leave the view no value.
  void kill_sources(std::uint32_t view) {
    const auto base = base_of(view);
    if (base == none) {
      misfit_ = "it has a long chain of variables that are functions of each other";
      return;
    }
    auto choice = form_.first_choice(base);
    for (const auto number : numbers_of(view)) {
      if (number == none || !form_.live(form_.first_choice(view) + number)) form_.kill(choice);
      ++choice;
    }
  }

  /// Cuts a term into stretches of its base on which it rises by one a value.
  void add_stretches(Term term, std::vector<Stretch>& out) const {
    const auto var = term.var().index();
    const auto base = base_of(var);
    const Value least = form_.domain(var).min + term.offset();
    const Piece whole{.var = base, .end = form_.width(base)};
    if (base == var) return out.push_back({whole, least});
    const auto start = out.size();
    const auto numbers = numbers_of(var);
    for (std::uint32_t i = 0; i < numbers.size(); ++i) {
      if (numbers[i] == none) continue;
      const Value zero = least + numbers[i] - i;
      if (out.size() == start) {
        out.push_back({whole, zero});
      } else if (zero != out.back().zero) {
        out.back().piece.end = i;
        out.push_back({{.var = base, .first = i, .end = whole.end}, zero});
      }
    }
  }

  bool has_room_for(std::uint32_t var) {
    return misfit_ == nullptr && count_takings(form_.width(base_of(var)));
  }

  void add_all_different(std::span<const Term> terms) {
    std::vector<Stretch> stretches;
    for (const Term term : terms) {
      if (!has_room_for(term.var().index())) return;
      add_stretches(term, stretches);
    }
    add_group(std::move(stretches), false);
  }

  void add_row(const Row& row) {
    std::vector<Stretch> stretches;
    for (const auto var : row.vars) {
      if (!has_room_for(var)) return;
      const auto numbers = numbers_of(var);
      for (std::uint32_t i = 0; i < numbers.size(); ++i) {
        if (numbers[i] != 1) continue;
        stretches.push_back({{.var = base_of(var), .first = i, .end = i + 1}, -Value{i}});
      }
    }
    form_.infeasible_ = form_.infeasible_ || (row.required && stretches.empty());
    add_group(std::move(stretches), row.required);
  }

  /// Numbers the values that the stretches can take, closing the gaps between them.
  void add_group(std::vector<Stretch> stretches, bool required) {
    if (stretches.empty()) return;
    const auto least = [](const Stretch& s) { return s.zero + s.piece.first; };
    std::ranges::stable_sort(stretches, {}, least);
    auto& count = form_.resource_count_;
    Group group{.first_resource = count, .required = required};
    Value end_value = least(stretches.front());
    for (auto [piece, zero] : stretches) {
      end_value = std::max(end_value, zero + piece.first);
      piece.group = static_cast<std::uint32_t>(form_.groups_.size());
      piece.first_resource = count - static_cast<std::uint32_t>(end_value - zero);
      count = std::max(count, piece.first_resource + piece.end);
      end_value = std::max(end_value, zero + piece.end);
      auto& own = form_.pieces_[piece.var];
      group.plain = group.plain && piece.end - piece.first == form_.width(piece.var);
      for (auto other = own.rbegin(); other != own.rend() && other->group == piece.group; ++other) {
        group.plain = false;
        const bool overlaps = other->first_resource == piece.first_resource;
        if (!count_takings(overlaps ? piece.end - piece.first : 1)) return;
        if (!overlaps) continue;
        // These choices would take one resource twice.
        for (auto i = piece.first; i < piece.end; ++i) {
          if (other->has(i)) form_.kill(form_.first_choice(piece.var) + i);
        }
      }
      own.push_back(piece);
      group.pieces.push_back(piece);
    }
    group.end_resource = count;
    std::ranges::stable_sort(group.pieces, {}, &Piece::var);
    form_.groups_.push_back(std::move(group));
  }

  const Budget& budget_;
  Form& form_;
  std::map<std::uint32_t, View> views_;
  std::vector<std::vector<Term>> all_differents_;
  std::vector<Row> rows_;
  std::uint64_t takings_ = 0;
  const char* misfit_ = nullptr;
};

Fit<Form> Form::lower(const Model& model, const Budget& budget) {
  constexpr std::uint64_t max_choices = 1 << 21;
  std::uint64_t choices = 0;
  for (const Interval& domain : model.domains()) {
    choices += domain.size();
    if (choices > max_choices) return Misfit{"its domains hold more than 2^21 values in all"};
  }
  Form form(model.domains());
  if (const char* misfit = Reader(model, budget, form).misfit()) return Misfit{misfit};

  std::vector<std::uint32_t> takers;
  for (bool changed = true; changed && !form.infeasible_ && !budget.stopped();) {
    changed = false;
    for (const Group& group : form.groups_) changed = form.reduce(group, takers) || changed;
  }
  return form;
}

}  // namespace csp::detail
