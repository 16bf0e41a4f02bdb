#include <orrery/base/core/hash.hpp>
#include <orrery/world/polygons/detail/measure.hpp>
#include <orrery/world/polygons/faults.hpp>
#include <orrery/world/polygons/modifiers.hpp>
#include <orrery/world/polygons/recipe.hpp>

namespace orrery::polygons {
namespace {

enum class StepTag : std::uint8_t { form, mesh, mirror, array, boolean, subdivide };

constexpr std::uint8_t smooth_bit = 1;
constexpr std::uint8_t mapped_bit = 2;

ByteWriter start_step(StepTag tag) {
  ByteWriter step;
  step.write(std::to_underlying(tag));
  return step;
}

void write_vector(ByteWriter& writer, Vec3 v) {
  for (const float part : {v.x, v.y, v.z}) {
    writer.write(part);
  }
}

float read_number(ByteReader& reader) {
  const auto number = reader.read<float>();
  if (!math::is_finite(number)) {
    reader.fail();
  }
  return reader.failed() ? 0 : number;
}

Vec3 read_vector(ByteReader& reader) {
  return {read_number(reader), read_number(reader), read_number(reader)};
}

std::uint32_t read_up_to(ByteReader& reader, std::uint32_t most) {
  const std::uint64_t count = reader.read_count();
  if (count > most) {
    reader.fail();
  }
  return reader.failed() ? 0 : static_cast<std::uint32_t>(count);
}

Failure unreadable() {
  return fail("invalid_mesh", "a shape is damaged, or has a number out of range")
      .hint("Set the entity's Shape again.");
}

Result<PolygonMesh> read_form(ByteReader& reader) {
  const Form form{static_cast<Form::Kind>(reader.read<std::uint8_t>()),
                  read_vector(reader),
                  read_up_to(reader, max_segments),
                  read_up_to(reader, max_segments),
                  read_up_to(reader, max_segments),
                  read_number(reader),
                  read_number(reader),
                  read_up_to(reader, 1) != 0};
  ORRERY_TRY_ASSIGN(PolygonMesh mesh, make_primitive(form));
  mesh.smooth_angle = read_number(reader);
  return mesh;
}

PolygonMesh read_polygons(ByteReader& reader) {
  PolygonMesh mesh{.smooth_angle = read_number(reader)};
  mesh.vertices.resize(reader.read_length(sizeof(Vec3)));
  for (Vec3& vertex : mesh.vertices) {
    vertex = read_vector(reader);
  }
  mesh.faces.resize(read_up_to(reader, max_triangles));
  for (Face& face : mesh.faces) {
    const auto bits = reader.read<std::uint8_t>();
    face = {std::vector<Corner>(reader.read_length()), (bits & smooth_bit) != 0,
            (bits & mapped_bit) != 0};
    for (Corner& corner : face.corners) {
      corner.vertex = read_up_to(reader, no_index);
      corner.uv = face.mapped ? Vec2{read_number(reader), read_number(reader)} : Vec2();
    }
  }
  return mesh;
}

Vec3 read_axis(ByteReader& reader) {
  const std::uint32_t axis = read_up_to(reader, 2);
  return {axis == 0 ? 1.0F : 0, axis == 1 ? 1.0F : 0, axis == 2 ? 1.0F : 0};
}

Result<PolygonMesh> follow_mirror(ByteReader& reader, const PolygonMesh& mesh) {
  const Vec3 axis = read_axis(reader);
  const Affine place =
      Affine::from_parts(read_vector(reader) * axis * 2, {}, Vec3{1, 1, 1} - axis * 2);
  return repeat(mesh, {&place, 1});
}

Result<PolygonMesh> follow_array(ByteReader& reader, const PolygonMesh& mesh) {
  const std::uint32_t count = read_up_to(reader, max_copies);
  const Vec3 offset = read_vector(reader);
  const Vec3 axis = read_axis(reader);
  const float turn = read_number(reader);
  std::vector<Affine> places;
  for (std::uint32_t copy = 1; copy < count; ++copy) {
    const auto times = static_cast<float>(copy);
    places.push_back(
        Affine::from_parts(offset * times, Quat::from_axis_angle(axis, turn * times), {1, 1, 1}));
  }
  return repeat(mesh, places);
}

Result<PolygonMesh> follow_subdivide(ByteReader& reader, PolygonMesh mesh) {
  const std::uint32_t levels = read_up_to(reader, max_levels);
  const bool rounds = read_up_to(reader, 1) != 0;
  for (std::uint32_t level = 0; level < levels; ++level) {
    ORRERY_TRY_ASSIGN(mesh, subdivide(mesh, rounds));
  }
  return mesh;
}

Result<SharedMesh> follow_nested(std::string_view bytes, MeshMemory& memory, std::size_t depth);

Result<PolygonMesh> follow_boolean(ByteReader& reader, const PolygonMesh& mesh, MeshMemory& memory,
                                   std::size_t depth) {
  const auto operation = static_cast<Operation>(read_up_to(reader, 2));
  const Affine place{read_vector(reader), read_vector(reader), read_vector(reader),
                     read_vector(reader)};
  ORRERY_TRY_ASSIGN(const SharedMesh found, follow_nested(reader.read_string(), memory, depth + 1));
  if (const Result<> closed = check_closed(*found); !closed) {
    return fail(closed.error()).within("its operand");
  }
  PolygonMesh operand = *found;
  transform(operand, place);
  ORRERY_TRY(check_structure(operand));
  return combine({mesh, std::move(operand)}, operation);
}

/// `mesh` is null for the first.
Result<PolygonMesh> follow_step(ByteReader& reader, const PolygonMesh* mesh, MeshMemory& memory,
                                std::size_t depth) {
  const auto tag = static_cast<StepTag>(reader.read<std::uint8_t>());
  if ((mesh == nullptr) != (tag <= StepTag::mesh)) {
    return unreadable();
  }
  switch (tag) {
    case StepTag::form:
      return read_form(reader);
    case StepTag::mesh:
      return read_polygons(reader);
    case StepTag::mirror:
      return follow_mirror(reader, *mesh);
    case StepTag::array:
      return follow_array(reader, *mesh);
    case StepTag::boolean:
      return follow_boolean(reader, *mesh, memory, depth);
    case StepTag::subdivide:
      return follow_subdivide(reader, *mesh);
  }
  return unreadable();
}

Result<SharedMesh> follow_nested(std::string_view bytes, MeshMemory& memory, std::size_t depth) {
  if (depth > max_nesting) {
    return fail("mesh_too_large", "operands have operands more than {} deep", max_nesting)
        .hint("Use shape.apply on one of them.");
  }
  std::vector<std::pair<std::string_view, std::uint64_t>> steps;
  ByteReader whole(bytes);
  while (!whole.rest().empty() && steps.size() <= max_steps) {
    const std::string_view step = whole.read_string();
    steps.emplace_back(step, hash_text(step, steps.empty() ? 0 : steps.back().second));
  }
  if (whole.failed() || !whole.rest().empty() || steps.empty()) {
    return unreadable();
  }
  SharedMesh mesh;
  std::size_t done = steps.size();
  for (; done > 0; --done) {
    mesh = memory.recall(steps[done - 1].second);
    if (mesh) {
      break;
    }
  }
  for (const auto& [step, key] : std::span(steps).subspan(done)) {
    ByteReader reader(step);
    ORRERY_TRY_ASSIGN(PolygonMesh next, follow_step(reader, mesh.get(), memory, depth));
    if (reader.failed()) {
      return unreadable();
    }
    ORRERY_TRY(check_structure(next));
    mesh = std::make_shared<const PolygonMesh>(std::move(next));
    memory.keep(key, mesh);
  }
  return mesh;
}

}  // namespace

Recipe::Recipe(const Form& form, float smooth_angle) {
  ByteWriter step = start_step(StepTag::form);
  step.write(std::to_underlying(form.kind));
  write_vector(step, form.size);
  for (const std::uint32_t count : {form.segments, form.rings, form.steps}) {
    step.write_count(count);
  }
  step.write(form.thickness);
  step.write(form.top);
  step.write_count(form.filled ? 1 : 0);
  step.write(smooth_angle);
  add_step(step);
}

Recipe::Recipe(const PolygonMesh& mesh) {
  ByteWriter step = start_step(StepTag::mesh);
  step.write(mesh.smooth_angle);
  step.write_count(mesh.vertices.size());
  for (const Vec3 vertex : mesh.vertices) {
    write_vector(step, vertex);
  }
  step.write_count(mesh.faces.size());
  for (const Face& face : mesh.faces) {
    step.write<std::uint8_t>((face.smooth ? smooth_bit : 0) | (face.mapped ? mapped_bit : 0));
    step.write_count(face.corners.size());
    for (const Corner& corner : face.corners) {
      step.write_count(corner.vertex);
      if (face.mapped) {
        step.write(corner.uv.x);
        step.write(corner.uv.y);
      }
    }
  }
  add_step(step);
}

void Recipe::mirror(std::uint8_t axis, Vec3 point) {
  ByteWriter step = start_step(StepTag::mirror);
  step.write_count(axis);
  write_vector(step, point);
  add_step(step);
}

void Recipe::array(std::uint32_t count, Vec3 offset, std::uint8_t axis, float turn) {
  ByteWriter step = start_step(StepTag::array);
  step.write_count(count);
  write_vector(step, offset);
  step.write_count(axis);
  step.write(turn);
  add_step(step);
}

void Recipe::boolean(Operation operation, std::string_view operand, const Affine& place) {
  ByteWriter step = start_step(StepTag::boolean);
  step.write_count(std::to_underlying(operation));
  for (const Vec3 column : {place.x, place.y, place.z, place.origin}) {
    write_vector(step, column);
  }
  step.write_string(operand);
  add_step(step);
}

void Recipe::subdivide(std::uint32_t levels, bool rounds) {
  ByteWriter step = start_step(StepTag::subdivide);
  step.write_count(levels);
  step.write_count(rounds ? 1 : 0);
  add_step(step);
}

void Recipe::add_step(const ByteWriter& step) {
  writer_.write_string(step.bytes());
}

Result<SharedMesh> follow_recipe(std::string_view bytes, MeshMemory& memory) {
  return follow_nested(bytes, memory, 0);
}

}  // namespace orrery::polygons
