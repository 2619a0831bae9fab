// A program that uses all that release 0.2 added. Later releases must compile it, and pass it,
// unchanged.
#include <unistd.h>

#include <cmath>
#include <iostream>
#include <sstream>
#include <terrapin/base/files.hpp>
#include <terrapin/base/line_reader.hpp>
#include <terrapin/content/content.hpp>
#include <terrapin/content/foreign_save.hpp>
#include <terrapin/content/saved_game.hpp>
#include <terrapin/content/translator.hpp>
#include <terrapin/mesh/mesher.hpp>
#include <terrapin/physics/body.hpp>
#include <terrapin/render/renderer.hpp>
#include <terrapin/store/edit_codec.hpp>
#include <terrapin/store/world_tools.hpp>
#include <terrapin/version.hpp>
#include <terrapin/voxel/block_forms.hpp>
#include <terrapin/voxel/chunk_map.hpp>
#include <terrapin/voxel/origin.hpp>
#include <terrapin/world/far_land.hpp>
#include <terrapin/world/history.hpp>

#define CHECK(...) check(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__)

#if TERRAPIN_VERSION < 200 || TERRAPIN_VERSION != TERRAPIN_VERSION_MAJOR * 10000 +   \
                                                      TERRAPIN_VERSION_MINOR * 100 + \
                                                      TERRAPIN_VERSION_PATCH
#error "The version is wrong."
#endif

using namespace terrapin;

namespace {

void check(bool holds, const char* what) {
  if (!holds) {
    throw std::runtime_error(what);
  }
}

// For what only has to exist.
template <class... Things>
void use(const Things&...) {}

const WorldRecipe flat{.seed = 1, .generator = "flat"};

void errors(const Content& content) {
  const Result<> failed = fail(ErrorKind::invalid, "why");
  CHECK(failed.error().kind == Error{.message = "", .kind = ErrorKind::invalid}.kind);
  try {
    must(content.blocks->find("no_such_block"));
    CHECK(false);
  } catch (const ResultError& error) {
    CHECK(error.kind == ErrorKind::not_found && ResultError(failed.error()).kind != error.kind);
  }
  using enum ErrorKind;
  use(other, too_large, outside_world, not_loaded, wrong_time, vetoed, abandoned, in_use, damaged,
      missing_blocks, newer_version, io, out_of_memory, gpu);
  Body body;
  CHECK(step_body(ChunkMap(*content.blocks), body, {.east = std::nan("")}, {}, 0.01).error);
}

void server(const Content& content) {
  World world(must(content.world_config(flat, Simd::best)));
  World replica(must(content.world_config(flat)));
  const AreaId area = must(world.hold_area(
      HeldArea{.box = whole_chunk, .readiness = Readiness::lit, .simulated = true}));
  CHECK(world.move_area(area, whole_chunk.grown(1)) && world.settle() && world.is_area_ready(area));

  const ListenerId veto = world.add_veto(EditVeto([](Cause, std::span<const ChunkChange> changes) {
    return changes[0].touches({{}, {}}) ? fail("mine") : Result<>();
  }));
  std::string undo;
  EditOrigin heard;
  world.listen_to_edits([&](Cause, std::span<const ChunkChange> changes) {
    heard = changes[0].origin;
    undo = encode_changes(*content.blocks, invert_changes(changes));
  });
  const BlockId sand = must(content.blocks->find("sand"));
  Edit refused = world.transaction();
  CHECK(refused.set({}, sand) && refused.commit().error().kind == ErrorKind::vetoed);
  Edit dropped = world.edit();
  CHECK(dropped.set({1, 0, 0}, sand));
  dropped.abandon();
  Edit edit =
      world.transaction(EditOrigin{.author = AuthorId{7}, .step = StepId{0}}, Cause::player);
  CHECK(edit.set({1, 1, 0}, sand));
  const StepId step = must(edit.commit());
  heard = {};
  world.step_areas();
  CHECK(heard == EditOrigin{7, step} && EditOrigin() < heard &&
        world.cell_at({1, 0, 0}).block == sand);
  CHECK(world.edit().apply(undo) == 2);

  CHECK(replica.replicate(must(world.snapshot(world.limits()))) &&
        replica.replicate(must(encode_snapshot(*content.blocks, world.store(), whole_chunk))));
  CHECK(must(replica.store().list_columns(whole_chunk)).size() == 1 &&
        replica.store().last_step_id() == step);
  world.stop_listening(veto);
  world.release_area(area);
}

struct OwnParts : Generator, EditStore {
  void generate(ChunkPos, std::span<Chunk>) const override {}
  Result<> check_fit(const BlockTable&, const WorldRecipe* saved_with) const override {
    return saved_with == &flat ? Result<>() : fail("other land");
  }

