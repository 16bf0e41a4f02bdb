#include <orrery/tools/editor/detail/assets/asset_views.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/widgets/theme.hpp>
#include <orrery/tools/workbench/guides.hpp>

#include <QDrag>
#include <QFont>
#include <QFrame>
#include <QListWidgetItem>
#include <QMimeData>
#include <QModelIndex>
#include <QPainter>
#include <QPainterPath>
#include <QPixmap>
#include <QPoint>
#include <QRect>
#include <QRectF>
#include <QSignalBlocker>
#include <QSize>
#include <QSizeF>
#include <QStyle>
#include <QStyleOptionViewItem>
#include <QStyledItemDelegate>
#include <QTreeWidgetItem>
#include <QUrl>
#include <map>
#include <utility>

namespace orrery::editor::detail {
namespace {

class TilePainter final : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

  [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override {
    return {AssetGrid::picture_side + 28, AssetGrid::picture_side + 32};
  }

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override {
    painter->save();
    painter->setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    painter->setPen(Qt::NoPen);
    if (option.state.testAnyFlags(QStyle::State_Selected | QStyle::State_MouseOver)) {
      painter->setBrush(
          shade(option.state.testFlag(QStyle::State_Selected) ? Shade::selection : Shade::raised));
      painter->drawRoundedRect(option.rect.adjusted(2, 1, -2, -1), 5, 5);
    }
    QFont font = option.font;
    font.setPixelSize(font.pixelSize() - 1);
    painter->setFont(font);
    painter->setPen(shade(Shade::text));
    const QRect line = option.rect.adjusted(4, AssetGrid::picture_side + 8, -4, -2);
    painter->drawText(
        line, Qt::AlignCenter,
        painter->fontMetrics().elidedText(index.data().toString(), Qt::ElideRight, line.width()));

    const QRectF frame(option.rect.topLeft() + QPoint(14, 6),
                       QSize(AssetGrid::picture_side, AssetGrid::picture_side));
    QPainterPath corners;
    corners.addRoundedRect(frame, 4, 4);
    painter->setClipPath(corners);
    painter->fillRect(frame, shade(Shade::field));
    if (const auto picture = index.data(Qt::DecorationRole).value<QPixmap>(); picture.isNull()) {
      paint_icon(*painter, frame.adjusted(20, 20, -20, -20),
                 icon_of_file(utf8(index.data().toString())), shade(Shade::faint));
    } else {
      QRectF place({}, QSizeF(picture.size()).scaled(frame.size(), Qt::KeepAspectRatio));
      place.moveCenter(frame.center());
      painter->drawPixmap(place, picture, picture.rect());
    }
    painter->restore();
  }
};

}  // namespace

AssetGrid::AssetGrid(std::function<void(const QList<QString>&)> dropped)
    : dropped_(std::move(dropped)) {
  setAccessibleName("Files");
  setItemDelegate(new TilePainter(this));
  setFlow(LeftToRight);
  setWrapping(true);
  setResizeMode(Adjust);
  setUniformItemSizes(true);
  setVerticalScrollMode(ScrollPerPixel);
  setFrameShape(QFrame::NoFrame);
  setMouseTracking(true);
  setDragDropMode(DragDrop);
}

void AssetGrid::startDrag(Qt::DropActions /*actions*/) {
  if (const QListWidgetItem* tile = currentItem()) {
    const std::string path = utf8(tile->data(asset_path_role).toString());
    auto* drag = new QDrag(this);
    drag->setMimeData(asset_mime(path));
    drag->setPixmap(icon_named(icon_of_file(path), Shade::accent).pixmap(24));
    drag->setHotSpot({-8, -8});
    drag->exec(Qt::CopyAction);
  }
}

void AssetGrid::dropEvent(QDropEvent* event) {
  QList<QString> files;
  for (const QUrl& url : event->mimeData()->urls()) {
    if (url.isLocalFile()) {
      files.append(url.toLocalFile());
    }
  }
  event->setDropAction(Qt::CopyAction);
  event->accept();
  dropped_(files);
}

FolderTree::FolderTree(std::function<void(const std::string&, const std::string&)> dropped)
    : dropped_(std::move(dropped)) {
  setAccessibleName("Folders");
  setHeaderHidden(true);
  setRootIsDecorated(false);
  setFrameShape(QFrame::NoFrame);
  setDragDropMode(DropOnly);
  setDragDropOverwriteMode(true);
}

void FolderTree::show_folders(std::span<const std::string> files) {
  std::set<std::string> folders{""};
  for (const std::string& path : files) {
    for (std::size_t end = path.find('/'); end != std::string::npos && path[0] != '.';
         end = path.find('/', end + 1)) {
      folders.insert(path.substr(0, end + 1));
    }
  }
  if (std::exchange(folders_, folders) == folders) {
    return;
  }
  const std::string current = folder();
  const QSignalBlocker quiet(this);
  clear();
  std::map<std::string, QTreeWidgetItem*> rows;
  for (const std::string& path : folders) {
    const QString name = qt(path).section('/', -2, -2);
    QTreeWidgetItem* above = path.empty()
                                 ? invisibleRootItem()
                                 : rows.at(path.substr(0, path.size() - utf8(name).size() - 1));
    QTreeWidgetItem* row = rows[path] =
        new QTreeWidgetItem(above, {path.empty() ? "All assets" : name});
    row->setData(0, asset_path_role, qt(path));
    row->setIcon(0, icon_named(path.empty() ? "library" : "folder", Shade::faint));
    row->setExpanded(path.empty());
  }
  setCurrentItem(rows.at(rows.contains(current) ? current : ""));
}

std::string FolderTree::folder() const {
  return currentItem() != nullptr ? utf8(currentItem()->data(0, asset_path_role).toString()) : "";
}

void FolderTree::dropEvent(QDropEvent* event) {
  setState(NoState);
  viewport()->update();
  if (const QTreeWidgetItem* row = itemAt(event->position().toPoint())) {
    event->accept();
    dropped_(asset_in(*event->mimeData()), utf8(row->data(0, asset_path_role).toString()));
  }
}

}  // namespace orrery::editor::detail
