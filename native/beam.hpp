// Finding a solution of a tight problem by a sweep that keeps only the best few keys of each stage.
// It never proves anything. Each pass that ends is followed by one twice as wide.
//
// A key is better if it has spent fewer small options, which are the ones that fill the last gaps,
// and if more partial solutions have reached it, since a frontier that is easy to make from one
// side tends to be easy to finish from the other.
#pragma once

#include "moves.hpp"

namespace tilewright {

class Beam {
 public:
  explicit Beam(const Course& course)
      : matrix_(course.matrix), moves_(course), waiting_(course.stages.size() + 1) {
    restart();
  }

  // Searches for about `budget` of work. Returns whether it has found a solution.
  bool advance(std::int64_t budget) {
    for (const std::int64_t stop = work + budget; work <= stop;) {
      if (stage_ + 1 < waiting_.size()) {
        expand();
        continue;
      }
      const bool found = !waiting_.back().empty();
      solution.clear();
      for (Link link = found ? waiting_.back()[0].link : Link{}; link.parent >= 0;
           link = history_[link.parent])
        if (link.option >= 0) solution.push_back(link.option);
      width_ = std::min(2 * width_, kWidest);
      restart();
      if (found) return true;
    }
    return false;
  }

  std::int64_t memory() const {
    return width_ == kWidest ? INT64_MAX : history_.size() * sizeof(Link) + held_ * sizeof(Node);
  }

  std::int64_t work = 0;
  std::vector<int> solution;

 private:
  using Key = Mask<kMostKeyWords>;
  struct Link {
    int parent = -1, option = -1;
  };
  struct Node {
    Key key;
    double spent, paths;  // `paths` is a logarithm
    Link link;
  };
  static constexpr std::size_t kWidest = 1 << 15;
  static constexpr double kThrift = 8;

  void restart() {
    waiting_.back().clear();
    history_.clear();
    waiting_[stage_ = 0].push_back({Key::range(0, 1), 0, 0, {}});
    held_ = 1;
    work += 1000;
  }

  // Merges equal keys and keeps the best. Both orders are total, so every library agrees.
  void thin(std::vector<Node>& nodes) {
    work += 30 * nodes.size() * std::bit_width(nodes.size());
    held_ -= nodes.size();
    std::ranges::stable_sort(nodes, {}, [](const Node& node) -> auto& { return node.key.word; });
    std::size_t kept = 0;
    for (const Node& node : nodes) {
      if (!kept || !(nodes[kept - 1].key == node.key)) {
        nodes[kept++] = node;
        continue;
      }
      Node& first = nodes[kept - 1];
      first.paths = std::max(first.paths, node.paths) +
                    std::log1p(std::exp(-std::abs(first.paths - node.paths)));
    }
    nodes.resize(kept);
    std::ranges::stable_sort(nodes, {}, [](const Node& node) { return node.spent - node.paths; });
    nodes.resize(std::min(kept, width_));
    held_ += nodes.size();
  }

  void expand() {
    std::vector<Node> nodes = std::exchange(waiting_[stage_], {});
    thin(nodes);
    for (const Node& node : nodes) {
      const int parent = history_.size();
      history_.push_back(node.link);
      work += 100;
      moves_.each(node.key, stage_, [&](const auto& next, int option) {
        const double price = option < 0 ? 0 : kThrift / std::sqrt(matrix_.length(option));
        std::vector<Node>& later = waiting_[next.stage];
        later.push_back({next.key, node.spent + price, node.paths, {parent, option}});
        work += 100;
        ++held_;
        if (later.size() > 8 * width_) thin(later);
      });
    }
    held_ -= nodes.size();
    ++stage_;
    ++work;
  }

  const Matrix& matrix_;
  const Moves<kMostKeyWords> moves_;
  std::vector<std::vector<Node>> waiting_;  // by stage
  std::vector<Link> history_;               // of the nodes that were kept
  std::size_t stage_ = 0, width_ = 32, held_ = 0;
};

}  // namespace tilewright
