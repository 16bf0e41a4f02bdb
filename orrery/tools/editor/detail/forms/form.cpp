#include <orrery/tools/editor/detail/forms/form.hpp>
#include <orrery/tools/widgets/parts.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/widgets/theme.hpp>

#include <QAbstractButton>
#include <QHBoxLayout>
#include <QMenu>
#include <QPaintEvent>
#include <QPainter>
#include <QPalette>
#include <QRegularExpression>
#include <QSize>
#include <QVBoxLayout>
#include <algorithm>
#include <string>

namespace orrery::editor::detail {
namespace {

constexpr int label_width = 104;

QString label_of(const Field& field) {
  const TypeKind kind = field.type->kind;
  const bool is_vector = kind == TypeKind::vec2 || kind == TypeKind::vec3 || kind == TypeKind::vec4;
  const QString unit = qt(field.unit).replace(QRegularExpression("^rad(ians)?"), "°");
  return in_words(field.name) + (is_vector && !unit.isEmpty() ? " (" + unit + ')' : "");
}

class Heading final : public QAbstractButton {
 public:
  explicit Heading(std::string_view icon) : icon_(icon) {}

 private:
  [[nodiscard]] QSize sizeHint() const override { return {100, 28}; }

  void paintEvent(QPaintEvent*) override {
    QPainter painter(this);
    painter.fillRect(rect(), shade(hasFocus() ? Shade::selection : Shade::raised));
    paint_icon(painter, {6, 7, 14, 14}, isChecked() ? "chevron-down" : "chevron-right",
               shade(Shade::faint));
    paint_icon(painter, {25, 6, 16, 16}, icon_, shade(Shade::accent));
    painter.setFont(strong_font());
    painter.setPen(shade(Shade::text));
    painter.drawText(rect().adjusted(48, 0, 0, 0), Qt::AlignVCenter, accessibleName());
  }

  std::string icon_;
};

}  // namespace

Form::Form(Desk& desk, const Type& type, const QString& name, CommitField commit,
           std::initializer_list<std::string_view> left_out)
    : commit_(std::move(commit)), grid_(new QGridLayout(this)), defaults_(default_of(type)) {
  grid_->setContentsMargins({});
  grid_->setSpacing(4);
  grid_->setColumnStretch(1, 1);
  for (const Field& field : type.fields) {
    if (choice_ == nullptr && field.type->kind == TypeKind::enumeration) {
      choice_ = &field;
    }
    if (!std::ranges::contains(left_out, field.name)) {
      add_row(desk, field, name + ' ' + in_words(field.name).toLower());
    }
  }
}

void Form::add_row(Desk& desk, const Field& field, const QString& name) {
  const auto set_to = [this, &field](const Value& value) {
    commit_(field, [&](const Value&) { return value; }, {});
  };
  Row row{&field, paragraph(label_of(field), Shade::faint),
          icon_button("undo-2", "Revert " + name,
                      [=, this, &field] { set_to(inherited_[field.name]); }),
          make_editor({desk, field, *field.type, name,
                       [this, &field](const Change& change, std::string_view gesture) {
                         commit_(field, change, gesture);
                       }})};
  row.label->setToolTip(as_tip(qt(field.doc)));
  row.label->setFixedWidth(label_width);
  row.label->setMinimumHeight(24);
  row.editor.widget->setAccessibleDescription(qt(field.doc));
  add_context_menu(*row.label, [=, this, &field](QMenu& menu) {
    menu.addAction("Reset to Default", this, [=, this, &field] { set_to(defaults_[field.name]); });
  });

  const int line = grid_->rowCount();
  grid_->addWidget(row.label, line, 0, Qt::AlignTop);
  if (row.editor.wide) {
    row.editor.widget->setContentsMargins(10, 0, 0, 0);
    grid_->addWidget(row.editor.widget, line + 1, 0, 1, 3);
  } else {
    grid_->addWidget(row.editor.widget, line, 1);
  }
  grid_->addWidget(row.revert, line, 2, Qt::AlignTop);
  row.revert->hide();
  rows_.push_back(std::move(row));
}

void Form::show_objects(std::span<const Value> objects) {
  for (Row& row : rows_) {
    std::vector<Value> values;
    for (const Value& object : objects) {
      values.push_back(object[row.field->name]);
    }
    const bool matters =
        choice_ == nullptr || row.field->only_for.empty() ||
        std::ranges::any_of(objects, [&](const Value& object) {
          return std::ranges::contains(row.field->only_for, object[choice_->name].as_string());
        });
    row.label->setVisible(matters);
    row.editor.widget->setVisible(matters);
    const Value* inherited = inherited_.find(row.field->name);
    const bool overridden = inherited != nullptr && *inherited != values[0];
    row.label->setForegroundRole(overridden ? QPalette::Link : QPalette::PlaceholderText);
    row.revert->setVisible(overridden && matters);
    // An entity may have been renamed, though its handle is the same.
    if (values != row.shown || row.field->type->kind == TypeKind::entity) {
      row.shown = std::move(values);
      row.editor.show(row.shown);
    }
  }
}

Section::Section(const QString& title, std::string_view icon, QWidget* body, QWidget* button) {
  auto* heading = new Heading(icon);
  heading->setAccessibleName(title);
  heading->setFocusPolicy(Qt::TabFocus);
  heading->setCheckable(true);
  heading->setChecked(true);
  if (button != nullptr) {
    auto* corner = new QHBoxLayout(heading);
    corner->setContentsMargins(0, 0, 4, 0);
    corner->addWidget(button, 0, Qt::AlignRight);
  }
  QWidget* inset = column_of({body}, 8);
  connect(heading, &QAbstractButton::toggled, inset, &QWidget::setVisible);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 1);
  layout->setSpacing(0);
  layout->addWidget(heading);
  layout->addWidget(inset);
}

}  // namespace orrery::editor::detail
