// Copying, pasting and exporting, for the console and the build tools alike. The server has the
// blocks, and the client has the clipboard and the files.
#pragma once

#include "client/client.hpp"

namespace terrapin::game {

Plan plan_copy(Client& client, const Box& box);
Plan plan_paste(Clipping clipping, BlockPos corner, bool with_air);
[[nodiscard]] Result<Plan> plan_export(Client& client, const Box& box,
                                       const std::filesystem::path& path);

}  // namespace terrapin::game
