#include <orrery/tools/workbench/guides.hpp>
#include <tests/tools/workbench/fixture.hpp>

namespace orrery::editor {
namespace {

class GameplayGuides : public Benched {
 public:
  /// How far the guides of an entity with these components reach from the origin, along each axis.
  Vec3 reach_of(const char* components) {
    const Value made =
        must(bench->call("entity.spawn", Value::object({{"components", json(components)}})));
    bench->poll();
    Overlay overlay;
    draw_guides(bench->world(), made["entity"].as_entity(), {}, overlay);
    Vec3 reach;
    for (const Overlay::Line& line : overlay.lines) {
      reach = max(reach, max(abs(line.from), abs(line.to)));
    }
    return reach;
  }
};

TEST_F(GameplayGuides, ShowRangesUnscaledAndRegionsScaled) {
  const auto is_near = [](Vec3 a, Vec3 b) { return length(a - b) < 1e-3F; };
  EXPECT_TRUE(is_near(reach_of(R"({"Transform": {"scale": [2, 2, 2]}, "Weapon": {"range": 7}})"),
                      {7, 0, 7}));
  EXPECT_TRUE(is_near(reach_of(R"({"Spawner": {"radius": 3}})"), {3, 0, 3}));
  EXPECT_TRUE(is_near(
      reach_of(R"({"Transform": {"scale": [2, 1, 1]}, "Region": {"half_extents": [1, 3, 4]}})"),
      {2, 3, 4}));
  EXPECT_TRUE(is_near(reach_of(R"({"Region": {"radius": 5}})"), {5, 5, 5}));
}

TEST_F(GameplayGuides, ShowTheBoxesOfEffects) {
  for (const char* components :
       {R"({"ReflectionProbe": {"size": [2, 4, 6]}})",
        R"({"IrradianceVolume": {"size": [2, 4, 6]}})", R"({"VolumetricFog": {"size": [2, 4, 6]}})",
        R"({"Cutter": {"size": [2, 4, 6]}})",
        R"({"Cutter": {"size": [2, 4, 6], "shape": "sphere"}})"}) {
    EXPECT_LT(length(reach_of(components) - Vec3{1, 2, 3}), 1e-3F) << components;
  }
}

}  // namespace
}  // namespace orrery::editor
