// The baseline of `startup`: the least that shows a frame with SDL and wgpu. It has no shader, no
// input and no sound, and asks only Vulkan.

#include <SDL3/SDL.h>
#include <wgpu.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>

namespace {

constexpr int window_width = 1280;
constexpr int window_height = 720;
/// Long enough for the frame to be seen.
constexpr int milliseconds_shown = 200;

template <class Pointer>
Pointer needed(Pointer pointer, const char* what) {
  if (pointer == nullptr) {
    std::fprintf(stderr, "there is no %s\n", what);
    std::_Exit(1);
  }
  return pointer;
}

WGPUSurface surface_of(WGPUInstance instance, SDL_Window* window) {
  const SDL_PropertiesID properties = SDL_GetWindowProperties(window);
  const WGPUSurfaceSourceXlibWindow source{
      .chain = {.sType = WGPUSType_SurfaceSourceXlibWindow},
      .display = SDL_GetPointerProperty(properties, SDL_PROP_WINDOW_X11_DISPLAY_POINTER, nullptr),
      .window = static_cast<std::uint64_t>(
          SDL_GetNumberProperty(properties, SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0))};
  const WGPUSurfaceDescriptor descriptor{.nextInChain = &source.chain};
  return wgpuInstanceCreateSurface(instance, &descriptor);
}

WGPUDevice device_for(WGPUInstance instance, WGPUSurface surface) {
  const auto store = [](auto /*status*/, auto made, WGPUStringView /*message*/, void* place,
                        void* /*unused*/) { *static_cast<decltype(made)*>(place) = made; };
  WGPUAdapter adapter = nullptr;
  const WGPURequestAdapterOptions options{.compatibleSurface = surface};
  wgpuInstanceRequestAdapter(instance, &options,
                             {.mode = WGPUCallbackMode_AllowSpontaneous,
                              .callback = store,
                              .userdata1 = static_cast<void*>(&adapter)});
  WGPUDevice device = nullptr;
  wgpuAdapterRequestDevice(needed(adapter, "adapter"), nullptr,
                           {.mode = WGPUCallbackMode_AllowSpontaneous,
                            .callback = store,
                            .userdata1 = static_cast<void*>(&device)});
  return needed(device, "device");
}

void show_frame(WGPUDevice device, WGPUSurface surface) {
  const WGPUSurfaceConfiguration configuration{.device = device,
                                               .format = WGPUTextureFormat_BGRA8Unorm,
                                               .usage = WGPUTextureUsage_RenderAttachment,
                                               .width = window_width,
                                               .height = window_height,
                                               .presentMode = WGPUPresentMode_Fifo};
  wgpuSurfaceConfigure(surface, &configuration);
  WGPUSurfaceTexture frame{};
  wgpuSurfaceGetCurrentTexture(surface, &frame);
  const WGPURenderPassColorAttachment target{
      .view = wgpuTextureCreateView(needed(frame.texture, "frame"), nullptr),
      .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
      .loadOp = WGPULoadOp_Clear,
      .storeOp = WGPUStoreOp_Store,
      .clearValue = {0.3, 0.5, 0.8, 1}};
  const WGPURenderPassDescriptor pass{.colorAttachmentCount = 1, .colorAttachments = &target};
  WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(device, nullptr);
  WGPURenderPassEncoder clearing = wgpuCommandEncoderBeginRenderPass(encoder, &pass);
  wgpuRenderPassEncoderEnd(clearing);
  wgpuRenderPassEncoderRelease(clearing);
  WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, nullptr);
  wgpuQueueSubmit(wgpuDeviceGetQueue(device), 1, &commands);
  wgpuSurfacePresent(surface);
}

}  // namespace

int main() {
  SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "x11");
  SDL_Init(SDL_INIT_VIDEO);
  SDL_Window* window = needed(SDL_CreateWindow("Bare", window_width, window_height, 0), "window");
  const WGPUInstanceExtras extras{.chain = {.sType = WGPUSType(WGPUSType_InstanceExtras)},
                                  .backends = WGPUInstanceBackend_Vulkan,
                                  .flags = WGPUInstanceFlag_DiscardHalLabels};
  const WGPUInstanceDescriptor descriptor{.nextInChain = &extras.chain};
  WGPUInstance instance = wgpuCreateInstance(&descriptor);
  WGPUSurface surface = surface_of(instance, window);
  show_frame(device_for(instance, surface), surface);
  SDL_Delay(milliseconds_shown);
  std::_Exit(0);
}
