#include <orrery/view/render/detail/particles/particle_quads.hpp>
#include <orrery/view/render/detail/sprite_order.hpp>

#include <bit>
#include <cmath>

namespace orrery::detail {
namespace {

constexpr float full_turn = 2 * math::pi_f;

std::uint32_t scramble(std::uint32_t bits) {
  const std::uint32_t state = bits * 747796405U + 2891336453U;
  const std::uint32_t word = ((state >> ((state >> 28) + 4)) ^ state) * 277803737U;
  return (word >> 22) ^ word;
}

/// What a particle draws at random. Each has its own number, so one that is unused shifts no other.
enum class Luck : std::uint8_t {
  life,
  shown,
  place,
  aim = place + 3,
  speed = aim + 2,
  size,
  color,
  angle,
  spin,
  frame,
  wander,
};

float saturated(float value) {
  return value > 0 ? std::min(value, 1.0F) : 0;
}

float within(Vec2 range, float part) {
  return range.x + (range.y - range.x) * part;
}

std::uint32_t pack_parts(float low, float high) {
  const auto sixteen_bits = [](float part) {
    return static_cast<std::uint32_t>(std::floor(saturated(part) * 65535 + 0.5F));
  };
  return sixteen_bits(low) | sixteen_bits(high) << 16;
}

Color mixed(Color from, Color to, float part) {
  return {within({from.r, to.r}, part), within({from.g, to.g}, part), within({from.b, to.b}, part),
          within({from.a, to.a}, part)};
}

Color tinted(Color a, Color b) {
  return {a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a};
}

/// Each key of `curves` past the file's last repeats that.
void fill_curves(GpuCloud& gpu, const ParticleFile& file) {
  const auto key_of = []<class Key>(const SharedArray<Key>& keys, std::size_t index, Key plain) {
    return keys.empty() ? plain : keys[std::min(index, keys.size() - 1)];
  };
  for (std::size_t index = 0; index < max_curve_keys; ++index) {
    const ColorKey color = key_of(file.color_curve, index, ColorKey());
    gpu.curves[index] = {key_of(file.size_curve, index, Vec2{0, 1}),
                         key_of(file.alpha_curve, index, Vec2{0, 1}),
                         color.color,
                         {color.at}};
  }
  gpu.curve_keys = static_cast<std::uint32_t>(
      std::max({file.size_curve.size(), file.alpha_curve.size(), file.color_curve.size()}));
}

class Particle {
 public:
  Particle(const GpuCloud& cloud, const GpuView& view, const Births& births, std::uint32_t index)
      : cloud_(cloud),
        view_(view),
        seed_(scramble(births.seed + scramble(births.first + index))),
        life_(within(cloud.life, luck(Luck::life))) {
    const std::uint32_t groups_before = index / births.group;
    age_ = std::max(births.age - static_cast<float>(groups_before) * births.interval, 0.0F);
  }

  void write(std::span<GpuParticle> points) {
    if (age_ > life_ || luck(Luck::shown) >= cloud_.density) {
      return;
    }
    find_birthplace();
    set_off();
    const Vec3 head = position_at(age_);
    const Vec3 shift = wrapping(head);
    const Vec3 center = head + shift;
    const Look look = look_at(age_ / life_, center);
    points[0] = billboard(center, look);
    for (std::size_t joint = 1; joint < points.size(); ++joint) {
      const float along = static_cast<float>(joint - 1) / static_cast<float>(points.size() - 2);
      const float age = age_ - along * std::min(cloud_.trail, age_);
      const Vec3 place = position_at(age) + shift;
      const Vec3 side = normalize(cross(velocity_at(age), -sight_to(place)));
      const float width = look.size * (1 - along);
      const float drawn = std::max(width, thinnest_at(place));
      points[joint] = packed(place, side * (drawn / 2), {}, look, (1 - along) * width / drawn);
    }
  }

