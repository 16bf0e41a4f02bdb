#include <orrery/tools/editor/detail/tiles/tile_palette.hpp>
#include <orrery/tools/widgets/theme.hpp>

#include <QPaintEvent>
#include <QPainter>
#include <algorithm>
#include <utility>

namespace orrery::editor::detail {
namespace {

constexpr int smallest_tile = 20;
constexpr int largest_tile = 50;

}  // namespace

TilePalette::TilePalette(std::function<void(std::uint32_t)> chosen) : chosen_(std::move(chosen)) {
  setAccessibleName("Palette");
  setAccessibleDescription("The arrow keys choose a tile.");
  setFocusPolicy(Qt::StrongFocus);
}

void TilePalette::show_tiles(const FramePictures& tiles) {
  frames_.clear();
  pictures_.clear();
  for (const auto& [frame, image] : tiles.pictures) {
    frames_.push_back(frame);
    pictures_.push_back(QImage(image.pixels.data(), static_cast<int>(image.width),
                               static_cast<int>(image.height), QImage::Format_RGBA8888)
                            .copy());
  }
  sheet_columns_ = static_cast<int>(tiles.columns);
  fit();
  update();
}

void TilePalette::mark(std::optional<std::uint32_t> frame) {
  if (std::exchange(marked_, frame) != frame) {
    update();
  }
}

std::optional<QRect> TilePalette::rect_of(std::uint32_t frame) const {
  const auto found = std::ranges::find(frames_, frame);
  if (found == frames_.end()) {
    return std::nullopt;
  }
  return rect_at(static_cast<int>(found - frames_.begin()));
}

int TilePalette::side() const {
  return sheet_columns_ > 0 ? std::clamp(width() / sheet_columns_, smallest_tile, largest_tile)
                            : largest_tile;
}

int TilePalette::columns() const {
  return sheet_columns_ > 0 ? sheet_columns_ : std::max(width() / largest_tile, 1);
}

QRect TilePalette::rect_at(int index) const {
  return {index % columns() * side(), index / columns() * side(), side(), side()};
}

void TilePalette::choose(int index) const {
  if (index >= 0 && std::cmp_less(index, frames_.size())) {
    chosen_(frames_[index]);
  }
}

void TilePalette::fit() {
  const int rows = (static_cast<int>(frames_.size()) + columns() - 1) / columns();
  setMinimumSize(sheet_columns_ * smallest_tile, rows * side());
}

void TilePalette::resizeEvent(QResizeEvent* /*event*/) {
  fit();
}

void TilePalette::paintEvent(QPaintEvent* event) {
  QPainter painter(this);
  for (int index = 0; std::cmp_less(index, pictures_.size()); ++index) {
    const QRect place = rect_at(index).adjusted(1, 1, -1, -1);
    if (!event->rect().intersects(place)) {
      continue;
    }
    const QImage& picture = pictures_[index];
    QRect fitted({}, picture.size().scaled(place.size(), Qt::KeepAspectRatio));
    fitted.moveCenter(place.center());
    painter.fillRect(place, shade(Shade::field));
    painter.setRenderHint(QPainter::SmoothPixmapTransform, picture.width() > fitted.width());
    painter.drawImage(fitted, picture);
  }
  if (const std::optional<QRect> place = marked_ ? rect_of(*marked_) : std::nullopt) {
    painter.setPen(QPen(shade(Shade::accent), 2));
    painter.drawRect(place->adjusted(1, 1, -1, -1));
  }
}

void TilePalette::mousePressEvent(QMouseEvent* event) {
  const QPoint at = event->position().toPoint();
  if (at.x() / side() < columns()) {
    choose((at.y() / side() * columns()) + (at.x() / side()));
  }
}

void TilePalette::keyPressEvent(QKeyEvent* event) {
  const auto way = [&](int more, int less) {
    return int{event->key() == more} - int{event->key() == less};
  };
  const int step = way(Qt::Key_Right, Qt::Key_Left) + (way(Qt::Key_Down, Qt::Key_Up) * columns());
  if (step == 0) {
    QWidget::keyPressEvent(event);
    return;
  }
  const auto found = std::ranges::find(frames_, marked_);
  choose(found != frames_.end() ? static_cast<int>(found - frames_.begin()) + step : 0);
}

}  // namespace orrery::editor::detail
