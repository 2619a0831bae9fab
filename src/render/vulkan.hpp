// Ownership and errors for Vulkan's C API. Inside the renderer a failure is an exception; Renderer
// turns it into a Result.
#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>
#include "terrapin/base/result.hpp"

namespace terrapin::render {

class Failure : public std::runtime_error {
 public:
  explicit Failure(const std::string& message, ErrorKind kind = ErrorKind::gpu)
      : std::runtime_error(message), kind_(kind) {}

  ErrorKind kind() const { return kind_; }
  bool out_of_memory() const { return kind_ == ErrorKind::out_of_memory; }

 private:
  ErrorKind kind_;
};

/// The caller's fault, and not the GPU's.
class BadInput : public Failure {
 public:
  explicit BadInput(const std::string& message) : Failure(message, ErrorKind::invalid) {}
};

/// Throws "cannot <doing>: <cause>" on an error.
void check(VkResult result, const char* doing);

/// Destroys a handle with the function that it came with.
template <class Handle, class Parent = VkDevice>
class Owned {
 public:
  using Destroy = void(VKAPI_PTR*)(Parent, Handle, const VkAllocationCallbacks*);

  Owned() = default;
  Owned(Parent parent, Handle handle, Destroy destroy)
      : parent_(parent), handle_(handle), destroy_(destroy) {}
  Owned(Owned&& other) noexcept { *this = std::move(other); }
  Owned& operator=(Owned&& other) noexcept {
    std::swap(parent_, other.parent_);
    std::swap(handle_, other.handle_);
    std::swap(destroy_, other.destroy_);
    return *this;
  }
  ~Owned() {
    if (destroy_ != nullptr && handle_ != VK_NULL_HANDLE) {
      destroy_(parent_, handle_, nullptr);
    }
  }

  operator Handle() const { return handle_; }
  const Handle* address() const { return &handle_; }

 private:
  Parent parent_{};
  Handle handle_{};
  Destroy destroy_ = nullptr;
};

/// `make(device, vkCreateSampler, vkDestroySampler, info)`
template <class Parent, class Info, class Handle>
Owned<Handle, Parent> make(Parent parent,
                           VkResult(VKAPI_PTR* create)(Parent, const Info*,
                                                       const VkAllocationCallbacks*, Handle*),
                           typename Owned<Handle, Parent>::Destroy destroy,
                           const std::type_identity_t<Info>& info) {
  Handle handle{};
  check(create(parent, &info, nullptr, &handle), "create a Vulkan object");
  return {parent, handle, destroy};
}

/// `list<VkImage>(vkGetSwapchainImagesKHR, device, swapchain)`
template <class Item, class Function, class... Arguments>
std::vector<Item> list(Function function, Arguments... arguments) {
  std::uint32_t count = 0;
  function(arguments..., &count, nullptr);
  std::vector<Item> items(count);
  function(arguments..., &count, items.data());
  items.resize(count);
  return items;
}

inline bool is_same(VkExtent2D a, VkExtent2D b) {
  return a.width == b.width && a.height == b.height;
}

template <class Container>
std::uint32_t count_of(const Container& items) {
  return static_cast<std::uint32_t>(std::size(items));
}

}  // namespace terrapin::render
