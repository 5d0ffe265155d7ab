// The bindings of disassembly. It gains nothing from vector instructions, so it has one code path.
#include "common/bindings.hpp"
#include "disassembly.hpp"

using namespace tilewright;

namespace {

using Assembly = std::vector<int>;

// What every thread reads. An option of kind -1 is a hole.
struct Geometry {
  std::vector<Axis> axes;
  std::vector<KindTraits> traits;
  std::vector<Cell> board;
  Array<int> kinds;
  Array<std::int64_t> starts;
  Array<int> cells;
  Array<int, 2> images;  // of each option, under each symmetry
  mutable Team team;
};

using Slides = std::vector<std::tuple<std::vector<int>, int, int, bool>>;
using Found = std::tuple<Assembly, std::vector<int>, Slides>;  // with its level

struct Busy {
  explicit Busy(Team& team) : team(team) { --team.idle; }
  ~Busy() { ++team.idle; }
  Team& team;
};

// One thread's searches and what they have learnt.
class Disassembler {
 public:
  Disassembler(const Geometry& geometry, std::size_t memory)
      : geometry_(geometry),
        shapes_(geometry.axes),
        few_(clearances_, geometry.traits, memory, geometry.team),
        many_(clearances_, geometry.traits, memory, geometry.team) {}

  // How many it examined before any stop, and came apart; those that outgrew the memory; and
  // `every` solution, or just the best.
  std::tuple<int, int, std::vector<Assembly>, std::vector<Found>> examine(
      const std::vector<Assembly>& assemblies, bool every) {
    int examined = 0, solutions = 0;
    std::vector<Assembly> too_large;
    std::vector<Found> kept;
    const Busy busy(geometry_.team);
    for (const Assembly& assembly : assemblies) {
      if (geometry_.team.stop) break;
      lay_out(assembly);
      try {
        solutions += pieces_.size() <= 64 ? run(few_, every, kept) : run(many_, every, kept);
      } catch (const OutOfRoom&) {
        too_large.push_back(assembly);
      } catch (const Stopped&) {
        break;
      }
      ++examined;
    }
    return {examined, solutions, std::move(too_large), std::move(kept)};
  }

 private:
  // A level's later numbers depend on ties, so each class is always taken apart the same way up.
  void lay_out(const Assembly& assembly) {
    const auto kind = [&](int option) { return geometry_.kinds(option); };
    for (std::size_t g = 0; g < geometry_.images.shape(0); ++g) {
      image_.clear();
      for (const int option : assembly) {
        if (std::size_t(option) >= geometry_.kinds.size())
          throw std::out_of_range("no such option");
        if (kind(option) >= 0) image_.push_back(geometry_.images(g, option));
      }
      std::ranges::sort(image_);
      if (!g || image_ < options_) options_ = image_;
    }
    if (options_.size() > 256) throw std::length_error("too many pieces");
    std::ranges::sort(options_, {}, [&](int option) { return std::pair(kind(option), option); });
    pieces_.clear();
    for (const int option : options_) pieces_.push_back(piece(option));
  }

  // Higher levels come first, and then lower options, so that the best is the same in every run.
  bool run(auto& disassembly, bool every, std::vector<Found>& kept) {
    if (!disassembly.of(pieces_)) return false;
    if (!every && !kept.empty()) {
      if (std::tie(disassembly.level, get<0>(kept[0])) <= std::tie(get<1>(kept[0]), options_))
        return true;
      kept.clear();
    }
    Slides& slides = get<2>(kept.emplace_back(options_, disassembly.level, Slides{}));
    for (const auto& move : disassembly.moves) {
      slides.emplace_back(std::vector<int>{}, move.axis, move.distance, move.away);
      move.pieces.each([&](int i) { get<0>(slides.back()).push_back(i); });
    }
    return true;
  }

  const Loose& piece(int option) {
    if (Loose& known = known_.at(option); known.shape < 0) {
      std::vector<Cell> cells;
      for (auto at = geometry_.starts(option); at < geometry_.starts(option + 1); ++at)
        cells.push_back(geometry_.board.at(geometry_.cells(at)));
      const Cell first = cells.at(0);
      for (Cell& cell : cells)
        for (int k = 0; k < 3; ++k) cell[k] -= first[k];
      known = {geometry_.kinds(option), shapes_.number(cells), offset_of(first)};
    }
    return known_[option];
  }

  const Geometry& geometry_;
  Shapes shapes_;
  Clearances clearances_{shapes_};
  Disassembly<1> few_;
  Disassembly<4> many_;
  std::vector<Loose> known_ = std::vector<Loose>(geometry_.kinds.size(), {0, -1, 0});  // by option
  Assembly image_, options_;
  std::vector<Loose> pieces_;
};

void make_geometry(Geometry* place, const std::vector<std::pair<Cell, std::array<Cell, 3>>>& axes,
                   const std::vector<std::pair<int, std::map<int, int>>>& traits,
                   const std::vector<Cell>& board, const Array<int>& kinds,
                   const Array<std::int64_t>& starts, const Array<int>& cells,
                   const Array<int, 2>& images, int threads) {
  if (axes.size() > kMostAxes || images.shape(1) != kinds.size() || starts.size() <= kinds.size())
    throw std::invalid_argument("the arrays do not match");
  Geometry* geometry = new (place) Geometry{{}, {}, board, kinds, starts, cells, images, {}};
  geometry->team.idle = threads;
  for (const auto& [step, forms] : axes) geometry->axes.push_back({step, forms});
  for (const auto& [weight, groups] : traits) geometry->traits.push_back({weight, groups});
}

}  // namespace

NB_MODULE(_disassembly, m) {
  nb::set_leak_warnings(false);

  nb::class_<Geometry>(m, "Geometry")
      .def("__init__", make_geometry)
      .def("stop", [](Geometry& geometry) { geometry.team.stop = true; });

  nb::class_<Disassembler>(m, "Disassembler")
      .def(nb::init<const Geometry&, std::size_t>(), nb::keep_alive<1, 2>())
      .def("examine", &Disassembler::examine, Unlocked());
}
