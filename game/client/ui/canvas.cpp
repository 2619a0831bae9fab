#include "client/ui/canvas.hpp"

#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cfloat>
#include <cstring>
#include <glm/common.hpp>

#include "client/ui/font_files.hpp"
#include "platform/text.hpp"

namespace terrapin::game {
namespace {

constexpr std::array type_points{17.0F, 14.0F, 27.0F};
// A larger scale is taken once it leaves this much room. With less than the second, all shrinks.
constexpr glm::vec2 roomy_points(1100, 660);
constexpr glm::vec2 fitting_points(640, 400);

// Latin, Greek and Cyrillic; dashes and quotes; arrows.
constexpr std::array<ImWchar, 11> letters{0x20,   0x17F,  0x370,  0x4FF,  0x1E9E, 0x1EF9,
                                          0x2010, 0x203A, 0x2190, 0x2193, 0};

ImVec2 to_imgui(glm::vec2 point) {
  return {point.x, point.y};
}
ImU32 to_imgui(Rgba colour) {
  return std::bit_cast<ImU32>(colour);
}
// An ImTextureID is a pointer or a 64-bit number, by version. Newer ones keep 0 for none.
using TextureBits = std::conditional_t<sizeof(ImTextureID) == 8, std::uint64_t, std::uint32_t>;
ImTextureID to_imgui(TextureId texture) {
  return std::bit_cast<ImTextureID>(TextureBits{texture} + 1);
}
TextureId texture_of(const ImDrawCmd& command) {
  return static_cast<TextureId>(std::bit_cast<TextureBits>(command.GetTexID()) - 1);
}
ImFont& font_of(Type type) {
  return *ImGui::GetIO().Fonts->Fonts[static_cast<int>(type)];
}
float font_pixels(Type type, float scale) {
  return std::max(std::round(type_points[static_cast<int>(type)] * scale), 4.0F);
}

bool is_in_atlas(std::string_view text) {
  while (!text.empty()) {
    unsigned letter = 0;
    const int bytes = ImTextCharFromUtf8(&letter, text.data(), text.data() + text.size());
    const auto bound =
        std::ranges::lower_bound(letters.begin(), letters.end() - 1, letter) - letters.begin();
    if (letter > ' ' && bound % 2 == 0 && letters[bound] != letter) {
      return false;
    }
    text.remove_prefix(std::clamp<std::size_t>(bytes, 1, text.size()));
  }
  return true;
}

}  // namespace

void Canvas::Destroy::operator()(ImGuiContext* context) const {
  ImGui::DestroyContext(context);
}

Canvas::Canvas(Renderer& renderer) : renderer_(renderer), context_(ImGui::CreateContext()) {
  vertices_.reserve(1 << 15);
  indices_.reserve(1 << 16);
  batches_.reserve(64);
  ImGui::GetIO().IniFilename = nullptr;
  ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
}

// Afresh for each scale, so text is always sharp.
Result<> Canvas::draw_fonts() {
  ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
  fonts.Clear();
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = 1;
  config.PixelSnapH = true;
  for (const Type type : {Type::body, Type::small, Type::title}) {
    const std::string_view file = type == Type::title ? embedded::bold_font() : embedded::font();
    fonts.AddFontFromMemoryTTF(const_cast<char*>(file.data()), static_cast<int>(file.size()),
                               font_pixels(type, scale_), &config, letters.data());
  }
  unsigned char* pixels = nullptr;
  glm::ivec2 size(0);
  fonts.GetTexDataAsRGBA32(&pixels, &size.x, &size.y);
  Image atlas(size.x, size.y);
  std::memcpy(atlas.pixels.data(), pixels, atlas.pixels.size() * sizeof(Rgba));
  fonts.ClearTexData();
  const Result<> sent =
      atlas_ ? renderer_.replace_texture(*atlas_, atlas)
             : renderer_.add_texture(atlas).map([&](TextureId texture) { atlas_ = texture; });
  return sent.map([&] { fonts.SetTexID(to_imgui(*atlas_)); });
}

float Canvas::scale_for(glm::ivec2 pixels, double zoom) {
  const auto times = [&](glm::vec2 points, float step) {
    const glm::vec2 each = glm::vec2(pixels) / points;
    return std::floor(std::min(each.x, each.y) / step) * step;
  };
  const float suited = std::clamp(times(roomy_points, 0.5F), 1.0F, 4.0F);
  return std::clamp(std::min(suited * static_cast<float>(zoom), times(fitting_points, 0.125F)),
                    0.125F, 6.0F);
}

Result<> Canvas::begin(glm::ivec2 pixels, double zoom) {
  const float scale = scale_for(pixels, zoom);
  if (std::exchange(scale_, scale) != scale) {
    if (Result<> drawn = draw_fonts(); !drawn) {
      scale_ = 0;  // so that it is tried again
      return drawn;
    }
  }
  ImGui::GetIO().DisplaySize = to_imgui(glm::vec2(pixels));
  ImGui::NewFrame();
  shaped_.begin_pass();
  list_ = ImGui::GetForegroundDrawList();
  size_ = glm::vec2(pixels) / scale_;
  return {};
}

Overlay Canvas::end() {
  ImGui::Render();
  vertices_.clear();
  indices_.clear();
  batches_.clear();
  for (const ImDrawCmd& command : list_->CmdBuffer) {
    const ImVec4 clip = command.ClipRect;
    batches_.push_back({texture_of(command),
                        static_cast<std::uint32_t>(indices_.size()),
                        command.ElemCount,
                        {clip.x, clip.y},
                        {clip.z, clip.w}});
    for (const ImDrawIdx index :
         std::span(list_->IdxBuffer.Data + command.IdxOffset, command.ElemCount)) {
      indices_.push_back(command.VtxOffset + index);
    }
  }
  for (const ImDrawVert& vertex : list_->VtxBuffer) {
    vertices_.push_back({{vertex.pos.x, vertex.pos.y},
                         {vertex.uv.x, vertex.uv.y},
                         std::bit_cast<Rgba>(vertex.col)});
  }
  return {vertices_, indices_, batches_};
}

const ShapedTexts::Picture* Canvas::find_shaped(std::string_view text, Type type,
                                                float wrap_width) const {
  return is_in_atlas(text) || !decode_utf8(text)
             ? nullptr
             : shaped_.find(text, font_pixels(type, scale_), wrap_width * scale_);
}

glm::vec2 Canvas::measure(std::string_view text, Type type, float wrap_width) const {
  if (const ShapedTexts::Picture* shaped = find_shaped(text, type, wrap_width)) {
    return shaped->pixels / scale_;
  }
  const float pixels = font_pixels(type, scale_);
  const ImVec2 size = text.empty()
                          ? ImVec2(0, pixels)
                          : font_of(type).CalcTextSizeA(pixels, FLT_MAX, wrap_width * scale_,
                                                        text.data(), text.data() + text.size());
  return glm::vec2(size.x, size.y) / scale_;
}

void Canvas::fill(Rect rect, Rgba colour, float rounding) {
  list_->AddRectFilled(to_imgui(glm::round(rect.low * scale_)),
                       to_imgui(glm::round(rect.high * scale_)), to_imgui(colour),
                       rounding * scale_);
}

void Canvas::shade(Rect rect, Rgba left, Rgba right) {
  list_->AddRectFilledMultiColor(to_imgui(glm::round(rect.low * scale_)),
                                 to_imgui(glm::round(rect.high * scale_)), to_imgui(left),
                                 to_imgui(right), to_imgui(right), to_imgui(left));
}

void Canvas::stroke(Rect rect, Rgba colour, float rounding, float thickness) {
  const ImVec2 low = to_imgui(glm::round(rect.low * scale_));
  const ImVec2 high = to_imgui(glm::round(rect.high * scale_));
#if IMGUI_VERSION_NUM >= 19280
  list_->AddRect(low, high, to_imgui(colour), rounding * scale_, thickness * scale_);
#else
  list_->AddRect(low, high, to_imgui(colour), rounding * scale_, 0, thickness * scale_);
#endif
}

void Canvas::line(glm::vec2 from, glm::vec2 to, Rgba colour, float thickness) {
  list_->AddLine(to_imgui(from * scale_), to_imgui(to * scale_), to_imgui(colour),
                 thickness * scale_);
}

void Canvas::polygon(std::span<const glm::vec2> corners, Rgba colour) {
  for (const glm::vec2 corner : corners) {
    list_->PathLineTo(to_imgui(corner * scale_));
  }
  list_->PathFillConvex(to_imgui(colour));
}

void Canvas::image(Rect rect, TextureId texture, Rect uv) {
  list_->AddImage(to_imgui(texture), to_imgui(glm::round(rect.low * scale_)),
                  to_imgui(glm::round(rect.high * scale_)), to_imgui(uv.low), to_imgui(uv.high));
}

void Canvas::text(glm::vec2 at, std::string_view text, const Pen& pen) {
  if (text.empty()) {
    return;
  }
  const glm::vec2 corner =
      glm::round((at - pen.anchor * measure(text, pen.type, pen.wrap_width)) * scale_);
  const ShapedTexts::Picture* shaped = find_shaped(text, pen.type, pen.wrap_width);
  const auto draw = [&](glm::vec2 where, Rgba colour) {
    if (shaped != nullptr) {
      list_->AddImage(to_imgui(shaped->texture), to_imgui(where), to_imgui(where + shaped->pixels),
                      {0, 0}, {1, 1}, to_imgui(colour));
      return;
    }
    list_->AddText(&font_of(pen.type), font_pixels(pen.type, scale_), to_imgui(where),
                   to_imgui(colour), text.data(), text.data() + text.size(),
                   pen.wrap_width * scale_);
  };
  if (pen.shadow) {
    draw(corner + std::ceil(scale_), {0, 0, 0, static_cast<std::uint8_t>(pen.colour.a * 4 / 5)});
  }
  draw(corner, pen.colour);
}

void Canvas::label(Rect rect, std::string_view words, const Pen& pen) {
  if (measure(words, pen.type).x <= rect.size().x) {
    text(rect.at(pen.anchor.x, pen.anchor.y), words, pen);
    return;
  }
  if (find_shaped(words, pen.type, 0) != nullptr) {
    clip(rect.grown(2));
    text(rect.at(0, pen.anchor.y), words, {pen.colour, {0, pen.anchor.y}, pen.type});
    unclip();
    return;
  }
  const char* end = nullptr;
  const ImVec2 size = font_of(pen.type).CalcTextSizeA(
      font_pixels(pen.type, scale_), (rect.size().x - measure("…", pen.type).x) * scale_, 0,
      words.data(), words.data() + words.size(), &end);
  Pen cut_short = pen;
  cut_short.anchor.x = 0;
  text(rect.at(0, pen.anchor.y), words.substr(0, end - words.data()), cut_short);
  text(rect.at(0, pen.anchor.y) + glm::vec2(size.x / scale_, 0), "…", cut_short);
}

void Canvas::clip(Rect rect) {
  list_->PushClipRect(to_imgui(glm::round(rect.low * scale_)),
                      to_imgui(glm::round(rect.high * scale_)), true);
}

void Canvas::unclip() {
  list_->PopClipRect();
}

}  // namespace terrapin::game
