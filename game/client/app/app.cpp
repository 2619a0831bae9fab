#include "client/app/app.hpp"

#include <thread>
#include "client/camera.hpp"
#include "client/scene/view.hpp"
#include "client/settings/settings_file.hpp"

namespace terrapin::game {
namespace {

// After a stall the game goes on from where it was, and does not race to catch up.
constexpr double longest_frame_seconds = 0.5;
constexpr int idle_wait_ms = 250;
constexpr int busy_wait_ms = 30;
constexpr int shared_wait_ms = 15;
constexpr double least_frame_cap = 5;

bool wants_to_stop() {
  SDL_PumpEvents();
  return SDL_HasEvent(SDL_QUIT) == SDL_TRUE ||
         SDL_GetKeyboardState(nullptr)[SDL_SCANCODE_ESCAPE] != 0;
}

// A mouse may report a thousand times a second, and a menu is laid out for each event.
void merge_following_motions(SDL_Event& event) {
  SDL_Event next;
  while (event.type == SDL_MOUSEMOTION &&
         SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) == 1 &&
         next.type == SDL_MOUSEMOTION && next.motion.state == event.motion.state) {
    SDL_PeepEvents(&next, 1, SDL_GETEVENT, SDL_MOUSEMOTION, SDL_MOUSEMOTION);
    next.motion.xrel += event.motion.xrel;
    next.motion.yrel += event.motion.yrel;
    event = next;
  }
}

}  // namespace

App::App(std::unique_ptr<Client> client, Window& window, std::unique_ptr<Renderer> renderer,
         IconSheet icons, AppOptions options)
    : window_(window),
      renderer_(std::move(renderer)),
      client_(std::move(client)),
      packs_(client_->welcome().packs),
      own_rules_(options.own_rules),
      open_world_(std::move(options.open_world)),
      on_reply_(std::move(options.on_reply)),
      take_note_(std::move(options.take_note)),
      interface_(
          *renderer_, std::move(icons), std::move(options.folders),
          [this](const SDL_Event& event) { return router_ && router_->may_start_typing(event); }) {
  adopt_client();
  painter_.quality.choose(client_->preferences, window_.size());
}

Result<std::unique_ptr<App>> App::create(std::unique_ptr<Client> client, Window& window,
                                         AppOptions options) {
  auto renderer =
      attach_renderer(*client, window.surface(client->preferences.vsync), options.folders.cache);
  if (!renderer) {
    return fail(renderer.error());
  }
  Result<IconSheet> icons = IconSheet::create(client->content(), **renderer);
  if (!icons) {
    return fail(icons.error());
  }
  return std::make_unique<App>(std::move(client), window, std::move(*renderer), std::move(*icons),
                               std::move(options));
}

void App::adopt_client() {
  Client& client = *client_;
  console_.emplace(client);
  console_->take_shot = [this](const std::filesystem::path& path) {
    return painter_.take_shot(*client_, path);
  };
  client.is_interrupted = wants_to_stop;
  client.clipboard.keep_in(interface_.folders.data);
  router_.emplace(*console_, interface_, window_, on_reply_);
  const bool is_new = interface_.notices.check(client.places()) && client.places()->empty();
  if (is_new) {
    client.set_places({{"Home", client.dimension(), cell_of(client.player().body.position), true}});
  }
  interface_.hints.begin(is_new && (painter_.pictures() == 0 || interface_.hints.is_showing()));
  painter_.begin(title_of(client));
  interface_.tools.put_away();
  interface_.worlds.make_current(client.world_path());
  interface_.set_mode(Interface::Mode::playing);
}

// A server's game rules stay behind.
Settings App::own_settings() {
  own_rules_ = client_->is_remote() ? own_rules_ : client_->state().rules;
  return {client_->preferences, own_rules_};
}

void App::close_world() {
  interface_.close_screens();
  router_.reset();
  console_.reset();
  client_.reset();
}