  Result<std::vector<ChunkEdits>> read(ColumnPos) const override { return {}; }
  void write(std::span<const ChunkEdits>) override {}
  const WorldRecipe* land_recipe() const override { return &flat; }
  Result<std::vector<ColumnPos>> list_columns(const Box& region) const override {
    return EditStore::list_columns(region);
  }
  StepId count_step(StepId id) override { return EditStore::count_step(id); }
  StepId last_step_id() const override { return EditStore::last_step_id(); }
  bool attach_world() override { return EditStore::attach_world(); }
  void detach_world() override { EditStore::detach_world(); }
};

struct OwnHost : ProcessHost {
  explicit OwnHost(const BlockTable& table) : cells(table) {}

  const BlockTable& blocks() const override { return cells.blocks(); }
  Box limits() const override { return cells.limits(); }
  const Chunk* chunk_at(ChunkPos pos) const override { return cells.chunk_at(pos); }
  void set(BlockPos pos, BlockId block) override { cells.set(pos, block); }
  bool is_edited(BlockPos) const override { return true; }
  bool admit_move(std::span<const Placing>, EditOrigin origin) override {
    asked = origin;
    return false;
  }

  ChunkMap cells;
  EditOrigin asked;
};

void own_parts(const Content& content) {
  const auto parts = std::make_shared<OwnParts>();
  const WorldConfig config{content.blocks, parts, parts};
  const World world(config);
  CHECK(config.check().error().kind == ErrorKind::in_use && parts->count_step(0) == 1 &&
        must(world.snapshot(whole_chunk)).size() > 1);

  OwnHost host(*content.blocks);
  const auto processes = must(Processes::create(content.blocks, content.rules));
  const BlockPos cell{9, 9, 9};
  host.set(cell, must(content.blocks->find("sand")));
  processes->notice_from({1, 2}, host, {cell, cell}, Chunk());
  processes->step_areas(host, std::array{whole_chunk});
  CHECK(host.asked == EditOrigin{1, 2});
}

void stock(const Content& content, const std::filesystem::path& path) {
  const BlockId grass = content.roles.at("grass");
  CHECK(content.is_ground[grass] && content.sounds[grass] == SoundMaterial::soft &&
        content.hotbar.size() == 9 && Content::steps_per_second == 20);
  use(SoundMaterial::stone, SoundMaterial::wood, SoundMaterial::grit, SoundMaterial::glass);

  const Translator translator = must(Translator::create(content));
  const Translator::Match match = translator.match("minecraft:grass_block");
  const Translated made = translator.to_blocks(translator.to_minecraft(Volume({1, 1, 2}, grass)));
  CHECK(match.block == grass && match.lacking.empty() && made.stand_ins.empty() &&
        turn_blocks(*translator.content().blocks, made.volume).size.x == 2);
  use(translator.colour_of(grass), translator.textures(),
      StandIn{.name = "", .block = "", .count = 0});

  CHECK(must(content.dimensions(must(WorldFile::open(path, content.blocks, flat)),
                                make_inline_runner(), Simd::best))
            .find("caverns"));
  const SavedGame saved = must(SavedGame::open(content, path, make_inline_runner()));
  saved.file->put_all(std::array{WorldFile::KeyValue{.key = "mine/1", .value = "a"},
                                 WorldFile::KeyValue{.key = "mine/2"}});
  CHECK(must(saved.file->get_all("mine/")).size() == 1);
  {
    const std::unique_ptr<World> land = must(saved.dimensions.open("overworld"));
    const LoadLand load = [&](const Box& box) { return land->load(box, Readiness::blocks); };
    CHECK(must(find_arrival(*land, load, 5, 6, 64)) == (BlockPos{5, 0, 6}));
  }
  CHECK(saved.file->recipe() == flat && saved.dimensions.open(saved.dimension.name) &&
        !saved.camera && saved.hour == 9 && saved.tints);
  std::filesystem::remove(path);
}

void remembering(const Content& content, const std::filesystem::path& path) {
  {
    const std::shared_ptr<WorldFile> file = must(WorldFile::open(path, content.blocks, flat));
    std::shared_ptr<World> world = must(must(content.dimensions(file)).open("overworld"));
    History history(file, History::OpenWorld([&](std::string_view) { return world; }));
    history.start([] { return UnixTime{60}; });
    const History::Actor ada{.author = 1,
                             .dimension = "overworld",
                             .detail = "",
                             .is_interrupted = {},
                             .veto = [](const Region&) { return Result<>(); }};
    const Checkpoint start = must(history.add_checkpoint(ada, "start"));
    world->stop_listening(world->listen_to_unloaded([](const Box&) {}));
    world->notice_summary({3, 0, 0});
    CHECK(survey_tile_roughly(world->blocks(), world->generator(), world->store(), {9, 0, 0}));
    ChunkMesh nothing;
    mesh_packed_chunk(world->blocks(), {}, {}, nothing);
    CHECK(nothing.quads.empty());
    CHECK(check_edits(*content.blocks, must(world->snapshot(whole_chunk)), whole_chunk, 1));
    CHECK(read_world_value(path, "none").error().kind == ErrorKind::in_use);
    must(world->load({{0, 0, 0}, {0, 0, 0}}, Readiness::blocks));
    Edit edit = world->transaction({ada.author});
    edit.describe("set", "snow");
    CHECK(edit.set({0, 0, 0}, must(content.blocks->find("snow"))) == 1);
    const Step step = must(history.step(must(edit.commit())));
    CHECK(step == (Step{2, 1, 60, "set", "snow", "overworld", {{0, 0, 0}, {0, 0, 0}}, 1, 0}));
    const CellStep change = must(history.who("overworld", {0, 0, 0}, 1)).at(0);
    CHECK(change.step == step && change.from == air && change.to != air && !change.is_consequence);
    CHECK(history.next_undo(ada) == step && history.undo(ada) && history.next_redo(ada) &&
          history.redo(ada));
    CHECK(history.undo_step(ada, step.id) &&
          history.roll_back(ada, 1, 0, Region{"overworld", step.box}));
    CHECK(history.restore(ada, must(history.find_moment(start.name))) && start.time == 60);
    CHECK(history.checkpoints().at(0).id == start.id &&
          must(history.steps(9, Region(), 3)).size() == 1);
    use(History::most_detailed_chunks);
  }
  CHECK(History::open_past(path, content.blocks, "start") && must(check_world(path)).steps == 4);
  const Pruned pruned = must(prune_world(path, 60));
  CHECK(pruned.steps == 4 && pruned.checkpoints.size() == 1);
  std::filesystem::remove(path);
  std::istringstream text("a long line");
  CHECK(!LineReader(text).next_within(4));
}

void building(const Content& content) {
  const BlockTable& blocks = *content.blocks;
  const BlockId wet = must(blocks.find("oak_slab[waterlogged=true]"));
  CHECK(blocks.liquid_in(wet) == must(blocks.find("water")) && blocks.stops_sky(wet) &&
        blocks.covered_sides(wet) == side_bit(Face::down));
  const BlockType fence = make_waterloggable(make_form(Form::fence, "fence", {}),
                                             blocks.type(must(blocks.find("water"))));
  CHECK(fence.liquid == "water" && !fence.faces_builder && !ShapeBox().texture);

  const Volume steps({1, 1, 1}, must(blocks.find("oak_stairs[facing=east]")));
  CHECK(mirror_blocks(blocks, steps, 0).cells[0] == mirror_block(blocks, steps.cells[0], 0));
  const Translator translator = must(Translator::create(content));
  CHECK(translator.list_minecraft_stand_ins(steps).empty());
  Build build = Build::of(blocks, Volume({1, 1, 1}, must(blocks.find("oak_sign"))));
  build.signs = {SignText{{0, 0, 0}, "Inn"}};
  CHECK(build.finishes.empty() && build.finish_of(1) == Finish::plain && build.data_version == 0);
  CHECK(translator.to_blocks(must(parse_build(encode_json(build)))).signs == build.signs);
  CHECK(!decode_png("no picture", "a.png") && !read_pack_files("no such pack"));
}

// A region with one chunk, uncompressed, that is finished and has no sections.
void other_games(const Content& content, const std::filesystem::path& folder) {
  std::string region(8192, '\0');
  region.replace(2, 2, "\2\1").append(std::string("\0\0\0\5\3\12\0\0\0", 9));
  std::filesystem::create_directories(folder / "region");
  must(replace_file(folder / "region/r.0.0.mca", region));
  int notes = 0;
  const SaveOptions options{.cache_folder = folder / "cache",
                            .heights = SaveHeights{0, 63},
                            .threads = 1,
                            .tell = [&](const Error&) { ++notes; }};
  const ForeignSave save = must(ForeignSave::open(content, folder, options));
  CHECK(ForeignSave::looks_like_one(folder) && save.format() == "anvil" &&
        save.count_chunks() == 1);
  CHECK(save.name() == save.path().filename() && save.dimension_names().size() == 1 &&
        save.extent().max.y == 63);
  CHECK(!save.land(ForeignSave::nether) && ForeignSave::vault_of(ForeignSave::end) &&
        save.survey());
  const SaveStart start = must(save.start());
  use(start.dimension, start.feet, start.yaw_degrees, start.pitch_degrees);
  std::vector<Chunk> stack(1);
  std::vector<PlacedEntity> entities;
  must(save.land())->generate_with_entities({}, stack, entities);
  CHECK(entities.empty() && notes == 1);
  {
    const auto file = must(WorldFile::open(folder / "w", content.blocks,
                                           {.generator = std::string(ForeignSave::generator)}));
    save.remember_in(*file);
    CHECK(must(save.dimensions(file)).open(WorldFile::first_dimension) &&
          ForeignSave::open_base(content, *file));
  }
  CHECK(ForeignSave::is_base_of(folder, folder / "w"));
  CHECK(encode_png_quickly(content.paint_texture(0).colours));
}

void drawing(const Content& content) {
  const auto renderer = must(Renderer::create({.blocks = content.blocks,
                                               .textures = content.paint_textures(),
                                               .device = "software",
                                               .cache_folder = {}}));
  renderer->set_tints(climate_tints(must(content.world_config(flat)).generator));
  CHECK(renderer->wait_for_window(16, 9) &&
        renderer->capture({.width = 16, .height = 9, .effects = Effects::low, .resolution = 0.5}) &&
        !renderer->lacks_memory());
  CHECK(renderer->mesh_sink()->takes_smooth_land());
  const FrameWork work = must(renderer->count_work({.width = 16, .height = 9}));
  CHECK(work.triangles > 0 && work.draws > 0 && work.fragments > 0);
  use(renderer->passed_over(), renderer->gpu_seconds());
}

}  // namespace

int main() try {
  const Content content = must(Content::load(std::span<const std::filesystem::path>()));
  errors(content);
  server(content);
  own_parts(content);
  const auto path =
      std::filesystem::temp_directory_path() / ("terrapin-api-" + std::to_string(getpid()));
  stock(content, path);
  remembering(content, path);
  building(content);
  other_games(content, path.string() + "-save");
  std::filesystem::remove_all(path.string() + "-save");
  drawing(content);
} catch (const std::exception& error) {
  std::cerr << "failed: " << error.what() << '\n';
  return 1;
}
