#pragma once

#include <orrery/base/core/value.hpp>
#include <orrery/tools/editor/detail/panel.hpp>
#include <orrery/tools/editor/detail/window/docks.hpp>
#include <orrery/tools/workbench/workbench.hpp>

#include <QCloseEvent>
#include <QLabel>
#include <QMainWindow>
#include <QSize>
#include <optional>
#include <vector>

namespace orrery::editor::detail {

class MainWindow final : public QMainWindow {
 public:
  /// With a size, it has the default layout. Without, it has the user's own, and keeps it.
  MainWindow(Workbench& bench, std::optional<QSize> size);
  MainWindow(const MainWindow&) = delete;
  MainWindow& operator=(const MainWindow&) = delete;
  ~MainWindow() override;

  /// One turn: it polls the workbench, and lets each panel catch up.
  void pump();
  /// Whether nothing that shows is out of date.
  [[nodiscard]] bool settled() const;
  [[nodiscard]] Desk& desk() { return desk_; }

 private:
  void follow(const Changes& changes);
  void show_status(const Value& record);
  bool restore_layout();
  void keep_layout() const;
  void closeEvent(QCloseEvent* event) override;

  Desk desk_;
  std::optional<Docks> docks_;
  std::vector<Panel*> panels_;
  QLabel* message_;
  QLabel* summary_;
  bool keeps_layout_;
  bool was_playing_ = false;
  bool leaving_ = false;
};

}  // namespace orrery::editor::detail
