#include "fuzz/saves.hpp"

#include "content/saves/far/chunk_survey.hpp"
#include "content/saves/games.hpp"
#include "content/saves/luanti_block.hpp"
#include "store/packing.hpp"

namespace terrapin::test {
namespace {

using namespace saves;

// Each file of it has the same bytes.
class OneFile final : public content::FileTree {
 public:
  OneFile(std::string name, std::string_view bytes)
      : name_(std::move(name)), file_(std::make_shared<File>(bytes)) {}

  std::vector<Entry> list(const std::string& folder) const override {
    return folder.empty() ? std::vector<Entry>{{name_, false, file_->size() + 8192}}
                          : std::vector<Entry>();
  }
  std::shared_ptr<const content::OpenFile> open_file(const std::string& name) const override {
    return name_.ends_with(".mca") && name.ends_with("dat") ? nullptr : file_;
  }
  std::filesystem::path path_of(const std::string& name) const override { return name; }

 private:
  struct File final : content::OpenFile {
    explicit File(std::string_view own) : all(own) {}
    std::uint64_t size() const override { return all.size(); }
    void read(std::uint64_t offset, std::size_t count, std::string& bytes) const override {
      bytes = all.substr(std::min<std::size_t>(offset, all.size()), count);
    }

    std::string_view all;
  };

  std::string name_;
  std::shared_ptr<const File> file_;
};

struct Tables {
  static Tables& get() {
    static Tables tables;
    return tables;
  }
  SaveFiles files(std::string name, std::string_view bytes) {
    return {
        .tree = std::make_shared<OneFile>(std::move(name), bytes), .names = names, .notes = notes};
  }

  Content content = must(Content::load());
  BlockNames names{must(Translator::create(content))};
  FarBlocks far{content};
  Notes notes{{}};
};

}  // namespace

void fuzz_region(std::string_view bytes) {
  constexpr int chunks_read = 4;
  Tables& tables = Tables::get();
  const FoundSave save = open_anvil(tables.files("r.0.0.mca", bytes));
  const ChunkSource& source = *save.dimensions.begin()->second;
  const Surroundings surroundings{.open_above_y = -most_y};
  for (int x = 0; x < chunks_read; ++x) {
    std::vector<SignText> signs;
    source.borrow_reader()->load({x, 0}, &signs);
    Columns columns;
    ChunkSurveyor(source, tables.far, surroundings).survey({x, 0}, 1, columns);
    std::vector<FarOverhangs::Run> overhangs;
    site_of(tables.far, merge_columns(tables.far, columns, 4).at(0), source.heights.low,
            &overhangs);
  }
}

void fuzz_chunk(std::string_view bytes) {
  std::string region(8192 + 4, '\0');
  region[2] = 2;
  region[3] = static_cast<char>(bytes.size() / 4096 + 2);
  fuzz_region(region.append("\3").append(bytes));
}

void fuzz_level(std::string_view bytes) {
  FoundSave save{.dimensions = {{"overworld", nullptr}}};
  const SaveFiles files = Tables::get().files("level.dat", bytes);
  read_anvil_level(files, save);
  read_luanti_player(files, save);
  try {
    read_anvil_seed(*files.tree, "");
  } catch (const formats::Refusal&) {
    return;
  }
}

void fuzz_map_block(std::string_view bytes) {
  const Tables& tables = Tables::get();
  static LuantiBlock block(tables.names);
  try {
    if (block.parse(bytes.starts_with('\35') ? "\35" + compress(bytes.substr(1))
                                             : std::string(bytes))) {
      Section cells;
      block.read(tables.far.ids(), cells);
      std::vector<SignText> signs;
      block.add_signs(0, signs);
    }
  } catch (const formats::Refusal&) {
    return;
  }
}

}  // namespace terrapin::test
