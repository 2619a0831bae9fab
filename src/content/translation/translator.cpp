#include "terrapin/content/translator.hpp"

#include <fnmatch.h>

#include <mutex>

#include "common/words.hpp"
#include "content/translation/mending.hpp"
#include "content/translation/minecraft_writer.hpp"
#include "voxel/checks.hpp"

namespace terrapin {
namespace {

using content::TranslationTable;

std::vector<StandIn> commonest_first(const std::map<std::string, StandIn>& by_name) {
  std::vector<StandIn> all;
  all.reserve(by_name.size());
  for (const auto& [name, stand_in] : by_name) {
    all.push_back(stand_in);
  }
  std::ranges::stable_sort(all, std::greater(), &StandIn::count);
  return all;
}

// The blocks' colours, which take painting them all.
class Paints {
 public:
  Paints(const Content& content, const TranslationTable& table)
      : textures(content.paint_textures()), blocks_(*content.blocks) {
    for (const BlockTexture& texture : textures) {
      means_.push_back(to_rgba({glm::vec3(mean_colour(texture.colours)), 1}));
    }
    const std::array lists{&table.colours, &table.clear_colours, &table.glowing_colours};
    for (const BlockType& type : blocks_.types()) {
      const BlockId block = must(blocks_.find(type.name));
      if (block >= blocks_.first_cube() && type.name != "ball" && type.name != "marbles") {
        by_colour_.emplace(colour_name(colour_of(block)), block);
      }
      for (std::size_t finish = 0; finish < lists.size(); ++finish) {
        if (std::ranges::any_of(*lists[finish], [&](const std::string& pattern) {
              return fnmatch(pattern.c_str(), type.name.c_str(), 0) == 0;
            })) {
          by_finish_[finish].push_back(block);
        }
      }
    }
  }

  // A log goes by its bark, and all else by its top.
  Rgba colour_of(BlockId block) const {
    const Face face = blocks_.value(block, "axis").empty() ? Face::up : Face::east;
    return means_[blocks_.traits(blocks_.default_of(block)).faces[index_of(face)].texture];
  }

  // Our own colours give their blocks back.
  BlockId nearest(Rgba colour, Finish finish) const {
    if (const auto own = by_colour_.find(colour_name(colour)); own != by_colour_.end()) {
      return own->second;
    }
    return std::ranges::min(by_finish_[static_cast<int>(finish)], {}, [&](BlockId block) {
      return content::colour_distance(colour_of(block), colour);
    });
  }

  const std::vector<BlockTexture> textures;

 private:
  const BlockTable& blocks_;
  std::vector<Rgba> means_;  // by texture
  std::array<std::vector<BlockId>, 3> by_finish_;
  std::map<std::string, BlockId> by_colour_;
};

}  // namespace

class Translator::Matcher {
 public:
  /// A file may have thousands of states of one block.
  using Memory = std::map<std::pair<std::string, std::string>, content::NameMatch>;

  Matcher(Content own_content, TranslationTable own_table)
      : own(std::move(own_content)), table(std::move(own_table)) {}

  Match match(const std::string& name, Finish finish, Memory& memory) const {
    if (const std::optional<Rgba> colour = parse_colour(name)) {
      return {paints().nearest(*colour, finish)};
    }
    if (name == "air" || names.find_own(content::without_states(name)) != air) {
      if (const Result<BlockId> block = own.blocks->find(name)) {
        return {*block};
      }
    }
    const std::string lower = lower_case(name);
    const std::string_view bare = content::without_states(lower);
    content::States states = content::parse_states(lower);
    const auto [entry, is_new] =
        memory.try_emplace({std::string(bare), content::NameMatcher::choice_of(states)});
    if (is_new) {
      entry->second = names.match(bare, states);
    }
    content::States all = entry->second.states;
    all.merge(states);
    return {content::with_states(*own.blocks, entry->second.block, bare, std::move(all)),
            entry->second.lacking};
  }

