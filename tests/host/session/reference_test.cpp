// docs/reference.md is written from the registry. To bring it up to date:
//
//     ORRERY_UPDATE_DOCS=1 ./dev test Reference

#include <orrery/base/files/backups.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/host/session/session.hpp>
#include <orrery/host/toolkit/toolkit.hpp>
#include <orrery/sim/logic/language.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/visual/material.hpp>
#include <tests/support/folders.hpp>
#include <tests/support/results.hpp>

#include <cmath>
#include <set>

namespace orrery::test {
namespace {

std::string kind_of(const Type& type) {
  std::string text;
  for (const std::string& name : type.enumerators) {
    text += format_text("{}`{}`", text.empty() ? "" : ", ", name);
  }
  for (const Field& field : type.fields) {
    text += format_text("{}`{}`", text.empty() ? "an object of " : ", ", field.name);
  }
  if (type.element != nullptr) {
    return type.kind == TypeKind::array ? "a list of " + kind_of(*type.element)
                                        : kind_of(*type.element);
  }
  return text.empty() ? type.name : text;
}

std::string limits_of(const Field& field) {
  std::string text = field.unit.empty() ? "" : ", " + field.unit;
  text += std::isinf(field.minimum)
              ? ""
              : format_text(", {} {:g}", field.minimum_excluded ? "above" : "from", field.minimum);
  return text + (std::isinf(field.maximum) ? "" : format_text(", up to {:g}", field.maximum));
}

std::string table_of(const Type& type) {
  std::string text = type.fields.empty()
                         ? ""
                         : "\n| field | type | default | meaning |\n| --- | --- | --- | --- |\n";
  const Object defaults(type);
  for (const Field& field : type.fields) {
    const std::string fallback =
        field.required
            ? "required"
            : format_text("`{}`", write_json(to_value(*field.type, field.in(defaults.data()))));
    text += format_text("| `{}` | {}{} | {} | {} |\n", field.name, kind_of(*field.type),
                        limits_of(field), fallback, field.doc);
  }
  return text;
}

/// The tables of the structs in a type's fields, however deep.
std::string parts_of(const Type& type, std::set<const Type*>& listed) {
  std::string text;
  for (const Field& field : type.fields) {
    const Type* part = field.type->element != nullptr ? field.type->element : field.type;
    if (!part->fields.empty() && listed.insert(part).second) {
      text += format_text("\n#### {}\n\n{}\n{}", part->name, part->doc, table_of(*part));
      text += parts_of(*part, listed);
    }
  }
  return text;
}

std::string reference_of(const Registry& registry) {
  std::string text =
      "# Reference\n\nThis page is written from the engine's registry, and a test keeps it "
      "so.\n\n## Commands\n\n"
      "Each also takes `world`, the name of a fork, and `whole`, which keeps a long reply from "
      "being "
      "cut.\nScripts can call those that are not marked *session*. Each is marked with the least "
      "[role](agents.md#roles) that it needs.\n";
  for (const Command& command : registry.commands()) {
    text += format_text("\n### {}\n\n*{}{}.* {} Example: `{}`\n{}", command.info.name,
                        needs_session(command.info.effect) ? "session, " : "",
                        to_value(command.info.role).as_string(), command.info.doc,
                        command.info.example, table_of(*command.parameters));
  }
  text += "\n## Components\n";
  for (const ComponentInfo& component : registry.components()) {
    if (!component.derived) {
      text += format_text("\n### {}\n\n{}\n{}", component.type->name, component.type->doc,
                          table_of(*component.type));
    }
  }
  text += "\n## Material files\n" + table_of(type_of<MaterialFile>()) + "\n## Data files\n";
  std::set<const Type*> listed;
  for (const FileKind* kind : registry.file_kinds()) {
    text += format_text("\n### .{}\n\n{}\n{}", kind->name, kind->type->doc, table_of(*kind->type));
    text += parts_of(*kind->type, listed);
  }
  text +=
      "\n## Functions\n\nFor [formulas](formulas.md). A `place` is a vector or an entity, and "
      "`@item` is the name of an item.\n"
      "\n| function | gives | in a mind |\n| --- | --- | --- |\n";
  for (const logic::Function& function : logic::language_of(registry).functions) {
    constexpr std::string_view in_a_mind[] = {"yes", "of `self`", "no", "only there"};
    text += format_text("| `{}` | {} | {} |\n", function.signature, function.doc,
                        in_a_mind[std::to_underlying(function.reach)]);
  }
  text += "\n## Events\n";
  for (const SingleInfo& single : registry.singles()) {
    if (single.role == SingleInfo::Role::readable_events) {
      text += format_text("\n### {}\n\n{}\n{}", single.name, single.type->element->doc,
                          table_of(*single.type->element));
    }
  }
  return text;
}

std::vector<Module> with_view() {
  return toolkit_modules(std::make_shared<Screen>(Log()));
}

TEST(Reference, SaysWhatTheRegistryDoes) {
  const std::string path = source_folder() + "/docs/reference.md";
  const std::string text = reference_of(*must(make_registry(with_view())));
  if (!environment_variable("ORRERY_UPDATE_DOCS").empty()) {
    must(write_file(path, text));
  }
  EXPECT_TRUE(must(read_file(path)) == text) << "run: ORRERY_UPDATE_DOCS=1 ./dev test Reference";
}

/// examples/GROUP.json has the "files" and the "requests" that the examples of that group need.
void prepare_examples(Session& session, const TemporaryFolder& folder, std::string_view command) {
  const Result<std::string> text =
      read_file(format_text("{}/tests/host/session/examples/{}.json", source_folder(),
                            command.substr(0, command.find('.'))));
  const Value needs = text ? json(*text) : Value();
  for (const auto& [path, contents] : needs["files"].members()) {
    folder.write(path.view(), contents.is_string() ? contents.as_string() : write_json(contents));
  }
  for (const Value& request : needs["requests"].items()) {
    must(session.call(request["method"].as_string(), request["params"]));
  }
}

TEST(Reference, EveryExampleRuns) {
  const TemporaryFolder folder;
  const Project project = must(create_project(folder.path(), "empty-3d"));
  folder.write("scenes/main.scene", R"({"kind": "scene", "version": 1, "entities": [
    {"name": "Ground", "components": {"Collider": {}}},
    {"name": "Camera", "components": {"Transform": {"position": [0, 3, 8]}, "Camera": {}}},
    {"name": "Menu", "components": {"UiModal": {}}},
    {"name": "Play", "parent": "Menu", "components": {"UiButton": {}}},
    {"name": "Name", "parent": "Menu", "components": {"UiTextField": {}}},
    {"name": "Volume", "parent": "Menu", "components": {"UiSlider": {}}},
    {"name": "Level", "components": {"TileMap": {"tile_sets": ["assets/tiles.sheet"]}}},
    {"name": "Coin", "components": {"RigidBody2D": {}, "Collider2D": {}}},
    {"name": "Crate", "components": {"Transform": {"position": [0, 2, 0]}, "RigidBody": {}, "Collider": {}}}]})");
  folder.write("config/input.json",
               R"({"kind": "input", "version": 1, "contexts": [{"name": "menu"}],
    "actions": [{"name": "move", "type": "vector", "contexts": ["default", "menu"]}, {"name": "jump", "bindings": [{"control": "key:space"}]}]})");
  folder.write("assets/tiles.sheet", R"({"kind": "sheet", "version": 1})");
  folder.write("scenes/room.scene", R"({"kind": "scene", "version": 1, "entities": [{}]})");
  folder.write("prefabs/lamp.prefab", R"({"kind": "prefab", "version": 1, "entities": [{}]})");
  for (const std::string name : {"assets/bush.obj", "assets/rock.obj", "assets/rock-copy.obj"}) {
    folder.write(name, "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    folder.write(name + ".meta", R"({"kind": "meta", "version": 1, "id": "shared"})");
  }
  must(keep_backup(project.folder, "scenes/main.scene",
                   must(project.folder.read("scenes/main.scene"))));
  folder.write("tests/stays.json", R"({"kind": "scenario", "version": 1, "ticks": 2,
    "assertions": [{"always": {"entity": "Crate", "exists": true}}]})");
  const auto registry = must(make_registry(with_view()));
  ASSERT_GT(registry->commands().size(), 20U);
  for (const Command& command : registry->commands()) {
    if (command.info.name.starts_with("editor.")) {
      continue;  // tests/editor runs these, in an editor.
    }
    if (command.info.name == "project.export" || command.info.name == "sweep.run") {
      continue;  // tests/export and tests/cli run these, which need all the programs.
    }
    if (command.info.name.starts_with("net.") && command.info.effect == Effect::hosts) {
      continue;  // tests/host/netplay runs these, in a game over a network.
    }
    const auto session =
        must(Session::open(project, {.modules = with_view(), .program_folder = program_folder()}));
    must(session->call("world.fork", json(R"({"name": "spare"})")));
    must(session->call("world.save", json(R"({"path": "saves/quick.save"})")));
    must(session->call("profile.start"));
    must(session->call("entity.spawn",
                       json(R"({"name": "Lamp", "prefab": "prefabs/lamp.prefab"})")));
    must(session->call("entity.spawn"));
    must(session->call("undo"));
    if (command.info.name == "input.pop_context") {
      must(session->call("input.push_context", json(R"({"context": "menu"})")));
    }
    if (command.info.name == "scene.close") {
      must(session->call("scene.open", json(command.info.example)));
    }
    if (command.info.name == "scenario.capture") {
      must(session->call("sim.step"));
    }
    if (command.info.name.starts_with("debug.")) {
      folder.write("scripts/idle.lua", "return { fixed_update = function(self)\nlocal a\nend }");
    }
    if (command.info.name == "debug.eval") {
      must(session->call("entity.spawn",
                         json(R"({"components": {"Script": {"source": "scripts/idle.lua"}}})")));
      must(session->call("debug.step"));
    }
    prepare_examples(*session, folder, command.info.name);
    session->playback().available = true;
    const Value reply = session->reply_to(
        Value::object({{"method", command.info.name}, {"params", json(command.info.example)}}));
    EXPECT_TRUE(reply["ok"].as_boolean()) << command.info.name << ": " << reply;
  }
}

TEST(Reference, EveryComponentReadsBackItsDefaults) {
  const auto registry = must(make_registry());
  for (const ComponentInfo& component : registry->components()) {
    const Type& type = *component.type;
    Object object(type);
    const Value defaults = to_value(type, object.data());
    EXPECT_TRUE(from_value(type, object.data(), defaults)) << type.name;
    EXPECT_EQ(to_value(type, object.data()), defaults);
  }
}

}  // namespace
}  // namespace orrery::test
