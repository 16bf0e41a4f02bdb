#include <orrery/base/files/files.hpp>
#include <orrery/sim/mind/module.hpp>
#include <orrery/sim/nav/agent.hpp>
#include <orrery/sim/nav/components.hpp>
#include <orrery/sim/physics/components.hpp>
#include <orrery/sim/physics/components_2d.hpp>
#include <orrery/tools/workbench/gameplay_guides.hpp>
#include <orrery/tools/workbench/guides.hpp>
#include <orrery/tools/workbench/shape_editing.hpp>
#include <orrery/world/assets/source_kind.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/particles/emitter.hpp>
#include <orrery/world/scene/transform.hpp>
#include <orrery/world/sound/components.hpp>
#include <orrery/world/visual/cutting.hpp>
#include <orrery/world/visual/effects.hpp>
#include <orrery/world/visual/probes.hpp>

#include <cmath>

namespace orrery::editor {
namespace {

constexpr Color guide_color{1, 0.75F, 0.25F, 0.9F};
constexpr Color collider_color{0.15F, 0.9F, 0.35F, 0.9F};

/// The first that an entity has gives its icon.
constexpr std::pair<std::string_view, std::string_view> component_icons[] = {
    {"Prefab", "package"},
    {"Camera", "video"},
    {"Sun", "sun"},
    {"PointLight", "lightbulb"},
    {"SpotLight", "lamp-ceiling"},
    {"Environment", "cloud-sun"},
    {"ReflectionProbe", "circle-dot"},
    {"IrradianceVolume", "grid-3x3"},
    {"VolumetricFog", "cloud-sun"},
    {"Decal", "image"},
    {"Cutter", "scissors"},
    {"NavMesh", "map"},
    {"NavGrid", "grid-3x3"},
    {"NavLink", "redo-dot"},
    {"NavAgent", "person-standing"},
    {"Behavior", "workflow"},
    {"Character", "person-standing"},
    {"Character2D", "person-standing"},
    {"Vehicle", "car"},
    {"Model", "shapes"},
    {"Terrain", "mountain"},
    {"Animator", "film"},
    {"Attachment", "bone"},
    {"Emitter", "sparkles"},
    {"CellGrid", "map"},
    {"TiledMap", "layers"},
    {"TileMap", "grid-3x3"},
    {"Sprite", "image"},
    {"Shape", "pencil-ruler"},
    {"MeshRenderer", "box"},
    {"Text", "type"},
    {"UiCanvas", "layout-dashboard"},
    {"UiLabel", "type"},
    {"UiImage", "image"},
    {"UiButton", "mouse-pointer-2"},
    {"UiToggle", "check"},
    {"UiSlider", "sliders-horizontal"},
    {"UiProgress", "gauge"},
    {"UiTextField", "keyboard"},
    {"UiDropDown", "chevron-down"},
    {"UiList", "list"},
    {"UiModal", "copy"},
    {"UiWidget", "square"},
    {"AudioSource", "volume-2"},
    {"Line", "spline"},
    {"Joint", "link"},
    {"Joint2D", "link"},
    {"RigidBody", "weight"},
    {"RigidBody2D", "weight"},
    {"Collider", "square-dashed"},
    {"Collider2D", "square-dashed"},
    {"PostProcess", "palette"},
    {"Script", "file-code"}};

class Sketch {
 public:
  Sketch(Overlay& overlay, const Affine& map, Color color)
      : overlay_(overlay), map_(map), color_(color) {}

  void line(Vec3 from, Vec3 to) const {
    overlay_.lines.push_back({map_.point(from), map_.point(to), color_, true});
  }

  void circle(Vec3 middle, Vec3 u, Vec3 v) const {
    constexpr int sides = 48;
    const auto at = [&](int step) {
      const float angle = static_cast<float>(step) * 2 * math::pi_f / sides;
      return middle + u * std::cos(angle) + v * std::sin(angle);
    };
    for (int step = 0; step < sides; ++step) {
      line(at(step), at(step + 1));
    }
  }