void App::move_to(std::unique_ptr<Client> next) {
  if (next->welcome().packs != packs_) {
    next_client_ = std::move(next);
    interface_.requests.quits = true;
    return;
  }
  close_world();
  client_ = std::move(next);
  client_->set_mesh_sink(renderer_->mesh_sink());
  renderer_->set_tints(climate_tints(client_->climate()));
  adopt_client();
}

// Any guests here are served until the other server has let the player in.
Result<> App::join(const KnownServer& server) {
  if (!interface_.notices.check(save())) {
    return {};
  }
  painter_.save_world_picture(*client_);
  return survive_lack_of_memory(painter_.draw_curtain(*client_, server.invitation.address.text()))
      .map([&] {
        const KnownServers servers(interface_.folders);
        Result<std::unique_ptr<Client>> next = servers.join(server, own_settings(), [this] {
          client_->poll();
          return wants_to_stop();
        });
        if (interface_.notices.check(next)) {
          interface_.notices.check(servers.remember(server));
          move_to(std::move(*next));
        }
      });
}

// The old world is left only once it is saved; and, unless it is to be renamed, once the new one is
// open.
Result<> App::switch_world(WorldChoice choice, const std::optional<std::string>& new_name) {
  Notices& notices = interface_.notices;
  const Settings settings = own_settings();
  if (!notices.check(save())) {
    return {};
  }
  if (Result<> drawn = survive_lack_of_memory(
          painter_.draw_curtain(*client_, new_name.value_or(world_name(choice.world))));
      !drawn) {
    return drawn;
  }
  if (new_name) {
    const std::filesystem::path path = client_->world_path();
    close_world();
    const auto renamed = interface_.worlds.rename(path, *new_name);
    choice.world = notices.check(renamed) ? *renamed : path;
  }
  Result<std::unique_ptr<Client>> next = open_world_(choice, settings);
  if (!notices.check(next)) {
    return client_ ? Result<>() : fail(next.error());
  }
  packs_ = client_ ? packs_ : (*next)->welcome().packs;  // a world that was renamed has the same
  move_to(std::move(*next));
  return {};
}

Result<> App::carry_out_requests() {
  MenuRequests& requests = interface_.requests;
  if (std::exchange(requests.goes_back, false)) {
    interface_.go_back();
  }
  if (std::exchange(requests.resumes, false) || requests.opens_console || requests.opens_chat) {
    interface_.close_screens();
  }
  if (std::exchange(requests.opens_console, false)) {
    interface_.open_console();
  }
  if (std::exchange(requests.opens_chat, false)) {
    interface_.set_mode(Interface::Mode::chatting);
  }
  if (std::exchange(requests.takes_world_picture, false)) {
    painter_.save_world_picture(*client_);
  }
  if (requests.opens) {
    interface_.open(*client_, std::move(requests.opens));
  }
  interface_.keyboard.is_open |= std::exchange(interface_.ui.wants_keyboard, false);
  if (!requests.saves_settings.empty() && !interface_.ui.is_dragging()) {
    interface_.notices.check(write_settings(interface_.folders.config / settings_file_name,
                                            std::exchange(requests.saves_settings, {})));
  }
  if (requests.joins) {
    return join(*std::exchange(requests.joins, {}));
  }
  if (requests.opens_world || requests.renames_world) {
    return switch_world(std::exchange(requests.opens_world, {}).value_or(WorldChoice()),
                        std::exchange(requests.renames_world, {}));
  }
  return {};
}

Result<> App::handle_events(double seconds) {
  Result<> handled;
  for (SDL_Event event; handled && SDL_PollEvent(&event) != 0;) {
    merge_following_motions(event);
    handled = router_->handle(event).and_then([&] { return carry_out_requests(); });
  }
  return handled.and_then([&] { return router_->repeat_pad(seconds); }).and_then([&] {
    return carry_out_requests();
  });
}

void App::tell_news() {
  if (const std::optional<std::string> note = take_note_()) {
    interface_.notices.say(*note);
  }
  interface_.notices.check(client_->take_failure());
  if (const std::string message = client_->take_message(); !message.empty()) {
    interface_.notices.say(message);
  }
}

