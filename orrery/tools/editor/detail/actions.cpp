#include <orrery/tools/editor/detail/actions.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/widgets/theme.hpp>

#include <QObject>
#include <algorithm>

namespace orrery::editor::detail {

void Actions::add(const ActionInfo& info, std::function<void()> act,
                  std::function<bool()> enabled) {
  auto* action = new QAction(icon_named(info.icon), as_caption(info.text), &window_);
  action->setShortcutContext(info.scope != nullptr ? Qt::WidgetWithChildrenShortcut
                                                   : Qt::ApplicationShortcut);
  action->setShortcutVisibleInContextMenu(true);
  (info.scope != nullptr ? *info.scope : window_).addAction(action);
  QObject::connect(action, &QAction::triggered, action, [this, act = std::move(act)] {
    act();
    refresh();
  });
  entries_.push_back(
      {std::string(info.id), action, QKeySequence(qt(info.keys)), std::move(enabled)});
}

void Actions::add_switch(const ActionInfo& info, std::function<void()> act,
                         std::function<bool()> checked, std::function<bool()> enabled) {
  add(info, std::move(act), std::move(enabled));
  entries_.back().action->setCheckable(true);
  entries_.back().checked = std::move(checked);
}

QAction* Actions::operator[](std::string_view id) const {
  const auto found = std::ranges::find(entries_, id, &Entry::id);
  ORRERY_ASSERT(found != entries_.end(), "a menu names an action that nothing has added");
  return found->action;
}

void Actions::add_to(QWidget& menu, std::initializer_list<std::string_view> ids) const {
  for (const std::string_view id : ids) {
    QAction* action = id.empty() ? new QAction(&menu) : (*this)[id];
    action->setSeparator(id.empty());
    menu.addAction(action);
  }
}

Result<> Actions::trigger(std::string_view id) const {
  const auto found = std::ranges::find(entries_, id, &Entry::id);
  if (found == entries_.end()) {
    return fail("unknown_value", "the editor has no action '{}'", id)
        .hint("editor.do with no action lists them.");
  }
  refresh();
  if (!found->action->isEnabled()) {
    return fail("nothing_to_do", "'{}' is greyed out now", id)
        .hint("editor.state shows what is selected, and whether a game is played.");
  }
  found->action->trigger();
  return {};
}

void Actions::refresh() const {
  for (const Entry& entry : entries_) {
    if (entry.enabled) {
      entry.action->setEnabled(entry.enabled());
    }
    if (entry.checked) {
      entry.action->setChecked(entry.checked());
    }
  }
}

void Actions::set_shortcuts(const Value& shortcuts) const {
  for (const Entry& entry : entries_) {
    const Value& own = shortcuts[entry.id];
    const QKeySequence keys =
        own.is_string() ? QKeySequence(qt(own.as_string())) : entry.default_keys;
    entry.action->setShortcut(keys);
    entry.action->setToolTip(entry.action->text() +
                             (keys.isEmpty() ? "" : " (" + keys.toString() + ")"));
  }
}

}  // namespace orrery::editor::detail