  void sphere(Vec3 middle, float radius) const {
    circle(middle, {radius, 0, 0}, {0, radius, 0});
    circle(middle, {radius, 0, 0}, {0, 0, radius});
    circle(middle, {0, radius, 0}, {0, 0, radius});
  }

  /// Between two rectangles across Z, each given by a corner.
  void frustum(Vec3 near, Vec3 far) const {
    constexpr Vec3 signs[] = {{1, 1, 1}, {-1, 1, 1}, {-1, -1, 1}, {1, -1, 1}, {1, 1, 1}};
    for (std::size_t i = 0; i < 4; ++i) {
      line(near * signs[i], near * signs[i + 1]);
      line(far * signs[i], far * signs[i + 1]);
      line(near * signs[i], far * signs[i]);
    }
  }

  void tube(Vec3 middle, float radius, float height, bool round_ends) const {
    const Vec3 up{0, std::max(height / 2 - (round_ends ? radius : 0), 0.0F), 0};
    for (const Vec3 end : {middle + up, middle - up}) {
      round_ends ? sphere(end, radius) : circle(end, {radius, 0, 0}, {0, 0, radius});
    }
    for (const Vec3 side : {Vec3{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}) {
      line(middle + up + side * radius, middle - up + side * radius);
    }
  }

 private:
  Overlay& overlay_;
  Affine map_;
  Color color_;
};

void draw_colliders(const WorldView& world, Entity entity, const Affine& map, Overlay& overlay) {
  if (const auto* solid = world.get<Collider>(entity)) {
    const Sketch sketch(overlay,
                        map * Affine::from_parts(solid->offset, solid->rotation, {1, 1, 1}),
                        collider_color);
    using Shape = decltype(solid->shape);
    if (solid->shape == Shape::box) {
      sketch.frustum(solid->half_extents, solid->half_extents * Vec3{1, 1, -1});
    } else if (solid->shape == Shape::sphere) {
      sketch.sphere({}, solid->radius);
    } else if (solid->shape == Shape::capsule || solid->shape == Shape::cylinder) {
      sketch.tube({}, solid->radius, solid->height, solid->shape == Shape::capsule);
    }
  }
  if (const auto* flat = world.get<Collider2D>(entity)) {
    const Sketch sketch(overlay,
                        map * Affine::from_parts({flat->offset.x, flat->offset.y, 0},
                                                 Quat::from_euler(0, 0, flat->angle), {1, 1, 0}),
                        collider_color);
    using Shape = decltype(flat->shape);
    const Vec3 half{flat->size.x / 2, flat->size.y / 2, 0};
    if (flat->shape == Shape::box) {
      sketch.frustum(half, half);
    } else if (flat->shape == Shape::circle || flat->shape == Shape::capsule) {
      sketch.tube({}, flat->radius, flat->shape == Shape::circle ? 0 : flat->height, true);
    }
  }
  if (const auto* walker = world.get<Character>(entity)) {
    Sketch(overlay, {.origin = map.origin}, collider_color)
        .tube({0, walker->height / 2, 0}, walker->radius, walker->height, true);
  }
}

void draw_effect_boxes(const WorldView& world, Entity entity, const Affine& map, Overlay& overlay) {
  const auto sketch_of = [&](Vec3 size) {
    return Sketch(overlay, map * Affine::from_parts({}, {}, size / 2), guide_color);
  };
  const auto box = [&](Vec3 size) { sketch_of(size).frustum({1, 1, 1}, {1, 1, -1}); };
  if (const auto* probe = world.get<ReflectionProbe>(entity)) {
    box(probe->size);
  }
  if (const auto* volume = world.get<IrradianceVolume>(entity)) {
    box(volume->size);
  }
  if (const auto* fog = world.get<VolumetricFog>(entity); fog != nullptr && fog->size) {
    box(*fog->size);
  }
  if (const auto* decal = world.get<Decal>(entity)) {
    box(decal->size);
    sketch_of(decal->size).line({0, 0, 1}, {0, 0, -1.5F});
  }
  if (const auto* cutter = world.get<Cutter>(entity)) {
    cutter->shape == CutterShape::box
        ? box(cutter->size)
        : sketch_of(cutter->size).tube({}, 1, 2, cutter->shape == CutterShape::sphere);
  }
}

void draw_nav_shapes(const WorldView& world, Entity entity, const Affine& map, Overlay& overlay) {
  const Sketch turned(overlay, map, guide_color);
  const Sketch level(overlay, {.origin = map.origin}, guide_color);
  constexpr Vec3 back{1, 1, -1};
  if (const auto* mesh = world.get<NavMesh>(entity); mesh != nullptr && mesh->half_extents) {
    level.frustum(*mesh->half_extents, *mesh->half_extents * back);
  }
  if (const auto* area = world.get<NavArea>(entity)) {
    turned.frustum(area->half_extents, area->half_extents * back);
  }
  if (const auto* obstacle = world.get<NavObstacle>(entity)) {
    const Vec3 half = obstacle->half_extents;
    obstacle->radius > 0 ? turned.tube({}, obstacle->radius, 2 * half.y, false)
                         : turned.frustum(half, half * back);
  }
  if (const auto* link = world.get<NavLink>(entity)) {
    turned.line({}, link->end);
  }
  if (const auto* agent = world.get<NavAgent>(entity)) {
    level.circle({}, {agent->radius, 0, 0}, {0, 0, agent->radius});
  }
}

}  // namespace

void draw_grid(const ViewCamera& camera, Overlay& overlay) {
  constexpr std::array<Vec3, 3> units{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  constexpr int reach = 40;
  constexpr int piece = 4;
  std::size_t normal = 1;
  for (std::size_t axis = 0; axis < 3 && camera.parallel(); ++axis) {
    normal = std::abs(dot(camera.forward(), units[axis])) > 0.99F ? axis : normal;
  }
  const float away = camera.parallel() ? camera.distance
                                       : std::max(camera.distance, std::abs(camera.position().y));
  const float step = std::pow(10.0F, std::floor(std::log10(away * 0.25F)));
  for (const std::size_t turn : {1, 2}) {
    const std::size_t axis = (normal + turn) % 3;
    const Vec3 along = units[axis] * step;
    const Vec3 across = units[(normal + 3 - turn) % 3] * step;
    const float start = std::round(dot(camera.target, along) / (step * step));
    const float middle = std::round(dot(camera.target, across) / (step * step));
    for (int row = -reach; row <= reach; ++row) {
      const float place = middle + static_cast<float>(row);
      // Lines blend in linear light, where a little white shows strongly on a dark scene.
      const Color color =
          place == 0 ? axis_colors[axis]
                     : Color{0.8F, 0.83F, 0.9F, std::fmod(place, 10.0F) == 0 ? 0.16F : 0.05F};
      // In pieces, so that it fades towards its rim.
      for (int from = -reach; from < reach; from += piece) {
        const float out =
            length(Vec2{static_cast<float>(row), static_cast<float>(from) + piece / 2.0F});
        const float fade = camera.parallel() ? 1 : std::min(1.6F * (1 - out / reach), 1.0F);
        const Vec3 point = across * place + along * (start + static_cast<float>(from));
        if (fade > 0) {
          overlay.lines.push_back(
              {point, point + along * piece, {color.r, color.g, color.b, color.a * fade}});
        }
      }
    }
  }
}

void draw_guides(const WorldView& world, Entity entity, const ViewCamera& camera,
                 Overlay& overlay) {
  const auto* placed = world.get<WorldTransform>(entity);
  if (placed == nullptr) {
    return;
  }
  draw_mind(world, entity, overlay);
  const Affine& map = placed->matrix;
  const Sketch sketch(overlay, Affine::from_parts(map.origin, map.rotation(), {1, 1, 1}),
                      guide_color);
  const float reach = std::max(camera.metres_a_pixel(map.origin) * 160, 0.1F);
  if (const auto* lens = world.get<Camera>(entity)) {
    const auto corner = [&](float depth) {
      const float half = lens->orthographic() ? lens->height / 2 : depth * std::tan(lens->fov / 2);
      return Vec3{half * 16 / 9, half, -depth};
    };
    sketch.frustum(corner(0), corner(camera.flat ? std::abs(map.origin.z) : reach));
  }
  if (world.has<Sun>(entity)) {
    sketch.circle({}, {reach / 8, 0, 0}, {0, reach / 8, 0});
    sketch.line({}, {0, 0, -reach});
  }
  if (const auto* light = world.get<PointLight>(entity)) {
    sketch.sphere({}, light->range);
  }
  if (const auto* light = world.get<SpotLight>(entity)) {
    const Vec3 end{0, 0, -light->range * std::cos(light->angle)};
    const float radius = light->range * std::sin(light->angle);
    sketch.circle(end, {radius, 0, 0}, {0, radius, 0});
    for (const Vec3 side : {Vec3{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}}) {
      sketch.line({}, end + side * radius);
    }
  }
  if (const auto* source = world.get<AudioSource>(entity); source != nullptr && source->spatial) {
    sketch.sphere({}, source->near);
    sketch.sphere({}, source->far);
  }
  if (const auto* zone = world.get<ReverbZone>(entity)) {
    const Vec3 half = zone->half_extents * map.scale();
    sketch.frustum(half, {half.x, half.y, -half.z});
  }
  draw_gameplay_guides(world, entity, overlay);
  draw_colliders(world, entity, map, overlay);
  draw_hidden_shapes(world, entity, overlay);
  draw_effect_boxes(world, entity, map, overlay);
  draw_nav_shapes(world, entity, map, overlay);
}

std::vector<Marker> find_markers(const WorldView& world, Vec3 near) {
  constexpr std::size_t most = 200;
  std::vector<Marker> markers;
  const auto gather = [&]<class Component>() {
    const std::string_view icon = icon_of_component(type_of<Component>().name);
    Query<const WorldTransform, With<Component>>(world).each(
        [&](Entity entity, const WorldTransform& placed) {
          markers.push_back({entity, placed.matrix.origin, icon});
        });
  };
  gather.operator()<Camera>();
  gather.operator()<Sun>();
  gather.operator()<PointLight>();
  gather.operator()<SpotLight>();
  gather.operator()<Emitter>();
  gather.operator()<ReflectionProbe>();
  gather.operator()<IrradianceVolume>();
  gather.operator()<VolumetricFog>();
  gather.operator()<Decal>();
  gather.operator()<Cutter>();
  std::ranges::sort(markers, {}, [&](const Marker& it) { return length(it.position - near); });
  markers.resize(std::min(markers.size(), most));
  return markers;
}

std::string_view icon_of(const WorldView& world, Entity entity) {
  const std::vector<const Type*> types = world.components_of(entity);
  for (const auto& [name, icon] : component_icons) {
    if (std::ranges::contains(types, name, &Type::name)) {
      return icon;
    }
  }
  return "circle-dot";
}

std::string_view icon_of_component(std::string_view name) {
  const auto* found = std::ranges::find(component_icons, name, [](auto row) { return row.first; });
  return found != std::end(component_icons) ? found->second
         : name == "Transform"              ? "move-3d"
                                            : "circle-dot";
}

std::string_view icon_of_file(std::string_view path) {
  constexpr std::string_view by_kind[] = {"file",      "shapes",       "image",     "volume-2",
                                          "file-code", "clapperboard", "file-code", "grid-3x3"};
  const std::string extension = file_extension(path);
  return extension == ".prefab"                             ? "package"
         : extension == ".material"                         ? "palette"
         : extension == ".sheet" || extension == ".clip"    ? "film"
         : extension == ".animator" || extension == ".tree" ? "workflow"
         : extension == ".particles"                        ? "sparkles"
         : extension == ".cells" ? "map"
                                 : by_kind[std::to_underlying(source_kind(path))];
}

std::string title_of(const WorldView& world, Entity entity) {
  const auto* identity = world.get<Identity>(entity);
  return identity != nullptr && !identity->name.empty() ? std::string(identity->name.view())
                                                        : "Entity " + to_string(entity);
}

}  // namespace orrery::editor