  const Paints& paints() const {
    std::call_once(painted_, [this] { paints_ = std::make_unique<Paints>(own, table); });
    return *paints_;
  }

  const Content own;
  const TranslationTable table;
  const content::NameMatcher names{*own.blocks, table};

 private:
  mutable std::once_flag painted_;
  mutable std::unique_ptr<Paints> paints_;
};

Translator::Translator(std::shared_ptr<const Matcher> matcher) : matcher_(std::move(matcher)) {}

Result<Translator> Translator::create(const Content& content) {
  Result<TranslationTable> table = TranslationTable::builtin();
  if (!table || !content.blocks) {
    return fail(table ? Error{"a translator needs content from Content::load", ErrorKind::invalid}
                      : table.error());
  }
  return Translator(std::make_shared<const Matcher>(content, std::move(*table)));
}

Translator::Match Translator::match(const std::string& name) const {
  Matcher::Memory memory;
  return matcher_->match(name, Finish::plain, memory);
}

Rgba Translator::colour_of(BlockId block) const {
  return matcher_->paints().colour_of(block);
}

const Content& Translator::content() const {
  return matcher_->own;
}

const std::vector<BlockTexture>& Translator::textures() const {
  return matcher_->paints().textures;
}

Translated Translator::to_blocks(Build build) const {
  require_sound(build.volume, build.palette.size());
  const BlockTable& table = *content().blocks;
  const std::vector<std::int64_t> counts = build.counts();
  std::vector<BlockId> blocks(counts.size());
  std::map<std::string, StandIn> lacking;
  Matcher::Memory memory;
  for (std::size_t i = 1; i < counts.size(); ++i) {
    const Match found =
        counts[i] > 0 ? matcher_->match(build.palette[i], build.finish_of(i), memory) : Match();
    blocks[i] = found.block;
    if (!found.lacking.empty()) {
      lacking.try_emplace(found.lacking, StandIn{found.lacking, table.type(found.block).name})
          .first->second.count += counts[i];
    }
  }
  Translated translated{std::move(build.volume), commonest_first(lacking), std::move(build.signs)};
  for (BlockId& cell : translated.volume.cells) {
    cell = blocks[cell];
  }
  const auto is_from = [&](std::string_view game) {
    return std::ranges::any_of(build.palette,
                               [&](const std::string& name) { return name.starts_with(game); });
  };
  if (is_from("legacy:") || is_from("luanti:") || is_from("bedrock:")) {
    content::Mender(table).mend_upper_parts(translated.volume);
  }
  if (is_from("luanti:")) {
    content::Mender(table).join_rails(translated.volume);
  }
  std::erase_if(translated.signs, [&](const SignText& sign) {
    return !translated.volume.box().contains(sign.first) ||
           table.value(translated.volume[sign.first], "mount").empty();
  });
  return translated;
}

Build Translator::to_minecraft(const Volume& volume) const {
  require_sound(volume, content().blocks->size());
  return content::MinecraftWriter(*content().blocks, matcher_->table, matcher_->names)
      .write(volume);
}

std::vector<StandIn> Translator::list_minecraft_stand_ins(const Volume& volume) const {
  const BlockTable& blocks = *content().blocks;
  require_sound(volume, blocks.size());
  std::vector<std::int64_t> counts(blocks.size());
  for (const BlockId cell : volume.cells) {
    ++counts[cell == Volume::untouched ? air : blocks.default_of(cell)];
  }
  content::MinecraftWriter writer(blocks, matcher_->table, matcher_->names);
  std::map<std::string, StandIn> lacking;
  for (BlockId block = 1; block < blocks.size(); ++block) {
    if (counts[block] == 0) {
      continue;
    }
    const std::string theirs =
        fmt::format("minecraft:{}", content::without_states(writer.name_of(block)));
    if (blocks.default_of(match(fmt::format("minecraft:{}", writer.name_of(block))).block) !=
        block) {
      lacking[blocks.name(block)] = {blocks.name(block), theirs, counts[block]};
    }
  }
  return commonest_first(lacking);
}

}  // namespace terrapin
