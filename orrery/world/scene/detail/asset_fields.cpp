#include <orrery/world/assets/assets.hpp>
#include <orrery/world/assets/builtin.hpp>
#include <orrery/world/scene/detail/asset_fields.hpp>
#include <orrery/world/scene/scene_file.hpp>

#include <map>

namespace orrery::detail {
namespace {

Value on_line_of(const Value& original, Value value) {
  value.set_line(original.line());
  return value;
}

using PartMapper = FunctionRef<Result<Value>(std::string_view key, const Value& part)>;

/// It copies nothing that stays the same.
Result<Value> map_parts(const Value& value, PartMapper map) {
  Value result = value;
  for (const auto& [key, part] : value.members()) {
    ORRERY_TRY_ASSIGN(const Value mapped, map(key.view(), part));
    if (mapped != part) {
      result.set(key.view(), on_line_of(part, mapped));
    }
  }
  std::vector<Value> items;
  for (const Value& item : value.items()) {
    ORRERY_TRY_ASSIGN(const Value mapped, map("", item));
    items.push_back(on_line_of(item, mapped));
  }
  return std::ranges::equal(items, value.items())
             ? result
             : on_line_of(value, Value::array(std::move(items)));
}

Result<Value> map_entry(const Schema& schema, const Value& entry, AssetMapper map) {
  const auto in_component = [&](std::string_view name, const Value& fields) -> Result<Value> {
    const Result<const ComponentInfo*> component = schema.component(name);
    return component ? map_assets(*(*component)->type, fields, map) : fields;
  };
  return map_parts(entry, [&](std::string_view key, const Value& part) -> Result<Value> {
    if (key == "overrides") {
      return map_parts(part, [&](std::string_view, const Value& changes) {
        return map_entry(schema, changes, map);
      });
    }
    return key == "components" ? map_parts(part, in_component) : part;
  });
}

/// By the path that the scene has.
std::map<std::string_view, Value> moves_of(const WorldView& world, const Value& scene) {
  std::map<std::string_view, Value> moves;
  for (const Value& asset : scene["assets"].items()) {
    if (const Result<Value> now = find_asset(world, asset);
        now && now->is_string() && *now != asset["path"]) {
      moves.emplace(asset["path"].as_string(), *now);
    }
  }
  return moves;
}

}  // namespace

std::string_view file_of(std::string_view reference) {
  const std::size_t mark = reference.rfind('#');
  return mark != std::string_view::npos && parse_unsigned(reference.substr(mark + 1))
             ? reference.substr(0, mark)
             : reference;
}

Result<Value> map_assets(const Type& type, const Value& value, AssetMapper map) {
  if (type.trivial || type.kind == TypeKind::value) {
    return value;
  }
  if (type.kind == TypeKind::asset) {
    Result<Value> mapped = map(value);
    return mapped ? mapped : fail(mapped.error()).at_line(value.line());
  }
  if (type.kind == TypeKind::optional) {
    return map_assets(*type.element, value, map);
  }
  return map_parts(value, [&](std::string_view key, const Value& part) -> Result<Value> {
    const Field* field = type.find_field(key);
    const Type* inner = field != nullptr ? field->type : type.element;
    return inner != nullptr ? map_assets(*inner, part, map) : part;
  });
}

Result<Value> map_scene_assets(const Schema& schema, const Value& scene, AssetMapper map) {
  Value mapped = scene;
  ORRERY_TRY_ASSIGN(const Value entities,
                    map_parts(scene["entities"], [&](std::string_view, const Value& entry) {
                      return map_entry(schema, entry, map);
                    }));
  mapped.set("entities", entities);
  return mapped;
}

Result<Value> find_asset(const WorldView& world, const Value& reference) {
  const std::string_view id = reference["id"].as_string();
  const std::string_view path = reference["path"].as_string();
  if (reference.members().size() != (id.empty() ? 0U : 1U) + (path.empty() ? 0U : 1U) ||
      reference.members().empty()) {
    return reference;
  }
  if (id.empty()) {
    return path;
  }
  // The number of a mesh may follow either.
  const std::string_view mesh =
      file_of(id) != id ? id.substr(file_of(id).size()) : path.substr(file_of(path).size());
  return world.services()
      .get<Assets>()
      .locate(file_of(id), file_of(path))
      .transform([&](const std::string& file) { return Value(format_text("{}{}", file, mesh)); });
}

bool has_moved_assets(const WorldView& world, const Value& scene) {
  return !moves_of(world, scene).empty();
}

Value follow_asset_ids(const WorldView& world, const Value& scene) {
  const auto moves = moves_of(world, scene);
  const auto follow = [&](const Value& reference) -> Result<Value> {
    const std::string_view text = reference.as_string();
    const auto found = moves.find(file_of(text));
    if (found == moves.end() || text.empty()) {
      return reference;
    }
    return format_text("{}{}", found->second.as_string(), text.substr(found->first.size()));
  };
  return moves.empty() ? scene : map_scene_assets(world.schema(), scene, follow).value_or(scene);
}

}  // namespace orrery::detail

namespace orrery {

Value rename_assets(const Schema& schema, const Value& scene,
                    FunctionRef<std::string(std::string path)> renamed) {
  const auto rename = [&](const Value& reference) -> Result<Value> {
    const std::string_view text = reference.as_string();
    const std::string_view file = detail::file_of(text);
    return text.empty() ? reference
                        : format_text("{}{}", renamed(std::string(file)), text.substr(file.size()));
  };
  return detail::map_scene_assets(schema, scene, rename).value_or(scene);
}

Result<> add_asset_ids(const WorldView& world, Value& scene) {
  std::map<std::string, std::string, std::less<>> ids;
  const auto note = [&](const Value& reference) -> Result<Value> {
    const std::string_view file = detail::file_of(reference.as_string());
    if (!file.empty() && !file.starts_with(builtin_prefix) && !ids.contains(file)) {
      ids.emplace(file, world.services().get<Assets>().id_of(file).value_or(""));
    }
    return reference;
  };
  ORRERY_TRY(detail::map_scene_assets(world.schema(), scene, note));
  // A file that is missing today keeps the id by which it may be found tomorrow.
  const bool may_name_others = has_unread(world);
  for (const Value& known : scene["assets"].items()) {
    if (may_name_others) {
      // A component that did not load may be the one that refers to it.
      ids.try_emplace(std::string(known["path"].as_string()));
    }
    if (const auto found = ids.find(known["path"].as_string());
        found != ids.end() && found->second.empty()) {
      found->second = known["id"].as_string();
    }
  }
  Value table = Value::array();
  for (const auto& [path, id] : ids) {
    if (!id.empty()) {
      table.push(Value::object({{"path", path}, {"id", id}}));
    }
  }
  scene.erase("assets");
  if (!table.items().empty()) {
    scene.set("assets", table);
  }
  return {};
}

}  // namespace orrery
