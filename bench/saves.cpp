// Opening and surveying a Minecraft save that is written from our own land, beside zlib alone.
#include <unistd.h>
#include <zlib.h>

#include <ctime>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <thread>

#include "bench.hpp"
#include "command.hpp"
#include "kept_meshes.hpp"
#include "luanti.hpp"
#include "own_save.hpp"
#include "protocol/wire/open_land.hpp"
#include "single_player.hpp"
#include "terrapin/content/foreign_save.hpp"

namespace terrapin::bench {
namespace {

constexpr int large_save_chunks = 256;  // each way
constexpr int tenth_save_chunks = 81;
constexpr double walking_metres_a_second = 4.5;

std::uintmax_t bytes_under(const std::filesystem::path& folder) {
  std::uintmax_t bytes = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    bytes += entry.is_regular_file() ? entry.file_size() : 0;
  }
  return bytes;
}

// The least of a few tries, in processor seconds of the whole process.
template <class Prepare>
double least_processor_seconds(int tries, Prepare prepare) {
  double least = 1e9;
  for (int i = 0; i < tries; ++i) {
    const auto work = prepare();
    const std::clock_t start = std::clock();
    work();
    least = std::min(least, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  return least;
}

// Reading the files is not counted.
double zlib_seconds(const std::filesystem::path& save, int tries) {
  std::string plain(4 << 20, '\0');
  double total = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(save)) {
    std::string file(entry.path().extension() == ".mca" ? entry.file_size() : 0, '\0');
    std::ifstream(entry.path(), std::ios::binary).read(file.data(), std::ssize(file));
    const auto* bytes = reinterpret_cast<const Bytef*>(file.data());
    const auto unpack_all = [&] {
      for (std::size_t i = 0; i < 4096 && file.size() >= 8192; i += 4) {
        const std::size_t start =
            std::size_t{4096} * (bytes[i] << 16 | bytes[i + 1] << 8 | bytes[i + 2]) + 5;
        if (uLongf size = plain.size(); start > 5 && start < file.size()) {
          uncompress(reinterpret_cast<Bytef*>(plain.data()), &size, bytes + start,
                     file.size() - start);
        }
      }
    };
    total += least_processor_seconds(tries, [&] { return unpack_all; });
  }
  return total;
}

void finish_survey(const ForeignSave& save) {
  while (must(save.survey()) > 0) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

// Each try translates every name anew, and writes the cache.
double survey_ratio(const Content& content, const std::filesystem::path& path,
                    const std::filesystem::path& cache, int tries) {
  return zlib_seconds(path, tries) / least_processor_seconds(tries, [&] {
           std::filesystem::remove_all(cache);
           return [save = must(
                       ForeignSave::open(content, path, {.cache_folder = cache, .threads = 1}))] {
             finish_survey(save);
           };
         });
}

double survey_seconds(const Content& content, const std::filesystem::path& path, int threads) {
  const ForeignSave save = must(ForeignSave::open(content, path, {.threads = threads}));
  return seconds_for([&] { finish_survey(save); });
}

nlohmann::json open_in_own_process(const std::filesystem::path& save,
                                   const std::filesystem::path& cache) {
  return nlohmann::json::parse(output_of(fmt::format(
      "/proc/{}/exe {} '{}' '{}'", getpid(), save_once_flag, save.string(), cache.string())));
}

nlohmann::json measure_size(const Content& content, const std::filesystem::path& folder,
                            int chunks) {
  const std::filesystem::path save = folder / "save";
  const std::filesystem::path cache = folder / "cache";
  write_own_save(content, save, chunks);
  nlohmann::json figures = open_in_own_process(save, cache);
  figures["save_mb"] = static_cast<double>(bytes_under(save)) / 1e6;
  figures["cache_share"] =
      static_cast<double>(bytes_under(cache)) / static_cast<double>(bytes_under(save));
  figures["reopened_s"] = open_in_own_process(save, cache)["whole_view_s"];
  figures["ratio"] = survey_ratio(content, save, cache, 2);
  figures["two_workers"] = survey_seconds(content, save, 1) / survey_seconds(content, save, 2);
  fmt::print(
      "{} m square, {:.0f} MB: underfoot {:.2f} s, whole view {:.1f} s, reopened {:.2f} s, {:.0f} "
      "MiB;\n"
      "  ratio {:.2f}, two workers {:.2f}x, cache {:.1f}% of the save\n",
      16 * chunks, figures["save_mb"].get<double>(), figures["underfoot_s"].get<double>(),
      figures["whole_view_s"].get<double>(), figures["reopened_s"].get<double>(),
      figures["peak_mib"].get<double>(), figures["ratio"].get<double>(),
      figures["two_workers"].get<double>(), 100 * figures["cache_share"].get<double>());
  std::filesystem::remove_all(save);
  std::filesystem::remove_all(cache);
  return figures;
}

// Each folder that has regions in it.
nlohmann::json measure_real_saves(const Content& content, const std::filesystem::path& cache) {
  constexpr int tries = 7;
  nlohmann::json ratios = nlohmann::json::object();
  const char* folder = std::getenv("TERRAPIN_SAVES");
  std::error_code none;
  for (const auto& entry : std::filesystem::directory_iterator(
           folder != nullptr ? folder : SOURCE_FOLDER "/../shared/saves", none)) {
    if (const Result<ForeignSave> save = ForeignSave::open(content, entry.path());
        entry.is_directory() && save && save->format() == "anvil") {
      const double ratio = survey_ratio(content, entry.path(), cache, tries);
      ratios[entry.path().filename().string()] = ratio;
      fmt::print("{}: ratio {:.2f}, {} chunks\n", entry.path().filename().string(), ratio,
                 save->count_chunks());
    }
  }
  return ratios;
}

nlohmann::json compare_maps(const std::filesystem::path& folder) {
  constexpr const char* mapper = "/usr/games/minetestmapper";
  if (!std::filesystem::exists(mapper) || !make_luanti_world(folder / "luanti")) {
    fmt::print("Luanti's server or minetestmapper is not installed, so no maps are compared\n");
    return nullptr;
  }
  const auto least_seconds = [&](const std::string& command) {
    std::vector<double> tries(3);
    std::ranges::generate(tries, [&] {
      return seconds_for([&] {
        if (!output_of(fmt::format("cd '{}' && {} >/dev/null 2>&1 && echo done", folder.string(),
                                   command))
                 .starts_with("done")) {
          throw std::runtime_error("this failed: " + command);
        }
      });
    });
    return std::ranges::min(tries);
  };
  const double theirs = least_seconds(
      fmt::format("{} -i luanti -o theirs.png --colors /usr/share/minetest/colors.txt", mapper));
  const double ours = least_seconds(fmt::format(
      "XDG_CACHE_HOME=$PWD/none '{}' map --base luanti -o ours.png --center 480,-480 --radius 520 "
      "--size 1040x1040",
      (std::filesystem::read_symlink("/proc/self/exe").parent_path() / "terrapin").string()));
  fmt::print("a map of 1 km of Luanti, a metre a pixel: {:.2f} s; minetestmapper {:.2f} s\n", ours,
             theirs);
  return {{"ours_s", ours}, {"minetestmapper_s", theirs}};
}

}  // namespace

// As a window does, but for drawing; the viewer walks all the while.
void save_once(const char* save, const char* cache) {
  const auto start = std::chrono::steady_clock::now();
  const auto elapsed = [&] {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  const game::SinglePlayer game = must(game::SinglePlayer::open(
      {.base = save, .save = {.cache_folder = cache}, .waits_for_land = false}));
  game::wire::ClimateMap::sample(*game.client->climate(),
                                 {});  // as the renderer does for its tints
  game.client->set_mesh_sink(std::make_shared<KeptMeshes>());
  const World& world = world_of(game);
  const glm::dvec3 feet = game.player().body.position;
  double underfoot = 0;
  double longest_update = 0;
  for (bool is_whole = false; !is_whole;
       std::this_thread::sleep_for(std::chrono::milliseconds(8))) {
    teleport(game.player(), feet + glm::dvec3(walking_metres_a_second * elapsed(), 0, 0));
    game.client->receive();
    look_out(*game.client, 16.0 / 9);
    longest_update =
        std::max(longest_update, seconds_for([&] { must(game.client->update_land()); }));
    if (underfoot == 0 &&
        world.is_ready(Box{cell_of(feet), cell_of(feet)}.grown(2), Readiness::meshed) &&
        game.client->land().draw_list().drawn[0] > 0) {
      underfoot = elapsed();
    }
    is_whole = world.stats().pending == 0 && world.stats().jobs == 0;
    if (elapsed() > 600) {
      throw std::runtime_error("the view was never whole");
    }
  }
  fmt::print("{}\n", nlohmann::json{{"underfoot_s", underfoot},
                                    {"whole_view_s", elapsed()},
                                    {"longest_update_ms", 1000 * longest_update},
                                    {"peak_mib", peak_mebibytes()}}
                         .dump());
}

void saves() {
  std::string folder = std::filesystem::temp_directory_path() / "terrapin-saves-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) {
    throw std::runtime_error("cannot make a folder for the saves");
  }
  const Content content = must(Content::load());
  const nlohmann::json tenth = measure_size(content, folder, tenth_save_chunks);
  nlohmann::json figures = measure_size(content, folder, large_save_chunks);
  figures["benchmark"] = "saves";
  figures["tenth"] = tenth;
  figures["real_ratios"] = measure_real_saves(content, std::filesystem::path(folder) / "cache");
  figures["map"] = compare_maps(folder);
  std::filesystem::remove_all(folder);
  fmt::print("{}\n", figures.dump());
}

}  // namespace terrapin::bench
