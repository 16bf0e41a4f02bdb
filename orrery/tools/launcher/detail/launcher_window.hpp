#pragma once

#include <orrery/base/core/result.hpp>
#include <orrery/tools/workbench/known_projects.hpp>

#include <QCloseEvent>
#include <QComboBox>
#include <QEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QString>
#include <QWidget>
#include <functional>
#include <string>
#include <string_view>

namespace orrery::editor::detail {

class Catalogue;

/// It reads a project's settings, and runs nothing of it. The editor is another process.
class LauncherWindow final : public QWidget {
 public:
  LauncherWindow();

 private:
  using Act = std::function<void(const KnownProject&)>;

  QWidget* make_heading();
  QWidget* make_buttons();
  static bool opens(const KnownProject& project) { return !project.fault; }
  /// A button that acts on the chosen project, if `applies` to it.
  QPushButton* project_button(const QString& text, std::string_view icon, const char* keys, Act act,
                              bool (*applies)(const KnownProject&) = opens);
  void reload();
  void arrange();
  void show_fault(const Result<>& result);
  void open_chosen();
  void start_editor(const std::string& path, const QString& flag = {});
  void changeEvent(QEvent* event) override;
  void closeEvent(QCloseEvent* event) override;

  Catalogue* catalogue_;
  QLineEdit* search_;
  QComboBox* order_;
  QLabel* fault_;
};

}  // namespace orrery::editor::detail
