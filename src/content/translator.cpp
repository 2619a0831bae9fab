#include "terrapin/content/translator.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include <bit>
#include <glm/geometric.hpp>
#include <glm/gtc/color_space.hpp>
#include <glm/mat3x3.hpp>
#include <unordered_map>

#include "common/words.hpp"
#include "content/states.hpp"
#include "content/translation_table.hpp"
#include "voxel/checks.hpp"

namespace terrapin {
namespace {

using Text = std::string_view;
using content::number_in;
using content::parse_states;
using content::States;
using content::TranslationTable;

// Björn Ottosson's space, in which equal distances look about equal.
glm::vec3 oklab(Rgba colour) {
  const glm::vec3 linear =
      glm::convertSRGBToLinear(glm::vec3(colour.r, colour.g, colour.b) / 255.0F);
  const glm::vec3 cones = linear * glm::mat3(0.41222, 0.53633, 0.05145, 0.21190, 0.68070, 0.10740,
                                             0.08830, 0.28172, 0.62998);
  return glm::pow(cones, glm::vec3(1 / 3.0F)) * glm::mat3(0.21045, 0.79362, -0.00407, 1.97800,
                                                          -2.42859, 0.45059, 0.02590, 0.78277,
                                                          -0.80868);
}

std::string bare(Text name) {
  return std::string(name.substr(0, name.find('[')));
}

std::string replaced(Text text, Text from, Text to) {
  const std::size_t at = text.find(from);
  return at == Text::npos
             ? std::string(text)
             : fmt::format("{}{}{}", text.substr(0, at), to, text.substr(at + from.size()));
}

// Only whole words are replaced.
std::string reworded(Text name, const TranslationTable::Pairs& words, bool backward) {
  std::string text = fmt::format("_{}_", name);
  for (const auto& [theirs, ours] : words) {
    text = replaced(text, fmt::format("_{}_", backward ? ours : theirs),
                    fmt::format("_{}_", backward ? theirs : ours));
  }
  return text.substr(1, text.size() - 2);
}

bool has_phrase(Text padded_name, Text phrases) {
  return phrases.empty() || std::ranges::any_of(split(phrases, '|'), [&](Text phrase) {
           return padded_name.find(fmt::format("_{}_", phrase)) != Text::npos;
         });
}

}  // namespace

class Translator::Matcher {
 public:
  Matcher(const Content& own, TranslationTable table);

  Match match(const std::string& name) const;
  Rgba colour_of(BlockId block) const;
  std::string minecraft_name(const std::string& own) const {
    const auto listed = table_.minecraft.find(own);
    return listed != table_.minecraft.end() ? listed->second : reworded(own, table_.words, true);
  }
  const Content& own_content() const { return content_; }
  const std::vector<BlockTexture>& textures() const { return textures_; }

 private:
  BlockId find(Text name) const;
  BlockId nearest(Rgba colour) const;
  std::string modernise(Text legacy_name) const;
  BlockId find_like(Text phrase, bool is_luantis) const;

