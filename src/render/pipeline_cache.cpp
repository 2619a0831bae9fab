#include "render/pipeline_cache.hpp"

#include <fmt/format.h>

#include <fstream>
#include <sstream>

#include "terrapin/base/files.hpp"
#include "terrapin/base/hash.hpp"

namespace terrapin::render {

PipelineCache::PipelineCache(Device& device, const std::filesystem::path& folder)
    : device_(device) {
  std::string data;
  if (!folder.empty()) {
    path_ = folder / fmt::format("pipelines-{:04x}-{:04x}", device.properties.vendorID,
                                 device.properties.deviceID);
    std::ifstream file(path_, std::ios::binary);
    std::string first_line;
    std::getline(file, first_line);
    data = (std::ostringstream() << file.rdbuf()).str();
    data.resize(first_line == seal(data) ? data.size() : 0);
  }
  cache_ = make(device.handle(), vkCreatePipelineCache, vkDestroyPipelineCache,
                {.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
                 .initialDataSize = data.size(),
                 .pInitialData = data.data()});
  saved_bytes_ = data.size();
  device.pipeline_cache = cache_;
}

// The file's first line. Some drivers crash on a cache that is damaged, or another version's.
std::string PipelineCache::seal(std::string_view data) const {
  const VkPhysicalDeviceProperties& driver = device_.properties;
  const std::string_view uuid(reinterpret_cast<const char*>(driver.pipelineCacheUUID),
                              VK_UUID_SIZE);
  return fmt::format("{:x}", hash(hash_text(data), hash_text(uuid), driver.driverVersion));
}

void PipelineCache::save() {
  std::size_t bytes = 0;
  vkGetPipelineCacheData(device_, cache_, &bytes, nullptr);
  if (path_.empty() || bytes <= saved_bytes_) {
    return;
  }
  std::string data(bytes, 0);
  if (vkGetPipelineCacheData(device_, cache_, &bytes, data.data()) == VK_SUCCESS) {
    data.resize(bytes);
    std::error_code ignored;
    std::filesystem::create_directories(path_.parent_path(), ignored);
    static_cast<void>(replace_file(path_, seal(data) + '\n' + data));
    saved_bytes_ = bytes;
  }
}

}  // namespace terrapin::render
