#include "content/saves/chunk_source.hpp"

#include "formats/reading.hpp"

namespace terrapin::saves {

void Notes::tell(const Error& note) {
  constexpr std::size_t most_notes = 100;
  const std::scoped_lock lock(mutex_);
  if (!listener_ || told_.size() > most_notes || !told_.insert(note.message).second) {
    return;
  }
  listener_(told_.size() <= most_notes
                ? note
                : Error{"more chunks are damaged, and are left empty", ErrorKind::invalid});
}

void Notes::tell_damage(std::string_view what, std::string_view cause) {
  tell({fmt::format("{} is damaged, and is left empty: {}", what, cause), ErrorKind::invalid});
}

void ChunkReader::note_damage(std::optional<int> section, std::string_view cause) {
  ++damage_count_;
  notes_.tell_damage(describe(place_, section), cause);
}

// The save's own game may be halfway through writing it, so it gets a second try.
bool ChunkReader::load(ChunkPlace place, std::vector<SignText>* signs) {
  place_ = place;
  is_damaged_ = false;
  for (const bool is_last_try : {false, true}) {
    try {
      return load_chunk(place, signs);
    } catch (const ResultError& error) {
      if (is_last_try) {
        note_damage(std::nullopt, error.what());
      }
    }
  }
  is_damaged_ = true;
  return true;
}

Fill ChunkReader::read(int section, BlockMap map, Section& cells) {
  try {
    if (!is_damaged_) {
      return read_section(section, map, cells);
    }
  } catch (const ResultError& error) {
    note_damage(section, error.what());
  }
  cells[0] = map[air];
  return Fill::uniform;
}

void ChunkSource::GiveBack::operator()(ChunkReader* reader) const {
  const std::scoped_lock lock(source->mutex_);
  source->spare_readers_.emplace_back(reader);
}

ChunkSource::Reader ChunkSource::borrow_reader() const {
  const std::scoped_lock lock(mutex_);
  if (spare_readers_.empty()) {
    return {make_reader().release(), {this}};
  }
  Reader reader(spare_readers_.back().release(), {this});
  spare_readers_.pop_back();
  return reader;
}

}  // namespace terrapin::saves
