#pragma once

#include <orrery/host/session/session.hpp>
#include <tests/support/folders.hpp>
#include <tests/support/results.hpp>

namespace orrery::test {

/// A session on a crate that falls for a second, and counts its ticks.
class Falling : public ::testing::Test {
 public:
  Falling() {
    const Project project = must(create_project(folder.path(), "empty-3d"));
    folder.write("scripts/count.lua", R"(return { state = { count = 0 },
      fixed_update = function(self) self.state.count = self.state.count + 1 end })");
    folder.write("scenes/main.scene", R"({"kind": "scene", "version": 1, "entities": [
      {"name": "Ground", "components": {"Collider": {}}},
      {"name": "Crate", "components": {"Transform": {"position": [0, 6, 0]}, "RigidBody": {},
        "Collider": {}, "Script": {"source": "scripts/count.lua"}}}]})");
    session = must(Session::open(project));
  }

  Result<Value> attempt(std::string_view method, std::string_view params = "{}") const {
    return session->call(method, json(params));
  }
  Value call(std::string_view method, std::string_view params = "{}") const {
    return must(attempt(method, params));
  }
  [[nodiscard]] std::string refusal(std::string_view method, std::string_view params = "{}") const {
    const Result<Value> result = attempt(method, params);
    return result ? "" : result.error().code;
  }
  [[nodiscard]] Value moment() const { return call("sim.hash"); }
  [[nodiscard]] Value count() const {
    return call("entity.get", R"({"entity": "Crate"})")["components"]["Script"]["state"]["count"];
  }

  TemporaryFolder folder;
  std::unique_ptr<Session> session;
};

}  // namespace orrery::test
