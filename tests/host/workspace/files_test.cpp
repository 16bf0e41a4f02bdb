#include <orrery/base/core/base64.hpp>
#include <orrery/base/files/files.hpp>
#include <tests/support/sessions.hpp>

#include <filesystem>

namespace orrery::test {
namespace {

class Files : public Workbench {
 protected:
  Result<Value> write(std::string_view path, std::string_view text) {
    return call("file.write", {{"path", path}, {"text", text}});
  }
  std::string on_disk(std::string_view path) { return must(project.folder.read(path)); }
  bool exists(std::string_view path) { return project.folder.locate(path).has_value(); }

  /// Joins the pages, each of which must fit in a reply.
  std::string read_all(std::string_view path, std::string_view key) {
    std::string all;
    for (Value offset = 0; !offset.is_null();) {
      const Value reply = session->reply_to(
          Value::object({{"method", "file.read"},
                         {"params", Value::object({{"path", path}, {"offset", offset}})}}));
      EXPECT_LT(write_json(reply).size(), 16'000U);
      EXPECT_TRUE(is_valid_utf8(reply["result"][key].as_string()));
      all += reply["result"][key].as_string();
      offset = reply["result"]["next_offset"];
    }
    return all;
  }
};

TEST_F(Files, AListIsPagedAndLeavesOutWhatIsNotTheGames) {
  for (const char* path :
       {"cache/a", "temp/a", ".git/a", ".orrery/local/a", "a/b/c.lua", "a/d.lua"}) {
    folder.write(path, "x");
  }
  EXPECT_EQ(column(must(call("file.list"))["files"], "path"),
            ".gitignore SKILL.md a/b/c.lua a/d.lua config/export.json config/input.json "
            "config/simulation.json engine.lock project.engine scenes/main.scene");
  const Value first = must(call("file.list", R"({"pattern": "*.lua", "limit": 1})"));
  EXPECT_EQ(first["total"], Value(2));
  EXPECT_EQ(must(call("file.list", {{"folder", "a"}, {"cursor", first["cursor"]}}))["files"],
            json(R"([{"path": "a/d.lua", "size": 1}])"));
  EXPECT_TRUE(fails(call("file.list", R"({"folder": "scene"})"), "missing_file", {"scenes"}));
}

TEST_F(Files, LongFilesAreReadInPagesThatJoinUp) {
  std::string text;
  std::string binary;
  for (int i = 0; i < 9000; ++i) {
    text += "é\"\n€\x01";
    binary += {static_cast<char>(i), static_cast<char>(i / 7), '\0', '\xff', 'a'};
  }
  must(write("notes.txt", text));
  must(call("file.write", {{"path", "data.bin"}, {"base64", to_base64(binary)}}));
  EXPECT_TRUE(read_all("notes.txt", "text") == text);
  EXPECT_TRUE(parse_base64(read_all("data.bin", "base64")) == binary);
  EXPECT_EQ(must(call("file.read", R"({"path": "notes.txt", "limit": 6})"))["text"],
            Value("é\"\n"));
  EXPECT_TRUE(
      fails(call("file.read", R"({"path": "notes.txt", "offset": 999999})"), "out_of_range"));
}

TEST_F(Files, PathsStayInTheProjectAndOutOfItsSecrets) {
  const TemporaryFolder outside;
  const std::string secret = outside.write("secret.png", "s");
  folder.write(".orrery/local/session.json", "{}");
  std::filesystem::create_directory_symlink(outside.path(), folder.path() + "/out");
  std::filesystem::create_symlink(".orrery/local/session.json", folder.path() + "/token.json");
  const std::pair<std::string, const char*> cases[] = {
      {"../x.png", "outside_project"},
      {secret, "outside_project"},
      {"out/secret.png", "outside_project"},
      {"a/../.orrery/local/session.json", "protected_path"},
      {".GIT/config", "protected_path"}};
  for (const auto& [path, code] : cases) {
    for (const char* method : {"file.read", "file.validate", "file.delete", "asset.import"}) {
      EXPECT_TRUE(fails(call(method, {{"path", path}}), code)) << method << ' ' << path;
    }
    EXPECT_TRUE(fails(write(path, "{}"), code)) << path;
    EXPECT_TRUE(fails(call("file.move", {{"from", "SKILL.md"}, {"to", path}}), code)) << path;
  }
  EXPECT_TRUE(fails(call("file.read", R"({"path": "token.json"})"), "protected_path"));
  EXPECT_TRUE(fails(call("file.delete", R"({"path": "."})"), "protected_path"));
  EXPECT_TRUE(fails(write("scripts/", ""), "invalid_path"));
  EXPECT_TRUE(fails(write("cache/model", "x"), "protected_path"));
  EXPECT_EQ(must(call("file.list", R"({"pattern": "*o*.json"})"))["total"], Value(3));

  must(call("file.delete", R"({"path": "out"})"));
  EXPECT_EQ(must(read_file(secret)), "s");
}

TEST_F(Files, ALinkThatLeadsNowhereIsNotWrittenThrough) {
  const TemporaryFolder outside;
  std::filesystem::create_symlink(outside.path() + "/new.txt", folder.path() + "/dangling.txt");
  std::ignore = write("dangling.txt", "x");
  EXPECT_TRUE(list_folder(outside.path()).empty());
}

TEST_F(Files, BadContentsAreRefusedUnlessForcedOrAlreadyBad) {
  must(write("a.lua", "return {}"));
  EXPECT_TRUE(
      fails(write("a.lua", "\nreturn {"), "script_error", {"a.lua:2", "Nothing was written"}));
  EXPECT_EQ(on_disk("a.lua"), "return {}");
  EXPECT_EQ(must(call("file.write", R"({"path": "a.lua", "text": "(((", "force": true})"))["valid"],
            Value(false));
  EXPECT_EQ(must(write("a.lua", "(("))["valid"], Value(false));
  EXPECT_EQ(must(write("notes.txt", "(("))["checked"], Value(false));
  EXPECT_TRUE(fails(call("file.write", R"({"path": "b.txt"})"), "missing_field"));
  EXPECT_TRUE(fails(call("file.write", R"({"path": "b.txt", "text": "", "json": 1})"),
                    "conflicting_fields"));
  EXPECT_TRUE(fails(call("file.write", R"({"path": "b.txt", "base64": "!"})"), "wrong_type"));
}

TEST_F(Files, ADocumentIsWrittenAsItWasGiven) {
  const char* document = R"({"door": {"$entity": "Door"}, "nothing": null})";
  must(call("file.write", {{"path", "data.json"}, {"json", json(document)}}));
  EXPECT_EQ(json(on_disk("data.json")), json(document));
}

TEST_F(Files, AnExpectedHashKeepsAnothersChange) {
  const Value hash =
      must(call("file.write", R"({"path": "a.txt", "text": "1", "expect_hash": ""})"))["hash"];
  EXPECT_EQ(must(call("file.read", R"({"path": "a.txt"})"))["hash"], hash);
  must(call("file.write", {{"path", "a.txt"}, {"text", "2"}, {"expect_hash", hash}}));
  EXPECT_TRUE(fails(call("file.write", {{"path", "a.txt"}, {"text", "3"}, {"expect_hash", hash}}),
                    "file_changed"));
  EXPECT_EQ(on_disk("a.txt"), "2");
}

TEST_F(Files, AnEditReplacesTextThatIsThereOnce) {
  must(write("a.txt", "one\ntwo\none\n"));
  EXPECT_TRUE(fails(call("file.edit", R"({"path": "a.txt", "old": "one", "new": ""})"),
                    "ambiguous_match", {"a.txt:1", "line 3"}));
  EXPECT_TRUE(fails(call("file.edit", R"({"path": "a.txt", "old": "", "new": "x"})"), "no_match"));
  EXPECT_EQ(must(call("file.edit", R"({"path": "a.txt", "old": "two", "new": "2"})"))["line"],
            Value(2));
  EXPECT_EQ(on_disk("a.txt"), "one\n2\none\n");
}

TEST_F(Files, AReplySaysWhatTheSessionNeedsToSeeTheChange) {
  EXPECT_EQ(must(write("a.lua", "return {}")).find("note"), nullptr);
  spawn("A", R"({"Script": {"source": "a.lua"}})");
  EXPECT_TRUE(must(write("a.lua", "return { }"))["note"].as_string().contains("sim.stop"));
  const Value note = must(write("scenes/main.scene", on_disk("scenes/main.scene")))["note"];
  EXPECT_TRUE(note.as_string().contains("scene.load") && note.as_string().contains("not saved"));
}

TEST_F(Files, NothingIsLostByAMoveOrADelete) {
  std::vector<Value> trash;
  for (const char* text : {"first", "second"}) {
    must(write("a/b.txt", text));
    trash.push_back(must(call("file.delete", R"({"path": "a"})"))["trash"]);
    EXPECT_FALSE(exists("a"));
  }
  must(call("file.move", {{"from", trash[0]}, {"to", "a"}}));
  EXPECT_TRUE(fails(call("file.move", {{"from", trash[1]}, {"to", "a"}}), "file_exists"));
  EXPECT_TRUE(fails(call("file.move", R"({"from": "a", "to": "a/c"})"), "invalid_path"));
  EXPECT_TRUE(fails(call("file.delete", R"({"path": "a/B.txt"})"), "missing_file", {"a/b.txt"}));
  EXPECT_EQ(on_disk("a/b.txt"), "first");
  EXPECT_EQ(must(call("file.move", R"({"from": "scenes", "to": "levels"})"))["still_named_by"],
            json(R"(["project.engine"])"));
}

TEST_F(Files, AModelIsImportedOnlyIfItCooks) {
  const std::string crate =
      must(read_file(source_folder() + "/samples/courtyard/assets/crate.glb"));
  const auto upload = [&](std::string_view path, std::string_view bytes) {
    return call("asset.import", {{"path", path}, {"base64", to_base64(bytes)}});
  };
  EXPECT_TRUE(
      fails(upload("new/crate.glb", crate.substr(0, 500)), "invalid_model", {"new/crate.glb"}));
  EXPECT_FALSE(exists("new"));
  const Value summary = must(upload("new/crate.glb", crate));
  EXPECT_EQ(summary["triangles"], Value(180));
  EXPECT_EQ(summary["bounds"]["high"], json("[0.5, 0.5, 0.5]"));
  EXPECT_FALSE(upload("new/crate.glb", "junk"));
  EXPECT_EQ(list_folder(folder.path() + "/new"),
            (std::vector<std::string>{"crate.glb", "crate.glb.meta"}));
  EXPECT_EQ(must(call("asset.import", R"({"path": "new/crate.glb"})"))["meshes"], Value(1));
  EXPECT_TRUE(fails(upload("a.lua", "return {}"), "unsupported_format"));
}

}  // namespace
}  // namespace orrery::test
