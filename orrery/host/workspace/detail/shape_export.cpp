#include <orrery/base/files/files.hpp>
#include <orrery/host/workspace/detail/commands.hpp>
#include <orrery/host/workspace/detail/project_files.hpp>
#include <orrery/sim/modelling/shape.hpp>
#include <orrery/world/assets/gltf_writer.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/scene/copying.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/transform.hpp>
#include <orrery/world/visual/components.hpp>
#include <orrery/world/visual/material.hpp>

#include <map>

namespace orrery::detail {
namespace {

struct ExportShapes {
  SharedString path;
  SharedArray<Entity> entities;
  bool keep_place = true;
};

void describe(Describer<ExportShapes>& type) {
  type.name("shape.export", "");
  type.field("path", &ExportShapes::path, "A .glb or .gltf file in the project.").required();
  type.field("entities", &ExportShapes::entities,
             "These, and those below them. By default, the whole world.");
  type.field("keep_place", &ExportShapes::keep_place,
             "Whether they are where they are in the world, or each at the file's origin.");
}

/// Gives an item's number in a list, which it is added to unless it is there.
std::size_t number_in(Value& list, const Value& item) {
  const auto number =
      static_cast<std::size_t>(std::ranges::find(list.items(), item) - list.items().begin());
  if (number == list.items().size()) {
    list.push(item);
  }
  return number;
}

class ShapeExporter {
 public:
  explicit ShapeExporter(const WorldView& world)
      : world_(world), assets_(world.services().get<Assets>()) {}

  /// Unless `keeps_place`, `top` is a root at the origin.
  Result<> add_tree(Entity top, bool keeps_place) {
    for (const Entity entity : subtree_of(world_, top)) {
      const auto* look = world_.get<MeshRenderer>(entity);
      if (!world_.has<Shape>(entity) || !look->visible) {
        continue;
      }
      const Result<std::optional<std::size_t>> mesh = mesh_for(*look);
      if (!mesh) {
        return fail(mesh.error()).within(entity_label(world_, entity));
      }
      if (*mesh) {
        const std::size_t node = node_for(entity, keeps_place ? Entity() : top);
        nodes_[node].set("mesh", **mesh);
      }
    }
    return {};
  }

  Result<Value> save(const Folder& project, const std::string& path) {
    if (meshes_.items().empty()) {
      return fail("no_shape", "there is no visible Shape with any faces to export")
          .hint("shape.create makes one, and shape.convert makes one of a MeshRenderer's mesh.");
    }
    Value members = Value::object({{"scene", 0},
                                   {"scenes", Value::array({Value::object({{"nodes", roots_}})})},
                                   {"nodes", Value::array(nodes_)},
                                   {"meshes", meshes_},
                                   {"materials", materials_}});
    for (const auto& [key, list] :
         {Member{"textures", textures_}, Member{"images", images_}, Member{"samplers", samplers_},
          Member{"extensionsUsed", used_}}) {
      if (!list.items().empty()) {
        members.set(key.view(), list);
      }
    }
    const std::string bytes =
        file_extension(path) == ".glb" ? file_.glb(members) : file_.gltf(members);
    ORRERY_TRY(project.save(path, bytes));
    return Value::object({{"path", path},
                          {"size", bytes.size()},
                          {"nodes", nodes_.size()},
                          {"meshes", meshes_.items().size()},
                          {"triangles", triangles_},
                          {"left_out", left_out_}});
  }

 private:
  using enum GltfWriter::Number;
  using enum GltfWriter::Target;

  /// Its ancestors become nodes too, since one matrix with shear is not allowed.
  std::size_t node_for(Entity entity, Entity top) {
    if (const auto known = node_numbers_.find(entity); known != node_numbers_.end()) {
      return known->second;
    }
    Value node = Value::object();
    if (const auto* identity = world_.get<Identity>(entity); identity && !identity->name.empty()) {
      node.set("name", identity->name);
    }
    if (const auto* local = world_.get<Transform>(entity)) {
      node.set("translation", to_value(entity == top ? Vec3() : local->position));
      node.set("rotation", to_value(entity == top ? Quat() : normalize(local->rotation)));
      node.set("scale", to_value(local->scale));
    }
    const std::size_t number = node_numbers_[entity] = nodes_.size();
    nodes_.push_back(std::move(node));
    if (const Entity parent = entity == top ? Entity() : parent_of(world_, entity)) {
      const std::size_t above = node_for(parent, top);
      Value children = nodes_[above]["children"];
      children = children.is_array() ? children : Value::array();
      children.push(number);
      nodes_[above].set("children", children);
    } else {
      roots_.push(number);
    }
    return number;
  }

