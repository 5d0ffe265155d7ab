// Which of a corner's candidates fit, as a set of bits.
//
// A view is a small block of sites. For each view near a corner, a table gives by the view's
// pattern the candidates that neither clash with it nor strand a cell of it. Their intersection has
// every move that can be part of a tiling. It may have others, if a table was too large to keep.
#pragma once

#include "block.hpp"
#include "corners.hpp"

namespace tilewright::pack {

class Fits {
 public:
  struct Sieve {
    std::vector<Move> candidates;  // the easiest kinds first, so that late blocks are soon skipped
    std::vector<int> views;        // from the corner's site
    int blocks = 0, stocked = 0;   // where its blocks start in a `Stock`
    const Block* table = nullptr;  // by block, pattern and view
  };

  // The bits of one word of a `Stock` that stand for a kind.
  struct Share {
    unsigned word;
    Word bits;
  };

  Fits(const Lattice& lattice, const Corners& corners, const std::vector<float>& scores,
       std::size_t bytes)
      : lattice(lattice), corners(corners) {
    find_views();
    std::size_t blocks = 0;
    for (const Notch& notch : corners.notches) blocks += add_sieve(notch, scores);
    find_shares();
    const auto most =
        std::min<std::size_t>(kViews, bytes / 2 / (blocks * patterns_.size() * sizeof(Block) + 1));
    std::vector<Touching> touching;
    std::size_t size = 0;
    for (Sieve& sieve : sieves) {
      touching.push_back(choose_views(sieve, most));
      size += sieve.blocks * sieve.views.size() * patterns_.size();
    }
    tables_ = Slab<Block>(std::max(1, int(std::bit_width(size))));
    Block* next = tables_.begin();
    for (std::size_t n = 0; n < sieves.size(); ++n) next = fill(sieves[n], touching[n], next);
  }

  const Lattice& lattice;
  const Corners& corners;
  std::vector<Spot> view;
  Lists<Patch> touches;                // by pose: the views that it has cells in
  std::vector<std::uint16_t> numbers;  // by a view's filled cells; 0 for those that no table has
  std::vector<Sieve> sieves;           // by notch
  Lists<Share> shares;                 // by kind
  int stock_blocks = 0;

  // `seen` is the views' numbers, from the corner's site. Returns how many fit.
  TILEWRIGHT_INLINE int sift(const Sieve& sieve, const std::uint16_t* seen, const Block* stocked,
                             Block* out) const {
    const std::size_t patterns = patterns_.size();
    int count = 0;
    for (int b = 0; b < sieve.blocks; ++b) {
      Bits fit(stocked[sieve.stocked + b]);
      if (!b || fit.any()) {
        const Block* table = sieve.table + b * sieve.views.size() * patterns;
        const auto meet = [&](std::size_t views) {
          for (std::size_t v = 0; v < views; ++v)
            fit &= Bits(table[seen[sieve.views[v]] * views + v]);
        };
        sieve.views.size() == kViews ? meet(kViews) : meet(sieve.views.size());  // to unroll it
      }
      count += fit.store(out[b]);
    }
    return count;
  }

 private:
  // By a view's site, and the cells that they have in it: the numbers of candidates.
  using Touching = std::map<int, std::map<Site, std::vector<int>>>;

  void find_views() {
    const int classes = lattice.classes;
    across_ = classes == 1 || classes == 3 ? 3 : classes <= 4 ? 2 : 1;
    down_ = std::max(1, 9 / (across_ * classes));
    for (int y = 0; y < down_; ++y)
      for (int x = 0; x < across_; ++x)
        for (int c = 0; c < classes; ++c) view.push_back({y * lattice.stride + x, c});
    std::set<Site> masks, of_pieces;
    for (const Pose& pose : lattice.poses) {
      const std::vector<Patch> patches = patches_in({view}, pose);
      touches.add(patches);
      for (const Patch& patch : patches) {
        masks.insert(patch.cells);
        if (pose.kind != lattice.hole) of_pieces.insert(patch.cells);
      }
    }
    const auto whole = Site(low_bits(int(view.size())));
    for (int filled = 0; filled <= whole; ++filled)
      stuck_.push_back((filled | coverable(masks, Site(filled))) != whole);
    numbers.resize(whole + 1);
    const auto list = [&](Site filled) {
      if (numbers[filled] || patterns_.size() == kViewPatterns) return;
      numbers[filled] = std::uint16_t(patterns_.size());
      patterns_.push_back(filled);
    };
    for (int site = 0; site < lattice.sites(); ++site)
      list(Site(lattice.filled(lattice.start, site, view)));
    list(0);
    for (std::size_t i = 1; i < patterns_.size(); ++i)
      for (const Site mask : of_pieces)
        if (!(mask & patterns_[i]) && !stuck_[mask | patterns_[i]]) list(mask | patterns_[i]);
  }

