#include <orrery/base/core/assert.hpp>
#include <orrery/world/particles/particle_file.hpp>
#include <orrery/world/scene/data_file.hpp>

namespace orrery {
namespace {

/// Metres, and their rates of change, stay within this, so that no product of them overflows.
constexpr double widest = 100'000;
constexpr std::size_t most_bursts = 16;

template <class Key>
Result<> check_curve(std::string_view name, const SharedArray<Key>& keys, float Key::* at) {
  if (keys.size() > max_curve_keys) {
    return fail("too_large", "{} has {} keys", name, keys.size())
        .hint(format_text("A curve may have {}.", max_curve_keys));
  }
  float last = 0;
  for (const Key& key : keys) {
    if (key.*at < last || key.*at > 1) {
      return fail("out_of_range", "{} has a key at {}, after one at {}", name, key.*at, last)
          .hint("Keys go in order, from 0 at a particle's birth to 1 at its death.");
    }
    last = key.*at;
  }
  return {};
}

Result<> check_births(const ParticleFile& file) {
  if (file.bursts.size() > most_bursts) {
    return fail("too_large", "it has {} bursts", file.bursts.size())
        .hint(format_text("A file may have {}. With loop, they repeat.", most_bursts));
  }
  const double life = file.life.y;
  double alive = file.rate * (file.loop ? life : std::min<double>(life, file.duration));
  for (const ParticleBurst& burst : file.bursts) {
    if (burst.time >= file.duration) {
      return fail("out_of_range", "a burst at {} s is not within the duration of {} s", burst.time,
                  file.duration)
          .hint("Make it earlier, or the duration longer.");
    }
    alive += burst.count * (file.loop ? 1 + life / file.duration : 1);
  }
  if (alive * file.points() > max_particles) {
    return fail("too_large", "up to {:.0f} particles would be alive, and {} fit", alive,
                max_particles / file.points())
        .hint("Lower the rate, the bursts, the life or trail_segments.");
  }
  return {};
}

Result<> check_particle_file(const ParticleFile& file) {
  const std::pair<std::string_view, Vec2> ranges[] = {{"life", file.life},
                                                      {"speed", file.speed},
                                                      {"size", file.size},
                                                      {"angle", file.angle},
                                                      {"spin", file.spin}};
  for (const auto& [name, range] : ranges) {
    if (range.x > range.y) {
      return fail("out_of_range", "{} goes from {} down to {}", name, range.x, range.y)
          .hint("Give the least first, and then the most.");
    }
  }
  if (file.space == ParticleSpace::camera && file.shape != ParticleShape::box) {
    return fail("conflicting_fields", "particles that surround the camera need a box to fill")
        .hint(R"(Add "shape": "box", and half_extents.)");
  }
  ORRERY_TRY(check_curve("size_curve", file.size_curve, &Vec2::x));
  ORRERY_TRY(check_curve("alpha_curve", file.alpha_curve, &Vec2::x));
  ORRERY_TRY(check_curve("color_curve", file.color_curve, &ColorKey::at));
  return check_births(file);
}

Result<> check_particle_texture(const Assets& assets, const void* body) {
  const std::string_view path = static_cast<const ParticleFile*>(body)->texture.path.view();
  return path.empty() ? Result<>() : assets.check_texture(path);
}

void describe_births(Describer<ParticleFile>& type) {
  using F = ParticleFile;
  type.field("shape", &F::shape, "Where particles are born. A disc lies in the XZ plane.");
  type.field("radius", &F::radius, "Of a sphere or a disc.")
      .only_for({"sphere", "disc"})
      .unit("m")
      .range(0, widest);
  type.field("hollow", &F::hollow, "The part of the radius that stays empty: 1 is a shell or ring.")
      .only_for({"sphere", "disc"})
      .range(0, 1);
  type.field("half_extents", &F::half_extents, "Half the size of a box.")
      .only_for({"box"})
      .unit("m")
      .range(0, widest);
  type.field("space", &F::space,
             "Whether particles stay in the world, move with their emitter, or stay in the world "
             "and repeat in a box around each camera, as weather does.");
  type.field("planar", &F::planar, "Keeps them in the XY plane, for 2D. A disc then lies in it.");
  type.field("rate", &F::rate, "Births in a second.").range(0, 1e7);
  type.field("bursts", &F::bursts, "Many births at once.");
  type.field("duration", &F::duration, "Of one cycle.").unit("s").range(0.01, 3600);
  type.field("loop", &F::loop, "Whether cycles follow one another, or there is just one.");
  type.field("prewarm", &F::prewarm, "Whether one that loops starts as if it had long been going.");
  type.field("life", &F::life, "The least and the most that one lasts.").unit("s").range(0.01, 120);
}

void describe_motion(Describer<ParticleFile>& type) {
  using F = ParticleFile;
  type.field("direction", &F::direction, "In which they set off, along the emitter's axes.")
      .range(-widest, widest);
  type.field("spread", &F::spread, "How far from that they may aim: pi is any way.")
      .unit("rad")
      .range(0, 3.1416);
  type.field("speed", &F::speed, "The least and the most, at birth.")
      .unit("m/s")
      .range(-widest, widest);
  type.field("outward", &F::outward, "More speed, away from the middle of the shape.")
      .unit("m/s")
      .range(-widest, widest);
  type.field("inherit", &F::inherit, "The part of its emitter's velocity that each is born with.")
      .range(-10, 10);
  type.field("gravity", &F::gravity, "An acceleration along the world's axes.")
      .unit("m/s²")
      .range(-widest, widest);
  type.field("drag", &F::drag, "How quickly they take on the wind's velocity.")
      .unit("1/s")
      .range(0, 100);
  type.field("wind", &F::wind, "The air's velocity. It acts through drag.")
      .unit("m/s")
      .range(-widest, widest);
  type.field("turbulence", &F::turbulence, "How far each wanders from its way.")
      .unit("m")
      .range(0, widest);
  type.field("turbulence_rate", &F::turbulence_rate, "How often it turns as it wanders.")
      .unit("Hz")
      .range(0, 30);
  type.field("orbit", &F::orbit, "How fast they circle the emitter's Y axis; its Z if planar.")
      .unit("rad/s")
      .range(-100, 100);
}

void describe_looks(Describer<ParticleFile>& type) {
  using F = ParticleFile;
  type.field("size", &F::size, "The least and the most width.").unit("m").range(0, widest);
  type.field("size_curve", &F::size_curve, "Keys of [part of life, factor].").range(0, 1000);
  type.field("color", &F::color, "Linear. Above 1, it glows.").range(0, 256);
  type.field("other_color", &F::other_color, "With this, each has a colour between the two.")
      .range(0, 256);
  type.field("color_curve", &F::color_curve, "Colours over its life, which multiply its own.");
  type.field("alpha_curve", &F::alpha_curve, "Keys of [part of life, how much of it shows].")
      .range(0, 1);
  type.field("facing", &F::facing,
             "Whether it faces the camera, does so with its top towards where it goes, turns only "
             "about Y, or lies flat.");
  type.field("stretch", &F::stretch, "Facing its velocity, it is longer by the way of this time.")
      .unit("s")
      .range(0, 10);
  type.field("angle", &F::angle, "The least and the most that it is turned at birth.")
      .unit("rad")
      .range(-100, 100);
  type.field("spin", &F::spin, "The least and the most.").unit("rad/s").range(-100, 100);
  type.field("trail", &F::trail, "A ribbon follows each, over its way in this time.")
      .unit("s")
      .range(0, 120);
  type.field("trail_segments", &F::trail_segments, "Straight pieces in that.").range(1, 32);
  type.field("texture", &F::texture, "An image, or an atlas of frames. Without one, a soft dot.")
      .asset(AssetKind::picture);
  type.field("smooth", &F::smooth, "False keeps the image's pixels square.");
  type.field("columns", &F::columns, "Of frames in the image.").range(1, 64);
  type.field("rows", &F::rows, "Of frames, from the top.").range(1, 64);
  type.field("frames", &F::frames,
             "Whether each plays them once in its life, keeps a random one, or loops from that.");
  type.field("frame_rate", &F::frame_rate, "Of frames that loop.").unit("Hz").range(0, 240);
  type.field("blend", &F::blend,
             "Whether it covers what is behind, adds light, or adds its colour and hides as much "
             "as its alpha says.");
  type.field("lit", &F::lit, "Whether the sun and the sky light it. Otherwise it shines.");
  type.field("softness", &F::softness, "It fades out over this distance before a surface.")
      .unit("m")
      .range(0, 1000);
  type.field("sort", &F::sort, "Whether they are drawn from far to near, and not from old to new.");
}

}  // namespace

void describe(Describer<ParticleShape>& type) {
  type.name("ParticleShape", "Where particles are born.");
  type.values({"point", "sphere", "disc", "box"});
}

void describe(Describer<ParticleSpace>& type) {
  type.name("ParticleSpace", "What particles keep to, once they are born.");
  type.values({"world", "local", "camera"});
}

void describe(Describer<ParticleFacing>& type) {
  type.name("ParticleFacing", "How a particle's picture is turned.");
  type.values({"camera", "velocity", "upright", "flat"});
}

void describe(Describer<ParticleFrames>& type) {
  type.name("ParticleFrames", "Which frame of its atlas a particle shows.");
  type.values({"life", "random", "loop"});
}

void describe(Describer<ParticleBlend>& type) {
  type.name("ParticleBlend", "How a particle joins what is behind it.");
  type.values({"alpha", "add", "premultiplied"});
}

void describe(Describer<ParticleBurst>& type) {
  type.name("ParticleBurst", "Births at one moment of each cycle.");
  type.field("time", &ParticleBurst::time, "From the cycle's start.").unit("s").at_least(0);
  type.field("count", &ParticleBurst::count, "How many.").range(1, max_particles);
}

void describe(Describer<ColorKey>& type) {
  type.name("ColorKey", "A particle's colour at one moment of its life.");
  type.field("at", &ColorKey::at, "0 at its birth, and 1 at its death.").range(0, 1);
  type.field("color", &ColorKey::color, "Linear.").range(0, 256);
}

void describe(Describer<ParticleFile>& type) {
  type.name("Particles", "How an Emitter's particles are born, move and look.");
  describe_births(type);
  describe_motion(type);
  describe_looks(type);
  type.check<check_particle_file>();
}

const FileKind& particle_file_kind() {
  static const FileKind kind{"particles", 1, &type_of<ParticleFile>(), check_particle_texture};
  return kind;
}

Result<std::shared_ptr<const ParticleFile>> load_particles(const Assets& assets,
                                                           std::string_view path) {
  return load_data_file<ParticleFile>(assets, particle_file_kind(), path);
}

}  // namespace orrery
