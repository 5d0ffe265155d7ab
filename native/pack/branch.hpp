// Choosing the corner at which a position branches, and weighing the moves that fill it.
#pragma once

#include "board.hpp"

namespace tilewright::pack {

// What one level ranks its positions by.
struct Ranking {
  std::vector<Value> scores;  // by kind: the worth of having a copy left
  Value noise;                // the most that chance adds to a rank
  Word seed;
  bool by_region;  // are positions the same if their empty cells are, whatever pieces are left?
  Value bonding;   // what a bond of 1 between two pieces left adds to a rank
  int kind;        // of a piece that is to be placed anywhere, in place of filling a corner; or -1
};

struct Child {
  Move move;
  Value rank;
  Word hash;
};

class Brancher {
 public:
  explicit Brancher(Board& board) : board_(board), sieves_(board.stage.fits.sieves) {
    for (const Fits::Sieve& sieve : sieves_) blocks_ = std::max(blocks_, sieve.blocks);
    fits_.resize(blocks_);
    for (int i = 1; i < int(logs_.size()); ++i) logs_[i] = std::log(float(i));
  }

  // The moves that seem to fit one corner.
  std::span<const Move> moves_at(Corner corner, const Stock& stock) {
    return list(corner, fits_.data(), board_.sift(corner, stock, fits_.data()));
  }

  // The first so many moves of a kind that leave every region whole.
  std::span<const Move> moves_of(int kind, std::size_t most) {
    const Lattice& lattice = board_.lattice;
    const std::vector<int> poses = lattice.poses_of(kind);
    moves_.clear();
    for (int site = 0; site < lattice.sites() && moves_.size() < most; ++site)
      for (const int pose : poses)
        if (const Move move{pose, site}; board_.sites[site] != lattice.whole() &&
                                         board_.is_free(move) && board_.regions.whole_after(move))
          moves_.push_back(move);
    return moves_;
  }

  // The live children that rank `cut` or more. `spent` is the scores of the pieces played.
  std::span<const Child> children(const Ranking& ranking, Value spent, Value cut) {
    children_.clear();
    const auto moves = ranking.kind < 0 ? choose() : moves_of(ranking.kind, ~0u);
    if (moves.empty()) return {};
    const Value base = board_.weigh() - spent;
    const Value floor = cut - ranking.noise - Value(kLeeway * kUnit);
    hopeful_.resize(std::max(hopeful_.size(), moves.size()));
    Child* end = hopeful_.data();
    for (const Move move : moves) {
      const int kind = board_.kind_of(move);
      const Value bonds = board_.pool.sum - (board_.stock[kind] == 1) * board_.pool.share(kind);
      const Value rank = base + board_.gain(kBasic, move) - ranking.scores[kind] +
                         bonds * ranking.bonding / Bonds::kOne;
      end->move = move, end->rank = rank, end += rank >= floor;
    }
    for (Child& child : std::span(hopeful_.data(), end)) {
      child.hash = scrambled(board_.hash_after(child.move, !ranking.by_region) + ranking.seed);
      child.rank +=
          board_.gain(kExtra, child.move) + Value((child.hash >> 48) * ranking.noise >> 16);
    }
    for (const Child& child : std::span(hopeful_.data(), end))
      if (child.rank >= cut && board_.affords(board_.kind_of(child.move)) &&
          board_.is_free(child.move) && board_.leaves_whole(child.move))
        children_.push_back(child);
    return children_;
  }

 private:
  // The moves of the corner that has fewest.
  std::span<const Move> choose() {
    auto corners = board_.corners();
    if (corners.empty()) return cornerless();
    if (!board_.path.empty())
      corners = corners.first(std::min<std::size_t>(kLooks, corners.size()));
    fits_.resize(std::max(fits_.size(), corners.size() * blocks_));
    counts_.resize(std::max(counts_.size(), corners.size()));
    // No branch waits on a count here, so the corners' tables are fetched side by side.
    for (std::size_t i = 0; i < corners.size(); ++i)
      counts_[i] = board_.sift(corners[i], board_.stock, &fits_[i * blocks_]);
    const std::vector<float>& pull = board_.stage.bay.pull;
    std::size_t best = 0;
    float least = 1e9f;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      float cost = logs_[std::min<std::size_t>(counts_[i], logs_.size() - 1)];
      if (!pull.empty()) cost -= pull[Corners::site_of(corners[i].star)];
      best += (cost < least) * (i - best), least = std::min(least, cost);
    }
    return list(corners[best], &fits_[best * blocks_], counts_[best]);
  }

  std::span<const Move> list(Corner corner, const Block* fit, std::size_t count) {
    const Move* candidates = sieves_[corner.notch].candidates.data();
    const int site = Corners::site_of(corner.star);
    moves_.resize(std::max(moves_.size(), count));
    Move* out = moves_.data();
    for (unsigned w = 0; out != moves_.data() + count; ++w)
      for_bits(fit[w / Block::kWords].words[w % Block::kWords], 64 * w,
               [&](int i) { *out++ = {candidates[i].pose, candidates[i].site + site}; });
    return {moves_.data(), count};
  }

  // The moves that cover the first empty cell.
  std::span<const Move> cornerless() {
    const Lattice& lattice = board_.lattice;
    const auto open =
        std::ranges::find_if(board_.sites, [&](Site s) { return s != lattice.whole(); });
    if (open == board_.sites.end()) return {};
    const int site = int(open - board_.sites.begin()), cell = std::countr_one(*open);
    moves_.clear();
    for (int p = 0; const Pose& pose : lattice.poses) {
      if (board_.stock[pose.kind] && pose.spots[0].cell == cell) moves_.push_back({p, site});
      ++p;
    }
    return moves_;
  }

  Board& board_;
  const std::vector<Fits::Sieve>& sieves_;
  int blocks_ = 1;  // the most that a corner has
  std::vector<Block> fits_;
  std::vector<int> counts_;
  std::array<float, 512> logs_{-1e9f};  // a corner that nothing fits ends the position
  std::vector<Move> moves_;
  std::vector<Child> hopeful_, children_;
};

}  // namespace tilewright::pack