  /// Nothing for one with no faces. Equal shapes share their vertices.
  Result<std::optional<std::size_t>> mesh_for(const MeshRenderer& look) {
    ORRERY_TRY_ASSIGN(const MeshAsset asset, assets_.mesh(look.mesh.path.view()));
    if (asset.mesh().indices.empty()) {
      return std::nullopt;
    }
    MaterialFile material;
    if (!look.material.path.empty()) {
      ORRERY_TRY_ASSIGN(material, load_material(assets_, look.material.path.view()));
    }
    Value& shared = primitives_[asset.model];
    if (shared.is_null()) {
      shared = primitive_of(asset.mesh());
    }
    Value primitive = shared;
    ORRERY_TRY_ASSIGN(const Value described, material_of(look, material));
    primitive.set("material", number_in(materials_, described));
    triangles_ += asset.mesh().indices.size() / 3;
    return number_in(meshes_, Value::object({{"primitives", Value::array({primitive})}}));
  }

  Value primitive_of(const Mesh& mesh) {
    const auto column = [&](auto read, Value accessor) {
      std::vector<decltype(read(Vertex()))> values(mesh.vertices.size());
      std::ranges::transform(mesh.vertices, values.begin(), read);
      return file_.add(std::as_bytes(std::span(values)), std::move(accessor), vertices);
    };
    const auto floats = [&](std::string_view type) {
      return GltfWriter::accessor(type, float32, mesh.vertices.size());
    };
    Value positions = floats("VEC3");
    positions.set("min", to_value(mesh.bounds.low));
    positions.set("max", to_value(mesh.bounds.high));
    const Value attributes = Value::object(
        {{"POSITION", column([](const Vertex& it) { return it.position; }, positions)},
         {"NORMAL", column([](const Vertex& it) { return it.normal; }, floats("VEC3"))},
         {"TANGENT", column([](const Vertex& it) { return it.tangent; }, floats("VEC4"))},
         {"TEXCOORD_0", column([](const Vertex& it) { return it.uv[0]; }, floats("VEC2"))}});
    return Value::object(
        {{"attributes", attributes},
         {"indices",
          file_.add(std::as_bytes(std::span(mesh.indices)),
                    GltfWriter::accessor("SCALAR", uint32, mesh.indices.size()), indices)}});
  }

  void extend(Value& object, std::string_view extension, Value fields) {
    Value all = object["extensions"].is_object() ? object["extensions"] : Value::object();
    all.set(extension, std::move(fields));
    object.set("extensions", all);
    number_in(used_, extension);
  }

  Result<> set_texture(Value& owner, std::string_view key, const AssetRef& image,
                       const MaterialFile& material) {
    const std::string path(image.path.view());
    if (path.empty()) {
      return {};
    }
    if (!image_numbers_.contains(path)) {
      ORRERY_TRY_ASSIGN(const std::string bytes, assets_.folder().read(path));
      const bool is_png = bytes.starts_with("\x89PNG");
      if (!is_png && !bytes.starts_with("\xff\xd8\xff")) {
        number_in(left_out_, format_text("{}: glTF takes only PNG and JPEG images", path));
        return {};
      }
      image_numbers_[path] = number_in(
          images_, Value::object({{"bufferView", file_.add_view(std::as_bytes(std::span(bytes)))},
                                  {"mimeType", is_png ? "image/png" : "image/jpeg"}}));
    }
    Value texture = Value::object({{"source", image_numbers_[path]}});
    if (constexpr int nearest = 9728; material.nearest) {
      texture.set("sampler", number_in(samplers_, Value::object({{"magFilter", nearest}})));
    }
    Value use = Value::object({{"index", number_in(textures_, texture)}});
    if (key == "normalTexture") {
      use.set("scale", material.normal_scale);
    }
    if (material.tiling != Vec2{1, 1} || material.offset != Vec2()) {
      extend(use, "KHR_texture_transform",
             Value::object(
                 {{"scale", to_value(material.tiling)}, {"offset", to_value(material.offset)}}));
    }
    owner.set(key, std::move(use));
    return {};
  }

  Result<> add_layers(Value& material, const MaterialFile& file) {
    using Textures = std::initializer_list<std::pair<std::string_view, AssetRef>>;
    const auto add = [&](std::string_view layer, Value fields, Textures textures) -> Result<> {
      for (const auto& [key, image] : textures) {
        ORRERY_TRY(set_texture(fields, key, image, file));
      }
      extend(material, format_text("KHR_materials_{}", layer), std::move(fields));
      return {};
    };
    const MaterialLayers layers = file.layers();
    if (layers.ior != MaterialLayers().ior) {
      ORRERY_TRY(add("ior", Value::object({{"ior", layers.ior}}), {}));
    }
    if (layers.transmission > 0) {
      ORRERY_TRY(add("transmission", Value::object({{"transmissionFactor", layers.transmission}}),
                     {{"transmissionTexture", file.transmission_texture}}));
    }
    if (layers.transmission > 0 && layers.thickness > 0) {
      ORRERY_TRY(add("volume",
                     Value::object({{"thicknessFactor", layers.thickness},
                                    {"attenuationColor", to_value(layers.attenuation_color)},
                                    {"attenuationDistance", file.attenuation_distance}}),
                     {{"thicknessTexture", file.thickness_texture}}));
    }
    if (layers.clearcoat > 0) {
      ORRERY_TRY(add("clearcoat",
                     Value::object({{"clearcoatFactor", layers.clearcoat},
                                    {"clearcoatRoughnessFactor", layers.clearcoat_roughness}}),
                     {{"clearcoatTexture", file.clearcoat_texture},
                      {"clearcoatRoughnessTexture", file.clearcoat_roughness_texture},
                      {"clearcoatNormalTexture", file.clearcoat_normal_texture}}));
    }
    if (layers.sheen_color != Vec3()) {
      ORRERY_TRY(add("sheen",
                     Value::object({{"sheenColorFactor", to_value(layers.sheen_color)},
                                    {"sheenRoughnessFactor", layers.sheen_roughness}}),
                     {{"sheenColorTexture", file.sheen_color_texture},
                      {"sheenRoughnessTexture", file.sheen_roughness_texture}}));
    }
    return {};
  }

