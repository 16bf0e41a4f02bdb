#include <orrery/host/replay/detail/changes.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/reflect/binary.hpp>
#include <orrery/world/reflect/compare.hpp>
#include <orrery/world/reflect/convert.hpp>

#include <map>

namespace orrery::detail {
namespace {

/// The physics engine's state is larger, changes every tick, and would tell a reader nothing.
constexpr std::size_t largest_resource = 1024;

/// A component of an entity; with no name, the entity's being alive; with no entity, a resource.
struct Place {
  Entity entity;
  std::string_view name;

  auto operator<=>(const Place& other) const {
    return std::tuple(!entity, entity, name) <=>
           std::tuple(!other.entity, other.entity, other.name);
  }
  bool operator==(const Place&) const = default;
};

struct Found {
  const Type* type = nullptr;
  const void* object = nullptr;
};

Found find(const Snapshot& world, const Place& place) {
  static constexpr bool alive = true;
  if (!place.entity) {
    const auto singles = world.schema().singles();
    const auto single = std::ranges::find(singles, place.name, &SingleInfo::name);
    return single != singles.end()
               ? Found{single->type, world.storage().singles[single - singles.begin()].read(0)}
               : Found();
  }
  if (place.name.empty()) {
    return {&type_of<bool>(), world.alive(place.entity) ? &alive : nullptr};
  }
  const auto component = world.schema().component(place.name);
  return component ? Found{(*component)->type, world.get(place.entity, *(*component)->type)}
                   : Found();
}

/// Empty for what is absent.
std::string encode(const Found& found) {
  ByteWriter writer;
  if (found.object != nullptr) {
    writer.write('+');
    write_object(writer, *found.type, found.object);
  }
  return std::move(writer).take();
}

std::optional<Object> decode(const Type& type, std::string_view bytes) {
  ByteWriter shape;
  write_shape(shape, type);
  ByteReader shape_reader(shape.bytes());
  ByteReader reader(bytes);
  Object object(type);
  reader.read<char>();
  ObjectReader::open(shape_reader, type)->read(reader, object.data());
  return reader.failed() ? std::nullopt : std::optional(std::move(object));
}

std::map<Place, std::string_view> parse(std::string_view changes) {
  std::map<Place, std::string_view> values;
  for (ByteReader reader(changes); !reader.rest().empty();) {
    const Place place{Entity::from_bits(reader.read<std::uint64_t>()), reader.read_string()};
    values[place] = reader.read_string();
  }
  return values;
}

Difference explain(const Place& place, std::string_view recorded, const Snapshot& before,
                   const Snapshot& after) {
  const auto* identity = (after.alive(place.entity) ? after : before).get<Identity>(place.entity);
  Difference difference{place.entity, identity != nullptr ? identity->name : SharedString(),
                        std::string(place.name)};
  const Found now = find(after, place);
  const std::optional<Object> then =
      now.type != nullptr ? decode(*now.type, recorded) : std::nullopt;
  if (place.name.empty()) {
    (then ? difference.a : difference.b) = "alive";
  } else if (then && now.object != nullptr) {
    bool first = true;
    visit_differences(
        *now.type, then->data(), now.object,
        [&](std::string_view field, const Value& a, const Value& b) {
          if (std::exchange(first, false)) {
            difference = {
                difference.entity, difference.name, difference.component, std::string(field), a, b};
          }
        });
  } else if (then) {
    difference.a = to_value(*now.type, then->data());
  } else if (now.object != nullptr) {
    difference.b = to_value(*now.type, now.object);
  }
  return difference;
}

}  // namespace

std::string encode_changes(const Snapshot& before, const Snapshot& after) {
  ByteWriter writer;
  const auto note = [&](const Place& place, const Found& old, const Found& now) {
    if (old.object == nullptr || now.object == nullptr
            ? old.object == now.object
            : same_object(*now.type, old.object, now.object)) {
      return;
    }
    if (const std::string bytes = encode(now); place.entity || bytes.size() <= largest_resource) {
      writer.write(place.entity.bits());
      writer.write_string(place.name);
      writer.write_string(bytes);
    }
  };
  visit_touched_entities(before, after, [&](Entity entity) {
    note({entity, ""}, find(before, {entity, ""}), find(after, {entity, ""}));
    for (const ComponentInfo& component : after.schema().components()) {
      if (const Type& type = *component.type; !component.derived) {
        note({entity, type.name}, {&type, before.get(entity, type)},
             {&type, after.get(entity, type)});
      }
    }
  });
  for (const SingleInfo& single : after.schema().singles()) {
    note({{}, single.name}, find(before, {{}, single.name}), find(after, {{}, single.name}));
  }
  return std::move(writer).take();
}

std::optional<Difference> first_unrecorded_change(std::string_view recorded, const Snapshot& before,
                                                  const Snapshot& after) {
  const std::string ours = encode_changes(before, after);
  std::map<Place, std::string_view> expected = parse(recorded);
  std::deque<std::string> unchanged;
  for (const auto& [place, value] : parse(ours)) {
    if (!expected.contains(place)) {
      expected[place] = unchanged.emplace_back(encode(find(before, place)));
    }
  }
  for (const auto& [place, value] : expected) {
    if (value != encode(find(after, place))) {
      return explain(place, value, before, after);
    }
  }
  return std::nullopt;
}

}  // namespace orrery::detail
