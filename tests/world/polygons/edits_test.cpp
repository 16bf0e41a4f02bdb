#include <tests/world/polygons/solids.hpp>

namespace orrery::polygons {
namespace {

constexpr Vec3 up{0, 1, 0};

Selection edges_along(const PolygonMesh& mesh, Vec3 way) {
  return filtered(mesh, select_all(mesh, Element::edge), {.along = way});
}

TEST(Selection, FindsElementsByWhereAndHowTheyLie) {
  const PolygonMesh stairs = placed({.kind = Form::Kind::stairs, .steps = 4});
  EXPECT_EQ(facing(stairs, up).size(), 4U);
  EXPECT_EQ(facing(stairs, up, Element::vertex).size(), 16U);
  EXPECT_EQ(edges_along(stairs, {-2, 0, 0}).size(), 10U);
  const Selection top =
      filtered(stairs, facing(stairs, up), {.within = Bounds{{-1, 0.5F, -1}, {1, 1, 1}}});
  ASSERT_EQ(top.size(), 1U);
  EXPECT_EQ(center_of(stairs, top), (Vec3{0, 0.5F, -0.375F}));
  EXPECT_EQ(converted(stairs, converted(stairs, top, Element::edge), Element::face), top);
  EXPECT_EQ(linked(stairs, top).size(), stairs.faces.size());

  PolygonMesh can = placed({Form::Kind::cylinder});
  EXPECT_EQ(filtered(can, select_all(can, Element::edge), {.sharper_than = 1}).size(), 48U);
  take_faces(can, facing(can, up));
  EXPECT_EQ(filtered(can, select_all(can, Element::edge), {.open = true}).size(), 24U);
  EXPECT_TRUE(fails(checked(can, {.faces = {25}}), "unknown_element", {"face 25", "has 25"}));
  EXPECT_TRUE(fails(checked(can, {Element::edge, {}, {{0, 2}}}), "unknown_element", {"[0, 2]"}));
}

TEST(Extrude, DrawsAFaceOutAndSelectsIt) {
  PolygonMesh mesh = box();
  const Selection top = must(extrude(mesh, facing(mesh, up), {.distance = 2}));
  EXPECT_TRUE(is_solid(mesh));
  EXPECT_EQ(mesh.faces.size(), 10U);
  EXPECT_DOUBLE_EQ(volume_of(mesh), 3);
  EXPECT_EQ(center_of(mesh, top), (Vec3{0, 2.5F, 0}));
}

TEST(Extrude, KeepsNeighboursTogetherUnlessEachGoesByItself) {
  PolygonMesh together = box();
  Selection two = facing(together, up);
  two.faces.append_range(facing(together, {1, 0, 0}).faces);
  two = must(checked(together, two));
  PolygonMesh apart = together;
  must(extrude(together, two, {.distance = 1}));
  must(extrude(apart, two, {.distance = 1, .individual = true}));
  EXPECT_TRUE(is_solid(together) && is_solid(apart));
  EXPECT_NEAR(volume_of(together), 4, 1e-6);
  EXPECT_NEAR(volume_of(apart), 3, 1e-6);
}

TEST(Extrude, CutsWhatItIsPushedInto) {
  PolygonMesh lowered = box();
  must(extrude(lowered, facing(lowered, up), {.distance = -0.25F}));
  EXPECT_TRUE(is_solid(lowered));
  EXPECT_DOUBLE_EQ(volume_of(lowered), 0.75);

  PolygonMesh pipe = box();
  const Selection middle = must(inset(pipe, facing(pipe, up), 0.25F, false));
  must(extrude(pipe, middle, {.distance = -3}));
  EXPECT_TRUE(is_solid(pipe));
  EXPECT_DOUBLE_EQ(volume_of(pipe), 0.75);
}

TEST(Extrude, MakesASolidOfASheetAndMoreSheetOfItsRim) {
  for (const float distance : {0.5F, -0.5F}) {
    PolygonMesh whole = box();
    PolygonMesh sheet = take_faces(whole, facing(whole, up));
    const Selection rim =
        must(extrude(sheet, select_all(sheet, Element::edge), {.distance = 0.5F}));
    EXPECT_EQ(rim.edges.size(), 4U);
    EXPECT_NEAR(area_of(sheet), 4, 1e-6);
    must(extrude(sheet, select_all(sheet, Element::face), {.distance = distance}));
    EXPECT_TRUE(is_solid(sheet));
    EXPECT_NEAR(volume_of(sheet), 2, 1e-6);
  }
  PolygonMesh solid = box();
  EXPECT_TRUE(fails(extrude(solid, edges_along(solid, up), {.distance = 1}), "invalid_selection"));
}

TEST(Inset, KeepsTheShapeAndTheTextureAndRefusesTooMuch) {
  PolygonMesh mesh = placed({Form::Kind::arch, {2, 2, 1}});
  const Selection front = facing(mesh, {0, 0, 1});
  project_uvs(mesh, front, {Mapping::Kind::plane});
  PolygonMesh too_wide = mesh;
  const double volume = volume_of(mesh);
  const Selection inner = must(inset(mesh, front, 0.05F, false));
  EXPECT_TRUE(is_solid(mesh));
  EXPECT_NEAR(volume_of(mesh), volume, 1e-6);
  for (const Corner& corner : mesh.faces[inner.faces.at(0)].corners) {
    const Vec3 place = mesh.vertices[corner.vertex];
    EXPECT_LT(length(corner.uv - Vec2{place.x, -place.y}), 1e-5F);
    EXPECT_GE(place.y, -0.950001F);
  }
  EXPECT_TRUE(fails(inset(too_wide, front, 0.2F, false), "degenerate_mesh", {"at [", "smaller"}));
}

TEST(Bevel, ChamfersAndRoundsABox) {
  PolygonMesh chamfered = box();
  must(bevel(chamfered, select_all(chamfered, Element::edge), 0.25F, 1));
  EXPECT_TRUE(is_solid(chamfered));
  EXPECT_EQ(chamfered.faces.size(), 26U);
  EXPECT_NEAR(volume_of(chamfered), 0.125 + 6 * 0.0625 + 12 * 0.015625 + 8 * 0.015625 / 6, 1e-6);

  PolygonMesh post = box();
  must(bevel(post, edges_along(post, up), 0.25F, 16));
  EXPECT_TRUE(is_solid(post));
  EXPECT_EQ(post.faces.size(), 6U + 4 * 16);
  EXPECT_NEAR(volume_of(post), 1 - (4 - math::pi) / 16, 1e-3);

  PolygonMesh die = box();
  must(bevel(die, select_all(die, Element::vertex), 0.25F, 1));
  EXPECT_TRUE(is_solid(die));
  EXPECT_NEAR(volume_of(die), 1 - 8 * 0.015625 / 6, 1e-6);

  PolygonMesh gone = box();
  EXPECT_TRUE(fails(bevel(gone, edges_along(gone, up), 0.6F, 1), "degenerate_mesh", {"at ["}));
}

TEST(Bevel, LeavesASolidForAnySetOfABoxsEdges) {
  const std::vector<Edge> edges = Sides(box()).edges();
  for (std::uint64_t seed = 0; seed < rounds(200); ++seed) {
    Selection chosen{Element::edge};
    const std::uint64_t bits = mix_bits(seed) % 4095 + 1;
    for (std::size_t i = 0; i < edges.size(); ++i) {
      chosen.edges.insert(chosen.edges.end(), bits >> i & 1, edges[i]);
    }
    PolygonMesh mesh = box();
    must(bevel(mesh, chosen, 0.2F, 1 + seed % 4));
    ASSERT_TRUE(is_solid(mesh)) << seed;
    EXPECT_LT(volume_of(mesh), 1);
  }
}

TEST(Bevel, TakesEachEdgeOfAMeshThatHasBeenWorkedOn) {
  PolygonMesh original = box({-2, -1, -2}, {2, 1, 2});
  const Selection top = must(inset(original, facing(original, up), 1, false));
  must(extrude(original, top, {.distance = 1}));
  must(slice(original, select_all(original, Element::face), {{0.3F, 0, 0}, {1, 0, 0}}));
  for (const Edge edge :
       filtered(original, select_all(original, Element::edge), {.sharper_than = 1}).edges) {
    for (const std::uint32_t segments : {1U, 3U}) {
      PolygonMesh mesh = original;
      const Result<Selection> made = bevel(mesh, {Element::edge, {}, {edge}}, 0.1F, segments);
      EXPECT_TRUE(made) << segments << ": " << made.error().message;
      EXPECT_TRUE(!made || is_solid(mesh));
    }
  }
}

TEST(Bevel, TakesTheSharpEdgesOfEachPrimitiveAndOfACutWall) {
  std::vector meshes{must(combine({box({-2, -1, 0}, {2, 1, 1}), box({0, -1, 0}, {1, 0.5F, 1})},
                                  Operation::subtract)),
                     must(combine({box({-2, -1, 0}, {2, 1, 0.3F}), box()}, Operation::subtract))};
  for (const Form::Kind kind :
       {Form::Kind::cylinder, Form::Kind::cone, Form::Kind::stairs, Form::Kind::arch}) {
    meshes.push_back(placed({.kind = kind, .segments = 12, .steps = 3, .top = 0.5F}));
  }
  for (const PolygonMesh& original : meshes) {
    for (const std::uint32_t segments : {1U, 3U}) {
      SCOPED_TRACE(&original - meshes.data());
      PolygonMesh mesh = original;
      const Result<Selection> made =
          bevel(mesh, filtered(mesh, select_all(mesh, Element::edge), {.sharper_than = 1}), 0.02F,
                segments);
      EXPECT_TRUE(made) << made.error().message;
      EXPECT_TRUE(is_solid(mesh));
      EXPECT_NEAR(volume_of(mesh), volume_of(original), 0.01);
    }
  }
}

TEST(Slice, HalvesAreSolidsThatAddUp) {
  for (std::uint64_t seed = 0; seed < rounds(150); ++seed) {
    SCOPED_TRACE(seed);
    Random random{seed};
    const PolygonMesh whole = random_solid(random, seed % 2 == 0);
    const Vec3 slant{random.range(-1, 1), random.range(-1, 1), random.range(-1, 1)};
    const Cut cut{bounds_of(whole).center(), seed % 2 == 0 ? up : slant};
    std::array parts{whole, whole, whole};
    for (const Cut::Keep keep : {Cut::Keep::both, Cut::Keep::front, Cut::Keep::back}) {
      PolygonMesh& part = parts[std::to_underlying(keep)];
      EXPECT_GT(
          must(slice(part, select_all(part, Element::face), {cut.point, cut.normal, keep})).size(),
          0U);
      EXPECT_TRUE(is_solid(part));
    }
    EXPECT_NEAR(volume_of(parts[0]), volume_of(whole), 1e-4);
    EXPECT_NEAR(volume_of(parts[1]) + volume_of(parts[2]), volume_of(whole), 1e-4);
  }
}

TEST(Slice, SplitsOnlyWhatIsSelectedAndRefusesAPlaneThatMisses) {
  PolygonMesh mesh = box();
  EXPECT_EQ(must(slice(mesh, facing(mesh, up), {{}, {1, 0, 0}})).edges.size(), 1U);
  EXPECT_EQ(mesh.faces.size(), 7U);
  EXPECT_TRUE(is_solid(mesh));
  EXPECT_TRUE(fails(slice(mesh, select_all(mesh, Element::face), {{0, 3, 0}}), "invalid_selection",
                    {"[0, 3, 0]", "[0.5, 0.5, 0.5]"}));
}

TEST(Elements, MoveMergeDeleteAndFill) {
  PolygonMesh mesh = box();
  must(move(mesh, facing(mesh, up), {.origin = {0, 2, 0}}));
  EXPECT_DOUBLE_EQ(volume_of(mesh), 3);
  PolygonMesh flattened = mesh;
  EXPECT_TRUE(fails(move(flattened, facing(mesh, up), {.origin = {0, -3, 0}}), "degenerate_mesh"));
  must(move(mesh, select_all(mesh, Element::vertex), {.x = {-1, 0, 0}}));
  EXPECT_DOUBLE_EQ(volume_of(mesh), 3);

  EXPECT_EQ(must(merge(mesh, facing(mesh, up), {})).vertices.size(), 1U);
  EXPECT_TRUE(is_solid(mesh));
  EXPECT_DOUBLE_EQ(volume_of(mesh), 1);

  const PolygonMesh base = take_faces(mesh, facing(mesh, -up));
  EXPECT_EQ(find_openings(mesh).size(), 4U);
  PolygonMesh welded = mesh;
  append(welded, base);
  must(merge(welded, select_all(welded, Element::vertex), 1e-3F));
  EXPECT_TRUE(is_solid(welded));
  EXPECT_EQ(must(fill(mesh, select_all(mesh, Element::edge))).faces.size(), 1U);
  EXPECT_DOUBLE_EQ(volume_of(mesh), 1);
}

TEST(Uvs, ACylinderGoesOnceRoundWithNoFaceAcrossTheSeam) {
  PolygonMesh can = placed({Form::Kind::cylinder, {1, 2, 1}, 8});
  const Selection side = filtered(can, select_all(can, Element::face), {.along = up});
  project_uvs(can, side, {.kind = Mapping::Kind::cylinder, .fit = true, .scale = {2, 1}});
  for (const Index number : side.faces) {
    const auto& corners = can.faces[number].corners;
    EXPECT_NEAR(corners[2].uv.x - corners[1].uv.x, 0.25F, 1e-5F);
    EXPECT_EQ(corners[0].uv.y, 0);
    EXPECT_EQ(corners[1].uv.y, 1);
  }
}

}  // namespace
}  // namespace orrery::polygons
