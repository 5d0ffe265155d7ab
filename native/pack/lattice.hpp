// What a packing search knows before it starts: the board, the poses and the windows.
//
// The board is an array of sites, each a mask of its filled cells, with a filled margin so wide
// that no pose or window reaches past it. A window is a set of cells near a site, and a plane is
// one such set, repeated at every site. A window's key has a bit for each cell that is filled.
// The planes are in two layers: the basic ones, and larger, extra ones that correct those.
#pragma once

#include <cstring>
#include <map>
#include <numeric>
#include <vector>

#include "table.hpp"
#include "tuning.hpp"

namespace tilewright::pack {

using Site = std::uint16_t;
using Key = Word;  // its top bits name the plane

constexpr int kPlaneShift = 60;
constexpr int kMostMotions = 12;
enum Layer { kBasic, kExtra };
constexpr std::array kLayers{kBasic, kExtra};

constexpr int plane_of(Key key) { return int(key >> kPlaneShift) - 1; }
constexpr Key blank_key(int plane) { return Key(plane + 1) << kPlaneShift; }

struct Spot {
  int site, cell;
  auto operator<=>(const Spot&) const = default;
};

struct Move {
  std::int32_t pose, site;
  bool operator==(const Move&) const = default;
};

// Four sites in a row.
struct Strip {
  Word cells;
  int site;
};

// Some cells of a site, or of a set of cells that is repeated at every site.
struct Patch {
  int site;
  Site cells;
};

// The way to a neighbouring site: by a mask of cells here, those there that share a side with one.
struct Link {
  int site;
  std::vector<Site> beside;
};

// Lists, one after another in memory.
template <class Item>
class Lists {
 public:
  void add(const std::vector<Item>& list) {
    items_.insert(items_.end(), list.begin(), list.end());
    starts_.push_back(std::uint32_t(items_.size()));
  }
  std::span<const Item> operator[](int number) const {
    return {items_.data() + starts_[number], items_.data() + starts_[number + 1]};
  }

 private:
  std::vector<Item> items_;
  std::vector<std::uint32_t> starts_{0};
};

struct Pose {
  int kind = 0;
  int places = -1;  // its row of `Lattice::allowed`, if it may not lie everywhere
  Word hash = 0;
  std::vector<Spot> spots;
  std::vector<Strip> strips;
  std::vector<Patch> patches, rim;  // its cells, and those that share a side with it
  std::vector<Move> foes;           // what it may not lie beside
};

struct Plane {
  std::vector<Spot> spots;
  Key full = 0;
  // By nibble and its value, the bits of each image, and what they add to its hash.
  std::vector<std::array<std::array<Key, kMostMotions>, 16>> images;
  std::vector<std::array<std::array<Hash, kMostMotions>, 16>> hashes;
};

struct Kind {
  int size, least, most;
};

// The masks that some cells have in a family of cell sets, such as the planes of a layer. Set n at
// a site has the number `site * sets.size() + n`. `worth(n, i)` is what the set's cell i adds.
template <class Sum>
std::vector<std::pair<int, Sum>> sums_over(const std::vector<std::vector<Spot>>& sets,
                                           std::span<const Spot> cells, auto worth) {
  std::vector<std::pair<int, Sum>> terms, sums;
  for (int n = 0; n < int(sets.size()); ++n)
    for (int i = 0; i < int(sets[n].size()); ++i)
      for (const Spot& spot : cells)
        if (spot.cell == sets[n][i].cell)
          terms.emplace_back((spot.site - sets[n][i].site) * int(sets.size()) + n, worth(n, i));
  std::ranges::sort(terms);
  for (const auto& [number, term] : terms) {
    if (sums.empty() || sums.back().first != number) sums.emplace_back(number, 0);
    sums.back().second += term;
  }
  return sums;
}

class Lattice {
 public:
  int classes = 0, stride = 0, motions = 1;
  int hole = -1;  // the kind that stands for an empty cell, if there is one
  int unit = 1;   // every empty region must have a multiple of so many cells
  bool has_foes = false;
  std::vector<Site> start;
  std::vector<std::vector<Spot>> neighbours;  // by class of cell
  std::vector<Link> links;
  std::vector<Kind> kinds;
  std::vector<Pose> poses;  // in the order of their kinds
  std::vector<std::int32_t> kind_of;
  std::vector<Plane> planes;
  std::array<int, 2> depth{};      // by layer: its planes
  std::array<Lists<Row>, 2> rows;  // by layer and pose
  std::vector<std::vector<std::uint8_t>> allowed;
  std::vector<Word> powers;  // by site: a pose's hash times this is the move's

  int sites() const { return int(start.size()); }
  Site whole() const { return Site(low_bits(classes)); }
  Layer layer_of(Key key) const { return plane_of(key) < depth[kBasic] ? kBasic : kExtra; }

  std::vector<int> poses_of(int kind) const {
    const auto own = std::ranges::equal_range(kind_of, kind);
    std::vector<int> numbers(own.size());
    std::iota(numbers.begin(), numbers.end(), int(own.begin() - kind_of.begin()));
    return numbers;
  }

  // Those of the cells of one site that are joined to `cell` within it.
  Site joined(Site cells, int cell) const { return joined_[cells * classes + cell]; }

