// A board on which moves are made and taken back.
//
// Many positions are found to be dead from their corners alone, so the windows follow the moves
// only when `weigh` is called.
#pragma once

#include "bonds.hpp"
#include "fits.hpp"
#include "regions.hpp"
#include "weights.hpp"

namespace tilewright::pack {

// Cells that are kept for the end of a round. Until then they count as filled.
struct Bay {
  std::vector<Site> cells;  // by site; empty if there is no bay
  std::vector<float> pull;  // by site: what the logarithm of a corner's moves is lessened by
};

// What one stretch of a round goes by.
struct Stage {
  const Fits& fits;
  const Weights& weights;
  Bay bay;
  Bonds bonds;
};

struct Corner {
  std::int32_t star;
  Site filled;  // of the star. When that changes, the corner has gone.
  std::uint16_t notch;
};

class Board {
 public:
  explicit Board(const Stage& stage)
      : stage(stage),
        lattice(stage.fits.lattice),
        sites(lattice.start),
        stock(stage.fits, most_copies(lattice)),
        pool(stage.bonds),
        fits_(stage.fits),
        corners_(stage.fits.corners) {
    for (const Site site : sites) empty += lattice.classes - std::popcount(site);
    for (const Kind& kind : lattice.kinds) owed += kind.least * kind.size;
    for (int kind = 0; kind < int(lattice.kinds.size()); ++kind) pool.add<1>(kind);
    for (std::size_t site = 0; site < stage.bay.cells.size(); ++site)
      sites.at(site) |= stage.bay.cells[site];
    for (int site = 0; site < lattice.sites(); ++site) look_at(site);
    starts_ = {0, found_.size()};
    for (const Layer layer : kLayers) {
      for (int window = 0; window < lattice.sites() * lattice.depth[layer]; ++window)
        hashes_[layer].push_back(Lattice::hash(lattice.key(sites, layer, window)));
      hashes_[layer].resize(hashes_[layer].size() + kLanes);
      for (const Hash hash : hashes_[layer])
        held_[layer].push_back(stage.weights.tables[layer][hash]);
    }
  }

  const Stage& stage;
  const Lattice& lattice;
  std::vector<Site> sites;
  Regions regions{lattice, sites};
  Stock stock;
  Pool pool;  // of the kinds in stock
  std::vector<Move> path;
  int empty = 0, covered = 0;  // cells; a hole is neither
  int owed = 0;                // cells of the pieces that must still be played

  int kind_of(Move move) const { return lattice.kind_of[move.pose]; }
  Hash hash_of(Layer layer, int window) const { return hashes_[layer][window]; }

  Word hash_after(Move move, bool with_stock) const {
    const Word cells = hash_ + hash_of(move);
    return with_stock ? cells + stock_hash_ + scrambled(~Word(kind_of(move))) : cells;
  }

  // The newest first.
  std::span<const Corner> corners() const {
    return {found_.data() + starts_.end()[-2], found_.data() + starts_.back()};
  }

  void play(Move move) {
    path.push_back(move);
    hash_ += hash_of(move);
    toggle_views(move), account(kind_of(move), 1);
    const auto touches = corners_.touches[move.pose];
    const std::size_t from = starts_.end()[-2], to = starts_.back();
    if (const std::size_t most = 2 * to - from + 3 * touches.size() + 1; found_.size() < most)
      found_.resize(2 * most);
    Corner* out = found_.data() + to;
    Site* stars = stars_.data();
    for (const Patch& touch : touches) {
      const int star = move.site * Corners::kMostStars + touch.site;
      const Site filled = stars[star] ^= touch.cells;
      const StarPattern& pattern = corners_.pattern(star, filled);
      *out = {star, filled, pattern.notches[0]};
      out += pattern.count > 0;
      for (int i = 1; i < pattern.count; ++i) *out++ = {star, filled, pattern.notches[i]};
    }
    for (const Corner old : std::span(found_).subspan(from, to - from)) {
      *out = old;
      out += stars[old.star] == old.filled;
    }
    starts_.push_back(out - found_.data());
  }

  void undo() {
    const Move move = path.back();
    if (shapes_.size() > path.size()) {
      shapes_.pop_back();
      for (const Layer layer : {kExtra, kBasic}) {
        const auto rows = lattice.rows[layer][move.pose];
        const int base = move.site * lattice.depth[layer];
        kept_ -= kLanes * rows.size();
        Table::take_back(rows, hashes_[layer].data() + base, held_[layer].data() + base,
                         former_.data() + kept_);
      }
    }
    for (const Patch& touch : corners_.touches[move.pose])
      stars_[move.site * Corners::kMostStars + touch.site] ^= touch.cells;
    toggle_views(move), account(kind_of(move), -1);
    hash_ -= hash_of(move);
    path.pop_back(), starts_.pop_back();
  }

  // Bring the windows up to date. Returns what their weights have gained since the start.
  Value weigh() {
    while (shapes_.size() <= path.size()) {
      const Move move = path[shapes_.size() - 1];
      Value shape = shapes_.back();
      for (const Layer layer : kLayers) {
        const auto rows = lattice.rows[layer][move.pose];
        const int base = move.site * lattice.depth[layer];
        const std::size_t at = std::exchange(kept_, kept_ + kLanes * rows.size());
        if (former_.size() < kept_) former_.resize(2 * kept_);
        shape += stage.weights.tables[layer].add(rows, hashes_[layer].data() + base,
                                                 held_[layer].data() + base, former_.data() + at);
      }
      shapes_.push_back(shape);
    }
    return shapes_.back();
  }

