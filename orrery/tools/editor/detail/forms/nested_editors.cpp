#include <orrery/base/core/entity.hpp>
#include <orrery/base/core/function_ref.hpp>
#include <orrery/base/core/result.hpp>
#include <orrery/base/core/shared.hpp>
#include <orrery/base/core/value.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/tools/editor/detail/forms/boxes.hpp>
#include <orrery/tools/editor/detail/forms/field_editor.hpp>
#include <orrery/tools/widgets/dialogs.hpp>
#include <orrery/tools/widgets/parts.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/widgets/theme.hpp>
#include <orrery/tools/workbench/requests.hpp>
#include <orrery/world/reflect/describe.hpp>
#include <orrery/world/reflect/type.hpp>

#include <QCheckBox>
#include <QGridLayout>
#include <QLabel>
#include <QLayoutItem>
#include <QObject>
#include <QString>
#include <QToolButton>
#include <QWidget>
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Editors whose parts come and go with the value: lists, optionals and free data.

namespace orrery::editor::detail {
namespace {

/// Past this many items or members, a value is one line of JSON.
constexpr std::size_t most_rows = 32;

/// Rows that are made again whenever the shape of the value changes.
class Rows final : public QWidget {
 public:
  using Show = std::function<void(std::span<const Value>)>;

  Rows() : grid_(new QGridLayout(this)) {
    grid_->setContentsMargins({});
    grid_->setSpacing(3);
    grid_->setColumnStretch(1, 1);
  }

  void show_values(std::span<const Value> values, const Value& shape, FunctionRef<void()> build) {
    if (shape != shape_) {
      shape_ = shape;
      shows_.clear();
      while (const std::unique_ptr<QLayoutItem> item{grid_->takeAt(0)}) {
        item->widget()->hide();
        item->widget()->deleteLater();
      }
      build();
    }
    for (const Show& show : shows_) {
      show(values);
    }
  }

  void add(const QString& label, QWidget* editor, QWidget* button, Show show) {
    const auto row = static_cast<int>(shows_.size());
    QLabel* title = plain_label(label, Shade::faint);
    title->setMinimumHeight(24);
    title->setMaximumWidth(96);
    grid_->addWidget(title, row, 0, Qt::AlignTop);
    grid_->addWidget(editor, row, 1, 1, button != nullptr ? 1 : 2);
    if (button != nullptr) {
      grid_->addWidget(button, row, 2, Qt::AlignTop);
    }
    shows_.push_back(std::move(show));
  }

  void add_last(QWidget* widget) {
    grid_->addWidget(widget, static_cast<int>(shows_.size()), 0, 1, 3);
  }

