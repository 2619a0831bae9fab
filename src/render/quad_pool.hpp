// Every mesh, in a few large buffers under one budget.
#pragma once

#include <exception>
#include <memory>

#include "render/descriptors.hpp"
#include "render/gpu.hpp"
#include "render/range_allocator.hpp"

namespace terrapin::render {

/// A MeshHandle, unpacked. Places and sizes count units of `unit_bytes`.
struct MeshPlace {
  static constexpr std::size_t unit_bytes = 16;

  explicit MeshPlace(MeshHandle handle)
      : page(static_cast<std::uint32_t>(handle >> 48)),
        start(handle >> 24 & 0xFFFFFF),
        size(handle & 0xFFFFFF) {}
  static MeshHandle pack(std::uint64_t page, std::uint64_t start, std::uint64_t size) {
    return page << 48 | start << 24 | size;
  }

  std::uint32_t page;
  std::uint32_t start;
  std::uint32_t size;
};

class QuadPool final : public MeshSink {
 public:
  QuadPool(std::shared_ptr<Gpu> gpu, std::size_t budget_bytes);
  ~QuadPool() override { gpu_->wait_idle(); }
  QuadPool(const QuadPool&) = delete;
  QuadPool& operator=(const QuadPool&) = delete;

  std::optional<MeshHandle> add(const PackedMesh& packed) override;
  void remove(MeshHandle mesh) override;
  bool takes_smooth_land() const override { return true; }

  /// Frees what the GPU has finished with. Throws any failure that `add` could not report.
  void collect();

  VkDescriptorSetLayout layout() const { return sets_.layout(); }
  VkDescriptorSet page_set(std::uint32_t page) const { return pages_[page].set; }

 private:
  struct Page {
    Buffer buffer;
    VkDescriptorSet set;
    RangeAllocator space;
  };
  struct Retired {
    MeshHandle mesh;
    std::uint64_t last_use;
  };

  std::optional<MeshHandle> find_room(std::uint32_t units);
  bool add_page();

  std::shared_ptr<Gpu> gpu_;
  std::size_t bytes_left_;
  SetFamily sets_;
  std::vector<Page> pages_;
  std::vector<Retired> retired_;  // oldest first
  std::exception_ptr failure_;
};

}  // namespace terrapin::render