 private:
  struct Look {
    float size = 0;
    Color color;  ///< Its alpha is how much of it shows.
    float hides = 0;
    std::uint32_t frame = 0;
  };

  [[nodiscard]] float luck(Luck which, std::uint32_t more = 0) const {
    const std::uint32_t number = std::to_underlying(which) + more;
    return static_cast<float>(scramble(seed_ + number * 2654435769U) >> 8) / 16777216;
  }

  [[nodiscard]] Vec3 flattened(Vec3 v) const { return {v.x, v.y, cloud_.planar != 0 ? 0 : v.z}; }

  void find_birthplace() {
    std::uint32_t key = 0;
    while (key + 2 < cloud_.path_keys && cloud_.path[key + 1].age <= age_) {
      ++key;
    }
    const PathKey& later = cloud_.path[key];
    const PathKey& earlier = cloud_.path[std::min(key + 1, cloud_.path_keys - 1)];
    const float seconds = earlier.age - later.age;
    const float part = seconds > 0 ? saturated((age_ - later.age) / seconds) : 1;
    birthplace_ = later.offset + (earlier.offset - later.offset) * part;
    carried_ = part < 1 ? (later.offset - earlier.offset) * (cloud_.inherit / seconds) : Vec3();
    const Quat a = later.rotation;
    const Quat b = earlier.rotation;
    const float own = dot(a, b) < 0 ? part - 1 : 1 - part;
    turn_ = normalize(Quat{a.x * own + b.x * part, a.y * own + b.y * part, a.z * own + b.z * part,
                           a.w * own + b.w * part});
  }

  [[nodiscard]] Vec3 place_in_shape() const {
    const Vec3 dice{luck(Luck::place), luck(Luck::place, 1), luck(Luck::place, 2)};
    const auto shape = static_cast<ParticleShape>(cloud_.shape);
    if (shape == ParticleShape::point || shape == ParticleShape::box) {
      return shape == ParticleShape::box
                 ? flattened((dice * 2 - Vec3{1, 1, 1}) * cloud_.half_extents)
                 : Vec3();
    }
    const float cosine = std::cos(full_turn * dice.x);
    const float sine = std::sin(full_turn * dice.x);
    const float hollow = cloud_.hollow;
    if (shape == ParticleShape::disc || cloud_.planar != 0) {
      const Vec3 way = cloud_.planar != 0 ? Vec3{cosine, sine, 0} : Vec3{cosine, 0, sine};
      return way * (cloud_.radius * std::sqrt(within({hollow * hollow, 1}, dice.y)));
    }
    const float height = 2 * dice.z - 1;
    const float ring = std::sqrt(1 - height * height);
    return Vec3{cosine * ring, height, sine * ring} *
           (cloud_.radius * std::cbrt(within({hollow * hollow * hollow, 1}, dice.y)));
  }

  [[nodiscard]] Vec3 aim() const {
    const Vec3 axis = cloud_.direction;
    if (cloud_.planar != 0) {
      const float angle = (2 * luck(Luck::aim) - 1) * cloud_.spread;
      return flattened(axis) * std::cos(angle) + Vec3{-axis.y, axis.x, 0} * std::sin(angle);
    }
    const float along = within({1, std::cos(cloud_.spread)}, luck(Luck::aim));
    const float around = full_turn * luck(Luck::aim, 1);
    const Vec3 side =
        normalize(cross(axis, math::abs(axis.y) < 0.9F ? Vec3{0, 1, 0} : Vec3{1, 0, 0}));
    return axis * along + (side * std::cos(around) + cross(axis, side) * std::sin(around)) *
                              std::sqrt(saturated(1 - along * along));
  }

  void set_off() {
    start_ = place_in_shape();
    velocity_ =
        aim() * within(cloud_.speed, luck(Luck::speed)) + normalize(start_) * cloud_.outward;
  }

