// The device and its stream of submissions. One command buffer is always open: uploads are recorded
// into it as they come, and the next frame after them. The GPU works on the one before meanwhile.
#pragma once

#include <array>

#include "render/resources.hpp"

namespace terrapin::render {

/// Host memory that the GPU may read until the open submission has finished.
struct Transient {
  VkBuffer buffer = VK_NULL_HANDLE;
  VkDeviceSize offset = 0;
  std::span<std::byte> bytes;

  template <class T>
  std::span<T> as() const {
    return {reinterpret_cast<T*>(bytes.data()), bytes.size() / sizeof(T)};
  }
};

class Gpu {
 public:
  static constexpr int slot_count = 2;

  Gpu(std::shared_ptr<Instance> instance, const GpuOffer& offer);
  ~Gpu() { wait_idle(); }
  Gpu(const Gpu&) = delete;
  Gpu& operator=(const Gpu&) = delete;

  VkCommandBuffer commands() const { return slots_[slot()].commands; }
  /// Which copy of any per-submission resource is free.
  int slot() const { return static_cast<int>(open_ % slot_count); }
  /// What the timeline reaches when the open submission has finished.
  std::uint64_t open_serial() const { return open_; }
  /// Every submission up to this one has finished.
  std::uint64_t finished_serial() const { return finished_; }

  /// For drawing from: vertices, indices, indirect commands. It grows as needed.
  Transient transient(std::size_t bytes);
  Transient transient(std::span<const std::byte> contents);
  /// For copying from. It submits first if much is waiting, so ask for `commands` afterwards.
  Transient stage(std::span<const std::byte> contents);
  void upload(std::span<const std::byte> contents, VkBuffer target, VkDeviceSize offset = 0);

  void draw(const VkDrawIndexedIndirectCommand& command);
  void draw(std::span<const VkDrawIndexedIndirectCommand> all);
  /// Three vertices without indices.
  void draw_triangle();
  /// All that have ever been recorded.
  std::int64_t draws() const { return draws_; }

  /// Submits, and opens the next command buffer once it is free.
  void submit(VkSemaphore signal = VK_NULL_HANDLE);
  /// Submits, and waits for all of it.
  void finish();
  void wait_idle() const { vkDeviceWaitIdle(device); }

  Device device;

 private:
  struct Slot {
    Owned<VkCommandPool> pool;
    VkCommandBuffer commands = VK_NULL_HANDLE;
    Buffer arena;
    std::size_t used = 0;
    std::vector<Buffer> outgrown;
  };

  void wait_for(std::uint64_t serial);
  void open();

  Owned<VkSemaphore> timeline_;
  std::array<Slot, slot_count> slots_;
  std::uint64_t open_ = 1;
  std::uint64_t finished_ = 0;
  std::int64_t draws_ = 0;
};

}  // namespace terrapin::render
