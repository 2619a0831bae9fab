// A program written against release 0.1. Later releases must compile it, and pass it, unchanged.
#include <unistd.h>

#include <iostream>
#include <sstream>
#include <terrapin/base/angle.hpp>
#include <terrapin/base/files.hpp>
#include <terrapin/base/hash.hpp>
#include <terrapin/base/image.hpp>
#include <terrapin/base/jobs.hpp>
#include <terrapin/base/line_reader.hpp>
#include <terrapin/base/result.hpp>
#include <terrapin/base/rgba.hpp>
#include <terrapin/base/simd.hpp>
#include <terrapin/base/spelling.hpp>
#include <terrapin/formats/build.hpp>
#include <terrapin/gen/diorama.hpp>
#include <terrapin/gen/generators.hpp>
#include <terrapin/gen/noise.hpp>
#include <terrapin/light/light.hpp>
#include <terrapin/mesh/block_texture.hpp>
#include <terrapin/mesh/camera.hpp>
#include <terrapin/mesh/draw_list.hpp>
#include <terrapin/mesh/far.hpp>
#include <terrapin/mesh/mesher.hpp>
#include <terrapin/mesh/model_mesh.hpp>
#include <terrapin/mesh/quad.hpp>
#include <terrapin/mesh/triangles.hpp>
#include <terrapin/nav/path.hpp>
#include <terrapin/physics/body.hpp>
#include <terrapin/physics/collision_boxes.hpp>
#include <terrapin/physics/spheres.hpp>
#include <terrapin/process/processes.hpp>
#include <terrapin/process/rules.hpp>
#include <terrapin/render/atmosphere.hpp>
#include <terrapin/render/frame.hpp>
#include <terrapin/render/renderer.hpp>
#include <terrapin/store/edit_codec.hpp>
#include <terrapin/store/edit_store.hpp>
#include <terrapin/store/edit_summary.hpp>
#include <terrapin/store/world_file.hpp>
#include <terrapin/store/world_tools.hpp>
#include <terrapin/voxel/block_forms.hpp>
#include <terrapin/voxel/block_query.hpp>
#include <terrapin/voxel/block_table.hpp>
#include <terrapin/voxel/chunk.hpp>
#include <terrapin/voxel/chunk_map.hpp>
#include <terrapin/voxel/coords.hpp>
#include <terrapin/voxel/generator.hpp>
#include <terrapin/voxel/light_value.hpp>
#include <terrapin/voxel/liquid.hpp>
#include <terrapin/voxel/ray.hpp>
#include <terrapin/voxel/shape.hpp>
#include <terrapin/voxel/tile.hpp>
#include <terrapin/voxel/vault.hpp>
#include <terrapin/voxel/volume.hpp>
#include <terrapin/voxel/voxel_model.hpp>
#include <terrapin/world/dimensions.hpp>
#include <terrapin/world/edit.hpp>
#include <terrapin/world/far_land.hpp>
#include <terrapin/world/world.hpp>

#define CHECK(...) check(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__)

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

using Blocks = std::shared_ptr<const BlockTable>;
using Folder = std::filesystem::path;

Blocks make_blocks() {
  const BlockTraits clear{.surface = Surface::liquid,
                          .solid = false,
                          .dimming = max_dimming,
                          .emits = {},
                          .faces = {FaceLook{.texture = 0, .turned = false}},
                          .shape = nullptr,
                          .liquid = LiquidTraits{.sixteenths = 14, .flowing = false, .wading = 1},
                          .colour = {.r = 0, .g = 90, .b = 200, .a = 150}};
  const Shape table{
      .boxes = {ShapeBox{.low = {0, 0, 0}, .high = {1, 0.5, 1}, .when = 0, .unless = 0}},
      .joining = Joining::none,
      .family = 9,
      .offers = all_sides,
      .facing = Face::north,
      .anchors = side_bit(Face::down),
      .barrier = false,
      .climbable = false,
      .plant = false};
  std::vector types{
      make_liquid("water", clear, 7), make_cube("lamp", 0xFFFFFF, {max_light, 0, 0}),
      BlockType{.name = "table",
                .states = {{.shape = std::make_shared<const Shape>(table)}},
                .properties = {BlockProperty{.name = "set", .values = {"no", "yes"}}}}};
  for (const char* name : {"stone", "soil", "grass", "sand", "snow", "log", "leaves"}) {
    types.push_back(make_cube(name, 0x808080));
  }
  for (const Form form : {Form::door, Form::slab, Form::stairs, Form::fence, Form::gate, Form::pane,
                          Form::trapdoor, Form::ladder, Form::torch, Form::plant, Form::sign,
                          Form::wall, Form::carpet, Form::button, Form::lamp}) {
    types.push_back(
        make_form(form, std::string("form_").append(std::to_string(static_cast<int>(form))), {}));
  }
  use(Surface::opaque, Surface::cutout, Surface::translucent, Surface::none, drawn_surface_count,
      Joining::rails, Joining::stairs, Shape::max_boxes,
      find_joints(table, Beside{.shapes = {}, .opaque = 0}), table.boxes[0].is_there(0));
  return std::make_shared<const BlockTable>(must(BlockTable::create(types)));
}

