#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/host/session/session.hpp>
#include <orrery/tools/editor/detail/actions.hpp>
#include <orrery/tools/editor/detail/chooser.hpp>
#include <orrery/tools/editor/detail/commands/commands.hpp>
#include <orrery/tools/editor/detail/panel.hpp>
#include <orrery/tools/widgets/dialogs.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/widgets/theme.hpp>
#include <orrery/tools/workbench/guides.hpp>
#include <orrery/tools/workbench/workbench.hpp>
#include <orrery/world/assets/source_kind.hpp>

#include <QString>
#include <algorithm>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace orrery::editor::detail {
namespace {

constexpr std::string_view new_scene = R"({"kind": "scene", "version": 1, "entities": [
  {"name": "Camera", "components": {"Transform": {"position": [0, 2, 8]}, "Camera": {}}},
  {"name": "Sun", "components": {
    "Transform": {"position": [0, 5, 0], "rotation": [-0.41, 0.27, 0.13, 0.86]}, "Sun": {}}}]})";

bool any_unsaved(const Workbench& bench) {
  return std::ranges::any_of(bench.scenes(), &OpenScene::unsaved);
}

/// The scene that was current is so again afterwards, unless one could not be saved.
Result<> save_scenes(Desk& desk, std::span<const std::string> paths) {
  const std::string current = desk.bench.document().path;
  for (const std::string& path : paths) {
    if (path != desk.bench.document().path) {
      ORRERY_TRY(call_for_dialog(desk, "scene.open", {{"path", path}}));
    }
    ORRERY_TRY(call_for_dialog(desk, "scene.save", {}));
  }
  return current == desk.bench.document().path
             ? Result<>()
             : call_for_dialog(desk, "scene.open", {{"path", current}});
}

std::vector<std::string> unsaved_paths(const Workbench& bench) {
  std::vector<std::string> paths;
  for (const OpenScene& scene : bench.scenes()) {
    if (scene.unsaved) {
      paths.push_back(scene.document.path);
    }
  }
  return paths;
}

void save_scene_as(Desk& desk) {
  ask_for_new_file(
      desk, "Save as", desk.bench.document().path, [&desk](const std::string& path) -> Result<> {
        const std::string old = desk.bench.document().path;
        ORRERY_TRY(call_for_dialog(desk, "scene.save", {{"path", path}}));
        ORRERY_TRY(call_for_dialog(desk, "scene.open", {{"path", path}}));
        return call_for_dialog(desk, "scene.close", {{"path", old}, {"discard", true}});
      });
}

void choose_file(Desk& desk) {
  open_chooser(desk.window, "Open a file", [&desk](const QString& search) {
    std::vector<Choice> choices;
    for (const std::string& path : desk.bench.files()) {
      if (source_kind(path) != SourceKind::other && has_words(qt(path), search)) {
        choices.push_back({qt(file_name(path)), qt(path), icon_named(icon_of_file(path)),
                           [&desk, path] { open_file(desk, path); }});
      }
    }
    std::ranges::stable_partition(
        choices, [](const Choice& choice) { return choice.text.endsWith(".scene"); });
    return choices;
  });
}

bool has_steps(const Workbench& bench, std::string_view side) {
  if (bench.playing() || bench.stepped() || bench.broken()) {
    return false;
  }
  return bench.history()[side].as_number() > 0;
}

}  // namespace

void save_scene(Desk& desk) {
  const std::string path = desk.bench.document().path;
  const Result<Value> saved = desk.bench.call("scene.save", {}, "file_changed");
  if (saved) {
    desk.bench.say("Saved " + path);
  } else if (saved.error().code == "file_changed") {
    ask(desk.window, "The file has changed on disk",
        qt(path) +
            " was changed by another program. If you replace it, that version is kept as a backup.",
        {{"Replace It", [&desk] { return call_for_dialog(desk, "scene.save", {{"force", true}}); }},
         {"Save As", [&desk] { return save_scene_as(desk), Result<>(); }}});
  }
}

