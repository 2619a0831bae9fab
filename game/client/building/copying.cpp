#include "client/building/copying.hpp"

#include <fmt/format.h>
#include "client/building/build_files.hpp"
#include "platform/text.hpp"
#include "rules/building/pieces.hpp"

namespace terrapin::game {
namespace {

Reply with_stand_ins(Reply reply, std::span<const StandIn> stand_ins) {
  reply.sentence += stand_ins.empty() ? "" : ", with " + describe(stand_ins, 3);
  reply.fields.push_back({"stand_ins", list_stand_ins(stand_ins)});
  return reply;
}

}  // namespace

Plan plan_copy(Client& client, const Box& box) {
  const auto keep = [&client](const Answer& answer) -> Result<Reply> {
    Piece piece = cut_piece(answer.piece, answer.piece.volume.tight_box());
    if (piece.volume.cells.empty()) {
      return fail("there is only air in that box");
    }
    const BlockPos size = piece.volume.size;
    const Result<> kept = client.clipboard.put(client.content(), {std::move(piece)});
    return Reply{fmt::format("Copied {}{}", size_text(size),
                             kept ? "" : ", but only until you quit: " + kept.error().message),
                 {{"size", size}}};
  };
  return Request{actions::Read{box}, keep};
}

Plan plan_paste(Clipping clipping, BlockPos corner, bool with_air) {
  auto add_details = [size = clipping.piece.volume.size,
                      stand_ins = std::move(clipping.stand_ins)](Answer answer) {
    answer.reply.fields.push_back({"size", size});
    return with_stand_ins(std::move(answer.reply), stand_ins);
  };
  return Request{actions::Paste{std::move(clipping.piece), corner, with_air},
                 std::move(add_details)};
}

Result<Plan> plan_export(Client& client, const Box& box, const std::filesystem::path& path) {
  const auto write = [&client, box, path](Answer answer) {
    return client.clipboard.write_file(client.content(), std::move(answer.piece), path)
        .map([&](const std::vector<StandIn>& stand_ins) {
          const Reply reply{
              fmt::format("Exported {} to {}", size_text(size_of(box)), path.string()),
              {{"file", path.string()}, {"size", size_of(box)}}};
          return stand_ins.empty() ? reply : with_stand_ins(reply, stand_ins);
        });
  };
  const std::string ending = lower_case(path.extension().string());
  return check_build_path(path)
      .and_then([&] {
        return ending == ".json" || ending == ".schem" ? check_export_size(size_of(box))
                                                       : Result<>();
      })
      .map([&] {
        return Plan(Request{actions::Read{box}, write});
      });
}

}  // namespace terrapin::game