  Content content_;
  std::vector<BlockTexture> textures_;
  TranslationTable table_;
  std::vector<glm::vec4> mean_colours_;                // by texture
  std::vector<std::pair<BlockId, glm::vec3>> paints_;  // with their colours in Oklab
  std::map<std::string, BlockId> by_colour_;
};

Translator::Matcher::Matcher(const Content& own, TranslationTable table)
    : content_(own), textures_(own.paint_textures()), table_(std::move(table)) {
  for (const BlockTexture& texture : textures_) {
    mean_colours_.push_back(mean_colour(texture.colours));
  }
  for (const BlockType& type : content_.blocks->types()) {
    const BlockId block = find(type.name);
    if (block >= content_.blocks->first_cube()) {
      by_colour_.emplace(colour_name(colour_of(block)), block);
    }
    if (std::ranges::any_of(split(table_.colours, ' '), [&](Text pattern) {
          return fnmatch(std::string(pattern).c_str(), type.name.c_str(), 0) == 0;
        })) {
      paints_.emplace_back(block, oklab(colour_of(block)));
    }
  }
}

// A log goes by its bark, and all else by its top.
Rgba Translator::Matcher::colour_of(BlockId block) const {
  const BlockTable& blocks = *content_.blocks;
  const Face face = blocks.value(block, "axis").empty() ? Face::up : Face::east;
  return to_rgba(
      {glm::vec3(
           mean_colours_[blocks.traits(blocks.default_of(block)).faces[index_of(face)].texture]),
       1});
}

BlockId Translator::Matcher::find(Text name) const {
  const bool is_thrown =
      bare(name) == "ball" || bare(name) == "marbles";  // held as blocks, but never placed
  return is_thrown ? air : content_.blocks->find(name).value_or(air);
}

// Our own colours give their blocks back.
BlockId Translator::Matcher::nearest(Rgba colour) const {
  if (const auto own = by_colour_.find(colour_name(colour)); own != by_colour_.end()) {
    return own->second;
  }
  return std::ranges::min(paints_, {},
                          [wanted = oklab(colour)](const auto& paint) {
                            return glm::distance(paint.second, wanted);
                          })
      .first;
}

std::string Translator::Matcher::modernise(Text legacy_name) const {
  const auto entry =
      table_.legacy.find(std::to_string(number_in(legacy_name.substr(legacy_name.find(':') + 1))));
  if (entry == table_.legacy.end()) {
    return bare(legacy_name);
  }
  const std::size_t data = number_in(parse_states(legacy_name)["data"]);
  const std::vector<Text> names = split(entry->second, ' ');
  const std::size_t index = data & (std::bit_ceil(names.size()) - 1);
  return "minecraft:" + replaced(names[index < names.size() ? index : 0], "*",
                                 split(table_.legacy.at("dyes"), ' ').at(data % 16));
}

BlockId Translator::Matcher::find_like(Text phrase, bool is_luantis) const {
  std::string padded = fmt::format("_{}_$_", phrase);
  std::ranges::replace_if(
      padded, [](char c) { return c == ':' || c == ' '; }, '_');
  // Luanti's names run words together, and its wood is planks.
  for (const Text word :
       is_luantis ? split("wood tree leaves sapling", ' ') : std::vector<Text>()) {
    padded = replaced(padded, word, fmt::format("_{}_", word == "wood" ? "planks" : word));
  }
  padded.erase(
      std::ranges::unique(padded, [](char a, char b) { return a == '_' && b == '_'; }).begin(),
      padded.end());
  padded = reworded(padded, table_.words, false);
  std::vector<Text> materials;
  for (const auto& [phrases, material] : table_.materials) {
    if (has_phrase(padded, phrases)) {
      materials.emplace_back(material);
    }
  }
  materials.emplace_back("*");  // for the choices that need none
  for (const auto& [phrases, choices] : table_.like) {
    for (const Text choice :
         has_phrase(padded, phrases) ? split(choices, ' ') : std::vector<Text>()) {
      for (const Text material : materials) {
        if (const std::string name = replaced(choice, "*", material);
            std::ranges::count(content_.blocks->types(), name, &BlockType::name) > 0 &&
            find(name) != air) {
          return find(name);
        }
      }
    }
  }
  return content_.blocks->first_opaque();
}

Translator::Match Translator::Matcher::match(const std::string& name) const {
  if (const std::optional<Rgba> colour = parse_colour(name)) {
    return {nearest(*colour)};
  }
  if (const BlockId own = name.find(':') == Text::npos ? find(name) : air;
      own != air || name == "air") {
    return {own};
  }
  const std::string modern = name.starts_with("legacy:") ? modernise(name) : lower_case(name);
  States states = parse_states(modern);
  states.merge(parse_states(name));
  std::string whole = replaced(bare(modern), "luanti:", "");
  std::ranges::replace_if(
      whole, [](unsigned char c) { return c < ' '; }, ' ');
  const std::string key = replaced(whole, "minecraft:", "");
  const auto same = table_.same.find(key);
  const BlockId block =
      find(same != table_.same.end() ? same->second : reworded(key, table_.words, false));
  return {content::with_states(*content_.blocks,
                               block != air ? block : find_like(whole, name.starts_with("luanti:")),
                               whole, std::move(states)),
          block != air ? "" : whole};
}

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
  return matcher_->match(name);
}

Rgba Translator::colour_of(BlockId block) const {
  return matcher_->colour_of(block);
}

const Content& Translator::content() const {
  return matcher_->own_content();
}

const std::vector<BlockTexture>& Translator::textures() const {
  return matcher_->textures();
}

Translated Translator::to_blocks(Build build) const {
  require_sound(build.volume, build.palette.size());
  const std::vector<std::int64_t> counts = build.counts();
  std::vector<BlockId> blocks(counts.size());
  std::map<std::string, StandIn> lacking;
  bool has_old_doors = false;
  for (std::size_t i = 1; i < counts.size(); ++i) {
    const Match found = counts[i] > 0 ? match(build.palette[i]) : Match();
    blocks[i] = found.block;
    has_old_doors |=
        build.palette[i].starts_with("legacy:") || build.palette[i].starts_with("luanti:");
    if (!found.lacking.empty()) {
      lacking
          .try_emplace(found.lacking,
                       StandIn{found.lacking, content().blocks->type(found.block).name})
          .first->second.count += counts[i];
    }
  }
  Translated translated{std::move(build.volume)};
  for (BlockId& cell : translated.volume.cells) {
    cell = blocks[cell];
  }
  if (has_old_doors) {
    content::mend_doors(*content().blocks, translated.volume);
  }
  for (auto& [name, stand_in] : lacking) {
    translated.stand_ins.push_back(std::move(stand_in));
  }
  std::ranges::stable_sort(translated.stand_ins, std::greater(), &StandIn::count);
  return translated;
}

Build Translator::to_minecraft(const Volume& volume) const {
  const BlockTable& blocks = *content().blocks;
  require_sound(volume, blocks.size());
  const auto block_at = [&](BlockPos p) {
    return volume.box().contains(p) && volume[p] != Volume::untouched ? volume[p] : air;
  };
  Build build{Volume(volume.size)};
  std::unordered_map<unsigned, BlockId> indices{{air, 0}};
  for_each_cell(volume.box(), [&](BlockPos p) {
    const BlockId block = block_at(p);
    const Shape* shape = blocks.traits(block).shape.get();
    const unsigned joints = shape == nullptr ? 0 : blocks.joints(*shape, [&](Face side) {
      return block_at(p + normal_of(side));
    });
    const auto [entry, is_new] = indices.try_emplace(joints << 16 | block);
    if (is_new) {
      const std::string name = content::minecraft_state(
          blocks, block, joints, matcher_->minecraft_name(blocks.type(block).name));
      entry->second =
          static_cast<BlockId>(std::ranges::find(build.palette, name) - build.palette.begin());
      build.palette.resize(std::max<std::size_t>(build.palette.size(), entry->second + 1), name);
    }
    build.volume[p] = entry->second;
  });
  return build;
}

}  // namespace terrapin
