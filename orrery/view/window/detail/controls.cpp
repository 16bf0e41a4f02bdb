#include <orrery/view/window/detail/controls.hpp>

#include <SDL3/SDL_gamepad.h>
#include <SDL3/SDL_mouse.h>
#include <SDL3/SDL_scancode.h>

#include <algorithm>
#include <span>

namespace orrery::detail {

namespace {

struct Source {
  int code;
  std::string_view control;
};

// clang-format off
constexpr Source keys[] = {
    {SDL_SCANCODE_A, "key:a"}, {SDL_SCANCODE_B, "key:b"}, {SDL_SCANCODE_C, "key:c"},
    {SDL_SCANCODE_D, "key:d"}, {SDL_SCANCODE_E, "key:e"}, {SDL_SCANCODE_F, "key:f"},
    {SDL_SCANCODE_G, "key:g"}, {SDL_SCANCODE_H, "key:h"}, {SDL_SCANCODE_I, "key:i"},
    {SDL_SCANCODE_J, "key:j"}, {SDL_SCANCODE_K, "key:k"}, {SDL_SCANCODE_L, "key:l"},
    {SDL_SCANCODE_M, "key:m"}, {SDL_SCANCODE_N, "key:n"}, {SDL_SCANCODE_O, "key:o"},
    {SDL_SCANCODE_P, "key:p"}, {SDL_SCANCODE_Q, "key:q"}, {SDL_SCANCODE_R, "key:r"},
    {SDL_SCANCODE_S, "key:s"}, {SDL_SCANCODE_T, "key:t"}, {SDL_SCANCODE_U, "key:u"},
    {SDL_SCANCODE_V, "key:v"}, {SDL_SCANCODE_W, "key:w"}, {SDL_SCANCODE_X, "key:x"},
    {SDL_SCANCODE_Y, "key:y"}, {SDL_SCANCODE_Z, "key:z"}, {SDL_SCANCODE_0, "key:0"},
    {SDL_SCANCODE_1, "key:1"}, {SDL_SCANCODE_2, "key:2"}, {SDL_SCANCODE_3, "key:3"},
    {SDL_SCANCODE_4, "key:4"}, {SDL_SCANCODE_5, "key:5"}, {SDL_SCANCODE_6, "key:6"},
    {SDL_SCANCODE_7, "key:7"}, {SDL_SCANCODE_8, "key:8"}, {SDL_SCANCODE_9, "key:9"},
    {SDL_SCANCODE_F1, "key:f1"}, {SDL_SCANCODE_F2, "key:f2"}, {SDL_SCANCODE_F3, "key:f3"},
    {SDL_SCANCODE_F4, "key:f4"}, {SDL_SCANCODE_F5, "key:f5"}, {SDL_SCANCODE_F6, "key:f6"},
    {SDL_SCANCODE_F7, "key:f7"}, {SDL_SCANCODE_F8, "key:f8"}, {SDL_SCANCODE_F9, "key:f9"},
    {SDL_SCANCODE_F10, "key:f10"}, {SDL_SCANCODE_F11, "key:f11"}, {SDL_SCANCODE_F12, "key:f12"},
    {SDL_SCANCODE_UP, "key:up"}, {SDL_SCANCODE_DOWN, "key:down"}, {SDL_SCANCODE_LEFT, "key:left"},
    {SDL_SCANCODE_RIGHT, "key:right"}, {SDL_SCANCODE_SPACE, "key:space"},
    {SDL_SCANCODE_RETURN, "key:enter"}, {SDL_SCANCODE_ESCAPE, "key:escape"},
    {SDL_SCANCODE_TAB, "key:tab"}, {SDL_SCANCODE_BACKSPACE, "key:backspace"},
    {SDL_SCANCODE_CAPSLOCK, "key:caps_lock"}, {SDL_SCANCODE_INSERT, "key:insert"},
    {SDL_SCANCODE_DELETE, "key:delete"}, {SDL_SCANCODE_HOME, "key:home"},
    {SDL_SCANCODE_END, "key:end"}, {SDL_SCANCODE_PAGEUP, "key:page_up"},
    {SDL_SCANCODE_PAGEDOWN, "key:page_down"}, {SDL_SCANCODE_LSHIFT, "key:left_shift"},
    {SDL_SCANCODE_RSHIFT, "key:right_shift"}, {SDL_SCANCODE_LCTRL, "key:left_ctrl"},
    {SDL_SCANCODE_RCTRL, "key:right_ctrl"}, {SDL_SCANCODE_LALT, "key:left_alt"},
    {SDL_SCANCODE_RALT, "key:right_alt"}, {SDL_SCANCODE_MINUS, "key:minus"},
    {SDL_SCANCODE_EQUALS, "key:equals"}, {SDL_SCANCODE_LEFTBRACKET, "key:left_bracket"},
    {SDL_SCANCODE_RIGHTBRACKET, "key:right_bracket"}, {SDL_SCANCODE_BACKSLASH, "key:backslash"},
    {SDL_SCANCODE_SEMICOLON, "key:semicolon"}, {SDL_SCANCODE_APOSTROPHE, "key:apostrophe"},
    {SDL_SCANCODE_GRAVE, "key:grave"}, {SDL_SCANCODE_COMMA, "key:comma"},
    {SDL_SCANCODE_PERIOD, "key:period"}, {SDL_SCANCODE_SLASH, "key:slash"},
    {SDL_SCANCODE_PAUSE, "key:pause"}, {SDL_SCANCODE_LGUI, "key:left_meta"},
    {SDL_SCANCODE_RGUI, "key:right_meta"}, {SDL_SCANCODE_NONUSBACKSLASH, "key:iso_backslash"},
    {SDL_SCANCODE_KP_0, "key:keypad_0"}, {SDL_SCANCODE_KP_1, "key:keypad_1"},
    {SDL_SCANCODE_KP_2, "key:keypad_2"}, {SDL_SCANCODE_KP_3, "key:keypad_3"},
    {SDL_SCANCODE_KP_4, "key:keypad_4"}, {SDL_SCANCODE_KP_5, "key:keypad_5"},
    {SDL_SCANCODE_KP_6, "key:keypad_6"}, {SDL_SCANCODE_KP_7, "key:keypad_7"},
    {SDL_SCANCODE_KP_8, "key:keypad_8"}, {SDL_SCANCODE_KP_9, "key:keypad_9"},
    {SDL_SCANCODE_KP_PLUS, "key:keypad_plus"}, {SDL_SCANCODE_KP_MINUS, "key:keypad_minus"},
    {SDL_SCANCODE_KP_MULTIPLY, "key:keypad_multiply"}, {SDL_SCANCODE_KP_DIVIDE, "key:keypad_divide"},
    {SDL_SCANCODE_KP_PERIOD, "key:keypad_period"}, {SDL_SCANCODE_KP_ENTER, "key:keypad_enter"},
};
// clang-format on

constexpr Source mouse_buttons[] = {
    {SDL_BUTTON_LEFT, "mouse:left"},     {SDL_BUTTON_RIGHT, "mouse:right"},
    {SDL_BUTTON_MIDDLE, "mouse:middle"}, {SDL_BUTTON_X1, "mouse:back"},
    {SDL_BUTTON_X2, "mouse:forward"},
};

constexpr Source gamepad_buttons[] = {
    {SDL_GAMEPAD_BUTTON_SOUTH, "pad:south"},
    {SDL_GAMEPAD_BUTTON_EAST, "pad:east"},
    {SDL_GAMEPAD_BUTTON_WEST, "pad:west"},
    {SDL_GAMEPAD_BUTTON_NORTH, "pad:north"},
    {SDL_GAMEPAD_BUTTON_LEFT_SHOULDER, "pad:left_shoulder"},
    {SDL_GAMEPAD_BUTTON_RIGHT_SHOULDER, "pad:right_shoulder"},
    {SDL_GAMEPAD_BUTTON_LEFT_STICK, "pad:left_stick_press"},
    {SDL_GAMEPAD_BUTTON_RIGHT_STICK, "pad:right_stick_press"},
    {SDL_GAMEPAD_BUTTON_BACK, "pad:back"},
    {SDL_GAMEPAD_BUTTON_START, "pad:start"},
    {SDL_GAMEPAD_BUTTON_DPAD_UP, "pad:dpad_up"},
    {SDL_GAMEPAD_BUTTON_DPAD_DOWN, "pad:dpad_down"},
    {SDL_GAMEPAD_BUTTON_DPAD_LEFT, "pad:dpad_left"},
    {SDL_GAMEPAD_BUTTON_DPAD_RIGHT, "pad:dpad_right"},
};

constexpr Source gamepad_axes[] = {
    {SDL_GAMEPAD_AXIS_LEFTX, "pad:left_x"},
    {SDL_GAMEPAD_AXIS_LEFTY, "pad:left_y"},
    {SDL_GAMEPAD_AXIS_RIGHTX, "pad:right_x"},
    {SDL_GAMEPAD_AXIS_RIGHTY, "pad:right_y"},
    {SDL_GAMEPAD_AXIS_LEFT_TRIGGER, "pad:left_trigger"},
    {SDL_GAMEPAD_AXIS_RIGHT_TRIGGER, "pad:right_trigger"},
};

std::string_view name_in(std::span<const Source> sources, int code) {
  const auto found = std::ranges::find(sources, code, &Source::code);
  return found != sources.end() ? found->control : "";
}

}  // namespace

std::string_view key_control(int scancode) {
  return name_in(keys, scancode);
}

std::string_view button_control(int button) {
  return name_in(mouse_buttons, button);
}

std::string_view gamepad_button_control(int button) {
  return name_in(gamepad_buttons, button);
}

std::string_view gamepad_axis_control(int axis) {
  return name_in(gamepad_axes, axis);
}

}  // namespace orrery::detail
