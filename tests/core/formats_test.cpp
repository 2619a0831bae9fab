#include <gtest/gtest.h>

#include <fstream>
#include <sstream>

#include "formats/nbt.hpp"
#include "support/process.hpp"
#include "support/worlds.hpp"

namespace terrapin::test {
namespace {

using namespace std::string_literals;
using formats::Tag;
using Strings = std::vector<std::string>;

Strings names_of(const Build& build) {
  Strings names;
  for (const BlockId cell : build.volume.cells) {
    names.push_back(build.palette[cell]);
  }
  return names;
}

// Its corners are solid, so it is its own tight box.
Build any_build(Dice& dice, BlockPos size, int names, bool are_colours) {
  Build build{Volume(size)};
  for (int i = 0; i < names; ++i) {
    build.palette.push_back(are_colours ? colour_name({static_cast<std::uint8_t>(i), 7, 200})
                                        : "mod:block_" + std::to_string(i));
  }
  for (BlockId& cell : build.volume.cells) {
    cell = static_cast<BlockId>(std::max(dice.between(-names, names), 0));
  }
  build.volume.cells.front() = build.volume.cells.back() = 1;
  return build;
}

std::string ints(std::initializer_list<int> values) {
  return {reinterpret_cast<const char*>(values.begin()), 4 * values.size()};
}

std::string vox_chunk(const std::string& kind, const std::string& contents) {
  return kind + ints({static_cast<int>(contents.size()), 0}) + contents;
}

std::string vox(const std::string& chunks) {
  return "VOX " + ints({150}) + "MAIN" + ints({0, static_cast<int>(chunks.size())}) + chunks;
}

TEST(Formats, WhatIsWrittenIsReadBack) {
  Dice dice(1);
  for (const BlockPos size :
       {BlockPos{1, 1, 1}, {3, 4, 5}, {257, 2, 3}, {2, 300, 3}, {3, 2, 513}, {20, 21, 22}}) {
    const Build named = any_build(dice, size, 300, false);
    const Build coloured = any_build(dice, size, 255, true);
    for (const auto& [bytes, original] : {std::pair(encode_json(named), &named),
                                          {must(encode_schem(named)), &named},
                                          {must(encode_schem(coloured, &named)), &named},
                                          {must(encode_vox(coloured)), &coloured}}) {
      const Build read = must(parse_build(bytes));
      EXPECT_EQ(read.volume.size, size) << read.format;
      EXPECT_TRUE(names_of(read) == names_of(*original)) << read.format << " of " << size;
    }
  }
}

TEST(Formats, ASchemThatAnotherToolChangedForgetsItsOriginal) {
  const Build ours{Volume({1, 1, 1}, 1), {"air", "limestone"}};
  std::string bytes =
      formats::unpack(must(encode_schem({ours.volume, {"air", "minecraft:stone"}}, &ours)));
  EXPECT_EQ(names_of(must(parse_build(bytes))), Strings{"limestone"});
  bytes.replace(bytes.find("stone"), 5, "glass");
  EXPECT_EQ(names_of(must(parse_build(bytes))), Strings{"minecraft:glass"});
}

TEST(Formats, NothingIsMirrored) {
  const Build magica = must(parse_build(
      vox(vox_chunk("SIZE", ints({2, 2, 2})) +
          vox_chunk("XYZI", ints({3, 0x01000000, 0x02000100, static_cast<int>(0xD8010001)})))));
  EXPECT_EQ(names_of(magica),
            (Strings{"#ffffcc", "air", "#ffffff", "air", "air", "air", "air", "#ee0000"}));

  const std::string luanti = "MTSM\0\4\0\1\0\1\0\3\x7F\0\2\0\3a:b\0\3a:c"s +
                             must(formats::gzip("\0\0\0\1\0\1\x7F\x7F\0\2\0\0"s));
  EXPECT_EQ(names_of(must(parse_build(luanti))),
            (Strings{"air", "luanti:a:c[param2=0]", "luanti:a:b[param2=2]"}));
}

TEST(Formats, LegacyNumbersAreUnsignedAndMayHaveMoreBits) {
  formats::TagWriter out;
  out.open("Schematic");
  for (const char* side : {"Width", "Height", "Length"}) {
    out.integer(Tag::Type::int16, side, side[0] == 'W' ? 3 : 1);
  }
  out.array("Blocks", "\xA4\1\xD9");
  out.array("Data", "\5\0\0"s);
  out.array("AddBlocks", "\2\0"s);
  out.close();
  EXPECT_EQ(names_of(must(parse_build(out.bytes))),
            (Strings{"legacy:164[data=5]", "legacy:513[data=0]", "air"}));
}

TEST(Formats, JsonReadsTheSameHoweverItWasSaved) {
  const std::string text =
      "{\"cells\": [1, 0.0],\r\n\t\"x\": {\"size\": []}, \"palette\": [\"AIR\", \"/Stone\"], "
      "\"size\": [2, 1, 1]}";
  std::string wide = "\xFF\xFE";
  for (const char letter : text) {
    wide.append({letter, '\0'});
  }
  for (const std::string& bytes : {text, "\xEF\xBB\xBF\n" + text, wide}) {
    EXPECT_EQ(names_of(must(parse_build(bytes))), (Strings{"stone", "air"}));
  }
}

TEST(Formats, BadFilesAreRefusedWithTheCause) {
  formats::TagWriter deep;
  formats::TagWriter huge;
  for (int i = 0; i < 1000; ++i) {
    deep.open("");
  }
  huge.open("");
  for (const char* side : {"Width", "Height", "Length"}) {
    huge.integer(Tag::Type::int16, side, 60000);
  }
  huge.close();
  const std::string model =
      vox_chunk("SIZE", ints({1, 1, 1})) + vox_chunk("XYZI", ints({1, 0x01000000}));
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "empty"},
      {"\x89PNG", "a PNG"},
      {"hello", "not that of a .vox"},
      {must(formats::gzip("text")), "not NBT"},
      {deep.bytes, "nested too deeply"},
      {huge.bytes, "limit is 268435456 cells"},
      {"MTSM\0\7"s, "version 7"},
      {vox(model + vox_chunk("nGRP", ints({0, 0, 1, 0}))), "a loop"},
      {vox(model + vox_chunk("nSHP", ints({0, 0, 1, 5, 0}))), "model 5"},
      {vox(vox_chunk("SIZE", ints({1, 1, 1})) + vox_chunk("XYZI", ints({1 << 30}))), "truncated"},
      {R"({"size": [9999, 9999, 9999]})", "too large"},
      {R"({"size": [1, 1, 2], "palette": ["air"], "cells": [0]})", "needs 2"},
      {R"({"size": [1, 1, 1], "palette": ["air"], "cells": [1]})", "palette has 1"},
      {R"({"size": [1, 1, 1], "palette": [3]})", "list of names"},
      {R"({"a": )" + std::string(1000, '['), "nested too deeply"}};
  for (const auto& [bytes, cause] : cases) {
    EXPECT_THAT(error_of(parse_build(bytes)), HasSubstr(cause));
  }
}

