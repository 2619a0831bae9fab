#include "client/client.hpp"

#include <chrono>
#include <thread>

#include "client/scene/view.hpp"
#include "sim/places.hpp"
#include "sim/settings/settings_file.hpp"

namespace terrapin::game {
namespace {

// After a stall the game goes on from where it was, and does not race to catch up.
constexpr double longest_frame_seconds = 0.5;
constexpr double remember_every_seconds = 5;
constexpr int idle_wait_ms = 250;
constexpr int busy_wait_ms = 30;
constexpr double least_frame_cap = 5;

bool wants_to_stop() {
  SDL_PumpEvents();
  return SDL_HasEvent(SDL_QUIT) == SDL_TRUE ||
         SDL_GetKeyboardState(nullptr)[SDL_SCANCODE_ESCAPE] != 0;
}

}  // namespace

Client::Client(std::unique_ptr<Game>& game, Window& window, std::unique_ptr<Renderer> renderer,
               IconSheet icons, UserFolders folders, ReplyListener on_reply)
    : game_(game),
      window_(window),
      renderer_(std::move(renderer)),
      folders_(std::move(folders)),
      on_reply_(std::move(on_reply)),
      icons_(std::move(icons)) {
  adopt_game();
  quality_.choose(game_->settings, window_.size());
}

Result<std::unique_ptr<Client>> Client::create(std::unique_ptr<Game>& game, Window& window,
                                               UserFolders folders, ReplyListener on_reply) {
  auto renderer = attach_renderer(*game, window.surface(game->settings.vsync), folders.cache);
  Result<IconSheet> icons =
      renderer.and_then([&](const auto& made) { return IconSheet::create(game->content, *made); });
  if (!icons) {
    return fail(icons.error());
  }
  return std::unique_ptr<Client>(new Client(game, window, std::move(*renderer), std::move(*icons),
                                            std::move(folders), std::move(on_reply)));
}

void Client::adopt_game() {
  Game& game = *game_;
  console_.emplace(Console{game,
                           [this](const std::filesystem::path& path) {
                             scene_builder_.shows_hands = false;
                             quality_.choose_for_shot(game_->settings);
                             return shoot(*game_, *renderer_, scene_builder_, path);
                           },
                           wants_to_stop});
  const Result<std::vector<Place>> places = read_places(*game.file);
  const bool is_new = notices.check(places) && places->empty();
  if (is_new) {
    write_places(*game.file,
                 {{"Home", game.dimension().name, cell_of(game.player.body.position), true}});
  }
  hints_.begin(is_new && (pictures_ == 0 || hints_.is_showing()));
  loading_.begin(world_name(game.path));
  details_ = {};
  tools_.put_away();
  detail_cuts_ = 0;
  world_list_.make_current(game.path);
  set_mode(Mode::playing);
}

// The old world is left only once it is saved; and, unless it is to be renamed, once the new one is
// open.
Result<> Client::switch_world(GameOptions options, const std::optional<std::string>& new_name) {
  options.settings = game_->settings;
  options.packs = game_->packs;
  options.allow_shell = game_->terminals.may_start_shells;
  if (!notices.check(game_->save())) {
    return {};
  }
  if (Result<> drawn = draw_curtain(new_name.value_or(world_name(options.world))); !drawn) {
    return drawn;
  }
  if (new_name) {
    const std::filesystem::path path = game_->path;
    close_screens(screens_.size());
    game_.reset();
    const auto renamed = rename_world(path, *new_name);
    options.world = notices.check(renamed) ? *renamed : path;
  }
  Result<std::unique_ptr<Game>> next = Game::open(options);
  if (!notices.check(next)) {
    return game_ ? Result<>() : fail(next.error());
  }
  if (game_) {
    close_screens(screens_.size());
  }
  game_ = std::move(*next);
  game_->set_mesh_sink(renderer_->mesh_sink());
  renderer_->set_tints(climate_tints(game_->climate));
  adopt_game();
  return {};
}

Result<> Client::carry_out_requests() {
  if (std::exchange(requests_.goes_back, false)) {
    close_screens(1);
  }
  if (std::exchange(requests_.resumes, false) || requests_.opens_console) {
    close_screens(screens_.size());
  }
  if (std::exchange(requests_.opens_console, false)) {
    open_console();
  }
  if (requests_.opens) {
    open(std::move(requests_.opens));
  }
  keyboard_.is_open |= std::exchange(ui_.wants_keyboard, false);
  if (!requests_.saves_settings.empty() && !ui_.is_dragging()) {
    notices.check(write_settings(folders_.config / settings_file_name,
                                 std::exchange(requests_.saves_settings, {})));
  }
  if (requests_.opens_world || requests_.renames_world) {
    return switch_world(std::exchange(requests_.opens_world, {}).value_or(GameOptions()),
                        std::exchange(requests_.renames_world, {}));
  }
  return {};
}

MenuContext Client::context(const Press& press, double seconds) {
  return {*game_, *renderer_,    icons_,    world_list_,  controls_.pads, notices,
          tools_, folders_.data, requests_, map_texture_, press,          seconds};
}

bool Client::is_idle() const {
  return !has_focus_ || window_.size().y == 0 || quality_.is_out_of_memory() ||
         (!screens_.empty() && screens_.back()->pauses());
}

bool Client::is_changing() const {
  const WorldStats stats = game_->world().stats();
  return window_.size().y > 0 &&
         (pictures_owed_ > 0 || shows_trouble_ != game_->file->trouble().has_value() ||
          stats.pending > 0 || loading_.is_showing() || controls_.pads.is_steering() ||
          (!screens_.empty() && screens_.back()->is_busy()));
}

// The next frame asks for less. If nothing is less, the game pauses until there is room.
Result<> Client::survive_lack_of_memory(Result<> outcome) {
  if (outcome || !game_ || !renderer_->lacks_memory()) {
    return outcome;
  }
  if (quality_.note_lack_of_memory()) {
    notices.say("GPU memory is short, so the picture's quality has been lowered", true);
  }
  pictures_owed_ = std::max(pictures_owed_, 1);
  SDL_Delay(busy_wait_ms);
  return {};
}

Result<> Client::frame(double seconds) {
  frame_start_ = Watch::now();
  return survive_lack_of_memory(
             handle_events(seconds).and_then([&] { return play_frame(seconds); }))
      .map([&] { text_input_.follow(is_typing()); });
}

Result<> Client::play_frame(double seconds) {
  // A gamepad does not keep the screen awake by itself.
  if (is_idle() != (SDL_IsScreenSaverEnabled() == SDL_TRUE)) {
    is_idle() ? SDL_EnableScreenSaver() : SDL_DisableScreenSaver();
  }
  quality_.choose(game_->settings, window_.size());
  window_.set_warning(quality_.is_out_of_memory() ? "paused until there is GPU memory to draw with"
                                                  : "");
  window_.set_full_screen(game_->settings.full_screen);
  pictures_owed_ += notices.advance(seconds) ? 1 : 0;
  speakers_.follow(*game_, game_->attention.camera(*game_, 1), is_idle());
  if (is_idle()) {
    quality_.note_pause();
    return is_changing() ? draw(seconds) : Result<>();
  }
  notices.check(controls_.advance(*game_, std::min(seconds, longest_frame_seconds),
                                  screens_.empty() && !keyboard_.is_open));
  take_up_sign();
  hints_.advance(std::min(seconds, longest_frame_seconds));
  if (controls_.pads.is_steering()) {
    hints_.note(Action::forward);
  }
  details_.note_frame(seconds);
  unremembered_seconds_ += seconds;
  if (unremembered_seconds_ > remember_every_seconds) {
    unremembered_seconds_ = 0;
    game_->remember_player();
  }
  return draw(seconds);
}

Result<> Client::run() {
  Result<> result = draw_curtain(world_name(game_->path));
  for (Watch::time_point last = Watch::now(); result && !requests_.quits;) {
    if (is_idle()) {
      SDL_WaitEventTimeout(nullptr, is_changing() ? busy_wait_ms : idle_wait_ms);
    }
    if (const double cap = game_->settings.frame_cap; cap > 0) {
      std::this_thread::sleep_until(
          last + std::chrono::duration<double>(1 / std::max(cap, least_frame_cap)));
    }
    // The wait for the display comes before the input is read, so that the picture shows it sooner.
    if (const glm::ivec2 size = window_.size(); !is_idle()) {
      result = survive_lack_of_memory(renderer_->wait_for_window(size.x, size.y));
    }
    const Watch::time_point now = Watch::now();
    result = result.and_then([&] {
      return frame(std::chrono::duration<double>(now - std::exchange(last, now)).count());
    });
  }
  SDL_SetRelativeMouseMode(SDL_FALSE);
  return result;
}

}  // namespace terrapin::game
