#include <orrery/base/platform/library.hpp>
#include <orrery/view/rhi/adapters.hpp>
#include <orrery/view/rhi/detail/wgpu.hpp>

#include <algorithm>

namespace orrery::rhi::detail {

namespace {

Reference<WGPUInstance> create_instance(Api api) {
  // Any flag replaces the default ones, which would load validation layers where installed.
  const WGPUInstanceExtras extras{
      .chain = {.sType = WGPUSType(WGPUSType_InstanceExtras)},
      .backends = api == Api::gl ? WGPUInstanceBackend_GL : WGPUInstanceBackend_Vulkan,
      .flags = WGPUInstanceFlag_DiscardHalLabels};
  const WGPUInstanceDescriptor descriptor{.nextInChain = &extras.chain};
  return Reference<WGPUInstance>(wgpuCreateInstance(&descriptor));
}

/// A Vulkan driver may be built without a window system, and wgpu cannot be asked about that.
bool vulkan_knows(NativeWindow::System system) {
  struct Extension {
    char name[256];
    std::uint32_t version;
  };
  using Enumerate = std::int32_t (*)(const char* layer, std::uint32_t* count, Extension* found);
  const Result<Library> loader = Library::open("libvulkan.so.1");
  const auto enumerate = reinterpret_cast<Enumerate>(
      loader ? loader->find("vkEnumerateInstanceExtensionProperties") : nullptr);
  std::uint32_t count = 256;
  std::vector<Extension> extensions(count);
  if (enumerate == nullptr || enumerate(nullptr, &count, extensions.data()) < 0) {
    return false;
  }
  const std::string_view wanted =
      system == NativeWindow::System::x11 ? "VK_KHR_xlib_surface" : "VK_KHR_wayland_surface";
  return std::ranges::any_of(extensions, [&](const Extension& it) { return it.name == wanted; });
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
};

AdapterKind kind_of(WGPUAdapterType type) {
  constexpr std::array types{WGPUAdapterType_DiscreteGPU, WGPUAdapterType_IntegratedGPU,
                             WGPUAdapterType_Unknown, WGPUAdapterType_CPU};
  const auto* found = std::ranges::find(types, type);
  return found == types.end() ? AdapterKind::unknown
                              : static_cast<AdapterKind>(found - types.begin());
}

/// wgpu offers compute and BC7 wherever GL has their extensions, but they work only where the
/// context's own version, which starts the driver's description, has them.
bool is_recent_gl(std::string_view gl_driver) {
  const std::size_t digit = std::min(gl_driver.find_first_of("0123456789"), gl_driver.size());
  return gl_driver.substr(digit, 3) >= (gl_driver.starts_with("OpenGL ES") ? "3.1" : "4.3");
}

AdapterInfo describe(WGPUAdapter adapter, Api api, std::size_t index) {
  WGPUAdapterInfo info{};
  wgpuAdapterGetInfo(adapter, &info);
  WGPULimits limits{};
  wgpuAdapterGetLimits(adapter, &limits);
  const auto has = [&](WGPUFeatureName name) { return wgpuAdapterHasFeature(adapter, name) != 0; };
  const bool recent = api != Api::gl || is_recent_gl(to_string(info.description));
  const bool compute = recent && limits.maxComputeInvocationsPerWorkgroup >= 256 &&
                       limits.maxStorageBuffersPerShaderStage >= 8 &&
                       limits.maxStorageTexturesPerShaderStage >= 1;
  AdapterInfo result{.name = to_string(info.device),
                     .api = api,
                     .index = static_cast<std::uint32_t>(index),
                     .kind = kind_of(info.adapterType),
                     .vendor_id = info.vendorID,
                     .device_id = info.deviceID,
                     .driver = info.vendor.length == 0
                                   ? to_string(info.description)
                                   : to_string(info.vendor) + ' ' + to_string(info.description),
                     .max_texture_size = limits.maxTextureDimension2D,
                     .max_buffer_size = compute ? std::min(limits.maxBufferSize,
                                                           limits.maxStorageBufferBindingSize)
                                                : limits.maxBufferSize,
                     .compute = compute,
                     .indirect = compute && has(WGPUFeatureName_IndirectFirstInstance),
                     // wgpu's GL back end cannot read the samples.
                     .multisampling = api == Api::vulkan,
                     .compressed_textures = recent && has(WGPUFeatureName_TextureCompressionBC),
                     .timestamps = has(WGPUFeatureName_TimestampQuery),
                     .many_bindings = compute && limits.maxSampledTexturesPerShaderStage >= 32 &&
                                      limits.maxSamplersPerShaderStage >= 16 &&
                                      limits.maxStorageBuffersPerShaderStage >= 16 &&
                                      limits.maxColorAttachments >= 4};
  wgpuAdapterInfoFreeMembers(info);
  return result;
}

std::vector<Candidate> list_candidates(WGPUInstance instance, Api api) {
  std::vector<WGPUAdapter> adapters(wgpuInstanceEnumerateAdapters(instance, nullptr, nullptr));
  if (!adapters.empty()) {
    wgpuInstanceEnumerateAdapters(instance, nullptr, adapters.data());
  }
  std::vector<Candidate> candidates;
  candidates.reserve(adapters.size());
  for (WGPUAdapter adapter : adapters) {
    candidates.push_back(
        {Reference<WGPUAdapter>(adapter), describe(adapter, api, candidates.size())});
  }
  std::ranges::stable_sort(candidates, {}, [](const Candidate& each) { return each.info.kind; });
  return candidates;
}

/// Chooses the format and the present mode. False if the adapter cannot draw to the surface.
bool agree_with_surface(Adapter& chosen, WGPUAdapter adapter) {
  WGPUSurfaceCapabilities offer{};
  if (wgpuSurfaceGetCapabilities(chosen.surface.get(), adapter, &offer) != WGPUStatus_Success) {
    return false;
  }
  const std::span formats(offer.formats, offer.formatCount);
  const std::span modes(offer.presentModes, offer.presentModeCount);
  const bool bgra = std::ranges::contains(formats, WGPUTextureFormat_BGRA8Unorm);
  const bool usable = bgra || std::ranges::contains(formats, WGPUTextureFormat_RGBA8Unorm);
  chosen.surface_format = bgra ? Format::bgra8 : Format::rgba8;
  chosen.quickest_mode = WGPUPresentMode_Fifo;
  for (const WGPUPresentMode mode : {WGPUPresentMode_Immediate, WGPUPresentMode_Mailbox}) {
    if (std::ranges::contains(modes, mode)) {
      chosen.quickest_mode = mode;
    }
  }
  wgpuSurfaceCapabilitiesFreeMembers(offer);
  return usable;
}

}  // namespace

Result<Adapter> find_adapter(const DeviceOptions& options) {
  const Api api = options.api.value_or(Api::vulkan);
  Adapter chosen{.instance = create_instance(api)};
  std::vector<Candidate> candidates = list_candidates(chosen.instance.get(), api);
  const bool fits = !options.window || api == Api::gl || vulkan_knows(options.window->system);
  if ((candidates.empty() || !fits) && !options.api) {
    return find_adapter({options.window, Api::gl});
  }
  // Only after those checks, because wgpu ends the process if no back end can make the surface.
  if (options.window && fits && !candidates.empty()) {
    // On Wayland, making a surface starts OpenGL again, and ends the adapters from before.
    const bool restarts = api == Api::gl && options.window->system != NativeWindow::System::x11;
    if (restarts) {
      candidates.clear();
    }
    chosen.surface = create_surface(chosen.instance.get(), *options.window);
    if (restarts) {
      candidates = list_candidates(chosen.instance.get(), api);
    }
  }
  std::erase_if(candidates, [&](const Candidate& candidate) {
    return options.adapter && candidate.info.index != *options.adapter;
  });
  if (candidates.empty()) {
    return fail("no_gpu", "no driver offers an adapter for {}", name_of(api))
        .hint(std::string(driver_hint));
  }
  for (Candidate& candidate : candidates) {
    if (!options.window || (fits && agree_with_surface(chosen, candidate.adapter.get()))) {
      chosen.adapter = std::move(candidate.adapter);
      chosen.info = std::move(candidate.info);
      return chosen;
    }
  }
  return fail("no_gpu", "neither {} nor any other adapter can draw to this window",
              candidates.front().info.name)
      .hint("Update the driver, or draw to a file with --headless --screenshot FILE.");
}

}  // namespace orrery::rhi::detail

namespace orrery::rhi {

std::vector<AdapterInfo> list_adapters(Api api) {
  const auto instance = detail::create_instance(api);
  std::vector<AdapterInfo> adapters;
  for (detail::Candidate& candidate : detail::list_candidates(instance.get(), api)) {
    adapters.push_back(std::move(candidate.info));
  }
  return adapters;
}

}  // namespace orrery::rhi
