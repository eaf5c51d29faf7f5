// The join on a CUDA device. The larger list is sorted on the resources on which most pairs clash,
// and cut into tiles. A block of threads tabulates one tile as the SIMD join does its blocks, and
// looks up only the queries that leave free all the resources that the whole tile takes.

#include <cuda_runtime.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <cub/device/device_radix_sort.cuh>
#include <numeric>
#include <string>
#include <utility>

#include "csp/base/error.hpp"
#include "csp/packed/gpu_join.hpp"

namespace csp::detail {
namespace {

using Word = unsigned long long;

constexpr unsigned warp_size = 32;
constexpr unsigned whole_warp = 0xffffffff;
/// One row of a table has a bit for each, and fills the 32 banks of shared memory once.
constexpr unsigned tile_size = warp_size * 32;
constexpr unsigned warps = 16;
constexpr unsigned chunk_values = 1 << chunk_bits;
constexpr int sorted_bits = 16;

void check(cudaError_t status) {
  if (status != cudaSuccess) throw Error(std::string("CUDA: ") + cudaGetErrorString(status));
}

/// The bit of a pattern that each bit of a word is taken from.
struct Order {
  unsigned char places[max_pattern_width];
  int width;
};

/// Packs the patterns into words with the busiest resource on top. The first `sorted` of them are
/// replaced by their ranks in the Gray code, so that neighbours in sorted order differ in few bits.
__global__ void reorder(Word* words, std::size_t size, std::size_t sorted, Order order) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= size) return;
  const Word pattern = words[i];
  Word word = 0;
#pragma unroll
  for (int bit = 0; bit < max_pattern_width; ++bit) {
    if (bit < order.width) word |= (pattern >> order.places[bit] & 1) << bit;
  }
  if (i < sorted) {
    for (int shift = 1; shift < 64; shift *= 2) word ^= word >> shift;
  }
  words[i] = word;
}

template <int Chunks>
struct Tile {
  /// For each value of each chunk of a query, the patterns that survive it.
  alignas(16) unsigned rows[Chunks][chunk_values][warp_size];
  /// For each resource, the patterns that leave it free; and last, the patterns that exist.
  unsigned planes[Chunks * chunk_bits + 1][warp_size];
  /// Queries that wait until a warp has enough of them.
  Word waiting[warps][2 * warp_size];
  /// The resources that every pattern takes.
  Word common;
};

template <int Chunks>
__device__ void tabulate(const Word* ranks, std::size_t size, Tile<Chunks>& tile) {
  constexpr int width = Chunks * chunk_bits;
  const unsigned lane = threadIdx.x % warp_size;
  const unsigned warp = threadIdx.x / warp_size;
  if (threadIdx.x == 0) tile.common = ~Word{0};
  __syncthreads();
  for (unsigned column = warp; column < warp_size; column += warps) {
    const std::size_t i = std::size_t{blockIdx.x} * tile_size + column * warp_size + lane;
    const Word pattern = i < size ? ranks[i] ^ ranks[i] >> 1 : ~Word{0};
    Word common = 0;
    for (int bit = 0; bit <= width; ++bit) {
      const unsigned plane = __ballot_sync(whole_warp, (pattern >> bit & 1) == 0);
      if (lane == 0) tile.planes[bit][column] = plane;
      if (plane == 0) common |= Word{1} << bit;
    }
    if (lane == 0) atomicAnd(&tile.common, common);
  }
  __syncthreads();
  for (unsigned row = warp; row < Chunks * chunk_values; row += warps) {
    const unsigned chunk = row / chunk_values;
    unsigned survivors = tile.planes[width][lane];
    for (int bit = 0; bit < chunk_bits; ++bit) {
      if ((row >> bit & 1) != 0) survivors &= tile.planes[chunk * chunk_bits + bit][lane];
    }
    tile.rows[chunk][row % chunk_values][lane] = survivors;
  }
  __syncthreads();
}

