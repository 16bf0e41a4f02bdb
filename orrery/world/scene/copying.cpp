#include <orrery/world/ecs/query.hpp>
#include <orrery/world/reflect/verbatim.hpp>
#include <orrery/world/scene/copying.hpp>
#include <orrery/world/scene/detail/instance.hpp>
#include <orrery/world/scene/detail/loader.hpp>
#include <orrery/world/scene/detail/parts.hpp>
#include <orrery/world/scene/hierarchy.hpp>

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

namespace orrery {
namespace {

/// "Crate 7" is {"Crate", 7}, and "Crate" is {"Crate", 1}.
std::pair<std::string_view, std::uint64_t> split_number(std::string_view name) {
  constexpr std::size_t most_digits = 9;
  const std::size_t space = name.rfind(' ');
  const auto number = space != std::string_view::npos && name.size() - space <= most_digits
                          ? parse_unsigned(name.substr(space + 1))
                          : std::nullopt;
  return {number ? name.substr(0, space) : name, number.value_or(1)};
}

/// Makes names free for any number of entities, with one pass over the world.
class Namer {
 public:
  Namer(const WorldView& world, std::span<const std::string_view> wanted) {
    for (const std::string_view name : wanted) {
      stems_[std::string(split_number(name).first)];
    }
    Query<const Identity>(world).each([&](const Identity& identity) {
      const auto [stem, number] = split_number(identity.name.view());
      if (const auto found = stems_.find(stem); found != stems_.end()) {
        found->second.insert(number);
      }
    });
  }

  /// Of one that was wanted.
  SharedString take(std::string_view name) {
    const auto [stem, number] = split_number(name);
    std::set<std::uint64_t>& used = stems_.find(stem)->second;
    if (name.empty() || used.insert(number).second) {
      return name;
    }
    return format_text("{} {}", stem, *used.insert(*used.rbegin() + 1).first);
  }