bool App::is_idle() const {
  return !interface_.has_focus || window_.size().y == 0 || painter_.quality.is_out_of_memory() ||
         interface_.is_paused_by_menu();
}

bool App::is_changing() const {
  const Screen* screen = interface_.screen();
  return window_.size().y > 0 &&
         (interface_.pictures_owed > 0 || painter_.is_changing(*client_) || client_->is_waiting() ||
          interface_.controls.pads.is_steering() || (screen != nullptr && screen->is_busy()));
}

// The next frame asks for less. If nothing is less, the game pauses until there is room.
Result<> App::survive_lack_of_memory(Result<> outcome) {
  if (outcome || !client_ || !renderer_->lacks_memory()) {
    return outcome;
  }
  if (painter_.quality.note_lack_of_memory()) {
    interface_.notices.say("GPU memory is short, so the picture's quality has been lowered", true);
  }
  interface_.pictures_owed = std::max(interface_.pictures_owed, 1);
  SDL_Delay(busy_wait_ms);
  return {};
}

Result<> App::frame(double seconds) {
  const Watch::time_point start = Watch::now();
  if (client_->is_waiting()) {
    interface_.pictures_owed =
        std::max(interface_.pictures_owed, 2);  // to show the answer, and then to close its menu
  }
  client_->poll();
  client_->run_queued();
  return survive_lack_of_memory(
             handle_events(seconds).and_then([&] { return play_frame(seconds, start); }))
      .map([&] { interface_.text_input.follow(interface_.is_typing(*client_)); });
}

Result<> App::play_frame(double seconds, Watch::time_point start) {
  Client& client = *client_;
  // A gamepad does not keep the screen awake by itself.
  if (is_idle() != (SDL_IsScreenSaverEnabled() == SDL_TRUE)) {
    is_idle() ? SDL_EnableScreenSaver() : SDL_DisableScreenSaver();
  }
  painter_.quality.choose(client.preferences, window_.size());
  window_.set_warning(
      painter_.quality.is_out_of_memory() ? "paused until there is GPU memory to draw with" : "");
  window_.set_full_screen(client.preferences.full_screen);
  tell_news();
  interface_.pictures_owed += interface_.notices.advance(seconds) ? 1 : 0;
  speakers_.follow(client, camera_of(client), is_idle());
  const double played_seconds = std::min(seconds, longest_frame_seconds);
  if (is_idle() && client.state().is_shared) {
    interface_.notices.check(interface_.controls.advance(client, played_seconds, false));
    interface_.notices.check(client.update_land());
  }
  if (is_idle()) {
    painter_.quality.note_pause();
    return is_changing() ? painter_.draw(*console_, seconds, start) : Result<>();
  }
  interface_.notices.check(interface_.controls.advance(
      client, played_seconds, interface_.screen() == nullptr && !interface_.keyboard.is_open));
  interface_.take_up_sign(client);
  interface_.tools.in_hand.advance(client, interface_.controls.holds_lent_place(), played_seconds);
  interface_.hints.advance(played_seconds);
  if (interface_.controls.pads.is_steering()) {
    interface_.hints.note(Control::forward);
  }
  painter_.note_played_frame(seconds);
  return painter_.draw(*console_, seconds, start);
}

Result<> App::save() {
  client_->finish_queued();
  return client_->save();
}

Result<> App::run() {
  Result<> result = survive_lack_of_memory(painter_.draw_curtain(*client_, title_of(*client_)));
  for (Watch::time_point last = Watch::now(); result && !interface_.requests.quits;) {
    if (is_idle()) {
      const int wait_ms = is_changing() ? busy_wait_ms : idle_wait_ms;
      SDL_WaitEventTimeout(nullptr, client_->state().is_shared ? shared_wait_ms : wait_ms);
    }
    if (const double cap = client_->preferences.frame_cap; cap > 0) {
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
  if (result) {
    painter_.save_world_picture(*client_);
  }
  return result;
}

}  // namespace terrapin::game
