#include <orrery/base/core/embedded.hpp>
#include <orrery/base/core/text.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/widgets/theme.hpp>

#include <QByteArray>
#include <QColor>
#include <QIcon>
#include <QIconEngine>
#include <QPainter>
#include <QPixmap>
#include <QPixmapCache>
#include <QRect>
#include <QRectF>
#include <QSize>
#include <QString>
#include <QSvgRenderer>
#include <algorithm>
#include <span>
#include <string>
#include <string_view>

namespace orrery::detail {
std::span<const EmbeddedFile> icon_files();
}

namespace orrery::editor {
namespace {

QPixmap icon_pixmap(std::string_view name, const QColor& ink, int side) {
  const QString key = QString("%1 %2 %3").arg(qt(name), ink.name(QColor::HexArgb)).arg(side);
  QPixmap pixmap;
  if (QPixmapCache::find(key, &pixmap)) {
    return pixmap;
  }
  const std::span<const EmbeddedFile> files = orrery::detail::icon_files();
  const auto file = std::ranges::find(files, format_text("{}.svg", name), &EmbeddedFile::path);
  ORRERY_ASSERT(file != files.end(), "icons/ lacks an icon that the code names");
  QByteArray drawing(file->bytes.data(), static_cast<qsizetype>(file->bytes.size()));
  drawing.replace("currentColor", ink.name().toLatin1());
  pixmap = QPixmap(side, side);
  pixmap.fill(Qt::transparent);
  QPainter painter(&pixmap);
  painter.setOpacity(ink.alphaF());
  QSvgRenderer(drawing).render(&painter);
  painter.end();
  QPixmapCache::insert(key, pixmap);
  return pixmap;
}

class TintedIcon final : public QIconEngine {
 public:
  TintedIcon(std::string_view name, Shade ink) : name_(name), ink_(ink) {}

  [[nodiscard]] QIconEngine* clone() const override { return new TintedIcon(name_, ink_); }

  void paint(QPainter* painter, const QRect& place, QIcon::Mode mode, QIcon::State state) override {
    paint_icon(*painter, place, name_, color(mode, state));
  }

  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
    return icon_pixmap(name_, color(mode, state), std::min(size.width(), size.height()));
  }

 private:
  [[nodiscard]] QColor color(QIcon::Mode mode, QIcon::State state) const {
    QColor ink = shade(state == QIcon::On && ink_ == Shade::text ? Shade::accent : ink_);
    ink.setAlpha(mode == QIcon::Disabled ? 70 : 255);
    return ink;
  }

  std::string name_;
  Shade ink_;
};

}  // namespace

QIcon icon_named(std::string_view name, Shade ink) {
  return name.empty() ? QIcon() : QIcon(new TintedIcon(name, ink));
}

void paint_icon(QPainter& painter, const QRectF& place, std::string_view name, const QColor& ink) {
  const qreal side = std::min(place.width(), place.height());
  const QPixmap pixmap =
      icon_pixmap(name, ink, qRound(side * painter.device()->devicePixelRatioF()));
  QRectF square(0, 0, side, side);
  square.moveCenter(place.center());
  painter.drawPixmap(square, pixmap, pixmap.rect());
}

}  // namespace orrery::editor
