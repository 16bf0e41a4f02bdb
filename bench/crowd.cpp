// A crowd of skinned models, each of which blends two clips at its own pace.

#include <bench/frames.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/host/session/session.hpp>
#include <orrery/world/pose/components.hpp>
#include <orrery/world/scene/editing.hpp>

namespace orrery::bench {
namespace {

constexpr int crowd_columns = 50;
constexpr int crowd_rows = 40;

struct CrowdModel {
  std::string path;
  float scale = 1;
  std::array<std::string_view, 3> clips;
};

Result<Project> crowd_project(const CrowdModel& model) {
  const std::string folder = ORRERY_BENCH_OUTPUT "/crowd";
  ORRERY_TRY_ASSIGN(Project project, is_file(folder + "/project.engine")
                                         ? open_project(folder, Locking::never)
                                         : create_project(folder, "empty-3d"));
  ORRERY_TRY_ASSIGN(const std::string bytes, read_file(model.path));
  ORRERY_TRY(project.folder.write("animal.glb", bytes));
  ORRERY_TRY(project.folder.write(
      "animal.animator",
      format_text(R"({{"kind": "animator", "version": 1, "parameters": [{{"name": "pace"}}],
        "layers": [{{"states": [{{"name": "go", "x": "pace", "blend": [
          {{"clip": "{}"}}, {{"clip": "{}", "x": 1}}, {{"clip": "{}", "x": 2}}]}}]}}]}})",
                  model.clips[0], model.clips[1], model.clips[2])));
  return project;
}

Result<> add_crowd(World& world, float scale) {
  world.spawn(Transform{.position = {0, -0.5F, 0}, .scale = {400, 1, 400}},
              MeshRenderer{.color = {0.12F, 0.2F, 0.07F}, .casts_shadow = false});
  ORRERY_TRY_ASSIGN(const Value components, parse_json(R"({"Model": {"source": "animal.glb"},
      "Animator": {"controller": "animal.animator"}})"));
  for (int index = 0; index < crowd_columns * crowd_rows; ++index) {
    const Entity animal = spawn_entity(world, {});
    ORRERY_TRY(set_components(world, animal, components));
    const int row = index / crowd_columns;
    const Vec3 place{static_cast<float>(index % crowd_columns) * 0.7F - 17.15F, 0,
                     static_cast<float>(row) * 1.7F - 33.15F};
    *world.edit<Transform>(animal) = {.position = place, .scale = {scale, scale, scale}};
    // No pace is a whole number, so each blends two clips.
    world.edit<Animator>(animal)->parameters =
        Value::object({{"pace", 0.05 + 0.1 * (index * 7 % 20)}});
    world.edit<Animator>(animal)->start = static_cast<float>(index % 97) * 0.031F;
  }
  return {};
}

/// From above one end, swinging from side to side, with all of them in view.
Viewpoint watch_crowd(std::uint64_t tick) {
  const Vec3 eye{5 * math::sin(static_cast<float>(tick) * math::pi_f / 300), 14, 54};
  return {eye, Quat::look_along(Vec3{0, 0, 14} - eye), {}};
}

}  // namespace

Result<> animated_crowd(Report report) {
  const std::string data = environment_variable("ORRERY_TEST_DATA");
  const CrowdModel model =
      data.empty() ? CrowdModel{executable_folder() + "/../../../samples/valley/figures/hind.glb",
                                0.8F,
                                {"Stand", "Walk", "Gallop"}}
                   : CrowdModel{data + "/gltf/Fox/Fox.glb", 0.01F, {"Survey", "Walk", "Run"}};
  ORRERY_TRY_ASSIGN(const auto device, rhi::open_device());
  ORRERY_TRY_ASSIGN(Project project, crowd_project(model));
  ORRERY_TRY_ASSIGN(
      const auto session,
      Session::open(std::move(project), {.scheduler = std::make_shared<Scheduler>()}));
  World world(session->main().world().snapshot());
  ORRERY_TRY(add_crowd(world, model.scale));
  FramePlayer player(world, *device, world.services().get<Assets>(), watch_crowd);
  ORRERY_TRY_ASSIGN(Row row,
                    player.play_both_ways(data.empty() ? "world/deer" : "world/foxes", 10, 600));
  // This tier poses every one on every tick, however small it is.
  player.quality = Quality::ultra;
  ORRERY_TRY_ASSIGN(const auto finest, player.play(300));
  ORRERY_TRY_ASSIGN(const Row ultra, player.row("world/crowd-ultra", 10, finest));
  row.details.set("ultra_serial_ms", static_cast<float>(ultra.ours));
  row.details.set("ultra_posed", ultra.details["posed"]);
  report(row);
  return {};
}

}  // namespace orrery::bench
