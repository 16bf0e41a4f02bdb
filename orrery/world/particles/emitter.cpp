#include <orrery/base/files/files.hpp>
#include <orrery/world/particles/emitter.hpp>

namespace orrery {
namespace {

Result<> check_emitter(const Emitter& emitter) {
  const std::string_view path = emitter.source.path.view();
  if (!path.empty() && file_extension(path) != ".particles") {
    return fail("wrong_kind", "'{}' is not a .particles file", path)
        .hint("Name one that is; resource.set makes one, and an image goes in its texture.");
  }
  return {};
}

}  // namespace

void describe(Describer<Emitter>& type) {
  type.name("Emitter", "Gives off particles. They are only seen, and touch nothing.");
  type.field("source", &Emitter::source, "A .particles file.").asset(AssetKind::text);
  type.field("playing", &Emitter::playing,
             "False lets those that there are die out. True in a later tick starts it again.");
  type.field("color", &Emitter::color, "Multiplies the file's.").range(0, 256);
  type.field("density", &Emitter::density, "The part of its particles that show.").range(0, 1);
  type.field("seed", &Emitter::seed, "Another one gives other particles.");
  type.field("layer", &Emitter::layer, "For 2D: draws them among the sprites of this layer.");
  type.field("order", &Emitter::order, "Within that layer, as a Sprite's.");
  type.check<check_emitter>();
}

void describe(Describer<EmitterHistory::Run>& type) {
  type.name("EmitterRun", "A time in which an emitter played.");
  type.field("start", &EmitterHistory::Run::start, "In game time.").unit("s");
  type.field("stop", &EmitterHistory::Run::stop, "Null while it plays.").unit("s");
}

void describe(Describer<EmitterHistory::Burst>& type) {
  type.name("EmitterBurst", "What particles.burst asked for.");
  type.field("time", &EmitterHistory::Burst::time, "In game time.").unit("s");
  type.field("count", &EmitterHistory::Burst::count, "Of particles.");
}

void describe(Describer<EmitterHistory::Place>& type) {
  type.name("EmitterPlace", "Where an emitter was.");
  type.field("time", &EmitterHistory::Place::time, "In game time.").unit("s");
  type.field("position", &EmitterHistory::Place::position, "In the world.").unit("m");
  type.field("rotation", &EmitterHistory::Place::rotation, "In the world.");
}

void describe(Describer<EmitterHistory>& type) {
  type.name("EmitterHistory", "As much of an emitter's past as its particles depend on.");
  type.field("runs", &EmitterHistory::runs, "Oldest first.");
  type.field("bursts", &EmitterHistory::bursts, "Oldest first.");
  type.field("places", &EmitterHistory::places, "Oldest first. It went straight between them.");
  type.field("teleports", &EmitterHistory::teleports, "Its WorldTransform's, at the last place.");
}

void describe(Describer<ParticleCues::Cue>& type) {
  type.name("ParticleCue", "What particles.emit asked for.");
  type.field("emitter", &ParticleCues::Cue::emitter, "It plays one cycle.");
  type.field("place", &ParticleCues::Cue::place, "Where and when.");
  type.field("scale", &ParticleCues::Cue::scale, "Of the whole effect.");
  type.field("end", &ParticleCues::Cue::end, "When its last particle has died.").unit("s");
}

void describe(Describer<ParticleCues>& type) {
  type.name("ParticleCues", "The effects that belong to no entity.");
  type.field("cues", &ParticleCues::cues, "Oldest first.");
}

}  // namespace orrery
