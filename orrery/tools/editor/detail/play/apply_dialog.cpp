#include <orrery/base/core/entity.hpp>
#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/tools/editor/detail/play/apply_dialog.hpp>
#include <orrery/tools/widgets/dialogs.hpp>
#include <orrery/tools/widgets/parts.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/widgets/theme.hpp>
#include <orrery/tools/workbench/run.hpp>
#include <orrery/tools/workbench/runtime_changes.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/ecs/world_view.hpp>

#include <QLabel>
#include <QList>
#include <QPushButton>
#include <QString>
#include <QTreeWidget>
#include <QTreeWidgetItem>
#include <algorithm>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace orrery::editor::detail {
namespace {

using ChangeKind = RuntimeChange::Kind;

QString subject_of(const RuntimeChange& change) {
  switch (change.kind) {
    case ChangeKind::spawned:
      return "Spawned";
    case ChangeKind::despawned:
      return "Despawned";
    case ChangeKind::renamed:
      return "Name";
    case ChangeKind::reparented:
      return "Parent";
    case ChangeKind::component:
      return qt(change.component) + (change.after.is_null() ? " removed" : " added");
    case ChangeKind::field:
      break;
  }
  return qt(change.component + '.' + change.field + (change.key.empty() ? "" : '.' + change.key));
}

/// A change names an entity by its id, which tells a person nothing.
using NamesById = std::map<std::string_view, std::string_view>;

NamesById names_by_id(const Snapshot& world) {
  NamesById names;
  Query<const Identity>(world).each([&](Entity, const Identity& identity) {
    if (!identity.id.empty() && !identity.name.empty()) {
      names.emplace(identity.id.view(), identity.name.view());
    }
  });
  return names;
}

QString brief(const Value& value, const NamesById& names) {
  const Value& id = value["$entity"].is_string() ? value["$entity"] : value;
  if (const auto named = names.find(id.as_string()); named != names.end()) {
    return qt(named->second);
  }
  if (value.kind() == Value::Kind::number) {
    return QString::number(value.as_number(), 'g', 4);
  }
  if (!value.is_array() || value.items().size() > 4) {
    return value.is_null() ? QString() : qt(write_json(value)).left(200);
  }
  QList<QString> items;
  for (const Value& item : value.items()) {
    items.append(brief(item, names));
  }
  return '[' + items.join(", ") + ']';
}

bool was_touched(const Run& run, const RuntimeChange& change) {
  return run.touched.contains(
      {std::string(change.id.view()),
       change.field.empty() ? change.component : change.component + '.' + change.field});
}

}  // namespace

void offer_runtime_changes(Desk& desk) {
  const Run& run = *desk.bench.run();
  const Snapshot played = run.world();
  const std::vector<RuntimeChange> changes = runtime_changes(run.start().world, played);
  if (changes.empty()) {
    ask(desk.window, "Apply Runtime Changes",
        "The game's world is as the scene was when it started.", {});
    return;
  }
  QTreeWidget* tree = tree_list("Runtime changes", {"Change", "In the scene", "In the game"});
  tree->setRootIsDecorated(true);
  tree->setMinimumSize(720, 340);
  tree->setColumnWidth(0, 280);
  tree->setColumnWidth(1, 200);
  NamesById names = names_by_id(played);
  names.merge(names_by_id(run.start().world));
  std::vector<QTreeWidgetItem*> rows;
  QList<QTreeWidgetItem*> groups;
  for (const RuntimeChange& change : changes) {
    if (rows.empty() || change.id != changes[rows.size() - 1].id) {
      groups.append(new QTreeWidgetItem(
          QList{qt(change.name.empty() ? change.id.view() : change.name.view())}));
      groups.back()->setFlags(groups.back()->flags() | Qt::ItemIsAutoTristate);
    }
    rows.push_back(new QTreeWidgetItem(
        groups.back(),
        {subject_of(change), brief(change.before, names), brief(change.after, names)}));
    rows.back()->setForeground(1, shade(Shade::faint));
    rows.back()->setCheckState(0, was_touched(run, change) ? Qt::Checked : Qt::Unchecked);
  }
  std::ranges::stable_partition(
      groups, [](const QTreeWidgetItem* group) { return group->checkState(0) != Qt::Unchecked; });
  tree->addTopLevelItems(groups);
  tree->expandAll();

  const auto tick_all = [rows](Qt::CheckState state) {
    return [rows, state] {
      std::ranges::for_each(rows, [&](QTreeWidgetItem* row) { row->setCheckState(0, state); });
    };
  };
  const auto apply = [=, &bench = desk.bench, scene = run.start().path]() -> Result<> {
    std::vector<RuntimeChange> chosen;
    for (std::size_t index = 0; index < rows.size(); ++index) {
      if (rows[index]->checkState(0) == Qt::Checked) {
        chosen.push_back(changes[index]);
      }
    }
    if (chosen.empty() || bench.document().path != scene) {
      return fail("nothing_to_do", "{}",
                  chosen.empty() ? "nothing is ticked" : "another scene is open now");
    }
    ORRERY_TRY(bench.call("transaction",
                          Value::object({{"commands", Value::array(commands_for(
                                                          chosen, bench.document().world, played))},
                                         {"label", "Apply Runtime Changes"}})));
    return {};
  };
  open_dialog(
      desk.window, "Apply Runtime Changes",
      column_of({row_of({plain_label("Only what is ticked reaches the scene.", Shade::faint),
                         nullptr, text_button("All", tick_all(Qt::Checked)),
                         text_button("None", tick_all(Qt::Unchecked))}),
                 tree},
                0, 8),
      {{"Apply", apply}});
  tree->setFocus();
}

}  // namespace orrery::editor::detail