void close_scene(Desk& desk, const std::string& path) {
  const auto close = [&desk, path] {
    return call_for_dialog(desk, "scene.close", {{"path", path}, {"discard", true}});
  };
  if (!std::ranges::contains(unsaved_paths(desk.bench), path)) {
    std::ignore = close();  // The console has a failure.
    return;
  }
  ask(desk.window, "Save before closing?", qt(path) + " has changes that are not saved.",
      {{"Save", [&desk, path, close] { return save_scenes(desk, {&path, 1}).and_then(close); }},
       {"Discard", close}});
}

void confirm_leaving(Desk& desk, std::function<void()> leave) {
  const std::vector<std::string> paths = unsaved_paths(desk.bench);
  if (paths.empty()) {
    leave();
    return;
  }
  QString question = "These have changes that are not saved:\n";
  for (const std::string& path : paths) {
    question += '\n' + qt(path);
  }
  ask(desk.window, "Save before closing?", question,
      {{"Save",
        [&desk, leave] { return save_scenes(desk, unsaved_paths(desk.bench)).transform(leave); }},
       {"Discard", [leave = std::move(leave)] { return leave(), Result<>(); }}});
}

void set_start_scene(Desk& desk, const std::string& path) {
  if (desk.bench.call("project.set", Value::object({{"start_scene", path}}))) {
    desk.bench.say("The game now starts with " + path);
  }
}

void add_scene_actions(Desk& desk) {
  Workbench& bench = desk.bench;
  Actions& actions = desk.actions;
  const auto loaded = [&bench] { return !bench.broken(); };
  const auto make_scene = [&desk](const std::string& path) {
    return call_for_dialog(desk, "file.write", {{"path", path}, {"json", *parse_json(new_scene)}})
        .and_then([&] { return call_for_dialog(desk, "scene.open", {{"path", path}}); });
  };
  actions.add({"scene.new", "New Scene", "file-plus", "Ctrl+N"}, [&desk, make_scene] {
    ask_for_new_file(desk, "New scene", "scenes/level.scene", make_scene);
  });
  actions.add({"scene.open", "Open", "folder-open", "Ctrl+O"}, [&desk] { choose_file(desk); });
  actions.add({"scene.save", "Save", "save", "Ctrl+S"}, [&desk] { save_scene(desk); }, loaded);
  actions.add(
      {"scene.save_as", "Save As", "", "Ctrl+Shift+S"}, [&desk] { save_scene_as(desk); }, loaded);
  actions.add(
      {"scene.save_all", "Save All", "", "Ctrl+Alt+S"},
      [&desk] { std::ignore = save_scenes(desk, unsaved_paths(desk.bench)); },
      [&bench] { return any_unsaved(bench); });
  actions.add({"scene.reload", "Reload from Disk", "refresh-cw"},
              [&bench] { bench.call_later("scene.load", {}); });
  actions.add(
      {"scene.close", "Close Scene", "x", "Ctrl+W"},
      [&desk] { close_scene(desk, std::string(desk.bench.document().path)); },
      [&bench] { return bench.scenes().size() > 1; });
  actions.add(
      {"scene.set_start", "Set as Start Scene", "flag"},
      [&desk] { set_start_scene(desk, std::string(desk.bench.document().path)); },
      [&bench] { return bench.document().path.ends_with(".scene"); });
  actions.add(
      {"edit.undo", "Undo", "undo-2", "Ctrl+Z"}, [&bench] { std::ignore = bench.call("undo"); },
      [&bench] { return has_steps(bench, "can_undo"); });
  actions.add(
      {"edit.redo", "Redo", "redo-2", "Ctrl+Shift+Z"},
      [&bench] { std::ignore = bench.call("redo"); },
      [&bench] { return has_steps(bench, "can_redo"); });
}

}  // namespace orrery::editor::detail
