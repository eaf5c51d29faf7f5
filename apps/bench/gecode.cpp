// The models of the benchmark in Gecode: ferz-gecode PROBLEM N. For N-Queens, `count` takes the
// smallest domain first, and `first` finds the lexicographically first solution. The others are as
// in classics.cpp. Gecode ships examples of all but Costas arrays, and these have their
// constraints, consistency and order.

#include <cstdlib>
#include <gecode/int.hh>
#include <gecode/search.hh>
#include <iostream>
#include <map>
#include <memory>
#include <string>

namespace {

namespace g = Gecode;

class Problem final : public g::Space {
 public:
  Problem() = default;
  Problem(Problem& other) : Space(other) { x_.update(*this, other.x_); }
  Space* copy() override { return new Problem(*this); }

  /// Only a ruler is optimised.
  void constrain(const Space& best) override {
    g::rel(*this, x_[x_.size() - 1], g::IRT_LE, static_cast<const Problem&>(best).last());
  }

  [[nodiscard]] int last() const { return x_[x_.size() - 1].val(); }
  void print() const {
    for (const auto& x : x_) std::cout << x.val() << ' ';
    std::cout << '\n';
  }

  void count(int n) { queens(n, g::INT_VAR_SIZE_MIN()); }
  void first(int n) { queens(n, g::INT_VAR_NONE()); }

  void golomb(int n) {
    x_ = g::IntVarArray(*this, n, 0, (1 << (n - 1)) - 1);
    g::rel(*this, x_[0], g::IRT_EQ, 0);
    g::rel(*this, x_, g::IRT_LE);
    g::IntVarArgs gaps;
    for (int i = 0; i < n; ++i) {
      for (int j = i + 1; j < n; ++j) {
        gaps << difference(j, i);
        g::rel(*this, gaps[gaps.size() - 1], g::IRT_GQ, (j - i) * (j - i + 1) / 2);
      }
    }
    g::distinct(*this, gaps, g::IPL_BND);
    g::rel(*this, gaps[0], g::IRT_LE, gaps[gaps.size() - 1]);
    g::branch(*this, x_, g::INT_VAR_NONE(), g::INT_VAL_MIN());
  }

  void magic(int n) {
    x_ = g::IntVarArray(*this, n * n, 1, n * n);
    const auto add_line = [&](int first, int step) {
      g::linear(*this, x_.slice(first, step, n), g::IRT_EQ, n * (n * n + 1) / 2);
    };
    for (int i = 0; i < n; ++i) {
      add_line(i * n, 1);
      add_line(i, n);
    }
    add_line(0, n + 1);
    add_line(n - 1, n - 1);
    g::distinct(*this, x_);
    g::rel(*this, x_[0], g::IRT_GR, x_[n - 1]);
    g::rel(*this, x_[0], g::IRT_GR, x_[n * n - n]);
    g::branch(*this, x_, g::INT_VAR_SIZE_MIN(), g::INT_VAL_SPLIT_MIN());
  }

  void costas(int n) {
    x_ = g::IntVarArray(*this, n, 1, n);
    g::distinct(*this, x_);
    for (int gap = 1; gap + 1 < n; ++gap) {
      g::IntVarArgs steps;
      for (int i = 0; i + gap < n; ++i) steps << difference(i + gap, i);
      g::distinct(*this, steps);
    }
    g::branch(*this, x_, g::INT_VAR_NONE(), g::INT_VAL_MIN());
  }

  void intervals(int n) {
    x_ = g::IntVarArray(*this, n, 0, n - 1);
    const g::IntVarArgs interval(*this, n - 1, 1, n - 1);
    for (int i = 0; i + 1 < n; ++i) g::abs(*this, difference(i + 1, i), interval[i], g::IPL_BND);
    g::distinct(*this, x_, g::IPL_BND);
    g::distinct(*this, interval, g::IPL_BND);
    g::rel(*this, x_[0], g::IRT_LE, x_[1]);
    g::rel(*this, interval[0], g::IRT_GR, interval[n - 2]);
    g::branch(*this, x_, g::INT_VAR_SIZE_MIN(), g::INT_VAL_SPLIT_MIN());
  }

 private:
  void queens(int n, const g::IntVarBranch& order) {
    x_ = g::IntVarArray(*this, n, 1, n);
    g::distinct(*this, x_);
    g::distinct(*this, g::IntArgs::create(n, 0, +1), x_);
    g::distinct(*this, g::IntArgs::create(n, 0, -1), x_);
    g::branch(*this, x_, order, g::INT_VAL_MIN());
  }

  g::IntVar difference(int i, int j) {
    const g::IntVar result(*this, x_[i].min() - x_[j].max(), x_[i].max() - x_[j].min());
    g::linear(*this, g::IntArgs({1, -1, -1}), g::IntVarArgs({x_[i], x_[j], result}), g::IRT_EQ, 0);
    return result;
  }

  g::IntVarArray x_;
};

}  // namespace

int main(int argc, char** argv) try {
  const std::map<std::string, void (Problem::*)(int)> problems{
      {"count", &Problem::count}, {"first", &Problem::first},   {"golomb", &Problem::golomb},
      {"magic", &Problem::magic}, {"costas", &Problem::costas}, {"intervals", &Problem::intervals}};
  const std::string name = argc == 3 ? argv[1] : "";
  if (!problems.contains(name)) {
    std::cerr << "usage: ferz-gecode count|first|golomb|magic|costas|intervals N\n";
    return 2;
  }
  Problem root;
  (root.*problems.at(name))(std::atoi(argv[2]));
  const auto run = [&](auto&& search) {
    long long answer = 0;
    while (const std::unique_ptr<Problem> solution{search.next()}) {
      if (name == "first") return solution->print();
      answer = name == "golomb" ? solution->last() : answer + 1;
    }
    std::cout << answer << '\n';
    std::cerr << search.statistics().fail << " failures\n";
  };
  name == "golomb" ? run(g::BAB<Problem>(&root)) : run(g::DFS<Problem>(&root));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
