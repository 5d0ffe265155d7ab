// Counting without listing: go through the stages of a Course, merging partial solutions that
// have the same key, since they can be completed in the same ways.
//
// Invariant: the tables of the stages not yet swept hold every partial solution that can still be
// completed, once, under its key at the first stage where it has a choice.
//
// A ranked sweep keeps all its tables and then goes back over them, replacing each count by the
// number of completions. That numbers the solutions, and any one can be had by its number.
#pragma once

#include <tuple>

#include "moves.hpp"
#include "rows.hpp"
#include "table.hpp"

namespace tilewright {

class Sweep {
 public:
  enum Status { kGoing, kDone, kOutOfRoom };

  virtual ~Sweep() = default;
  virtual Status advance(std::int64_t budget) = 0;
  virtual Number total() const = 0;
  virtual std::vector<int> solution(Number rank) const = 0;
  virtual const std::vector<int>& order() const = 0;

  // The tables yet to be swept can be saved in pages, and put into a new sweep of the same order.
  // A page is the course's signature, its table's stage, places and limbs, and then its entries.
  using Bookmark = std::tuple<int, std::size_t>;  // a stage and a place
  virtual std::vector<Bookmark> pages() const = 0;
  virtual std::vector<Word> page(int stage, std::size_t first) const = 0;
  // False if the page is another course's, or there is no room.
  virtual bool restore(std::span<const Word> page) = 0;

  Ration ration{};
  std::int64_t work = 0;
  int stage = 0, stages = 0;
  bool returning = false;
};

template <int K>
class SweepOf final : public Sweep {
 public:
  SweepOf(Course course, std::int64_t memory, bool ranked)
      : course_(std::move(course)), moves_(course_), ranked_(ranked) {
    ration.limit = memory;
    stages = course_.stages.size();
    for (int s = 0; s <= stages; ++s) tables_.emplace_back(ration, s);
  }

  Status advance(std::int64_t budget) override {
    try {
      if (!std::exchange(begun_, true) && !course_.hopeless) tables_[0].add(start(), {&kOne, 1});
      const std::int64_t stop = work + budget;
      while (!returning && stage < stages)
        if (!forward(stop)) return kGoing;
      if (!returning && (!ranked_ || !tables_[stages].size())) return kDone;
      for (returning = true; stage >= 0; --stage)
        if (!backward(stop)) return kGoing;
      return kDone;
    } catch (const OutOfRoom&) {
      for (Table<K>& table : tables_) table.release();
      return kOutOfRoom;
    }
  }

  Number total() const override { return tables_[returning ? 0 : stages].find(start()); }

  std::vector<int> solution(Number number) const override {
    require(returning && stage < 0 && less(number, total()), "there is no such solution");
    std::vector<Word> rank(number.begin(), number.end());
    std::vector<int> options;
    for (Arrival at{start(), 0}; at.stage < stages;) {
      bool chosen = false;
      moves_.each(Key(at.key), at.stage, [&](const Arrival& next, int option) {
        if (chosen) return;
        const Number ways = tables_[next.stage].find(next.key);
        if (!(chosen = less(rank, ways))) return subtract(rank, ways);
        if (option >= 0) options.push_back(option);
        at = next;
      });
    }
    std::ranges::sort(options);
    return options;
  }

  const std::vector<int>& order() const override { return course_.order; }

  std::vector<Bookmark> pages() const override {
    std::vector<Bookmark> found;
    for (int s = stage; s <= stages; ++s)
      for (std::size_t first = s == stage ? place_ : 0; first < tables_[s].places(); first += kPage)
        found.emplace_back(s, first);
    return found;
  }

  std::vector<Word> page(int s, std::size_t first) const override {
    const Table<K>& table = tables_.at(s);
    std::vector<Word> words{signature_, Word(s), table.places(), table.count(0).size()};
    for (std::size_t place = first; place < std::min(first + kPage, table.places()); ++place) {
      if (!table.filled(place)) continue;
      for (Word word : table.key(place).word) words.push_back(word);
      for (Word word : table.count(place)) words.push_back(word);
    }
    return words;
  }

  bool restore(std::span<const Word> page) override {
    if (page.size() < kHead || page[0] != signature_ || page[1] > Word(stages)) return false;
    const int s = page[1];
    const std::size_t limbs = page[3];
    stage = std::exchange(begun_, true) ? std::min(stage, s) : s;
    try {
      tables_[s].reserve(page[2]);
      for (auto rest = page.subspan(kHead); rest.size() >= K + limbs;
           rest = rest.subspan(K + limbs)) {
        Key key;
        std::copy_n(rest.begin(), K, key.word.begin());
        tables_[s].add(key, rest.subspan(K, limbs));
      }
    } catch (const OutOfRoom&) {
      return false;
    }
    return true;
  }

 private:
  static constexpr std::size_t kHead = 4, kPage = 1 << 16;
  using Key = Mask<K>;
  using Arrival = Moves<K>::Arrival;
  struct Delivery {
    Arrival to;
    Number amount;
  };
  static constexpr Word kOne = 1;
  static constexpr int kBatch = 32, kWorthLooking = 64;

  static Key start() { return Key::range(0, 1); }
  static Word limb(Number number, std::size_t i) { return i < number.size() ? number[i] : 0; }

