#pragma once

#include <filesystem>

#include "render/device.hpp"

namespace terrapin::render {

/// Keeps compiled shaders from one run to the next. It is only a cache: a file that cannot be read
/// or written costs time, and nothing else.
class PipelineCache {
 public:
  /// The device builds its pipelines through it from now on. With no folder, it stays in memory.
  PipelineCache(Device& device, const std::filesystem::path& folder);

  /// Unless nothing has been added.
  void save();

 private:
  std::string seal(std::string_view data) const;

  const Device& device_;
  std::filesystem::path path_;
  Owned<VkPipelineCache> cache_;
  std::size_t saved_bytes_ = 0;
};

}  // namespace terrapin::render
