#include <orrery/base/files/files.hpp>
#include <orrery/host/cook/meta.hpp>
#include <tests/support/sessions.hpp>

#include <filesystem>

namespace orrery::test {
namespace {

namespace fs = std::filesystem;

class Catalog : public Workbench {
 protected:
  Catalog() {
    folder.write("assets/rock.obj", "v 0 0 0\nv 2 0 0\nv 0 1 0\nf 1 2 3\n");
    id = must(call("asset.import", {{"path", "assets/rock.obj"}}))["id"].as_string();
  }

  static std::string reference(std::string_view path, std::string_view to) {
    return format_text(R"({{"path": "{}", "id": "{}"}})", path, to);
  }
  /// A resource that nothing loads, so that only its references matter.
  static std::string user(std::string_view references) {
    return format_text("// Kept.\n{{\"kind\": \"material\", \"version\": 1,\n \"uses\": [{}]}}\n",
                       references);
  }
  [[nodiscard]] std::string at(const std::string& path) const { return folder.path() + '/' + path; }
  [[nodiscard]] std::string on_disk(const std::string& path) const {
    return must(read_file(at(path)));
  }
  [[nodiscard]] Value problems() const { return must(call("asset.import"))["problems"]; }

  std::string id;
};

TEST_F(Catalog, ImportingEverythingCountsAndReports) {
  folder.write("assets/new.obj", "v 0 0 0\nv 3 0 0\nv 0 1 0\nf 1 2 3\n");
  folder.write("assets/bad.wav", "junk");
  folder.write("scripts/idle.lua", "return {}");
  EXPECT_EQ(column(must(call("asset.list", R"({"pattern": "assets/*"})"))["assets"], "state"),
            "unimported unimported current");
  const Value report = must(call("asset.import"));
  EXPECT_EQ(report["imported"], Value(1));
  EXPECT_EQ(report["unchanged"], Value(1));
  EXPECT_EQ(column(report["problems"], "file"), "assets/bad.wav");
  EXPECT_TRUE(is_file(at("scripts/idle.lua.meta")));
  EXPECT_EQ(must(call("asset.get", {{"path", "assets/bad.wav"}}))["error"]["code"],
            Value("invalid_sound"));
  const Value page = must(call("asset.list", R"({"kind": "model", "limit": 1})"));
  EXPECT_EQ(column(page["assets"], "path"), "assets/new.obj");
  EXPECT_EQ(page["total"], Value(2));
  EXPECT_TRUE(fails(call("asset.list", R"({"kind": "modle"})"), "wrong_type", {"'model'"}));
  EXPECT_EQ(column(must(call("project.check"))["problems"], "code"), "invalid_sound");
}

TEST_F(Catalog, SettingsReachTheSessionAndBadOnesChangeNothing) {
  const auto set = [&](std::string_view settings) {
    return call("asset.set", {{"path", "assets/rock.obj"}, {"settings", json(settings)}});
  };
  spawn("Rock", R"({"Model": {"source": "assets/rock.obj"}})");
  EXPECT_EQ(must(set(R"({"scale": 4})"))["bounds"]["high"], json("[8.0, 4.0, 0.0]"));
  EXPECT_EQ(must(set(R"({"z_up": true})"))["settings"],
            json(R"({"scale": 4.0, "z_up": true, "lods": true, "compress": true})"));
  must(call("sim.step"));
  const Assets& assets = session->main().world().services().get<Assets>();
  EXPECT_EQ(model_bounds(*must(assets.model("assets/rock.obj"))).high.x, 8);

  const std::string meta = on_disk("assets/rock.obj.meta");
  EXPECT_TRUE(fails(set(R"({"scael": 2})"), "unknown_field", {"'scale'"}));
  EXPECT_TRUE(fails(set(R"({"scale": 0})"), "out_of_range"));
  folder.write("assets/rock.obj", "no longer a model at all");
  EXPECT_TRUE(fails(set(R"({"scale": 2})"), "invalid_model"));
  EXPECT_EQ(on_disk("assets/rock.obj.meta"), meta);
}

TEST_F(Catalog, AMoveKeepsTheIdAndUpdatesReferences) {
  folder.write("a.material", user(reference("assets/rock.obj#0", id) + R"(, "./assets/rock.obj")"));
  folder.write("scripts/a.lua", R"(return { state = { rock = "assets/rock.obj" } })");
  spawn("Rock", R"({"Model": {"source": "assets/rock.obj"}})");
  must(call("scene.save"));
  EXPECT_EQ(must(call("asset.get", {{"id", id}}))["dependants"],
            json(R"(["a.material", "scenes/main.scene"])"));

  const Value reply = must(call("asset.move", {{"from", "assets/rock.obj"}, {"to", "b/é.obj"}}));
  EXPECT_EQ(reply["still_named_by"], json(R"(["scripts/a.lua"])"));
  EXPECT_EQ(on_disk("a.material"), user(reference("b/é.obj#0", id) + R"(, "b/é.obj")"));
  EXPECT_EQ(must(call("asset.get", {{"id", id}}))["path"], Value("b/é.obj"));
  EXPECT_EQ(must(call("asset.import"))["imported"], Value(0));
  EXPECT_TRUE(write_json(must(call("entity.get", {{"entity", "Rock"}}))).contains("b/é.obj"));
  must(call("asset.move", {{"from", "scenes"}, {"to", "levels"}}));
  EXPECT_TRUE(on_disk("project.engine").contains("levels/main.scene"));
}

TEST_F(Catalog, AMoveThatWouldPartAModelFromItsFilesIsRefused) {
  folder.write("m/a.obj", "mtllib a.mtl\n" + on_disk("assets/rock.obj"));
  folder.write("m/a.mtl", "newmtl a\n");
  must(call("asset.import"));
  EXPECT_TRUE(fails(call("asset.move", {{"from", "m/a.obj"}, {"to", "a.obj"}}), "breaks_reference",
                    {"m/a.mtl"}));
  EXPECT_TRUE(fails(call("asset.move", {{"from", "m/a.obj"}, {"to", "m/a.glb"}}), "invalid_path"));
  must(call("asset.move", {{"from", "m"}, {"to", "n/o"}}));
  must(call("asset.import"));
  EXPECT_EQ(must(call("asset.get", {{"path", "n/o/a.obj"}}))["dependencies"],
            json(R"(["n/o/a.mtl"])"));
}

TEST_F(Catalog, FileCommandsCarryTheMeta) {
  folder.write("taken.obj.meta", on_disk("assets/rock.obj.meta"));
  EXPECT_EQ(column(problems(), "code"), "orphan_meta");
  EXPECT_TRUE(
      fails(call("file.move", {{"from", "assets/rock.obj"}, {"to", "taken.obj"}}), "file_exists"));
  const Value trash = must(call("file.delete", {{"path", "assets/rock.obj"}}))["trash"];
  EXPECT_FALSE(is_file(at("assets/rock.obj.meta")));
  must(call("file.move", {{"from", trash}, {"to", "back.obj"}}));
  EXPECT_EQ(must(call("asset.get", {{"id", id}}))["path"], Value("back.obj"));
}

TEST_F(Catalog, ALostMetaIsReportedAndItsIdCanBeRemapped) {
  folder.write("a.material", user(reference("assets/rock.obj", id)));
  fs::remove(at("assets/rock.obj.meta"));
  EXPECT_EQ(column(problems(), "severity"), "warning");
  EXPECT_NE(must(call("asset.get", {{"path", "assets/rock.obj"}}))["id"], Value(id));
  must(call("file.move", {{"from", "assets/rock.obj"}, {"to", "stone.obj"}}));
  const Value broken = must(call("project.check"))["problems"];
  EXPECT_TRUE(
      matches(error_from_value(broken.items().back()), "unknown_asset_id", {"a.material:3", id}));

  const Value mended = must(call("asset.remap", {{"path", "stone.obj"}, {"id", id}}));
  EXPECT_EQ(on_disk("a.material"), user(reference("stone.obj", mended["id"].as_string())));
  EXPECT_EQ(problems(), Value::array());
  EXPECT_TRUE(
      fails(call("asset.remap", {{"path", "stone.obj"}, {"id", mended["id"]}}), "id_in_use"));
}

TEST_F(Catalog, ADuplicateIsSetAsideUntilItIsRemapped) {
  EXPECT_TRUE(fails(call("asset.remap", {{"path", "assets/rock.obj"}}), "not_duplicate"));
  folder.write("a.obj", on_disk("assets/rock.obj"));
  folder.write("a.obj.meta", on_disk("assets/rock.obj.meta"));
  const std::string original = reference("assets/rock.obj", id) + ",\n";
  folder.write("a.material", user(original + reference("a.obj", id)));
  EXPECT_EQ(column(problems(), "file"), "a.obj.meta");
  EXPECT_TRUE(column(must(call("project.check"))["problems"], "code").contains("duplicate_id"));
  EXPECT_EQ(must(call("asset.get", {{"path", "a.obj"}}))["duplicate_of"], Value("assets/rock.obj"));

  const Value mended = must(call("asset.remap", {{"path", "a.obj"}}));
  EXPECT_EQ(on_disk("a.material"), user(original + reference("a.obj", mended["id"].as_string())));
  EXPECT_EQ(problems(), Value::array());
}

TEST_F(Catalog, ACopiedSceneCanBeGivenItsOwnId) {
  must(call("scene.save"));
  must(call("asset.import"));
  folder.write("copy.scene", on_disk("scenes/main.scene"));
  EXPECT_EQ(column(problems(), "file"), "copy.scene");
  must(call("asset.remap", {{"path", "copy.scene"}}));
  EXPECT_EQ(problems(), Value::array());
}

}  // namespace
}  // namespace orrery::test
