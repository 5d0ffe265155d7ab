// A set of a corner's candidates, as one cache line of bits.
#pragma once

#include "common/bits.hpp"

#if defined(TILEWRIGHT_PATH_avx2) || defined(TILEWRIGHT_PATH_avx512)
#include <immintrin.h>
#endif

namespace tilewright::pack {

struct alignas(64) Block {
  static constexpr int kWords = 8, kBits = 64 * kWords;
  std::array<Word, kWords> words{};

  static Block full() { return {{kAll, kAll, kAll, kAll, kAll, kAll, kAll, kAll}}; }
  void flip(int index) { words[index / 64 % kWords] ^= bit(index); }
};

// A block in registers. Compilers that are left to themselves take it word by word.
class Bits {
 public:
#if defined(TILEWRIGHT_PATH_avx512)
  explicit Bits(const Block& block) : all_(_mm512_load_si512(&block)) {}
  void operator&=(const Bits& other) { all_ = _mm512_and_si512(all_, other.all_); }
  bool any() const { return _mm512_test_epi64_mask(all_, all_); }
  // Returns how many there are.
  int store(Block& block) const {
    _mm512_store_si512(&block, all_);
    return int(_mm512_reduce_add_epi64(_mm512_popcnt_epi64(all_)));
  }

 private:
  __m512i all_;
#elif defined(TILEWRIGHT_PATH_avx2)
  explicit Bits(const Block& block)
      : low_(_mm256_load_si256(reinterpret_cast<const __m256i*>(&block))),
        high_(_mm256_load_si256(reinterpret_cast<const __m256i*>(&block) + 1)) {}
  void operator&=(const Bits& other) {
    low_ = _mm256_and_si256(low_, other.low_), high_ = _mm256_and_si256(high_, other.high_);
  }
  bool any() const { return !(_mm256_testz_si256(low_, low_) & _mm256_testz_si256(high_, high_)); }
  int store(Block& block) const {
    _mm256_store_si256(reinterpret_cast<__m256i*>(&block), low_);
    _mm256_store_si256(reinterpret_cast<__m256i*>(&block) + 1, high_);
    return size(block);
  }

 private:
  __m256i low_, high_;
#else
  explicit Bits(const Block& block) : all_(block) {}
  void operator&=(const Bits& other) {
    for (int k = 0; k < Block::kWords; ++k) all_.words[k] &= other.all_.words[k];
  }
  bool any() const { return all_.words != Block().words; }
  int store(Block& block) const { return size(block = all_); }

 private:
  Block all_;
#endif
  static int size(const Block& block) {
    int bits = 0;
    for (const Word word : block.words) bits += std::popcount(word);
    return bits;
  }
};

}  // namespace tilewright::pack
