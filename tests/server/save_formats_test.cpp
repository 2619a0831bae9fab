// Reading Minecraft's and Luanti's saves, through the library.
#include <lz4.h>
#include <sqlite3.h>
#include <zip.h>
#include <zstd.h>

#include <fstream>
#include <sstream>

#include "server/small_saves.hpp"
#include "support/check.hpp"
#include "support/process.hpp"
#include "terrapin/base/hash.hpp"
#include "terrapin/content/translator.hpp"
#include "terrapin/world/far_land.hpp"

namespace terrapin::test {
namespace {

namespace fs = std::filesystem;

class SaveFormats : public testing::Test {
 protected:
  Result<ForeignSave> try_open(const fs::path& path, std::optional<SaveHeights> heights = {}) {
    SaveOptions options = listener.options();
    options.heights = heights;
    options.cache_folder = folder / "cache";
    return ForeignSave::open(content, path, options);
  }
  World& open(const fs::path& path, std::optional<SaveHeights> heights = {}) {
    world.reset();
    save = must(try_open(path, heights));
    return world.emplace(WorldConfig{
        .blocks = content.blocks, .generator = must(save->land()), .jobs = make_inline_runner()});
  }
  std::string block_at(BlockPos p) {
    must(world->load({p, p}, Readiness::blocks));
    return content.blocks->name(world->cell_at(p).block);
  }
  /// From the bottom up, as `block:top`.
  std::string far_at(BlockPos p, int level) {
    const FarLand land = must(survey_tile(*content.blocks, world->generator(), world->store(),
                                          TilePos::holding(p, level)));
    std::string runs;
    for (const FarRun& run : land.at(FarLand::index(p.x >> level & 31, p.z >> level & 31))) {
      runs += fmt::format("{}:{} ", content.blocks->name(run.block), run.top);
    }
    return runs;
  }

  Content content = must(Content::load());
  TempFolder folder;
  fs::path home = folder / "Home";
  SaveListener listener;
  std::optional<ForeignSave> save;
  std::optional<World> world;
};

std::string lz4_of(const std::string& plain) {
  const auto block = [](char token, const std::string& packed, std::size_t size) {
    const auto little = [](std::size_t value) {
      const std::string big = nbt::big(value, 4);
      return std::string(big.rbegin(), big.rend());
    };
    return "LZ4Block" + std::string(1, token) + little(packed.size()) + little(size) + little(0) +
           packed;
  };
  const int half = static_cast<int>(plain.size() / 2);
  std::string packed(LZ4_compressBound(half), '\0');
  packed.resize(
      LZ4_compress_default(plain.data(), packed.data(), half, static_cast<int>(packed.size())));
  return block(0x26, packed, half) + block(0x16, plain.substr(half), plain.size() - half) +
         block(0x16, "", 0);
}

void zip_folder(const fs::path& folder, const fs::path& to) {
  zip_t* zip = zip_open(to.c_str(), ZIP_CREATE, nullptr);
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) {
      zip_file_add(zip, entry.path().lexically_relative(folder.parent_path()).c_str(),
                   zip_source_file(zip, entry.path().c_str(), 0, 0), 0);
    }
  }
  ASSERT_EQ(zip_close(zip), 0);
}

