// Weights by the hash of a pattern, read eight windows at a time.
//
// A bucket has two places of 16 bits: a weight, and 6 bits of the hash. A pattern that has no place
// weighs 0, and one in a few hundred such is mistaken for another. So weights only ever rank.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "common/slab.hpp"

#if defined(TILEWRIGHT_PATH_avx2) || defined(TILEWRIGHT_PATH_avx512)
#define TILEWRIGHT_AVX
#include <immintrin.h>
#endif

namespace tilewright::pack {

using Hash = std::uint32_t;  // a sum over the filled cells, so that a move just adds to it
using Value = std::int32_t;

constexpr Value kUnit = 256;  // values are logarithms, in fixed point so that sums are exact
constexpr int kLanes = 8;

// What a pose adds to the hashes of eight windows in a row.
struct Row {
  std::array<Hash, kLanes> deltas{};
  int window = 0;
};

class Table {
 public:
  // A weight as it is stored.
  static int steps(float weight) {
    return int(std::clamp(weight * kSteps, -511.f, 511.f) + 512.5f) - 512;
  }

  explicit Table(int bits) : buckets_(bits), shift_(32 - bits) {}

  bool confuses(Hash one, Hash other) const { return !((one ^ other) & (~0u << shift_ | kTag)); }

  void put(Hash hash, float weight, bool replace) {
    Bucket& bucket = buckets_[hash >> shift_];
    auto place = std::ranges::find_if(bucket, [&](int held) { return held && has(held, hash); });
    if (place == bucket.end())
      place = std::ranges::find(bucket, 0);
    else if (!replace)
      return;
    if (place != bucket.end()) *place = std::int16_t(steps(weight) * 64 + int(hash & kTag));
  }

  TILEWRIGHT_INLINE Value operator[](Hash hash) const {
    const auto [one, other] = buckets_[hash >> shift_];
    return kScale * ((one >> 6 & -int(has(one, hash))) + (other >> 6 & -int(has(other, hash))));
  }

#ifdef TILEWRIGHT_AVX
  // What the rows would add to the weights that are held.
  TILEWRIGHT_INLINE Value gain(std::span<const Row> rows, const Hash* hashes,
                               const Value* held) const {
    __m256i gain = _mm256_setzero_si256();
    for (const Row& row : rows) {
      const __m256i after = _mm256_add_epi32(load(hashes + row.window), load(&row.deltas));
      gain = _mm256_add_epi32(gain, _mm256_sub_epi32(weights(after), load(held + row.window)));
    }
    return sum(gain);
  }

  // Add them, and keep the weights that they replace in `former`. Returns the gain.
  TILEWRIGHT_INLINE Value add(std::span<const Row> rows, Hash* hashes, Value* held,
                              Value* former) const {
    __m256i gain = _mm256_setzero_si256();
    for (const Row& row : rows) {
      const __m256i after = _mm256_add_epi32(load(hashes + row.window), load(&row.deltas));
      const __m256i was = load(held + row.window), is = weights(after);
      store(hashes + row.window, after), store(held + row.window, is), store(former, was);
      gain = _mm256_add_epi32(gain, _mm256_sub_epi32(is, was)), former += kLanes;
    }
    return sum(gain);
  }

  TILEWRIGHT_INLINE static void take_back(std::span<const Row> rows, Hash* hashes, Value* held,
                                          const Value* former) {
    for (const Row& row : rows) {
      store(hashes + row.window, _mm256_sub_epi32(load(hashes + row.window), load(&row.deltas)));
      store(held + row.window, load(former)), former += kLanes;
    }
  }

 private:
  static __m256i load(const void* from) {
    return _mm256_loadu_si256(static_cast<const __m256i*>(from));
  }
  static void store(void* to, __m256i lanes) {
    _mm256_storeu_si256(static_cast<__m256i*>(to), lanes);
  }

  static Value sum(__m256i lanes) {
    __m128i all = _mm_add_epi32(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256(lanes, 1));
    all = _mm_add_epi32(all, _mm_shuffle_epi32(all, 0x4e));
    return _mm_cvtsi128_si32(_mm_add_epi32(all, _mm_shuffle_epi32(all, 0xb1)));
  }

  TILEWRIGHT_INLINE __m256i weights(__m256i hashes) const {
    const __m256i homes = _mm256_srlv_epi32(hashes, _mm256_set1_epi32(shift_));
    // Eight loads are quicker than a gather, and quickest if the lanes go by way of memory.
    std::array<std::uint32_t, kLanes> lanes;
    store(&lanes, homes);
    const auto at = [&, home = static_cast<volatile std::uint32_t*>(lanes.data())](int lane) {
      return std::bit_cast<int>(buckets_[home[lane]]);
    };
    const __m256i places =
        _mm256_setr_epi32(at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7));
    const __m256i tags = _mm256_blend_epi16(hashes, _mm256_slli_epi32(hashes, 16), 0xaa);
    const __m256i differ = _mm256_slli_epi16(_mm256_xor_si256(places, tags), 10);
    const __m256i own = _mm256_cmpeq_epi16(differ, _mm256_setzero_si256());
    return _mm256_madd_epi16(_mm256_and_si256(_mm256_srai_epi16(places, 6), own),
                             _mm256_set1_epi16(kScale));
  }
#else
  Value gain(std::span<const Row> rows, const Hash* hashes, const Value* held) const {
    Value gain = 0;
    for (const Row& row : rows)
      for (int i = 0, w = row.window; i < kLanes; ++i, ++w)
        gain += (*this)[hashes[w] + row.deltas[i]] - held[w];
    return gain;
  }

  Value add(std::span<const Row> rows, Hash* hashes, Value* held, Value* former) const {
    Value gain = 0;
    for (const Row& row : rows)
      for (int i = 0, w = row.window; i < kLanes; ++i, ++w) {
        *former = std::exchange(held[w], (*this)[hashes[w] += row.deltas[i]]);
        gain += held[w] - *former++;
      }
    return gain;
  }

  static void take_back(std::span<const Row> rows, Hash* hashes, Value* held, const Value* former) {
    for (const Row& row : rows)
      for (int i = 0, w = row.window; i < kLanes; ++i, ++w)
        hashes[w] -= row.deltas[i], held[w] = *former++;
  }

 private:
#endif
  using Bucket = std::array<std::int16_t, 2>;
  static constexpr Hash kTag = 63;
  static constexpr int kSteps = 64, kScale = kUnit / kSteps;

  static bool has(int place, Hash hash) { return !((Hash(place) ^ hash) & kTag); }

  Slab<Bucket> buckets_;
  int shift_;
};

}  // namespace tilewright::pack
