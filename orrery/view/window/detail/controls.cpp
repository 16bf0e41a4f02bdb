#include <orrery/view/window/detail/controls.hpp>

#include <SDL3/SDL_mouse.h>
#include <SDL3/SDL_scancode.h>

namespace orrery::detail {

namespace {

struct Key {
  SDL_Scancode scancode;
  std::string_view control;
};

// clang-format off
constexpr Key keys[] = {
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
};
// clang-format on

}  // namespace

std::string_view key_control(int scancode) {
  for (const Key& key : keys) {
    if (key.scancode == scancode) {
      return key.control;
    }
  }
  return {};
}

std::string_view button_control(int button) {
  switch (button) {
    case SDL_BUTTON_LEFT:
      return "mouse:left";
    case SDL_BUTTON_RIGHT:
      return "mouse:right";
    case SDL_BUTTON_MIDDLE:
      return "mouse:middle";
    default:
      return {};
  }
}

}  // namespace orrery::detail
