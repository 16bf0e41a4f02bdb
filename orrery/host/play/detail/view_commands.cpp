#include <orrery/base/core/base64.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/host/play/detail/commands.hpp>
#include <orrery/host/play/detail/labelling.hpp>
#include <orrery/host/play/detail/shown_world.hpp>
#include <orrery/host/session/session_call.hpp>
#include <orrery/sim/physics/debug_lines.hpp>
#include <orrery/view/render/sight.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/gui/module.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/sprites/module.hpp>
#include <orrery/world/visual/effects.hpp>

#include <cmath>

namespace orrery::detail {
namespace {

/// Why a picture may not be the one that was wanted.
Value warnings_about(const WorldView& world, const View& view) {
  Value warnings = Value::array();
  const auto warn = [&](Failure failure) { warnings.push(error_to_value(failure.error())); };
  if (view.lacks_camera) {
    warn(fail("no_camera", "the scene has no camera, so this is not a view that the game chose")
             .hint("camera.frame or camera.look_at makes one."));
  }
  for (const Error& fault : stand_in_faults(world)) {
    warn(fail(fault));
  }
  const std::vector<Sighting> seen = survey(world, view.viewpoint, view.size);
  std::vector<Entity> subject =
      view.subject ? subtree_of(world, view.subject) : std::vector<Entity>();
  std::ranges::sort(subject);
  if (view.subject && std::ranges::none_of(seen, [&](const Sighting& sighting) {
        return std::ranges::binary_search(subject, sighting.entity);
      })) {
    warn(fail("sees_nothing", "nothing of {} is in this picture", entity_label(world, view.subject))
             .hint("It has no visible mesh, or it is behind something: try another 'from'."));
  } else if (seen.empty() && !has_widgets(world)) {
    warn(fail("sees_nothing", "no mesh is in this picture")
             .hint(mesh_bounds(world, world.entities()).empty()
                       ? "Give an entity a MeshRenderer, a Model or a Sprite."
                       : R"("frame": true shows where they are, and diagnose may say why.)"));
  }
  return warnings;
}

struct Screenshot : ViewParameters {
  SharedString path;
  Value labels;
  bool physics = false;
  SharedString quality;
  SharedString ui{"over"};
  float scale = 1;
  SharedArray<SharedString> without;
};

void describe(Describer<Screenshot>& type) {
  type.name("view.screenshot", "");
  type.field("path", &Screenshot::path,
             "A .png file in the project. Without one, the reply has the picture under 'png', as "
             "base64, and needs \"whole\": true.");
  type.field("labels", &Screenshot::labels,
             "true to name what is seen, or a list of entities to name even if they are hidden.");
  type.field("physics", &Screenshot::physics, "Draws colliders, contacts and joints as lines.");
  type.field("quality", &Screenshot::quality,
             "A tier, with its own antialiasing. By default high, with MSAA.");
  type.field("scale", &Screenshot::scale,
             "Draws at that part of the width and height, and upscales.")
      .range(smallest_render_scale, 1);
  type.field("without", &Screenshot::without, "Effects to leave out, such as caustics.");
  type.field("ui", &Screenshot::ui,
             "The interface: 'over' the scene, 'alone' with alpha, or 'off'.");
  describe_view(type);
}

Result<UiLayer> parse_layer(std::string_view name) {
  static constexpr std::string_view names[] = {"over", "alone", "off"};
  const auto* found = std::ranges::find(names, name);
  if (found == std::end(names)) {
    return fail("unknown_value", "'ui' cannot be '{}'", name).hint(suggest(name, names));
  }
  return static_cast<UiLayer>(found - names);
}

Result<std::string> check_destination(const SessionCall& call, std::string_view path) {
  if (call.caller.role != Role::admin) {
    return fail("forbidden", "only an admin may write a file")
        .hint("Leave out 'path', and the picture comes in the reply.");
  }
  ORRERY_TRY_ASSIGN(std::string absolute, call.session.project().folder.resolve(path));
  ORRERY_TRY(check_picture_path(path));
  ORRERY_TRY(check_picture_path(absolute));
  return absolute;
}

Result<Value> screenshot(Screen& screen, const SessionCall& call, World& world,
                         const Screenshot& parameters) {
  Value reply = Value::object();
  if (!parameters.path.empty()) {
    ORRERY_TRY_ASSIGN(const std::string path, check_destination(call, parameters.path.view()));
    reply.set("path", path);
  }
  ORRERY_TRY_ASSIGN(const View view, resolve_view(world, parameters));
  ORRERY_TRY_ASSIGN(const std::vector<Mark> marks, choose_marks(world, view, parameters.labels));
  reply.set("size", Value::array({view.size.width, view.size.height}));
  reply.set("tick", world.tick());
  reply.set("viewpoint", viewpoint_value(view.viewpoint, view.camera));
  const bool labelled = parameters.labels.is_array() || parameters.labels.as_boolean();
  // Labels are placed for one camera that fills the picture, and so are not for a split screen.
  RenderOptions options{.camera = view.camera, .scale = parameters.scale};
  ORRERY_TRY_ASSIGN(options.without, parse_render_effects(parameters.without.view()));
  ORRERY_TRY_ASSIGN(options.layer, parse_layer(parameters.ui.view()));
  if (!view.is_the_games || labelled) {
    options.viewpoint = view.viewpoint;
  }
  if (!parameters.quality.empty()) {
    ORRERY_TRY_ASSIGN(options.quality, parse_quality(parameters.quality.view()));
  }

  ORRERY_TRY_ASSIGN(Extract extract, still_extract(world, player_at(call)));
  if (parameters.physics) {
    ORRERY_TRY(draw_physics(world, PhysicsDebug(), extract.overlay));
  }
  if (view.lacks_camera) {
    extract.overlay.texts.push_back(
        {"This scene has no camera", {0.02F, 0.91F}, 36, {1, 0.6F, 0.05F}});
  }
  std::vector<EffectUse> effects;
  ORRERY_TRY_ASSIGN(Image image, screen.picture(extract, view.size, options, &effects));
  Value off = Value::object();
  for (const auto& [effect, why_off] : effects) {
    if (!why_off.empty()) {
      off.set(name_of(effect), why_off);
    }
  }
  if (!off.members().empty()) {
    reply.set("effects_off", off);
  }
  Value warnings = warnings_about(world, view);
  for (const Error& problem : screen.shader_problems()) {
    warnings.push(error_to_value(problem));
  }
  if (!warnings.items().empty()) {
    reply.set("warnings", warnings);
  }
  if (labelled) {
    ORRERY_TRY(draw_marks(image, world, marks, reply));
  }
  ORRERY_TRY_ASSIGN(const std::string png, encode_png(image));
  if (parameters.path.empty()) {
    reply.set("png", to_base64(png));
  } else {
    ORRERY_TRY(call.session.project().folder.write(parameters.path.view(), png, Content::output));
  }
  return reply;
}

struct Pick : ViewParameters {
  Vec2 pixel;
};

void describe(Describer<Pick>& type) {
  type.name("view.pick", "");
  type.field("pixel", &Pick::pixel, "[x, y], from the top left of a picture of 'size'.")
      .at_least(0)
      .required();
  describe_view(type);
}

Result<Value> pick_entity(const WorldView& world, const Pick& parameters) {
  ORRERY_TRY_ASSIGN(const View view, resolve_view(world, parameters));
  const auto [x, y] = parameters.pixel;
  if (x >= static_cast<float>(view.size.width) || y >= static_cast<float>(view.size.height)) {
    return fail("out_of_range", "[{}, {}] is outside a picture of {} by {}", x, y, view.size.width,
                view.size.height)
        .hint("Give the same 'size' as the screenshot had.");
  }
  const std::optional<Hit> hit =
      pick(world, view.viewpoint, view.size, {std::floor(x) + 0.5F, std::floor(y) + 0.5F});
  if (!hit) {
    return Value::object({{"entity", {}}});
  }
  Value reply = Value::object({{"entity", hit->entity},
                               {"name", name_of(world, hit->entity)},
                               {"point", to_value(hit->point)},
                               {"normal", to_value(hit->normal)},
                               {"distance", hit->distance}});
  if (const Entity model = model_of(world, hit->entity)) {
    reply.set("model", Value::object({{"entity", model}, {"name", name_of(world, model)}}));
  }
  return reply;
}

}  // namespace

void register_view_commands(Registry& registry, Screen& screen) {
  add_session_command<Screenshot>(
      registry,
      {"view.screenshot", Effect::hosts,
       "Draws the world, through its camera or from any viewpoint. The reply has 'warnings' if "
       "there is no camera, nothing to see, or a shader that does not compile.",
       R"({"path": "shots/now.png", "size": [320, 180], "frame": "Crate", "labels": true})",
       Role::observer},
      [&screen](SessionCall& call, const Screenshot& parameters) {
        World& world = world_shown(call);
        return call.unlocked([&] { return screenshot(screen, call, world, parameters); });
      });
  add_session_command<Pick>(
      registry,
      {"view.pick", Effect::hosts,
       "Returns the entity that a pixel of a screenshot shows, or null, with the point, normal and "
       "distance.",
       R"({"pixel": [640, 360], "frame": "Crate"})", Role::observer},
      [](SessionCall& call, const Pick& parameters) {
        const World& world = world_shown(call);
        return call.unlocked([&] { return pick_entity(world, parameters); });
      });
}

}  // namespace orrery::detail
