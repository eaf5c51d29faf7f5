#pragma once

#include <span>
#include <vector>

#include "csp/packed/detail/masks.hpp"

namespace csp::detail {

/// The program of the frontier kernel. While an all-different has variables on both sides of the
/// current depth, a register holds the resources that it has used, as a window that is shifted to
/// line up with the values of its next variable.
struct Windows {
  static constexpr std::size_t max_registers = 64;

  /// What choosing a value does to one register. The masks are all ones or all zeros.
  struct Update {
    Mask keeps = 0;
    Mask takes_choice = 0;
    Mask blocks_next = 0;
    int left = 0;
    int right = 0;
    /// If this variable, or the next, comes twice in the group: how far apart its two resources
    /// are.
    int echo = 0;
    int next_echo = 0;
  };

  /// 32 if no window loses a bit that it needs at that width, and else 64.
  int lane_bits = 32;
  /// Value number i is lane bit `i + margin`.
  int margin = 0;
  std::size_t registers = 0;
  bool has_echoes = false;
  /// The domain of each variable, as lane bits.
  std::vector<Mask> domains;
  /// For each variable, the update of each register.
  std::vector<Update> updates;

  static Fit<Windows> plan(const Masks& masks);

  [[nodiscard]] std::span<const Update> updates_of(std::size_t var) const {
    return std::span(updates).subspan(var * registers, registers);
  }

  /// Fills `state` with the registers after `prefix`, and returns the next variable's free values.
  Mask enter(std::span<const Mask> prefix, std::span<Mask> state) const;
};

}  // namespace csp::detail
