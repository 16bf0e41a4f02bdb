// From a Shape to the reference that its MeshRenderer and Collider hold (see
// world/assets/shapes.hpp).
//
// A shape with no boolean is built as it is set. One with a boolean follows other entities, which
// may not be there yet, so it waits until the command or the scene is through. A tick catches what
// systems have written. Whatever fails, the entity goes on showing its last good mesh.

#include <orrery/base/core/hash.hpp>
#include <orrery/base/log/log.hpp>
#include <orrery/sim/modelling/detail/parts.hpp>
#include <orrery/sim/physics/components.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/assets/shapes.hpp>
#include <orrery/world/commands/settling.hpp>
#include <orrery/world/ecs/system.hpp>
#include <orrery/world/polygons/faults.hpp>
#include <orrery/world/scene/editing.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/transform.hpp>
#include <orrery/world/visual/components.hpp>

#include <set>

namespace orrery::modelling {
namespace {

struct BuiltShape {
  AssetRef mesh{shape_reference};
  std::uint64_t operands = 0;
  bool is_stale = true;
  bool has_collider = false;
  SharedString failure;

  bool operator==(const BuiltShape&) const = default;
};

void describe(Describer<BuiltShape>& type) {
  type.name("BuiltShape", "What was last made of a Shape.");
  type.field("mesh", &BuiltShape::mesh, "The last that could be made.").asset(AssetKind::mesh);
  type.field("operands", &BuiltShape::operands, "A hash of their meshes and places.");
  type.field("is_stale", &BuiltShape::is_stale, "Whether the Shape has been set since.");
  type.field("has_collider", &BuiltShape::has_collider, "Whether the entity was given one since.");
  type.field("failure", &BuiltShape::failure, "Why the last attempt failed, if it did.");
}

bool has_boolean(const Shape& shape) {
  return std::ranges::contains(shape.modifiers, ModifierKind::boolean, &ShapeModifier::kind);
}

bool has_operand(const WorldView& world, const ShapeModifier& modifier) {
  return modifier.enabled && modifier.kind == ModifierKind::boolean &&
         world.alive(modifier.operand);
}

Result<polygons::Recipe> recipe_of(const WorldView& world, Entity entity) {
  const Shape& shape = *world.get<Shape>(entity);
  polygons::Recipe recipe(form_of(shape), shape.smooth_angle);
  if (shape.kind == ShapeKind::mesh) {
    ORRERY_TRY_ASSIGN(const polygons::PolygonMesh base, base_of(shape));
    recipe = polygons::Recipe(base);
  }
  for (const ShapeModifier& step : shape.modifiers) {
    const std::uint8_t axis = std::to_underlying(step.axis);
    if (has_operand(world, step)) {
      ORRERY_TRY(shape_of(world, step.operand));
      const std::string operand = recipe_in(world.get<BuiltShape>(step.operand)->mesh.path.view());
      recipe.boolean(step.operation,
                     operand.empty() ? polygons::Recipe(polygons::PolygonMesh()).bytes() : operand,
                     relative_matrix(world, step.operand, entity));
    } else if (step.enabled && step.kind == ModifierKind::mirror) {
      recipe.mirror(axis, step.offset);
    } else if (step.enabled && step.kind == ModifierKind::array) {
      recipe.array(step.count, step.offset, axis, step.turn);
    } else if (step.enabled && step.kind == ModifierKind::subdivide) {
      recipe.subdivide(step.levels, step.smooth);
    }
    if (recipe.bytes().size() > polygons::max_recipe_bytes) {
      return fail("mesh_too_large", "its mesh and its operands' take more than {} MB",
                  polygons::max_recipe_bytes >> 20)
          .hint("Use shape.apply on it, or on an operand.");
    }
  }
  return recipe;
}

Result<AssetRef> make_mesh(const WorldView& world, Entity entity) {
  ORRERY_TRY_ASSIGN(const polygons::Recipe recipe, recipe_of(world, entity));
  const AssetRef& last = world.get<BuiltShape>(entity)->mesh;
  AssetRef mesh{reference_to(recipe)};
  if (mesh == last) {
    return last;
  }
  const Assets& assets = world.services().get<Assets>();
  const auto made = shape_polygons(assets, mesh.path.view());
  if (made) {
    return mesh;
  }
  // A recipe does not know its operands' names.
  for (const ShapeModifier& step : world.get<Shape>(entity)->modifiers) {
    if (has_operand(world, step)) {
      ORRERY_TRY_ASSIGN(const auto operand, polygons_of(world, step.operand));
      if (const Result<> closed = check_closed(operand); !closed) {
        return fail(closed.error()).within("its operand, " + entity_label(world, step.operand));
      }
    }
  }
  return fail(made.error());
}

void bind_collider(World& world, Entity entity) {
  const BuiltShape built = *world.get<BuiltShape>(entity);
  const auto* old = world.get<Collider>(entity);
  const bool is_bound = old != nullptr && is_shape(old->source.path.view());
  const bool can_collide = !world.has<Character>(entity);
  // Its Collider has been removed, or given another form, and that is meant.
  if (built.has_collider && !is_bound) {
    world.edit<Shape>(entity)->collides = false;
  }
  const bool collides = can_collide && world.get<Shape>(entity)->collides;
  if (collides != built.has_collider) {
    world.edit<BuiltShape>(entity)->has_collider = collides;
  }
  if (!collides) {
    if (is_bound) {
      world.remove<Collider>(entity);
    }
    return;
  }
  const auto* body = world.get<RigidBody>(entity);
  const bool is_solid = (body != nullptr && body->motion == Motion::dynamic) ||
                        (old != nullptr && (old->trigger || old->shape == ColliderShape::hull));
  const ColliderShape form = is_solid ? ColliderShape::hull : ColliderShape::mesh;
  if (old == nullptr || old->shape != form || old->source != built.mesh) {
    Collider collider = old != nullptr ? *old : Collider();
    collider.shape = form;
    collider.source = built.mesh;
    world.add(entity, std::move(collider));
  }
}

void bind(World& world, Entity entity) {
  if (const AssetRef& mesh = world.get<BuiltShape>(entity)->mesh;
      world.get<MeshRenderer>(entity)->mesh != mesh) {
    world.edit<MeshRenderer>(entity)->mesh = mesh;
  }
  bind_collider(world, entity);
}

/// `mesh` is what was made of it just now.
Result<> note_attempt(World& world, Entity entity, const Result<AssetRef>& mesh,
                      std::uint64_t operands) {
  const BuiltShape& old = *world.get<BuiltShape>(entity);
  const BuiltShape built{mesh.value_or(old.mesh), operands, false, old.has_collider,
                         mesh ? "" : mesh.error().message};
  if (built != old) {
    *world.edit<BuiltShape>(entity) = built;
  }
  bind(world, entity);
  return mesh.transform([](const AssetRef&) {});
}

/// One pass over a world's shapes, with each after its operands.
class ShapeBuilder {
 public:
  /// `written` are those that may have changed with no hook, sorted.
  explicit ShapeBuilder(World& world, std::vector<Entity> written = {})
      : world_(world), written_(std::move(written)) {}