TEST_F(SaveFormats, ChunksOfEveryVersionPackingAndPaletteSizeReadAsTheyWereWritten) {
  using enum AnvilVersion;
  const Translator translator = must(Translator::create(content));
  std::vector<std::string> states;
  for (const char* wood :
       {"oak", "birch", "spruce", "acacia", "jungle", "dark_oak", "cherry", "mangrove", "bamboo"}) {
    for (int i = 0; i < 16; ++i) {
      for (const char* shape : {"stairs", "trapdoor"}) {
        states.push_back(fmt::format("{}_{}[facing={},half={},waterlogged={}]", wood, shape,
                                     std::array{"north", "east", "south", "west"}[i % 4],
                                     (i & 4) != 0 ? "top" : "bottom", (i & 8) != 0));
      }
    }
  }
  const std::vector<std::string> numbers{"1:0", "1:3", "17:5", "35:14", "53:6", "159:9"};
  std::vector<AnvilChunkRecipe> chunks;
  for (const AnvilVersion version : {v1_2, v1_13, v1_15, v1_16, v1_21}) {
    const int low = version == v1_21 ? -48 : 0;
    const std::vector<std::string>& names = version == v1_2 ? numbers : states;
    const auto name_at = [&](BlockPos p) {
      const std::size_t count = std::array{1, 16, 17, 33, 70, 288}[(p.y - low) / 16];
      return names[hash(1, p.x, p.y, p.z) % std::min(count, names.size())];
    };
    chunks.push_back(
        make_anvil_chunk(static_cast<int>(chunks.size()) - 3, -1, name_at, low, low + 95, version));
  }
  write_region(home / "region", chunks);
  must(open(home).load({{-48, -64, -16}, {31, 127, -1}}, Readiness::blocks));
  for (const AnvilChunkRecipe& chunk : chunks) {
    std::vector<BlockId> expected{air};
    for (const std::string& name : std::span(chunk.palette).subspan(1)) {
      const std::string old = fmt::format("legacy:{}[data={}]", name.substr(0, name.find(':')),
                                          name.substr(name.find(':') + 1));
      expected.push_back(translator.match(chunk.version == v1_2 ? old : "minecraft:" + name).block);
    }
    int wrong = 0;
    BlockCursor cursor(*world);
    for (const auto& [section, cells] : chunk.sections) {
      for (int i = 0; i < 4096; ++i) {
        const BlockPos p{16 * chunk.x + i % 16, 16 * section + i / 256, 16 * chunk.z + i / 16 % 16};
        wrong += cursor.at(p).block != expected[cells[i]] ? 1 : 0;
      }
    }
    EXPECT_EQ(wrong, 0) << static_cast<int>(chunk.version);
  }
  EXPECT_EQ(save->count_chunks(), 5);
  EXPECT_EQ(listener.take(), "");
}

TEST_F(SaveFormats, EachCompressionIsReadAndWhatIsDamagedIsNamedAndLeftEmpty) {
  const auto nbt_of = [](int x) { return encode_anvil_chunk(make_anvil_chunk(x, 0, hill_at)); };
  RegionWriter region;
  region.add(0, 0, 1, gzip_of(nbt_of(0)));
  region.add(1, 0, 2, zlib_of(nbt_of(1)), -1);
  region.add(2, 0, 3, nbt_of(2));
  region.add(3, 0, 4, lz4_of(nbt_of(3)));
  region.add(4, 0, 128 + 2, "");
  region.add(5, 0, 2, zlib_of(nbt_of(5)).replace(20, 4, "oops"));
  region.add(6, 0, 2, zlib_of(nbt_of(6).substr(0, 300)));
  region.add(7, 0, 127, "custom");
  region.add(8, 0, 128 + 2, "");
  region.add(9, 0, 4,
             "LZ4Block\x20\1" + std::string(3, '\0') + "\xFF\xFF\xFF\x7F" + std::string(5, '\0') +
                 lz4_of("ab"));
  AnvilChunkRecipe unfinished = make_anvil_chunk(20, 0, hill_at);
  unfinished.is_finished = false;
  region.add(unfinished);
  fs::create_directories(home / "region");
  write_file(home / "region/r.0.0.mca", region.bytes);
  write_file(home / "region/c.4.0.mcc", zlib_of(nbt_of(4)));
  write_file(home / "region/r.5.5.mca", "");
  write_file(home / "region/r.2.2.mca", "junk");
  open(home);
  for (int x = 0; x < 10; ++x) {
    EXPECT_EQ(block_at({16 * x + 1, hill_height(16 * x, 0), 1}), x < 5 ? "grass" : "air") << x;
  }
  EXPECT_EQ(block_at({81, 0, 1}), "air");
  EXPECT_EQ(block_at({321, 62, 1}), "water");
  EXPECT_EQ(save->count_chunks(), 5);
  const std::string notes = listener.take();
  EXPECT_EQ(std::ranges::count(notes, '\n'), 6) << notes;
  for (const char* words : {"chunk 5 0 (at x 80, z 0) of region/r.0.0.mca is damaged", "truncated",
                            "r.2.2.mca is cut short", "compression, 127", "c.8.0.mcc, is missing",
                            "the limit is 64 MiB"}) {
    EXPECT_THAT(notes, HasSubstr(words));
  }
}

