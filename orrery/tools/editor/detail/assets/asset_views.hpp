#pragma once

#include <orrery/tools/editor/detail/panel.hpp>

#include <QDragEnterEvent>
#include <QDragMoveEvent>
#include <QDropEvent>
#include <QList>
#include <QListWidget>
#include <QString>
#include <QTreeWidget>
#include <functional>
#include <set>
#include <span>
#include <string>

// The two halves of the asset browser, with what can be dragged between them and into them.

namespace orrery::editor::detail {

inline constexpr int asset_path_role = Qt::UserRole;

/// An asset can be dragged out of it, and files from the desktop dropped on it.
class AssetGrid final : public QListWidget {
 public:
  static constexpr int picture_side = 72;

  explicit AssetGrid(std::function<void(const QList<QString>& files)> dropped);

 private:
  void startDrag(Qt::DropActions actions) override;
  void dragEnterEvent(QDragEnterEvent* event) override {
    event->setAccepted(event->mimeData()->hasUrls());
  }
  void dragMoveEvent(QDragMoveEvent* event) override { event->accept(); }
  void dropEvent(QDropEvent* event) override;

  std::function<void(const QList<QString>&)> dropped_;
};

/// An asset can be dropped on one of its folders.
class FolderTree final : public QTreeWidget {
 public:
  explicit FolderTree(
      std::function<void(const std::string& asset, const std::string& folder)> dropped);

  void show_folders(std::span<const std::string> files);
  /// With its last slash. Empty for the whole project.
  [[nodiscard]] std::string folder() const;

 private:
  [[nodiscard]] QList<QString> mimeTypes() const override { return {asset_format}; }
  void dropEvent(QDropEvent* event) override;

  std::function<void(const std::string&, const std::string&)> dropped_;
  std::set<std::string> folders_;
};

}  // namespace orrery::editor::detail