  // `moved[m]` is the plane that motion m takes this one to, and where each of its bits goes.
  void add_plane(std::vector<Spot> spots, bool basic,
                 const std::vector<std::pair<int, std::vector<int>>>& moved) {
    const int size = int(spots.size());
    Plane plane{std::move(spots), blank_key(int(planes.size())) | low_bits(size)};
    motions = int(moved.size());
    plane.images.resize((size + 3) / 4), plane.hashes.resize(plane.images.size());
    for (std::size_t m = 0; m < moved.size(); ++m)
      for (int value = 0; value < 16; ++value) {
        const auto& [image, bits] = moved[m];
        plane.images[0][value][m] = blank_key(image);
        plane.hashes[0][value][m] = salt(image, kPlaneShift);
        for (int b = 0; b < size; ++b)
          if (value >> b % 4 & 1) {
            plane.images[b / 4][value][m] |= bit(bits[b]);
            plane.hashes[b / 4][value][m] += salt(image, bits[b]);
          }
      }
    ++depth[basic ? kBasic : kExtra];
    planes.push_back(std::move(plane));
  }

  // Derive the rest, once the board, kinds, planes and poses' spots are there.
  void finish() {
    powers.assign(sites(), 1);
    for (int site = 1; site < sites(); ++site) powers[site] = powers[site - 1] * 0x9e3779b97f4a7c15;
    for (Pose& pose : poses) derive(pose);
    for (const Layer layer : kLayers) find_rows(layer);
    find_links();
  }

  // A bit for each of the cells, seen from a site, that is filled or lies past the margin.
  Word filled(std::span<const Site> board, int site, std::span<const Spot> cells) const {
    Word bits = 0;
    for (int i = 0; const Spot& spot : cells) {
      const int at = site + spot.site;
      bits |= Word(at < 0 || at >= sites() || board[at] >> spot.cell & 1) << i++;
    }
    return bits;
  }

  Key key(std::span<const Site> board, Layer layer, int window) const {
    const int plane = layer * depth[kBasic] + window % depth[layer];
    return blank_key(plane) | filled(board, window / depth[layer], planes[plane].spots);
  }

  static Hash hash(Key key) {
    Hash sum = salt(plane_of(key), kPlaneShift);
    for_bits(key & low_bits(kPlaneShift), 0, [&](int b) { sum += salt(plane_of(key), b); });
    return sum;
  }

  // Visit the hash of the same pattern under each motion.
  void each_image(Key key, auto visit) const {
    const auto all = summed(planes[plane_of(key)].hashes, key);
    std::for_each(all.begin(), all.begin() + motions, visit);
  }

  Key canonical(Key key) const {
    const auto all = summed(planes[plane_of(key)].images, key);
    return *std::min_element(all.begin(), all.begin() + motions);
  }

  // All that a move leaves for later ones to meet: its kind and its cells, or with foes its place.
  void add_to_key(Move move, std::vector<Spot>& key) const {
    if (has_foes) return key.push_back({move.site, move.pose});
    key.push_back({-1, poses[move.pose].kind});
    for (const auto [site, cell] : poses[move.pose].spots) key.push_back({move.site + site, cell});
  }

  bool is_key(Key key) const {
    return std::size_t(plane_of(key)) < planes.size() && !(key & ~planes[plane_of(key)].full);
  }

 private:
  static Hash salt(int plane, int b) { return Hash(scrambled(Word(64 * plane + b + 1))); }

  template <class Nibble>
  static typename Nibble::value_type summed(const std::vector<Nibble>& nibbles, Key key) {
    typename Nibble::value_type sums{};
    for (const Nibble& nibble : nibbles) {
      for (int m = 0; m < kMostMotions; ++m) sums[m] += nibble[key & 15][m];
      key >>= 4;
    }
    return sums;
  }

  void derive(Pose& pose) {
    std::ranges::sort(pose.spots);
    std::map<int, Site> own, rim;
    for (const auto [site, cell] : pose.spots) {
      if (pose.strips.empty() || site >= pose.strips.back().site + 4)
        pose.strips.push_back({0, site});
      pose.strips.back().cells |= bit(16 * (site - pose.strips.back().site) + cell);
      pose.hash += powers.at(site) * scrambled(cell + 1);
      own[site] |= bit(cell);
      for (const Spot& next : neighbours[cell]) rim[site + next.site] |= bit(next.cell);
    }
    for (const auto& [site, cells] : own)
      pose.patches.push_back({site, cells}), rim[site] &= ~cells;
    for (const auto& [site, cells] : rim)
      if (cells) pose.rim.push_back({site, cells});
    kind_of.push_back(pose.kind);
    has_foes |= !pose.foes.empty();
  }

  void find_rows(Layer layer) {
    const int first = layer * depth[kBasic];
    std::vector<std::vector<Spot>> sets;
    for (int p = 0; p < depth[layer]; ++p) sets.push_back(planes[first + p].spots);
    const auto worth = [&](int p, int b) { return salt(first + p, b); };
    for (const Pose& pose : poses) {
      std::vector<Row> own;
      for (const auto& [window, delta] : sums_over<Hash>(sets, pose.spots, worth)) {
        if (own.empty() || window >= own.back().window + kLanes) own.push_back({{}, window});
        own.back().deltas[window - own.back().window] = delta;
      }
      rows[layer].add(own);
    }
  }

  void find_links() {
    std::map<int, std::vector<Site>> beside{{0, std::vector<Site>(whole() + 1)}};
    for (int cell = 0; cell < classes; ++cell)
      for (const Spot& next : neighbours[cell]) {
        auto& masks = beside.try_emplace(next.site, whole() + 1).first->second;
        for (int mask = 0; mask <= whole(); ++mask) masks[mask] |= (mask >> cell & 1) << next.cell;
      }
    const std::vector<Site>& within = beside[0];
    for (int mask = 0; mask <= whole(); ++mask)
      for (int cell = 0; cell < classes; ++cell) {
        Site& part = joined_.emplace_back(bit(cell));
        for (int step = 1; step < classes; ++step) part |= within[part] & mask;
      }
    for (auto& [site, masks] : beside)
      if (site) links.push_back({site, std::move(masks)});
  }

  std::vector<Site> joined_;
};

}  // namespace tilewright::pack