TEST_F(SaveFormats, AFolderItsZipAndALoneFileGiveTheSameLand) {
  write_home_save(home);
  zip_folder(home, folder / "packed.zip");
  fs::copy_file(home / "region/r.0.0.mca", folder / "renamed (1).MCA");
  for (const fs::path& path :
       {home, home / "", home / "level.dat", home / "region", home / "region/r.0.0.mca",
        fs::path(folder / "packed.zip"), fs::path(folder / "renamed (1).MCA")}) {
    EXPECT_TRUE(ForeignSave::looks_like_one(path)) << path;
    open(path);
    EXPECT_EQ(block_at({20, 95, 20}), "bricks") << path;
    EXPECT_EQ(save->format(), "anvil");
  }
  open(folder / "packed.zip");
  EXPECT_EQ(save->name(), "Home");
  EXPECT_THAT(save->dimension_names(), testing::ElementsAre("overworld", "nether"));
  block_at({3, 67, 4});
  EXPECT_EQ(world->entity_at({3, 67, 4}), "Home\né <b>");
  EXPECT_EQ(world->generator().biome_name(world->ground_at({0, 0})->biome[0]), "desert");
  Climate climate;
  world->generator().sample_climate({0, 0, 32, 1}, {&climate, 1});
  EXPECT_GT(climate.warmth, 0.3F);
}

TEST_F(SaveFormats, ThePlayerStartsWhereEachVersionSaysOrElseOnLand) {
  write_home_save(home);
  const auto start = [&] { return must(must(try_open(home)).start()); };
  EXPECT_EQ(start().feet, glm::dvec3(5.5, 67, 6.5));
  EXPECT_EQ(std::pair(start().yaw_degrees, start().pitch_degrees), std::pair(90.0, -20.0));
  write_level_dat(home,
                  nbt::compound("Player", player_entries({165, 34, 165}, "minecraft:the_nether")));
  EXPECT_EQ(start().dimension, "nether");
  write_level_dat(
      home, nbt::integer("SpawnX", 9) + nbt::integer("SpawnY", 67) + nbt::integer("SpawnZ", 2));
  EXPECT_EQ(cell_of(start().feet), (BlockPos{9, 67, 2}));

  fs::create_directories(home / "dimensions/minecraft/overworld");
  fs::create_directories(home / "players/data");
  fs::rename(home / "region", home / "dimensions/minecraft/overworld/region");
  write_level_dat(home, nbt::ints("singleplayer_uuid", {1, 0x20003, 0x40000, -1}));
  write_file(home / "players/data/00000001-0002-0003-0004-0000ffffffff.dat",
             gzip_of(nbt::compound("", player_entries({1, 80, 2}))));
  EXPECT_EQ(start().feet, glm::dvec3(1, 80, 2));

  write_file(home / "level.dat", "\x1F\x8B broken");
  const BlockPos feet = cell_of(start().feet);
  EXPECT_THAT(listener.take(), HasSubstr("level.dat is damaged"));
  EXPECT_EQ(feet.y, hill_height(feet.x, feet.z) + 1);
}

TEST_F(SaveFormats, WhatIsNoSaveThatWeReadIsNamedForWhatItIs) {
  const auto refusal_of = [&](const std::vector<std::pair<std::string, std::string>>& files,
                              const std::string& given = "") {
    fs::remove_all(home);
    for (const auto& [name, bytes] : files) {
      fs::create_directories((home / name).parent_path());
      write_file(home / name, bytes);
    }
    return error_of(try_open(home / given));
  };
  EXPECT_THAT(refusal_of({{"level.dat", "x"}, {"db/CURRENT", "x"}}), HasSubstr("Bedrock"));
  EXPECT_THAT(refusal_of({{"world.mt",
                           "\xEF\xBB\xBF"
                           "backend = leveldb\r\n"}}),
              HasSubstr("back end is leveldb;"));
  EXPECT_THAT(refusal_of({{"world.mt", "backend = sqlite3"}}), HasSubstr("without a map.sqlite"));
  EXPECT_THAT(refusal_of({{"map.sqlite", "text"}}), HasSubstr("no SQLite database"));
  EXPECT_THAT(refusal_of({{"region/r.0.0.mcr", "x"}}), HasSubstr("McRegion"));
  EXPECT_THAT(refusal_of({{"a/level.dat", ""}, {"b/level.dat", ""}}),
              HasSubstr("such as 'a' or 'b'"));
  EXPECT_THAT(refusal_of({{"region/r.0.0.mca", ""}}), HasSubstr("no region with any chunk"));
  EXPECT_THAT(refusal_of({{"notes.txt", "x"}}, "notes.txt"), HasSubstr("it is no save"));
  EXPECT_THAT(refusal_of({{"cut.zip", "PK\3\4"}}, "cut.zip"), HasSubstr("whole zip"));
  EXPECT_EQ(kind_of(try_open(folder / "missing")), ErrorKind::not_found);
  write_home_save(home);
  EXPECT_THAT(error_of(try_open(home, SaveHeights{0, 2048})), HasSubstr("may span 2048 m"));
}

