#include <orrery/base/core/hash.hpp>
#include <orrery/sim/physics/detail/shape_library.hpp>
#include <orrery/sim/physics/detail/terrain_shape.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/assets/shapes.hpp>
#include <orrery/world/ecs/world_view.hpp>
#include <orrery/world/reflect/compare.hpp>
#include <orrery/world/terrain/height_field.hpp>

#include <Jolt/Physics/Collision/Shape/EmptyShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>

#include <numeric>

namespace orrery::physics {
namespace {

/// Shapes that no body uses are kept until there are this many more than last time.
constexpr std::size_t spare_shapes = 64;

ColliderPart as_part(const Collider& collider) {
  return {.shape = collider.shape,
          .half_extents = collider.half_extents,
          .radius = collider.radius,
          .height = collider.height,
          .points = collider.points};
}

std::uint64_t key_of(const BodyRecord& record, const Geometry* source, Vec3 scale) {
  const Collider& collider = record.collider;
  const BodyRecord only_the_form = {.flat = record.flat,
                                    .collider = {.shape = collider.shape,
                                                 .half_extents = collider.half_extents,
                                                 .height = collider.height,
                                                 .points = collider.points,
                                                 .heights = collider.heights,
                                                 .parts = collider.parts},
                                    .outline = record.outline,
                                    .source_hash = source != nullptr ? source->hash : 0,
                                    .shape_scale = scale};
  return hash_objects(type_of<BodyRecord>(), &only_the_form);
}

Result<ShapeRef> from_source(const Collider& collider, const Geometry& source, Vec3 scale) {
  if (collider.shape == ColliderShape::height_field) {
    if (source.heights.empty()) {
      return fail("invalid_shape", "a height field's source must be an image")
          .hint(R"(For a model, use the shape "mesh".)");
    }
    return make_height_field(source.heights, source.columns, collider.half_extents,
                             collider.height);
  }
  if (source.pieces.empty() && is_shape(collider.source.path.view())) {
    return new JPH::EmptyShape();
  }
  if (source.pieces.empty()) {
    return fail("invalid_shape", "'{}' has no triangles", collider.source.path.view())
        .hint(R"(Name a model. For an image, use the shape "height_field".)");
  }
  return collider.shape == ColliderShape::mesh
             ? make_mesh(source.pieces)
             : make_hulls(source, collider.shape == ColliderShape::compound, scale);
}

Result<ShapeRef> from_fields(const Collider& collider, Vec3 scale) {
  if (collider.shape == ColliderShape::height_field) {
    std::vector<float> heights;
    for (const SharedArray<float>& row : collider.heights) {
      heights.append_range(row);
    }
    return make_height_field(heights, collider.heights[0].size(), collider.half_extents, 1);
  }
  if (collider.shape == ColliderShape::mesh) {
    Geometry::Piece piece = {.points = {std::from_range, collider.points}};
    piece.triangles.resize(piece.points.size());
    std::iota(piece.triangles.begin(), piece.triangles.end(), 0U);
    return make_mesh({&piece, 1});
  }
  return collider.shape == ColliderShape::compound ? make_compound(collider.parts.view(), scale)
                                                   : make_convex(as_part(collider), scale);
}

Vec3 center_offset(const BodyRecord& record) {
  return record.motion() == Motion::dynamic ? record.body.center_of_mass_offset : Vec3();
}

}  // namespace

Result<ShapeRef> ShapeLibrary::shape(const Services& services, const BodyRecord& record) {
  if (record.has_character) {
    return make_character_shape(record.character, record.character.crouched);
  }
  if (!record.has_collider) {
    return new JPH::EmptyShape(to_jolt(center_offset(record) + Vec3()));
  }
  const Placement placement(record.shape_scale, record.collider.offset, record.collider.rotation);
  ORRERY_TRY_ASSIGN(const ShapeRef plain, centred(services, record, placement.scale));
  ORRERY_TRY_ASSIGN(ShapeRef whole, placed(plain, placement));
  if (center_offset(record) == Vec3()) {
    return whole;
  }
  return new JPH::OffsetCenterOfMassShape(
      whole, to_jolt(clamp_axes(center_offset(record) * record.shape_scale, 1e5F) + Vec3()));
}

Result<ShapeRef> ShapeLibrary::shape(const WorldView& world, const BodyRecord& record) {
  const Terrain* terrain = record.is_terrain() ? world.get<Terrain>(record.entity) : nullptr;
  return terrain != nullptr ? terrain_shape(world.services(), *terrain)
                            : shape(world.services(), record);
}

Result<ShapeRef> terrain_shape(const Services& services, const Terrain& terrain) {
  return HeightField::of(services, terrain).transform(make_terrain_shape);
}

Result<ShapeRef> ShapeLibrary::centred(const Services& services, const BodyRecord& record,
                                       Vec3 scale) {
  const Collider& collider = record.collider;
  if (collider.shape < ColliderShape::hull) {
    return record.flat ? make_flat_convex(as_part(collider), scale)
                       : make_convex(as_part(collider), scale);
  }
  if (record.flat) {
    return remembered(key_of(record, nullptr, scale), [&] {
      return is_hollow(collider.shape) ? make_chain(record.outline.view(), scale)
                                       : make_polygon(record.outline.view(), scale);
    });
  }
  GeometryRef source;
  if (!collider.source.path.empty()) {
    ORRERY_TRY_ASSIGN(source, geometry(services, collider.source.path.view()));
  }
  const Vec3 built_in = is_hollow(collider.shape) ? Vec3{1, 1, 1} : scale;
  const auto make = [&] {
    return source != nullptr ? from_source(collider, *source, built_in)
                             : from_fields(collider, built_in);
  };
  ORRERY_TRY_ASSIGN(ShapeRef made, remembered(key_of(record, source.get(), built_in), make));
  return is_hollow(collider.shape) ? stretched(made, scale) : made;
}

Result<ShapeRef> ShapeLibrary::remembered(std::uint64_t key, FunctionRef<Result<ShapeRef>()> make) {
  std::unique_lock lock(mutex_);
  if (const auto found = shapes_.find(key); found != shapes_.end()) {
    return found->second;
  }
  lock.unlock();
  ORRERY_TRY_ASSIGN(ShapeRef made, make());
  lock.lock();
  if (shapes_.size() >= tidy_at_ + spare_shapes) {
    std::erase_if(shapes_, [](const auto& entry) { return entry.second->GetRefCount() == 1; });
    tidy_at_ = 2 * shapes_.size();
  }
  shapes_.emplace(key, made);
  return made;
}

Result<ShapeLibrary::GeometryRef> ShapeLibrary::geometry(const Services& services,
                                                         std::string_view source) {
  const auto* assets = services.find<Assets>();
  if (assets == nullptr) {
    return fail("no_importer", "its Collider has a source, and this world has no Assets")
        .hint("Provide them among the world's services.");
  }
  ORRERY_TRY_ASSIGN(const auto asset, source_asset(*assets, source));
  const std::scoped_lock lock(mutex_);
  for (auto [it, end] = sources_.equal_range(asset.get()); it != end; ++it) {
    if (it->second.name == source && !it->second.asset.expired()) {
      return it->second.geometry;
    }
  }
  ORRERY_TRY_ASSIGN(Geometry read, read_geometry(*assets, source));
  std::erase_if(sources_, [](const auto& entry) { return entry.second.asset.expired(); });
  const Source fresh = {std::string(source), asset, std::make_shared<Geometry>(std::move(read))};
  return sources_.emplace(asset.get(), fresh)->second.geometry;
}

std::uint64_t ShapeLibrary::source_hash(const Services& services, std::string_view source) {
  if (is_shape(source)) {
    return shape_hash(source);
  }
  const Result<GeometryRef> found = geometry(services, source);
  return found ? (*found)->hash : 0;
}

bool same_shape(const BodyRecord& a, const BodyRecord& b) {
  if (a.has_character || b.has_character) {
    const auto form = [](const Character& of) {
      return std::tie(of.radius, of.height, of.crouch_height, of.crouched);
    };
    return a.has_character == b.has_character && form(a.character) == form(b.character);
  }
  const auto form = [](const BodyRecord& record) {
    const Collider& of = record.collider;
    return std::tie(record.has_collider, record.flat, record.shape_scale, record.source_hash,
                    record.outline, of.shape, of.half_extents, of.radius, of.height, of.offset,
                    of.rotation, of.points, of.heights, of.parts, of.source);
  };
  return form(a) == form(b) && center_offset(a) == center_offset(b);
}

}  // namespace orrery::physics
