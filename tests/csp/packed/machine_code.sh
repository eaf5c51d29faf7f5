#!/usr/bin/env bash
# Reads the x86 kernels' machine code in the library $1 for slow paths that a portable call can
# hide. It runs none of it, so it guards AVX-512 on any processor.
set -euo pipefail

objdump --disassemble --reloc --demangle --no-show-raw-insn "$1" | awk '
  function fault(why) { if (!seen[name why]++) print name ": " why; faults++ }
  /^[0-9a-f]+ <.*>:$/ {
    name = $0
    kernel = name ~ /csp::detail::N_(AVX3|AVX2|SSE4)::/ && name !~ /\.cold|std::vector</
    inner = name ~ /::(multiply_all|partition|lacking|tabulate|scan_chunks|scan_any|carry_over|sample_bits|pass|sweep)[(<]/
    next
  }
  !kernel { next }
  /rep movs/ { fault("copies a block of memory, such as a table") }
  inner && /R_X86_64_PLT32\tmemcpy/ { fault("calls memcpy") }
  /R_X86_64_PLT32\t.*hwy::N_/ && !/csp::detail::/ { fault("calls an operation that is not inlined") }
  /R_X86_64_PLT32\t__popcount/ { fault("counts bits without the instruction") }
  /vpcompress.*\(/ { fault("compresses into memory, which is microcoded on Zen 4") }
  /vpcompress.*\{z\}/ { fault("compresses with zeroing, which waits for its target on Zen 4") }
  /\t(pdep|pext) / { fault("uses pdep or pext, which are microcoded before Zen 3") }
  /\tvp?(gather|scatter)/ { fault("gathers or scatters") }
  name ~ /N_AVX3::Join::/ && /vpcompressd/ { join++ }
  name ~ /N_AVX3::Frontier</ && /vpcompress[dq]/ { frontier++ }
  END {
    if (!join || !frontier) print "the AVX-512 kernels do not use the compress instruction"
    exit faults || !join || !frontier
  }'