/// How many of one eighth of the tile's patterns survive a query.
template <int Chunks>
__device__ unsigned survivors(const Tile<Chunks>& tile, Word query, unsigned eighth) {
  uint4 left{whole_warp, whole_warp, whole_warp, whole_warp};
#pragma unroll
  for (int chunk = 0; chunk < Chunks; ++chunk) {
    const auto value = static_cast<unsigned>(query >> (chunk * chunk_bits)) % chunk_values;
    const uint4 row = reinterpret_cast<const uint4*>(tile.rows[chunk][value])[eighth];
    left = {left.x & row.x, left.y & row.y, left.z & row.z, left.w & row.w};
  }
  return __popc(left.x) + __popc(left.y) + __popc(left.z) + __popc(left.w);
}

/// Block (x, y) meets tile x with every `gridDim.y`-th run of queries, from run y.
template <int Chunks>
__global__ __launch_bounds__(warps* warp_size) void meet(const Word* ranks, std::size_t size,
                                                         const Word* __restrict__ queries,
                                                         std::size_t query_count, Word* total) {
  extern __shared__ uint4 memory[];
  auto& tile = *reinterpret_cast<Tile<Chunks>*>(memory);
  tabulate(ranks, size, tile);

  const unsigned lane = threadIdx.x % warp_size;
  const Word common = tile.common;
  Word* const waiting = tile.waiting[threadIdx.x / warp_size];
  unsigned count = 0;
  Word pairs = 0;
  // Several loads are in flight at once, since most queries need nothing more.
  constexpr unsigned loads = 4;
  const std::size_t run = std::size_t{blockDim.x} * loads;
  for (std::size_t first = blockIdx.y * run; first < query_count; first += gridDim.y * run) {
    Word loaded[loads];
#pragma unroll
    for (unsigned k = 0; k < loads; ++k) {
      const std::size_t i = first + k * blockDim.x + threadIdx.x;
      loaded[k] = i < query_count ? queries[i] : 0;
    }
#pragma unroll
    for (unsigned k = 0; k < loads; ++k) {
      const bool passes =
          first + k * blockDim.x + threadIdx.x < query_count && (loaded[k] & common) == 0;
      const unsigned passing = __ballot_sync(whole_warp, passes);
      if (passes) waiting[count + __popc(passing & ((1U << lane) - 1))] = loaded[k];
      count += __popc(passing);
      if (count < warp_size) continue;
      count -= warp_size;
      __syncwarp();
      unsigned found = 0;
#pragma unroll
      for (unsigned i = 0; i < warp_size; i += 4) {
        found += survivors(tile, waiting[count + i + lane / 8], lane % 8);
      }
      pairs += found;
      __syncwarp();
    }
  }
  __syncwarp();
  for (unsigned i = lane / 8; i < count; i += 4) pairs += survivors(tile, waiting[i], lane % 8);
  for (unsigned shift = warp_size / 2; shift > 0; shift /= 2) {
    pairs += __shfl_down_sync(whole_warp, pairs, shift);
  }
  if (lane == 0) atomicAdd(total, pairs);
}

/// The resources by rising number of clashing pairs, judged from samples.
Order order_by_clashes(GpuJoin::Patterns first, GpuJoin::Patterns second, int width) {
  const auto takers = [width](GpuJoin::Patterns list) {
    std::array<int, max_pattern_width> counts{};
    for (std::size_t i = 0; i < list.size; i += list.size / 256 + 1) {
      for (int r = 0; r < width; ++r) counts[r] += list.data[i] >> pattern_place(r) & 1;
    }
    return counts;
  };
  const auto a = takers(first);
  const auto b = takers(second);
  std::array<int, max_pattern_width> resources{};
  std::iota(resources.begin(), resources.end(), 0);
  std::sort(resources.begin(), resources.begin() + width,
            [&](int r, int s) { return a[r] * b[r] < a[s] * b[s]; });
  Order order{{}, width};
  std::transform(resources.begin(), resources.end(), order.places, pattern_place);
  return order;
}

/// Memory on the device, or pinned on the host, that only grows.
template <bool OnHost>
class Room {
 public:
  Room() = default;
  Room(const Room&) = delete;
  Room& operator=(const Room&) = delete;
  ~Room() { release(); }

  /// The contents are lost.
  Word* of(std::size_t words) {
    if (words <= capacity_) return data_;
    release();
    const std::size_t bytes = 2 * words * sizeof(Word);
    check(OnHost ? cudaMallocHost(&data_, bytes) : cudaMalloc(&data_, bytes));
    capacity_ = 2 * words;
    return data_;
  }