  /// Gives the first failure that is news.
  Result<> run() {
    for (const Entity entity : Query<With<Shape>>(world_).entities()) {
      refresh(entity);
    }
    return outcome_;
  }

 private:
  void refresh(Entity entity) {
    std::uint64_t operands = 0;
    Entity looped;
    if (has_boolean(*world_.get<Shape>(entity))) {
      if (!seen_.insert(entity).second) {
        return;
      }
      path_.push_back(entity);
      for (const ShapeModifier& step : SharedArray(world_.get<Shape>(entity)->modifiers)) {
        if (has_operand(world_, step)) {
          looped = std::ranges::contains(path_, step.operand) ? step.operand : looped;
          operands = hash_combine(operands, follow(step.operand, entity));
        }
      }
      path_.pop_back();
    }
    const BuiltShape& built = *world_.get<BuiltShape>(entity);
    const std::string_view shown = world_.get<MeshRenderer>(entity)->mesh.path.view();
    if (!built.is_stale && !is_shape(shown)) {
      report(entity, fail("conflicting_components",
                          "its MeshRenderer shows its Shape, so it cannot show '{}'", shown)
                         .hint("Remove the Shape first."));
    }
    if (!built.is_stale && built.operands == operands &&
        !std::ranges::binary_search(written_, entity)) {
      bind(world_, entity);
      return;
    }
    const Result<AssetRef> mesh =
        !looped ? make_mesh(world_, entity)
                : fail("operand_cycle", "its operand, {}, is itself made from it",
                       entity_label(world_, looped))
                      .hint("Remove one of the boolean modifiers that lead round.");
    const bool is_news = built.is_stale || built.failure.empty();
    if (const Result<> made = note_attempt(world_, entity, mesh, operands); !made && is_news) {
      report(entity, made);
    }
  }

  /// A hash of all that an operand gives.
  std::uint64_t follow(Entity operand, Entity user) {
    if (!world_.has<Shape>(operand) || std::ranges::contains(path_, operand)) {
      return 0;
    }
    // A chain that is longer fails anyway, and the pass comes to the rest of it by itself.
    if (path_.size() <= 2 * polygons::max_nesting) {
      refresh(operand);
    }
    const Affine place = relative_matrix(world_, operand, user);
    return hash_bytes(std::as_bytes(std::span(&place, 1)),
                      shape_hash(world_.get<BuiltShape>(operand)->mesh.path.view()));
  }

