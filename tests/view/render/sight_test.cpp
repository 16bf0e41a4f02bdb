#include <orrery/view/render/labels.hpp>
#include <orrery/view/render/sight.hpp>
#include <tests/view/render/studio.hpp>

namespace orrery::test {
namespace {

class Sight : public RealStudio {
 protected:
  Sight() {
    services->provide(std::shared_ptr<Assets>(assets.get(), [](Assets*) {}));
  }

  Entity place(Transform transform, AssetRef mesh = {"builtin:cube"}) {
    return world.spawn(transform, MeshRenderer{.mesh = std::move(mesh), .emissive = {1, 1, 1}});
  }

  std::optional<Hit> pick_at(float x, float y) {
    return pick(world, *options.viewpoint, size, {x, y});
  }

  /// The pixels, away from any outline, where picking and the picture disagree.
  int disagreements() {
    const Image image = shoot();
    int count = 0;
    int hits = 0;
    for (int y = 0; y < 64; ++y) {
      for (int x = 0; x < 64; ++x) {
        const int brightness = pixel_at(image, x, y).brightness();
        const bool hit =
            pick_at(static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F).has_value();
        hits += hit ? 1 : 0;
        count += (hit ? brightness == 0 : brightness > 230) ? 1 : 0;
      }
    }
    EXPECT_GT(hits, 100);
    EXPECT_LT(hits, 64 * 64 - 100);
    return count;
  }
};

TEST_F(Sight, PickingGivesTheNearestSurface) {
  place({.position = {0, 0, -3}, .scale = {3, 3, 1}});
  const Entity near = place({});
  tick();
  const std::optional<Hit> hit = pick_at(32, 32);
  ASSERT_TRUE(hit);
  EXPECT_EQ(hit->entity, near);
  EXPECT_LT(length(hit->point - Vec3{0, 0, 0.5F}), 1e-5);
  EXPECT_EQ(hit->normal, (Vec3{0, 0, 1}));
  EXPECT_FLOAT_EQ(hit->distance, 4.5F);
  EXPECT_FALSE(pick_at(1, 1));

  world.edit<MeshRenderer>(near)->visible = false;
  EXPECT_FLOAT_EQ(pick_at(32, 32)->distance, 7.5F);
}

TEST_F(Sight, PickingAgreesWithThePictureInBothProjections) {
  place({{-1, 1, 0}, Quat::from_euler(0.4F, 0.7F, 0), {-1, 1, 1}}, {"builtin:cone"});
  place({.position = {1, 1, 1}}, {"builtin:sphere"});
  place({.position = {0, -1, 0}, .scale = {1, 1, 30}}, {"builtin:plane"});
  // Its back is turned.
  place({{-1, 0, 2}, Quat::from_euler(math::pi_f, 0, 0)}, add_model("back.glb", square({})));
  EXPECT_EQ(disagreements(), 0);
  options.viewpoint->camera.make_orthographic(4);
  EXPECT_EQ(disagreements(), 0);
}

TEST_F(Sight, AnOrthographicViewHasNoPerspective) {
  place({.position = {0, 0, -40}});
  options.viewpoint->camera.make_orthographic(4);
  EXPECT_EQ(ink_of(shoot()).pixels, 16 * 16);
}

TEST_F(Sight, PickingPassesThroughTheHolesOfAMask) {
  ModelAsset model = square({.alpha_mode = AlphaMode::mask, .base_color_texture = {.texture = 0}});
  model.textures = {{2, 1, true, {{255, 255, 255, 0, 255, 255, 255, 255}, {255, 255, 255, 128}}}};
  place({.scale = {2, 2, 2}}, add_model("fence.glb", std::move(model)));
  tick();
  EXPECT_FALSE(pick_at(24, 32));
  EXPECT_TRUE(pick_at(40, 32));
}

TEST_F(Sight, ASurveyListsWhatShowsWithAPixelThatShowsIt) {
  const Entity wall = place({.position = {0, 0, -0.5F}, .scale = {2, 2, 1}});
  const Entity ball = place({.position = {0, 0, 1}, .scale = {0.5F, 0.5F, 0.5F}});
  place({.position = {0, 0, -3}});
  tick();
  const std::vector<Sighting> seen = survey(world, *options.viewpoint, size);
  ASSERT_EQ(seen.size(), 2U);
  EXPECT_EQ(seen[0].entity, wall);
  EXPECT_EQ(seen[1].entity, ball);
  EXPECT_FLOAT_EQ(seen[0].coverage + seen[1].coverage, 0.25F);
  for (const Sighting& sighting : seen) {
    EXPECT_EQ(pick_at(sighting.pixel.x, sighting.pixel.y)->entity, sighting.entity);
  }
}

TEST_F(Sight, APointIsInsideAMeshAndNotMerelyItsBox) {
  const Entity ball = place({.scale = {2, 2, 2}}, {"builtin:sphere"});
  tick();
  EXPECT_EQ(mesh_around(world, {0.1F, 0.2F, 0}), ball);
  EXPECT_EQ(mesh_around(world, {0.9F, 0.9F, 0.9F}), Entity());
}

TEST(Labels, AsManyAreDrawnAsHaveRoomAndNoneOnAnother) {
  const auto white_pixels = [](std::size_t count) {
    Image image{320, 180, std::vector<std::uint8_t>(320 * 180 * 4)};
    const std::vector labels(count, Label{"Crate", {160, 90}});
    const std::size_t drawn = must(draw_labels(image, labels)).size();
    std::size_t white = 0;
    for (int i = 0; i < 320 * 180; ++i) {
      white += pixel_at(image, i % 320, i / 320).b > 200 ? 1 : 0;
    }
    return std::pair(drawn, white);
  };
  const std::size_t each = white_pixels(1).second;
  const auto [drawn, white] = white_pixels(100);
  EXPECT_GT(each, 20U);
  EXPECT_GE(drawn, 4U);
  EXPECT_LT(drawn, 100U);
  EXPECT_EQ(white, drawn * each);
}

}  // namespace
}  // namespace orrery::test
