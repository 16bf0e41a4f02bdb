#include <orrery/world/assets/assets.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/game_time.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/world.hpp>
#include <orrery/world/particles/detail/parts.hpp>
#include <orrery/world/particles/emitter.hpp>
#include <orrery/world/particles/particle_file.hpp>

namespace orrery::detail {
namespace {

constexpr std::size_t most_asked_bursts = 64;

struct BurstParticles {
  Entity entity;
  std::uint32_t count = 10;
};

void describe(Describer<BurstParticles>& type) {
  type.name("particles.burst", "");
  type.field("entity", &BurstParticles::entity, "One that has an Emitter.").required();
  type.field("count", &BurstParticles::count, "Of particles.").range(1, max_particles);
}

Result<Value> burst_particles(World& world, const BurstParticles& asked) {
  if (!world.has<Emitter>(asked.entity)) {
    return fail("wrong_kind", "{} has no Emitter", entity_label(world, asked.entity))
        .hint("Give it one, or use particles.emit, which needs no entity.");
  }
  const double now = game_seconds(world);
  std::vector<EmitterHistory::Burst>& bursts =
      world.edit<EmitterHistory>(asked.entity)->bursts.edit();
  if (!bursts.empty() && bursts.back().time == now) {
    bursts.back().count = std::min(bursts.back().count + asked.count, max_particles);
  } else {
    bursts.push_back({now, asked.count});
  }
  if (bursts.size() > most_asked_bursts) {
    bursts.erase(bursts.begin());
  }
  return Value::object({{"entity", asked.entity}, {"count", asked.count}});
}

struct EmitParticles {
  AssetRef source;
  Vec3 position;
  Vec3 up{0, 1, 0};
  float scale = 1;
  Color color;
  std::optional<std::int32_t> layer;
  std::int32_t order = 0;
};

void describe(Describer<EmitParticles>& type) {
  type.name("particles.emit", "");
  type.field("source", &EmitParticles::source, "A .particles file.").required();
  type.field("position", &EmitParticles::position, "In the world.").unit("m");
  type.field("up", &EmitParticles::up, "Where the effect's +Y points, such as a hit's normal.");
  type.field("scale", &EmitParticles::scale, "Of the whole effect.").range(0, 1000);
  type.field("color", &EmitParticles::color, "Multiplies the file's.").range(0, 256);
  type.field("layer", &EmitParticles::layer, "For 2D: draws it among the sprites of this layer.");
  type.field("order", &EmitParticles::order, "Within that layer.");
}

/// The least turn that takes +Y there.
Quat turn_up_to(Vec3 up) {
  const Vec3 to = normalize(up, {0, 1, 0});
  return to.y > -0.9999F ? normalize(Quat{to.z, 0, -to.x, 1 + to.y}) : Quat{0, 0, 1, 0};
}

Result<Value> emit_particles(World& world, const EmitParticles& asked) {
  ORRERY_TRY_ASSIGN(const auto file,
                    load_particles(world.services().get<Assets>(), asked.source.path.view()));
  const double now = game_seconds(world);
  const float seconds = file->duration + file->life.y;
  std::vector<ParticleCues::Cue>& cues = world.edit_resource<ParticleCues>().cues.edit();
  const std::uint32_t seed = cues.empty() ? 0 : cues.back().emitter.seed + 1;
  cues.push_back({{.source = asked.source,
                   .color = asked.color,
                   .seed = seed,
                   .layer = asked.layer,
                   .order = asked.order},
                  {now, asked.position, turn_up_to(asked.up)},
                  asked.scale,
                  now + seconds});
  if (cues.size() > ParticleCues::capacity) {
    cues.erase(cues.begin());
  }
  return Value::object({{"seconds", seconds}});
}

}  // namespace

void register_particle_commands(Registry& registry) {
  registry.add_command({"particles.burst", Effect::inputs,
                        "Has an Emitter give off more particles now, whether or not it plays.",
                        R"({"entity": "Torch", "count": 50})"},
                       burst_particles);
  registry.add_command({"particles.emit", Effect::inputs,
                        "Plays one cycle of a .particles file at a place, with no entity.",
                        R"({"source": "effects/sparks.particles", "position": [0, 1, 0]})"},
                       emit_particles);
}

}  // namespace orrery::detail
