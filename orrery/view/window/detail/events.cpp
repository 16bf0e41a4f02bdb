#include <orrery/view/window/detail/controls.hpp>
#include <orrery/view/window/detail/events.hpp>

#include <SDL3/SDL_clipboard.h>

namespace orrery::detail {
namespace {

using Events = std::vector<DeviceEvent>;

void add_movement(std::string_view control, float distance, Events& found) {
  if (distance != 0) {
    found.push_back({control, distance});
  }
}

void translate_desk(const SDL_Event& event, Vec2 size, Events& found) {
  switch (event.type) {
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
      if (!event.key.repeat) {
        found.push_back({key_control(event.key.scancode), event.key.down ? 1.0F : 0.0F});
      }
      break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
      found.push_back({button_control(event.button.button), event.button.down ? 1.0F : 0.0F});
      break;
    case SDL_EVENT_MOUSE_MOTION:
      add_movement("mouse:x", event.motion.xrel, found);
      add_movement("mouse:y", event.motion.yrel, found);
      found.push_back({.control = "mouse:position",
                       .position = {event.motion.x / size.x, event.motion.y / size.y}});
      break;
    case SDL_EVENT_MOUSE_WHEEL:
      add_movement("mouse:wheel", event.wheel.y, found);
      add_movement("mouse:wheel_x", event.wheel.x, found);
      break;
    default:
      break;
  }
}

void translate_finger(const SDL_TouchFingerEvent& finger, Vec2 size, Events& found) {
  const bool down = finger.type == SDL_EVENT_FINGER_DOWN || finger.type == SDL_EVENT_FINGER_MOTION;
  found.push_back({.control = "touch:press",
                   .value = down ? 1.0F : 0.0F,
                   .device = finger.touchID << 32U ^ finger.fingerID,
                   .position = {finger.x, finger.y},
                   .pixel = {finger.x * size.x, finger.y * size.y},
                   .cancelled = finger.type == SDL_EVENT_FINGER_CANCELED});
}

void translate_gamepad(const SDL_Event& event, Events& found) {
  const SDL_JoystickID id = event.gdevice.which;
  switch (event.type) {
    case SDL_EVENT_GAMEPAD_ADDED:
      if (SDL_GetGamepadFromID(id) != nullptr || SDL_OpenGamepad(id) != nullptr) {
        found.push_back({.control = gamepad_plug, .value = 1, .device = id});
      }
      break;
    case SDL_EVENT_GAMEPAD_REMOVED:
      if (SDL_Gamepad* gamepad = SDL_GetGamepadFromID(id)) {
        SDL_CloseGamepad(gamepad);
      }
      found.push_back({.control = gamepad_plug, .device = id});
      break;
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP:
      found.push_back({.control = gamepad_button_control(event.gbutton.button),
                       .value = event.gbutton.down ? 1.0F : 0.0F,
                       .device = id});
      break;
    case SDL_EVENT_GAMEPAD_AXIS_MOTION: {
      const std::string_view control = gamepad_axis_control(event.gaxis.axis);
      const float value = std::max(static_cast<float>(event.gaxis.value) / 32767, -1.0F);
      // SDL's sticks are positive downwards.
      found.push_back(
          {.control = control, .value = control.ends_with("_y") ? 0 - value : value, .device = id});
      break;
    }
    default:
      break;
  }
}

}  // namespace

void translate_text(const SDL_Event& event, WindowEvents& events) {
  using enum TextEvent::Kind;
  const auto add = [&](TextEvent::Kind kind, const char* text = "") {
    events.texts.push_back({kind, text != nullptr ? text : "", events.devices.size()});
  };
  if (event.type == SDL_EVENT_TEXT_INPUT) {
    add(insert, event.text.text);
  } else if (event.type == SDL_EVENT_TEXT_EDITING) {
    add(compose, event.edit.text);
  } else if (event.type == SDL_EVENT_KEY_DOWN && (event.key.mod & SDL_KMOD_CTRL) != 0 &&
             (event.key.mod & SDL_KMOD_ALT) == 0 &&
             SDL_TextInputActive(SDL_GetWindowFromEvent(&event))) {
    if (event.key.key == SDLK_V) {
      const std::unique_ptr<char, void (*)(void*)> pasted(SDL_GetClipboardText(), SDL_free);
      add(insert, pasted.get());
    } else if (event.key.key == SDLK_A) {
      add(select_all);
    } else if (event.key.key == SDLK_C || event.key.key == SDLK_X) {
      add(event.key.key == SDLK_C ? copy : cut);
    }
  }
}

void translate(const SDL_Event& event, Vec2 size, double epoch, WindowEvents& events) {
  events.close_requested |=
      event.type == SDL_EVENT_QUIT || event.type == SDL_EVENT_WINDOW_CLOSE_REQUESTED;
  events.resized |= event.type == SDL_EVENT_WINDOW_PIXEL_SIZE_CHANGED;
  events.focus_lost |= event.type == SDL_EVENT_WINDOW_FOCUS_LOST;

  Events found;
  if (event.type >= SDL_EVENT_FINGER_DOWN && event.type <= SDL_EVENT_FINGER_CANCELED) {
    translate_finger(event.tfinger, size, found);
  }
  translate_desk(event, size, found);
  translate_gamepad(event, found);
  for (DeviceEvent& one : found) {
    one.time = epoch + static_cast<double>(event.common.timestamp) * 1e-9;
    if (!one.control.empty()) {
      events.devices.push_back(one);
    }
  }
}

}  // namespace orrery::detail