TEST_F(SaveFormats, FarLandShowsTowersBridgesAndIslandsButNoCaves) {
  const auto name_at = [](BlockPos p) -> std::string {
    if (Box{{4, 70, 4}, {7, 120, 7}}.contains(p) || Box{{0, 90, 21}, {63, 90, 21}}.contains(p)) {
      return "bricks";
    }
    if (Box{{32, 100, 32}, {63, 125, 63}}.contains(p)) {
      return p.y == 125 ? "sand" : "stone";
    }
    return p.y >= 52 && p.y <= 57 ? "" : hill_at(p);
  };
  std::vector<AnvilChunkRecipe> chunks(16);
  for (int i = 0; i < 16; ++i) {
    chunks[i] = make_anvil_chunk(i % 4, i / 4, name_at, 48, 127);
  }
  write_region(home / "region", chunks);
  open(home);
  for (int level = 0; level <= 4; ++level) {
    EXPECT_THAT(far_at({40, 0, 21}, level), testing::EndsWith("grass:68 bricks:90 ")) << level;
    EXPECT_THAT(far_at({40, 0, 40}, level), testing::EndsWith("grass:66 stone:124 sand:125 "))
        << level;
    EXPECT_EQ(far_at({5, 0, 5}, level).ends_with("bricks:120 "), level < 4) << level;
    EXPECT_THAT(far_at({20, 0, 5}, level), testing::MatchesRegex("stone:[0-9]+ grass:67 "))
        << level;
  }
}

TEST_F(SaveFormats, TheLandRunsDownToASeaAndAFlatWorldGoesOnFlat) {
  write_home_save(home);
  open(home);
  int last = hill_height(0, 8);
  for (int x = -1; x > -80; --x) {
    const BlockPos p{x, 0, 8};
    const int height = world->generator().ground(column_of(p)).height[local_of(p).index()];
    EXPECT_LE(std::abs(height - std::exchange(last, height)), 2) << x;
    EXPECT_NE(block_at({x, height, 8}), height < 62 ? "water" : "air") << x;
    EXPECT_EQ(block_at({x, height + 1, 8}), height < 62 ? "water" : "air") << x;
  }
  EXPECT_EQ(far_at({9000, 0, 0}, 7), "stone:50 water:62 ");

  fs::remove_all(home);
  write_region(home / "region",
               {make_anvil_chunk(
                   0, 0, [](BlockPos p) { return p.y <= -61 ? "sandstone" : ""; }, -64, -49)});
  open(home);
  EXPECT_EQ(block_at({-500, -61, 0}) + " " + block_at({-500, -60, 0}), "sandstone air");
}