 private:
  void release() {
    capacity_ = 0;
    if (Word* data = std::exchange(data_, nullptr)) OnHost ? cudaFreeHost(data) : cudaFree(data);
  }

  Word* data_ = nullptr;
  std::size_t capacity_ = 0;
};

class CudaJoin final : public GpuJoin {
 public:
  CudaJoin() {
    allow_tile<4>();
    allow_tile<5>();
    allow_tile<6>();
    allow_tile<7>();
    allow_tile<8>();
    check(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking));
  }
  CudaJoin(const CudaJoin&) = delete;
  CudaJoin& operator=(const CudaJoin&) = delete;
  ~CudaJoin() override { cudaStreamDestroy(stream_); }

  std::uint64_t count_disjoint(Patterns first, Patterns second, int width) override {
    if (first.size == 0 || second.size == 0 || width == 0) return first.size * second.size;
    if (first.size < second.size) std::swap(first, second);
    // The two lists, and then the total.
    const std::size_t both = first.size + second.size;
    Word* const staged = staged_.of(both + 1);
    std::memcpy(staged, first.data, first.size * sizeof(Word));
    std::memcpy(staged + first.size, second.data, second.size * sizeof(Word));
    staged[both] = 0;
    Word* const words = words_.of(both + 1);
    check(
        cudaMemcpyAsync(words, staged, (both + 1) * sizeof(Word), cudaMemcpyHostToDevice, stream_));
    reorder<<<static_cast<unsigned>((both + 255) / 256), 256, 0, stream_>>>(
        words, both, first.size, order_by_clashes(first, second, width));
    check(cudaGetLastError());

    const Word* const ranks = sort(words, first.size, width);
    constexpr std::array launches{&CudaJoin::launch<4>, &CudaJoin::launch<5>, &CudaJoin::launch<6>,
                                  &CudaJoin::launch<7>, &CudaJoin::launch<8>};
    const auto chosen = launches[std::max(pattern_chunks(width), 4) - 4];
    (this->*chosen)(ranks, first.size, words + first.size, second.size, words + both);
    check(cudaMemcpyAsync(staged, words + both, sizeof(Word), cudaMemcpyDeviceToHost, stream_));
    check(cudaStreamSynchronize(stream_));
    return staged[0];
  }

 private:
  /// More than 48 KiB of shared memory must be asked for.
  template <int Chunks>
  static void allow_tile() {
    check(cudaFuncSetAttribute(meet<Chunks>, cudaFuncAttributeMaxDynamicSharedMemorySize,
                               sizeof(Tile<Chunks>)));
  }

  const Word* sort(const Word* words, std::size_t size, int width) {
    if (size <= tile_size) return words;
    Word* const sorted = sorted_.of(size);
    std::size_t bytes = 0;
    // Without scratch memory, the call only says how much it needs.
    const auto call = [&](void* scratch) {
      check(cub::DeviceRadixSort::SortKeys(scratch, bytes, words, sorted, size,
                                           std::max(width - sorted_bits, 0), width, stream_));
    };
    call(nullptr);
    call(scratch_.of(bytes / sizeof(Word) + 1));
    return sorted;
  }

  template <int Chunks>
  void launch(const Word* ranks, std::size_t size, const Word* queries, std::size_t query_count,
              Word* total) {
    // Enough blocks to fill a device, but no slice too short to repay its tables.
    constexpr std::size_t enough_blocks = 512;
    constexpr std::size_t least_slice = 1 << 15;
    const std::size_t tiles = (size + tile_size - 1) / tile_size;
    const std::size_t slices = std::min(enough_blocks / tiles, query_count / least_slice) + 1;
    const dim3 grid(static_cast<unsigned>(tiles), static_cast<unsigned>(slices));
    meet<Chunks><<<grid, warps * warp_size, sizeof(Tile<Chunks>), stream_>>>(ranks, size, queries,
                                                                             query_count, total);
    check(cudaGetLastError());
  }

  cudaStream_t stream_ = nullptr;
  Room<true> staged_;
  Room<false> words_;
  Room<false> sorted_;
  Room<false> scratch_;
};

}  // namespace

std::unique_ptr<GpuJoin> GpuJoin::make() { return std::make_unique<CudaJoin>(); }

}  // namespace csp::detail