  [[nodiscard]] Vec3 wander_at(float age) const {
    const auto along = [&](std::uint32_t axis) {
      const float phase = full_turn * luck(Luck::wander, axis);
      const float angle =
          full_turn * cloud_.turbulence_rate * (0.6F + 0.8F * luck(Luck::wander, 3 + axis)) * age;
      return 0.7F * (std::sin(angle + phase) - std::sin(phase)) +
             0.3F * (std::sin(2.3F * angle + 3 * phase) - std::sin(3 * phase));
    };
    return flattened({along(0), along(1), along(2)}) * cloud_.turbulence;
  }

  /// From the eye. It solves v' = gravity + drag * (wind - v).
  [[nodiscard]] Vec3 position_at(float age) const {
    const float slowed = cloud_.drag * age;
    // The series keeps the precision that the difference would lose.
    const float fall = slowed < 0.25F
                           ? 0.5F - slowed * (1.0F / 6 - slowed * (1.0F / 24 - slowed / 120))
                           : (slowed - 1 + std::exp(-slowed)) / (slowed * slowed);
    const float coast = age * (1 - slowed * fall);
    Vec3 own = start_ + velocity_ * coast;
    if (cloud_.orbit != 0) {
      const float sine = std::sin(cloud_.orbit * age / 2);
      const float cosine = std::cos(cloud_.orbit * age / 2);
      own = (cloud_.planar != 0 ? Quat{0, 0, sine, cosine} : Quat{0, sine, 0, cosine}) * own;
    }
    Vec3 way = turn_ * own + (cloud_.gravity + cloud_.wind * cloud_.drag) * (age * age * fall);
    if (cloud_.turbulence > 0) {
      way += wander_at(age);
    }
    return cloud_.origin + birthplace_ + carried_ * coast + way * cloud_.scale;
  }

  [[nodiscard]] Vec3 velocity_at(float age) const {
    return (position_at(age + 0.01F) - position_at(age)) * 100;
  }

  /// What brings a place into the box around the eye.
  [[nodiscard]] Vec3 wrapping(Vec3 place) const {
    const auto along = [&](float at, float half) {
      return cloud_.wraps != 0 && half > 0 ? -2 * half * std::floor(at / (2 * half) + 0.5F) : 0;
    };
    const Vec3 half = cloud_.half_extents;
    return {along(place.x, half.x), along(place.y, half.y), along(place.z, half.z)};
  }

  [[nodiscard]] Vec3 sight_to(Vec3 place) const {
    return view_.orthographic != 0 ? view_.forward : normalize(place);
  }

  /// What is thinner flickers, so it is drawn this wide, and fainter.
  [[nodiscard]] float thinnest_at(Vec3 place) const {
    const float spread = view_.orthographic != 0 ? 1 : std::max(dot(place, view_.forward), 1e-3F);
    return 3 * length(view_.up) * spread / view_.height;
  }

  [[nodiscard]] Look look_at(float lived, Vec3 center) const {
    float growth = cloud_.curves[0].size.y;
    float amount = cloud_.curves[0].alpha.y;
    Color shade = cloud_.curves[0].color;
    const auto past = [&](float from, float to) {
      return saturated((lived - from) / std::max(to - from, 1e-6F));
    };
    for (std::uint32_t key = 1; key < cloud_.curve_keys; ++key) {
      const GpuCloud::CurveKey& from = cloud_.curves[key - 1];
      const GpuCloud::CurveKey& to = cloud_.curves[key];
      growth = within({growth, to.size.y}, past(from.size.x, to.size.x));
      amount = within({amount, to.alpha.y}, past(from.alpha.x, to.alpha.x));
      shade = mixed(shade, to.color, past(from.color_at.x, to.color_at.x));
    }
    Look look{within(cloud_.size, luck(Luck::size)) * growth * cloud_.scale,
              tinted(mixed(cloud_.color, cloud_.other_color, luck(Luck::color)), shade)};
    const auto blend = static_cast<ParticleBlend>(cloud_.blend);
    const bool premultiplied = blend == ParticleBlend::premultiplied;
    look.hides = premultiplied ? look.color.a : blend == ParticleBlend::alpha ? 1 : 0;
    look.color.a = (premultiplied ? 1 : saturated(look.color.a)) * amount * cloud_.opacity *
                   clearance(center, look.size);
    const auto count = static_cast<float>(cloud_.frame_count);
    const auto frames = static_cast<ParticleFrames>(cloud_.frames);
    const float played = frames == ParticleFrames::loop ? age_ * cloud_.frame_rate : 0;
    look.frame = static_cast<std::uint32_t>(frames == ParticleFrames::life
                                                ? std::min(lived * count, count - 1)
                                                : luck(Luck::frame) * count + played) %
                 cloud_.frame_count;
    return look;
  }

