#include <orrery/sim/script/script_api.hpp>
#include <tests/sim/script/fixture.hpp>

#include <set>
#include <sstream>

namespace orrery::test {
namespace {

using Names = std::set<std::string>;
using ScriptApi = Scripts;

Names listed_after(std::initializer_list<std::string_view> prefixes) {
  Names names;
  for (const ScriptApiEntry& entry : script_api()) {
    for (const std::string_view prefix : prefixes) {
      if (entry.name.starts_with(prefix)) {
        names.emplace(entry.name.substr(prefix.size()));
      }
    }
  }
  return names;
}

TEST_F(ScriptApi, EveryExampleRuns) {
  folder.write("scenes/room.scene", R"({"kind": "scene", "version": 1, "entities": []})");
  folder.write("arm.glb", "");
  folder.write("arm.animator",
               R"({"kind": "animator", "version": 1, "parameters": [{"name": "speed"}],
      "layers": [{"states": [{"name": "idle"}, {"name": "bend", "clip": "Bend"}]}]})");
  spawn(
      R"({"name": "Arm", "components": {"Persistent": {}, "Model": {"source": "arm.glb"},
      "Animator": {"controller": "arm.animator"}}})");
  for (const ScriptApiEntry& entry : script_api()) {
    SCOPED_TRACE(entry.name);
    const std::string example(entry.example);
    const std::string_view word = entry.name.substr(entry.name.find_last_of(".:") + 1);
    EXPECT_TRUE(word == "COMPONENT" || example.contains(word));
    const Entity entity =
        add("example" + std::to_string(++tries),
            "local Script = S " + (example.starts_with("function")
                                       ? example
                                       : "function S:fixed_update() " + example + " end"));
    must(call("event.send", R"({"name": "alarm"})"));
    step(5);
    Overlay overlay;
    must(update_scripts(world, 0, overlay));
    world.despawn(entity);
    must(world.take_reported());
  }
}

TEST_F(ScriptApi, ListsWhatTheSandboxExposesAndNoMore) {
  std::istringstream words(output(R"(
      local luas = { math = true, string = true, table = true, utf8 = true, physics2d = true }
      for name, value in pairs(_G) do
        if type(value) ~= "table" or luas[name] or name == "quat" then print(name) end
        if type(value) == "table" and not luas[name] and name ~= "_G" then
          for key in pairs(value) do print(name .. "." .. key) end
        end
      end)"));
  Names exposed;
  for (std::string word; std::getline(words, word, ';');) {
    exposed.insert(word);
  }
  for (const char* basic :
       {"_VERSION", "assert", "error", "getmetatable", "ipairs", "next", "pcall", "rawequal",
        "select", "setmetatable", "tonumber", "tostring", "type"}) {
    EXPECT_EQ(exposed.erase(basic), 1U) << basic;
  }
  Names listed = listed_after({""});
  std::erase_if(listed, [](const std::string& name) {
    return name.contains(':') || name.starts_with("self.") || name.starts_with("entity.") ||
           name.starts_with("math.") || name.starts_with("on_") || name.ends_with("update") ||
           name == "system" || name == "migrate";
  });
  EXPECT_EQ(listed, exposed);
}

}  // namespace
}  // namespace orrery::test
