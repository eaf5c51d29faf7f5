#include "csp/relaxation/detail/simplex.hpp"

#ifdef FERZ_CLP_LIBRARY

#include <dlfcn.h>

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstring>
#include <numeric>

#include <Clp_C_Interface.h>

namespace csp::detail {
namespace {

class Clp {
  template <typename Function>
  Function find(const char* name) {
    void* const symbol = library_ == nullptr ? nullptr : dlsym(library_, name);
    whole = whole && symbol != nullptr;
    return reinterpret_cast<Function>(symbol);
  }

  static void* open() {
    void* const built_with = dlopen(FERZ_CLP_LIBRARY, RTLD_LAZY);
    return built_with != nullptr ? built_with
                                 : dlopen(std::strrchr(FERZ_CLP_LIBRARY, '/') + 1, RTLD_LAZY);
  }

  void* library_ = open();

 public:
  bool whole = true;

// NOLINTNEXTLINE(bugprone-macro-parentheses): it takes the name of a function.
#define FERZ_CLP(name) decltype(&Clp_##name) name = find<decltype(&Clp_##name)>("Clp_" #name)
  FERZ_CLP(newModel);
  FERZ_CLP(deleteModel);
  FERZ_CLP(setLogLevel);
  FERZ_CLP(scaling);
  FERZ_CLP(setPerturbation);
  FERZ_CLP(setMaximumIterations);
  FERZ_CLP(addColumns);
  FERZ_CLP(addRows);
  FERZ_CLP(deleteRows);
  FERZ_CLP(columnLower);
  FERZ_CLP(columnUpper);
  FERZ_CLP(dual);
  FERZ_CLP(status);
  FERZ_CLP(numberIterations);
  FERZ_CLP(getRowStatus);
  FERZ_CLP(statusArray);
  FERZ_CLP(objectiveValue);
  FERZ_CLP(primalColumnSolution);
  FERZ_CLP(dualRowSolution);
  FERZ_CLP(infeasibilityRay);
  FERZ_CLP(freeRay);
#undef FERZ_CLP
};

const Clp& clp() {
  static const Clp functions;
  return functions;
}

Clp_Simplex* model_of(const std::unique_ptr<void, void (*)(void*)>& model) {
  return static_cast<Clp_Simplex*>(model.get());
}

}  // namespace

bool Simplex::available() { return clp().whole; }

Simplex::Simplex(const LinearProgram& program, std::vector<double> costs)
    : program_(program),
      costs_(std::move(costs)),
      clp_(clp().newModel(),
           [](void* model) { clp().deleteModel(static_cast<Clp_Simplex*>(model)); }),
      places_(costs_.size(), outside),
      values_(costs_.size()) {
  clp().setLogLevel(model_of(clp_), 0);
  clp().scaling(model_of(clp_), 0);
  // Always: these programs are highly degenerate.
  clp().setPerturbation(model_of(clp_), 50);
}

void Simplex::add_rows(std::span<const std::uint32_t> rows) {
  std::vector<double> costs;
  std::vector<double> lower;
  std::vector<double> upper;
  std::vector<CoinBigIndex> starts{0};
  std::vector<int> places;
  std::vector<double> factors;
  for (const auto number : rows) {
    const Row& row = program_.rows[rows_.emplace_back(number)];
    Value largest = 1;
    for (const Entry& entry : row.entries) largest = std::max(largest, std::abs(entry.factor));
    const double scale =
        scales_.emplace_back(std::ldexp(1.0, -std::ilogb(static_cast<double>(largest))));
    for (const auto [column, factor] : row.entries) {
      if (places_[column] == outside) {
        places_[column] = static_cast<int>(columns_.size());
        costs.push_back(costs_[columns_.emplace_back(column)]);
      }
      places.push_back(places_[column]);
      factors.push_back(scale * static_cast<double>(factor));
    }
    starts.push_back(static_cast<CoinBigIndex>(places.size()));
    upper.push_back(scale * static_cast<double>(row.bound));
    lower.push_back(row.is_equation ? upper.back() : -DBL_MAX);
  }
  entries_ += places.size();
  if (!costs.empty()) {
    const std::vector<CoinBigIndex> empty(costs.size() + 1);
    const std::vector<double> zeros(costs.size());
    clp().addColumns(model_of(clp_), static_cast<int>(costs.size()), zeros.data(), zeros.data(),
                     costs.data(), empty.data(), places.data(), factors.data());
  }
  clp().addRows(model_of(clp_), static_cast<int>(rows.size()), lower.data(), upper.data(),
                starts.data(), places.data(), factors.data());
}

std::vector<std::uint32_t> Simplex::drop_slack_rows() {
  constexpr int basic = 1;
  std::vector<std::uint32_t> dropped;
  std::vector<int> places;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    const Row& row = program_.rows[rows_[i]];
    if (!row.is_equation && i + 1 < rows_.size() &&
        clp().getRowStatus(model_of(clp_), static_cast<int>(i)) == basic) {
      dropped.push_back(rows_[i]);
      places.push_back(static_cast<int>(i));
      entries_ -= row.entries.size();
    } else {
      scales_[kept] = scales_[i];
      rows_[kept++] = rows_[i];
    }
  }
  rows_.resize(kept);
  scales_.resize(kept);
  if (!places.empty())
    clp().deleteRows(model_of(clp_), static_cast<int>(places.size()), places.data());
  return dropped;
}

