#include <orrery/base/json/json.hpp>
#include <orrery/sim/streaming/detail/cell_trees.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/ecs/world.hpp>
#include <orrery/world/reflect/compare.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/scene/copying.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/prefab.hpp>
#include <orrery/world/scene/transform.hpp>
#include <orrery/world/scene/trees.hpp>

#include <ranges>
#include <unordered_set>

namespace orrery::detail {
namespace {

constexpr std::string_view script_run = "ActiveScript";

/// The derived components that hold a part of play, and so sleep with their entity. With the first,
/// a script keeps its timers, and streaming runs neither on_destroy nor on_create.
bool is_progress(const Type& type) {
  return type.name == script_run || type.name == "AnimatorProgress";
}

std::uint64_t fingerprint_of(const WorldView& world, Entity root) {
  std::uint64_t hash = 0;
  for (const Entity entity : subtree_of(world, root)) {
    hash = hash_combine(hash_combine(hash, entity.bits()), parent_of(world, entity).bits());
    for (const Type* type : world.components_of(entity)) {
      if (!world.schema().component(*type).derived || is_progress(*type) ||
          type == &type_of<Identity>()) {
        hash = hash_combine(hash_text(type->name, hash),
                            hash_objects(*type, world.get(entity, *type)));
      }
    }
  }
  return hash;
}

/// Those of a prefab's instance are its differences already.
Value without_default_fields(const Schema& schema, Value entry) {
  Value components = entry["components"];
  if (components.find("Prefab") != nullptr) {
    return entry;
  }
  for (const auto& [name, fields] : entry["components"].members()) {
    if (const Result<const ComponentInfo*> component = schema.component(name.view())) {
      const Type& type = *(*component)->type;
      const Value defaults = to_value(type, Object(type).data());
      std::vector<Member> differing(std::from_range, fields.members());
      std::erase_if(differing,
                    [&](const Member& field) { return field.value == defaults[field.key.view()]; });
      components.set(name.view(), Value::object(std::move(differing)));
    }
  }
  entry.set("components", components);
  return entry;
}

/// {"entities", "progress"}, as JSON. The progress is by the ids of its entities.
std::string pack_tree(const WorldView& world, Entity root) {
  const Value scene = copy_entities(world, {&root, 1});
  Value entries = Value::array();
  for (const Value& entry : scene["entities"].items()) {
    entries.push(without_default_fields(world.schema(), entry));
  }
  const auto id_of = [&](Entity entity) {
    const auto* identity = world.get<Identity>(entity);
    return identity != nullptr ? Value(identity->id) : Value();
  };
  Value progress = Value::object();
  for (const Entity entity : subtree_of(world, root)) {
    Value own = Value::object();
    for (const Type* type : world.components_of(entity)) {
      if (is_progress(*type)) {
        own.set(type->name, to_value(*type, world.get(entity, *type), id_of));
      }
    }
    if (!own.members().empty() && id_of(entity).is_string()) {
      progress.set(id_of(entity).as_string(), own);
    }
  }
  return write_json(Value::object({{"entities", entries}, {"progress", progress}}));
}

void despawn_quietly(World& world, Entity root) {
  for (const Entity entity : subtree_of(world, root)) {
    for (const Type* type : world.components_of(entity)) {
      if (type->name == script_run) {
        // A script with no source has no on_destroy.
        *static_cast<AssetRef*>(type->find_field("source")->in(world.edit(entity, *type))) = {};
      }
    }
  }
  world.despawn(root);
}

/// What does not read starts afresh.
void resume_progress(World& world, Entity root, const std::map<std::string, Value>& progress) {
  const auto find = [&](const Value& id) -> Result<Entity> {
    return find_entity(world, id).value_or(Entity());
  };
  for (const Entity entity : subtree_of(world, root)) {
    const auto found = progress.find(std::string(world.get<Identity>(entity)->id.view()));
    if (found == progress.end()) {
      continue;
    }
    for (const auto& [name, fields] : found->second.members()) {
      const Result<const ComponentInfo*> component = world.schema().component(name.view());
      if (!component || !is_progress(*(*component)->type)) {
        continue;
      }
      const Type& type = *(*component)->type;
      if (Object read(type); from_value(type, read.data(), fields, find)) {
        world.add(entity, type);
        type.assign(world.edit(entity, type), read.data());
      }
    }
  }
}

/// Ids of the file's trees that are not to be made: those that are gone, and those that the world
/// has all the same, as one has that was saved live.
std::unordered_set<std::string_view> left_out_of(const WorldView& world, CellRecord& cell,
                                                 const CellContent& content) {
  std::unordered_set<std::string_view> wanted;
  for (const CellContent::Entry& entry : content.entries) {
    wanted.insert(entry.root.view());
  }
  for (const SharedString& id : cell.gone) {
    wanted.erase(id.view());
  }
  Query<const Identity>(world).each([&](const Identity& identity) {
    if (wanted.erase(identity.id.view()) > 0) {
      cell.gone.edit().push_back(identity.id);
    }
  });
  std::unordered_set<std::string_view> left_out;
  for (const SharedString& id : cell.gone) {
    left_out.insert(id.view());
  }
  return left_out;
}

bool stays_awake(const WorldView& world, Entity root) {
  return std::ranges::any_of(subtree_of(world, root), [&](Entity entity) {
    return world.has<Persistent>(entity) || world.has<CellAnchor>(entity) ||
           world.has<CellGrid>(entity);
  });
}

/// All are packed before any goes, so that their references to each other hold.
void retire_trees(World& world, CellRecord& cell, std::span<const Entity> roots,
                  std::span<const Entity> unchanged) {
  std::vector<Entity> leaving;
  for (const Entity root : roots) {
    if (stays_awake(world, root)) {
      world.edit<CellMember>(root)->settled = false;
      continue;
    }
    if (!std::ranges::binary_search(unchanged, root)) {
      cell.kept.edit().emplace_back(pack_tree(world, root));
    }
    leaving.push_back(root);
  }
  for (const Entity root : leaving) {
    despawn_quietly(world, root);
  }
}

}  // namespace

void describe(Describer<CellMember>& type) {
  type.name("CellMember", "Which cell a Streamed entity goes with.");
  type.field("cell", &CellMember::cell, "That cell.");
  type.field("square", &CellMember::square, "The one that it stood in when that was decided.");
  type.field("settled", &CellMember::settled, "Whether that has been decided.");
}

Result<> wake_cell(World& world, const CellIndex& index, CellRecord& cell,
                   const CellContent* content) {
  std::vector<Value> entries;
  Value scene = Value::object();
  if (content != nullptr) {
    const auto left_out = left_out_of(world, cell, *content);
    for (const auto& [entry, root] : content->entries) {
      if (!left_out.contains(root.view())) {
        entries.push_back(entry);
      }
    }
    scene.set("assets", content->assets);
  }
  const std::size_t from_file = entries.size();
  std::map<std::string, Value> progress;
  for (const SharedString& text : cell.kept) {
    ORRERY_TRY_ASSIGN(const Value tree, parse_json(text.view()));
    entries.append_range(tree["entities"].items());
    for (const auto& [id, own] : tree["progress"].members()) {
      progress.emplace(id.view(), own);
    }
  }
  scene.set("entities", Value::array(entries));
  ORRERY_TRY_ASSIGN(const std::vector<Entity> made, spawn_trees(world, scene));
  cell.kept = {};
  for (std::size_t at = 0; at < made.size(); ++at) {
    const Entity root = made[at];
    if (!world.alive(root) || parent_of(world, root)) {
      continue;
    }
    world.add(root, Streamed());
    const auto* placed = world.get<WorldTransform>(root);
    const auto square = placed != nullptr ? index.place_of(placed->matrix.origin) : std::nullopt;
    *world.edit<CellMember>(root) = {cell.place, square.value_or(cell.place), true};
    if (at < from_file) {
      cell.originals.edit().push_back(
          {entries[at]["id"].as_shared_string(), root, fingerprint_of(world, root)});
    } else if (!progress.empty()) {
      resume_progress(world, root, progress);
    }
  }
  return {};
}

void put_cell_to_sleep(World& world, CellRecord& cell) {
  std::vector<Entity> roots;
  Query<const CellMember, With<Streamed>>(world).each([&](Entity entity, const CellMember& member) {
    if (member.cell == cell.place && member.settled && !parent_of(world, entity)) {
      roots.push_back(entity);
    }
  });
  std::ranges::sort(roots);
  std::vector<Entity> unchanged;
  for (const auto& [id, root, fingerprint] : std::exchange(cell.originals, {})) {
    if (std::ranges::binary_search(roots, root) && !stays_awake(world, root) &&
        fingerprint_of(world, root) == fingerprint) {
      unchanged.push_back(root);
    } else {
      cell.gone.edit().push_back(id);
    }
  }
  std::ranges::sort(unchanged);
  retire_trees(world, cell, roots, unchanged);
}

void put_trees_to_sleep(World& world, CellRecord& cell, std::span<const Entity> roots) {
  retire_trees(world, cell, roots, {});
}

}  // namespace orrery::detail
