#include <orrery/world/pose/keys.hpp>

#include <algorithm>

namespace orrery::pose {
namespace {

struct KeySpan {
  std::size_t from = 0;
  std::size_t to = 0;
  float part = 0;
  float seconds = 0;
};

KeySpan span_at(std::span<const float> times, float time) {
  const std::size_t from = key_before(times, time);
  if (from + 1 == times.size() || !(time > times[from])) {
    return {from, from};
  }
  const float seconds = times[from + 1] - times[from];
  return {from, from + 1, (time - times[from]) / seconds, seconds};
}

/// Close to a steady rate along the shorter arc, with no trigonometry: the part is first bent by a
/// cubic that makes up for how normalising speeds up the middle.
Quat turn_part_way(Quat from, Quat to, float part) {
  const float cosine = dot(from, to);
  const float near = math::abs(cosine);
  if (near < 0.95F) {
    return lerp(normalize(from), normalize(to), part);
  }
  const float bent = part + part * (part - 0.5F) * (part - 1) * (1 - near) * (2.0F / 3);
  const float rest = 1 - bent;
  const float share = cosine < 0 ? -bent : bent;
  return normalize(Quat{from.x * rest + to.x * share, from.y * rest + to.y * share,
                        from.z * rest + to.z * share, from.w * rest + to.w * share});
}

}  // namespace

std::size_t key_before(std::span<const float> times, float time) {
  const auto next = static_cast<std::size_t>(std::ranges::upper_bound(times, time) - times.begin());
  return next > 0 ? next - 1 : 0;
}

void sample_keys(std::span<const float> times, std::span<const float> values,
                 Interpolation interpolation, float time, std::span<float> result) {
  const std::size_t width = result.size();
  const auto [from, to, t, seconds] = span_at(times, time);
  if (interpolation != Interpolation::cubic) {
    const float part = interpolation == Interpolation::step ? 0 : t;
    for (std::size_t at = 0; at < width; ++at) {
      result[at] = values[from * width + at] * (1 - part) + values[to * width + at] * part;
    }
    return;
  }
  const float arrived = t * t * (3 - 2 * t);
  const float leaving = t * (1 - t) * (1 - t) * seconds;
  const float entering = t * t * (t - 1) * seconds;
  for (std::size_t at = 0; at < width; ++at) {
    result[at] = values[(3 * from + 1) * width + at] * (1 - arrived) +
                 values[(3 * from + 2) * width + at] * leaving +
                 values[3 * to * width + at] * entering +
                 values[(3 * to + 1) * width + at] * arrived;
  }
}

Vec3 sample_vector(const NodeTrack& track, float time) {
  std::array<float, 3> parts{};
  sample_keys(track.times, track.values, track.interpolation, time, parts);
  return {parts[0], parts[1], parts[2]};
}

Quat sample_rotation(const NodeTrack& track, float time) {
  if (track.interpolation != Interpolation::linear) {
    std::array<float, 4> parts{};
    sample_keys(track.times, track.values, track.interpolation, time, parts);
    return normalize(Quat{parts[0], parts[1], parts[2], parts[3]});
  }
  const KeySpan span = span_at(track.times, time);
  const auto key = [&](std::size_t index) {
    const float* parts = &track.values[4 * index];
    return Quat{parts[0], parts[1], parts[2], parts[3]};
  };
  return turn_part_way(key(span.from), key(span.to), span.part);
}

Quat turn_between(Vec3 from, Vec3 to) {
  from = normalize(from);
  to = normalize(to);
  if (from == Vec3() || to == Vec3() || !is_finite(from + to)) {
    return {};
  }
  const float cosine = dot(from, to);
  if (cosine < -0.999999F) {
    const Vec3 axis = cross(from, math::abs(from.x) < 0.9F ? Vec3{1, 0, 0} : Vec3{0, 1, 0});
    return normalize(Quat{axis.x, axis.y, axis.z, 0});
  }
  const Vec3 axis = cross(from, to);
  return normalize(Quat{axis.x, axis.y, axis.z, 1 + cosine});
}

}  // namespace orrery::pose