 private:
  std::map<std::string, std::set<std::uint64_t>, std::less<>> stems_;
};

/// Renames the roots that are called as an entity of the world is.
Value with_free_names(const WorldView& world, Value scene) {
  std::vector<Value> entries(std::from_range, scene["entities"].items());
  std::vector<std::string_view> wanted;
  for (const Value& entry : scene["entities"].items()) {
    if (entry["parent"].is_null()) {
      wanted.push_back(entry["name"].as_string());
    }
  }
  Namer namer(world, wanted);
  for (Value& entry : entries) {
    if (entry["parent"].is_null() && entry["name"].is_string()) {
      entry.set("name", namer.take(entry["name"].as_string()));
    }
  }
  if (!entries.empty()) {
    scene.set("entities", Value::array(std::move(entries)));
  }
  return scene;
}

Value entities_reply(const std::vector<Entity>& entities) {
  return Value::object({{"entities", Value::array({entities.begin(), entities.end()})}});
}

struct SomeEntities {
  SharedArray<Entity> entities;
};

void describe(Describer<SomeEntities>& type) {
  type.name("this command", "");
  type.field("entities", &SomeEntities::entities, "Each comes with all below it.").required();
}

Result<Value> copy_some(World& world, const SomeEntities& parameters) {
  return Value::object({{"scene", copy_entities(world, parameters.entities.view())}});
}

Result<Value> duplicate_some(World& world, const SomeEntities& parameters) {
  std::vector<Entity> originals = topmost_of(world, parameters.entities.view());
  const Value scene = copy_entities(world, originals);
  std::map<std::string_view, Entity> parents;
  for (const Entity original : originals) {
    if (const auto* identity = world.get<Identity>(original)) {
      parents[identity->id.view()] = parent_of(world, original);
    }
  }
  std::vector<Entity> in_file_order;
  for (const Value& entry : scene["entities"].items()) {
    if (entry["parent"].is_null()) {
      in_file_order.push_back(parents[entry["id"].as_string()]);
    }
  }
  ORRERY_TRY_ASSIGN(const auto copies, paste_entities(world, scene, PastedIds::fresh));
  for (std::size_t i = 0; i < std::min(copies.size(), in_file_order.size()); ++i) {
    ORRERY_TRY(set_parent(world, copies[i], in_file_order[i]));
  }
  return entities_reply(copies);
}

struct Paste {
  Verbatim scene;
  Entity parent;
  bool keep_ids = false;
};

void describe(Describer<Paste>& type) {
  type.name("entity.paste", "");
  type.field("scene", &Paste::scene, R"(What entity.copy gave, or any {"entities": [...]}.)")
      .required();
  type.field("parent", &Paste::parent, "The entity to put its roots under.");
  type.field("keep_ids", &Paste::keep_ids, "Keep each id that no entity here has.");
}

Result<Value> paste_scene(World& world, const Paste& parameters) {
  ORRERY_TRY_ASSIGN(const auto roots,
                    paste_entities(world, parameters.scene.value,
                                   parameters.keep_ids ? PastedIds::kept : PastedIds::fresh));
  for (const Entity root : roots) {
    ORRERY_TRY(set_parent(world, root, parameters.parent));
  }
  return entities_reply(roots);
}

}  // namespace

std::vector<Entity> topmost_of(const WorldView& world, std::span<const Entity> entities) {
  const std::set<Entity> all(entities.begin(), entities.end());
  std::set<Entity> seen;
  std::vector<Entity> topmost;
  for (const Entity entity : entities) {
    Entity above = parent_of(world, entity);
    while (above && !all.contains(above)) {
      above = parent_of(world, above);
    }
    if (!above && world.alive(entity) && seen.insert(entity).second) {
      topmost.push_back(entity);
    }
  }
  return topmost;
}

Value copy_entities(const WorldView& world, std::span<const Entity> entities) {
  return detail::save_trees(world, topmost_of(world, entities));
}

Result<std::vector<Entity>> paste_entities(World& world, const Value& scene, PastedIds ids) {
  std::set<std::string, std::less<>> free_ids;
  if (ids == PastedIds::kept) {
    for (const Value& entry : scene["entities"].items()) {
      free_ids.emplace(entry["id"].as_string());
    }
    Query<const Identity>(world).each([&](const Identity& identity) {
      if (const auto taken = free_ids.find(identity.id.view()); taken != free_ids.end()) {
        free_ids.erase(taken);
      }
    });
  }
  Value contents = Value::object({{"entities", scene["entities"]}});
  if (const Value* assets = scene.find("assets")) {
    contents.set("assets", *assets);
  }
  detail::SceneLoader loader(world);
  loader.paste(std::move(free_ids));
  ORRERY_TRY(loader.load(with_free_names(world, contents)));
  ORRERY_TRY(loader.first_grave_fault());
  std::vector<Entity> roots;
  for (const auto [entity, entry] : std::views::zip(loader.made(), scene["entities"].items())) {
    if (entry["parent"].is_null() && world.alive(entity)) {
      roots.push_back(entity);
    }
  }
  return roots;
}

SharedString free_name(const WorldView& world, std::string_view wanted) {
  return Namer(world, {&wanted, 1}).take(wanted);
}

void detail::register_copying(Registry& registry) {
  registry.add_command(
      {"entity.copy", Effect::reads, "Returns entities as a 'scene' for entity.paste.",
       R"({"entities": ["Crate"]})"},
      copy_some);
  registry.add_command(
      {"entity.duplicate", Effect::edits,
       "Copies entities beside themselves, under new names, and returns the copies.",
       R"({"entities": ["Crate"]})"},
      duplicate_some);
  registry.add_command({"entity.paste", Effect::edits,
                        "Makes a scene's entities here, and returns its roots. References among "
                        "them lead to the new "
                        "ones, and a root whose name is taken gets a number.",
                        R"({"scene": {"entities": [{"name": "Crate"}]}})"},
                       paste_scene);
}

}  // namespace orrery