TEST_F(SaveFormats, OnlyRegionsThatChangedOrWhoseCacheIsDamagedAreSurveyedAgain) {
  const auto write_tower = [&](int chunk_x, const std::string& block) {
    write_region(
        home / "region",
        {make_anvil_chunk(chunk_x, 0, [&](BlockPos p) { return p.y > 70 ? block : hill_at(p); })});
  };
  const auto tops = [&] {
    open(home);
    const auto top = [&](int x) {
      const std::string runs = far_at({x, 0, 4}, 2);
      return runs.substr(runs.rfind(' ', runs.size() - 2));
    };
    return top(4) + top(516);
  };
  write_tower(0, "bricks");
  write_tower(32, "bricks");
  EXPECT_EQ(tops(), " bricks:79  bricks:79 ");
  // A change that keeps a file's size and time shows which region was read.
  const fs::file_time_type time = fs::last_write_time(home / "region/r.0.0.mca");
  write_tower(0, "gold_block");
  write_tower(32, "gold_block");
  fs::last_write_time(home / "region/r.0.0.mca", time);
  fs::last_write_time(home / "region/r.1.0.mca", time + std::chrono::seconds(5));
  EXPECT_EQ(tops(), " bricks:79  gold_block:79 ");
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder / "cache")) {
    if (entry.is_regular_file()) {
      fs::resize_file(entry, entry.file_size() / 2);
    }
  }
  EXPECT_EQ(tops(), " gold_block:79  gold_block:79 ");
}

TEST_F(SaveFormats, AViewerGetsTheSameFarLandWhetherOrNotItWaitedForTheSurvey) {
  write_home_save(home);
  const Viewer viewer{.camera = {{400, 90, 0}, 270},
                      .view_metres = 600,
                      .full_detail_metres = 32,
                      .far_cell_pixels = 32};
  open(home).set_viewer(viewer);
  must(world->settle());
  const auto drawn_quads = [&] {
    std::int64_t count = 0;
    for (const DrawItem& item : world->draw_list().items) {
      count += item.groups.total() - item.groups.starts.front();
    }
    return count;
  };
  const std::int64_t quads = drawn_quads();
  EXPECT_GT(quads, 100);
  fs::remove_all(folder / "cache");
  open(home).set_viewer(viewer);
  EXPECT_TRUE(eventually([&] {
    for (int i = 0; i < 20; ++i) {
      must(world->update());
    }
    return world->stats().pending == 0 && world->stats().jobs == 0;
  }));
  EXPECT_EQ(drawn_quads(), quads);
}

// Stone below y = 4 of the block, stairs at 1 4 2, and a sign with text at 3 4 5.
std::string make_map_block(int format, bool is_generated = true) {
  const auto text = [](const std::string& words) { return nbt::big(words.size(), 2) + words; };
  const auto node = [](int x, int y, int z) {
    return std::size_t{256} * z + std::size_t{16} * y + x;
  };
  std::string nodes(std::size_t{4} * 4096, '\0');
  for_each_cell({{0, 0, 0}, {15, 3, 15}},
                [&](BlockPos p) { nodes[2 * node(p.x, p.y, p.z) + 1] = 1; });
  nodes[2 * node(1, 4, 2) + 1] = 7;
  nodes[node(1, 4, 2) + std::size_t{3} * 4096] = 1;
  nodes[2 * node(3, 4, 5) + 1] = 2;
  const std::string names = nbt::big(0, 5) + nbt::big(4, 2) + nbt::big(0, 2) + text("air") +
                            nbt::big(1, 2) + text("default:stone") + nbt::big(7, 2) +
                            text("stairs:stair_wood") + nbt::big(2, 2) +
                            text("default:sign_wall_wood");
  const std::string is_private(format >= 28 ? 1 : 0, '\0');
  const std::string metadata =
      nbt::big(format >= 28 ? 2 : 1, 1) + nbt::big(2, 2) + nbt::big(0, 2) + nbt::big(0, 4) +
      "List main 1\nEmpty\nEndInventoryList\nEndInventory\n" + nbt::big(node(3, 4, 5), 2) +
      nbt::big(1, 4) + text("text") + nbt::big(5, 4) + "Hello" + is_private + "EndInventory\n";
  const std::string head = nbt::big(is_generated ? 0 : 8, 1) + (format >= 27 ? "\xFF\xFF" : "");
  const std::string objects =
      nbt::big(0, 1) + nbt::big(1, 2) + std::string(13, '\7') + text("an object");
  if (format < 29) {
    return nbt::big(format, 1) + head + "\2\2" + zlib_of(nodes) + zlib_of(metadata) + objects +
           names;
  }
  const std::string plain = head + names + "\2\2" + nodes + metadata + objects;
  std::string packed(ZSTD_compressBound(plain.size()), '\0');
  packed.resize(ZSTD_compress(packed.data(), packed.size(), plain.data(), plain.size(), 1));
  return nbt::big(format, 1) + packed;
}

