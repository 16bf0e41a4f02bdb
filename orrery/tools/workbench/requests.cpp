#include <orrery/base/files/files.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/tools/workbench/requests.hpp>
#include <orrery/world/assets/source_kind.hpp>
#include <orrery/world/ecs/world_view.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/scene/copying.hpp>
#include <orrery/world/sprites/tile_map.hpp>
#include <orrery/world/visual/components.hpp>

namespace orrery::editor {
namespace {

constexpr Recipe all_recipes[] = {
    {"", "Empty", "circle-dot", "{}"},
    {"Mesh", "Cube", "box", R"({"MeshRenderer": {"mesh": "builtin:cube"}})"},
    {"Mesh", "Sphere", "circle", R"({"MeshRenderer": {"mesh": "builtin:sphere"}})"},
    {"Mesh", "Cylinder", "cylinder", R"({"MeshRenderer": {"mesh": "builtin:cylinder"}})"},
    {"Mesh", "Cone", "cone", R"({"MeshRenderer": {"mesh": "builtin:cone"}})"},
    {"Mesh", "Capsule", "pill", R"({"MeshRenderer": {"mesh": "builtin:capsule"}})"},
    {"Mesh", "Plane", "square", R"({"MeshRenderer": {"mesh": "builtin:plane"}})"},
    {"Shape", "Box", "box", R"({"Shape": {"size": [1, 1, 1]}})"},
    {"Shape", "Sphere", "circle", R"({"Shape": {"kind": "sphere", "size": [1, 1, 1]}})"},
    {"Shape", "Cylinder", "cylinder", R"({"Shape": {"kind": "cylinder", "size": [1, 1, 1]}})"},
    {"Shape", "Cone", "cone", R"({"Shape": {"kind": "cone", "size": [1, 1, 1]}})"},
    {"Shape", "Torus", "torus", R"({"Shape": {"kind": "torus", "size": [1, 0.25, 1]}})"},
    {"Shape", "Stairs", "chart-no-axes-column-increasing",
     R"({"Shape": {"kind": "stairs", "size": [1.5, 1.5, 2.4]}})"},
    {"Shape", "Arch", "rainbow", R"({"Shape": {"kind": "arch", "size": [2, 2.75, 0.5]}})"},
    {"Light", "Sun", "sun",
     R"({"Transform": {"rotation": [-0.408, 0.235, 0.109, 0.875]}, "Sun": {}})"},
    {"Light", "Point Light", "lightbulb", R"({"PointLight": {}})"},
    {"Light", "Spot Light", "lamp-ceiling",
     R"({"Transform": {"rotation": [-0.7071068, 0, 0, 0.7071068]}, "SpotLight": {}})"},
    {"Light", "Environment", "cloud-sun", R"({"Environment": {}})"},
    {"Light", "Reflection Probe", "circle-dot", R"({"ReflectionProbe": {}})"},
    {"Light", "Irradiance Volume", "grid-3x3", R"({"IrradianceVolume": {}})"},
    {"Light", "Fog", "cloud-sun", R"({"VolumetricFog": {"size": [10, 5, 10], "density": 0.1}})"},
    {"Light", "Decal", "image",
     R"({"Transform": {"rotation": [-0.7071068, 0, 0, 0.7071068]}, "Decal": {"color": [0.8, 0.1, 0.1, 1]}})"},
    {"Physics", "Ground", "layers",
     R"({"Transform": {"scale": [20, 0.2, 20]}, "MeshRenderer": {"color": [0.3, 0.32, 0.3, 1]}, "Collider": {}})"},
    {"Physics", "Crate", "weight", R"({"MeshRenderer": {}, "Collider": {}, "RigidBody": {}})"},
    {"Physics", "Ball", "circle",
     R"({"MeshRenderer": {"mesh": "builtin:sphere"}, "Collider": {"shape": "sphere"}, "RigidBody": {}})"},
    {"Physics", "Trigger", "square-dashed", R"({"Collider": {"trigger": true}})"},
    {"Physics", "Character", "person-standing", R"({"Character": {}})"},
    {"2D", "Sprite", "image", R"({"Sprite": {}})"},
    {"2D", "Tile Map", "grid-3x3", R"({"TileMap": {}})"},
    {"2D", "Platform", "layers",
     R"({"Transform": {"scale": [6, 0.5, 1]}, "MeshRenderer": {}, "Collider2D": {}})"},
    {"2D", "Block", "square", R"({"MeshRenderer": {}, "Collider2D": {}, "RigidBody2D": {}})"},
    {"2D", "Runner", "person-standing", R"({"Character2D": {}})"},
    {"Interface", "Canvas", "layout-dashboard", R"({"UiCanvas": {}})"},
    {"Interface", "Panel", "square",
     R"({"UiPanel": {}, "UiFlex": {}, "UiWidget": {"min_size": [240, 80]}})"},
    {"Interface", "Row", "ellipsis", R"({"UiFlex": {"direction": "row"}})"},
    {"Interface", "Label", "type", R"({"UiLabel": {"text": "Label"}})"},
    {"Interface", "Image", "image", R"({"UiImage": {}})"},
    {"Interface", "Button", "mouse-pointer-2", R"({"UiButton": {"text": "Button"}})"},
    {"Interface", "Toggle", "check", R"({"UiToggle": {"text": "Toggle"}})"},
    {"Interface", "Slider", "sliders-horizontal", R"({"UiSlider": {"value": 0.5}})"},
    {"Interface", "Progress Bar", "gauge", R"({"UiProgress": {"value": 0.5}})"},
    {"Interface", "Text Field", "keyboard", R"({"UiTextField": {}})"},
    {"Interface", "Drop-down", "chevron-down", R"({"UiDropDown": {"items": ["One", "Two"]}})"},
    {"Interface", "List", "list", R"({"UiList": {"items": ["One", "Two"]}})"},
    {"Interface", "Modal", "copy", R"({"UiModal": {}, "UiFlex": {}})"},
    {"", "Sound", "volume-2", R"({"AudioSource": {}})"},
    {"", "Camera", "video", R"({"Camera": {}})"},
    {"", "Text", "type", R"({"Text": {"text": "Text", "offset": [24, 24]}})"},
};

Value placed_spawn(const WorldView& world, std::string_view name, const Value& components,
                   const Placing& placing) {
  constexpr std::string_view position[] = {"Transform", "position"};
  return request("entity.spawn",
                 {{"name", free_name(world, name)},
                  {"parent", placing.parent},
                  {"components", with_member(components, position, to_value(placing.position))}});
}

}  // namespace

Value request(std::string_view method, std::initializer_list<Member> params) {
  return Value::object({{"method", method}, {"params", Value::object(params)}});
}

Value set_request(Entity entity, std::string_view component, Value fields) {
  return request("entity.set", {{"entity", entity},
                                {"components", Value::object({{component, std::move(fields)}})}});
}

Value with_member(Value object, std::span<const std::string_view> path, Value value) {
  if (path.empty()) {
    return value;
  }
  object = object.is_object() ? std::move(object) : Value::object();
  object.set(path[0], with_member(object[path[0]], path.subspan(1), std::move(value)));
  return object;
}

Value entity_list(std::span<const Entity> entities) {
  return Value::array(std::vector<Value>(entities.begin(), entities.end()));
}

std::span<const Recipe> recipes() {
  return all_recipes;
}

Value spawn_request(const WorldView& world, const Recipe& recipe, const Placing& placing) {
  const Value components = *parse_json(recipe.components);
  if (recipe.group == widget_group) {
    return request("entity.spawn", {{"name", free_name(world, recipe.name)},
                                    {"parent", placing.parent},
                                    {"components", components}});
  }
  const float height = from_value<Vec3>(components["Shape"]["size"]).value_or({}).y;
  return placed_spawn(
      world, recipe.name, components,
      {placing.parent, placing.position + Vec3{0, placing.parent ? 0 : height / 2, 0}});
}

Result<Value> drop_request(const WorldView& world, std::string_view path, const Placing& placing) {
  const SourceKind kind = source_kind(path);
  const std::string extension = file_extension(path);
  const std::string_view name =
      file_name(path).substr(0, file_name(path).size() - extension.size());
  const Value source = Value::object({{"source", path}});
  const Entity target = placing.target;
  if (extension == ".material") {
    if (!world.has<MeshRenderer>(target)) {
      return fail("wrong_kind", "a material needs a mesh to go on").hint("Drop it on one.");
    }
    return set_request(target, "MeshRenderer", Value::object({{"material", path}}));
  }
  if (kind == SourceKind::script) {
    return world.alive(target)
               ? set_request(target, "Script", source)
               : placed_spawn(world, name, Value::object({{"Script", source}}), placing);
  }
  if (kind == SourceKind::texture && world.has<Environment>(target)) {
    return set_request(target, "Environment", Value::object({{"sky_texture", path}}));
  }
  const std::string_view component = component_for_file(path);
  if (component.empty()) {
    return fail("wrong_kind", "'{}' cannot go into a scene by itself", path)
        .hint("Name it in a component or a script.");
  }
  if (const auto* map = world.get<TileMap>(target);
      map != nullptr && map->tile_sets.empty() && component == "Sprite") {
    return set_request(target, "TileMap", Value::object({{"tile_sets", Value::array({path})}}));
  }
  return placed_spawn(world, name, Value::object({{component, source}}), placing);
}

std::string_view component_for_file(std::string_view path) {
  const std::string extension = file_extension(path);
  switch (source_kind(path)) {
    case SourceKind::model:
      return "Model";
    case SourceKind::texture:
      return "Sprite";
    case SourceKind::tiled:
      return extension == ".tmx" || extension == ".tmj" ? "TiledMap" : "Sprite";
    case SourceKind::resource:
      return extension == ".sheet"                             ? "Sprite"
             : extension == ".particles"                       ? "Emitter"
             : extension == ".scene" || extension == ".prefab" ? "Prefab"
                                                               : "";
    default:
      return "";
  }
}

}  // namespace orrery::editor
