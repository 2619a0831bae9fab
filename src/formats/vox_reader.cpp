// MagicaVoxel's scenes, as they show in their first frame. Its z is up.
#include <charconv>
#include <set>

#include "formats/reading.hpp"

namespace terrapin::formats {
namespace {

constexpr std::int64_t most_nodes_shown = 1 << 20;

using Dictionary = std::map<std::string_view, std::string_view>;

Dictionary take_dictionary(Bytes& from) {
  Dictionary entries;
  for (int count = from.little(); count > 0; --count) {
    const std::string_view key = from.take(from.little());
    entries[key] = from.take(from.little());
  }
  return entries;
}

// Those that are missing are 0.
Size numbers_in(std::string_view text) {
  Size numbers{};
  for (std::int64_t& number : numbers) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    int value = 0;
    std::from_chars(text.data(), text.data() + text.size(), value);
    number = value;
    text.remove_prefix(std::min(text.find(' '), text.size()));
  }
  return numbers;
}

// A blend is whichever of the two it has any of.
Finish finish_of(Dictionary material) {
  const auto has = [&](std::string_view share) {
    return material["_type"] == "_blend" &&
           material[share].find_first_of("123456789") != std::string_view::npos;
  };
  if (material["_type"] == "_emit" || has("_emit")) {
    return Finish::glowing;
  }
  return material["_type"] == "_glass" || has("_trans") ? Finish::clear : Finish::plain;
}

// Each axis of the result is one of the source's, or its opposite; and then a shift.
struct Transform {
  std::array<int, 3> source{0, 1, 2};
  Size sign{1, 1, 1};
  Size shift{};

  static Transform read(Dictionary frame) {
    const int bits = frame.contains("_r") ? static_cast<int>(numbers_in(frame["_r"])[0]) : 4;
    const int first = bits & 3;
    const int second = bits >> 2 & 3;
    if (first == second || first == 3 || second == 3) {
      refuse("a node has the rotation {}, which is none", bits);
    }
    return {{first, second, 3 - first - second},
            {1 - (bits >> 3 & 2), 1 - (bits >> 4 & 2), 1 - (bits >> 5 & 2)},
            numbers_in(frame["_t"])};
  }
  Transform around(const Transform& inner) const {
    Transform both;
    for (int axis = 0; axis < 3; ++axis) {
      both.source[axis] = inner.source[source[axis]];
      both.sign[axis] = sign[axis] * inner.sign[source[axis]];
      both.shift[axis] = shift[axis] + sign[axis] * inner.shift[source[axis]];
    }
    return both;
  }
};

struct Model {
  Size size{};
  std::string_view voxels;
};

struct Node {
  bool is_hidden = false;
  int layer = -1;
  Transform transform;
  std::vector<int> children;
  std::optional<int> model;
};

// Six levels of each channel without black, and then ramps of red, green, blue and grey.
Rgba default_colour(int index) {
  constexpr std::array ramp{14, 13, 11, 10, 8, 7, 5, 4, 2, 1};
  glm::ivec3 levels = 255 - 51 * glm::ivec3((index - 1) / 36, (index - 1) / 6 % 6, (index - 1) % 6);
  if (const int step = index - 216; step >= 0) {
    const int kind = step / 10;
    levels = 17 * ramp[step % 10] *
             (kind == 3 ? glm::ivec3(1) : glm::ivec3(kind == 0, kind == 1, kind == 2));
  }
  const glm::vec<3, std::uint8_t> bytes(levels);
  return {bytes.r, bytes.g, bytes.b, 255};
}

class Scene {
 public:
  explicit Scene(Bytes chunks) {
    while (!chunks.rest.empty()) {
      const std::string_view kind = chunks.take(4);
      const int own_bytes = chunks.little();
      const int children_bytes = chunks.little();
      read_chunk(kind, Bytes(chunks.take(own_bytes)));
      chunks.take(children_bytes);
    }
    if (models_.empty()) {
      refuse("it has no model");
    }
    if (nodes_.empty()) {
      nodes_[0].model = 0;  // any others are later frames
    }
    show(nodes_.begin()->first, {}, 0);
  }

  Build build() const {
    constexpr std::int64_t far = std::int64_t{1} << 60;
    Size low{far, far, far};
    Size high{-far, -far, -far};
    each_voxel([&](const Size& p, int) {
      for (int axis = 0; axis < 3; ++axis) {
        low[axis] = std::min(low[axis], p[axis]);
        high[axis] = std::max(high[axis], p[axis]);
      }
    });
    Builder builder("vox");
    builder.allocate(low[0] == far
                         ? Size{}
                         : Size{high[0] - low[0] + 1, high[2] - low[2] + 1, high[1] - low[1] + 1});
    std::array<BlockId, 256> indices{};
    each_voxel([&](const Size& p, int colour) {
      if (indices[colour] == air) {
        indices[colour] = builder(colour_name(colour_at(colour)), finishes_[colour]);
      }
      builder.build.volume[{static_cast<int>(p[0] - low[0]), static_cast<int>(p[2] - low[2]),
                            static_cast<int>(high[1] - p[1])}] = indices[colour];
    });
    return std::move(builder.build);
  }

