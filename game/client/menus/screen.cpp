#include "client/menus/screen.hpp"

namespace terrapin::game {

std::string title_of(const Client& client) {
  return client.is_remote() ? client.welcome().server : world_name(client.world_path());
}

void run_and_tell(MenuContext& context, std::vector<std::string> words,
                  std::function<void()> on_success) {
  context.client.act(
      actions::RunCommand{std::move(words)},
      [&notices = context.notices, then = std::move(on_success)](const Result<Reply>& reply) {
        if (notices.check(reply)) {
          notices.say(reply->sentence);
          then ? then() : void();
        }
      });
}

}  // namespace terrapin::game
