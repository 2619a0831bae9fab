#include <fmt/format.h>

#include <fstream>
#include <set>
#include <utility>

#include "base/errors.hpp"
#include "base/names.hpp"
#include "store/format.hpp"
#include "store/log/log_import.hpp"
#include "store/new_file.hpp"
#include "terrapin/base/line_reader.hpp"
#include "terrapin/base/spelling.hpp"
#include "terrapin/store/world_file.hpp"
#include "terrapin/store/world_tools.hpp"

namespace terrapin {
namespace {

using namespace store;

constexpr std::size_t chunks_a_commit = 1024;
// Before the heading come only comments. After it, a value may be as large as SQLite holds.
constexpr std::size_t most_first_line_bytes = 1 << 20;
constexpr std::size_t most_line_bytes = 1 << 30;

class Importer {
 public:
  Importer(std::string path, std::shared_ptr<const BlockTable> blocks)
      : path_(std::move(path)), blocks_(std::move(blocks)) {}

  void take(std::vector<Word> words) {
    constexpr std::array<std::string_view, 12> kinds{text_heading, "seed",   "dimension", "value",
                                                     "blocks",     "entity", "work",      "step",
                                                     "change",     "cells",  "text",      "end"};
    line_ = TextLine(std::move(words));
    const std::string kind = as_name(line_.word());
    if (has_ended_ || has_begun_ == (kind == text_heading)) {
      throw Mistake(has_begun_ ? "that cannot come here" : "it is not a world's text export");
    }
    if (kind == text_heading) {
      has_begun_ = true;
      if (const std::int64_t version = line_.number(1, max_coordinate); version > format_version) {
        throw Mistake(
            fmt::format("its format is version {}; a newer Terrapin may read it", version),
            ErrorKind::newer_version);
      }
    } else if (kind == "seed" && !seed_) {
      seed_ = line_.bits();
    } else if (kind == "dimension") {
      add_dimension();
    } else if (kind == "value") {
      const std::string key = line_.name();
      dimension(std::string(WorldFile::first_dimension)).put(key, line_.word());
    } else if (kind == "blocks" || kind == "entity" || kind == "work") {
      add_to_chunk(kind);
    } else if (kind == "step") {
      log().add_step(line_);
    } else if (kind == "change") {
      const int number = OpenFile::dimension_of(dimension(line_.name()));
      log().add_change(number, line_);
    } else if (kind == "cells") {
      log().add_cells(line_);
    } else if (kind == "text") {
      log().add_text(line_);
    } else if (kind == "end") {
      finish();
    } else {
      throw Mistake(
          fmt::format("a line cannot start with '{:.40}' here{}", kind, suggest(kind, kinds)));
    }
    if (line_.has_more()) {
      throw Mistake("it has too many words");
    }
  }

  bool has_begun() const { return has_begun_; }
  bool has_ended() const { return has_ended_; }

 private:
  void add_dimension() {
    const std::string name = line_.name();
    const WorldRecipe recipe{seed_.value_or(0), line_.name(), line_.integer(0, max_coordinate)};
    if (!seed_ || dimensions_.contains(name) ||
        dimensions_.empty() != (name == WorldFile::first_dimension)) {
      throw Mistake(
          "the seed must come first, then the dimension 'overworld', and then each other once");
    }
    auto file = must(dimensions_.empty() ? WorldFile::open(path_, blocks_, recipe)
                                         : dimensions_.begin()->second->dimension(
                                               name, recipe.generator, recipe.version));
    dimensions_[name] = std::move(file);
  }
  WorldFile& dimension(const std::string& name) {
    const auto found = dimensions_.find(name);
    if (found == dimensions_.end()) {
      std::vector<std::string_view> names(dimensions_.size());
      std::ranges::transform(dimensions_, names.begin(),
                             [](const auto& each) -> std::string_view { return each.first; });
      throw Mistake(fmt::format("the dimension '{:.40}' has not been declared{}", name,
                                suggest(name, names)));
    }
    return *found->second;
  }

