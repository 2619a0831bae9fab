// The SPIR-V of each file in shaders/, compiled in by the build.
#pragma once

#include <string_view>

namespace terrapin::embedded {

std::string_view bloom_frag();
std::string_view caster_frag();
std::string_view caster_vert();
std::string_view ambient_occlusion_frag();
std::string_view decal_frag();
std::string_view decal_vert();
std::string_view tone_map_frag();
std::string_view far_caster_vert();
std::string_view far_frag();
std::string_view far_tree_caster_vert();
std::string_view far_tree_frag();
std::string_view far_tree_vert();
std::string_view far_veil_frag();
std::string_view far_veil_vert();
std::string_view far_vert();
std::string_view figure_caster_frag();
std::string_view figure_frag();
std::string_view figure_vert();
std::string_view glass_frag();
std::string_view liquid_frag();
std::string_view outline_frag();
std::string_view outline_vert();
std::string_view overlay_frag();
std::string_view overlay_vert();
std::string_view plain_far_frag();
std::string_view plain_far_tree_frag();
std::string_view plain_far_vert();
std::string_view plain_smooth_frag();
std::string_view plain_smooth_vert();
std::string_view plain_terrain_frag();
std::string_view plain_terrain_vert();
std::string_view prop_caster_vert();
std::string_view prop_frag();
std::string_view prop_vert();
std::string_view screen_vert();
std::string_view sky_frag();
std::string_view sky_vert();
std::string_view smooth_caster_vert();
std::string_view smooth_frag();
std::string_view smooth_vert();
std::string_view upscale_frag();
std::string_view terrain_frag();
std::string_view terrain_vert();

}  // namespace terrapin::embedded
