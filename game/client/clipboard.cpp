#include "client/clipboard.hpp"

#include "client/build_files.hpp"

namespace terrapin::game {

Clipping Clipping::trimmed(const Piece& piece) {
  const Box tight = piece.volume.tight_box();
  Clipping clipping{{piece.volume.cut(tight), piece.signs}};
  for (auto& [p, text] : clipping.piece.signs) {
    p = p - tight.min;
  }
  return clipping;
}

void Clipping::turn(const BlockTable& blocks) {
  for (auto& [p, text] : piece.signs) {
    p = {piece.volume.size.z - 1 - p.z, p.y, p.x};
  }
  piece.volume = turn_blocks(blocks, piece.volume);
}

Result<> Clipboard::make_translator(const Content& content) {
  return translator_ ? Result<>() : Translator::create(content).map([&](Translator made) {
    translator_.emplace(std::move(made));
  });
}

Result<Clipping> Clipboard::read_file(const Content& content, const std::filesystem::path& path) {
  return read_build(path).and_then([&](Build build) {
    build.volume = build.volume.cut(build.volume.tight_box());
    return make_translator(content).map([&] {
      Translated made = translator_->to_blocks(std::move(build));
      return Clipping{{std::move(made.volume)}, std::move(made.stand_ins)};
    });
  });
}

Result<> Clipboard::write_file(const Content& content, Volume volume,
                               const std::filesystem::path& path) {
  return make_translator(content)
      .and_then([&] {
        return write_build(*translator_, Build::of(*content.blocks, std::move(volume)), path);
      })
      .map([](const std::vector<StandIn>&) {});
}

}  // namespace terrapin::game
