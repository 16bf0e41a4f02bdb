#include <orrery/base/core/pattern.hpp>
#include <orrery/world/commands/paging.hpp>
#include <orrery/world/ecs/query_base.hpp>
#include <orrery/world/scene/detail/parts.hpp>
#include <orrery/world/scene/editing.hpp>
#include <orrery/world/scene/owner.hpp>
#include <orrery/world/scene/spatial_index.hpp>
#include <orrery/world/scene/transform.hpp>

namespace orrery {
namespace {

struct Within {
  Vec3 center;
  Entity entity;
  float radius = 0;
};

void describe(Describer<Within>& type) {
  type.name("Within", "A ball in world space.");
  type.field("center", &Within::center, "Its centre.").unit("m");
  type.field("entity", &Within::entity, "An entity that the centre counts from.");
  type.field("radius", &Within::radius, "How far from the centre an entity's origin may be.")
      .unit("m")
      .at_least(0)
      .required();
}

struct Find {
  SharedArray<SharedString> with;
  SharedArray<SharedString> without;
  std::optional<Within> within;
  SharedString name;
  SharedString owner;
  SharedArray<SharedString> components;
  std::optional<std::uint32_t> limit;
  SharedString cursor;
};

void describe(Describer<Find>& type) {
  type.name("entity.query", "");
  type.field("with", &Find::with, "Components that an entity must have.");
  type.field("without", &Find::without, "Components that it must not have.");
  type.field("within", &Find::within, "Where it must be.");
  type.field("name", &Find::name, "What it must be called; * stands for any letters.");
  type.field("owner", &Find::owner, "The agent that must own it.");
  type.field("components", &Find::components,
             "Return only these components, and only the entities that have one of them.");
  type.field("limit", &Find::limit,
             "The most entities to return. Without it, the reply is cut at about 16 KB.");
  type.field("cursor", &Find::cursor, "From a reply that was cut: go on from there.");
}

Result<std::vector<Entity>> find_matches(World& world, const Find& parameters) {
  std::vector<Term> terms;
  for (const auto& [names, kind] : {std::pair(&parameters.with, Term::Kind::with),
                                    std::pair(&parameters.without, Term::Kind::without)}) {
    for (const SharedString& name : *names) {
      ORRERY_TRY_ASSIGN(const ComponentInfo* component, world.schema().component(name.view()));
      terms.push_back({component->type, kind});
    }
  }
  ORRERY_TRY_ASSIGN(const QueryBase query, QueryBase::make(world, std::move(terms)));
  if (!parameters.within) {
    return query.entities();
  }
  const Within& ball = *parameters.within;
  std::vector<Entity> near =
      entities_within(world, world_matrix(world, ball.entity).origin + ball.center, ball.radius);
  std::erase_if(near, [&](Entity entity) { return !query.contains(entity); });
  return near;
}

Result<std::vector<const Type*>> types_named(const Schema& schema,
                                             std::span<const SharedString> names) {
  std::vector<const Type*> types;
  for (const SharedString& name : names) {
    ORRERY_TRY_ASSIGN(const ComponentInfo* component, schema.component(name.view()));
    types.push_back(component->type);
  }
  return types;
}

bool passes(const World& world, Entity entity, const Find& parameters,
            std::span<const Type* const> shown) {
  const auto* identity = world.get<Identity>(entity);
  return (parameters.name.empty() ||
          (identity != nullptr &&
           matches_pattern(identity->name.view(), parameters.name.view()))) &&
         (parameters.owner.empty() || owner_of(world, entity) == parameters.owner.view()) &&
         (shown.empty() || std::ranges::any_of(shown, [&](const Type* type) {
            return world.get(entity, *type) != nullptr;
          }));
}

Value shown_as(const World& world, Entity entity, std::span<const Type* const> shown) {
  Value value = entity_value(world, entity);
  if (!shown.empty()) {
    Value components = Value::object();
    for (const Type* type : shown) {
      if (const void* component = world.get(entity, *type)) {
        components.set(type->name, to_value(*type, component));
      }
    }
    value.set("components", components);
  }
  return value;
}

Result<Value> query(World& world, const Find& parameters) {
  ORRERY_TRY_ASSIGN(const std::uint64_t first_index, read_cursor(parameters.cursor.view()));
  ORRERY_TRY_ASSIGN(const auto shown, types_named(world.schema(), parameters.components.view()));
  ORRERY_TRY_ASSIGN(std::vector<Entity> matches, find_matches(world, parameters));
  std::erase_if(matches, [&](Entity entity) { return !passes(world, entity, parameters, shown); });
  std::ranges::sort(matches);
  // The cursor is an entity's index, so a despawn between two pages skips nobody.
  auto next = std::ranges::lower_bound(matches, first_index, {},
                                       [](Entity entity) { return std::uint64_t{entity.index}; });
  Page page(parameters.limit);
  while (next != matches.end() && page.add(shown_as(world, *next, shown))) {
    ++next;
  }
  return page.reply("entities", matches.size(),
                    next != matches.end() ? std::optional(next->index) : std::nullopt);
}

}  // namespace

void detail::register_query_command(Registry& registry) {
  registry.add_command(
      {"entity.query", Effect::reads,
       "Lists entities by their components and place. A reply that was cut has a cursor.",
       R"({"with": ["Transform"], "within": {"center": [0, 0, 0], "radius": 10}})"},
      query);
}

}  // namespace orrery
