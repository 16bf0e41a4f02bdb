#include <orrery/base/core/entity.hpp>
#include <orrery/tools/editor/detail/actions.hpp>
#include <orrery/tools/editor/detail/commands/commands.hpp>
#include <orrery/tools/editor/detail/panel.hpp>
#include <orrery/tools/widgets/dialogs.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/workbench/guides.hpp>
#include <orrery/tools/workbench/requests.hpp>
#include <orrery/tools/workbench/workbench.hpp>
#include <orrery/world/scene/overrides.hpp>
#include <orrery/world/scene/prefab.hpp>

#include <QRegularExpression>
#include <QString>
#include <string>
#include <string_view>

namespace orrery::editor::detail {
namespace {

/// The instance that the selection is, or is part of.
Entity chosen_instance(const Workbench& bench) {
  const Entity chosen = bench.selection().primary();
  return chosen ? origin_of(bench.world(), chosen).owner : Entity();
}

std::string prefab_path(const Workbench& bench) {
  const auto* prefab = bench.world().get<Prefab>(chosen_instance(bench));
  return prefab != nullptr ? std::string(prefab->source.path.view()) : std::string();
}

void ask_to_apply(Desk& desk) {
  ask(desk.window, "Apply the overrides?",
      qt(prefab_path(desk.bench)) +
          " will change, and with it every instance. Undo does not reach the file, but a "
          "backup of it is kept.",
      {{"Apply", [&desk, instance = chosen_instance(desk.bench)] {
          return call_for_dialog(desk, "prefab.apply", {{"entity", instance}});
        }}});
}

void ask_to_save_prefab(Desk& desk) {
  const Entity entity = desk.bench.selection().primary();
  const QString stem =
      qt(title_of(desk.bench.world(), entity)).toLower().replace(QRegularExpression("\\W+"), "_");
  ask_for_new_file(desk, "Save as a prefab", "prefabs/" + utf8(stem) + ".prefab",
                   [&desk, entity](const std::string& path) {
                     return call_for_dialog(desk, "prefab.save",
                                            {{"entity", entity}, {"path", path}});
                   });
}

}  // namespace

void add_prefab_actions(Desk& desk) {
  Workbench& bench = desk.bench;
  Actions& actions = desk.actions;
  const auto of_prefab = [&bench] { return !bench.playing() && !prefab_path(bench).empty(); };
  const auto on_instance = [&bench](std::string_view label, std::string_view method) {
    return [&bench, label, method] {
      bench.edit(label, {request(method, {{"entity", chosen_instance(bench)}})});
    };
  };
  actions.add(
      {"prefab.save", "Save as Prefab", "package-plus"}, [&desk] { ask_to_save_prefab(desk); },
      [&bench] { return !bench.playing() && bench.selection().entities().size() == 1; });
  actions.add(
      {"prefab.open", "Open Prefab", "external-link"},
      [&desk] { open_file(desk, prefab_path(desk.bench)); }, of_prefab);
  actions.add(
      {"prefab.apply", "Apply Overrides", "check"}, [&desk] { ask_to_apply(desk); }, of_prefab);
  actions.add({"prefab.revert", "Revert Overrides", "undo-2"},
              on_instance("Revert overrides", "prefab.revert"), of_prefab);
  actions.add({"prefab.unpack", "Unpack", "package-open"}, on_instance("Unpack", "prefab.unpack"),
              [&bench] { return static_cast<bool>(chosen_instance(bench)); });
}

}  // namespace orrery::editor::detail
