#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/game_time.hpp>
#include <orrery/world/ecs/system.hpp>
#include <orrery/world/sprites/detail/parts.hpp>
#include <orrery/world/sprites/sprite.hpp>

#include <cmath>

namespace orrery::detail {
namespace {

using Animated = Query<Sprite, SpriteAnimation>;

/// Returns the clip that plays afterwards, and notes in `ended` one that has just ended.
const SheetAnimation* advance(SpriteAnimation& state, const Sheet& sheet,
                              const SheetAnimation* clip, float seconds, SharedString& ended) {
  const bool was_finished = state.finished;
  const float length = clip->length();
  state.time += seconds;
  state.finished = !clip->loop && state.time + frame_time_margin >= length;
  if (clip->loop) {
    state.time = std::fmod(state.time, length);
  }
  if (!state.finished) {
    return clip;
  }
  if (!was_finished) {
    ended = state.clip;
  }
  const SheetAnimation* next = sheet.animation(clip->next.view());
  if (next == nullptr) {
    state.time = length;
    return clip;
  }
  state = {clip->next, state.speed, std::max(state.time - length, 0.0F), state.playing};
  return next;
}

void animate(World& world, Animated& animated) {
  const float step = game_step(world);
  AssetRef source;
  std::shared_ptr<const Sheet> sheet;
  animated.each_chunk([&](const Chunk& chunk) {
    for (std::uint32_t row = 0; row < chunk.size(); ++row) {
      if (const AssetRef& own = chunk.read<Sprite>()[row].source; !sheet || own != source) {
        source = own;
        sheet = sheet_for(world, source);
      }
      SpriteAnimation state = chunk.read<SpriteAnimation>()[row];
      const SheetAnimation* clip = sheet->animation(state.clip.view());
      if (clip == nullptr) {
        continue;
      }
      SharedString ended;
      clip = advance(state, *sheet, clip, state.playing ? step * state.speed : 0, ended);
      chunk.set(row, state);
      if (const std::uint32_t frame = clip->frame_at(state.time);
          frame != chunk.read<Sprite>()[row].frame) {
        chunk.write<Sprite>()[row].frame = frame;
      }
      if (!ended.empty()) {
        world.send(SpriteAnimationEnded{chunk.entities()[row], ended});
      }
    }
  });
}

Result<> start_clip(World& world, Entity entity, const void* old) {
  SpriteAnimation state = *world.get<SpriteAnimation>(entity);
  const auto* before = static_cast<const SpriteAnimation*>(old);
  const AssetRef source = world.get<Sprite>(entity)->source;
  const auto sheet = sheet_for(world, source);
  const SheetAnimation* clip = sheet->animation(state.clip.view());
  const bool is_another = before == nullptr || before->clip != state.clip;
  if (clip == nullptr && is_another && !state.clip.empty() && !sheet->fault &&
      !source.path.empty()) {
    std::vector<std::string_view> known;
    for (const SheetAnimation& other : sheet->file.animations) {
      known.push_back(other.name.view());
    }
    // A script may catch the error and carry on.
    *world.edit<SpriteAnimation>(entity) = before != nullptr ? *before : SpriteAnimation();
    return fail("unknown_value", "SpriteAnimation.clip: {} has no animation '{}'",
                source.path.view(), state.clip.view())
        .hint(known.empty() ? "Make the Sprite's source a .sheet with animations."
                            : suggest(state.clip.view(), known));
  }
  if (before != nullptr && is_another && before->time == state.time) {
    state.time = 0;
  }
  if (clip != nullptr) {
    state.finished &= !clip->loop && state.time + frame_time_margin >= clip->length();
    if (const std::uint32_t frame = clip->frame_at(state.time);
        frame != world.get<Sprite>(entity)->frame) {
      world.edit<Sprite>(entity)->frame = frame;
    }
  }
  if (state != *world.get<SpriteAnimation>(entity)) {
    *world.edit<SpriteAnimation>(entity) = state;
  }
  return {};
}

}  // namespace

void register_sprite_animation(Registry& registry) {
  registry.add_component<SpriteAnimation>().needs<Sprite>().on_set(start_clip);
  registry.add_event<SpriteAnimationEnded>();
  registry.add_system("sprites.animate", Stage::animation, animate).only_for<SpriteAnimation>();
}

}  // namespace orrery::detail
