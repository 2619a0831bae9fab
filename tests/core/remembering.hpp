// A world file with a history and two dimensions, which can be closed and opened again.
#pragma once

#include "support/worlds.hpp"
#include "terrapin/world/history.hpp"

namespace terrapin::test {

struct Remembering {
  Remembering(const std::string& path, const UnixTime& now)
      : Remembering(must(WorldFile::open(path, blocks(), {1, "flat"}))) {
    history.start([&now] { return now; });
  }
  explicit Remembering(std::shared_ptr<WorldFile> opened)
      : file(std::move(opened)),
        history(file, [this](std::string_view name) { return worlds.at(std::string(name)); }) {
    for (const char* name : {"overworld", "under"}) {
      worlds[name] = std::make_shared<World>(WorldConfig{
          blocks(), generator("flat"), must(file->dimension(name, "flat")), make_inline_runner()});
    }
  }

  World& world(const std::string& dimension = "overworld") const { return *worlds.at(dimension); }
  StepId fill(AuthorId author, const Box& box, BlockId with,
              const std::string& dimension = "overworld") const {
    must(world(dimension).load(box, Readiness::blocks));
    Edit edit = world(dimension).transaction({author});
    edit.describe("fill");
    must(edit.fill(box, with));
    return must(edit.commit());
  }
  StepId set(AuthorId author, BlockPos cell, std::string_view name) const {
    return fill(author, {cell, cell}, block(name));
  }
  std::string at(BlockPos cell) const {
    must(world().load({cell, cell}, Readiness::blocks));
    return blocks()->name(world().cell_at(cell).block);
  }

  std::shared_ptr<WorldFile> file;
  std::map<std::string, std::shared_ptr<World>> worlds;
  History history;
};

}  // namespace terrapin::test
