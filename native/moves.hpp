// A Course as masks over keys of K words: where each option of a stage takes a key.
#pragma once

#include "course.hpp"

namespace tilewright {

template <int K>
class Moves {
 public:
  using Key = Mask<K>;
  struct Arrival {
    Key key;
    int stage;
  };

  explicit Moves(const Course& course) : stages_(course.stages.size()) {
    for (int option : course.options) {
      Move& move = moves_.emplace_back();
      move.option = option;
      course.matrix.for_entries(option, [&](int item, int tag) {
        use(move, course.slots[item], item < course.matrix.primary, tag);
      });
    }
    for (int item = 0; item < course.matrix.items; ++item)
      if (course.slots[item].width) bound(course.slots[item], item < course.matrix.primary);
    for (std::size_t s = 0; s < stages_.size(); ++s) {
      Stage& stage = stages_[s];
      stage.first = course.stages[s].first;
      stage.last = course.stages[s].last;
      stage.lead = moves_[stage.first].set;
      for (int i = stage.first; i < stage.last; ++i) stage.lead = stage.lead & moves_[i].clash;
    }
  }

  // Visits where a key goes by each move of a stage that `keep` allows, and by none (option -1).
  template <class Keep, class Visit>
  TILEWRIGHT_INLINE void each(const Key& key, int s, Keep keep, Visit visit) const {
    const Stage& now = stages_[s];
    for (int base = now.first; base < now.last; base += 64) {
      Word fitting = 0;
      for (int i = 0; i < std::min(64, now.last - base); ++i)
        fitting |= Word{!(key & moves_[base + i].clash).any()} << i;
      for_bits(fitting, base, [&](int i) {
        const Move& move = moves_[i];
        Arrival next{(key | move.set) + move.add, s};
        if (((next.key + now.bias) & now.guard).any()) return;
        if (keep(next.key) && settle(next)) visit(next, move.option);
      });
    }
    if (Arrival next{key, s}; settle(next)) visit(next, -1);
  }

  template <class Visit>
  TILEWRIGHT_INLINE void each(const Key& key, int s, Visit visit) const {
    each(key, s, [](const Key&) { return true; }, visit);
  }

 private:
  struct Move {
    Key clash, set, add;
    int option;
  };
  struct Quota {  // a counter that ends at a stage, and the least that it must have reached
    int word;
    Word field, least;
  };
  struct Stage {
    int first, last;  // its moves
    Key lead;         // if this is set, no move fits
    Key bias, guard;  // key + bias has a guard bit just when an item is overused
    Key required, ending;
    std::vector<Quota> quotas;
  };

  static void use(Move& move, const Course::Slot& slot, bool primary, int tag) {
    if (!slot.width) return;
    const int word = slot.column >> 6, shift = slot.column & 63, half = slot.width / 2;
    if (primary && !slot.once) {
      move.add.word[word] |= Word(tag) << shift;
      return;
    }
    const Word field = low_bits(slot.width);
    const Word code = tag | (~Word(tag) & low_bits(half)) << half;
    const bool coloured = !primary && tag;
    move.set.word[word] |= (coloured ? code : field) << shift;
    move.clash.word[word] |= (coloured ? field & ~code : field) << shift;
  }

  void bound(const Course::Slot& slot, bool primary) {
    Stage& last = stages_[slot.last];
    const int word = slot.column >> 6, shift = slot.column & 63;
    const Word field = low_bits(slot.width) << shift;
    last.ending.word[word] |= field;
    if (slot.need && slot.once) last.required.word[word] |= field;
    if (slot.once || !primary) return;
    if (slot.need) last.quotas.push_back({word, field, Word(slot.need) << shift});
    for (int stage = slot.first; stage <= slot.last; ++stage) {
      stages_[stage].bias.word[word] |= (low_bits(slot.width - 1) - slot.room) << shift;
      stages_[stage].guard.set(slot.column + slot.width - 1);
    }
  }

  // Ends a stage, and those after it that leave no choice. False if an item ends unsatisfied.
  TILEWRIGHT_INLINE bool settle(Arrival& at) const {
    do {
      const Stage& ended = stages_[at.stage];
      if ((ended.required - at.key).any()) return false;
      for (const Quota& quota : ended.quotas)
        if ((at.key.word[K == 1 ? 0 : quota.word] & quota.field) < quota.least) return false;
      at.key = at.key - ended.ending;
    } while (++at.stage < int(stages_.size()) && (at.key & stages_[at.stage].lead).any());
    return true;
  }

  std::vector<Move> moves_;
  std::vector<Stage> stages_;
};

}  // namespace tilewright
