#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace orrery::rhi {

/// What users know as the back end.
enum class Api : std::uint8_t { vulkan, gl };

constexpr std::string_view name_of(Api api) {
  return api == Api::vulkan ? "vulkan" : "gl";
}

/// From the one that is likely to be fastest.
enum class AdapterKind : std::uint8_t { discrete, integrated, unknown, software };

/// A GPU, as one API's driver shows it.
struct AdapterInfo {
  std::string name;
  Api api = Api::vulkan;
  std::uint32_t index = 0;  ///< Among those of its API.
  AdapterKind kind = AdapterKind::software;
  std::uint32_t vendor_id = 0;
  std::uint32_t device_id = 0;
  std::string driver;  ///< Its name and version.
  std::uint32_t max_texture_size = 0;
  std::uint64_t max_buffer_size = 0;
  bool compute = false;   ///< With storage buffers and textures.
  bool indirect = false;  ///< Draws whose arguments, the first instance too, come from a buffer.
  bool multisampling = false;
  bool compressed_textures = false;
  bool timestamps = false;
  /// A shader may have 32 textures, 16 samplers and 16 storage buffers, and draw to four targets.
  bool many_bindings = false;

  [[nodiscard]] bool hardware() const { return kind != AdapterKind::software; }
};

inline constexpr std::string_view driver_hint =
    "Install your GPU's Vulkan or OpenGL driver, or Mesa's lavapipe, and unset VK_DRIVER_FILES and "
    "VK_ICD_FILENAMES. 'orrery doctor' shows what was found. --headless without --screenshot needs "
    "no GPU.";

/// In the order that open_device prefers them. It loads the API's drivers, and opens no device.
std::vector<AdapterInfo> list_adapters(Api api);

}  // namespace orrery::rhi
