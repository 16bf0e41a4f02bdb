#pragma once

#include <orrery/base/image/image.hpp>
#include <orrery/host/play/detail/view_parameters.hpp>

namespace orrery::detail {

/// The entity whose Model made this one, or null.
Entity model_of(const WorldView& world, Entity entity);

/// An entity to name on a picture.
struct Mark {
  Entity entity;
  std::optional<Vec2> pixel;  ///< Nothing if it is out of view.
  bool seen = false;          ///< Whether the pixel shows it, rather than where it would be.
};

/// For `true`, what is seen, the largest first. A model counts as one thing, and what has no name
/// counts as the nearest entity above it that has. For a list, those entities, seen or not.
Result<std::vector<Mark>> choose_marks(const WorldView& world, const View& view,
                                       const Value& labels);

/// Draws those that have room, and adds "labels" and "unlabelled" to the reply.
Result<> draw_marks(Image& image, const WorldView& world, std::span<const Mark> marks,
                    Value& reply);

}  // namespace orrery::detail