BlockRoles roles_of(const BlockTable& blocks) {
  BlockRoles roles;
  for (const std::string_view role : role_names()) {
    if (const Result<BlockId> block = blocks.find(role)) {
      roles.emplace(role, *block);
    }
  }
  return roles;
}

void base(const Folder& folder) {
  const Result<> failed = fail("why");
  CHECK(Result<int>(fail(Error{.message = "why"})).error().message == failed.error().message);
  CHECK(sin_degrees(90) == cos_degrees(0) && look_direction(90, 0).x == 1);
  Dice dice(hash(mix(1), hash_text("a"), 2));
  CHECK(dice.unit() < 1 && dice.between(3, 3) == 3 && unit_float(0) == 0);
  CHECK(!suggest("ston", std::array<std::string_view, 1>{"stone"}).empty() &&
        join(std::array{"a", "b"}, "-") == "a-b");
  std::string text;
  append_utf8(text, U'é');
  std::istringstream stream(text + "\r\n");
  CHECK(LineReader(stream).next() == "é");
  Image image(2, 2);
  image.at(1, 1) = to_rgba({1, 1, 1, 1});
  must(write_png(image, folder / "a.png"));
  must(replace_file(folder / "b.png", must(encode_png(image))));
  CHECK(must(read_png(folder / "b.png", 2)).pixels == image.pixels && mean_colour(image).a > 0 &&
        image.width == image.height);

  struct Count : Job {
    void run() noexcept override { ++runs; }
    int runs = 0;
  } job;
  make_inline_runner()->submit(job, Urgency::normal);
  make_thread_pool(1)->submit(job, Urgency::urgent);
  CHECK(job.runs == 2);
  use(job.next);
}

void space(const BlockTable& blocks) {
  const BlockPos p{.x = 33, .y = -1, .z = 2};
  CHECK(cell_in(chunk_of(p), local_of(p)) == p && cell_of(corner_of(p)) == p && p[0] == 33 &&
        to_string(p - p + p) == "33 -1 2");
  CHECK(column_of(p) == column_of(ChunkPos{.x = 1, .y = 0, .z = 0}) &&
        LocalPos::from_index(LocalPos{.x = 1, .y = 2, .z = 3}.index()).z == 3);
  const Box box = Box::between(p, {}).grown(1) | (box_of({}) & Box{.min = {}, .max = p});
  CHECK(!box.empty() && box.contains(p) && (box + p - p).contains(box) &&
        size_of(whole_chunk).x == chunk_size && check_inside(default_limits, box));
  for_each_cell(Box(), [](BlockPos) {});
  for_each_chunk(box, [](ChunkPos pos) { use(origin_of(pos), ColumnPos{.x = pos.x, .z = pos.z}); });
  CHECK(opposite(face_along(axis_of(Face::up), is_positive(Face::up))) == Face::down &&
        normal_of(all_faces[index_of(Face::east)]).x == 1);
  const TilePos tile = TilePos::holding(p, max_level);
  CHECK(tile.child(1).parent() == tile && tile.beside(side_faces[0]).origin().x == tile.metres() &&
        tile.cell_metres() == 1 << tile.level);
  use(chunk_shift, chunk_area, max_coordinate, face_count, Face::south, Face::west, max_layers,
      most_y, tile.x, tile.z);

  const BlockId table = must(blocks.with(must(blocks.find("table")), "set", "yes"));
  const BlockTraits& traits = blocks.traits(table);
  CHECK(blocks.name(table) == "table[set=yes]" &&
        blocks.value(blocks.default_of(table), "set") == "no" &&
        blocks.type(table).name == "table");
  CHECK(!traits.opaque() && !traits.emitter() && !traits.gives_way() && !traits.shades() &&
        blocks.joints(*traits.shape, [](Face) { return air; }) == 0);
  use(blocks.size(), blocks.types(), blocks.first_visible(), blocks.first_cube(),
      blocks.first_opaque());

  PaletteCube cube(DenseCells{}, Simd::scalar);
  cube.set({}, 1);
  DenseCells cells;
  cube.read(cells, Simd::best);
  cube.read(whole_chunk, cells, Strides{.z = chunk_size, .y = chunk_area});
  RowMasks rows{};
  cube.match(
      whole_chunk, [](std::uint16_t value) { return value == 1; }, rows);
  CHECK(cube.get({}) == cells[0] && rows[0] == 1 && !cube.is_uniform() &&
        cube.palette().size() == 2 && cube.heap_bytes() < chunk_cells);
  CHECK(Light::unpack(Light{.sky = 15, .block = {}}.packed()) == open_sky);
}

