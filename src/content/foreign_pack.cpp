#include "content/foreign_pack.hpp"

#include <bit>

#include "content/block_file.hpp"
#include "content/file_tree.hpp"
#include "content/pack.hpp"
#include "content/toml_values.hpp"
#include "content/translation/name_matcher.hpp"
#include "terrapin/content/translator.hpp"

namespace terrapin::embedded {
std::string_view textures_toml();
}

namespace terrapin::content {
namespace {

using PicturePaths = std::map<std::string, std::string>;  // by their stems

constexpr std::size_t most_picture_bytes = 64 << 20;
constexpr int most_picture_side = 1 << 15;  // a strip of frames is tall
constexpr int most_luanti_depth = 4;
constexpr std::size_t most_luanti_folders = 1000;
// A picture whose channels differ by less than this share of the brightest is grey.
constexpr float most_grey_spread = 0.12F;

bool is_luantis_picture(std::string_view stem) {
  return stem.starts_with("default_") || stem.starts_with("mcl_");
}

bool marks_a_pack(const FileTree::Entry& entry) {
  return !entry.is_folder ? entry.name == "pack.mcmeta" || entry.name == "texture_pack.conf" ||
                                entry.name.ends_with(".toml") || is_luantis_picture(entry.name)
                          : entry.name == "assets";
}

struct PackListing {
  void add(const FileTree& tree, const std::string& folder, int depth) {
    for (const FileTree::Entry& entry : tree.list(folder)) {
      const std::string name = lower_case(entry.name);
      if (entry.is_folder && depth > 0 && ++folders < most_luanti_folders) {
        add(tree, folder + entry.name + "/", depth - 1);
      } else if (name.ends_with(".png")) {
        pictures.emplace(name.substr(0, name.rfind('.')), folder + entry.name);
      }
      has_toml |= name.ends_with(".toml");
    }
  }

  PicturePaths pictures;
  bool has_toml = false;
  std::size_t folders = 0;
};

// What the first rule that fits makes of a name.
std::optional<std::string> apply_texture_rules(const toml::node& rules, std::string_view name) {
  for (const toml::node& rule : *rules.as_array()) {
    for (const std::string_view pattern : split((*rule.as_array())[0].ref<std::string>(), ' ')) {
      if (const std::optional<std::string_view> star = fit_pattern(pattern, name)) {
        std::string result = as_text((*rule.as_array())[1]);
        const std::size_t place = result.find('*');
        return place == std::string::npos ? result : result.replace(place, 1, *star);
      }
    }
  }
  return std::nullopt;
}

// Of its first frame, at a size that a pack of ours may have.
Result<Image> square_up(const Image& picture) {
  if (picture.height % picture.width != 0) {
    return fail(ErrorKind::invalid, "it is no square");
  }
  const int side = std::clamp(static_cast<int>(std::bit_ceil(static_cast<unsigned>(picture.width))),
                              least_picture_side, most_fitted_side);
  Image square(side, side);
  for (int i = 0; i < side * side; ++i) {
    square.pixels[i] = picture.at(i % side * picture.width / side, i / side * picture.width / side);
  }
  return fit_picture(square, {});
}

void colour_if_grey(Image& picture, Rgba colour) {
  const glm::vec4 mean = mean_colour(picture);
  const auto [least, most] = std::minmax({mean.r, mean.g, mean.b});
  if (most - least > most_grey_spread * most) {
    return;
  }
  const auto times = [](int a, int b) { return static_cast<std::uint8_t>(a * b / UINT8_MAX); };
  for (Rgba& pixel : picture.pixels) {
    pixel = {times(pixel.r, colour.r), times(pixel.g, colour.g), times(pixel.b, colour.b), pixel.a};
  }
}

void lay_over_picture(Image& picture, const Image& under) {
  for (int i = 0; i < std::ssize(picture.pixels); ++i) {
    if (Rgba& pixel = picture.pixels[i]; pixel.a <= UINT8_MAX / 2) {
      pixel = under.at(i % picture.width * under.width / picture.width,
                       i / picture.width * under.width / picture.width);
    }
  }
}

class PackTranslation {
 public:
  PackTranslation(const FileTree& tree, PicturePaths pictures)
      : tree_(tree), pictures_(std::move(pictures)) {}

  std::map<std::string, std::string> translate(const std::filesystem::path& pack) const {
    std::map<int, std::pair<int, std::string>> best;  // by our texture: a merit and a stem
    for (const auto& [stem, path] : pictures_) {
      if (const std::optional<Claim> claim = find_claim(stem)) {
        std::pair<int, std::string>& holder = best[claim->texture];
        holder = claim->merit > holder.first ? std::pair(claim->merit, stem) : holder;
      }
    }
    std::map<std::string, std::string> files;
    for (const auto& [texture, holder] : best) {
      if (const Result<std::string> bytes =
              make_picture(holder.second, texture).and_then(encode_png_quickly)) {
        files[(pack / (stock_.texture_names[texture] + ".png")).string()] = *bytes;
      }
    }
    return files;
  }

 private:
  /// Several of their pictures may stand for one of ours. That with the most merit is taken.
  struct Claim {
    int texture = 0;
    int merit = 1;
  };

