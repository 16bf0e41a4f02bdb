#include <orrery/base/core/hash.hpp>
#include <orrery/base/platform/file.hpp>
#include <orrery/host/cook/meta.hpp>
#include <orrery/host/play/detail/acoustics.hpp>
#include <orrery/host/session/session.hpp>
#include <orrery/sim/physics/queries.hpp>
#include <orrery/world/assets/sound_blocks.hpp>
#include <orrery/world/scene/hierarchy.hpp>

namespace orrery::detail {

SoundFiles sound_files(const Session& session) {
  SoundFiles files{[&session](const std::string& spelling) {
    return asset_path(session.project().folder, spelling).and_then([&](const std::string& path) {
      return session.store().open_sound(path);
    });
  }};
  if (session.options().watch) {
    files.stamp = [&session](const std::string& path) { return file_stamp(session, path); };
  }
  return files;
}

std::uint64_t file_stamp(const Session& session, const std::string& path) {
  const Folder& folder = session.project().folder;
  const std::optional<FileStamp> stamp = stamp_file(folder.resolve(path).value_or(""));
  return hash_combine(stamp ? stamp->signature : 0,
                      current_hash(folder, meta_path(path)).value_or(1));
}

std::uint32_t count_obstacles(World& world, const SoundPath& path) {
  constexpr std::uint32_t most = 3;
  // A sound or a listener that is on the floor is not behind it.
  constexpr float margin = 0.1F;
  const Vec3 direction = normalize(path.to - path.from);
  PhysicsQuery ray{.position = path.from + direction * margin,
                   .direction = direction,
                   .distance = length(path.to - path.from) - 2 * margin,
                   .filter = {.limit = most}};
  if (ray.distance <= 0) {
    return 0;
  }
  for (Entity end : {path.source, path.listener}) {
    for (; world.alive(end); end = parent_of(world, end)) {
      ray.filter.ignore.edit().push_back(end);
    }
  }
  // What physics refuses, the next tick reports.
  const auto hits = [&](bool flat) {
    ray.filter.flat = flat;
    return query_physics(world, ray).value_or(std::vector<PhysicsHit>()).size();
  };
  return std::min(most, static_cast<std::uint32_t>(hits(false) + (path.flat ? hits(true) : 0)));
}

}  // namespace orrery::detail
