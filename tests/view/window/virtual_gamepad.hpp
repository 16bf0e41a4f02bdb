#pragma once

#include <SDL3/SDL_gamepad.h>

#include <functional>

namespace orrery::test {

/// A gamepad that SDL reports as it would a real one, from construction to destruction. A window
/// must be open.
class VirtualGamepad {
 public:
  VirtualGamepad() {
    SDL_VirtualJoystickDesc description;
    SDL_INIT_INTERFACE(&description);
    description.type = SDL_JOYSTICK_TYPE_GAMEPAD;
    description.naxes = SDL_GAMEPAD_AXIS_COUNT;
    description.nbuttons = SDL_GAMEPAD_BUTTON_DPAD_RIGHT + 1;
    description.userdata = this;
    description.Update = [](void* self) { static_cast<VirtualGamepad*>(self)->on_poll(); };
    description.Rumble = [](void* self, Uint16 low, Uint16 high) {
      static_cast<VirtualGamepad*>(self)->rumbles.emplace_back(low, high);
      return true;
    };
    id_ = SDL_AttachVirtualJoystick(&description);
    joystick_ = SDL_OpenJoystick(id_);
  }
  VirtualGamepad(const VirtualGamepad&) = delete;
  VirtualGamepad& operator=(const VirtualGamepad&) = delete;
  ~VirtualGamepad() {
    SDL_CloseJoystick(joystick_);
    SDL_DetachVirtualJoystick(id_);
  }

  void set(SDL_GamepadButton button, bool down) {
    SDL_SetJoystickVirtualButton(joystick_, button, down);
  }
  /// A stick goes from -1 to 1, where down is positive, and a trigger from 0 to 1.
  void set(SDL_GamepadAxis axis, float value) {
    const bool trigger = axis >= SDL_GAMEPAD_AXIS_LEFT_TRIGGER;
    SDL_SetJoystickVirtualAxis(
        joystick_, axis, static_cast<Sint16>(trigger ? value * 65535 - 32768 : value * 32767));
  }

  std::function<void()> on_poll = [] {};
  std::vector<std::pair<Uint16, Uint16>> rumbles;

 private:
  SDL_JoystickID id_ = 0;
  SDL_Joystick* joystick_ = nullptr;
};

}  // namespace orrery::test