  // In Luanti's names an underscore stands for the colon.
  BlockId find_block(const std::string& name) const {
    Translator::Match match = translator_.match("minecraft:" + name);
    for (std::size_t colon = name.find('_'); !match.lacking.empty() && colon != std::string::npos;
         colon = name.find('_', colon + 1)) {
      match = translator_.match("luanti:" + std::string(name).replace(colon, 1, ":"));
    }
    return match.lacking.empty() ? stock_.content.blocks->default_of(match.block) : air;
  }

  std::optional<Claim> find_claim(const std::string& stem) const {
    std::string name = apply_texture_rules(*table_.get("rules"), stem).value_or(stem);
    if (name.starts_with('=')) {
      return Claim{index_of_texture(name.substr(1)), INT32_MAX};
    }
    Face face = Face::east;
    for (const auto& [ending, own] : {std::pair{std::string_view("_top"), Face::up},
                                      {"_bottom", Face::down},
                                      {"_side", Face::east},
                                      {"_front", Face::north}}) {
      if (name.ends_with(ending)) {
        face = own;
        name.resize(name.size() - ending.size());
      }
    }
    const BlockId block = name.empty() ? air : find_block(name);
    const BlockTable& blocks = *stock_.content.blocks;
    const BlockTraits& traits = blocks.traits(block);
    const std::string& own_name = blocks.type(block).name;
    const int texture = traits.faces[index_of(face)].texture;
    const bool is_its_own = stock_.texture_names[texture].starts_with(own_name);
    // Our furniture is made of other blocks' textures, and is not laid out as theirs is.
    const bool is_flat = traits.surface == Surface::cutout || own_name.ends_with("door");
    if (block < blocks.first_visible() || (traits.shape && !(is_its_own && is_flat))) {
      return std::nullopt;
    }
    const std::string their_name =
        translator_.to_minecraft(Volume({1, 1, 1}, block)).palette.back();
    const bool is_same_block = name == own_name || their_name.starts_with("minecraft:" + name);
    const bool is_same_material =
        stock_.texture_names[texture].find(split(own_name, '_').front()) != std::string::npos;
    // Each counts for more than all those after it.
    int merit = 1;
    for (const bool holds : {is_its_own, is_same_block, is_same_material, face == Face::east}) {
      merit = 2 * merit + (holds ? 1 : 0);
    }
    return Claim{texture, merit};
  }

  int index_of_texture(std::string_view name) const {
    return static_cast<int>(std::ranges::find(stock_.texture_names, name) -
                            stock_.texture_names.begin());
  }

  Result<Image> read_picture(const std::string& stem) const {
    const auto path = pictures_.find(stem);
    return path == pictures_.end() ? fail(ErrorKind::not_found, "the pack lacks it")
                                   : decode_png(tree_.read(path->second, most_picture_bytes),
                                                path->second, most_picture_side)
                                         .and_then(square_up);
  }

  Result<Image> make_picture(const std::string& stem, int texture) const {
    constexpr std::array tints{"none", "grass", "leaves", "water"};
    Result<Image> picture = read_picture(stem);
    if (const std::optional<Rgba> colour =
            parse_colour(table_["greys"][tints.at(stock_.textures[texture].tint)].value_or(""));
        picture && colour) {
      colour_if_grey(*picture, *colour);
    }
    const std::optional<std::string> under = apply_texture_rules(*table_.get("overlays"), stem);
    return !picture || !under ? picture : read_picture(*under).map([&](const Image& base) {
      lay_over_picture(*picture, base);
      return *picture;
    });
  }

  const FileTree& tree_;
  PicturePaths pictures_;
  BlockFile stock_ = must(BlockFile::read({}));
  Translator translator_ = must(Translator::create(stock_.content));
  toml::table table_ = toml::parse(embedded::textures_toml());
};

}  // namespace

std::optional<std::map<std::string, std::string>> read_foreign_pack(
    const std::filesystem::path& path) {
  const std::shared_ptr<const FileTree> tree = FileTree::open(path);
  const std::string root = tree->unwrap(marks_a_pack);
  PackListing listing;
  listing.add(*tree, root, 1);
  if (listing.has_toml) {
    return std::nullopt;
  }
  if (tree->has(root + "assets/minecraft/", "textures") || tree->has(root, "pack.mcmeta")) {
    listing = {};
    listing.add(*tree, root + "assets/minecraft/textures/block/", 0);
    listing.add(*tree, root + "assets/minecraft/textures/blocks/", 0);  // before 1.13
  } else if (tree->has(root, "texture_pack.conf") ||
             std::ranges::any_of(listing.pictures, is_luantis_picture,
                                 &PicturePaths::value_type::first)) {
    listing.add(*tree, root, most_luanti_depth);
  } else {
    return std::nullopt;
  }
  std::map<std::string, std::string> files =
      PackTranslation(*tree, std::move(listing.pictures)).translate(path);
  if (files.empty()) {
    throw ResultError({"it has no picture of any block that this game has", ErrorKind::invalid});
  }
  return files;
}

}  // namespace terrapin::content
