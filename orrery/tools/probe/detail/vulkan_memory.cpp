// Five calls of Vulkan 1.0, whose layouts never change. They are declared here because the loader's
// package comes without headers.

#include <orrery/tools/probe/detail/vulkan_memory.hpp>

#include <algorithm>
#include <array>
#include <span>

namespace orrery::detail::vulkan {

struct InstanceCreateInfo {
  std::int32_t type = 1;
  std::array<const void*, 7> rest{};
};

struct alignas(8) DeviceProperties {
  std::uint32_t api_version = 0;
  std::uint32_t driver_version = 0;
  std::uint32_t vendor_id = 0;
  std::uint32_t device_id = 0;
  std::array<std::uint8_t, 808> rest{};
};

struct MemoryProperties {
  struct Heap {
    std::uint64_t size = 0;
    std::uint32_t flags = 0;
  };

  std::uint32_t type_count = 0;
  std::array<std::array<std::uint32_t, 2>, 32> types{};
  std::uint32_t heap_count = 0;
  std::array<Heap, 16> heaps{};
};

static_assert(sizeof(InstanceCreateInfo) == 64 && sizeof(DeviceProperties) == 824 &&
              sizeof(MemoryProperties) == 520);

constexpr std::uint32_t device_local = 1;

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
std::int32_t vkCreateInstance(const InstanceCreateInfo*, const void* allocator, void** instance);
void vkDestroyInstance(void* instance, const void* allocator);
std::int32_t vkEnumeratePhysicalDevices(void* instance, std::uint32_t* count, void** devices);
void vkGetPhysicalDeviceProperties(void* device, DeviceProperties*);
void vkGetPhysicalDeviceMemoryProperties(void* device, MemoryProperties*);
}
// NOLINTEND(readability-identifier-naming)

}  // namespace orrery::detail::vulkan

namespace orrery::detail {

std::uint64_t memory_of(const rhi::AdapterInfo& adapter) {
  using namespace vulkan;
  const InstanceCreateInfo info;
  void* instance = nullptr;
  if (adapter.api != rhi::Api::vulkan || !adapter.hardware() ||
      vkCreateInstance(&info, nullptr, &instance) != 0) {
    return 0;
  }
  std::array<void*, 16> devices{};
  std::uint32_t count = devices.size();
  count = vkEnumeratePhysicalDevices(instance, &count, devices.data()) >= 0 ? count : 0;
  std::uint64_t largest = 0;
  for (void* device : std::span(devices).first(count)) {
    DeviceProperties properties;
    vkGetPhysicalDeviceProperties(device, &properties);
    MemoryProperties memory;
    if (properties.vendor_id == adapter.vendor_id && properties.device_id == adapter.device_id) {
      vkGetPhysicalDeviceMemoryProperties(device, &memory);
    }
    for (const auto& [size, flags] : std::span(memory.heaps).first(memory.heap_count)) {
      largest = std::max(largest, (flags & device_local) != 0 ? size : 0);
    }
  }
  vkDestroyInstance(instance, nullptr);
  return largest;
}

}  // namespace orrery::detail