class LuantiMap {
 public:
  LuantiMap(const fs::path& path, bool has_one_key) : has_one_key_(has_one_key) {
    fs::create_directories(path.parent_path());
    sqlite3_open(path.c_str(), &database_);
    run(has_one_key ? "CREATE TABLE blocks (pos INT PRIMARY KEY, data BLOB)"
                    : "CREATE TABLE blocks (x INTEGER, y INTEGER, z INTEGER, data BLOB, PRIMARY "
                      "KEY (x, z, y))");
  }
  ~LuantiMap() { sqlite3_close(database_); }
  LuantiMap(const LuantiMap&) = delete;
  LuantiMap& operator=(const LuantiMap&) = delete;

  void run(const std::string& statements) const {
    EXPECT_EQ(sqlite3_exec(database_, statements.c_str(), nullptr, nullptr, nullptr), SQLITE_OK)
        << sqlite3_errmsg(database_);
  }
  void put(BlockPos block, const std::string& bytes) const {
    std::string hex;
    for (const unsigned char byte : bytes) {
      hex += fmt::format("{:02x}", byte);
    }
    run(has_one_key_ ? fmt::format("REPLACE INTO blocks VALUES ({}, x'{}')",
                                   block.x + 4096 * (block.y + 4096L * block.z), hex)
                     : fmt::format("REPLACE INTO blocks VALUES ({}, {}, {}, x'{}')", block.x,
                                   block.y, block.z, hex));
  }

 private:
  sqlite3* database_ = nullptr;
  bool has_one_key_;
};

TEST_F(SaveFormats, EachOfLuantisFormatsIsReadFromBothLayoutsWithItsZMirrored) {
  for (const bool has_one_key : {true, false}) {
    fs::remove_all(home);
    const LuantiMap map(home / "map.sqlite", has_one_key);
    for (int format = 25; format <= 29; ++format) {
      map.put({format - 28, 1, 27 - format}, make_map_block(format));
    }
    map.put({30, 1, 0}, make_map_block(29, false));
    map.put({40, 1, 0}, make_map_block(29).substr(0, 40));
    map.put({0, 200, 0}, make_map_block(29));
    open(home);
    for (int format = 25; format <= 29; ++format) {
      const BlockPos corner{16 * (format - 28), 16, -16 * (27 - format)};
      EXPECT_EQ(block_at(corner + BlockPos{1, 4, -2}), "oak_stairs[facing=east]") << format;
      EXPECT_EQ(block_at(corner + BlockPos{15, 3, -15}) + block_at(corner + BlockPos{0, 3, 0}),
                "stonestone");
      block_at(corner + BlockPos{3, 4, -5});
      EXPECT_EQ(world->entity_at(corner + BlockPos{3, 4, -5}), "Hello") << format;
    }
    EXPECT_EQ(save->count_chunks(), 6);
    EXPECT_THAT(listener.take(),
                AllOf(HasSubstr("heights -256 to 767 are shown; the save reaches from 16 to 3215"),
                      HasSubstr("the map block at Luanti's x 640, y 16, z 0 is damaged")));
    open(home / "map.sqlite", SaveHeights{3000, 3300});
    EXPECT_EQ(block_at({1, 3204, -2}), "oak_stairs[facing=east]");
  }
}

TEST_F(SaveFormats, LuantiCanGoOnWritingItsMapAndItsPlayerIsFound) {
  const LuantiMap map(home / "map.sqlite", false);
  map.put({0, 1, 0}, make_map_block(29));
  map.put({9, 1, 0}, "not yet");
  const LuantiMap players(home / "players.sqlite", false);
  players.run(
      "CREATE TABLE player (name, pitch, yaw, posX, posY, posZ, modification_date);"
      "INSERT INTO player VALUES ('guest', 0, 0, 0, 0, 0, 9), ('singleplayer', 10, 90, 50, 195, "
      "70, 1)");
  open(home);
  const SaveStart start = must(save->start());
  EXPECT_EQ(start.feet, glm::dvec3(5.5, 20, -6.5));
  EXPECT_EQ(std::pair(start.yaw_degrees, start.pitch_degrees), std::pair(-90.0, -10.0));
  map.run("BEGIN EXCLUSIVE");
  map.put({9, 1, 0}, make_map_block(28) + std::string(9000, '\0'));
  EXPECT_EQ(block_at({1, 19, -1}), "stone");
  map.run("COMMIT");
  EXPECT_EQ(block_at({145, 19, -1}), "stone");
}