struct Ground : ProcessHost {
  explicit Ground(const BlockTable& table) : cells(table) {
    cells.write({0, -1, 0}, Volume({32, 1, 32}, must(table.find("stone"))));
    cells.set({}, air);
  }

  const BlockTable& blocks() const override { return cells.blocks(); }
  Box limits() const override { return cells.limits(); }
  const Chunk* chunk_at(ChunkPos pos) const override { return cells.chunk_at(pos); }
  void set(BlockPos pos, BlockId block) override { cells.set(pos, block); }
  bool is_edited(BlockPos) const override { return true; }

  ChunkMap cells;
};

void rays_and_paths(Ground& ground) {
  const glm::dvec3 eye(5.5, 3, 5.5);
  const RayResult hit = cast_ray(ground, eye, {0, -1, 0}, 9, Liquids::pass);
  CHECK(hit.hit() && hit.kind == RayResult::Kind::hit && hit.face == Face::up && hit.cell.y == -1 &&
        hit.distance_metres == 3 && hit.block != air);
  CHECK(Reach{.metres = 6}.aim(ground, eye, {0, -1, 0}, Liquids::hit).hit() &&
        Reach().reaches(ground, eye, {5, 1, 5}));
  const Chunk before = ground.cells.chunks.at({});
  for (const Placing& placing :
       plan_placing(ground, must(ground.blocks().find("form_5")), eye, {0, -1, 0}, hit)) {
    ground.set(placing.cell, placing.block);
  }
  CHECK(plan_opening(ground, {5, 0, 5}).size() == 2 &&
        find_fallen(ground, whole_chunk, before).empty());
  BlockCursor cursor(ground);
  const Cell cell = cursor.at({0, 9999, 0});
  const Parts parts = cursor.parts_at({5, 0, 5});
  CHECK(cell.presence == Presence::outside && cell.block == air &&
        parts.end() - parts.begin() == parts.count && is_safe_to_stand(cursor, {9, 0, 9}));
  use(RayResult::Kind::miss, RayResult::Kind::unloaded, cursor.blocks(), parts.boxes);

  Pathfinder finder;
  const Path& path = finder.find(ground, {1, 0, 1}, {3, 0, 1},
                                 PathRules{.height_cells = 2,
                                           .most_drop_cells = 3,
                                           .most_expansions = 99,
                                           .cost = [](BlockId, BlockId) { return 2; }});
  CHECK(path.complete() && path.outcome == Path::Outcome::complete && path.cells.size() == 3 &&
        path.cost == 4);
  use(PathRules::forbidden, Path::Outcome::no_way, Path::Outcome::gave_up);
}

