#include "client/canvas.hpp"

#include <imgui.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cfloat>
#include <cstring>
#include <glm/common.hpp>

namespace terrapin::embedded {
std::string_view font();
}

namespace terrapin::game {
namespace {

// The font is drawn afresh for each, so text is always sharp.
constexpr std::array scales{1.0F, 1.5F, 2.0F, 3.0F};
constexpr float font_points = 17;
// A larger scale is taken once it leaves this much room. With less than the second, all shrinks.
constexpr glm::vec2 least_points(1100, 660);
constexpr glm::vec2 fitting_points(700, 370);

ImVec2 to_imgui(glm::vec2 point) {
  return {point.x, point.y};
}
ImU32 to_imgui(Rgba colour) {
  return std::bit_cast<ImU32>(colour);
}
ImTextureID to_imgui(TextureId texture) {
  return std::bit_cast<ImTextureID>(std::uintptr_t{texture});
}

}  // namespace

void Canvas::Destroy::operator()(ImGuiContext* context) const {
  ImGui::DestroyContext(context);
}

Result<Canvas> Canvas::create(Renderer& renderer) {
  Canvas canvas;
  canvas.context_.reset(ImGui::CreateContext());
  canvas.vertices_.reserve(1 << 14);
  canvas.indices_.reserve(1 << 15);
  canvas.batches_.reserve(64);
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = 1;
  config.PixelSnapH = true;
  const std::string_view font = embedded::font();
  for (const float scale : scales) {
    io.Fonts->AddFontFromMemoryTTF(const_cast<char*>(font.data()), static_cast<int>(font.size()),
                                   font_points * scale, &config,
                                   io.Fonts->GetGlyphRangesCyrillic());
  }
  unsigned char* pixels = nullptr;
  glm::ivec2 size(0);
  io.Fonts->GetTexDataAsRGBA32(&pixels, &size.x, &size.y);
  Image atlas(size.x, size.y);
  std::memcpy(atlas.pixels.data(), pixels, atlas.pixels.size() * sizeof(Rgba));
  io.Fonts->ClearTexData();
  return renderer.add_texture(atlas).map([&](TextureId texture) {
    io.Fonts->SetTexID(to_imgui(texture));
    return std::move(canvas);
  });
}

void Canvas::begin(glm::ivec2 pixels) {
  int step = 0;
  while (step + 1 < std::ssize(scales) &&
         glm::all(glm::greaterThanEqual(glm::vec2(pixels) / scales[step + 1], least_points))) {
    ++step;
  }
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = to_imgui(glm::vec2(pixels));
  ImGui::NewFrame();
  list_ = ImGui::GetForegroundDrawList();
  font_ = io.Fonts->Fonts[step];
  scale_ =
      std::clamp(std::min(io.DisplaySize.x / fitting_points.x, io.DisplaySize.y / fitting_points.y),
                 0.1F, scales[step]);
  size_ = glm::vec2(pixels) / scale_;
}

Overlay Canvas::end() {
  ImGui::Render();
  vertices_.clear();
  indices_.clear();
  batches_.clear();
  const ImDrawData& data = *ImGui::GetDrawData();
  for (const ImDrawList* list : std::span(data.CmdLists, data.CmdListsCount)) {
    for (const ImDrawCmd& command : list->CmdBuffer) {
      const ImVec4 clip = command.ClipRect;
      batches_.push_back({static_cast<TextureId>(std::bit_cast<std::uintptr_t>(command.TextureId)),
                          static_cast<std::uint32_t>(indices_.size()) + command.IdxOffset,
                          command.ElemCount,
                          {clip.x, clip.y},
                          {clip.z, clip.w}});
    }
    for (const ImDrawIdx index : list->IdxBuffer) {
      indices_.push_back(static_cast<std::uint32_t>(vertices_.size()) + index);
    }
    for (const ImDrawVert& vertex : list->VtxBuffer) {
      vertices_.push_back({{vertex.pos.x, vertex.pos.y},
                           {vertex.uv.x, vertex.uv.y},
                           std::bit_cast<Rgba>(vertex.col)});
    }
  }
  return {vertices_, indices_, batches_};
}

glm::vec2 Canvas::measure(std::string_view text, float wrap_width) const {
  const ImVec2 size = font_->CalcTextSizeA(font_points * scale_, FLT_MAX, wrap_width * scale_,
                                           text.data(), text.data() + text.size());
  return glm::vec2(size.x, size.y) / scale_;
}

void Canvas::fill(Rect rect, Rgba colour, float rounding) {
  list_->AddRectFilled(to_imgui(glm::round(rect.low * scale_)),
                       to_imgui(glm::round(rect.high * scale_)), to_imgui(colour),
                       rounding * scale_);
}

void Canvas::stroke(Rect rect, Rgba colour, float rounding, float thickness) {
  list_->AddRect(to_imgui(glm::round(rect.low * scale_)), to_imgui(glm::round(rect.high * scale_)),
                 to_imgui(colour), rounding * scale_, 0, thickness * scale_);
}

void Canvas::image(Rect rect, TextureId texture, Rect uv) {
  list_->AddImage(to_imgui(texture), to_imgui(glm::round(rect.low * scale_)),
                  to_imgui(glm::round(rect.high * scale_)), to_imgui(uv.low), to_imgui(uv.high));
}

void Canvas::text(glm::vec2 at, std::string_view text, Rgba colour, glm::vec2 anchor,
                  float wrap_width) {
  if (text.empty()) {
    return;
  }
  const glm::vec2 corner = glm::round((at - anchor * measure(text, wrap_width)) * scale_);
  const auto draw = [&](glm::vec2 where, Rgba ink) {
    list_->AddText(font_, font_points * scale_, to_imgui(where), to_imgui(ink), text.data(),
                   text.data() + text.size(), wrap_width * scale_);
  };
  draw(corner + scale_, {0, 0, 0, static_cast<std::uint8_t>(colour.a * 4 / 5)});
  draw(corner, colour);
}

}  // namespace terrapin::game
