#include "render/quad_pool.hpp"

namespace terrapin::render {
namespace {

constexpr std::size_t page_bytes = 128 << 20;

std::size_t largest_heap_bytes(const Device& device) {
  std::size_t largest = 0;
  for (const VkMemoryHeap& heap :
       std::span(device.memory.memoryHeaps, device.memory.memoryHeapCount)) {
    if ((heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) != 0) {
      largest = std::max<std::size_t>(largest, heap.size);
    }
  }
  return largest;
}

}  // namespace

QuadPool::QuadPool(std::shared_ptr<Gpu> gpu, std::size_t budget_bytes)
    : gpu_(std::move(gpu)),
      bytes_left_(std::min(budget_bytes, largest_heap_bytes(gpu_->device) / 2)),
      sets_(gpu_->device, {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER}) {
  retired_.reserve(8192);
}

bool QuadPool::add_page() {
  const std::size_t bytes = std::min(
      {page_bytes, bytes_left_, std::size_t{gpu_->device.properties.limits.maxStorageBufferRange}});
  if (bytes < MeshPlace::unit_bytes) {
    return false;
  }
  bytes_left_ -= bytes;
  Buffer buffer(gpu_->device, bytes,
                VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT, Home::gpu);
  VkDescriptorSet set = sets_.add({{buffer.handle}});
  pages_.push_back({std::move(buffer), set,
                    RangeAllocator(static_cast<std::uint32_t>(bytes / MeshPlace::unit_bytes))});
  return true;
}

std::optional<MeshHandle> QuadPool::find_room(std::uint32_t units) {
  for (std::size_t page = 0; page < pages_.size() || add_page(); ++page) {
    if (const std::optional<std::uint32_t> start = pages_[page].space.allocate(units)) {
      return MeshPlace::pack(page, *start, units);
    }
  }
  return std::nullopt;
}

std::optional<MeshHandle> QuadPool::add(const PackedMesh& packed) {
  const std::span<const std::byte> quads = packed.quads;
  const auto units = static_cast<std::uint32_t>((quads.size() + MeshPlace::unit_bytes - 1) /
                                                MeshPlace::unit_bytes);
  try {
    collect();
    std::optional<MeshHandle> mesh = find_room(units);
    if (!mesh && !retired_.empty()) {  // a stall is better than losing detail
      gpu_->finish();
      collect();
      mesh = find_room(units);
    }
    if (mesh) {
      const MeshPlace place(*mesh);
      gpu_->upload(quads, pages_[place.page].buffer.handle, place.start * MeshPlace::unit_bytes);
    }
    return mesh;
  } catch (const Failure& failure) {
    if (failure.out_of_memory()) {
      bytes_left_ = 0;
    } else {
      failure_ = std::current_exception();
    }
    return std::nullopt;
  }
}

void QuadPool::remove(MeshHandle mesh) {
  retired_.push_back({mesh, gpu_->open_serial()});
}

void QuadPool::collect() {
  if (failure_) {
    std::rethrow_exception(failure_);
  }
  auto retired = retired_.begin();
  for (; retired != retired_.end() && retired->last_use <= gpu_->finished_serial(); ++retired) {
    const MeshPlace place(retired->mesh);
    pages_[place.page].space.free(place.start, place.size);
  }
  retired_.erase(retired_.begin(), retired);
}

}  // namespace terrapin::render
