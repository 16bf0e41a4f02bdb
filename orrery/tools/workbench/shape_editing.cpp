#include <orrery/sim/modelling/selecting.hpp>
#include <orrery/tools/workbench/requests.hpp>
#include <orrery/tools/workbench/shape_editing.hpp>
#include <orrery/world/ecs/world_view.hpp>
#include <orrery/world/polygons/faults.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/visual/components.hpp>

#include <cmath>

namespace orrery::editor {
namespace {

using polygons::Element;

/// In pixels.
constexpr float element_reach = 10;
/// More would hide the mesh, and slow each frame.
constexpr std::size_t most_wires = 30'000;

/// How far along the ray it meets the triangle, from either side.
std::optional<float> meet_triangle(const Ray& ray, Vec3 a, Vec3 b, Vec3 c) {
  const Vec3 normal = cross(b - a, c - a);
  const float distance = dot(a - ray.origin, normal) / dot(ray.direction, normal);
  const Vec3 point = ray.origin + ray.direction * distance;
  const auto is_left = [&](Vec3 from, Vec3 to) {
    return dot(cross(to - from, point - from), normal) >= 0;
  };
  return distance > 0 && is_left(a, b) && is_left(b, c) && is_left(c, a) ? std::optional(distance)
                                                                         : std::nullopt;
}

template <class T>
void add_or_take(std::vector<T>& items, const std::vector<T>& others, bool takes_away) {
  for (const T& other : others) {
    if (!takes_away || std::erase(items, other) == 0) {
      items.push_back(other);
    }
  }
}

polygons::Selection together(polygons::Selection old, const polygons::Selection& more,
                             bool takes_away) {
  add_or_take(old.vertices, more.vertices, takes_away);
  add_or_take(old.edges, more.edges, takes_away);
  add_or_take(old.faces, more.faces, takes_away);
  return old;
}

/// To tenths of a millimetre.
Vec3 without_noise(Vec3 v) {
  const auto round = [](float part) { return static_cast<float>(std::round(part * 1e4) / 1e4); };
  return {round(v.x), round(v.y), round(v.z)};
}

}  // namespace

void ShapeEditing::follow(const WorldView& world, Entity entity) {
  const auto* shape = world.get<Shape>(entity);
  entity = shape != nullptr ? entity : Entity();
  const Affine place = entity ? world_matrix(world, entity) : Affine();
  if (entity == entity_ && (!entity || (*shape == shape_ && place == place_))) {
    return;
  }
  const bool is_same = std::exchange(entity_, entity) == entity;
  shape_ = entity ? *shape : Shape{.kind = ShapeKind::mesh};
  place_ = place;
  mesh_ = base_of(shape_).value_or({});
  edges_ = polygons::Sides(mesh_).edges();
  choose(is_same ? chosen_ : polygons::Selection{chosen_.element});
}

void ShapeEditing::set_mode(std::optional<Element> mode) {
  mode_ = mode;
  choose(mode ? converted(mesh_, chosen_, *mode) : polygons::Selection());
}

void ShapeEditing::choose(polygons::Selection selection) {
  const Element element = selection.element;
  chosen_ =
      mode_ ? checked(mesh_, std::move(selection)).value_or({element}) : polygons::Selection();
  mode_ = mode_ ? std::optional(element) : std::nullopt;
  ++revision_;
}

void ShapeEditing::choose_from(const Value& reply) {
  const polygons::Selection none{chosen_.element};
  choose(
      from_value<ShapeQuery>(reply["selection"])
          .and_then([&](const ShapeQuery& query) { return run_query(mesh_, query, none.element); })
          .value_or(none));
}

bool ShapeEditing::click(const ViewCamera& camera, Vec2 pixel, bool adds) {
  const polygons::Selection found = element_at(camera, pixel);
  choose(adds ? together(chosen_, found, true) : found);
  return found.size() > 0;
}

void ShapeEditing::enclose(const ViewCamera& camera, Vec2 low, Vec2 high, bool adds) {
  polygons::Selection inside{Element::vertex};
  for (polygons::Index vertex = 0; vertex < mesh_.vertices.size(); ++vertex) {
    const std::optional<Vec2> at = camera.project(place_of(vertex));
    if (at && at->x >= low.x && at->x <= high.x && at->y >= low.y && at->y <= high.y) {
      inside.vertices.push_back(vertex);
    }
  }
  inside = converted(mesh_, inside, chosen_.element);
  choose(adds ? together(chosen_, inside, false) : inside);
}

Vec3 ShapeEditing::place_of(polygons::Index vertex) const {
  return place_.point(mesh_.vertices[vertex]);
}

std::optional<std::pair<float, polygons::Index>> ShapeEditing::cast(const Ray& ray) const {
  std::optional<std::pair<float, polygons::Index>> nearest;
  std::vector<polygons::Triangle> triangles;
  for (polygons::Index number = 0; number < mesh_.faces.size(); ++number) {
    const polygons::Face& face = mesh_.faces[number];
    triangles.clear();
    triangulate(mesh_, face, triangles);
    for (const auto& [a, b, c] : triangles) {
      const std::optional<float> distance =
          meet_triangle(ray, place_of(face.at(a)), place_of(face.at(b)), place_of(face.at(c)));
      if (distance && (!nearest || *distance < nearest->first)) {
        nearest = {*distance, number};
      }
    }
  }
  return nearest;
}

bool ShapeEditing::is_seen(const ViewCamera& camera, Vec3 point) const {
  const Ray ray = camera.ray(camera.project(point).value_or(Vec2()));
  const auto hit = cast(ray);
  return !hit ||
         hit->first > dot(point - ray.origin, ray.direction) - 2 * camera.metres_a_pixel(point);
}

polygons::Selection ShapeEditing::element_at(const ViewCamera& camera, Vec2 pixel) const {
  polygons::Selection found{chosen_.element};
  if (found.element == Element::face) {
    if (const auto hit = cast(camera.ray(pixel))) {
      found.faces = {hit->second};
    }
    return found;
  }
  struct Near {
    float pixels;
    polygons::Edge edge;  ///< A vertex is one with no length.
    Vec3 point;
  };
  std::vector<Near> near;
  const auto consider = [&](polygons::Edge edge) {
    const Ray ray = camera.ray(pixel);
    const auto across = [&](Vec3 v) { return v - ray.direction * dot(v, ray.direction); };
    const Vec3 from = place_of(edge.from);
    const Vec3 way = across(place_of(edge.to) - from);
    const float part = dot(across(ray.origin - from), way) / std::max(dot(way, way), 1e-20F);
    const Vec3 point = lerp(from, place_of(edge.to), std::max(part, 0.0F));
    if (const auto at = camera.project(point); at && length(*at - pixel) <= element_reach) {
      near.push_back({length(*at - pixel), edge, point});
    }
  };
  if (found.element == Element::edge) {
    std::ranges::for_each(edges_, consider);
  }
  for (polygons::Index i = 0; found.element == Element::vertex && i < mesh_.vertices.size(); ++i) {
    consider({i, i});
  }
  constexpr std::size_t most_tried = 16;
  std::ranges::stable_sort(near, {}, &Near::pixels);
  near.resize(std::min(near.size(), most_tried));
  const auto seen = std::ranges::find_if(near, [&](auto& it) { return is_seen(camera, it.point); });
  if (seen != near.end() && found.element == Element::edge) {
    found.edges = {seen->edge};
  } else if (seen != near.end()) {
    found.vertices = {seen->edge.from};
  }
  return found;
}

std::vector<bool> ShapeEditing::facing(const ViewCamera& camera) const {
  const Affine back = inverse(place_);
  std::vector<bool> is_facing(mesh_.vertices.size());
  for (const polygons::Face& face : mesh_.faces) {
    const Vec3 sight = camera.parallel()
                           ? back.direction(camera.forward())
                           : mesh_.vertices[face.at(0)] - back.point(camera.position());
    if (dot(normal_of(mesh_, face), sight) < 0) {
      std::ranges::for_each(face.corners, [&](auto& corner) { is_facing[corner.vertex] = true; });
    }
  }
  constexpr std::size_t most_casts = 20'000;
  if (mesh_.vertices.size() * mesh_.faces.size() <= most_casts) {
    for (polygons::Index vertex = 0; vertex < is_facing.size(); ++vertex) {
      is_facing[vertex] = is_seen(camera, place_of(vertex));
    }
  }
  return is_facing;
}

std::vector<Overlay::Line> ShapeEditing::wires(const ViewCamera& camera) const {
  // Towards the eye, so that the faces on each side do not hide them.
  const auto lifted = [&](polygons::Index vertex) {
    const Vec3 point = place_of(vertex);
    const Vec3 sight = camera.parallel() ? camera.forward() : normalize(point - camera.position());
    return point - sight * (4 * camera.metres_a_pixel(point));
  };
  std::vector<Overlay::Line> lines;
  for (std::size_t i = 0; active() && i < std::min(edges_.size(), most_wires); ++i) {
    const Vec3 from = lifted(edges_[i].from);
    const Vec3 to = lifted(edges_[i].to);
    lines.push_back({from, to, {0.03F, 0.2F, 0.9F, 0.16F}, true});
    lines.push_back({from, to, {0.01F, 0.07F, 0.45F, 1}});
  }
  return lines;
}

std::optional<Gizmo> ShapeEditing::gizmo(Tool tool, bool local) const {
  if (tool == Tool::select || !has_chosen()) {
    return std::nullopt;
  }
  return Gizmo{tool, place_.point(center_of(mesh_, chosen_)),
               local || tool == Tool::scale ? place_.rotation() : Quat()};
}

void ShapeEditing::start_drag() {
  before_drag_ = shape_;
  pivot_ = center_of(mesh_, chosen_);
}

std::vector<Value> ShapeEditing::drag_commands(Tool tool, const Affine& map) const {
  const Affine own = inverse(place_) * map * place_;
  const Member change = tool == Tool::move ? Member{"move", to_value(without_noise(own.origin))}
                        : tool == Tool::rotate
                            ? Member{"rotation", to_value(own.rotation())}
                            : Member{"scale", to_value(without_noise(own.scale()))};
  return {restore_command(), request("shape.transform", {{"entity", entity_},
                                                         {"select", selection_value(chosen_)},
                                                         {"pivot", to_value(pivot_)},
                                                         change})};
}

Value ShapeEditing::restore_command() const {
  Value fields = Value::object(
      {{"kind", to_value(before_drag_.kind)}, {"vertices", to_value(before_drag_.vertices)}});
  // A drag changes the faces only by making a mesh of a solid, or by dropping unused vertices.
  if (before_drag_.faces != shape_.faces) {
    fields.set("faces", to_value(before_drag_.faces));
  }
  return set_request(entity_, "Shape", std::move(fields));
}

void draw_hidden_shapes(const WorldView& world, Entity entity, Overlay& overlay) {
  const auto* shape = world.get<Shape>(entity);
  if (shape == nullptr) {
    return;
  }
  std::vector<Entity> shown{entity};
  for (const ShapeModifier& modifier : shape->modifiers) {
    shown.push_back(modifier.kind == ModifierKind::boolean ? modifier.operand : Entity());
  }
  for (const Entity each : shown) {
    if (!world.has<Shape>(each) || world.get<MeshRenderer>(each)->visible) {
      continue;
    }
    const polygons::PolygonMesh mesh = polygons_of(world, each).value_or({});
    const Affine place = world_matrix(world, each);
    for (const auto [from, to] : polygons::Sides(mesh).edges()) {
      if (overlay.lines.size() < most_wires) {
        overlay.lines.push_back({place.point(mesh.vertices[from]),
                                 place.point(mesh.vertices[to]),
                                 {0.9F, 0.1F, 0.35F, each == entity ? 0.9F : 0.4F},
                                 true});
      }
    }
  }
}

std::string describe_shape(const WorldView& world, Entity entity) {
  // It is asked at each step of a drag, and looking for crossings is as slow as a boolean.
  constexpr std::size_t most_searched = 4000;
  const polygons::PolygonMesh mesh = polygons_of(world, entity).value_or({});
  std::vector<polygons::Fault> faults = find_openings(mesh);
  std::string text = format_text("{} vertices, {} faces", mesh.vertices.size(), mesh.faces.size());
  if (faults.empty()) {
    text += format_text(", {:.4g} m³", volume_of(mesh));
  }
  if (faults.empty() && triangle_count(mesh) <= most_searched) {
    faults = find_degenerate_faces(mesh);
    faults.append_range(find_crossings(mesh).value_or({}));
  }
  return faults.empty() ? text + ", closed."
                        : format_text("{}; {}.", text, faults[0].error().message);
}

}  // namespace orrery::editor
