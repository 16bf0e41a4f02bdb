#pragma once

#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>

namespace orrery {

class Registry;
class WorldView;
struct Overlay;

/// The reply of mind.inspect.
Result<Value> inspect_mind(const WorldView& world, Entity entity);

/// What mind.explain is asked. With nothing, it is the mind's last action.
struct MindQuestion {
  Entity entity;
  SharedString action;
  SharedString fact;
  Entity about;
  std::optional<std::uint32_t> step;
};

/// The reply of mind.explain.
Result<Value> explain_mind(const WorldView& world, const MindQuestion& question);

/// Adds lines for what a mind can see, where it believes things are, and where it is going.
void draw_mind(const WorldView& world, Entity entity, Overlay& overlay);

/// It needs register_behavior and register_physics.
void register_minds(Registry& registry);

}  // namespace orrery
