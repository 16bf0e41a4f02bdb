#include <orrery/tools/editor/detail/forms/boxes.hpp>
#include <orrery/tools/editor/detail/forms/field_editor.hpp>
#include <orrery/tools/editor/detail/forms/form.hpp>
#include <orrery/tools/widgets/parts.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/widgets/theme.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/reflect/verbatim.hpp>
#include <orrery/world/sprites/tile_map.hpp>

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QList>
#include <QObject>
#include <QPushButton>
#include <QSizePolicy>
#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace orrery::editor::detail {
namespace {

FieldEditor boolean_editor(const Slot& slot) {
  auto* box = new QCheckBox;
  box->setAccessibleName(slot.name);
  box->setMinimumHeight(24);
  const auto shown = std::make_shared<Qt::CheckState>();
  QObject::connect(box, &QCheckBox::clicked, box, [=] {
    box->setCheckState(*shown);
    slot.set(*shown != Qt::Checked);
  });
  return {box, [=](std::span<const Value> values) {
            const Qt::CheckState first = values[0].as_boolean() ? Qt::Checked : Qt::Unchecked;
            *shown = common_value(values) != nullptr ? first : Qt::PartiallyChecked;
            box->setCheckState(*shown);
          }};
}

FieldEditor enumeration_editor(const Slot& slot) {
  QList<QString> choices;
  for (const std::string& name : slot.type.enumerators) {
    choices.append(in_words(name));
  }
  QComboBox* box = drop_down(slot.name, choices, [] {});
  box->setPlaceholderText("mixed");
  box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  const auto shown = std::make_shared<int>(-1);
  QObject::connect(box, &QComboBox::activated, box, [=](int index) {
    box->setCurrentIndex(*shown);
    slot.set(slot.type.enumerators[index]);
  });
  return {box, [=](std::span<const Value> values) {
            const Value* value = common_value(values);
            *shown = value != nullptr ? box->findText(in_words(value->as_string())) : -1;
            box->setCurrentIndex(*shown);
          }};
}

FieldEditor text_editor(const Slot& slot) {
  auto* box = new TextBox(slot.name, [slot](const QString& text) { slot.set(utf8(text)); });
  return {box, [box](std::span<const Value> values) {
            const Value* value = common_value(values);
            box->show_text(value != nullptr ? std::optional(qt(value->as_string())) : std::nullopt);
          }};
}

FieldEditor blob_editor() {
  QLabel* label = plain_label("Binary data", Shade::faint);
  return {label, [](std::span<const Value>) {}};
}

FieldEditor tiles_editor(const Slot& slot) {
  const auto show_tiles = [&desk = slot.desk] { desk.show_panel("Tiles"); };
  return {text_button("Paint in Tiles", show_tiles, "paintbrush"), [](std::span<const Value>) {}};
}

FieldEditor structure_editor(const Slot& slot) {
  auto* form = new Form(slot.desk, slot.type, slot.name,
                        [slot](const Field& field, const Change& change, std::string_view gesture) {
                          slot.commit(
                              [&](Value object) {
                                object.set(field.name, change(object[field.name]));
                                return object;
                              },
                              gesture);
                        });
  return {form, [form](std::span<const Value> values) { form->show_objects(values); }, true};
}

}  // namespace

FieldEditor make_editor(const Slot& slot) {
  switch (slot.type.kind) {
    case TypeKind::boolean:
      return boolean_editor(slot);
    case TypeKind::int32:
    case TypeKind::uint32:
    case TypeKind::float32:
    case TypeKind::float64:
      return number_editor(slot);
    // A double would drop their low bits.
    case TypeKind::int64:
    case TypeKind::uint64:
      return json_editor(slot);
    case TypeKind::vec2:
      return vector_editor(slot, 2);
    case TypeKind::vec3:
      return vector_editor(slot, 3);
    case TypeKind::vec4:
      return vector_editor(slot, 4);
    case TypeKind::quaternion:
      return rotation_editor(slot);
    case TypeKind::color:
      return color_editor(slot);
    case TypeKind::entity:
      return entity_editor(slot);
    case TypeKind::enumeration:
      return enumeration_editor(slot);
    case TypeKind::string:
      return text_editor(slot);
    case TypeKind::asset:
      return asset_editor(slot);
    case TypeKind::blob:
      return blob_editor();
    case TypeKind::value:
      return &slot.type == &type_of<Verbatim>() ? formula_editor(slot) : data_editor(slot);
    case TypeKind::array:
      return slot.type.element == &type_of<TileChunk>() ? tiles_editor(slot) : list_editor(slot);
    case TypeKind::optional:
      return optional_editor(slot);
    case TypeKind::structure:
      return structure_editor(slot);
  }
  ORRERY_UNREACHABLE("every kind has an editor");
}

const Value* common_value(std::span<const Value> values) {
  const bool same =
      std::ranges::all_of(values, [&](const Value& each) { return each == values[0]; });
  return same && !values.empty() ? values.data() : nullptr;
}

Value default_of(const Type& type) {
  return to_value(type, Object(type).data());
}

Value with_item(const Value& list, std::size_t index, const Change& change) {
  std::vector<Value> items(std::from_range, list.items());
  if (index < items.size()) {
    items[index] = change(items[index]);
  }
  return Value::array(std::move(items));
}

}  // namespace orrery::editor::detail
