#include <orrery/host/session/detail/state.hpp>
#include <orrery/host/session/feed.hpp>
#include <orrery/host/session/game_events.hpp>
#include <orrery/sim/fog/fog.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/reflect/convert.hpp>

namespace orrery {
namespace {

Value event_value(const World& world, const Type& type, const void* event) {
  Value value = Value::object({{"type", type.name}, {"tick", world.tick()}});
  Value names = Value::object();
  const Value fields = to_value(type, event);
  for (const auto& [key, field] : fields.members()) {
    value.set(key.view(), field);
    if (const auto* identity = world.get<Identity>(field.as_entity());
        identity != nullptr && !identity->name.empty()) {
      names.set(key.view(), identity->name);
    }
  }
  if (!names.members().empty()) {
    value.set("names", names);
  }
  return value;
}

}  // namespace

std::size_t gather_events(const World& world, std::vector<Value>& events, std::size_t most) {
  std::size_t count = 0;
  for (const SingleInfo& single : world.schema().singles()) {
    if (single.role == SingleInfo::Role::readable_events) {
      const Type& type = *single.type->element;
      const Items items = world.events(type);
      for (std::size_t i = 0; i < items.count && events.size() < most; ++i) {
        events.push_back(event_value(world, type, items.data + i * type.size));
      }
      count += items.count;
    }
  }
  return count;
}

void announce(const SessionCall& call, std::string_view world, std::vector<Value> events) {
  const bool fogged = !events.empty() && has_fog(call.timeline(world).world());
  for (Value& event : events) {
    event.set("world", world);
    if (fogged) {
      event.set("fog", true);
    }
    call.request().events.push_back(std::move(event));
  }
}

void announce_events(const SessionCall& call) {
  if (call.session.feed().game_listeners > 0) {
    std::vector<Value> events;
    gather_events(call.timeline().world(), events, Feed::capacity + 1);
    announce(call, call.world_name, std::move(events));
  }
}

}  // namespace orrery
