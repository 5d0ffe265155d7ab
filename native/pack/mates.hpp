// Which pieces would lie beside one that is alone in the open.
#pragma once

#include "board.hpp"

namespace tilewright::pack {

// For each of some kinds, the sum of the odds of the pairs that it makes with the first.
inline std::vector<double> mates(Board& board, Move first, std::span<const int> kinds) {
  const Lattice& lattice = board.lattice;
  std::vector<double> sums(kinds.size());
  if (!board.is_free(first)) return sums;
  board.play(first);
  const Value own = board.weigh();
  std::vector<int> sites;
  for (double* sum = sums.data(); const int kind : kinds) {
    for (const int pose : lattice.poses_of(kind)) {
      sites.clear();
      for (const Patch& rim : lattice.poses[first.pose].rim)
        for (const Patch& patch : lattice.poses[pose].patches)
          if (rim.cells & patch.cells) sites.push_back(first.site + rim.site - patch.site);
      std::ranges::sort(sites);
      sites.erase(std::unique(sites.begin(), sites.end()), sites.end());
      for (const int site : sites)
        if (const Move move{pose, site}; board.is_free(move) && board.leaves_whole(move))
          *sum +=
              std::exp(double(own + board.gain(kBasic, move) + board.gain(kExtra, move)) / kUnit);
    }
    ++sum;
  }
  board.undo();
  return sums;
}

}  // namespace tilewright::pack
