#include <orrery/base/core/hash.hpp>
#include <orrery/host/netplay/detail/server/layout.hpp>
#include <orrery/sim/input/input.hpp>
#include <orrery/sim/net/calls.hpp>
#include <orrery/sim/net/players.hpp>
#include <orrery/world/ecs/game_time.hpp>
#include <orrery/world/particles/emitter.hpp>
#include <orrery/world/sound/cues.hpp>

#include <cmath>

namespace orrery::netplay {
namespace {

enum class Treatment : std::uint8_t { sent, for_predictors, left_out };

struct FieldRule {
  std::string_view component;
  std::string_view field;
  Treatment treatment = Treatment::sent;
  double precision = 0;
};

/// A client works out what is left out. Velocities are of use only to one that predicts.
constexpr FieldRule field_rules[] = {
    {"Transform", "position", Treatment::sent, 1.0 / 512},
    {"Transform", "rotation", Treatment::sent, 1.0 / 1024},
    {"WorldTransform", "matrix", Treatment::left_out},
    {"Hierarchy", "first_child", Treatment::left_out},
    {"Hierarchy", "last_child", Treatment::left_out},
    {"Hierarchy", "next", Treatment::left_out},
    {"Hierarchy", "depth", Treatment::left_out},
    {"RigidBody", "velocity", Treatment::for_predictors, 1.0 / 512},
    {"RigidBody", "angular_velocity", Treatment::for_predictors, 1.0 / 512},
    {"RigidBody", "sleeping", Treatment::for_predictors},
    {"RigidBody2D", "velocity", Treatment::for_predictors, 1.0 / 512},
    {"RigidBody2D", "angular_velocity", Treatment::for_predictors, 1.0 / 512},
    {"RigidBody2D", "sleeping", Treatment::for_predictors},
    {"Character", "velocity", Treatment::sent, 1.0 / 512},
    {"Character", "move", Treatment::sent, 1.0 / 512},
    {"Character2D", "velocity", Treatment::sent, 1.0 / 512},
};

std::uint32_t lanes_of(const Type& type) {
  if (type.kind >= TypeKind::string) {
    return 0;
  }
  return type.kind >= TypeKind::vec2 && type.kind <= TypeKind::color ? type.size / 4 : 1;
}

void add_leaves(Form& form, Part& sizes, const Type& type, std::uint32_t offset, double precision) {
  if (type.kind == TypeKind::structure) {
    for (const Field& field : type.fields) {
      add_leaves(form, sizes, *field.type, offset + field.offset, 0);
    }
    return;
  }
  Leaf leaf{&type, offset, lanes_of(type)};
  if (leaf.lanes > 0) {
    leaf.at = static_cast<std::uint32_t>(sizes.numbers.size());
    leaf.scale = precision > 0 ? std::ldexp(1.0, -std::ilogb(precision)) : 0;
    sizes.numbers.resize(leaf.at + leaf.lanes);
  } else {
    leaf.at = static_cast<std::uint32_t>(sizes.texts.size());
    sizes.texts.emplace_back();
    ByteWriter shape;
    write_shape(shape, type);
    ByteReader reader(shape.bytes());
    leaf.reader = *ObjectReader::open(reader, type);
  }
  form.leaves.push_back(std::move(leaf));
}

template <class T>
T load(const std::byte* at) {
  T number;
  std::memcpy(&number, at, sizeof number);
  return number;
}

template <class Float, class Bits>
std::int64_t from_float(const std::byte* at, double scale) {
  constexpr double largest = 0x1p60;
  if (scale == 0) {
    return load<Bits>(at);
  }
  const double scaled = load<Float>(at) * scale;
  return std::abs(scaled) < largest ? static_cast<std::int64_t>(std::nearbyint(scaled)) : 0;
}

template <class Float>
void to_float(std::byte* at, std::int64_t number, double scale) {
  const auto value = static_cast<Float>(static_cast<double>(number) / (scale != 0 ? scale : 1));
  std::memcpy(at, scale != 0 ? static_cast<const void*>(&value) : &number, sizeof value);
}

Value remapped(const Value& value, Remap remap) {
  if (value.is_array()) {
    std::vector<Value> items;
    for (const Value& item : value.items()) {
      items.push_back(remapped(item, remap));
    }
    return Value::array(std::move(items));
  }
  if (value.is_object()) {
    std::vector<Member> members;
    for (const Member& member : value.members()) {
      members.push_back({member.key, remapped(member.value, remap)});
    }
    return Value::object(std::move(members));
  }
  return value.is_entity() ? Value(remap(value.as_entity())) : value;
}

}  // namespace

void remap_entities(const Type& type, void* object, Remap remap) {
  if (type.kind == TypeKind::entity && *static_cast<Entity*>(object)) {
    *static_cast<Entity*>(object) = remap(*static_cast<Entity*>(object));
  } else if (type.kind == TypeKind::value) {
    *static_cast<Value*>(object) = remapped(*static_cast<Value*>(object), remap);
  } else if (type.kind == TypeKind::array || type.kind == TypeKind::optional) {
    // Its callers have just made the items, so nothing shares them.
    const Items items = type.items(object);
    for (std::size_t i = 0; i < items.count; ++i) {
      remap_entities(*type.element, const_cast<std::byte*>(items.data) + i * type.element->size,
                     remap);
    }
  }
  for (const Field& field : type.fields) {
    remap_entities(*field.type, field.in(object), remap);
  }
}

void Form::quantise(const void* object, Part& into) const {
  for (const Leaf& leaf : leaves) {
    const std::byte* const at = static_cast<const std::byte*>(object) + leaf.offset;
    const TypeKind kind = leaf.type->kind;
    if (leaf.lanes == 0) {
      ByteWriter writer;
      write_object(writer, *leaf.type, at);
      into.texts[leaf.at] = std::move(writer).take();
    } else if (kind == TypeKind::float64) {
      into.numbers[leaf.at] = from_float<double, std::int64_t>(at, leaf.scale);
    } else if (kind >= TypeKind::float32 && kind <= TypeKind::color) {
      for (std::size_t lane = 0; lane < leaf.lanes; ++lane) {
        into.numbers[leaf.at + lane] = from_float<float, std::int32_t>(at + 4 * lane, leaf.scale);
      }
    } else {
      into.numbers[leaf.at] = leaf.type->size == 1   ? load<std::uint8_t>(at)
                              : leaf.type->size == 4 ? load<std::int32_t>(at)
                                                     : load<std::int64_t>(at);
    }
  }
}

bool Form::restore(const Part& part, void* object, Remap remap) const {
  for (const Leaf& leaf : leaves) {
    std::byte* const at = static_cast<std::byte*>(object) + leaf.offset;
    const TypeKind kind = leaf.type->kind;
    if (leaf.lanes == 0) {
      ByteReader bytes(part.texts[leaf.at]);
      leaf.reader.read(bytes, at);
      if (bytes.failed()) {
        return false;
      }
    } else if (kind == TypeKind::float64) {
      to_float<double>(at, part.numbers[leaf.at], leaf.scale);
    } else if (kind >= TypeKind::float32 && kind <= TypeKind::color) {
      for (std::size_t lane = 0; lane < leaf.lanes; ++lane) {
        to_float<float>(at + 4 * lane, part.numbers[leaf.at + lane], leaf.scale);
      }
    } else if (const auto bits = static_cast<std::uint64_t>(part.numbers[leaf.at]);
               leaf.type->size > 1 ||
               bits < (kind == TypeKind::boolean ? 2 : leaf.type->enumerators.size())) {
      std::memcpy(at, &bits, leaf.type->size);
    } else {
      return false;
    }
    if (kind == TypeKind::quaternion && leaf.scale != 0) {
      Quat& rotation = *reinterpret_cast<Quat*>(at);
      rotation = normalize(rotation);
    }
    remap_entities(*leaf.type, at, remap);
  }
  return true;
}

Layout::Layout(const Schema& schema, const net::NetworkSettings& settings) : settings_(settings) {
  std::vector<const ComponentInfo*> sent;
  for (const ComponentInfo& component : schema.components()) {
    if (audience_of(component) != Audience::nobody) {
      sent.push_back(&component);
    }
  }
  std::ranges::stable_sort(sent, {}, [](const ComponentInfo* component) {
    return std::ranges::find(field_rules, component->type->name, &FieldRule::component);
  });
  for (const ComponentInfo* component : sent) {
    add(*component->type, audience_of(*component), true);
  }
  for (const Type* type :
       {&type_of<GameTime>(), &type_of<PlayerSeats>(), &type_of<PlayerInput>(),
        &type_of<SoundCue>(), &type_of<ParticleCues::Cue>(), &type_of<RemoteCall>()}) {
    add(*type, Audience::everyone, false);
  }
}

Audience Layout::audience_of(const ComponentInfo& component) const {
  const auto rule =
      std::ranges::find(settings_.components, component.type, &net::ComponentRule::type);
  return rule != settings_.components.end() ? rule->to : component.audience;
}

void Layout::add(const Type& type, Audience to, bool is_component) {
  const auto own = std::ranges::find(settings_.components, &type, &net::ComponentRule::type);
  for (const Treatment treatment : {Treatment::sent, Treatment::for_predictors}) {
    Form form{&type, is_component, treatment == Treatment::for_predictors};
    Part defaults{static_cast<std::uint32_t>(forms_.size()),
                  form.is_extra ? std::min(to, Audience::predictor) : to};
    for (const Field& field : type.fields) {
      FieldRule rule;
      for (const FieldRule& known : field_rules) {
        rule = known.component == type.name && known.field == field.name ? known : rule;
      }
      for (const auto& [tuned, precision] :
           own != settings_.components.end() ? own->precisions : decltype(own->precisions)()) {
        rule.precision = tuned == &field ? precision : rule.precision;
      }
      if (rule.treatment == treatment) {
        add_leaves(form, defaults, *field.type, field.offset, rule.precision);
      }
    }
    if (!form.is_extra || !form.leaves.empty()) {
      form.quantise(Object(type).data(), defaults);
      form.defaults = std::make_shared<const Part>(std::move(defaults));
      forms_.push_back(std::move(form));
    }
  }
}

PartRef part_of(const Form& form, const void* object, const PartRef& old, Part& scratch) {
  scratch.form = form.defaults->form;
  scratch.to = form.defaults->to;
  scratch.numbers.resize(form.defaults->numbers.size());
  scratch.texts.resize(form.defaults->texts.size());
  form.quantise(object, scratch);
  if (old != nullptr && scratch == *old) {
    return old;
  }
  return scratch == *form.defaults ? form.defaults : std::make_shared<const Part>(scratch);
}

std::uint64_t hash_record(Entity entity, const Record& record) {
  std::uint64_t hash = mix_bits(entity.bits());
  for (const PartRef& part : record) {
    if (part->to != Audience::everyone) {
      continue;
    }
    hash = hash_bytes(std::as_bytes(std::span(part->numbers)), hash_combine(hash, part->form));
    for (const std::string& text : part->texts) {
      hash = hash_text(text, hash);
    }
  }
  return hash;
}

}  // namespace orrery::netplay
