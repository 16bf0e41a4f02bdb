#pragma once

#include <orrery/view/render/frame_pictures.hpp>

#include <QImage>
#include <QKeyEvent>
#include <QMouseEvent>
#include <QRect>
#include <QWidget>
#include <functional>
#include <optional>
#include <vector>

namespace orrery::editor::detail {

/// The tiles of a set, laid out as in their image. A click or the arrow keys choose one.
class TilePalette final : public QWidget {
 public:
  explicit TilePalette(std::function<void(std::uint32_t frame)> chosen);

  void show_tiles(const FramePictures& tiles);
  void mark(std::optional<std::uint32_t> frame);
  [[nodiscard]] std::optional<QRect> rect_of(std::uint32_t frame) const;

 private:
  [[nodiscard]] int side() const;
  [[nodiscard]] int columns() const;
  [[nodiscard]] QRect rect_at(int index) const;
  void choose(int index) const;
  void fit();

  void resizeEvent(QResizeEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

  std::function<void(std::uint32_t)> chosen_;
  std::vector<std::uint32_t> frames_;
  std::vector<QImage> pictures_;
  int sheet_columns_ = 0;
  std::optional<std::uint32_t> marked_;
};

}  // namespace orrery::editor::detail
