// Reads the lines of a world's text form that hold its history.
#pragma once

#include "store/open_file.hpp"
#include "store/text_line.hpp"

namespace terrapin::store {

/// Each takes the rest of a line, and throws a Mistake.
class LogImporter {
 public:
  explicit LogImporter(WorldFile& file) : file_(file) {}

  void add_step(TextLine& line);
  void add_change(int dimension, TextLine& line);
  /// These two belong to the last change.
  void add_cells(TextLine& line);
  void add_text(TextLine& line);
  void finish();

 private:
  struct ColumnEnd {
    std::int64_t index = 0;
    StepId era = 0;
  };

  LogEntry& open_entry();
  std::uint16_t read_edit(TextLine& line) const;
  void hand_over();
  void count_record();

  WorldFile& file_;
  LogBatch batch_;
  std::size_t records_ = 0;
  LogEntry* entry_ = nullptr;
  StepHomes homes_;
  std::map<ColumnKey, ColumnEnd> ends_;
  StepId last_step_ = 0;
};

}  // namespace terrapin::store