  /// It fades before it would pop: at the near plane, and at the sides of a box that wraps.
  [[nodiscard]] float clearance(Vec3 center, float size) const {
    const auto inside = [&](float at, float half) {
      return cloud_.wraps != 0 && half > 0 ? saturated((1 - math::abs(at) / half) * 5) : 1;
    };
    const Vec3 half = cloud_.half_extents;
    const float depth = dot(center, view_.forward) - view_.near;
    return inside(center.x, half.x) * inside(center.y, half.y) * inside(center.z, half.z) *
           (view_.orthographic != 0 ? 1 : saturated(depth / std::max(size, 0.5F)));
  }

  [[nodiscard]] GpuParticle billboard(Vec3 center, const Look& look) const {
    const float drawn = std::max(look.size, thinnest_at(center));
    const float thinned = look.size / drawn;
    const Vec3 sight = sight_to(center);
    Vec3 right = normalize(view_.right);
    Vec3 up = normalize(view_.up);
    const auto facing = static_cast<ParticleFacing>(cloud_.facing);
    if (facing == ParticleFacing::velocity) {
      const Vec3 velocity = velocity_at(age_);
      const Vec3 seen = velocity - sight * dot(velocity, sight);
      const float streak = length(seen) * cloud_.stretch;
      up = normalize(seen + up * 1e-4F);
      return packed(center, cross(sight, up) * (drawn / 2), up * ((drawn + streak) / 2), look,
                    thinned * (look.size + streak) / (drawn + streak));
    }
    if (facing == ParticleFacing::upright) {
      up = {0, 1, 0};
      right = normalize(cross(sight, up) + right * 1e-4F);
    } else if (facing == ParticleFacing::flat) {
      right = turn_ * Vec3{1, 0, 0};
      up = turn_ * Vec3{0, 0, -1};
    }
    const float angle =
        within(cloud_.angle, luck(Luck::angle)) + within(cloud_.spin, luck(Luck::spin)) * age_;
    const float cosine = std::cos(angle) * drawn / 2;
    const float sine = std::sin(angle) * drawn / 2;
    return packed(center, right * cosine + up * sine, up * cosine - right * sine, look,
                  thinned * thinned);
  }

  static GpuParticle packed(Vec3 center, Vec3 right, Vec3 up, const Look& look, float faded) {
    const auto root = [](float light) { return std::sqrt(std::max(light, 0.0F)) / 16; };
    return {center, look.frame | pack_parts(0, look.hides),
            right,  pack_parts(root(look.color.r), root(look.color.g)),
            up,     pack_parts(root(look.color.b), look.color.a * faded)};
  }