  void report(Entity entity, Result<> failure) {
    outcome_ = outcome_ ? about(world_, entity, std::move(failure)) : outcome_;
  }

  World& world_;
  std::vector<Entity> written_;
  std::set<Entity> seen_;
  std::vector<Entity> path_;
  Result<> outcome_;
};

Result<> follow_shape(World& world, Entity entity, const void* /*old*/) {
  BuiltShape& built = *world.edit<BuiltShape>(entity);
  built.is_stale = true;
  built.has_collider = false;
  if (has_boolean(*world.get<Shape>(entity))) {
    bind(world, entity);
    return {};
  }
  return note_attempt(world, entity, make_mesh(world, entity), 0);
}

/// They then hold what a file would give them.
void unbind(World& world, Entity entity) {
  if (auto* look = world.edit<MeshRenderer>(entity); look && is_shape(look->mesh.path.view())) {
    look->mesh = {shape_reference};
  }
  if (auto* solid = world.edit<Collider>(entity); solid && is_shape(solid->source.path.view())) {
    solid->source = {shape_reference};
  }
}

void build_in_tick(World& world) {
  std::vector<Entity> written = Query<With<Shape>, Changed<Shape>>(world).entities();
  std::ranges::sort(written);
  const Result<> built = ShapeBuilder(world, std::move(written)).run();
  if (const Log* log = world.services().find<Log>(); !built && log && !world.replaying()) {
    log->write(Severity::warning, "modelling",
               fail(built.error()).within("the last good mesh stays").error());
  }
}

}  // namespace

Affine relative_matrix(const WorldView& world, Entity from, Entity to) {
  const auto line_of = [&](Entity entity) {
    std::vector<Entity> line;
    for (; entity; entity = parent_of(world, entity)) {
      line.push_back(entity);
    }
    return line;
  };
  std::array lines{line_of(from), line_of(to)};
  while (!lines[0].empty() && !lines[1].empty() && lines[0].back() == lines[1].back()) {
    lines[0].pop_back();
    lines[1].pop_back();
  }
  std::array<Affine, 2> places;
  for (std::size_t i = 0; i < 2; ++i) {
    for (const Entity entity : lines[i]) {
      const auto* local = world.get<Transform>(entity);
      places[i] = local != nullptr ? local->matrix() * places[i] : places[i];
    }
  }
  // Far from the origin, subtracting first keeps more digits.
  places[0].origin -= std::exchange(places[1].origin, {});
  return inverse(places[1]) * places[0];
}

Result<Shape> shape_of(const WorldView& world, Entity entity) {
  const auto* shape = world.get<Shape>(entity);
  if (shape == nullptr) {
    return fail("no_shape", "{} has no Shape", entity_label(world, entity))
        .hint("shape.create makes one, and shape.convert makes one of a MeshRenderer's mesh.");
  }
  return *shape;
}

Result<> store_shape(World& world, Entity entity, const Shape& shape) {
  const ComponentInfo& component = world.schema().component(type_of<Shape>());
  const auto store = [&](const Shape& value) {
    return about(world, entity, store_component(world, entity, component, &value)).and_then([&] {
      return ShapeBuilder(world).run();
    });
  };
  ORRERY_TRY(about(world, entity, component.type->check(&shape)));
  const Result<Shape> old = shape_of(world, entity);
  Result<> stored = store(shape);
  if (!stored && old) {
    std::ignore = store(*old);
  }
  return stored;
}

std::string_view build_failure(const WorldView& world, Entity entity) {
  const auto* built = world.get<BuiltShape>(entity);
  return built != nullptr ? built->failure.view() : "";
}

Value edit_reply(Entity entity, const polygons::PolygonMesh& mesh) {
  return Value::object({{"entity", entity},
                        {"vertices", mesh.vertices.size()},
                        {"faces", mesh.faces.size()},
                        {"closed", polygons::Sides(mesh).unmatched().empty()}});
}

void register_shapes(Registry& registry) {
  // A server's clients have all they need in the MeshRenderer and the Collider.
  registry.add_component<BuiltShape>().sent_to(Audience::nobody).is_derived();
  registry.add_component<Shape>()
      .sent_to(Audience::nobody)
      .needs<Transform>()
      .needs<MeshRenderer>()
      .needs<BuiltShape>()
      .on_set(follow_shape)
      .on_remove(unbind);
  add_settler(registry, "shapes", [](World& world) { return ShapeBuilder(world).run(); });
  registry.add_system("modelling.build", Stage::physics, build_in_tick)
      .before("physics.step")
      .only_for<Shape>();
}

}  // namespace orrery::modelling
