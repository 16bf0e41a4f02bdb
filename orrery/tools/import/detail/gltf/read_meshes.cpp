#include <orrery/tools/import/detail/gltf/document.hpp>

#include <algorithm>

namespace orrery::gltf {
namespace {

/// How many components an attribute has. Any component type is taken, as KHR_mesh_quantization
/// allows nearly all.
struct AttributeShape {
  std::string_view prefix;
  std::uint32_t least;
  std::uint32_t most;
};

constexpr std::array<AttributeShape, 7> attribute_shapes{{{"POSITION", 3, 3},
                                                          {"NORMAL", 3, 3},
                                                          {"TANGENT", 3, 4},
                                                          {"TEXCOORD_", 2, 2},
                                                          {"COLOR_", 3, 4},
                                                          {"JOINTS_", 4, 4},
                                                          {"WEIGHTS_", 4, 4}}};

void check_shape(const Field& field, std::string_view name, const Accessor& accessor) {
  for (const AttributeShape& shape : attribute_shapes) {
    if (name.starts_with(shape.prefix) &&
        (accessor.width < shape.least || accessor.width > shape.most)) {
      field.reject(format_text("its accessor has {} components an element, and needs {}",
                               accessor.width, shape.most));
    }
  }
  if (name.starts_with("JOINTS_") && !accessor.is_unsigned()) {
    field.reject("its accessor must hold unsigned integers");
  }
}

/// The first attribute sets `vertex_count`, and the rest must agree.
Attributes read_attributes(const Field& object, const Document& document,
                           std::uint32_t& vertex_count) {
  Attributes attributes;
  for (const std::string_view name : object.keys()) {
    const Field field = object[name];
    const auto index = field.index(document.accessors.size());
    if (!index) {
      continue;
    }
    const Accessor& accessor = document.accessors[*index];
    check_shape(field, name, accessor);
    if (vertex_count == 0) {
      vertex_count = accessor.count;
    } else if (accessor.count != vertex_count) {
      field.reject(format_text("it has {} elements, and the other attributes have {}",
                               accessor.count, vertex_count));
    }
    attributes.emplace(name, *index);
  }
  return attributes;
}

void check_indices(const Field& field, const Accessor& accessor, std::uint32_t vertex_count,
                   bool readable) {
  if (accessor.width != 1 || !accessor.is_unsigned()) {
    field.reject("its accessor must hold unsigned scalars");
  } else if (readable) {
    if (const std::uint32_t last = std::ranges::max(accessor.integers()); last >= vertex_count) {
      field.reject(format_text("an index is {}, and there are {} vertices", last, vertex_count));
    }
  }
}

SourcePrimitive read_primitive(const Field& field, const Document& document) {
  constexpr std::size_t mode_count = std::to_underlying(Mode::triangle_fan) + 1;
  SourcePrimitive primitive{.place = field.place()};
  if (const auto mode = field["mode"].index(mode_count)) {
    primitive.mode = static_cast<Mode>(*mode);
  }
  primitive.attributes =
      read_attributes(field["attributes"].required(), document, primitive.vertex_count);
  for (const Field& target : field["targets"].items()) {
    primitive.targets.push_back(read_attributes(target, document, primitive.vertex_count));
  }
  primitive.material = field["material"].index(document.materials.size());
  primitive.indices = field["indices"].index(document.accessors.size());
  primitive.index_count = primitive.vertex_count;
  if (primitive.indices) {
    const Accessor& accessor = document.accessors[*primitive.indices];
    check_indices(field["indices"], accessor, primitive.vertex_count, document.readable);
    primitive.index_count = accessor.count;
  }
  return primitive;
}

/// Exporters put the names in `extras`, where anything may be.
void name_targets(const Field& field, SourceMesh& mesh) {
  const std::span<const Value> names = field["extras"].raw()["targetNames"].items();
  for (const SourcePrimitive& primitive : mesh.primitives) {
    for (std::size_t next = mesh.target_names.size(); next < primitive.targets.size(); ++next) {
      const std::string_view name = next < names.size() ? names[next].as_string() : "";
      mesh.target_names.push_back(!name.empty() && is_valid_utf8(name) ? std::string(name)
                                                                       : std::to_string(next));
    }
  }
}

}  // namespace

Result<> read_meshes(const Field& root, Document& document) {
  for (const Field& field : root["meshes"].items()) {
    SourceMesh mesh{.weights = field["weights"].numbers()};
    for (const Field& primitive : field["primitives"].required().items()) {
      mesh.primitives.push_back(read_primitive(primitive, document));
      ORRERY_TRY(root.status());
    }
    name_targets(field, mesh);
    document.meshes.push_back(std::move(mesh));
  }
  return root.status();
}

}  // namespace orrery::gltf
