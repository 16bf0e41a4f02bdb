#pragma once

#include <orrery/base/core/value.hpp>
#include <orrery/view/window/window.hpp>

// The editor asks, and the runtime answers at once, about a hundred times a second. Work that takes
// time is begun by one exchange and reported in a later one, so silence always means trouble.
//
// A request may have "start", with the world as its bytes; "size", "events", "commands" and "stop".
// An answer has "frames", "tick", "last_tick", "playing", "building", "mouse_captured", "replies"
// and "log", and at last "ended", with any "error". Its bytes are the world, if that has changed.
// In a game over a network, it also has "address" and "waiting".
//
// A C++ game's program may instead be asked one question, "describe" or "call".

namespace orrery::detail {

struct GameMessage {
  Value fields;
  std::string bytes;  ///< A saved game, or nothing.
};

std::string encode_message(const GameMessage& message);
Result<GameMessage> decode_message(std::string_view payload);

Value events_value(const WindowEvents& events);
/// Leaves out any control that it does not know.
WindowEvents read_events(const Value& value);

}  // namespace orrery::detail
