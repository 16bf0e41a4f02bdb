#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>
#include <orrery/tools/editor/detail/actions.hpp>
#include <orrery/tools/editor/detail/forms/field_editor.hpp>
#include <orrery/tools/editor/detail/forms/form.hpp>
#include <orrery/tools/editor/detail/panel.hpp>
#include <orrery/tools/editor/detail/panels/panels.hpp>
#include <orrery/tools/widgets/dialogs.hpp>
#include <orrery/tools/widgets/parts.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/widgets/theme.hpp>
#include <orrery/tools/workbench/preferences.hpp>
#include <orrery/tools/workbench/workbench.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/reflect/describe.hpp>
#include <orrery/world/reflect/type.hpp>

#include <QAction>
#include <QKeySequence>
#include <QKeySequenceEdit>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSplitter>
#include <QTreeWidget>
#include <QTreeWidgetItem>
#include <string>
#include <string_view>

namespace orrery::editor::detail {
namespace {

/// The engine's settings for this user: a form, and the shortcuts.
class PreferencesPanel final : public Panel {
 public:
  explicit PreferencesPanel(Desk& desk)
      : Panel(desk),
        form_(new Form(desk, type_of<Preferences>(), "Preferences",
                       [this](const Field& field, const Change& change, std::string_view) {
                         set(field.name, change);
                       },
                       {"several_players", "shortcuts"})),
        search_(search_box("Search shortcuts", [this] { list(); })),
        shortcuts_(tree_list("Shortcuts", {"Action", "Keys"})) {
    shortcuts_->setColumnWidth(0, 230);
    connect(shortcuts_, &QTreeWidget::itemActivated, this, [this] { ask_for_keys(); });
    auto* splitter = new QSplitter;
    splitter->addWidget(scrolling(column_of({form_, nullptr}, 16)));
    splitter->addWidget(
        column_of({row_of({search_, text_button(
                                        "Change", [this] { ask_for_keys(); }, "keyboard")},
                          6),
                   shortcuts_}));
    splitter->setSizes({420, 420});
    hold(splitter);
  }

 private:
  void follow(const Changes& changes) override {
    if (changes.preferences) {
      form_->show_object(to_value(bench().preferences()));
      list();
    }
  }

  void set(const std::string& key, const Change& change) {
    Value fields = to_value(bench().preferences());
    fields.set(key, change(fields[key]));
    if (const Result<Preferences> changed = from_value<Preferences>(fields)) {
      bench().set_preferences(*changed);
    } else {
      bench().report(changed.error());
    }
  }

  void list() {
    const int current = shortcuts_->currentIndex().row();
    shortcuts_->clear();
    for (const Actions::Entry& entry : desk().actions.entries()) {
      auto* row = new QTreeWidgetItem(shortcuts_,
                                      {entry.action->text(), entry.action->shortcut().toString()});
      row->setForeground(
          1, shade(entry.action->shortcut() == entry.default_keys ? Shade::faint : Shade::accent));
      row->setHidden(
          !has_words(row->text(0) + ' ' + row->text(1) + ' ' + qt(entry.id), search_->text()));
    }
    shortcuts_->setCurrentItem(shortcuts_->topLevelItem(current));
  }

  Result<> bind(const Actions::Entry& entry, const QKeySequence& keys) {
    for (const Actions::Entry& other : desk().actions.entries()) {
      if (&other != &entry && !keys.isEmpty() && other.action->shortcut() == keys) {
        return fail("duplicate_name", "{} is the shortcut of {}", utf8(keys.toString()),
                    utf8(other.action->text()))
            .hint("Press other keys, or change that one first.");
      }
    }
    set("shortcuts", [&](Value shortcuts) {
      shortcuts.set(entry.id, utf8(keys.toString()));
      if (keys == entry.default_keys) {
        shortcuts.erase(entry.id);
      }
      return shortcuts;
    });
    return {};
  }

  void ask_for_keys() {
    const int row = shortcuts_->currentIndex().row();
    if (row < 0) {
      return;
    }
    const Actions::Entry& entry = desk().actions.entries()[row];
    auto* box = new QKeySequenceEdit(entry.action->shortcut());
    box->setAccessibleName("Keys");
    box->setMaximumSequenceLength(1);
    open_dialog(
        *this, entry.action->text(),
        column_of({paragraph("Press the keys, and then Tab to leave the box.", Shade::faint), box},
                  0, 6),
        {{"OK", [=, this, &entry] { return bind(entry, box->keySequence()); }},
         {"Default", [this, &entry] { return bind(entry, entry.default_keys); }},
         {"None", [this, &entry] { return bind(entry, {}); }}});
    box->setFocus();
  }

  Form* form_;
  QLineEdit* search_;
  QTreeWidget* shortcuts_;
};

}  // namespace

Panel* make_preferences_panel(Desk& desk) {
  return new PreferencesPanel(desk);
}

}  // namespace orrery::editor::detail
