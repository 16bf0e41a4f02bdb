#include <orrery/base/time/fixed_step.hpp>
#include <orrery/view/window/detail/events.hpp>
#include <orrery/view/window/embedding.hpp>
#include <orrery/view/window/window.hpp>

#include <SDL3/SDL.h>

#include <cstdlib>

namespace orrery {

namespace {

Failure no_display(std::string_view reason) {
  return fail("no_display", "cannot open a window: {}", reason)
      .hint(
          "Run on a desktop with Wayland or X11, or do without a window: --headless plays unseen, "
          "and --screenshot FILE draws to a file.");
}

/// Starts the first window system that is there. wgpu's OpenGL back end chooses in the same order,
/// and can draw to no window of the other system.
Result<> start_video() {
  Result<> failure = no_display("neither DISPLAY nor WAYLAND_DISPLAY is set");
  for (const auto& [driver, variable] :
       {std::pair("wayland", "WAYLAND_DISPLAY"), std::pair("x11", "DISPLAY")}) {
    const char* display = std::getenv(variable);
    if (display == nullptr || *display == '\0') {
      continue;
    }
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, driver, SDL_HINT_OVERRIDE);
    if (SDL_Init(SDL_INIT_VIDEO)) {
      // Where it is not set, wgpu would still try a compositor under the usual name.
      setenv("WAYLAND_DISPLAY", "", 0);
      return {};
    }
    failure = no_display(format_text("{} is '{}': {}", variable, display, SDL_GetError()));
    SDL_Quit();
  }
  return failure;
}

}  // namespace

struct Window::State {
  State() = default;
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() {
    if (window != nullptr) {
      SDL_DestroyWindow(window);
    }
    SDL_Quit();
  }

  SDL_Window* window = nullptr;
  std::shared_ptr<Embedding> embedding;
  std::optional<Vec4> caret;
};

void WindowEvents::append(const WindowEvents& later) {
  close_requested |= later.close_requested;
  focus_lost |= later.focus_lost;
  for (const TextEvent& text : later.texts) {
    texts.push_back({text.kind, text.text, devices.size() + text.after});
  }
  devices.append_range(later.devices);
}

Result<Window> Window::open(const WindowOptions& options) {
  auto state = std::make_unique<State>();
  if (options.embedding != nullptr) {
    // The host has the focus, and passes on all but the gamepads.
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_Init(SDL_INIT_GAMEPAD);
    state->embedding = options.embedding;
    return Window(std::move(state));
  }
  SDL_SetHint(SDL_HINT_IME_IMPLEMENTED_UI, "composition");
  ORRERY_TRY(start_video());
  SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
  SDL_SetHint(SDL_HINT_MOUSE_TOUCH_EVENTS, "0");
  // Where this fails there are no gamepads, and the keyboard still works.
  SDL_InitSubSystem(SDL_INIT_GAMEPAD);
  state->window = SDL_CreateWindow(
      options.title.c_str(), static_cast<int>(options.size.width),
      static_cast<int>(options.size.height),
      SDL_WINDOW_HIGH_PIXEL_DENSITY | (options.resizable ? SDL_WINDOW_RESIZABLE : 0));
  if (state->window == nullptr) {
    return no_display(SDL_GetError());
  }
  return Window(std::move(state));
}

Window::Window(std::unique_ptr<State> state) : state_(std::move(state)) {}
Window::Window(Window&& other) noexcept = default;
Window& Window::operator=(Window&& other) noexcept = default;
Window::~Window() = default;

WindowEvents Window::poll() {
  WindowEvents events = embedding() != nullptr ? embedding()->take_events() : WindowEvents();
  int width = 1;
  int height = 1;
  if (state_->window != nullptr) {
    SDL_GetWindowSize(state_->window, &width, &height);
  }
  const Vec2 size = {static_cast<float>(std::max(width, 1)),
                     static_cast<float>(std::max(height, 1))};
  // Read in this order, it errs towards the past, so that no event seems yet to come.
  const double now = wall_seconds();
  const double epoch = now - static_cast<double>(SDL_GetTicksNS()) * 1e-9;
  for (SDL_Event event; SDL_PollEvent(&event);) {
    detail::translate(event, size, epoch, events);
    detail::translate_text(event, events);
  }
  return events;
}

Embedding* Window::embedding() const {
  return state_->embedding.get();
}