  // What a move would add to the weights of one layer, after `weigh`.
  TILEWRIGHT_INLINE Value gain(Layer layer, Move move) const {
    const int base = move.site * lattice.depth[layer];
    return stage.weights.tables[layer].gain(
        lattice.rows[layer][move.pose], hashes_[layer].data() + base, held_[layer].data() + base);
  }

  // Read the weights of some rows of windows again, since learning changes them. They add nothing.
  void reread(Layer layer, std::span<const Row> rows, int site) {
    const int base = site * lattice.depth[layer];
    former_.resize(std::max(former_.size(), kept_ + kLanes * rows.size()));
    stage.weights.tables[layer].add(rows, hashes_[layer].data() + base, held_[layer].data() + base,
                                    former_.data() + kept_);
  }

  // The candidates that seem to fit a corner, into `out`. Returns how many.
  TILEWRIGHT_INLINE int sift(Corner corner, const Stock& from, Block* out) const {
    const std::uint16_t* seen = seen_.data() + Corners::site_of(corner.star);
    return fits_.sift(fits_.sieves[corner.notch], seen, from.blocks(), out);
  }

  // The cells alone, for a search that needs no corners.
  void toggle(Move move) {
    for (const Patch& patch : lattice.poses[move.pose].patches)
      sites[move.site + patch.site] ^= patch.cells;
  }

  bool is_free(Move move) const {
    const Pose& pose = lattice.poses[move.pose];
    for (const Strip& strip : pose.strips) {
      Word filled;
      std::memcpy(&filled, &sites[move.site + strip.site], sizeof filled);
      if (filled & strip.cells) return false;
    }
    if (pose.places >= 0 && !lattice.allowed[pose.places][move.site]) return false;
    return std::ranges::none_of(pose.foes, [&](Move foe) {
      return std::ranges::find(path, Move{foe.pose, move.site + foe.site}) != path.end();
    });
  }

  // Would a free move leave every region whole? It can cut one in two only if it makes the
  // boundary turn through a further circle.
  bool leaves_whole(Move move) {
    if (lattice.unit == 1) return true;
    int turn = 0;
    for (const Patch& touch : corners_.touches[move.pose]) {
      const int star = move.site * Corners::kMostStars + touch.site;
      turn += corners_.pattern(star, stars_[star] | touch.cells).turn -
              corners_.pattern(star, stars_[star]).turn;
    }
    return (corners_.round && turn <= 0) || regions.whole_after(move);
  }

  // Would the pieces that must be played still have room?
  bool affords(int kind) const { return is_owed(kind) || owed + lattice.kinds[kind].size <= empty; }

 private:
  static std::vector<std::int32_t> most_copies(const Lattice& lattice) {
    std::vector<std::int32_t> copies;
    for (const Kind& kind : lattice.kinds) copies.push_back(kind.most);
    return copies;
  }

  void look_at(int site) {
    seen_.push_back(fits_.numbers[views_.emplace_back(lattice.filled(sites, site, fits_.view))]);
    for (const std::vector<Spot>& cells : corners_.stars) {
      const int star = int(stars_.size());
      const Site filled = stars_.emplace_back(lattice.filled(sites, site, cells));
      const StarPattern& pattern = corners_.pattern(star, filled);
      for (int i = 0; i < pattern.count; ++i) found_.push_back({star, filled, pattern.notches[i]});
    }
  }

  void toggle_views(Move move) {
    toggle(move);
    for (const Patch& touch : fits_.touches[move.pose])
      seen_[move.site + touch.site] = fits_.numbers[views_[move.site + touch.site] ^= touch.cells];
  }

  // With foes, what can follow depends on where each piece lies, so tilings must hash apart.
  Word hash_of(Move move) const {
    const Word cells = lattice.poses[move.pose].hash * lattice.powers[move.site];
    return lattice.has_foes ? scrambled(cells) : cells;
  }

  bool is_owed(int kind) const {
    return lattice.kinds[kind].most - stock[kind] < lattice.kinds[kind].least;
  }

  TILEWRIGHT_INLINE void account(int kind, int played) {
    const int cells = played * lattice.kinds[kind].size;
    if (played < 0 && !stock[kind]) pool.add<1>(kind);
    if (played < 0) stock.add(kind, 1);
    if (is_owed(kind)) owed -= cells;
    if (played > 0) stock.add(kind, -1);
    if (played > 0 && !stock[kind]) pool.add<-1>(kind);
    stock_hash_ += played * scrambled(~Word(kind));
    empty -= cells;
    covered += kind == lattice.hole ? 0 : cells;
  }

  const Fits& fits_;
  const Corners& corners_;
  std::vector<Site> stars_, views_;  // their filled cells
  std::vector<std::uint16_t> seen_;  // the views' numbers
  std::vector<Corner> found_;        // a stretch for each move made
  std::vector<std::size_t> starts_;
  std::array<std::vector<Hash>, 2> hashes_;  // by layer and window
  std::array<std::vector<Value>, 2> held_;   // their weights
  std::vector<Value> former_, shapes_{0};    // the weights that moves replaced; the sums of gains
  std::size_t kept_ = 0;                     // of `former_`
  Word hash_ = 0, stock_hash_ = 0;
};

}  // namespace tilewright::pack
