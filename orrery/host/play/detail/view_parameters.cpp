#include <orrery/base/json/json.hpp>
#include <orrery/host/play/detail/view_parameters.hpp>
#include <orrery/host/play/screen.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/particles/emitter.hpp>

namespace orrery::detail {
namespace {

bool frames(const ViewParameters& parameters) {
  return parameters.from || (!parameters.frame.is_null() && parameters.frame != Value(false));
}

Result<> check_combination(const ViewParameters& parameters) {
  if (parameters.camera && (parameters.position || frames(parameters))) {
    return fail("conflicting_fields", "'camera' cannot go with 'position', 'frame' or 'from'")
        .hint("Leave out 'camera': the others make a viewpoint of their own.");
  }
  if (const Value& frame = parameters.frame;
      frame.is_number() || frame.is_array() || frame.is_object()) {
    return fail("wrong_type", "frame must be an entity or true, not {}", frame.describe())
        .hint("For a point, use 'look_at'.");
  }
  if (parameters.position && parameters.from) {
    return fail("conflicting_fields", "'position' and 'from' both say where to look from")
        .hint("Give one of them.");
  }
  return {};
}

/// Planes that cut off nothing of `everything`. The near one comes as far out as it can, which
/// leaves the shadow maps less to cover, unless there are particles, which may be anywhere.
void fit_depth(Viewpoint& viewpoint, const Bounds& everything, Vec3 target, bool has_particles) {
  const Affine place = Affine::from_parts(viewpoint.position, viewpoint.rotation, {1, 1, 1});
  Bounds seen = inverse(place) * everything;
  seen.include(inverse(place).point(target));
  const float closest = std::min(0.1F, length(target - viewpoint.position) / 20);
  viewpoint.camera.near = has_particles ? closest : std::max(-seen.high.z * 0.8F, closest);
  viewpoint.camera.far = std::max(-seen.low.z * 1.5F, viewpoint.camera.near * 2);
}

/// The height that shows as much around `target` as the perspective would.
float height_at(const Viewpoint& viewpoint, Vec3 target) {
  return 2 * std::max(length(target - viewpoint.position), 0.01F) *
         math::tan(viewpoint.camera.fov / 2);
}

/// A viewpoint that is no camera's.
Result<> make_viewpoint(View& view, const WorldView& world, const ViewParameters& parameters,
                        Framing framing) {
  if (!parameters.frame.is_null() && !parameters.frame.is_boolean()) {
    const Result<Entity> subject = find_entity(world, parameters.frame);
    ORRERY_TRY_ASSIGN(view.subject, subject ? subject : fail(subject.error()).within("frame"));
  }
  ORRERY_TRY_ASSIGN(const Bounds everything, subject_bounds(world, {}));
  ORRERY_TRY_ASSIGN(const Bounds bounds, subject_bounds(world, view.subject));
  Vec3 target = bounds.empty() ? Vec3() : bounds.center();
  if (!parameters.look_at.is_null()) {
    ORRERY_TRY_ASSIGN(target, read_target(world, parameters.look_at, "look_at"));
  }
  ORRERY_TRY(framing.position ? direction_between(*framing.position, target) : Vec3());
  framing.look_at = target;
  view.viewpoint = frame_bounds(bounds, framing);
  fit_depth(view.viewpoint, everything, target, Query<With<Emitter>>(world).count() > 0);
  if (framing.orthographic && framing.position && !frames(parameters)) {
    view.viewpoint.camera.make_orthographic(height_at(view.viewpoint, target));
  }
  return {};
}

}  // namespace

Result<rhi::Size> picture_size(const Value& size) {
  if (const auto sides = size.items(); sides.size() == 2) {
    return parse_size(format_text("{}x{}", sides[0].describe(), sides[1].describe()));
  }
  return size.is_null() ? default_picture_size
                        : parse_size(size.is_string() ? size.as_string() : write_json(size));
}

Result<View> resolve_view(const WorldView& world, const ViewParameters& parameters) {
  ORRERY_TRY(check_combination(parameters));
  View view;
  ORRERY_TRY_ASSIGN(view.size, picture_size(parameters.size));
  Framing framing{
      .aspect = static_cast<float>(view.size.width) / static_cast<float>(view.size.height),
      .position = parameters.position,
      .orthographic = parameters.orthographic || parameters.height};
  if (is_flat(world) && !parameters.from && !parameters.position && !parameters.fov &&
      (frames(parameters) || !scene_camera(world))) {
    framing.from = {0, 0, 1};
    framing.orthographic = true;
  }
  framing.from = parameters.from.value_or(framing.from);

  if (!parameters.position && !frames(parameters)) {
    ORRERY_TRY_ASSIGN(view.camera, choose_camera(world, parameters.camera));
    view.lacks_camera = !view.camera;
  }
  if (view.camera) {
    view.viewpoint = camera_viewpoint(world, view.camera);
    framing.position = view.viewpoint.position;
    framing.fov = view.viewpoint.camera.fov;
  } else if (parameters.position) {
    framing.fov = Camera().fov;
  }
  framing.fov = view.viewpoint.camera.fov = parameters.fov.value_or(framing.fov);

  if (!view.camera || !parameters.look_at.is_null()) {
    view.camera = {};
    ORRERY_TRY(make_viewpoint(view, world, parameters, framing));
  } else if (framing.orthographic && !view.viewpoint.camera.orthographic()) {
    ORRERY_TRY_ASSIGN(const Bounds everything, subject_bounds(world, {}));
    view.viewpoint.camera.make_orthographic(height_at(view.viewpoint, everything.center()));
  }
  if (parameters.height) {
    view.viewpoint.camera.make_orthographic(*parameters.height);
  } else {
    view.viewpoint = fit_viewpoint(world, view.camera, view.viewpoint, view.size);
  }
  view.is_the_games = view.camera && !parameters.camera && !parameters.fov && !framing.orthographic;
  return view;
}

}  // namespace orrery::detail
