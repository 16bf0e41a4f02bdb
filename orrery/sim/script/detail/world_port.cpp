#include <orrery/sim/script/detail/api/functions.hpp>
#include <orrery/sim/script/detail/world_port.hpp>
#include <orrery/sim/script/script.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/scene/editing.hpp>

namespace orrery::detail {
namespace {

Failure no_world_yet() {
  return fail("script_error", "the world cannot be reached while a script is being loaded")
      .hint("Move this into on_create.");
}

/// Why a raw field may not hold these bytes, in the words that a scene would get.
Failure refusal(const CatalogField& field, const void* component, const void* bytes) {
  const Type& type = *field.component->info->type;
  if (const Value value = field.to_data(bytes); !value.is_null()) {
    Object changed(type, component);
    if (const Result<> read = field_from_value(type, *field.field, changed.data(), value); !read) {
      return fail(read.error());
    }
  }
  return fail("script_error", "{} is {}", field.name,
              float_count(field.shape()) > 0 ? "a vector with a NaN or an infinity in it" : "NaN")
      .hint("Look for a division by zero.");
}

}  // namespace

Result<> check_raw(const CatalogField& field, const void* component, void* bytes) {
  return field.admits(bytes) ? Result<>() : refusal(field, component, bytes);
}

Result<Value> WorldPort::ask(const CatalogFunction& function, std::span<const Value> arguments) {
  const auto handler = function_entries()[function.number].handler;
  return handler != nullptr ? handler({*this, function, arguments})
                            : pure_function(function.name, arguments);
}

Result<bool> WorldPort::has(Entity owner, const CatalogComponent& component) {
  if (world_.get(owner, *component.info->type) != nullptr) {
    return true;
  }
  return check_alive(owner).transform([] { return false; });
}

Result<Value> WorldPort::get(Entity owner, const CatalogField& field) {
  ORRERY_TRY_ASSIGN(const void* component, component_of(owner, field));
  const Type& type = *field.field->type;
  // A snippet is a tool. It sees what entity.get shows, and at tick 0 a script's defaults too.
  if (snippet != nullptr && type.kind == TypeKind::float32) {
    return to_value(type, field.field->in(component));
  }
  if (snippet != nullptr && field.full_name == "Script.state") {
    return script_state(world_, owner);
  }
  return object_data(type, field.field->in(component));
}

Result<> WorldPort::read(Entity owner, const CatalogField& field, void* bytes) {
  const void* component = world_.get(owner, *field.component->info->type);
  if (component == nullptr) {
    return absence(owner, *field.component);
  }
  std::memcpy(bytes, field.field->in(component), field.size);
  return {};
}

Result<> WorldPort::set(Entity owner, const CatalogField& field, const Value& value) {
  ORRERY_TRY_ASSIGN(const void* component, component_to_set(owner, field));
  const ComponentInfo& info = *field.component->info;
  Object changed(*info.type, component);
  ORRERY_TRY(
      field_from_value(*info.type, *field.field, changed.data(), value,
                       [&](const Value& reference) { return find_entity(world_, reference); }));
  return store_component(world_, owner, info, changed.data());
}

// This is what most scripts spend their time on, so it allocates nothing.
Result<> WorldPort::write(Entity owner, const CatalogField& field, const void* bytes) {
  ORRERY_TRY_ASSIGN(const void* component, component_to_set(owner, field));
  RawBytes checked;
  std::memcpy(&checked, bytes, field.size);
  ORRERY_TRY(check_raw(field, component, &checked));
  const ComponentInfo& info = *field.component->info;
  const Type& type = *info.type;
  alignas(16) std::byte old[256];
  if (!type.trivial || type.size > sizeof old || type.check != nullptr) {
    Object changed(type, component);
    std::memcpy(field.field->in(changed.data()), &checked, field.size);
    ORRERY_TRY(type.check != nullptr ? type.check(changed.data()) : Result<>());
    return store_component(world_, owner, info, changed.data());
  }
  std::memcpy(old, component, type.size);
  if (std::memcmp(field.field->in(old), &checked, field.size) != 0) {
    std::memcpy(field.field->in(world_.edit(owner, type)), &checked, field.size);
  }
  return info.set_hook ? info.set_hook(world_, owner, old) : Result<>();
}

Result<> WorldPort::check_alive(Entity owner) const {
  if (world_.alive(owner)) {
    return {};
  }
  return fail("script_error", "{} does not exist",
              owner ? "entity " + to_string(owner) : "no_entity")
      .hint("Check that an entity is alive before using one that may be gone, or not set.");
}

Result<> WorldPort::check_writable() {
  if (!read_only) {
    written_ = true;
    return {};
  }
  return snippet != nullptr ? fail("script_error", "a condition cannot change the simulation")
                                  .hint("Only read the world here.")
                            : fail("script_error", "update cannot change the simulation")
                                  .hint("Move this into fixed_update.");
}

Result<Value> WorldPort::command(std::string_view name, const Value& parameters) {
  ORRERY_TRY_ASSIGN(const Command* found, registry_of(world_).command(name));
  if (found->info.effect != Effect::reads) {
    ORRERY_TRY(check_writable());
  }
  return found->call(world_, parameters);
}

Result<Value> WorldPort::order(std::string_view name, const Value& parameters) {
  return command(name, parameters).transform([](const Value&) { return Value(); });
}

Result<const void*> WorldPort::component_of(Entity owner, const CatalogField& field) const {
  if (const void* component = world_.get(owner, *field.component->info->type)) {
    return component;
  }
  return absence(owner, *field.component);
}

Failure WorldPort::absence(Entity owner, const CatalogComponent& component) const {
  if (const Result<> alive = check_alive(owner); !alive) {
    return fail(alive.error());
  }
  return fail("script_error", "{} has no {}", entity_label(world_, owner), component.name)
      .hint("Check that the entity has the component, or add it.");
}

Result<const void*> WorldPort::component_to_set(Entity owner, const CatalogField& field) {
  ORRERY_TRY(check_writable());
  if (field.component->derived) {
    return fail("script_error", "the engine works out {}, so it cannot be set",
                field.component->name)
        .hint("Set the entity's Transform instead.");
  }
  return component_of(owner, field);
}

Result<Value> LoadingPort::ask(const CatalogFunction& function, std::span<const Value> arguments) {
  if (function.manner == Manner::pure) {
    return pure_function(function.name, arguments);
  }
  if (function.name == "source.read" && !arguments.empty()) {
    return read_source(arguments[0].as_string());
  }
  return function.name.starts_with("log.") ? Result<Value>() : no_world_yet();
}

Result<Value> LoadingPort::read_source(std::string_view path) {
  if (const auto known = code_.sources.find(path); known != code_.sources.end()) {
    return known->second->text;
  }
  if (assets_ == nullptr) {
    return fail("missing_file", "'{}' is not in the project", path).hint("Check the name.");
  }
  ORRERY_TRY_ASSIGN(const auto file, assets_->text(path));
  found.emplace(path, file);
  return file->text;
}

Result<bool> LoadingPort::has(Entity /*owner*/, const CatalogComponent& /*component*/) {
  return no_world_yet();
}

Result<Value> LoadingPort::get(Entity /*owner*/, const CatalogField& /*field*/) {
  return no_world_yet();
}

Result<> LoadingPort::set(Entity /*owner*/, const CatalogField& /*field*/, const Value& /*value*/) {
  return no_world_yet();
}

Result<> LoadingPort::read(Entity /*owner*/, const CatalogField& /*field*/, void* /*bytes*/) {
  return no_world_yet();
}

Result<> LoadingPort::write(Entity /*owner*/, const CatalogField& /*field*/,
                            const void* /*bytes*/) {
  return no_world_yet();
}

}  // namespace orrery::detail