rhi::Size Window::size() const {
  if (embedding() != nullptr) {
    return embedding()->size();
  }
  int width = 0;
  int height = 0;
  if ((SDL_GetWindowFlags(state_->window) & SDL_WINDOW_MINIMIZED) == 0) {
    SDL_GetWindowSizeInPixels(state_->window, &width, &height);
  }
  return {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
}

rhi::NativeWindow Window::native() const {
  const SDL_PropertiesID properties = SDL_GetWindowProperties(state_->window);
  const auto pointer = [&](const char* name) {
    return SDL_GetPointerProperty(properties, name, nullptr);
  };
  if (void* surface = pointer(SDL_PROP_WINDOW_WAYLAND_SURFACE_POINTER)) {
    return {.system = rhi::NativeWindow::System::wayland,
            .display = pointer(SDL_PROP_WINDOW_WAYLAND_DISPLAY_POINTER),
            .wayland_surface = surface};
  }
  return {.system = rhi::NativeWindow::System::x11,
          .display = pointer(SDL_PROP_WINDOW_X11_DISPLAY_POINTER),
          .x11_window = static_cast<std::uint64_t>(
              SDL_GetNumberProperty(properties, SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0))};
}

void Window::capture_mouse(bool captured) {
  if (embedding() != nullptr) {
    embedding()->mouse_captured = captured;
  } else {
    SDL_SetWindowRelativeMouseMode(state_->window, captured);
  }
}

void Window::take_text(std::optional<Vec4> caret) {
  const std::optional<Vec4> before = std::exchange(state_->caret, caret);
  if (embedding() != nullptr || before == caret) {
    return;
  }
  if (!caret) {
    SDL_StopTextInput(state_->window);
    return;
  }
  const auto units = [density = std::max(SDL_GetWindowPixelDensity(state_->window), 0.1F)](
                         float pixels) { return static_cast<int>(pixels / density); };
  const SDL_Rect area{units(caret->x), units(caret->y), units(caret->z - caret->x),
                      units(caret->w - caret->y)};
  SDL_SetTextInputArea(state_->window, &area, 0);
  if (!before) {
    SDL_StartTextInput(state_->window);
  }
}

void Window::set_clipboard(const std::string& text) {
  if (embedding() != nullptr) {
    embedding()->set_clipboard(text);
  } else {
    SDL_SetClipboardText(text.c_str());
  }
}

std::string Window::clipboard() const {
  if (embedding() != nullptr) {
    return "";
  }
  const std::unique_ptr<char, void (*)(void*)> text(SDL_GetClipboardText(), SDL_free);
  return text != nullptr ? text.get() : "";
}

void Window::set_mode(bool fullscreen, rhi::Size size) {
  if (embedding() != nullptr) {
    return;
  }
  const auto width = static_cast<int>(size.width);
  const auto height = static_cast<int>(size.height);
  SDL_DisplayMode mode;
  const bool has_mode = fullscreen && width > 0 &&
                        SDL_GetClosestFullscreenDisplayMode(SDL_GetDisplayForWindow(state_->window),
                                                            width, height, 0, true, &mode);
  SDL_SetWindowFullscreenMode(state_->window, has_mode ? &mode : nullptr);
  SDL_SetWindowFullscreen(state_->window, fullscreen);
  if (!fullscreen && width > 0) {
    const float density = std::max(SDL_GetWindowPixelDensity(state_->window), 0.1F);
    SDL_SetWindowSize(state_->window, static_cast<int>(static_cast<float>(width) / density),
                      static_cast<int>(static_cast<float>(height) / density));
  }
}

// SDL keeps the gamepads, but only for as long as there is a window.
// NOLINTNEXTLINE(readability-convert-member-functions-to-static)
void Window::rumble(std::uint64_t gamepad, float low, float high, float seconds) {
  if (SDL_Gamepad* found = SDL_GetGamepadFromID(static_cast<SDL_JoystickID>(gamepad))) {
    const auto strength = [](float part) { return static_cast<Uint16>(part * 0xffff); };
    // To SDL, no time at all means for ever.
    SDL_RumbleGamepad(found, strength(low), strength(high),
                      std::max(static_cast<Uint32>(seconds * 1000), 1U));
  }
}

bool Window::mouse_captured() const {
  return embedding() != nullptr ? embedding()->mouse_captured.load()
                                : SDL_GetWindowRelativeMouseMode(state_->window);
}

}  // namespace orrery
