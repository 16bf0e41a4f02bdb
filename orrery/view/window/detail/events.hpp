#pragma once

#include <orrery/view/window/window.hpp>

#include <SDL3/SDL_events.h>

namespace orrery::detail {

/// Adds what one of SDL's events says. It opens and closes gamepads as they come and go.
/// `size` is the window's, in the desktop's units, and `epoch` is when SDL's clock was at 0.
void translate(const SDL_Event& event, Vec2 size, double epoch, WindowEvents& events);

/// Adds what the event does to text, if anything. It reads the clipboard for a paste.
void translate_text(const SDL_Event& event, WindowEvents& events);

}  // namespace orrery::detail
