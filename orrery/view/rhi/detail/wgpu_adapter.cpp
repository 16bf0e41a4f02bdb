#include <orrery/view/rhi/adapters.hpp>
#include <orrery/view/rhi/detail/wgpu.hpp>

#include <algorithm>

namespace orrery::rhi::detail {

namespace {

Reference<WGPUInstance> create_instance() {
  // Any flag replaces the default ones, which would load validation layers where installed.
  const WGPUInstanceExtras extras{.chain = {.sType = WGPUSType(WGPUSType_InstanceExtras)},
                                  .backends = WGPUInstanceBackend_Primary,
                                  .flags = WGPUInstanceFlag_DiscardHalLabels};
  const WGPUInstanceDescriptor descriptor{.nextInChain = &extras.chain};
  return Reference<WGPUInstance>(wgpuCreateInstance(&descriptor));
}

Reference<WGPUSurface> create_surface(WGPUInstance instance, const NativeWindow& window) {
  const WGPUSurfaceSourceXlibWindow x11{.chain = {.sType = WGPUSType_SurfaceSourceXlibWindow},
                                        .display = window.display,
                                        .window = window.x11_window};
  const WGPUSurfaceSourceWaylandSurface wayland{
      .chain = {.sType = WGPUSType_SurfaceSourceWaylandSurface},
      .display = window.display,
      .surface = window.wayland_surface};
  const WGPUSurfaceDescriptor descriptor{
      .nextInChain = window.system == NativeWindow::System::x11 ? &x11.chain : &wayland.chain};
  return Reference<WGPUSurface>(wgpuInstanceCreateSurface(instance, &descriptor));
}

struct Candidate {
  Reference<WGPUAdapter> adapter;
  AdapterInfo info;
  int rank = 0;  ///< Lower is better.
};

Candidate describe(WGPUAdapter adapter) {
  WGPUAdapterInfo info{};
  wgpuAdapterGetInfo(adapter, &info);
  WGPULimits limits{};
  wgpuAdapterGetLimits(adapter, &limits);
  constexpr std::array order{WGPUAdapterType_DiscreteGPU, WGPUAdapterType_IntegratedGPU,
                             WGPUAdapterType_Unknown, WGPUAdapterType_CPU};
  Candidate candidate{
      .adapter = Reference<WGPUAdapter>(adapter),
      .info = {.name = to_string(info.device),
               .hardware = info.adapterType != WGPUAdapterType_CPU,
               .max_texture_size = limits.maxTextureDimension2D,
               .max_buffer_size =
                   std::min(limits.maxBufferSize, limits.maxStorageBufferBindingSize)},
      .rank = static_cast<int>(std::ranges::find(order, info.adapterType) - order.begin())};
  wgpuAdapterInfoFreeMembers(info);
  return candidate;
}

std::vector<Candidate> list_candidates(WGPUInstance instance) {
  std::vector<WGPUAdapter> adapters(wgpuInstanceEnumerateAdapters(instance, nullptr, nullptr));
  if (!adapters.empty()) {
    wgpuInstanceEnumerateAdapters(instance, nullptr, adapters.data());
  }
  std::vector<Candidate> candidates;
  candidates.reserve(adapters.size());
  for (WGPUAdapter adapter : adapters) {
    candidates.push_back(describe(adapter));
  }
  std::ranges::stable_sort(candidates, {}, &Candidate::rank);
  return candidates;
}

/// Chooses the format and the present mode. False if the adapter cannot draw to the surface.
bool agree_with_surface(Adapter& chosen, WGPUAdapter adapter, bool vsync) {
  WGPUSurfaceCapabilities offer{};
  if (wgpuSurfaceGetCapabilities(chosen.surface.get(), adapter, &offer) != WGPUStatus_Success) {
    return false;
  }
  const std::span formats(offer.formats, offer.formatCount);
  const std::span modes(offer.presentModes, offer.presentModeCount);
  const bool bgra = std::ranges::contains(formats, WGPUTextureFormat_BGRA8Unorm);
  const bool usable = bgra || std::ranges::contains(formats, WGPUTextureFormat_RGBA8Unorm);
  chosen.surface_format = bgra ? Format::bgra8 : Format::rgba8;
  chosen.present_mode = WGPUPresentMode_Fifo;
  for (const WGPUPresentMode mode : {WGPUPresentMode_Immediate, WGPUPresentMode_Mailbox}) {
    if (!vsync && std::ranges::contains(modes, mode)) {
      chosen.present_mode = mode;
    }
  }
  wgpuSurfaceCapabilitiesFreeMembers(offer);
  return usable;
}

}  // namespace

Result<Adapter> find_adapter(const DeviceOptions& options) {
  Adapter chosen{.instance = create_instance()};
  std::vector<Candidate> candidates = list_candidates(chosen.instance.get());
  if (candidates.empty()) {
    return fail("no_gpu", "no Vulkan driver was found, not even lavapipe")
        .hint(
            "Install your GPU's Vulkan driver or Mesa's lavapipe, and unset VK_DRIVER_FILES and "
            "VK_ICD_FILENAMES. --headless without --screenshot needs no GPU.");
  }
  // After the check above, because wgpu ends the process if no back end can make the surface.
  if (options.window) {
    chosen.surface = create_surface(chosen.instance.get(), *options.window);
  }
  for (Candidate& candidate : candidates) {
    if (!chosen.surface || agree_with_surface(chosen, candidate.adapter.get(), options.vsync)) {
      chosen.adapter = std::move(candidate.adapter);
      chosen.info = std::move(candidate.info);
      return chosen;
    }
  }
  return fail("no_gpu", "neither {} nor any other adapter can draw to this window",
              candidates.front().info.name)
      .hint("Update the Vulkan driver, or draw to a file with --headless --screenshot FILE.");
}

}  // namespace orrery::rhi::detail

namespace orrery::rhi {

std::vector<AdapterInfo> list_adapters() {
  const auto instance = detail::create_instance();
  std::vector<AdapterInfo> adapters;
  for (detail::Candidate& candidate : detail::list_candidates(instance.get())) {
    adapters.push_back(std::move(candidate.info));
  }
  return adapters;
}

}  // namespace orrery::rhi
