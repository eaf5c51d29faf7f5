// A libFuzzer target: any bytes are refused with an Error, or give a ledger that is written and
// read back unchanged. They are also tried under a right checksum, which no fuzzer would find.

#include <cstdlib>

#include "csp/base/error.hpp"
#include "csp/parallel/checkpoint_format.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string raw(data, data + size);
  const std::string body = raw.substr(0, raw.rfind("checksum "));
  csp::detail::Digest digest;
  digest.add_bytes(body);
  for (const auto& text : {raw, fmt::format("{}checksum {:016x}\n", body, digest.value())}) {
    csp::detail::Ledger ledger;
    try {
      ledger = csp::detail::parse_checkpoint(text, "fuzz");
    } catch (const csp::Error&) {
      continue;
    }
    const std::string written = format_checkpoint(ledger);
    const auto again = csp::detail::parse_checkpoint(written, "fuzz");
    if (format_checkpoint(again) != written || again.total() != ledger.total()) std::abort();
  }
  return 0;
}
