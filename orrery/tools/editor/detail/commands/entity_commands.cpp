#include <orrery/base/core/entity.hpp>
#include <orrery/base/core/result.hpp>
#include <orrery/base/core/text.hpp>
#include <orrery/base/core/value.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/base/log/log.hpp>
#include <orrery/base/math/vector.hpp>
#include <orrery/tools/editor/detail/actions.hpp>
#include <orrery/tools/editor/detail/chooser.hpp>
#include <orrery/tools/editor/detail/commands/commands.hpp>
#include <orrery/tools/editor/detail/panel.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/widgets/theme.hpp>
#include <orrery/tools/workbench/guides.hpp>
#include <orrery/tools/workbench/requests.hpp>
#include <orrery/tools/workbench/workbench.hpp>
#include <orrery/world/gui/widget.hpp>
#include <orrery/world/scene/copying.hpp>
#include <orrery/world/scene/hierarchy.hpp>

#include <QApplication>
#include <QClipboard>
#include <QMenu>
#include <QRegularExpression>
#include <QString>
#include <cmath>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace orrery::editor::detail {
namespace {

std::vector<Entity> chosen_roots(const Workbench& bench) {
  return topmost_of(bench.world(), bench.selection().entities());
}

void create_from(Desk& desk, const Recipe& recipe, bool as_child) {
  Workbench& bench = desk.bench;
  Entity parent = as_child ? bench.selection().primary() : Entity();
  // A widget goes into the nearest that lines up its children, or else the nearest canvas.
  for (Entity near = bench.selection().primary(); recipe.group == widget_group && !parent && near;
       near = parent_of(bench.world(), near)) {
    parent = bench.world().has<UiFlex>(near) || bench.world().has<UiCanvas>(near) ? near : Entity();
  }
  bench.edit_and_select(
      format_text("Create {}", recipe.name),
      {spawn_request(bench.world(), recipe, {parent, parent ? Vec3() : desk.spawn_point()})});
}

void choose_recipe(Desk& desk) {
  open_chooser(desk.window, "Create", [&desk](const QString& search) {
    std::vector<Choice> choices;
    for (const Recipe& recipe : recipes()) {
      if (has_words(qt(recipe.name) + ' ' + qt(recipe.group), search)) {
        choices.push_back({qt(recipe.name), qt(recipe.group), icon_named(recipe.icon),
                           [&desk, &recipe] { create_from(desk, recipe, false); }});
      }
    }
    return choices;
  });
}

void despawn(Workbench& bench, std::span<const Entity> entities) {
  std::vector<Value> commands;
  for (const Entity entity : entities) {
    commands.push_back(request("entity.despawn", {{"entity", entity}}));
  }
  bench.edit("Delete", std::move(commands));
}

/// The chosen parts of a Shape, if there are any.
void delete_chosen(Desk& desk) {
  if (desk.shape_editing.has_chosen()) {
    std::ignore = desk.actions.trigger("shape.delete");
  } else {
    despawn(desk.bench, chosen_roots(desk.bench));
  }
}

/// The clipboard gets a scene's JSON, which other editors and people can read.
void copy_chosen(Workbench& bench, bool cuts) {
  const std::vector<Entity> roots = chosen_roots(bench);
  bench.call_shown("entity.copy", Value::object({{"entities", entity_list(roots)}}),
                   [&bench, roots, cuts](const Result<Value>& copied) {
                     if (copied) {
                       QApplication::clipboard()->setText(qt(write_json((*copied)["scene"])));
                       despawn(bench, cuts ? roots : std::span<const Entity>());
                     }
                   });
}

void paste_beside(Workbench& bench) {
  const Value scene = parse_json(utf8(QApplication::clipboard()->text())).value_or(Value());
  if (!scene["entities"].is_array()) {
    bench.report(
        fail("wrong_kind", "the clipboard has no entities").hint("Copy some first.").error(),
        Severity::warning);
    return;
  }
  const Entity parent = parent_of(bench.world(), bench.selection().primary());
  bench.edit_and_select("Paste", {request("entity.paste", {{"scene", scene}, {"parent", parent}})});
}

/// What dragging in the hierarchy does, for the keyboard.
void choose_parent(Desk& desk) {
  Workbench& bench = desk.bench;
  const auto under = [&bench](Entity parent) {
    return [&bench, parent] {
      std::vector<Value> commands;
      for (const Entity entity : chosen_roots(bench)) {
        commands.push_back(request("entity.reparent",
                                   {{"entity", entity}, {"parent", parent}, {"keep_place", true}}));
      }
      bench.edit("Reparent", std::move(commands));
    };
  };
  open_chooser(desk.window, "Move under", [&bench, under](const QString& search) {
    std::vector<Choice> choices = entity_choices(bench.world(), search, under);
    choices.back().text = "No parent";
    return choices;
  });
}

void add_new_script(Desk& desk) {
  Workbench& bench = desk.bench;
  const Entity target = bench.selection().primary();
  const QString stem =
      qt(title_of(bench.world(), target)).toLower().replace(QRegularExpression("\\W+"), "_");
  ask_for_new_script(
      desk, "scripts/" + utf8(stem) + ".lua",
      [&bench, target](const std::string& path) { place_asset(bench, path, {.target = target}); });
}

}  // namespace

