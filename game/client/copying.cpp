#include "client/copying.hpp"

#include <fmt/format.h>
#include "client/build_files.hpp"

namespace terrapin::game {

Plan plan_copy(Client& client, const Box& box) {
  return Request{actions::Read{box}, [&client](const Answer& answer) -> Result<Reply> {
                   Clipping clipping = Clipping::trimmed(answer.piece);
                   if (clipping.piece.volume.cells.empty()) {
                     return fail("there is only air in that box");
                   }
                   const BlockPos size =
                       client.clipboard.clipping.emplace(std::move(clipping)).piece.volume.size;
                   return Reply{"Copied " + size_text(size), {{"size", size}}};
                 }};
}

Plan plan_paste(Clipping clipping, BlockPos corner) {
  auto add_details = [size = clipping.piece.volume.size,
                      stand_ins = std::move(clipping.stand_ins)](Answer answer) {
    Reply reply = std::move(answer.reply);
    reply.sentence += stand_ins.empty() ? "" : ", with " + describe(stand_ins, 3);
    reply.fields.push_back({"size", size});
    reply.fields.push_back({"stand_ins", list_stand_ins(stand_ins)});
    return reply;
  };
  return Request{actions::Paste{std::move(clipping.piece), corner}, std::move(add_details)};
}

Result<Plan> plan_export(Client& client, const Box& box, const std::filesystem::path& path) {
  if (const Result<> writable = check_build_path(path); !writable) {
    return fail(writable.error());
  }
  return Request{
      actions::Read{box}, [&client, box, path](Answer answer) {
        return client.clipboard.write_file(client.content(), std::move(answer.piece.volume), path)
            .map([&] {
              return Reply{fmt::format("Exported {} to {}", size_text(size_of(box)), path.string()),
                           {{"file", path.string()}, {"size", size_of(box)}}};
            });
      }};
}

}  // namespace terrapin::game
