#include <orrery/tools/workbench/selection.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/query.hpp>

#include <unordered_map>
#include <unordered_set>

namespace orrery::editor {
namespace {

SharedString id_in(const WorldView& world, Entity entity) {
  const auto* identity = world.get<Identity>(entity);
  return identity != nullptr ? identity->id : SharedString();
}

}  // namespace

bool Selection::set(const WorldView& world, std::span<const Entity> entities) {
  std::unordered_set<std::uint64_t> seen;
  std::vector<Entity> kept;
  ids_.clear();
  for (const Entity entity : entities) {
    if (world.alive(entity) && seen.insert(entity.bits()).second) {
      kept.push_back(entity);
      ids_.push_back(id_in(world, entity));
    }
  }
  return std::exchange(entities_, kept) != kept;
}

bool Selection::follow(const WorldView& world) {
  std::vector<Entity> now = entities_;
  std::unordered_map<std::string_view, Entity*> lost;
  for (std::size_t i = 0; i < now.size(); ++i) {
    if (!world.alive(now[i]) || id_in(world, now[i]) != ids_[i]) {
      now[i] = {};
      lost.emplace(ids_[i].view(), &now[i]);
    }
  }
  if (lost.empty()) {
    return false;
  }
  lost.erase("");
  Query<const Identity>(world).each([&](Entity entity, const Identity& identity) {
    if (const auto found = lost.find(identity.id.view()); found != lost.end()) {
      *found->second = entity;
    }
  });
  return set(world, now);
}

}  // namespace orrery::editor
