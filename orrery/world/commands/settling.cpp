#include <orrery/world/commands/registry.hpp>
#include <orrery/world/commands/settling.hpp>
#include <orrery/world/ecs/world.hpp>

#include <map>

namespace orrery {
namespace {

struct Settlers {
  std::map<std::string, Settler> by_name;
};

}  // namespace

void add_settler(Registry& registry, std::string_view name, Settler settler) {
  registry.shared<Settlers>().by_name.emplace(name, settler);
}

Result<> settle(World& world) {
  if (const auto* settlers = registry_of(world).find_shared<Settlers>()) {
    for (const auto& [name, settler] : settlers->by_name) {
      ORRERY_TRY(settler(world));
    }
  }
  return {};
}

}  // namespace orrery