void physics(const Ground& ground) {
  Body body{.position = {9, 0, 9},
            .velocity = {},
            .width_metres = 0.6,
            .height_metres = 1.8,
            .step_metres = 1,
            .jump_metres = 1,
            .grounded = false,
            .penned = false};
  const Gait gait{.walk_speed = 4,
                  .sprint_speed = 7,
                  .sneak_speed = 1,
                  .swim_speed = 2,
                  .fly_speed = 9,
                  .gravity = 30,
                  .climb_speed = 2,
                  .current_speed = 2};
  const StepReport report = step_body(
      ground, body,
      Intent{.east = 1, .south = 0, .jump = false, .sprint = false, .sneak = false, .fly = false},
      gait, 0.01);
  CHECK(body.grounded && !report.bumped && !report.swimming && report.climbed_metres == 0 &&
        has_room(ground, body) && find_room(ground, body, 1) && !body.cells().empty());
  const CollisionBox floor = find_collision_boxes(ground, {{0, -1, 0}, {31, -1, 31}}).at(0);
  CHECK(floor.high.x - floor.low.x == 32);

  Spheres spheres(SpheresConfig{.gravity = 9.81F, .sleep = true, .simd = Simd::best});
  const SphereId id = must(spheres.add(
      Sphere{.position = {20, 5, 20},
             .velocity = {},
             .radius_metres = Sphere::least_radius_metres,
             .material =
                 SphereMaterial{
                     .density = 500, .friction = 0.5F, .bounce = 0, .rolling = 0, .ghostly = false},
             .spin = {},
             .orientation = {1, 0, 0, 0}}));
  spheres.set_velocity(id, {0, -1, 0});
  spheres.wake(whole_chunk);
  for (const Strike& strike : spheres.step(
           ground, 0.01F, std::array{Pusher{.low = {}, .high = {1, 1, 1}, .velocity = {}}})) {
    use(strike.sphere, strike.pusher, strike.speed, strike.momentum);
  }
  const Sphere sphere = spheres.get(id).value();
  CHECK(sphere.position.y < 5 && !sphere.asleep && !sphere.touches_block && !sphere.is_wet &&
        spheres.count() == spheres.awake_count());
  spheres.remove(id);
  use(spheres.hash(), id.index, id.generation, Sphere::most_radius_metres, Sphere::most_speed);
}