Simplex::Outcome Simplex::solve(std::span<const Interval> bounds, int most_iterations,
                                std::uint64_t& iterations) {
  for (std::size_t column = 0; column < values_.size(); ++column) {
    values_[column] =
        static_cast<double>(costs_[column] < 0 ? bounds[column].max : bounds[column].min);
  }
  if (rows_.empty()) return Outcome::optimal;
  Clp_Simplex* const model = model_of(clp_);
  double* const lower = clp().columnLower(model);
  double* const upper = clp().columnUpper(model);
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    lower[i] = static_cast<double>(bounds[columns_[i]].min);
    upper[i] = static_cast<double>(bounds[columns_[i]].max);
  }
  clp().setMaximumIterations(model, most_iterations);
  clp().dual(model, 0);
  iterations += static_cast<std::uint64_t>(clp().numberIterations(model));
  const double* const solution = clp().primalColumnSolution(model);
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    if (std::isfinite(solution[i]))
      values_[columns_[i]] = std::clamp(solution[i], lower[i], upper[i]);
  }
  const int status = clp().status(model);
  return status == 0 ? Outcome::optimal : status == 1 ? Outcome::infeasible : Outcome::unfinished;
}

double Simplex::probe(std::uint32_t column, Interval range, std::uint64_t& iterations) {
  constexpr int most_iterations = 25;
  Clp_Simplex* const model = model_of(clp_);
  const auto place = static_cast<std::size_t>(places_[column]);
  const std::vector basis(clp().statusArray(model),
                          clp().statusArray(model) + rows_.size() + columns_.size());
  const double lower =
      std::exchange(clp().columnLower(model)[place], static_cast<double>(range.min));
  const double upper =
      std::exchange(clp().columnUpper(model)[place], static_cast<double>(range.max));
  clp().setMaximumIterations(model, most_iterations);
  clp().dual(model, 0);
  iterations += static_cast<std::uint64_t>(clp().numberIterations(model));
  double rise = clp().status(model) == 1 ? HUGE_VAL : clp().objectiveValue(model);
  for (const auto own : columns_) rise -= costs_[own] * values_[own];
  clp().columnLower(model)[place] = lower;
  clp().columnUpper(model)[place] = upper;
  std::ranges::copy(basis, clp().statusArray(model));
  return rise > 0 ? rise : 0;
}

double Simplex::cost() const {
  return std::inner_product(costs_.begin(), costs_.end(), values_.begin(), 0.0);
}

std::vector<double> Simplex::multipliers(Outcome outcome) const {
  if (rows_.empty()) return {};
  double* const ray =
      outcome == Outcome::infeasible ? clp().infeasibilityRay(model_of(clp_)) : nullptr;
  const double* const duals =
      outcome == Outcome::infeasible ? ray : clp().dualRowSolution(model_of(clp_));
  std::vector<double> factors(duals == nullptr ? 0 : rows_.size());
  for (std::size_t i = 0; i < factors.size(); ++i) factors[i] = -duals[i] * scales_[i];
  if (ray != nullptr) clp().freeRay(model_of(clp_), ray);
  return factors;
}

}  // namespace csp::detail

#else

namespace csp::detail {

// Nothing is called but the first.
bool Simplex::available() { return false; }
Simplex::Simplex(const LinearProgram& program, std::vector<double> /*costs*/)
    : program_(program), clp_(nullptr, nullptr) {}
void Simplex::add_rows(std::span<const std::uint32_t> /*rows*/) {}
std::vector<std::uint32_t> Simplex::drop_slack_rows() { return {}; }
Simplex::Outcome Simplex::solve(std::span<const Interval>, int, std::uint64_t&) {
  return Outcome::unfinished;
}
double Simplex::probe(std::uint32_t, Interval, std::uint64_t&) { return 0; }
double Simplex::cost() const { return 0; }
std::vector<double> Simplex::multipliers(Outcome /*outcome*/) const { return {}; }

}  // namespace csp::detail

#endif