TEST_F(SaveFormats, RealRegionsHaveTheCellsThatAnotherReaderFound) {
  const fs::path saves = corpus_folder().parent_path() / "saves";
  std::ifstream table(saves / "expected.tsv");
  std::string line;
  if (!std::getline(table, line)) {
    GTEST_SKIP() << "there are no real saves in " << saves;
  }
  while (std::getline(table, line)) {
    std::string file;
    std::array<int, 6> figures{};
    auto& [version, chunks, x, z, solid, logs] = figures;
    std::istringstream(line) >> file >> version >> chunks >> x >> z >> solid >> logs;
    const Box box{{x, -64, z}, {x + 31, 319, z + 31}};
    must(open(saves / file).load(box, Readiness::blocks));
    const std::vector<BlockId> cells = must(Volume::read(*world, box)).cells;
    EXPECT_EQ(std::ssize(cells) - std::ranges::count(cells, air), solid) << file;
    EXPECT_EQ(std::ranges::count_if(cells,
                                    [&](BlockId block) {
                                      return content.blocks->type(block).name.ends_with("_log");
                                    }),
              logs);
    EXPECT_EQ(save->count_chunks(), chunks) << file;
  }
  EXPECT_EQ(listener.take(), "");
}

TEST_F(SaveFormats, OtherGamesPacksPaintOurBlocks) {
  const auto write_picture = [&](const fs::path& path, Rgba colour, int width = 16,
                                 int height = 16) {
    Image picture(width, height);
    std::ranges::fill(picture.pixels, colour);
    fs::create_directories(path.parent_path());
    must(write_png(picture, path));
  };
  const auto colours_of = [&](const fs::path& pack,
                              const std::vector<std::pair<std::string, Face>>& faces) {
    const std::map<std::string, std::string> files = must(read_pack_files(pack));
    const Content packed = must(Content::load(std::array{pack}));
    const std::vector<BlockTexture> textures = packed.paint_textures();
    std::string colours = std::to_string(files.size());
    for (const auto& [name, face] : faces) {
      const BlockTraits& traits = packed.blocks->traits(must(packed.blocks->find(name)));
      colours +=
          " " + colour_name(textures[traits.faces[index_of(face)].texture].colours.pixels[0]);
    }
    return colours;
  };
  const fs::path blocks = home / "assets/minecraft/textures/block";
  write_picture(blocks / "spruce_log.png", {1, 0, 0, 255});
  write_picture(blocks / "spruce_log_top.png", {2, 0, 0, 255}, 48, 96);
  write_picture(blocks / "stone.png", {3, 0, 0, 255});
  write_picture(blocks / "infested_stone.png", {4, 0, 0, 255});
  write_picture(blocks / "grass_block_top.png", {255, 255, 255, 255});
  write_picture(blocks / "hopper_top.png", {5, 0, 0, 255});
  write_file(blocks / "dirt.png", "no picture");
  zip_folder(home, folder / "pack.zip");
  EXPECT_EQ(colours_of(folder / "pack.zip", {{"pine_log", Face::east},
                                             {"pine_log", Face::up},
                                             {"stone_stairs", Face::up},
                                             {"grass", Face::up}}),
            "4 #010000 #020000 #030000 #91bd59");
  const fs::path luanti = folder / "luanti";
  write_picture(luanti / "default/default_cobble.png", {6, 0, 0, 255});
  write_picture(luanti / "default/default_dirt.png", {7, 0, 0, 255});
  write_picture(luanti / "default/default_grass_side.png", {0, 9, 0, 0});
  write_picture(luanti / "wool/deep/wool_dark_grey.png", {8, 0, 0, 255});
  EXPECT_EQ(colours_of(luanti,
                       {{"cobblestone", Face::up}, {"grass", Face::east}, {"grey_wool", Face::up}}),
            "4 #060000 #070000 #080000");
}

}  // namespace
}  // namespace terrapin::test