  Result<Value> material_of(const MeshRenderer& look, const MaterialFile& file) {
    const auto part = [](float own, float tint) { return std::clamp(own * tint, 0.0F, 1.0F); };
    const Color color{part(file.color.r, look.color.r), part(file.color.g, look.color.g),
                      part(file.color.b, look.color.b), part(file.color.a, look.color.a)};
    Value surface = Value::object({{"baseColorFactor", to_value(color)},
                                   {"metallicFactor", look.metallic.value_or(file.metallic)},
                                   {"roughnessFactor", look.roughness.value_or(file.roughness)}});
    ORRERY_TRY(set_texture(surface, "baseColorTexture", file.color_texture, file));
    ORRERY_TRY(
        set_texture(surface, "metallicRoughnessTexture", file.metallic_roughness_texture, file));
    Value material =
        Value::object({{"pbrMetallicRoughness", surface}, {"doubleSided", file.double_sided}});
    ORRERY_TRY(set_texture(material, "normalTexture", file.normal_texture, file));
    ORRERY_TRY(set_texture(material, "occlusionTexture", file.occlusion_texture, file));
    ORRERY_TRY(set_texture(material, "emissiveTexture", file.emissive_texture, file));
    const Vec3 glow = file.emissive + look.emissive;
    const float strength = std::max({glow.x, glow.y, glow.z, 1.0F});
    material.set("emissiveFactor", to_value(glow / strength));
    if (file.unlit) {
      extend(material, "KHR_materials_unlit", Value::object());
    } else if (strength > 1) {
      extend(material, "KHR_materials_emissive_strength",
             Value::object({{"emissiveStrength", strength}}));
    }
    if (!file.unlit) {
      ORRERY_TRY(add_layers(material, file));
    }
    if (file.alpha == AlphaMode::mask) {
      material.set("alphaMode", "MASK");
      material.set("alphaCutoff", file.alpha_cutoff);
    } else if (file.alpha == AlphaMode::blend || look.color.a < 1) {
      material.set("alphaMode", "BLEND");
    }
    if (!file.shader.path.empty()) {
      number_in(left_out_, format_text("{}: glTF has no shaders", file.shader.path.view()));
    }
    return material;
  }

  const WorldView& world_;
  const Assets& assets_;
  GltfWriter file_;
  std::vector<Value> nodes_;
  Value roots_ = Value::array();
  Value meshes_ = Value::array();
  Value materials_ = Value::array();
  Value textures_ = Value::array();
  Value images_ = Value::array();
  Value samplers_ = Value::array();
  Value used_ = Value::array();
  Value left_out_ = Value::array();
  std::size_t triangles_ = 0;
  std::map<Entity, std::size_t> node_numbers_;
  std::map<std::string, std::size_t> image_numbers_;
  std::map<std::shared_ptr<const ModelAsset>, Value> primitives_;
};

Result<Value> export_shapes(const SessionCall& call, const ExportShapes& asked) {
  const Folder& project = call.session.project().folder;
  ORRERY_TRY_ASSIGN(const std::string path, permitted_path(project, asked.path.view(), Use::write));
  if (file_extension(path) != ".glb" && file_extension(path) != ".gltf") {
    return fail("wrong_kind", "'{}' is not named like a glTF file", path)
        .hint("End the name with .glb or .gltf.");
  }
  const World& world = call.timeline().world();
  const std::vector<Entity> chosen =
      asked.entities.empty() ? world.entities() : std::vector(std::from_range, asked.entities);
  ShapeExporter exporter(world);
  for (const Entity top : topmost_of(world, chosen)) {
    ORRERY_TRY(exporter.add_tree(top, asked.keep_place));
  }
  return exporter.save(project, path);
}

}  // namespace

void register_shape_export(Registry& registry) {
  add_session_command<ExportShapes>(
      registry,
      {"shape.export", Effect::hosts,
       "Writes the visible Shapes as glTF, after their modifiers, with their materials.",
       R"({"path": "assets/wall.glb", "entities": ["Wall"]})"},
      export_shapes);
}

}  // namespace orrery::detail
