// N-Queens in Gecode, with the model that Ferz uses: ferz-gecode count|first N. Counting takes the
// smallest domain first, and the first solution is the lexicographic one.

#include <cstdlib>
#include <gecode/int.hh>
#include <gecode/search.hh>
#include <iostream>
#include <memory>
#include <string_view>

namespace {

class Queens final : public Gecode::Space {
 public:
  Queens(int n, bool in_order) : columns_(*this, n, 1, n) {
    Gecode::distinct(*this, columns_);
    Gecode::distinct(*this, Gecode::IntArgs::create(n, 0, +1), columns_);
    Gecode::distinct(*this, Gecode::IntArgs::create(n, 0, -1), columns_);
    Gecode::branch(*this, columns_, in_order ? Gecode::INT_VAR_NONE() : Gecode::INT_VAR_SIZE_MIN(),
                   Gecode::INT_VAL_MIN());
  }

  Queens(Queens& other) : Space(other) { columns_.update(*this, other.columns_); }

  Space* copy() override { return new Queens(*this); }

  void print() const {
    for (const auto& column : columns_) std::cout << column.val() << ' ';
    std::cout << '\n';
  }

 private:
  Gecode::IntVarArray columns_;
};

}  // namespace

int main(int argc, char** argv) try {
  const std::string_view goal = argc == 3 ? argv[1] : "";
  if (goal != "count" && goal != "first") {
    std::cerr << "usage: ferz-gecode count|first N\n";
    return 2;
  }
  Queens root(std::atoi(argv[2]), goal == "first");
  Gecode::DFS<Queens> search(&root);
  unsigned long long total = 0;
  while (const std::unique_ptr<Queens> solution{search.next()}) {
    if (goal == "first") {
      solution->print();
      return 0;
    }
    ++total;
  }
  std::cout << total << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
