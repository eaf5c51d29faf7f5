// Finds the variables that are functions of others: sums, flags, loads and the like. A move of one
// alone could only break its row, so they follow the moves of the others instead.

#include <algorithm>
#include <cmath>

#include "csp/local/detail/violation_network.hpp"

namespace csp::detail::violation {
namespace {

template <typename Visit>
void for_each_variable(const Network& net, const Row& row, const Visit& visit) {
  if (row.guard != Row::Guard::none) visit(row.condition.var.index());
  if (row.is_sum()) {
    for (const Summand& summand : net.summands_of(row)) visit(summand.var);
  } else {
    for (const Slot& slot : net.slots_of(row)) visit(slot.var);
  }
}

bool is_unclaimed(const Network& net, std::uint32_t var) {
  return net.definers[var] == nobody && !net.is_fixed(var);
}

void claim(Network& net, std::uint32_t index, std::uint32_t var) {
  if (!is_unclaimed(net, var)) return;
  int places = 0;
  for_each_variable(net, net.rows[index], [&](std::uint32_t v) { places += v == var ? 1 : 0; });
  if (places != 1) return;
  net.rows[index].output = var;
  net.definers[var] = index;
}

/// The summand that an equation is solved for. It has to stand out from the others: in a row such
/// as "just one of these", to define one would only hide it from the moves.
const Summand* subject_of(const Network& net, const Row& row, std::uint32_t objective) {
  const auto summands = net.summands_of(row);
  const auto width = [&](const Summand& s) {
    return s.of == Summand::Of::variable ? net.domains[s.var].size() : 2;
  };
  std::size_t positive = 0;
  std::uint64_t widest = 0;
  for (const Summand& s : summands) {
    positive += s.factor > 0 ? 1 : 0;
    widest = std::max(widest, width(s));
  }
  const bool one_widest =
      std::ranges::count_if(summands, [&](const Summand& s) { return width(s) == widest; }) == 1;
  const Summand* best = nullptr;
  int best_merit = 1;
  for (const Summand& s : summands) {
    if (s.of != Summand::Of::variable || std::abs(s.factor) != 1) continue;
    if (!is_unclaimed(net, s.var)) continue;
    const bool own_side = (s.factor > 0 ? positive : summands.size() - positive) == 1;
    const int merit = (s.var == objective ? 4 : 0) + (one_widest && width(s) == widest ? 2 : 0) +
                      (own_side || summands.size() == 2 ? 1 : 0);
    if (merit < best_merit) continue;
    best = &s;
    best_merit = merit;
  }
  return best;
}

/// The defining rows, each after those whose outputs it reads. A row that would close a cycle
/// ceases to define.
std::vector<std::uint32_t> in_dependency_order(Network& net) {
  enum class Visit : std::uint8_t { not_yet, open, done };
  std::vector<Visit> visits(net.rows.size(), Visit::not_yet);
  std::vector<std::uint32_t> order;
  std::vector<std::pair<std::uint32_t, bool>> stack;
  for (std::uint32_t root = 0; root < net.rows.size(); ++root) {
    if (net.rows[root].output != nobody) stack.emplace_back(root, false);
    while (!stack.empty()) {
      const std::uint32_t index = stack.back().first;
      const bool leaving = stack.back().second;
      stack.pop_back();
      if (leaving) {
        visits[index] = Visit::done;
        order.push_back(index);
      }
      if (visits[index] != Visit::not_yet) continue;
      Row& row = net.rows[index];
      const std::size_t height = stack.size();
      stack.emplace_back(index, true);
      bool cyclic = false;
      for_each_variable(net, row, [&](std::uint32_t var) {
        const std::uint32_t source = net.definers[var];
        if (source == nobody || source == index) return;
        cyclic = cyclic || visits[source] == Visit::open;
        if (visits[source] == Visit::not_yet) stack.emplace_back(source, false);
      });
      visits[index] = cyclic ? Visit::done : Visit::open;
      if (!cyclic) continue;
      stack.resize(height);
      net.definers[std::exchange(row.output, nobody)] = nobody;
    }
  }
  return order;
}

}  // namespace

void define_variables(Network& network, std::uint32_t objective) {
  std::vector<Row>& rows = network.rows;
  network.definers.assign(network.domains.size(), nobody);
  for (std::uint32_t i = 0; i < rows.size(); ++i) {
    const Atom& flag = rows[i].condition;
    if (rows[i].guard == Row::Guard::iff) {
      const Interval domain = network.domains[flag.var.index()];
      if (domain.size() == 2 && flag.holds(domain.min) != flag.holds(domain.max)) {
        claim(network, i, flag.var.index());
      }
    } else if (rows[i].guard == Row::Guard::none && rows[i].is_function()) {
      claim(network, i, network.slots_of(rows[i]).back().var);
    }
  }
  // An equation of two variables can be solved for either, so it takes what is left.
  for (const bool pairs : {false, true}) {
    for (std::uint32_t i = 0; i < rows.size(); ++i) {
      Row& row = rows[i];
      if (row.kind != Kind::equal || row.guard != Row::Guard::none) continue;
      const Summand* subject =
          (row.size == 2) == pairs ? subject_of(network, row, objective) : nullptr;
      if (subject == nullptr) continue;
      claim(network, i, subject->var);
      row.output_factor = static_cast<std::int32_t>(subject->factor);
    }
  }

  std::vector<Row> sorted;
  sorted.reserve(rows.size());
  for (const std::uint32_t index : in_dependency_order(network)) {
    network.definers[rows[index].output] = static_cast<std::uint32_t>(sorted.size());
    sorted.push_back(rows[index]);
  }
  for (Row& row : rows) {
    if (row.output == nobody) sorted.push_back(std::move(row));
  }
  rows = std::move(sorted);
}

std::vector<double> typical_changes(const Network& network) {
  std::vector<double> of_variable(network.domains.size(), 1);
  std::vector<double> of_row;
  of_row.reserve(network.rows.size());
  for (const Row& row : network.rows) {
    double total = 0;
    double count = 0;
    const auto note = [&](double change) {
      total += change;
      ++count;
    };
    if (row.kind == Kind::at_most || row.kind == Kind::equal) {
      for (const Summand& s : network.summands_of(row)) {
        const double step = s.of == Summand::Of::variable ? of_variable[s.var] : 1;
        if (s.var != row.output) note(std::abs(static_cast<double>(s.factor)) * step);
      }
    } else if (row.is_function()) {
      const auto slots = network.slots_of(row);
      const bool is_list = row.kind == Kind::element;
      for (std::size_t i = 0; i + (is_list ? 2 : 1) < slots.size(); ++i) {
        const Value gap = is_list ? std::abs(slots[i].offset - slots[i / 2].offset) : 0;
        note(std::max(of_variable[slots[i].var], static_cast<double>(gap)));
      }
    }
    of_row.push_back(count > 0 ? std::min(total / count, static_cast<double>(max_value)) : 1);
    if (row.output != nobody && row.guard == Row::Guard::none) {
      of_variable[row.output] = of_row.back();
    }
  }
  return of_row;
}

}  // namespace csp::detail::violation
