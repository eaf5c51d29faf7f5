#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "csp/base/budget.hpp"
#include "csp/model/model.hpp"

namespace csp::detail {

/// Why a model does not fit a method or a kernel, as the end of a sentence.
struct Misfit {
  std::string reason;
};

template <typename T>
using Fit = std::variant<T, Misfit>;

/// A model lowered to choices and resources. A solution is one live choice for each variable, such
/// that no two choices take the same resource, and each required resource is taken.
///
/// A variable that is a function of another is a *view*. It is no part of a solution here: the
/// other variable's choices take its resources for it.
class Form {
 public:
  /// The value numbers i from `first` to `end - 1` of a variable take `first_resource + i`.
  struct Piece {
    std::uint32_t var;
    std::uint32_t group;
    std::uint32_t first_resource;
    std::uint32_t first;
    std::uint32_t end;

    [[nodiscard]] bool has(std::uint32_t number) const { return first <= number && number < end; }
  };

  /// One all-different, or one resource that stands for "at most one of these choices". The term
  /// `x + c` is one piece, and `(x + c) % n` is two. They are in order of variable.
  struct Group {
    std::vector<Piece> pieces;
    std::uint32_t first_resource;
    std::uint32_t end_resource;
    /// Whether each piece is all of a variable, and each variable has one.
    bool plain = true;
    bool required = false;
  };

  /// Also kills the choices that a forced one rules out. If the run stops, the form is still right,
  /// but a model may misfit that would have fitted.
  static Fit<Form> lower(const Model& model, const Budget& budget);

  [[nodiscard]] bool infeasible() const { return infeasible_; }
  [[nodiscard]] std::size_t variable_count() const { return domains_.size(); }
  [[nodiscard]] Interval domain(std::uint32_t var) const { return domains_[var]; }
  [[nodiscard]] std::uint32_t width(std::uint32_t var) const {
    return first_choice_[var + 1] - first_choice_[var];
  }

  [[nodiscard]] bool is_view(std::uint32_t var) const { return is_view_[var]; }
  [[nodiscard]] bool has_views() const { return has_views_; }
  /// Whether it is for a kernel to choose the variable's value.
  [[nodiscard]] bool is_open(std::uint32_t var) const {
    return live_count_[var] > 1 && !is_view(var);
  }

  /// Choices are numbered variable by variable.
  [[nodiscard]] std::size_t choice_count() const { return live_.size(); }
  [[nodiscard]] std::uint32_t first_choice(std::uint32_t var) const { return first_choice_[var]; }
  [[nodiscard]] std::uint32_t choice(std::uint32_t var, Value value) const {
    return first_choice_[var] + static_cast<std::uint32_t>(value - domains_[var].min);
  }
  [[nodiscard]] std::uint32_t var_of(std::uint32_t choice) const { return var_of_[choice]; }
  [[nodiscard]] std::uint32_t number_of(std::uint32_t choice) const {
    return choice - first_choice_[var_of_[choice]];
  }
  [[nodiscard]] Value value_of(std::uint32_t choice) const {
    return domains_[var_of_[choice]].min + number_of(choice);
  }

  [[nodiscard]] bool live(std::uint32_t choice) const { return live_[choice] != 0; }
  /// Bit i says whether value number i is live. The width must be at most 64.
  [[nodiscard]] std::uint64_t live_mask(std::uint32_t var) const;

  /// A live value of each variable, which is the value of one that has no choice.
  [[nodiscard]] std::vector<Value> forced_values() const;

  [[nodiscard]] std::span<const Group> groups() const { return groups_; }
  /// In order of group.
  [[nodiscard]] std::span<const Piece> pieces(std::uint32_t var) const { return pieces_[var]; }
  [[nodiscard]] std::uint32_t resource_count() const { return resource_count_; }

  /// Runs `visit(choice, resource)` for each live choice of a group.
  template <typename Visit>
  void for_each_taking(const Group& group, const Visit& visit) const {
    for (const Piece& piece : group.pieces) {
      for (auto i = piece.first; i < piece.end; ++i) {
        const auto choice = first_choice_[piece.var] + i;
        if (live(choice)) visit(choice, piece.first_resource + i);
      }
    }
  }

  /// Whether one variable or one resource has all the choices, so that they exclude each other.
  [[nodiscard]] bool share(std::span<const std::uint32_t> choices) const;

 private:
  class Reader;

  explicit Form(std::span<const Interval> domains);
  void kill(std::uint32_t choice);
  bool reduce(const Group& group, std::vector<std::uint32_t>& takers);

  std::vector<Interval> domains_;
  std::vector<std::uint32_t> first_choice_;
  std::vector<std::uint32_t> var_of_;
  std::vector<char> live_;
  std::vector<std::uint32_t> live_count_;
  std::vector<bool> is_view_;
  std::vector<Group> groups_;
  std::vector<std::vector<Piece>> pieces_;
  std::uint32_t resource_count_ = 0;
  bool has_views_ = false;
  bool infeasible_ = false;
};

/// The image of each choice of a form. Those of views stay where they are.
using Permutation = std::vector<std::uint32_t>;

struct SymmetryGroup {
  /// The identity comes first.
  std::vector<Permutation> elements;
  /// False if generators were left out because their group is too large to list.
  bool whole = true;
};

/// The elements of the declared group that keep the live choices and their conflicts, and so map
/// solutions to solutions. A generator may fail where a product of generators holds, so the group
/// is listed first and sifted after. If the run stops, only the identity is left.
SymmetryGroup verify_symmetries(const Model& model, const Form& form, const Budget& budget);

}  // namespace csp::detail