  static bool less(Number a, Number b) {
    for (std::size_t i = std::max(a.size(), b.size()); i--;)
      if (limb(a, i) != limb(b, i)) return limb(a, i) < limb(b, i);
    return false;
  }

  static void subtract(std::vector<Word>& a, Number b) {
    bool borrow = false;
    for (std::size_t i = 0; i < a.size(); ++i) {
      const bool under = __builtin_sub_overflow(a[i], limb(b, i), &a[i]);
      borrow = under | __builtin_sub_overflow(a[i], Word{borrow}, &a[i]);
    }
  }

  // Lists the moves of the next stages as rows over today's bits, and the needed items that only
  // they can cover. A key that leaves one of those without a row is dead.
  void look_ahead() {
    const int last = std::min(stages, stage + std::max(4, 3 * course_.columns / 5)) - 1;
    const int first_move = course_.stages[stage].first;
    std::vector<Key> rows;
    watched_ = {};
    for (int i = first_move; i < course_.stages[last].last; ++i) {
      Key row;
      course_.matrix.for_entries(course_.options[i], [&](int item, int) {
        const Course::Slot& slot = course_.slots[item];
        if (!slot.once || slot.first > stage) return;
        row.set(slot.column);
        if (slot.need && slot.last <= last) watched_.set(slot.column);
      });
      rows.push_back(row);
    }
    std::erase_if(rows, [&](const Key& row) { return !(row & watched_).any(); });
    work += 20 * rows.size();
    space_.resize(3 * K * Rows<K, false>::stride_for(rows.size()));
    ahead_ = Rows<K, false>(space_.data(), rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) ahead_.put(i, rows[i]);
    ahead_.close(rows.size());
  }

  // Looking ahead goes on while it kills enough, and is tried again now and then.
  void begin_stage() {
    const bool pays = 16 * killed_ >= looked_ || stage % 16 == 0;
    looking_ = pays && tables_[stage].size() >= kWorthLooking;
    if (!looking_) return;
    look_ahead();
    killed_ = looked_ = 0;
  }

  TILEWRIGHT_INLINE bool viable(const Rows<K, false>& rows, const Key& key, Rows<K, false>& left) {
    const bool dead = (watched_ - key - sift(rows, key, left)).any();
    work += 10 + rows.size * K / 4;
    killed_ += dead;
    return !dead;
  }

  bool forward(std::int64_t stop) {
    Table<K>& table = tables_[stage];
    if (!place_) begin_stage();
    const int moves = course_.stages[stage].last - course_.stages[stage].first;
    Rows<K, false> live(ahead_.end(), ahead_.size), rest(live.end(), ahead_.size);
    // Additions wait in a batch while their places are fetched from memory.
    Delivery batch[kBatch];
    int waiting = 0;
    const auto flush = [&] {
      for (const Delivery& d : std::span(batch, waiting))
        tables_[d.to.stage].add(d.to.key, d.amount);
      waiting = 0;
    };
    for (; place_ < table.places() && work <= stop; ++place_) {
      if (!table.filled(place_)) continue;
      const Key key = table.key(place_);
      const Number amount = table.count(place_);
      looked_ += looking_;
      work += 40 + moves;
      if (looking_ && !viable(ahead_, key, live)) continue;
      const auto keep = [&](const Key& next) { return !looking_ || viable(live, next, rest); };
      moves_.each(key, stage, keep, [&](const Arrival& next, int) {
        work += 40 + 2 * amount.size();
        tables_[next.stage].prefetch(next.key);
        batch[waiting++] = {next, amount};
        if (waiting == kBatch) flush();
      });
    }
    flush();
    if (place_ < table.places()) return false;
    if (!ranked_) table.release();
    ++stage, place_ = 0;
    return work <= stop;
  }

  bool backward(std::int64_t stop) {
    Table<K>& table = tables_[stage];
    for (; place_ < table.places(); ++place_) {
      if (work > stop) return false;
      if (!table.filled(place_)) continue;
      table.zero(place_);
      work += 30;
      if (stage == stages) {
        table.add_at(place_, {&kOne, 1});
        continue;
      }
      moves_.each(table.key(place_), stage, [&](const Arrival& next, int) {
        work += 30;
        table.add_at(place_, tables_[next.stage].find(next.key));
      });
    }
    place_ = 0;
    return true;
  }

  const Course course_;
  const Word signature_ = course_.signature();
  const Moves<K> moves_;
  const bool ranked_;
  std::vector<Table<K>> tables_;  // by stage
  std::size_t place_ = 0;         // how far the stage under way has come
  bool begun_ = false, looking_ = false;
  std::int64_t looked_ = 0, killed_ = 0;
  Key watched_;
  std::vector<Word> space_ = std::vector<Word>(3 * K * kLanes);
  Rows<K, false> ahead_{space_.data(), 0};
};

inline std::unique_ptr<Sweep> make_sweep(const State& root,
                                         const std::vector<std::vector<int>>& orders,
                                         std::int64_t memory, bool ranked) {
  const std::unique_ptr<Course> best = best_course(root, orders, 4);
  if (!best) return nullptr;
  if (best->columns <= 64) return std::make_unique<SweepOf<1>>(std::move(*best), memory, ranked);
  if (best->columns <= 128) return std::make_unique<SweepOf<2>>(std::move(*best), memory, ranked);
  return std::make_unique<SweepOf<4>>(std::move(*best), memory, ranked);
}

}  // namespace tilewright
