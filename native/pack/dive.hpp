// A depth-first search with a cut for each level. It visits what a beam with those cuts would, and
// needs memory only for what it finds at the last. So any share of a beam's leaves can dive alone.
#pragma once

#include "tree.hpp"

namespace tilewright::pack {

// A child that may become a leaf.
struct Sprout {
  Node node;
  Value rank;
  Word hash;
};

class Dive {
 public:
  Dive(const Stage& stage, const Tree& tree, const Ranking& ranking, std::vector<Value> cuts)
      : levels(cuts.size() - 1), walker_(stage), ranking_(ranking), cuts_(std::move(cuts)) {
    for (std::uint32_t leaf = 0; leaf < tree.leaves(); ++leaf) {
      walker_.go(tree, leaf);
      expand(0, leaf, walker_.spent(ranking.scores));
    }
  }

  std::vector<std::vector<Node>> levels;  // between the tree's leaves and the sprouts
  std::vector<Sprout> sprouts;
  std::uint64_t expanded = 0;

 private:
  // Did it find a sprout?
  bool expand(std::size_t level, std::uint32_t parent, Value spent) {
    ++expanded;
    const auto children = walker_.brancher.children(ranking_, spent, cuts_[level]);
    if (level == levels.size()) {
      for (const Child& child : children)
        sprouts.push_back({{parent, child.move}, child.rank, child.hash});
      return !children.empty();
    }
    const std::size_t first = waiting_.size(), before = levels[level].size();
    for (const Child& child : children)
      if (is_best_yet(child)) waiting_.push_back(child.move);
    for (std::size_t i = first; i < waiting_.size(); ++i) {
      const Move move = waiting_[i];
      walker_.board.play(move);
      const Value more = spent + ranking_.scores[walker_.board.kind_of(move)];
      if (expand(level + 1, std::uint32_t(levels[level].size()), more))
        levels[level].push_back({parent, move});
      walker_.board.undo();
    }
    waiting_.resize(first);
    return levels[level].size() > before;
  }

  // A beam merges equal positions, and most of those are near each other in the tree.
  bool is_best_yet(const Child& child) {
    Met& met = met_[child.hash % kMet];
    if (met.hash == Hash(child.hash >> 32) && met.rank >= child.rank) return false;
    return met = {Hash(child.hash >> 32), child.rank}, true;
  }

  static constexpr std::size_t kMet = 1 << 13;
  struct Met {
    Hash hash;
    Value rank;
  };

  std::vector<Met> met_ = std::vector<Met>(kMet);
  Walker walker_;
  const Ranking& ranking_;
  std::vector<Value> cuts_;
  std::vector<Move> waiting_;
};

}  // namespace tilewright::pack
