#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "csp/csp.hpp"
#include "problems/colouring/graph.hpp"

namespace ferz::colouring {

// Each function takes any Boost.Graph graph in place of a `Graph`. With a strategy or an observer
// in the options, the engine gets the plain model of the whole graph, with nothing peeled or added.

/// The best colouring found, and the best bound.
struct Result {
  /// `optimal` only with a proof that fewer colours cannot do.
  csp::Status status = csp::Status::unknown;
  /// It uses every colour from 1 to `colours`.
  std::optional<Colouring> colouring;
  std::uint32_t colours = 0;
  /// Proven: no colouring has fewer colours.
  std::uint32_t lower_bound = 0;
  csp::Stats stats;
};

/// As few colours as it can. There is always a colouring, whatever the limits. It also ends after
/// `patience` steps without a better colouring or bound, and reports each of those to
/// `on_progress`.
Result minimise(const Graph& graph, const csp::Options& options = {},
                std::optional<std::uint64_t> patience = std::nullopt,
                const std::function<void(const Result&)>& on_progress = {});

/// A colouring with at most so many colours, or the proof that there is none.
Result colour(const Graph& graph, std::uint32_t colours, const csp::Options& options = {});

/// The most colours that `count` takes.
inline constexpr std::uint32_t max_counted_colours = 65'536;

/// The number of colourings with colours from 1 to `colours`, which need not all be used.
csp::CountResult count(const Graph& graph, std::uint32_t colours, const csp::Options& options = {});

}  // namespace ferz::colouring
