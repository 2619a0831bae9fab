// What the WorldFiles of one file share: its tables, the writes that are still to be committed, and
// the thread that commits them.
//
// Whoever needs both locks takes `disk_mutex` first. Writing takes only `queue_mutex`, which is
// never held over I/O. A commit holds `disk_mutex` throughout, so a reader finds each write either
// in the tables or in the queue.
#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include "store/log/marks.hpp"
#include "store/stored_columns.hpp"
#include "store/summary_maker.hpp"
#include "store/tables.hpp"
#include "terrapin/store/world_file.hpp"

namespace terrapin::store {

/// One transaction, and what the history is to keep of it.
struct Write {
  std::map<int, std::vector<ChunkEdits>> chunks;  ///< By dimension.
  EntriesByColumn entries;                        ///< The file gives them their eras.
  std::optional<StepRecord> step;  ///< If it is a new one. The file gives it its time.
  int stack_dimension = 0;         ///< These three are for Marks::push.
  StackMove move = StackMove::none;
  StepId uncovered = 0;
};

class OpenFile {
 public:
  OpenFile(Tables opened, std::string file_name);
  ~OpenFile();
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;

  /// The engine's way in to a WorldFile.
  static OpenFile& of(const WorldFile& file) { return *file.state_; }
  static const std::string& dimension_name_of(const WorldFile& file) {
    return file.dimension_name_;
  }
  static int dimension_of(const WorldFile& file) { return file.dimension_; }
  [[nodiscard]] static Result<std::shared_ptr<WorldFile>> first_dimension(Tables tables,
                                                                          const std::string& name);

  /// "cannot VERB the world 'NAME': ..."
  Error about(std::string_view verb, const Error& cause) const;

  /// Nothing, or an empty name, if the file has no such dimension.
  std::optional<int> find_dimension(std::string_view dimension);
  std::string name_dimension(int number);

  [[nodiscard]] Result<std::vector<ChunkEdits>> read(ColumnKey key);
  [[nodiscard]] Result<EditSummary> summarize(int dimension, TilePos tile);

  void write(int dimension, std::span<const ChunkEdits> chunks);
  /// Returns the step as it is kept.
  std::optional<StepRecord> write(Write transaction);
  [[nodiscard]] Result<> commit();
  /// It holds the disk only for a few pages at a time.
  [[nodiscard]] Result<> copy_to(const std::string& path);

  const std::string name;
  std::mutex disk_mutex;
  Tables tables;

  std::mutex queue_mutex;  ///< For all from here on.
  std::condition_variable_any wake;
  std::map<int, EditMap> queued;  ///< By dimension.
  LogBatch queued_log;
  ValueCache values;
  Marks marks{tables.take_history_values()};
  std::function<UnixTime()> clock;
  std::optional<Error> trouble;
  std::set<int> attached;  ///< The dimensions that have a World.

  std::atomic<StepId> last_step{tables.saved_last_step()};
  /// Once a world has a history, every program that edits it adds to that.
  std::atomic<bool> is_recording{marks.first_era().has_value()};

 private:
  void enqueue(int dimension, std::span<const ChunkEdits> chunks);
  bool may_have(int dimension, TilePos tile);
  bool has_queued(int dimension, TilePos tile);
  [[nodiscard]] Result<> commit_without_log(const Batch& batch);
  void put_back(Batch batch);
  void list_some_columns();
  void keep_committing(const std::stop_token& stop);

  StoredColumns stored_columns_;
  SummaryMaker summaries_{tables, disk_mutex, [this](int dimension, TilePos tile) {
                            return may_have(dimension, tile);
                          }};
  std::jthread writer_;
};

}  // namespace terrapin::store