 private:
  QGridLayout* grid_;
  Value shape_ = "none yet";
  std::vector<Show> shows_;
};

QWidget* adder(const QString& name, std::function<void()> pressed) {
  QToolButton* button = icon_button("plus", "Add to " + name, std::move(pressed));
  button->setText("Add");
  button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  return row_of({button, nullptr});
}

void add_item_row(Rows& rows, const Slot& slot, std::size_t index) {
  const QString name = QString("%1 %2").arg(slot.name).arg(index + 1);
  const FieldEditor editor = make_editor(
      {slot.desk, slot.field, *slot.type.element, name,
       [=](const Change& change, std::string_view gesture) {
         slot.commit([&](const Value& old) { return with_item(old, index, change); }, gesture);
       }});
  const auto without = [index](const Value& old) {
    std::vector<Value> items(std::from_range, old.items());
    if (index < items.size()) {
      items.erase(items.begin() + static_cast<std::ptrdiff_t>(index));
    }
    return Value::array(std::move(items));
  };
  rows.add(QString::number(index + 1), editor.widget,
           icon_button("x", "Remove " + name, [=] { slot.commit(without, {}); }),
           [=](std::span<const Value> lists) {
             std::vector<Value> items;
             for (const Value& list : lists) {
               items.push_back(list.items()[index]);
             }
             editor.show(items);
           });
}

/// The type whose editor suits a piece of free data, or null.
const Type* type_like(const Value& value) {
  if (value.is_boolean()) {
    return &type_of<bool>();
  }
  if (value.is_number() && std::abs(value.as_number()) < 1e15) {
    return &type_of<double>();
  }
  if (value.is_string()) {
    return &type_of<SharedString>();
  }
  return value.is_entity() ? &type_of<Entity>() : nullptr;
}

void add_member_row(Rows& rows, const Slot& slot, const std::string& key, const Value& sample) {
  const Type* type = type_like(sample);
  const bool whole = sample.kind() == Value::Kind::integer;
  const Slot member{slot.desk, slot.field, type != nullptr ? *type : slot.type,
                    slot.name + ' ' + qt(key), [=](const Change& change, std::string_view gesture) {
                      slot.commit(
                          [&](const Value& old) {
                            // Scripts tell 3 from 3.0, so an integer stays one if it can.
                            const Value value = change(old[key]);
                            const std::optional<std::int64_t> integer = value.to_integer();
                            return with_member(old, std::array<std::string_view, 1>{key},
                                               whole && integer ? Value(*integer) : value);
                          },
                          gesture);
                    }};
  const FieldEditor editor = type != nullptr ? make_editor(member) : json_editor(member);
  const auto without = [key](Value old) {
    if (old.is_object()) {
      old.erase(key);
    }
    return old;
  };
  rows.add(qt(key), editor.widget,
           icon_button("x", "Remove " + member.name, [=] { slot.commit(without, {}); }),
           [=](std::span<const Value> objects) {
             std::vector<Value> values;
             for (const Value& object : objects) {
               values.push_back(object[key]);
             }
             editor.show(values);
           });
}

void ask_for_member(const Slot& slot) {
  ask_for_text(slot.desk.window, "Add to " + slot.name, "Name and value, such as speed = 2.5", "",
               [slot](const std::string& typed) -> Result<> {
                 const std::string key = utf8(qt(typed).section('=', 0, 0).trimmed());
                 const std::string text = utf8(qt(typed).section('=', 1).trimmed());
                 if (key.empty() || text.empty()) {
                   return fail("missing_field", "it needs a name, an equals sign and a value");
                 }
                 const Value value = parse_json(text).value_or(Value(text));
                 slot.commit(
                     [&](const Value& old) {
                       return with_member(old, std::array<std::string_view, 1>{key}, value);
                     },
                     {});
                 return {};
               });
}

void add_json_row(Rows& rows, const Slot& slot) {
  const FieldEditor editor = json_editor(slot);
  rows.add({}, editor.widget, nullptr, editor.show);
}

}  // namespace

FieldEditor json_editor(const Slot& slot) {
  auto* box = new TextBox(slot.name, [slot](const QString& text) {
    if (const Result<Value> value = parse_json(utf8(text))) {
      slot.set(*value);
    } else {
      slot.desk.bench.report(fail(value.error()).within(utf8(slot.name)).error());
    }
  });
  box->setFont(code_font());
  return {box, [box](std::span<const Value> values) {
            const Value* value = common_value(values);
            box->show_text(value != nullptr ? std::optional(qt(write_json(*value))) : std::nullopt);
          }};
}

FieldEditor formula_editor(const Slot& slot) {
  auto* box = new TextBox(slot.name, [slot](const QString& text) {
    slot.set(text.trimmed().isEmpty() ? Value()
                                      : parse_json(utf8(text)).value_or(Value(utf8(text))));
  });
  box->setFont(code_font());
  return {box, [box](std::span<const Value> values) {
            const Value* value = common_value(values);
            const auto text = [&] {
              const bool bare =
                  value->is_null() || (value->is_string() && !parse_json(value->as_string()));
              return bare ? qt(value->as_string()) : qt(write_json(*value));
            };
            box->show_text(value != nullptr ? std::optional(text()) : std::nullopt);
          }};
}

FieldEditor list_editor(const Slot& slot) {
  auto* rows = new Rows;
  const auto show = [=](std::span<const Value> lists) {
    const std::size_t count = lists[0].items().size();
    const bool as_rows = count <= most_rows && std::ranges::all_of(lists, [&](const Value& list) {
                           return list.items().size() == count;
                         });
    rows->show_values(lists, as_rows ? Value(count) : Value(), [&] {
      if (!as_rows) {
        add_json_row(*rows, slot);
        return;
      }
      for (std::size_t index = 0; index < count; ++index) {
        add_item_row(*rows, slot, index);
      }
      // A copy of the last is more often valid than a default is.
      const auto longer = [slot](const Value& old) {
        std::vector<Value> items(std::from_range, old.items());
        items.push_back(items.empty() ? default_of(*slot.type.element) : Value(items.back()));
        return Value::array(std::move(items));
      };
      rows->add_last(adder(slot.name, [=] { slot.commit(longer, {}); }));
    });
  };
  return {rows, show, slot.type.element->kind == TypeKind::structure};
}

FieldEditor optional_editor(const Slot& slot) {
  const FieldEditor inner =
      make_editor({slot.desk, slot.field, *slot.type.element, slot.name, slot.commit});
  auto* given = new QCheckBox;
  given->setAccessibleName("Set " + slot.name);
  const Value fallback = default_of(*slot.type.element);
  QObject::connect(given, &QCheckBox::clicked, given, [=](bool on) {
    given->setChecked(!on);
    slot.set(on ? fallback : Value());
  });
  return {row_of({given, inner.widget}),
          [=](std::span<const Value> values) {
            const bool has = std::ranges::none_of(values, &Value::is_null);
            given->setChecked(has);
            inner.widget->setEnabled(has);
            inner.show(has ? values : std::span(&fallback, 1));
          },
          inner.wide};
}

FieldEditor data_editor(const Slot& slot) {
  auto* rows = new Rows;
  const auto show = [=](std::span<const Value> values) {
    const Value& first = values[0];
    const bool as_rows =
        (first.is_object() || first.is_null()) && first.members().size() <= most_rows;
    Value shape = as_rows ? Value::object() : Value();
    for (const auto& [key, value] : as_rows ? first.members() : std::span<const Member>()) {
      shape.set(key.view(), static_cast<int>(value.kind()));
    }
    rows->show_values(values, shape, [&] {
      if (!as_rows) {
        add_json_row(*rows, slot);
        return;
      }
      for (const auto& [key, value] : first.members()) {
        add_member_row(*rows, slot, std::string(key.view()), value);
      }
      rows->add_last(adder(slot.name, [slot] { ask_for_member(slot); }));
    });
  };
  return {rows, show, true};
}

}  // namespace orrery::editor::detail
