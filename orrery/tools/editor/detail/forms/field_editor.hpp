#pragma once

#include <orrery/base/core/value.hpp>
#include <orrery/tools/editor/detail/panel.hpp>
#include <orrery/world/reflect/type.hpp>

#include <QString>
#include <QWidget>
#include <functional>
#include <span>
#include <string_view>

namespace orrery::editor::detail {

/// Gives the new value from the old. So a change to X leaves each of several entities its own Y.
using Change = std::function<Value(const Value&)>;
using Commit = std::function<void(const Change& change, std::string_view gesture)>;

/// The controls for one value of a reflected type. They hold nothing: an edit goes to `commit`, and
/// comes back through `show` if it was made.
struct FieldEditor {
  QWidget* widget = nullptr;
  /// With one value for each of the things that are edited together.
  std::function<void(std::span<const Value>)> show;
  bool wide = false;  ///< It goes under its label.
};

/// `field` has the range, the unit and the kind of asset, also for the items of a list.
struct Slot {
  Desk& desk;
  const Field& field;
  const Type& type;
  QString name;  ///< Accessible.
  Commit commit;

  void set(const Value& value, std::string_view gesture = {}) const {
    commit([value](const Value&) { return value; }, gesture);
  }
};

FieldEditor make_editor(const Slot& slot);

// By kind.
FieldEditor number_editor(const Slot& slot);
FieldEditor vector_editor(const Slot& slot, std::size_t count);
FieldEditor rotation_editor(const Slot& slot);
FieldEditor color_editor(const Slot& slot);
FieldEditor asset_editor(const Slot& slot);
FieldEditor entity_editor(const Slot& slot);
FieldEditor list_editor(const Slot& slot);
FieldEditor optional_editor(const Slot& slot);
FieldEditor data_editor(const Slot& slot);
FieldEditor json_editor(const Slot& slot);
/// Likewise, but what is not JSON is text, and so needs no quotes.
FieldEditor formula_editor(const Slot& slot);

/// Null if they differ.
const Value* common_value(std::span<const Value> values);
Value default_of(const Type& type);
/// `list` with one item changed. One that it lacks is left out.
Value with_item(const Value& list, std::size_t index, const Change& change);

}  // namespace orrery::editor::detail