Vec3 tidy_position(Vec3 position) {
  const auto tidy = [](float metres) { return (std::round(metres * 100) / 100) + 0.0F; };
  return {tidy(position.x), tidy(position.y), tidy(position.z)};
}

void place_asset(Workbench& bench, std::string_view path, const Placing& placing) {
  if (const Result<Value> command = drop_request(bench.world(), path, placing)) {
    bench.edit_and_select(format_text("Add {}", file_name(path)), {*command});
  } else {
    bench.report(command.error(), Severity::warning);
  }
}

void fill_create_menu(Desk& desk, QMenu& menu, bool as_child) {
  std::map<std::string_view, QMenu*> groups{{"", &menu}};
  for (const Recipe& recipe : recipes()) {
    QMenu*& group = groups[recipe.group];
    if (group == nullptr) {
      group = menu.addMenu(icon_named(recipe.icon), qt(recipe.group));
      group->setAccessibleName(qt(recipe.group));
    }
    group->addAction(icon_named(recipe.icon), qt(recipe.name), &menu,
                     [&desk, &recipe, as_child] { create_from(desk, recipe, as_child); });
  }
}

void add_entity_actions(Desk& desk) {
  Workbench& bench = desk.bench;
  Actions& actions = desk.actions;
  const auto some = [&bench] { return !bench.selection().entities().empty(); };
  const auto duplicate = [&bench] {
    bench.edit_and_select("Duplicate", {request("entity.duplicate",
                                                {{"entities", entity_list(chosen_roots(bench))}})});
  };
  actions.add({"entity.create", "Create", "plus", "Ctrl+Shift+N"},
              [&desk] { choose_recipe(desk); });
  actions.add({"entity.duplicate", "Duplicate", "copy-plus", "Ctrl+D"}, duplicate, some);
  actions.add(
      {"entity.cut", "Cut", "scissors", "Ctrl+X"}, [&bench] { copy_chosen(bench, true); }, some);
  actions.add(
      {"entity.copy", "Copy", "copy", "Ctrl+C"}, [&bench] { copy_chosen(bench, false); }, some);
  actions.add({"entity.paste", "Paste", "clipboard-paste", "Ctrl+V"},
              [&bench] { paste_beside(bench); });
  actions.add(
      {"entity.delete", "Delete", "trash-2", "Del"}, [&desk] { delete_chosen(desk); }, some);
  actions.add(
      {"entity.reparent", "Move Under", "corner-down-right", "Ctrl+Shift+M"},
      [&desk] { choose_parent(desk); }, some);
  actions.add(
      {"entity.add_script", "Add New Script", "file-code"}, [&desk] { add_new_script(desk); },
      [&bench] { return bench.selection().entities().size() == 1; });
  actions.add(
      {"entity.deselect", "Select Nothing", "", "Ctrl+Shift+D"}, [&bench] { bench.select({}); },
      some);
}

}  // namespace orrery::editor::detail
