#include "client/audio/speakers.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <glm/geometric.hpp>

#include "terrapin/voxel/liquid.hpp"

namespace terrapin::game {
namespace {

constexpr double windiest_height_metres = 900;
constexpr double windiest_speed = 60;

// ALSA prints a page of complaints where there is no card, and cannot be told not to through SDL.
class Hush {
 public:
  Hush() {
    if (const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC); nowhere >= 0) {
      dup2(nowhere, STDERR_FILENO);
      close(nowhere);
    }
  }
  ~Hush() {
    dup2(saved_, STDERR_FILENO);
    close(saved_);
  }
  Hush(const Hush&) = delete;
  Hush& operator=(const Hush&) = delete;

 private:
  int saved_ = dup(STDERR_FILENO);
};

// It blows where the sky is open, harder with height, and past one who goes fast.
float wind_at(const Client& client, const glm::dvec3& ears) {
  const double open =
      client.vault()
          ? 0.5
          : client.world().light_at(cell_of(ears)).value_or(open_sky).sky / double{max_light};
  const double rush = glm::length(client.player().body.velocity) / windiest_speed;
  return static_cast<float>(std::min(
      open * open * (0.12 + std::max(ears.y, 0.0) / windiest_height_metres) + rush * rush, 1.0));
}

}  // namespace

Speakers::Speakers() {
  const SDL_AudioSpec wanted{.freq = samples_a_second,
                             .format = AUDIO_F32SYS,
                             .channels = 2,
                             .samples = 1024,
                             .callback =
                                 [](void* own, Uint8* bytes, int count) {
                                   static_cast<Speakers*>(own)->mixer_->render(
                                       {reinterpret_cast<float*>(bytes), count / sizeof(float)});
                                 },
                             .userdata = this};
  const Hush hush;
  device_ = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0
                ? SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0)
                : 0;
  if (device_ != 0) {
    mixer_.emplace().volume = 0;
    SDL_PauseAudioDevice(device_, 0);
  }
}

Speakers::~Speakers() {
  if (device_ != 0) {
    SDL_CloseAudioDevice(device_);
  }
}

void Speakers::follow(Client& client, const Camera& ears, bool is_idle) {
  const std::span<const SoundEvent> sounds = client.take_sounds();
  if (!mixer_) {
    return;
  }
  BlockCursor cursor(client.world());
  SDL_LockAudioDevice(device_);
  mixer_->volume = is_idle ? 0 : static_cast<float>(client.preferences.volume);
  mixer_->is_muffled = liquid_at(cursor, ears.position) != air;
  mixer_->wind = mixer_->is_muffled ? 0.1F : wind_at(client, ears.position);
  for (const SoundEvent& sound : sounds) {
    mixer_->play(sound, ears);
  }
  SDL_UnlockAudioDevice(device_);
}

}  // namespace terrapin::game
