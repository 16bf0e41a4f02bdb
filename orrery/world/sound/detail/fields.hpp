#pragma once

#include <orrery/world/assets/source_kind.hpp>
#include <orrery/world/reflect/describe.hpp>

// The fields that a source and a cue have in common.

namespace orrery::detail {

template <class T>
Result<> check_sound(const T& sound) {
  const std::string_view path = sound.sound.path.view();
  if (!path.empty() && source_kind(path) != SourceKind::sound) {
    return unsupported_format(SourceKind::sound).within(path);
  }
  if (sound.far <= sound.near) {
    return fail("out_of_range", "the sound's far ({}) is not beyond its near ({})", sound.far,
                sound.near)
        .hint("Make 'far' larger than 'near'.");
  }
  return {};
}

template <class T>
void describe_mixing(Describer<T>& type) {
  type.field("bus", &T::bus, "master, music, effects, ui, or one from config/audio.json.");
  type.field("volume", &T::volume, "Multiplies its samples.").range(0, 4);
  type.field("pitch", &T::pitch, "Its speed: 2 is an octave up, and half as long.").range(0.1, 4);
  type.field("priority", &T::priority, "When there are too few voices, a higher one is kept.");
}

template <class T>
void describe_reach(Describer<T>& type) {
  type.field("near", &T::near, "It is at full volume up to here, and at half twice as far.")
      .unit("m")
      .range(0.01, 1e6);
  type.field("far", &T::far, "It is silent from here.").unit("m").range(0.01, 1e7);
  type.field("doppler", &T::doppler, "How much movement bends its pitch; 1 is as in air.")
      .range(0, 10);
  type.field("occlusion", &T::occlusion, "How much each body in the way muffles it.").range(0, 1);
}

}  // namespace orrery::detail
