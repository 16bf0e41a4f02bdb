#include <orrery/base/core/entity.hpp>
#include <orrery/base/core/value.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/sim/script/script.hpp>
#include <orrery/tools/editor/detail/chooser.hpp>
#include <orrery/tools/editor/detail/commands/commands.hpp>
#include <orrery/tools/editor/detail/forms/boxes.hpp>
#include <orrery/tools/editor/detail/forms/field_editor.hpp>
#include <orrery/tools/widgets/parts.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/widgets/theme.hpp>
#include <orrery/tools/workbench/guides.hpp>
#include <orrery/world/assets/builtin.hpp>
#include <orrery/world/assets/source_kind.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/world_view.hpp>
#include <orrery/world/reflect/asset_ref.hpp>
#include <orrery/world/reflect/type.hpp>

#include <QLayout>
#include <QObject>
#include <QPushButton>
#include <QSizePolicy>
#include <QString>
#include <QToolButton>
#include <QWidget>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace orrery::editor::detail {
namespace {

bool suits(const Field& field, std::string_view path) {
  const SourceKind kind = source_kind(path);
  if (&field == type_of<Script>().find_field("source")) {
    return kind == SourceKind::script;
  }
  switch (field.asset_kind) {
    case AssetKind::model:
    case AssetKind::mesh:
      return kind == SourceKind::model;
    case AssetKind::geometry:
      return kind == SourceKind::model || kind == SourceKind::texture;
    case AssetKind::picture:
      return kind == SourceKind::texture;
    case AssetKind::text:
      break;
  }
  // Its description names the kinds of text that it takes: "A .prefab or .scene file".
  const std::string extension = file_extension(path);
  return !field.doc.contains(" .") || (!extension.empty() && field.doc.contains(' ' + extension));
}

std::vector<Choice> find_assets(const Slot& slot, const QString& search) {
  std::vector<Choice> choices;
  const auto offer = [&](const QString& text, const std::string& path, std::string_view icon) {
    if (choices.size() < most_choices && has_words(text + ' ' + qt(path), search)) {
      choices.push_back({text, qt(path), icon_named(icon), [slot, path] { slot.set(path); }});
    }
  };
  if (slot.field.asset_kind == AssetKind::mesh) {
    for (const std::string_view name : builtin_mesh_names()) {
      offer(in_words(name.substr(builtin_prefix.size())), std::string(name), "shapes");
    }
  }
  for (const std::string& path : slot.desk.bench.files()) {
    if (suits(slot.field, path)) {
      offer(qt(file_name(path)), path, icon_of_file(path));
    }
  }
  offer("None", "", "x");
  return choices;
}

}  // namespace

FieldEditor asset_editor(const Slot& slot) {
  auto* box =
      new TextBox(slot.name, [slot](const QString& text) { slot.set(utf8(text.trimmed())); });
  box->take_assets();
  QToolButton* choose = icon_button("chevron-down", "Choose " + slot.name, [=] {
    open_chooser(*box, "Search assets",
                 [slot](const QString& search) { return find_assets(slot, search); });
  });
  QToolButton* open = icon_button("external-link", "Open " + slot.name, [=] {
    open_file(slot.desk, utf8(box->text().section('#', 0, 0)));
  });
  QWidget* row = row_of({box, choose, open});
  row->layout()->setSpacing(0);
  return {row, [=](std::span<const Value> values) {
            const Value* value = common_value(values);
            const QString path = value != nullptr ? qt(value->as_string()) : QString();
            box->show_text(value != nullptr ? std::optional(path) : std::nullopt);
            box->setToolTip(as_tip(path));
            open->setHidden(path.isEmpty() || path.startsWith("builtin:"));
          }};
}

FieldEditor entity_editor(const Slot& slot) {
  QPushButton* button = text_button({}, [] {});
  button->setAccessibleName(slot.name);
  button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  button->setFixedHeight(24);
  QObject::connect(button, &QPushButton::clicked, button, [=] {
    open_chooser(*button, "Search entities", [slot](const QString& search) {
      return entity_choices(slot.desk.bench.world(), search,
                            [&](Entity entity) { return [slot, entity] { slot.set(entity); }; });
    });
  });
  return {button, [=](std::span<const Value> values) {
            const WorldView& world = slot.desk.bench.world();
            const Entity entity =
                values[0].is_null() ? Entity() : find_entity(world, values[0]).value_or(Entity());
            const std::string title = entity ? title_of(world, entity) : "None";
            button->setText(common_value(values) != nullptr ? as_caption(title) : "mixed");
            button->setIcon(icon_named(entity ? icon_of(world, entity) : ""));
          }};
}

}  // namespace orrery::editor::detail
