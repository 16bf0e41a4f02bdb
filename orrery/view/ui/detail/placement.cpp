#include <orrery/view/ui/detail/layout.hpp>
#include <orrery/view/ui/detail/parts.hpp>
#include <orrery/view/ui/detail/placement.hpp>
#include <orrery/world/scene/hierarchy.hpp>

#include <cmath>
#include <ranges>

namespace orrery::ui {
namespace {

constexpr float slide_distance = 48;

float screen_scale(const UiCanvas& canvas, Vec2 picture) {
  const Vec2 ratio{picture.x / canvas.size.x, picture.y / canvas.size.y};
  switch (canvas.scaling) {
    case UiScaling::fit:
      return std::min(ratio.x, ratio.y);
    case UiScaling::height:
      return ratio.y;
    case UiScaling::width:
      return ratio.x;
    case UiScaling::none:
      break;
  }
  return 1;
}

/// Where a widget slides in from.
Vec2 way_in(UiTransition transition) {
  switch (transition) {
    case UiTransition::slide_up:
      return {0, 1};
    case UiTransition::slide_down:
      return {0, -1};
    case UiTransition::slide_left:
      return {1, 0};
    case UiTransition::slide_right:
      return {-1, 0};
    default:
      return {};
  }
}

/// How many metres the picture is high, at a depth of 1.
float height_seen(const Camera& camera) {
  return camera.orthographic() ? camera.height : 2 * std::tan(camera.fov / 2);
}

const Node* root_of(const Node* node) {
  return node->parent != nullptr ? root_of(node->parent) : node;
}

}  // namespace

Affine Placement::pose_of(Entity entity, bool billboard) const {
  Affine pose = sheet_pose(extract_, entity);
  if (billboard) {
    const Affine& eye = viewing_.eye;
    pose = {eye.x * length(pose.x), eye.y * length(pose.y), eye.z, pose.origin};
  }
  return pose;
}

Surface Placement::surface_for(Node& top) const {
  const Node& root = *root_of(&top);
  const UiCanvas canvas = root.facts.canvas.value_or(UiCanvas());
  if (canvas.space == UiSpace::screen) {
    return {
        .top = &top, .bounds = {{}, viewing_.size}, .scale = screen_scale(canvas, viewing_.size)};
  }
  const Snapshot& world = extract_.ticks.current();
  Entity place = root.entity;
  while (!world.has<WorldTransform>(place) && parent_of(world, place)) {
    place = parent_of(world, place);
  }
  // It is painted about as finely as it is seen, in steps of two so that it seldom changes.
  const Affine pose = pose_of(place, false);
  const float depth =
      viewing_.camera.orthographic() ? 1 : length(pose.origin - viewing_.eye.origin);
  const float seen =
      viewing_.size.y * length(pose.y) /
      std::max(height_seen(viewing_.camera) * depth * canvas.pixels_per_meter, 1e-6F);
  const float scale = std::exp2(std::ceil(std::log2(std::clamp(seen, 0.125F, 4.0F))));
  return {.top = &top,
          .stands_at = place,
          .billboard = canvas.billboard,
          .bounds = {{}, canvas.size * scale},
          .scale = scale,
          .metres_per_pixel = 1 / (canvas.pixels_per_meter * scale)};
}

bool Placement::watch(const Extract& extract, const Viewing& viewing) {
  const bool resized = viewing_.size != viewing.size;
  extract_.ticks = extract.ticks;
  extract_.fraction = extract.fraction;
  viewing_ = viewing;
  return resized || std::ranges::any_of(surfaces_, [&](const Surface& surface) {
           return surface.stands_at && surface_for(*surface.top).scale != surface.scale;
         });
}

void Placement::place(const Tree& tree, Media& media) {
  surfaces_.clear();
  modals_.clear();
  modal_ = nullptr;
  for (Node* root : tree.roots()) {
    if (root->facts.modal) {
      modals_.push_back(root);
    } else if (root->takes_room()) {
      add_surface(*root, media);
    }
  }
  // One that is inside another comes straight after it.
  while (!modals_.empty()) {
    Node& modal = *modals_.front();
    const std::vector<Node*> later(modals_.begin() + 1, modals_.end());
    modals_.clear();
    if (modal.takes_room()) {
      add_surface(modal, media);
      modal_ = modal.shown ? &modal : modal_;
    }
    modals_.append_range(later);
  }
}

void Placement::add_surface(Node& top, Media& media) {
  const Surface& surface = surfaces_.emplace_back(surface_for(top));
  lay_out(top, surface.bounds.size() * (1 / surface.scale), media);
  place_node(top, {{},
                   surface.scale,
                   top.parent != nullptr ? top.parent->opacity : 1,
                   surface.stands_at ? everywhere : surface.bounds});
}

void Placement::place_node(Node& node, const Inherited& above) {
  const UiWidget& box = node.facts.box;
  const float absence = (1 - node.presence) * (1 - node.presence);
  const float zoom = box.scale * (box.transition == UiTransition::grow ? 1 - 0.2F * absence : 1);
  const Vec2 shift = box.offset + way_in(box.transition) * (slide_distance * absence);
  const Vec2 center = above.origin + (node.position + shift + node.size * 0.5F) * above.scale;
  node.scale = above.scale * zoom;
  node.area = {center - node.size * (node.scale / 2), center + node.size * (node.scale / 2)};
  node.clip = above.clip;
  node.opacity = above.opacity * box.opacity * (1 - absence);
  node.sheet = static_cast<std::uint32_t>(surfaces_.size() - 1);
  if (const auto* list = node.as<UiList>();
      list != nullptr && node.scale > 0 &&
      std::exchange(node.revealed, list->value) != list->value && list->value >= 0) {
    node.scroll.y = rows_of(node).scroll_to(list->value) / node.scale;
  }
  node.scroll = {std::clamp(node.scroll.x, 0.0F, node.scroll_range.x),
                 std::clamp(node.scroll.y, 0.0F, node.scroll_range.y)};
  surfaces_.back().nodes.push_back(&node);

  const Inherited here{node.area.low - node.scroll * node.scale, node.scale, node.opacity,
                       box.clip || node.facts.scrolls ? above.clip.within(node.area) : above.clip};
  for (Node* child : node.children) {
    if (child->facts.modal) {
      modals_.push_back(child);
    } else if (child->takes_room()) {
      place_node(*child, here);
    }
  }
}

std::optional<Vec2> Placement::on_surface(std::uint32_t surface, Vec2 pixel) const {
  const Surface& it = surfaces_[surface];
  if (!it.stands_at) {
    return pixel;
  }
  const Vec2 across =
      (pixel - viewing_.size * 0.5F) * (height_seen(viewing_.camera) / viewing_.size.y);
  const Vec3 sideways{across.x, -across.y, 0};
  const bool flat = viewing_.camera.orthographic();
  const Affine into = inverse(pose_of(it.stands_at, it.billboard)) * viewing_.eye;
  const Vec3 from = into.point(flat ? sideways : Vec3());
  const Vec3 way = into.direction((flat ? Vec3() : sideways) - Vec3{0, 0, 1});
  if (from.z <= 0 || way.z >= 0) {
    return {};
  }
  const Vec3 hit = from - way * (from.z / way.z);
  return it.bounds.center() + Vec2{hit.x, -hit.y} * (1 / it.metres_per_pixel);
}

Node* Placement::find_at(Vec2 pixel, FunctionRef<bool(const Node&)> takes) const {
  Node* found = nullptr;
  float nearest = 0;
  for (auto number = static_cast<std::uint32_t>(surfaces_.size()); number-- > 0;) {
    const Surface& surface = surfaces_[number];
    const std::optional<Vec2> point = on_surface(number, pixel);
    const auto backwards = std::views::reverse(surface.nodes);
    const auto hit = std::ranges::find_if(backwards, [&](const Node* node) {
      return point && node->shown && node->area.within(node->clip).contains(*point) && takes(*node);
    });
    if (hit != backwards.end()) {
      if (!surface.stands_at) {
        return *hit;
      }
      const float distance = length(pose_of(surface.stands_at, false).origin - viewing_.eye.origin);
      if (found == nullptr || distance < nearest) {
        found = *hit;
        nearest = distance;
      }
    }
    if (surface.top == modal_) {
      break;
    }
  }
  return found;
}

}  // namespace orrery::ui
