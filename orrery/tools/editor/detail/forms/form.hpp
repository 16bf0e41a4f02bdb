#pragma once

#include <orrery/base/core/value.hpp>
#include <orrery/tools/editor/detail/forms/field_editor.hpp>
#include <orrery/tools/editor/detail/panel.hpp>
#include <orrery/world/reflect/type.hpp>

#include <QGridLayout>
#include <QLabel>
#include <QString>
#include <QToolButton>
#include <QWidget>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

namespace orrery::editor::detail {

/// A labelled editor for each field of a reflected struct.
class Form final : public QWidget {
 public:
  using CommitField = std::function<void(const Field&, const Change&, std::string_view gesture)>;

  /// `name` starts the accessible name of each editor. The fields in `left_out` get none.
  Form(Desk& desk, const Type& type, const QString& name, CommitField commit,
       std::initializer_list<std::string_view> left_out = {});

  /// One or more, as to_value has them.
  void show_objects(std::span<const Value> objects);
  void show_object(const Value& object) { show_objects({&object, 1}); }
  /// What a prefab gives, or null. A field that differs from it is marked, and can go back to it.
  void set_inherited(Value object) { inherited_ = std::move(object); }

 private:
  struct Row {
    const Field* field = nullptr;
    QLabel* label = nullptr;
    QToolButton* revert = nullptr;
    FieldEditor editor;
    std::vector<Value> shown;
  };

  void add_row(Desk& desk, const Field& field, const QString& name);

  CommitField commit_;
  QGridLayout* grid_;
  const Field* choice_ = nullptr;  ///< What Field::only_for goes by.
  Value defaults_;
  Value inherited_;
  std::vector<Row> rows_;
};

/// A heading that folds away what is under it.
class Section final : public QWidget {
 public:
  /// `button` goes at the right of the heading, and may be null.
  Section(const QString& title, std::string_view icon, QWidget* body, QWidget* button = nullptr);
};

}  // namespace orrery::editor::detail
