#include <orrery/world/particles/emitter.hpp>
#include <orrery/world/particles/particle_file.hpp>
#include <tests/support/game.hpp>

namespace orrery::test {
namespace {

class Emitting : public Game {
 public:
  Emitting() {
    must(read(R"("life": [1, 2])", "a.particles"));
    torch = spawn(R"({"name": "Torch", "components": {"Emitter": {"source": "a.particles"}}})");
  }

  Result<> read(const std::string& fields, std::string path = "") {
    path = path.empty() ? format_text("{}.particles", ++files) : path;
    folder.write(path, R"({"kind": "particles", "version": 1, )" + fields + "}");
    return load_particles(services->get<Assets>(), path).transform([](const auto&) {});
  }
  [[nodiscard]] EmitterHistory history() const { return *world.get<EmitterHistory>(torch); }

  int files = 0;
  Entity torch;
};

TEST_F(Emitting, OneThatStandsStillIsNeverWritten) {
  step(2);
  const Snapshot before = world.snapshot();
  step(200);
  EXPECT_TRUE(world.snapshot().shares_pages(before, type_of<EmitterHistory>()));
}

TEST_F(Emitting, OneThatMovesRemembersALifeOfItsWayAndNoMore) {
  for (int tick = 0; tick < 600; ++tick) {
    world.edit<Transform>(torch)->position.x += 1;
    step();
  }
  const auto places = history().places;
  EXPECT_LE(places.size(), max_emitter_places);
  EXPECT_NEAR(places[0].time, 8, 0.1);
  EXPECT_LE(places[0].time, places.view().back().time - 2);
  for (const EmitterHistory::Place& place : places) {
    EXPECT_NEAR(place.position.x, place.time * 60, 1e-3);
  }
}

TEST_F(Emitting, ATeleportTakesNoTime) {
  step(10);
  world.edit<Transform>(torch)->position.x = 50;
  mark_teleport(world, torch);
  refresh_world_transform(world, torch);
  step();
  const auto places = history().places;
  const auto* jump = std::ranges::adjacent_find(
      places, [](const auto& a, const auto& b) { return a.position != b.position; });
  ASSERT_NE(jump, places.end());
  EXPECT_EQ(jump[0].time, jump[1].time);
}

TEST_F(Emitting, WhatHasDiedOutIsForgotten) {
  step();
  must(call("particles.burst", R"({"entity": "Torch"})"));
  must(call("particles.emit", R"({"source": "a.particles"})"));
  must(set(torch, R"({"Emitter": {"playing": false}})"));
  const auto remembered = [&] {
    return history().runs.size() + history().bursts.size() +
           world.resource<ParticleCues>().cues.size();
  };
  step(110);
  EXPECT_EQ(remembered(), 3U);
  step(80);
  EXPECT_EQ(remembered(), 0U);
}

TEST_F(Emitting, OnlyTheLastCuesAreKept) {
  for (int count = 0; count < 300; ++count) {
    must(call("particles.emit", R"({"source": "a.particles", "up": [0, -1, 0]})"));
  }
  const auto cues = world.resource<ParticleCues>().cues;
  ASSERT_EQ(cues.size(), ParticleCues::capacity);
  EXPECT_EQ((cues[0].place.rotation * Vec3{0, 1, 0}), (Vec3{0, -1, 0}));
}

TEST_F(Emitting, BadFilesAndRequestsNameTheFault) {
  EXPECT_TRUE(fails(read(R"("speed": [3, 1])"), "out_of_range", {"speed", "1.particles"}));
  EXPECT_TRUE(fails(read(R"("size_curve": [[0.5, 1], [0.2, 1]])"), "out_of_range", {"size_curve"}));
  EXPECT_TRUE(fails(read(R"("bursts": [{"time": 2}])"), "out_of_range", {"duration"}));
  EXPECT_TRUE(fails(read(R"("rate": 1000000, "trail": 1)"), "too_large", {"250000"}));
  EXPECT_TRUE(fails(read(R"("space": "camera")"), "conflicting_fields", {"box"}));
  EXPECT_TRUE(fails(read(R"("texture": "gone.png")"), "missing_file", {"gone.png"}));
  EXPECT_TRUE(fails(read(R"("gravty": [0, 1, 0])"), "unknown_field", {"gravity"}));
  EXPECT_TRUE(fails(set(torch, R"({"Emitter": {"source": "a.png"}})"), "wrong_kind", {"a.png"}));
  EXPECT_TRUE(fails(call("particles.emit", R"({"source": "b.particles"})"), "missing_file"));
  spawn(R"({"name": "Rock"})");
  EXPECT_TRUE(fails(call("particles.burst", R"({"entity": "Rock"})"), "wrong_kind", {"Rock"}));
}

}  // namespace
}  // namespace orrery::test