  void add_to_chunk(std::string_view kind) {
    WorldFile& file = dimension(line_.name());
    BlockPos p{line_.integer(-max_coordinate, max_coordinate), line_.integer(-most_y, most_y),
               line_.integer(-max_coordinate, max_coordinate)};
    turn_to(file, chunk_of(p));
    if (kind == "entity") {
      entities_[local_of(p).index()] = line_.word();
    } else if (kind == "work") {
      while (line_.has_more() && work_.size() < most_work_numbers) {
        work_.push_back(line_.integer(0, (1 << 28) - 1));
      }
    } else {
      const int end = p.x + line_.integer(1, std::min(max_coordinate + 1 - p.x, 1 << 16));
      for (const BlockId block = must(blocks_->find(as_name(line_.word()))); p.x < end; ++p.x) {
        turn_to(file, chunk_of(p));
        cells_.set(local_of(p), block);
      }
    }
  }

  // An export keeps each chunk's lines together, but a person need not.
  void turn_to(WorldFile& file, ChunkPos pos) {
    if (&file == file_ && pos == pos_) {
      return;
    }
    put_chunk();
    file_ = &file;
    pos_ = pos;
    for (const ChunkEdits& older : seen_.emplace(file_, pos).second
                                       ? std::vector<ChunkEdits>()
                                       : must(file.read(column_of(pos)))) {
      if (older.pos == pos) {
        cells_ = older.cells ? *older.cells : cells_;
        entities_ = older.entities ? *older.entities : entities_;
        work_ = older.work ? *older.work : work_;
      }
    }
  }
  void put_chunk() {
    if (file_ == nullptr) {
      return;
    }
    const bool has_cells = !cells_.is_uniform() || cells_.get({}) != unedited;
    file_->write(std::array{ChunkEdits{
        pos_,
        has_cells
            ? std::make_shared<const PaletteCube>(std::exchange(cells_, PaletteCube(unedited)))
            : nullptr,
        std::make_shared<const BlockEntities>(std::exchange(entities_, {})),
        std::make_shared<const std::vector<std::uint32_t>>(std::exchange(work_, {}))}});
    if (seen_.size() % chunks_a_commit == 0) {
      must(file_->save());
    }
  }

  LogImporter& log() {
    return log_ ? *log_ : log_.emplace(dimension(std::string(WorldFile::first_dimension)));
  }

  void finish() {
    put_chunk();
    log().finish();
    must(dimension(std::string(WorldFile::first_dimension)).save());
    has_ended_ = true;
  }

  std::string path_;
  std::shared_ptr<const BlockTable> blocks_;
  TextLine line_{{}};
  std::optional<std::uint64_t> seed_;
  std::map<std::string, std::shared_ptr<WorldFile>> dimensions_;
  std::set<std::pair<const WorldFile*, ChunkPos>> seen_;
  WorldFile* file_ = nullptr;
  ChunkPos pos_;
  PaletteCube cells_{unedited};
  BlockEntities entities_;
  std::vector<std::uint32_t> work_;
  std::optional<LogImporter> log_;
  bool has_begun_ = false;
  bool has_ended_ = false;
};

}  // namespace

Result<> import_world(const std::filesystem::path& from, const std::filesystem::path& to,
                      const std::shared_ptr<const BlockTable>& blocks) {
  std::ifstream text(from, std::ios::binary);
  if (text.peek(); text.fail()) {
    return fail(prefixed(fmt::format("cannot read '{}': ", from.string()), file_error(errno)));
  }
  return make_new_file(to, [&](const std::string& partial) -> Result<> {
    Importer importer(partial, blocks);
    LineReader lines(text);
    std::int64_t number = 0;
    try {
      for (;;) {
        const Result<std::optional<std::string>> line =
            lines.next_within(importer.has_begun() ? most_line_bytes : most_first_line_bytes);
        if (line && !*line) {
          break;
        }
        ++number;
        if (!line) {
          throw Mistake("it is not a world's text export: " + line.error().message);
        }
        if (std::vector<Word> words = must(words_of(**line)); !words.empty()) {
          importer.take(std::move(words));
        }
      }
      if (!importer.has_ended()) {
        throw Mistake("it is truncated: its last line must be `end`");
      }
    } catch (const ResultError& mistake) {
      return fail(mistake.kind, fmt::format("{}:{}: {}", from.string(), number, mistake.what()));
    }
    return {};
  });
}

}  // namespace terrapin
