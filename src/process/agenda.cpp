#include "process/agenda.hpp"

#include <utility>

#include "base/assert.hpp"

namespace terrapin::process {
namespace {

// A pair with one of the six keys from here on is no update: it sets a piece of the origin of those
// that follow.
constexpr std::uint32_t first_origin_key = (static_cast<int>(Task::creep) + 1) * chunk_cells;
constexpr std::uint32_t parked_steps = (1U << 28) - 1;
constexpr int piece_bits = 24;
constexpr int pieces_an_id = 3;
using OriginPieces = std::array<std::uint32_t, 2 * pieces_an_id>;

OriginPieces to_pieces(EditOrigin origin) {
  OriginPieces pieces{};
  for (int i = 0; i < std::ssize(pieces); ++i) {
    const std::uint64_t id = i < pieces_an_id ? origin.author : origin.step;
    pieces[i] =
        static_cast<std::uint32_t>(id >> i % pieces_an_id * piece_bits) % (1U << piece_bits);
  }
  return pieces;
}

EditOrigin from_pieces(const OriginPieces& pieces) {
  EditOrigin origin;
  for (int i = 0; i < std::ssize(pieces); ++i) {
    (i < pieces_an_id ? origin.author : origin.step) |= std::uint64_t{pieces[i]}
                                                        << i % pieces_an_id * piece_bits;
  }
  return origin;
}

std::uint32_t key_of(const ScheduledUpdate& update) {
  return static_cast<int>(update.task) * chunk_cells + update.cell.index();
}

ScheduledUpdate update_of(std::uint32_t key, EditOrigin origin) {
  return {static_cast<Task>(key / chunk_cells),
          LocalPos::from_index(static_cast<int>(key % chunk_cells)), origin};
}

}  // namespace

Agenda::Agenda(std::span<const std::uint32_t> stored) {
  OriginPieces pieces{};
  for (; stored.size() >= 2; stored = stored.subspan(2)) {
    const std::uint32_t key = stored[1];
    const bool is_update = key < first_origin_key || key == key_of({Task::review}) ||
                           key / chunk_cells == static_cast<int>(Task::recheck);
    if (is_update && stored[0] == parked_steps) {
      park(update_of(key, from_pieces(pieces)));
    } else if (is_update) {
      add(update_of(key, from_pieces(pieces)), stored[0]);
    } else if (key - first_origin_key < pieces.size()) {
      pieces[key - first_origin_key] = stored[0];
    }
  }
}

bool Agenda::add(const ScheduledUpdate& update, std::int64_t steps, bool takes_over) {
  const std::uint32_t key = key_of(update);
  const auto parked = parked_.extract(key);
  const auto [entry, is_new] =
      origins_.try_emplace(key, parked && !takes_over ? parked.mapped() : update.origin);
  if (!is_new) {
    return takes_over && std::exchange(entry->second, update.origin) != update.origin;
  }
  heap_.emplace_back(now_ + steps, key);
  std::ranges::push_heap(heap_, std::greater());
  return true;
}

void Agenda::park(const ScheduledUpdate& update) {
  if (!origins_.contains(key_of(update))) {
    parked_[key_of(update)] = update.origin;
  }
}

void Agenda::cancel(const std::function<bool(const ScheduledUpdate&)>& test) {
  const auto passes = [&](const auto& entry) { return test(update_of(entry.first, entry.second)); };
  std::erase_if(parked_, passes);
  std::erase_if(origins_, passes);
  std::erase_if(heap_, [&](const auto& entry) { return !origins_.contains(entry.second); });
  std::ranges::make_heap(heap_, std::greater());
}

std::optional<ScheduledUpdate> Agenda::take_due() {
  if (heap_.empty() || heap_.front().first > now_) {
    return std::nullopt;
  }
  std::ranges::pop_heap(heap_, std::greater());
  const auto entry = origins_.find(heap_.back().second);
  TERRAPIN_ASSERT(entry != origins_.end(), "a waiting update has no origin");
  const ScheduledUpdate update = update_of(entry->first, entry->second);
  heap_.pop_back();
  origins_.erase(entry);
  return update;
}

std::vector<std::uint32_t> Agenda::store() {
  stored_at_ = now_;
  struct Waiting {
    EditOrigin origin;
    std::uint32_t steps;
    std::uint32_t key;
  };
  std::vector<Waiting> all;
  all.reserve(heap_.size());
  for (const auto& [due, key] : heap_) {
    all.push_back({origins_.at(key), static_cast<std::uint32_t>(std::max(due, now_) - now_), key});
  }
  for (const auto& [key, origin] : parked_) {
    all.push_back({origin, parked_steps, key});
  }
  if (!std::ranges::is_sorted(all, {}, &Waiting::origin)) {
    std::ranges::stable_sort(all, {}, &Waiting::origin);
  }

  std::vector<std::uint32_t> numbers;
  numbers.reserve(2 * all.size());
  OriginPieces written{};
  for (const Waiting& update : all) {
    const OriginPieces pieces = to_pieces(update.origin);
    for (std::uint32_t i = 0; i < pieces.size(); ++i) {
      if (std::exchange(written[i], pieces[i]) != pieces[i]) {
        numbers.insert(numbers.end(), {pieces[i], first_origin_key + i});
      }
    }
    numbers.insert(numbers.end(), {update.steps, update.key});
  }
  return numbers;
}

}  // namespace terrapin::process
