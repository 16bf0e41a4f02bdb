#pragma once

#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>

#include <QAction>
#include <QKeySequence>
#include <QWidget>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace orrery::editor::detail {

struct ActionInfo {
  std::string_view id;  ///< "scene.save": for editor.do, and for the user's shortcuts.
  std::string_view text;
  std::string_view icon;
  std::string_view keys;
  /// The keys work only while this has the focus. Without it, they work anywhere.
  QWidget* scope = nullptr;
};

/// All that menus, buttons, shortcuts, the palette and editor.do can set off.
class Actions {
 public:
  struct Entry {
    std::string id;
    QAction* action = nullptr;
    QKeySequence default_keys;
    std::function<bool()> enabled;
    std::function<bool()> checked;
  };

  explicit Actions(QWidget& window) : window_(window) {}

  void add(const ActionInfo& info, std::function<void()> act, std::function<bool()> enabled = {});
  /// One that shows a state, which `act` changes.
  void add_switch(const ActionInfo& info, std::function<void()> act, std::function<bool()> checked,
                  std::function<bool()> enabled = {});

  /// It must exist.
  QAction* operator[](std::string_view id) const;
  [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
  /// An empty id stands for a separator.
  void add_to(QWidget& menu, std::initializer_list<std::string_view> ids) const;
  Result<> trigger(std::string_view id) const;

  /// Asks each whether it is enabled and checked.
  void refresh() const;
  /// `shortcuts` has, by id, the keys that differ from the defaults.
  void set_shortcuts(const Value& shortcuts) const;

 private:
  QWidget& window_;
  std::vector<Entry> entries_;
};

}  // namespace orrery::editor::detail
