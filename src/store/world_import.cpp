#include <fmt/format.h>

#include <charconv>
#include <fstream>
#include <limits>
#include <set>
#include <utility>

#include "base/errors.hpp"
#include "base/names.hpp"
#include "store/format.hpp"
#include "store/new_file.hpp"
#include "store/world_text.hpp"
#include "terrapin/base/line_reader.hpp"
#include "terrapin/base/spelling.hpp"
#include "terrapin/store/world_file.hpp"
#include "terrapin/store/world_tools.hpp"

namespace terrapin {
namespace {

using namespace store;

constexpr std::size_t chunks_a_commit = 1024;

struct Mistake : ResultError {
  explicit Mistake(std::string why, ErrorKind of_kind = ErrorKind::invalid)
      : ResultError({std::move(why), of_kind}) {}
};

class Importer {
 public:
  Importer(std::string path, std::shared_ptr<const BlockTable> blocks)
      : path_(std::move(path)), blocks_(std::move(blocks)) {}

  void take(std::vector<Word> words) {
    constexpr std::array<std::string_view, 8> kinds{text_heading, "seed",   "dimension", "value",
                                                    "blocks",     "entity", "work",      "end"};
    words_ = std::move(words);
    next_ = 0;
    const std::string kind = as_name(word());
    if (has_ended_ || has_begun_ == (kind == text_heading)) {
      throw Mistake(has_begun_ ? "that cannot come here" : "it is not a world's text export");
    }
    if (kind == text_heading) {
      has_begun_ = true;
      if (const std::int64_t version = number(1, max_coordinate); version != format_version) {
        throw Mistake(
            fmt::format("its format is version {}; a newer Terrapin may read it", version),
            ErrorKind::newer_version);
      }
    } else if (kind == "seed" && !seed_) {
      seed_ = number(std::numeric_limits<std::int64_t>::min(),
                     std::numeric_limits<std::int64_t>::max());
    } else if (kind == "dimension") {
      add_dimension();
    } else if (kind == "value") {
      const std::string key = name();
      dimension(std::string(WorldFile::first_dimension)).put(key, word());
    } else if (kind == "blocks" || kind == "entity" || kind == "work") {
      add_to_chunk(kind);
    } else if (kind == "end") {
      finish();
    } else {
      throw Mistake(
          fmt::format("a line cannot start with '{:.40}' here{}", kind, suggest(kind, kinds)));
    }
    if (next_ < words_.size()) {
      throw Mistake("it has too many words");
    }
  }

  bool has_ended() const { return has_ended_; }

 private:
  const std::string& word() {
    if (next_ == words_.size()) {
      throw Mistake("it has too few words");
    }
    return words_[next_++].text;
  }
  // In quotes it is taken as it is.
  std::string name() {
    const std::string& text = word();
    return words_[next_ - 1].was_quoted ? text : as_name(text);
  }
  std::int64_t number(std::int64_t least, std::int64_t most) {
    const std::string& text = word();
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || value < least || value > most) {
      throw Mistake(
          fmt::format("'{:.40}' must be a whole number from {} to {}, without points or commas",
                      text, least, most));
    }
    return value;
  }
  int integer(int least, int most) { return static_cast<int>(number(least, most)); }

  void add_dimension() {
    const std::string name = this->name();
    const WorldRecipe recipe{seed_.value_or(0), this->name(), integer(0, max_coordinate)};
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
    WorldFile& file = dimension(name());
    BlockPos p{integer(-max_coordinate, max_coordinate), integer(-most_y, most_y),
               integer(-max_coordinate, max_coordinate)};
    turn_to(file, chunk_of(p));
    if (kind == "entity") {
      entities_[local_of(p).index()] = word();
    } else if (kind == "work") {
      while (next_ < words_.size() && work_.size() < most_work_numbers) {
        work_.push_back(integer(0, (1 << 28) - 1));
      }
    } else {
      const int end = p.x + integer(1, std::min(max_coordinate + 1 - p.x, 1 << 16));
      for (const BlockId block = must(blocks_->find(as_name(word()))); p.x < end; ++p.x) {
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

  void finish() {
    put_chunk();
    must(dimension(std::string(WorldFile::first_dimension)).save());
    has_ended_ = true;
  }

  std::string path_;
  std::shared_ptr<const BlockTable> blocks_;
  std::vector<Word> words_;
  std::size_t next_ = 0;
  std::optional<std::uint64_t> seed_;
  std::map<std::string, std::shared_ptr<WorldFile>> dimensions_;
  std::set<std::pair<const WorldFile*, ChunkPos>> seen_;
  WorldFile* file_ = nullptr;
  ChunkPos pos_;
  PaletteCube cells_{unedited};
  BlockEntities entities_;
  std::vector<std::uint32_t> work_;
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
      while (const std::optional<std::string> line = lines.next()) {
        ++number;
        if (std::vector<Word> words = must(words_of(*line)); !words.empty()) {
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
