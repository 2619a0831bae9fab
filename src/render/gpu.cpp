#include "render/gpu.hpp"

#include <algorithm>
#include <limits>

namespace terrapin::render {
namespace {

constexpr std::size_t arena_bytes = 12 << 20;
// What uploads may fill, leaving the rest for a frame.
constexpr std::size_t staging_bytes = 8 << 20;
constexpr std::size_t alignment = 16;

Buffer make_arena(const Device& device, std::size_t bytes) {
  return {device, bytes,
          VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
              VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT,
          Home::upload};
}

VkSemaphoreSubmitInfo submit_info(VkSemaphore semaphore, std::uint64_t value = 0) {
  return {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO,
          .semaphore = semaphore,
          .value = value,
          .stageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT};
}

}  // namespace

Gpu::Gpu(std::shared_ptr<Instance> instance, const GpuOffer& offer)
    : device(std::move(instance), offer) {
  const VkSemaphoreTypeCreateInfo type{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                       .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
  timeline_ = make(device.handle(), vkCreateSemaphore, vkDestroySemaphore,
                   {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, .pNext = &type});
  for (Slot& each : slots_) {
    each.pool = make(device.handle(), vkCreateCommandPool, vkDestroyCommandPool,
                     {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                      .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                      .queueFamilyIndex = device.queue_family});
    const VkCommandBufferAllocateInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                           .commandPool = each.pool,
                                           .commandBufferCount = 1};
    check(vkAllocateCommandBuffers(device, &info, &each.commands), "make a command buffer");
    each.arena = make_arena(device, arena_bytes);
  }
  open();
}

Transient Gpu::transient(std::size_t bytes) {
  Slot& current = slots_[slot()];
  if (current.used + bytes > current.arena.mapped.size()) {
    Buffer larger = make_arena(device, 2 * std::max(bytes, current.arena.mapped.size()));
    current.outgrown.push_back(std::exchange(current.arena, std::move(larger)));
    current.used = 0;
  }
  const Transient part{current.arena.handle, current.used,
                       current.arena.mapped.subspan(current.used, bytes)};
  current.used += (bytes + alignment - 1) / alignment * alignment;
  return part;
}

Transient Gpu::transient(std::span<const std::byte> contents) {
  const Transient part = transient(contents.size());
  std::ranges::copy(contents, part.bytes.begin());
  return part;
}

Transient Gpu::stage(std::span<const std::byte> contents) {
  if (slots_[slot()].used + contents.size() > staging_bytes) {
    submit();
  }
  return transient(contents);
}

void Gpu::upload(std::span<const std::byte> contents, VkBuffer target, VkDeviceSize offset) {
  const Transient source = stage(contents);
  const VkBufferCopy region{source.offset, offset, contents.size()};
  vkCmdCopyBuffer(commands(), source.buffer, target, 1, &region);
}

void Gpu::wait_for(std::uint64_t serial) {
  const VkSemaphoreWaitInfo info{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO,
                                 .semaphoreCount = 1,
                                 .pSemaphores = timeline_.address(),
                                 .pValues = &serial};
  check(vkWaitSemaphores(device, &info, std::numeric_limits<std::uint64_t>::max()),
        "wait for the GPU");
  finished_ = std::max(finished_, serial);
}

void Gpu::open() {
  if (open_ > slot_count) {
    wait_for(open_ - slot_count);
  }
  Slot& current = slots_[slot()];
  current.used = 0;
  current.outgrown.clear();
  check(vkResetCommandPool(device, current.pool, 0), "reuse a command buffer");
  const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                      .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
  check(vkBeginCommandBuffer(current.commands, &info), "record commands");
}

void Gpu::draw(const VkDrawIndexedIndirectCommand& command) {
  vkCmdDrawIndexed(commands(), command.indexCount, command.instanceCount, command.firstIndex,
                   command.vertexOffset, command.firstInstance);
  ++draws_;
}

void Gpu::draw(std::span<const VkDrawIndexedIndirectCommand> all) {
  draws_ += std::ssize(all);
  while (!all.empty()) {
    const std::span some =
        all.first(std::min(count_of(all), device.properties.limits.maxDrawIndirectCount));
    const Transient list = transient(std::as_bytes(some));
    vkCmdDrawIndexedIndirect(commands(), list.buffer, list.offset, count_of(some), sizeof some[0]);
    all = all.subspan(some.size());
  }
}

void Gpu::draw_triangle() {
  vkCmdDraw(commands(), 3, 1, 0, 0);
  ++draws_;
}

void Gpu::submit(VkSemaphore signal) {
  check(vkEndCommandBuffer(commands()), "record commands");
  const std::array signalled{submit_info(timeline_, open_), submit_info(signal)};
  const VkCommandBufferSubmitInfo buffer{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO,
                                         .commandBuffer = commands()};
  const VkSubmitInfo2 info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
                           .commandBufferInfoCount = 1,
                           .pCommandBufferInfos = &buffer,
                           .signalSemaphoreInfoCount = signal != VK_NULL_HANDLE ? 2U : 1U,
                           .pSignalSemaphoreInfos = signalled.data()};
  check(vkQueueSubmit2(device.queue, 1, &info, VK_NULL_HANDLE), "submit to the GPU");
  ++open_;
  open();
}

void Gpu::finish() {
  submit();
  wait_for(open_ - 1);
}

}  // namespace terrapin::render
