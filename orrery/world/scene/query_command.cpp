#include <orrery/base/json/json.hpp>
#include <orrery/world/ecs/query_base.hpp>
#include <orrery/world/scene/detail/parts.hpp>
#include <orrery/world/scene/editing.hpp>
#include <orrery/world/scene/spatial_index.hpp>
#include <orrery/world/scene/transform.hpp>

namespace orrery {
namespace {

/// A reply with no explicit limit stays under 16 KB, with room for what goes around the entities.
constexpr std::size_t default_reply_bytes = 15'000;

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
  std::optional<std::uint32_t> limit;
  SharedString cursor;
};

void describe(Describer<Find>& type) {
  type.name("entity.query", "");
  type.field("with", &Find::with, "Components that an entity must have.");
  type.field("without", &Find::without, "Components that it must not have.");
  type.field("within", &Find::within, "Where it must be.");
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

Result<Value> query(World& world, const Find& parameters) {
  const auto first_index = parameters.cursor.empty() ? 0 : parse_unsigned(parameters.cursor.view());
  if (!first_index) {
    return fail("wrong_type", "'{}' is not a cursor", parameters.cursor.view())
        .hint("Pass the cursor of the last reply as it is.");
  }
  ORRERY_TRY_ASSIGN(std::vector<Entity> matches, find_matches(world, parameters));
  std::ranges::sort(matches);
  std::vector<Value> page;
  std::size_t bytes = 0;
  auto next = std::ranges::lower_bound(matches, *first_index, {},
                                       [](Entity entity) { return std::uint64_t{entity.index}; });
  for (; next != matches.end() && page.size() < parameters.limit.value_or(UINT32_MAX); ++next) {
    Value entity = entity_value(world, *next);
    bytes += parameters.limit ? 0 : write_json(entity).size() + 1;
    if (bytes > default_reply_bytes && !page.empty()) {
      break;
    }
    page.push_back(std::move(entity));
  }
  Value reply =
      Value::object({{"entities", Value::array(std::move(page))}, {"total", matches.size()}});
  if (next != matches.end()) {
    reply.set("cursor", std::to_string(next->index));
  }
  return reply;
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
