#pragma once

#include <orrery/tools/editor/detail/actions.hpp>
#include <orrery/tools/editor/detail/panel.hpp>

#include <QByteArray>
#include <QWidget>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ads {
class CDockManager;
class CDockWidget;
}  // namespace ads

namespace orrery::editor::detail {

/// The panels that the user can move, stack, float and close.
class Docks {
 public:
  explicit Docks(Desk& desk);

  [[nodiscard]] QWidget* widget() const;
  [[nodiscard]] std::span<Panel* const> panels() const { return panels_; }
  /// The ids of the actions that show them.
  [[nodiscard]] std::span<const std::string> action_ids() const { return action_ids_; }

  /// Brings it to the front, and gives it the keyboard.
  void show(std::string_view title);
  /// For once the window has its size.
  void take_default_sizes();
  [[nodiscard]] QByteArray layout() const;
  bool restore(const QByteArray& layout);

 private:
  ads::CDockWidget* add(const ActionInfo& info, Panel* panel);

  Desk& desk_;
  ads::CDockManager* manager_;
  std::vector<Panel*> panels_;
  std::vector<std::string> action_ids_;
  QByteArray default_layout_;
};

}  // namespace orrery::editor::detail