  int add_sieve(const Notch& notch, const std::vector<float>& scores) {
    Sieve& sieve = sieves.emplace_back();
    sieve.candidates = notch.candidates;
    std::ranges::stable_sort(sieve.candidates, std::greater{},
                             [&](Move move) { return scores.at(lattice.kind_of[move.pose]); });
    return sieve.blocks = (int(sieve.candidates.size()) + Block::kBits - 1) / Block::kBits;
  }

  // Notches that are images of each other have the same run of kinds, and so share their blocks.
  void find_shares() {
    std::map<std::vector<int>, int> firsts;
    std::vector<std::vector<Share>> all(lattice.kinds.size());
    for (Sieve& sieve : sieves) {
      std::vector<int> kinds;
      for (const Move move : sieve.candidates) kinds.push_back(lattice.kind_of[move.pose]);
      const auto [known, is_new] = firsts.try_emplace(kinds, stock_blocks);
      sieve.stocked = known->second;
      if (!is_new) continue;
      for (unsigned index = Block::kBits * stock_blocks; const int kind : kinds) {
        std::vector<Share>& own = all[kind];
        if (own.empty() || own.back().word != index / 64) own.push_back({index / 64, 0});
        own.back().bits |= bit(index++);
      }
      stock_blocks += sieve.blocks;
    }
    for (const std::vector<Share>& own : all) shares.add(own);
  }

  // Those that tile the plane from one that has the corner in its middle, and that most touch.
  Touching choose_views(Sieve& sieve, std::size_t most) const {
    Touching touching;
    std::map<int, int> counts;
    const int stride = lattice.stride;
    for (int i = 0; const Move move : sieve.candidates) {
      for (const Patch& patch : touches[move.pose]) {
        const int site = move.site + patch.site, y = int(std::lrint(double(site) / stride));
        if ((site - y * stride + across_ / 2) % across_ || (y + down_ / 2) % down_) continue;
        touching[site][patch.cells].push_back(i), ++counts[site];
      }
      ++i;
    }
    for (const auto& [site, count] : counts) sieve.views.push_back(site);
    std::ranges::stable_sort(sieve.views, std::greater{}, [&](int site) { return counts[site]; });
    sieve.views.resize(std::min(most, sieve.views.size()));
    return touching;
  }

  Block* fill(Sieve& sieve, const Touching& touching, Block* table) const {
    const std::size_t patterns = patterns_.size(), per_block = sieve.views.size() * patterns;
    sieve.table = table;
    std::fill_n(table, sieve.blocks * per_block, Block::full());
    for (Block* column = table; const int site : sieve.views) {
      for (const auto& [cells, candidates] : touching.at(site)) {
        std::vector<Block> others(sieve.blocks, Block::full());
        for (const int i : candidates) others[i / Block::kBits].flip(i);
        const int first = candidates.front() / Block::kBits,
                  last = candidates.back() / Block::kBits;
        for (std::size_t p = 1; p < patterns; ++p)
          if (cells & patterns_[p] || stuck_[cells | patterns_[p]])
            for (int b = first; b <= last; ++b)
              for (int k = 0; k < Block::kWords; ++k)
                column[b * per_block + p * sieve.views.size()].words[k] &= others[b].words[k];
      }
      ++column;
    }
    return table + sieve.blocks * per_block;
  }

  int across_ = 1, down_ = 1;
  std::vector<std::uint8_t> stuck_;  // by a view's filled cells: has it one that nothing can cover?
  std::vector<Site> patterns_{0};    // by number
  Slab<Block> tables_{1};
};

// How many copies of each kind may be played, and the candidates that those allow.
class Stock {
 public:
  Stock(const Fits& fits, const std::vector<std::int32_t>& copies)
      : fits_(&fits), copies_(copies.size()), blocks_(fits.stock_blocks) {
    for (int kind = 0; kind < int(copies.size()); ++kind) add(kind, copies[kind]);
  }

  int operator[](int kind) const { return copies_[kind]; }
  const std::vector<std::int32_t>& copies() const { return copies_; }
  const Block* blocks() const { return blocks_.data(); }

  TILEWRIGHT_INLINE void add(int kind, int more) {
    const bool had = copies_[kind];
    if (had == bool(copies_[kind] += more)) return;
    for (const Fits::Share& share : fits_->shares[kind])
      blocks_[share.word / Block::kWords].words[share.word % Block::kWords] ^= share.bits;
  }

 private:
  const Fits* fits_;
  std::vector<std::int32_t> copies_;
  std::vector<Block> blocks_;
};

}  // namespace tilewright::pack
