#include "client/building/clipboard.hpp"

#include <fmt/format.h>
#include "client/building/build_files.hpp"
#include "platform/user_files.hpp"
#include "rules/signs.hpp"
#include "terrapin/base/files.hpp"

namespace terrapin::game {

void Clipboard::keep_in(const std::filesystem::path& folder) {
  file_ = folder.empty() ? folder : folder / "clipboard.json";
}

Result<> Clipboard::put(const Content& content, Clipping clipping) {
  const Piece& piece = clipping_.emplace(std::move(clipping)).piece;
  if (file_.empty()) {
    return {};
  }
  if (std::error_code ignored; piece.volume.cells.size() > most_kept_cells) {
    std::filesystem::remove(file_, ignored);
    return fail(ErrorKind::too_large, fmt::format("it has more than {} cells", most_kept_cells));
  }
  return make_folder(file_.parent_path()).and_then([&] {
    return replace_file(file_, encode_json(build_of(*content.blocks, piece)));
  });
}

Result<const Clipping*> Clipboard::get(const Content& content) {
  if (std::error_code ignored; clipping_ || !std::filesystem::exists(file_, ignored)) {
    return clipping_ ? &*clipping_ : nullptr;
  }
  return read_file(content, file_).map([&](Clipping kept) -> const Clipping* {
    return &clipping_.emplace(std::move(kept));
  });
}

Result<> Clipboard::make_translator(const Content& content) {
  return translator_ ? Result<>() : Translator::create(content).map([&](Translator made) {
    translator_.emplace(std::move(made));
  });
}

Result<Clipping> Clipboard::read_file(const Content& content, const std::filesystem::path& path) {
  return read_build(path).and_then([&](Build build) {
    return make_translator(content).map([&] {
      const Box tight = build.volume.tight_box();
      Translated made = translator_->to_blocks(cut_build(std::move(build), tight));
      for (auto& [cell, text] : made.signs) {
        text = fit_sign_text(text);
      }
      return Clipping{{std::move(made.volume), std::move(made.signs)}, std::move(made.stand_ins)};
    });
  });
}

Result<std::vector<StandIn>> Clipboard::write_file(const Content& content, Piece piece,
                                                   const std::filesystem::path& path) {
  return make_translator(content).and_then(
      [&] { return write_build(*translator_, build_of(*content.blocks, std::move(piece)), path); });
}

}  // namespace terrapin::game
