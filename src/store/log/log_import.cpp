#include "store/log/log_import.hpp"

namespace terrapin::store {
namespace {

constexpr std::size_t records_a_commit = 1 << 16;
constexpr std::int64_t most_id = std::int64_t{1} << 48;

BlockPos read_cell(TextLine& line) {
  return {line.integer(-max_coordinate, max_coordinate), line.integer(-most_y, most_y),
          line.integer(-max_coordinate, max_coordinate)};
}

}  // namespace

void LogImporter::hand_over() {
  OpenFile& file = OpenFile::of(file_);
  must(file.commit());  // so that the queue is empty
  const std::scoped_lock queue(file.queue_mutex);
  file.queued_log = std::exchange(batch_, {});
}

// Call it between records.
void LogImporter::count_record() {
  if (entry_ != nullptr && entry_->runs.empty()) {
    throw Mistake("the change before this line has no cells");
  }
  entry_ = nullptr;
  if (++records_ % records_a_commit == 0) {
    hand_over();
  }
}

void LogImporter::add_step(TextLine& line) {
  count_record();
  StepRecord step;
  const std::int64_t id = line.number(1, most_id);
  if (!ends_.empty() || static_cast<StepId>(id) <= homes_.last()) {
    throw Mistake("the steps must come in order of id, and before the changes");
  }
  step.id = id;
  step.time = line.number(-most_id, most_id);
  step.author = line.bits();
  step.kind = line.word();
  step.detail = line.word();
  step.dimension = line.name();
  step.box = {read_cell(line), read_cell(line)};
  step.changed = line.number(0, most_id);
  step.undoes = line.number(0, id - 1);
  step.below = line.number(0, id - 1);
  homes_.add(step, OpenFile::of(file_).find_dimension(step.dimension).value_or(0));
  last_step_ = std::max(last_step_, step.id);
  batch_.steps.emplace(id, std::move(step));
}

void LogImporter::add_change(int dimension, TextLine& line) {
  count_record();
  const ChunkPos pos = chunk_of(read_cell(line));
  const ColumnKey key{dimension, column_of(pos)};
  LogEntry entry{.index = line.number(0, most_id), .y = pos.y};
  const std::int64_t step = line.number(0, most_id);
  entry.step = step;
  entry.era = line.number(step, most_id);
  const std::string cause = line.name();
  if (cause != "direct" && cause != "consequence") {
    throw Mistake(fmt::format("a change is `direct` or a `consequence`, not '{:.40}'", cause));
  }
  entry.is_consequence = cause == "consequence";
  entry.changed = line.integer(0, chunk_cells);
  ColumnEnd& end = ends_[key];
  if (entry.index < end.index || entry.era < end.era) {
    throw Mistake("the changes of a column must come in the order in which they were made");
  }
  end = {entry.index + 1, entry.era};
  entry.needs_reach = homes_.needs_reach(entry.step, key);
  last_step_ = std::max(last_step_, entry.era);
  entry_ = &batch_.entries[key].emplace_back(std::move(entry));
}

LogEntry& LogImporter::open_entry() {
  if (entry_ == nullptr) {
    throw Mistake("that must follow a `change`");
  }
  return *entry_;
}

std::uint16_t LogImporter::read_edit(TextLine& line) const {
  const std::string name = as_name(line.word());
  return name == as_generated_word ? unedited : must(file_.blocks()->find(name));
}

void LogImporter::add_cells(TextLine& line) {
  LogEntry& entry = open_entry();
  const int start = line.integer(entry.runs.empty() ? 0 : entry.runs.back().end(), chunk_cells - 1);
  entry.runs.push_back(
      {static_cast<std::uint16_t>(start),
       static_cast<std::uint16_t>(line.integer(1, chunk_cells - start)), read_edit(line),
       read_edit(line),
       static_cast<std::uint32_t>(line.number(0, std::numeric_limits<std::uint32_t>::max()))});
}

void LogImporter::add_text(TextLine& line) {
  std::vector<EntityChange>& changes = open_entry().entities;
  changes.push_back({line.integer(changes.empty() ? 0 : changes.back().cell + 1, chunk_cells - 1),
                     line.word(), line.word()});
}

// No id may be given out twice, even if the text has lost the value that counts them.
void LogImporter::finish() {
  count_record();
  hand_over();
  const std::string counted = must(file_.get(last_step_key)).value_or("0");
  if (last_step_ > std::strtoull(counted.c_str(), nullptr, 10)) {
    file_.count_step(last_step_);
  }
}

}  // namespace terrapin::store
