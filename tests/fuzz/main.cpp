// The libFuzzer target. `--reader=NAME` chooses the reader: libFuzzer leaves such flags alone.

#include <fmt/ranges.h>

#include <cstdint>
#include <cstdlib>
#include <range/v3/view/map.hpp>
#include <span>

#include "csp/base/error.hpp"
#include "tests/fuzz/readers.hpp"

namespace {
fuzz::Reader chosen = nullptr;
}  // namespace

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  const auto readers = fuzz::all_readers();
  for (const char* argument : std::span(*arguments, static_cast<std::size_t>(*count))) {
    for (const auto& [name, reader] : readers) {
      if (argument == "--reader=" + name) chosen = reader;
    }
  }
  if (chosen != nullptr) return 0;
  fmt::print(stderr, "give --reader=NAME, one of: {}\n",
             fmt::join(ranges::views::keys(readers), " "));
  std::_Exit(2);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  fuzz::Files files(std::string(data, data + size));
  try {
    chosen(files);
  } catch (const ferz::Error&) {
    return 0;
  } catch (const csp::Error&) {
    return 0;
  }
  return 0;
}