TEST(Formats, EveryTruncationIsRefusedAndNoDamageCrashes) {
  Dice dice(2);
  const Build build = any_build(dice, {3, 2, 3}, 4, true);
  const std::string schem = must(encode_schem(build));
  for (const std::string& bytes :
       {must(encode_vox(build)), schem, formats::unpack(schem), encode_json(build)}) {
    for (std::size_t size = 0; size + 1 < bytes.size(); ++size) {
      EXPECT_FALSE(parse_build(bytes.substr(0, size))) << size;
      std::string damaged = bytes;
      damaged[size] = static_cast<char>(dice.between(0, 255));
      if (const Result<Build> read = parse_build(damaged)) {
        EXPECT_EQ(read->counts().size(), read->palette.size());
      }
    }
  }
}

TEST(Formats, RealFilesHaveTheirKnownShapes) {
  const std::filesystem::path folder = corpus_folder();
  std::ifstream table(folder / "expected.tsv");
  if (std::string head; !std::getline(table, head)) {
    GTEST_SKIP() << "there is no corpus; name its folder in TERRAPIN_CORPUS";
  }
  for (std::string row; std::getline(table, row);) {
    std::string file;
    std::string format;
    std::string shape;
    BlockPos size;
    std::size_t solid = 0;
    std::istringstream(row) >> file >> format >> size.x >> size.y >> size.z >> solid >> shape;
    const Build build = must(read_build(folder / file));
    const Volume volume = build.volume.cut(build.volume.tight_box());
    std::ostringstream lines;
    for_each_cell({{}, {volume.size.z - 1, volume.size.x - 1, volume.size.y - 1}}, [&](BlockPos p) {
      if (volume[{p.y, p.z, p.x}] != air) {
        lines << p.y << ',' << p.z << ',' << p.x << '\n';
      }
    });
    EXPECT_EQ(volume.size, size) << file;
    EXPECT_EQ(build.volume.cells.size() - build.counts()[air], solid) << file;
    EXPECT_EQ(run_program({"sha256sum"}, lines.str()).output.substr(0, 16), shape) << file;
  }
}

TEST(Volume, IsWrittenToAWorldAndReadBackAcrossChunks) {
  Dice dice(3);
  World world(config());
  Volume volume({40, 3, 35});
  std::ranges::generate(volume.cells, [&] { return any_block(dice); });
  volume[{0, 0, 0}] = Volume::untouched;
  const BlockPos corner{-20, -1, 30};
  EXPECT_THAT(error_of(world.edit().write(corner, volume)), HasSubstr("not loaded"));
  must(world.load(volume.box() + corner));
  EXPECT_GT(must(world.edit().write(corner, volume)), 3000);
  EXPECT_EQ(must(world.edit().write(corner, volume)), 0);
  volume[{0, 0, 0}] = block("grass");
  EXPECT_EQ(must(Volume::read(world, volume.box() + corner)), volume);
  EXPECT_EQ(volume.turned().turned().turned().turned(), volume);
  EXPECT_EQ((volume.turned()[{34, 0, 0}]), block("grass")) << "north-west goes to north-east";
}

}  // namespace
}  // namespace terrapin::test
