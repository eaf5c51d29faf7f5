// The twelve pentominoes in a rectangle of 60 squares, up to symmetry: example-pentominoes HEIGHT

#include <algorithm>
#include <array>
#include <iostream>
#include <map>
#include <stdexcept>
#include <string>

#include "csp/csp.hpp"

namespace {

/// Its piece, and then its squares in order, each as row * width + column.
using Placement = std::array<int, 6>;

/// A Boolean for each way to lay a piece. A piece is the row and the column of each of its squares.
std::map<Placement, csp::Var> placements(csp::Model& model, int height, int width) {
  const std::array<std::string, 12> pieces{"0102101121", "0001020304", "0001020310", "0001021213",
                                           "0001101120", "0001021121", "0002101112", "0010202122",
                                           "0010112122", "0110111221", "0001020311", "0001112122"};
  std::map<Placement, csp::Var> laid;
  for (int way = 0; way < 12 * 8 * 60; ++way) {
    Placement placement{way / 480};
    std::size_t on_board = 0;
    for (const char* digits = pieces[way / 480].c_str(); *digits != 0; digits += 2) {
      const int row = way / 8 % 60 / width + (digits[way % 2] - '0') * ((way & 2) - 1);
      const int column = way / 8 % 60 % width + (digits[1 - way % 2] - '0') * ((way & 4) / 2 - 1);
      if (row < 0 || row >= height || column < 0 || column >= width) break;
      placement[++on_board] = row * width + column;
    }
    if (on_board < 5) continue;
    std::sort(placement.begin() + 1, placement.end());
    if (!laid.contains(placement)) laid[placement] = model.bool_var();
  }
  return laid;
}

}  // namespace

int main(int argc, char** argv) try {
  const int height = argc > 1 ? std::stoi(argv[1]) : 6;
  if (height < 1 || 60 % height != 0) throw std::invalid_argument("the height must divide 60");
  csp::Model model;
  const int width = 60 / height;
  const auto laid = placements(model, height, width);
  std::array<csp::Linear, 12> of_piece;
  std::array<csp::Linear, 60> on_square;
  std::vector<Placement> placement_of(laid.size());
  for (const auto& [placement, used] : laid) {
    placement_of[used.index()] = placement;
    of_piece[placement[0]] += used;
    for (std::size_t i = 1; i <= 5; ++i) on_square[placement[i]] += used;
  }
  for (const auto& uses : of_piece) model.add(uses == 1);
  for (const auto& uses : on_square) model.add(uses == 1);
  // Mirror the rows, or turn the board half way round.
  for (const bool turns : {false, true}) {
    model.add_symmetry([&, turns](csp::Choice choice) {
      Placement image = placement_of[choice.var.index()];
      for (int& at : std::span(image).subspan(1))
        at = turns ? height * width - 1 - at : at + width - 1 - at % width * 2;
      std::sort(image.begin() + 1, image.end());
      return csp::Choice{laid.at(image), choice.value};
    });
  }
  std::cout << csp::count(model, {.threads = 1, .up_to_symmetry = true}).solutions << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
