#include "client/menus/map_picture.hpp"

namespace terrapin::game {

Result<> MapPicture::follow(const MapArea& wanted, Renderer& renderer,
                            std::optional<TextureId>& texture) {
  if (is_done_.exchange(false)) {
    painter_.join();
    Result<> sent = image_.and_then([&](const Image& image) {
      return texture ? renderer.replace_texture(*texture, image)
                     : renderer.add_texture(image).map([&](TextureId added) { texture = added; });
    });
    if (!sent) {
      return sent;
    }
    shown_ = begun_;
  }
  constexpr std::chrono::seconds least_redrawing_interval(2);
  const auto now = std::chrono::steady_clock::now();
  if (!is_busy() &&
      (begun_ != wanted || (is_outdated_ && now > begun_at_ + least_redrawing_interval))) {
    MapArea rough = wanted;  // comes first, and at once
    rough.size = wanted.size / 5 + 1;
    begun_ = begun_ == rough || begun_ == wanted ? wanted : rough;
    begun_at_ = now;
    is_outdated_ = false;
    progress_ = 0;
    painter_ = std::jthread([this, area = *begun_](const std::stop_token& stop) {
      image_ = draw_map(
          source_, area, [this](double share) { progress_ = share; }, stop);
      is_done_ = true;
    });
  }
  return {};
}

}  // namespace terrapin::game
