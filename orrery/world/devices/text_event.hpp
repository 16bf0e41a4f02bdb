#pragma once

#include <cstdint>
#include <string>

namespace orrery {

/// What a player did to text. Unlike a key, it follows the keyboard's layout and the input method.
struct TextEvent {
  enum class Kind : std::uint8_t {
    insert,   ///< Typed, pasted, or committed by an input method.
    compose,  ///< What an input method shows until it commits; empty when it has given up.
    select_all,
    copy,
    cut,
  };

  Kind kind = Kind::insert;
  std::string text;
  std::size_t after = 0;  ///< How many of the same poll's device events came before it.
};

}  // namespace orrery