  const GpuCloud& cloud_;
  const GpuView& view_;
  std::uint32_t seed_;
  float life_;
  float age_ = 0;
  Vec3 birthplace_;
  Vec3 carried_;  ///< The velocity that it has from its emitter.
  Quat turn_;
  Vec3 start_;
  Vec3 velocity_;
};

std::vector<GpuParticle> far_to_near(std::span<const GpuParticle> quads, std::size_t points,
                                     Vec3 forward) {
  std::vector<std::uint64_t> order(quads.size() / points);
  for (std::size_t index = 0; index < order.size(); ++index) {
    const float depth = dot(quads[index * points].center, forward);
    order[index] =
        std::uint64_t{~std::bit_cast<std::uint32_t>(depth > 0 ? depth : 0)} << 32 | index;
  }
  std::ranges::sort(order);
  std::vector<GpuParticle> sorted;
  sorted.reserve(quads.size());
  for (const std::uint64_t entry : order) {
    sorted.append_range(quads.subspan(static_cast<std::uint32_t>(entry) * points, points));
  }
  return sorted;
}

}  // namespace

GpuCloud cloud_for_view(const Cloud& cloud, const GpuView& view) {
  const ParticleFile& file = *cloud.file;
  const bool wraps = file.space == ParticleSpace::camera;
  const Vec3 half{file.half_extents.x, file.half_extents.y, file.planar ? 0 : file.half_extents.z};
  // Where the box repeats, the emitter's own place counts for nothing.
  const auto from_eye = [&](float origin, float eye, float half_side) {
    return wraps && half_side > 0 ? -std::fmod(eye, 2 * half_side) : origin - eye;
  };
  const Color tint{cloud.emitter.color.r, cloud.emitter.color.g, cloud.emitter.color.b};
  GpuCloud gpu{.origin = {from_eye(cloud.origin.x, view.eye.x, half.x),
                          from_eye(cloud.origin.y, view.eye.y, half.y),
                          from_eye(cloud.origin.z, view.eye.z, half.z)},
               .scale = cloud.scale,
               .half_extents = half,
               .radius = file.radius,
               .direction = normalize(file.direction, {0, 1, 0}),
               .spread = file.spread,
               .gravity = file.gravity,
               .drag = file.drag,
               .wind = file.wind,
               .turbulence = file.turbulence,
               .life = file.life,
               .speed = file.speed,
               .size = file.size,
               .angle = file.angle,
               .spin = file.spin,
               .outward = file.outward,
               .inherit = file.inherit,
               .turbulence_rate = file.turbulence_rate,
               .orbit = file.orbit,
               .stretch = file.stretch,
               .trail = file.trail,
               .color = tinted(file.color, tint),
               .other_color = tinted(file.other_color.value_or(file.color), tint),
               .hollow = file.hollow,
               .frame_rate = file.frame_rate,
               .density = cloud.emitter.density,
               .opacity = saturated(cloud.emitter.color.a),
               .shape = std::to_underlying(file.shape),
               .wraps = wraps ? 1U : 0U,
               .planar = file.planar ? 1U : 0U,
               .facing = std::to_underlying(file.facing),
               .blend = std::to_underlying(file.blend),
               .frames = std::to_underlying(file.frames),
               .frame_count = file.columns * file.rows,
               .points = file.points(),
               .path_keys = static_cast<std::uint32_t>(cloud.path.size())};
  fill_curves(gpu, file);
  std::ranges::copy(cloud.path, gpu.path.begin());
  return gpu;
}

std::vector<GpuParticle> make_particle_quads(const Cloud& cloud, const GpuView& view,
                                             Scheduler* scheduler) {
  constexpr std::uint32_t parcel = 2048;
  const GpuCloud gpu = cloud_for_view(cloud, view);
  std::vector<GpuParticle> quads(std::size_t{cloud.count} * gpu.points);
  std::span<GpuParticle> rest = quads;
  for (const Births& births : cloud.births) {
    each_index(births.count > parcel ? scheduler : nullptr, (births.count + parcel - 1) / parcel, 1,
               [&](std::size_t number) {
                 const auto first = static_cast<std::uint32_t>(number * parcel);
                 for (auto at = first; at < std::min(first + parcel, births.count); ++at) {
                   Particle(gpu, view, births, at)
                       .write(rest.subspan(std::size_t{at} * gpu.points, gpu.points));
                 }
               });
    rest = rest.subspan(std::size_t{births.count} * gpu.points);
  }
  return cloud.file->sort ? far_to_near(quads, gpu.points, view.forward) : std::move(quads);
}

}  // namespace orrery::detail