 private:
  void read_chunk(std::string_view kind, Bytes from) {
    if (kind == "SIZE") {
      size_ = {from.little(), from.little(), from.little()};
      count_cells(*size_);
    } else if (kind == "XYZI") {
      if (!size_) {
        refuse("a model has voxels but no size");
      }
      models_.push_back({*size_, from.take(4 * std::int64_t{from.little()})});
    } else if (kind == "RGBA") {
      colours_ = from.take(4 * 255);
    } else if (kind == "MATL") {
      const int index = from.little() & 255;
      finishes_[index] = finish_of(take_dictionary(from));
    } else if (kind == "TDCZ") {
      refuse(
          "it has a model in Teardown's packed form, which is not read; save it without "
          "compression");
    } else if (kind == "LAYR") {
      if (const int layer = from.little(); take_dictionary(from)["_hidden"] == "1") {
        hidden_layers_.insert(layer);
      }
    } else if (kind == "nTRN" || kind == "nGRP" || kind == "nSHP") {
      Node& node = nodes_[from.little()];
      node.is_hidden = take_dictionary(from)["_hidden"] == "1";
      read_node(kind, from, node);
    }
  }

  static void read_node(std::string_view kind, Bytes& from, Node& node) {
    if (kind == "nTRN") {
      node.children = {from.little()};
      from.little();  // reserved
      node.layer = from.little();
    }
    std::optional<std::int64_t> earliest;
    for (int count = from.little(); count > 0; --count) {
      if (kind == "nGRP") {
        node.children.push_back(from.little());
        continue;
      }
      const std::optional<int> model = kind == "nSHP" ? std::optional(from.little()) : std::nullopt;
      Dictionary frame = take_dictionary(from);
      if (const std::int64_t number = numbers_in(frame["_f"])[0]; !earliest || number < *earliest) {
        earliest = number;
        node.model = model;
        node.transform = Transform::read(frame);
      }
    }
  }

  void show(int id, const Transform& outer, int depth) {
    const auto found = nodes_.find(id);
    if (found == nodes_.end()) {
      refuse("its scene names the node {}, which is missing", id);
    }
    if (depth > Build::most_nesting || ++nodes_shown_ > most_nodes_shown) {
      refuse_too_large("its scene is a loop, or too large; the limit is {} nodes, nested {} deep",
                       most_nodes_shown, Build::most_nesting);
    }
    const Node& node = found->second;
    if (node.is_hidden || hidden_layers_.contains(node.layer)) {
      return;
    }
    const Transform transform = outer.around(node.transform);
    if (node.model) {
      if (*node.model < 0 || *node.model >= std::ssize(models_)) {
        refuse("its scene names the model {}, which is missing", *node.model);
      }
      shown_.emplace_back(&models_[*node.model], transform);
      voxels_shown_ += std::ssize(models_[*node.model].voxels) / 4;
      if (voxels_shown_ > Volume::most_cells) {
        refuse_too_large("its scene is too large; the limit is {} voxels", Volume::most_cells);
      }
    }
    for (const int child : node.children) {
      show(child, transform, depth + 1);
    }
  }

  // A cell's centre turns about floor(size / 2).
  template <class Visit>
  void each_voxel(Visit visit) const {
    for (const auto& [model, transform] : shown_) {
      for (std::size_t at = 0; at < model->voxels.size(); at += 4) {
        const auto byte = [&, voxels = model->voxels](int index) {
          return static_cast<std::uint8_t>(voxels[at + index]);
        };
        Size p = transform.shift;
        for (int axis = 0; axis < 3; ++axis) {
          const std::int64_t offset =
              byte(transform.source[axis]) - model->size[transform.source[axis]] / 2;
          p[axis] += transform.sign[axis] > 0 ? offset : -1 - offset;
        }
        if (byte(3) != 0) {
          visit(p, byte(3));
        }
      }
    }
  }

  Rgba colour_at(int index) const {
    if (colours_.empty()) {
      return default_colour(index);
    }
    Bytes from(colours_.substr(4 * (index - 1)));
    return {from.big<std::uint8_t>(), from.big<std::uint8_t>(), from.big<std::uint8_t>(), 255};
  }

  std::optional<Size> size_;
  std::vector<Model> models_;
  std::map<int, Node> nodes_;
  std::set<int> hidden_layers_;
  std::string_view colours_;
  std::array<Finish, 256> finishes_{};
  std::vector<std::pair<const Model*, Transform>> shown_;
  std::int64_t nodes_shown_ = 0;
  std::int64_t voxels_shown_ = 0;
};

}  // namespace

Build read_vox(std::string_view bytes) {
  Bytes from(bytes.substr(4));
  from.little();  // later versions only add chunks
  if (from.take(4) != "MAIN") {
    refuse("it starts as a .vox does, but has no MAIN chunk");
  }
  const int own_bytes = from.little();
  const int children_bytes = from.little();
  from.take(own_bytes);
  return Scene(Bytes(children_bytes == 0 ? from.rest : from.take(children_bytes))).build();
}

}  // namespace terrapin::formats