void liquids(const Blocks& blocks, Ground& ground) {
  const BlockId water = must(blocks->find("water"));
  ProcessRules rules{
      .liquids = {LiquidRule{.source = water, .reach = 7, .pace_steps = 1, .renews = false}},
      .contact = quench(blocks, {}),
      .falling = {},
      .creeping = {},
      .saplings = {},
      .fertile = {},
      .creep_steps = 200,
      .sapling_steps = 800,
      .effort = 45'000};
  use(Quenching{.liquid = air, .by = air, .source_becomes = air, .flow_becomes = air},
      CreepRule{.turf = air, .soil = air}, ContactRule(), ProcessRules::growing_light,
      SaplingRule{.sapling = air,
                  .tree = TreeMaker(must(make_tree_maker("oak", roles_of(*blocks))))});
  const auto processes = must(Processes::create(blocks, std::move(rules), 1));
  const Chunk before = *ground.chunk_at({});
  const BlockPos spring{20, 0, 20};
  ground.set(spring, water);
  processes->notice(ground, {spring, spring}, before);
  for (const Processes::Work& work : processes->take_changed_work()) {
    processes->forget(work.pos);
    processes->restore(work.pos, work.numbers);
  }
  for (int step = 0; step < 50 && processes->pending() > 0; ++step) {
    processes->step(ground, whole_chunk.grown(1));
  }
  BlockCursor cursor(ground);
  CHECK(liquid_at(cursor, {22.5, 0.1, 20.5}) != air && current_at(cursor, {22, 0, 20}).x > 0);
}

void meshes(const Ground& ground) {
  const LightMap light = find_light(ground, whole_chunk);
  ChunkMesh mesh = mesh_chunk(ground, {}, light);
  const TriangleMesh triangles = triangulate(ground.blocks(), PackedMesh::of(mesh, {}), 2);
  CHECK(triangles.indices.size() == 6 * mesh.groups.total() &&
        mesh.groups.starts[QuadGroups::group(Surface::opaque, Face::east)] == 0);
  const Vertex& vertex = triangles.vertices.at(0);
  use(vertex.position, vertex.normal, vertex.uv, vertex.light, vertex.colour, vertex.openness,
      vertex.texture, vertex.block);
  const Quad& quad = mesh.quads.at(0);
  use(quad.cell(), quad.width(), quad.height(), u_axis_of(quad.face()), v_axis_of(quad.face()),
      quad.is_shaped(), quad.box(), quad.shape, quad.block, quad.occlusion, quad.light,
      Quad::shaped_bit, Quad::make_shape(0, 1, 1, Face::up), QuadGroups::count);
  const FarQuad far{.place = 0, .look = 0};
  use(far.x(), far.y(), far.z(), far.width(), far.height(), far.face(), far.block(), far.sky());

  const auto padded = std::make_unique<PaddedChunk>();
  Neighbourhood around;
  around[{0, 0, 0}] = ground.chunk_at({0, -1, 0});
  gather(ground.blocks(), around, {}, Border::open, *padded, Simd::best);
  mesh_chunk(ground.blocks(), *padded, mesh, Simd::best);
  CHECK(!mesh.quads.empty() && padded->blocks[PaddedChunk::index({0, 31, 0})] != air);
  use(Border::closed, padded->light, PaddedChunk::size, PaddedChunk::strides, PaddedChunk::capacity,
      Neighbourhood::offsets, around.cubes[Neighbourhood::slot({})], LightField());

  VoxelModel model(Box{{}, {}}.grown(3));
  model.fill(model.bounds(), no_colour);
  model.ellipsoid({}, {2, 2, 2}, mix_colours(0, 0xFFFFFF, 0.5F));
  model.rod({}, {0, 3, 0}, 1, 1);
  model.set({}, 2);
  model.recolour([](BlockPos, Colour colour) { return colour; });
  model.mirror_x();
  CHECK(model.at({}) == 2 && !mesh_model(model, 0.1F).indices.empty() &&
        !mesh_boxes(std::array{whole_chunk}, 0.1F, [](BlockPos, Face) { return 0U; }).skin.empty());
  const Camera camera{.position = {},
                      .yaw_degrees = 0,
                      .pitch_degrees = 0,
                      .vertical_view_degrees = 70,
                      .aspect = 1};
  CHECK(Frustum(camera).touches(camera.forward() - camera.right(),
                                camera.forward() + camera.up() * camera.half_height()));
}

void land_and_files(const Blocks& blocks, const Folder& folder) {
  const std::array<std::int32_t, 1> at{5};
  std::array<float, 1> value{9};
  sample_noise(Noise{.seed = parse_seed("1"),
                     .wavelength_cells = 9,
                     .octaves = 1,
                     .gain = 0.5F,
                     .ridged = false},
               NoisePoints{.x = at, .y = {}, .z = at}, value, Simd::best);
  CHECK(value[0] < 2);
  const DioramaRecipe recipe{.seed = 1,
                             .size = {16, 32, DioramaRecipe::least_side},
                             .landscape = Landscape::temperate,
                             .roughness = 0.5,
                             .amplitude = 3,
                             .water_level = -1,
                             .snow_line = 32,
                             .lava_depth = DioramaRecipe::least_lava_depth,
                             .trees = 0,
                             .ores = 1,
                             .caves = DioramaRecipe::least_caves};
  must(check_recipe(recipe));
  const Diorama diorama = must(make_diorama(recipe, roles_of(*blocks)));
  for (const BrokenRule& broken : must(validate_diorama(diorama, roles_of(*blocks)))) {
    use(broken.rule, broken.cell);
  }
  using enum DioramaRule;
  use(known_blocks, gentle_slopes, soil_layers, one_water_level, held_water, no_puddles,
      snow_above_line, bare_snow, rooted_trees, whole_crowns, cave_share, open_caves, no_thin_rock,
      clustered_ores, deep_lava, held_lava, connected, Landscape::alpine, Landscape::desert,
      Landscape::island, recipe.most_amplitude(), DioramaRecipe::most_side,
      DioramaRecipe::most_caves, DioramaRecipe::most_density, diorama.water_level,
      diorama.snow_line, diorama.lava_level);

  const Volume volume = diorama.volume.cut(diorama.volume.tight_box()).turned();
  CHECK(Volume::check_size(Volume::most_cells, 1, 1) &&
        volume.cells[volume.index({})] == volume[volume.box().min] && volume.size.x == 16);
  const Build build = Build::of(*blocks, volume);
  must(replace_file(folder / "a.schem", must(encode_schem(build, &build))));
  CHECK(must(read_build(folder / "a.schem")).counts() ==
        must(parse_build(encode_json(build, {}))).counts());
  const Build dot{.volume = Volume({1, 1, 1}, 1),
                  .palette = {"air", colour_name(parse_colour("#102030").value())},
                  .format = ""};
  CHECK(must(parse_build(must(encode_vox(dot)))).palette == dot.palette);
  CHECK(encode_glb(volume, *blocks,
                   std::array{BlockTexture{.colours = Image(1, 1),
                                           .heights = {},
                                           .blocks = 1,
                                           .shuffled = false,
                                           .tint = Tint::none}}));
  use(Build::most_bytes, Build::most_nesting, Volume::untouched, Tint::grass, Tint::leaves,
      Tint::water);
}

struct Void : Generator {
  Box limits() const override { return whole_chunk; }
  void generate(ChunkPos, std::span<Chunk>) const override {}
  GroundMap ground(ColumnPos) const override { return {.height = {}, .biome = {}}; }
  void sample_far(const FarGrid& grid, std::span<FarSite> sites) const override {
    use(grid.first_x, grid.first_z, grid.stride, grid.count);
    sites[0] = {.height = 0,
                .soil_depth = 1,
                .top = air,
                .soil = air,
                .rock = air,
                .liquid = air,
                .liquid_top = 0,
                .crown = air,
                .trunk = air,
                .crown_bottom = 0,
                .crown_top = 0,
                .beds = {}};
  }
  void sample_climate(const FarGrid&, std::span<Climate> climates) const override {
    climates[0] = {.warmth = 0, .moisture = 0};
  }
  std::string_view biome_name(std::uint8_t) const override { return "void"; }
};

struct Services : EditStore, JobRunner, MeshSink {
  Result<std::vector<ChunkEdits>> read(ColumnPos) const override { return {}; }
  Result<EditSummary> summarize(TilePos) const override { return {}; }
  void write(std::span<const ChunkEdits> chunks) override {
    written.assign(chunks.begin(), chunks.end());
    merge(written.front(), chunks.front());
  }
  const BlockTable* blocks() const override { return nullptr; }
  void submit(Job& job, Urgency) override { job.run(); }
  std::optional<MeshHandle> add(const PackedMesh& mesh) override {
    return mesh.quads.size() + mesh.origin.x + mesh.level;
  }
  void remove(MeshHandle) override {}

  std::vector<ChunkEdits> written;
};

void worlds(const Blocks& blocks) {
  const auto services = std::make_shared<Services>();
  const WorldConfig config{.blocks = blocks,
                           .generator = std::make_shared<Void>(),
                           .store = services,
                           .jobs = services,
                           .simd = Simd::best,
                           .processes = nullptr,
                           .limits = {}};
  must(config.check());
  World world(config);
  World own({.blocks = blocks, .limits = whole_chunk});
  must(own.put({}, Chunk()));
  world.set_mesh_sink(services);
  const ListenerId listener = world.listen_to_chunks(ChunkListener());
  world.stop_listening(listener);
  world.listen_to_edits(EditListener([&](Cause, std::span<const ChunkChange> changes) {
    use(changes[0].pos, changes[0].cells, changes[0].before, changes[0].after,
        changes[0].entities_before, changes[0].entities_after);
    must(own.edit(Cause::remote).apply(encode_changes(world.blocks(), changes)));
    must(own.apply(encode_changes(world.blocks(), changes)));
    use(ChunkMap(world.blocks()).bounds());
  }));
  must(world.load(world.limits(), Readiness::blocks));
  const BlockId lamp = must(blocks->find("lamp"));
  {
    Edit edit = world.edit(Cause::player);
    CHECK(must(edit.fill({{}, {1, 0, 0}}, lamp)) == 2 && edit.set({}, lamp) == 0 &&
          edit.write({5, 5, 5}, Volume({1, 1, 1}, lamp)) == 1 && edit.set_entity({}, "a"));
  }
  CHECK(own.entity_at({}) == "a" && own.entities_in({})->size() == 1 && own.has_edits({}) &&
        must(Volume::read(own, whole_chunk))[{5, 5, 5}] == lamp && own.erase({}));
  const Viewer viewer{.camera = {{9, 9, 30}},
                      .view_metres = Viewer::least_metres,
                      .full_detail_metres = 32,
                      .far_cell_pixels = Viewer::most_cell_pixels,
                      .shadow_metres = shadow_reach_metres,
                      .cull_hidden = true};
  world.set_viewer(viewer, ViewerId{1});
  world.step(whole_chunk);
  CHECK(world.update(std::chrono::microseconds(1)) && world.settle() &&
        world.is_ready(whole_chunk, Readiness::meshed) && world.light_at({})->block[0] == 15);
  const DrawList& list = world.draw_list(1);
  const DrawItem& item = list.items.at(0);
  const Caster& caster = list.casters.at(0);
  const WorldStats stats = world.stats();
  const ChunkReport report = world.inspect({}).value();
  CHECK(report.light == ChunkReport::Stage::current && stats.quads == report.quads &&
        stats.mesh_bytes == report.mesh_bytes && world.cell_at({}).presence == Presence::loaded);
  use(item.mesh, item.origin, item.level, item.facings, item.groups, caster.mesh, caster.groups,
      caster.origin, caster.level, caster.cells, list.drawn, list.outside_frustum,
      list.out_of_sight, stats.chunks, stats.jobs, stats.pending, stats.detail_cuts, stats.waking,
      report.edits, report.world_revision, report.revision, report.incarnation, report.mesh,
      ChunkReport::Stage::missing, ChunkReport::Stage::stale, world.ground_at({}),
      world.chunk_at({}), Cause::process, Readiness::lit, Presence::unloaded,
      Edit::max_entity_bytes, Viewer::most_view_metres, Viewer::most_full_detail_metres,
      Viewer::least_cell_pixels);
  const FarLand land = must(survey_tile(*blocks, world.generator(), world.store(), {1, 0, 0}));
  for (const FarRun& run : land.at(FarLand::index(0, 0))) {
    use(run.bottom, run.top, run.block, run.exact, land.level, land.floor_y, land.runs, land.starts,
        land.relief, FarLand::size);
  }
  world.remove_viewer(1);
  world.trim();

  const std::vector<ChunkEdits> edits =
      must(decode_edits(*blocks, encode_edits(*blocks, services->written)));
  CHECK(edits.at(0).pos == ChunkPos{} && edits[0].cells->get({9, 9, 9}) == unedited &&
        *edits[0].entities == BlockEntities{{0, "a"}} && !edits[0].work);
  const EditRun run = summarize_children({summarize_column(edits)}).at(0);
  use(run.cell, run.bottom, run.top, run.block, run.placed, run.dug);
}

void saving(const Blocks& blocks, const Folder& folder) {
  {
    const auto file = must(WorldFile::open(
        folder / "world", blocks, WorldRecipe{.seed = 1, .generator = "flat", .version = 1}));
    Dimensions dimensions(file, {.blocks = blocks}, {});
    const Vault vault{.ambient = {}, .glow = {}, .low_haze = {}, .high_haze = {}, .haze_metres = 9};
    must(dimensions.add(Dimension{.name = "cellar",
                                  .generator = "flat",
                                  .version = 1,
                                  .make_generator =
                                      [&](const WorldRecipe& recipe) {
                                        return make_generator(recipe, roles_of(*blocks),
                                                              Simd::best);
                                      },
                                  .vault = vault}));
    CHECK(dimensions.all().size() == 1 && dimensions.find("cellar") &&
          must(find_arrival(*must(dimensions.open("cellar")), 0, 0, 64)));
    file->put("key", "value");
    file->write({});
    CHECK(file->save() && !file->trouble() && must(file->get("key")) == "value" &&
          file->back_up(folder / "copy") && WorldFile::is_in_use(folder / "world"));
    CHECK(must(file->dimension(WorldFile::first_dimension, "flat", 1))->recipe() ==
              file->recipe() &&
          file->read({}) && file->summarize({}));
    use(WorldFile::lacks_blocks, vault.view_metres(), air_under(vault),
        make_cell_generator(whole_chunk, [](BlockPos) { return air; }));
  }
  CHECK(back_up_world(folder / "copy", folder / "again") &&
        export_world(folder / "again", folder / "text", OnDamage::fail) &&
        import_world(folder / "text", folder / "new", blocks));
  const WorldReport report = must(check_world(folder / "new"));
  const DimensionReport& cellar = report.dimensions.at(1);
  CHECK(report.damage.empty() && report.blocks.empty() && cellar.name == "cellar" &&
        cellar.recipe.seed == 1);
  use(report.format_version, cellar.edited_chunks, cellar.edited_cells, cellar.block_entities,
      OnDamage::salvage);
}

void drawing(const Blocks& blocks) {
  must(Renderer::probe());
  const auto renderer = must(Renderer::create(RendererConfig{.blocks = blocks,
                                                             .textures = {},
                                                             .window = std::nullopt,
                                                             .mesh_budget_bytes = 1 << 20,
                                                             .validate = false}));
  renderer->set_tints(TintSource([](const FarGrid&, std::span<Tints>) {}));
  const TextureId texture = must(renderer->add_texture(Image(2, 2), true));
  must(renderer->replace_texture(texture, Image(2, 2)));
  const ModelMesh ball = mesh_ball(8, [](const glm::vec3&) { return 0xFF0000U; });
  const ModelId model = must(renderer->add_model(ball));
  const std::array props{Prop{.model = model,
                              .position = {0, 0, -3},
                              .axes = glm::mat3(1),
                              .light = LightLevels(15),
                              .tint = 0xFFFFFF,
                              .gloss = 0,
                              .glow = 1,
                              .layer = Layer::world,
                              .skin = {}}};
  const std::array blobs{
      Blob{.from = {}, .from_radius = 1, .to = {}, .to_radius = 1, .colour = 0, .blend = 0}};
  const std::array figures{Figure{.blobs = blobs,
                                  .position = {0, 0, 9},
                                  .axes = glm::mat3(1),
                                  .light = {},
                                  .layer = Layer::unseen}};
  const std::array decals{Decal{.texture = texture,
                                .corner = {0, 0, 9},
                                .across = {1, 0, 0},
                                .down = {0, -1, 0},
                                .strength = 1}};
  const Atmosphere sky = sky_at_hour(12);
  const Frame frame{.width = 16,
                    .height = 9,
                    .camera = {},
                    .terrain = {},
                    .casters = {},
                    .props = props,
                    .figures = figures,
                    .decals = decals,
                    .atmosphere = sky,
                    .lamp = Lamp{.position = {}, .levels = {}},
                    .effects = Effects::low,
                    .outline = Outline{.cell = {0, 0, 9}, .parts = {}},
                    .overlay = Overlay{.vertices = {}, .indices = {}, .batches = {}},
                    .coverage = false,
                    .tints_levels = false};
  const Rgba middle = must(renderer->capture(frame)).at(8, 4);
  CHECK(middle.r > middle.b && renderer->present(frame));
  const PassTime first = must(renderer->time_passes(frame)).at(0);
  use(first.name, first.seconds, renderer->device_name(), renderer->is_software(),
      renderer->mesh_sink(), colour_of_level(1), Effects::medium, Effects::high, Layer::hands,
      Layer::held, Figure::most_blobs_a_frame,
      Overlay::Vertex{.position = {}, .uv = {}, .colour = {}},
      Overlay::Batch{
          .texture = 0, .first_index = 0, .index_count = 0, .clip_min = {}, .clip_max = {}},
      WindowSurface{.instance_extensions = {}, .create = {}, .vsync = true},
      ModelVertex{.position = {}, .normal = {}, .uv = {}, .colour = 0}, ball.vertices,
      ball.skin_width);
  use(sky.to_light, sky.light, sky.skylight, sky.least_light, sky.glow, sky.zenith, sky.low,
      sky.horizon, sky.aureole, sky.to_sun, sky.sun, sky.to_moon, sky.night, sky.star_degrees,
      sky.cloud_light, sky.cloud_cover, sky.cloud_drift_metres, sky.seconds, sky.haze_metres,
      sky.hazy_in_the_dark, sky.view_metres, sky.water_metres, sky.depth_metres, sky.murk);
}

}  // namespace

int main() try {
  const Folder folder =
      std::filesystem::temp_directory_path() / ("terrapin-api-" + std::to_string(getpid()));
  std::filesystem::create_directory(folder);
  const Blocks blocks = make_blocks();
  Ground ground(*blocks);
  base(folder);
  space(*blocks);
  rays_and_paths(ground);
  physics(ground);
  liquids(blocks, ground);
  meshes(ground);
  land_and_files(blocks, folder);
  worlds(blocks);
  saving(blocks, folder);
  drawing(blocks);
  std::filesystem::remove_all(folder);
} catch (const std::exception& error) {
  std::cerr << "failed: " << error.what() << '\n';
  return 1;
}
