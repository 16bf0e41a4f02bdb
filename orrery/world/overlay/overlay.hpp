#pragma once

#include <orrery/base/core/entity.hpp>
#include <orrery/base/core/value.hpp>
#include <orrery/base/math/vector.hpp>

#include <string>
#include <vector>

namespace orrery {

/// What is drawn over one frame and then forgotten. It is no part of any world, so writing to it
/// cannot change a simulation.
struct Overlay {
  struct Line {
    Vec3 from;  ///< In world space.
    Vec3 to;
    Color color;
    bool on_top = false;  ///< It shows through what is in front of it.
  };

  struct Text {
    std::string text;
    Vec2 anchor;  ///< Of the text's top left corner, as a fraction of the screen from its top left.
    float size = 24;  ///< As for the Text component.
    Color color;
  };

  /// Goes into a widget, over its own look and under its children.
  struct Paint {
    enum class Shape : std::uint8_t { box, line, text, image };

    Entity widget;
    Shape shape = Shape::box;
    Vec2 from;  ///< As fractions of the widget, from its top left. A text is centred here.
    Vec2 to;
    Color color;
    float size = 0;  ///< In the canvas's pixels: a corner's radius, a line's width, a font's size.
    std::string text;  ///< Or an image's path.

    bool operator==(const Paint&) const = default;
  };

  /// Floats over an entity, facing the screen.
  struct Bar {
    Entity entity;
    float height = 2;  ///< Above the entity's origin, in metres.
    Vec2 size{48, 6};  ///< In the pixels of a Text.
    float drop = 0;    ///< Likewise: how far it is moved down the screen.
    float fraction = 1;
    Color color;
  };

  /// Darkens the scene by where it is on the ground. There is none while it has no cells.
  struct Shroud {
    Vec2 low;  ///< The X and Z of its first cell's corner.
    float cell_size = 1;
    std::uint32_t columns = 0;
    bool flat = false;                ///< It lies in the XY plane: read Y for Z.
    std::vector<std::uint8_t> light;  ///< Row by row along Z, from 0 for black to 255.
  };

  /// Is not drawn: the frame loop gives it to the world as input, before the next tick.
  struct Request {
    std::string method;
    Value params;

    bool operator==(const Request&) const = default;
  };

  // These two are what the frame loop tells `update`.
  std::uint32_t player = 1;     ///< Who is at this machine, or 0 for a spectator.
  std::vector<Value> received;  ///< The game's calls to that player, of the last few seconds.

  std::vector<Request> requests;
  Shroud shroud;
  std::vector<Bar> bars;
  std::vector<Paint> paints;
  std::vector<Line> lines;
  std::vector<Text> texts;

  void clear();
};

}  // namespace orrery
