#include <orrery/world/assets/deform.hpp>
#include <orrery/world/pose/detail/binding.hpp>
#include <orrery/world/pose/keys.hpp>

namespace orrery::pose {
namespace {

constexpr float travel_keys_a_second = 60;
constexpr float most_travel_keys = 65536;

/// The twist about +Y of a turn, as near to `last` as whole turns can bring it.
float heading_of(Quat turn, float last) {
  float angle = 2 * math::atan2(turn.y, turn.w);
  while (math::abs(angle - last) > math::pi_f + 1e-4F) {
    angle += angle < last ? 2 * math::pi_f : -2 * math::pi_f;
  }
  return angle;
}

}  // namespace

void extract_travel(const Repertoire& repertoire, std::uint32_t joint, bool turns,
                    BoundClip& clip) {
  using Channel = NodeTrack::Channel;
  const auto track_of = [&](Channel channel) -> NodeTrack* {
    const auto found = std::ranges::find_if(clip.tracks, [&](const NodeTrack& it) {
      return it.node == joint && it.channel == channel;
    });
    return found != clip.tracks.end() ? &*found : nullptr;
  };
  NodeTrack* const moves = track_of(Channel::position);
  NodeTrack* const spins = turns ? track_of(Channel::rotation) : nullptr;
  if (moves == nullptr && spins == nullptr) {
    return;
  }
  const std::int32_t parent = repertoire.model->nodes[joint].parent;
  const Affine above = parent >= 0 ? rest_places(*repertoire.model)[parent] : Affine();
  const Quat facing = above.rotation();
  const auto place_at = [&](float time) {
    return moves != nullptr ? above.point(sample_vector(*moves, time)) : Vec3();
  };
  const auto turn_at = [&](float time) {
    return spins != nullptr ? facing * sample_rotation(*spins, time) : Quat();
  };
  NodeTrack travel;
  NodeTrack stays{joint, Channel::position};
  NodeTrack faces{joint, Channel::rotation};
  const Vec3 start = place_at(0);
  const auto steps =
      static_cast<int>(std::min(clip.seconds * travel_keys_a_second, most_travel_keys)) + 1;
  float heading = 0;
  for (int step = 0; step <= steps; ++step) {
    const float time = clip.seconds * static_cast<float>(step) / static_cast<float>(steps);
    const Vec3 place = place_at(time);
    heading = heading_of(turn_at(time) * inverse(turn_at(0)), heading);
    const Vec3 left = inverse(above).point({start.x, place.y, start.z});
    const Quat turn = inverse(facing) * Quat::from_axis_angle({0, 1, 0}, -heading) * turn_at(time);
    travel.times.push_back(time);
    travel.values.insert(travel.values.end(), {place.x - start.x, heading, place.z - start.z});
    stays.values.insert(stays.values.end(), {left.x, left.y, left.z});
    faces.values.insert(faces.values.end(), {turn.x, turn.y, turn.z, turn.w});
  }
  stays.times = faces.times = travel.times;
  clip.travel = std::move(travel);
  if (moves != nullptr) {
    *moves = std::move(stays);
  }
  if (spins != nullptr) {
    *spins = std::move(faces);
  }
}

}  // namespace orrery::pose
