#pragma once

#include <QString>
#include <QWidget>
#include <functional>
#include <optional>
#include <vector>

namespace orrery::editor::detail {

/// A ruler with a playhead, over rows of keys. Dragging the ruler scrubs, and dragging a key that can
/// be edited moves it.
class DopeSheet final : public QWidget {
 public:
  struct Row {
    QString title;
    std::vector<float> times;
    std::vector<QString> labels;  ///< None, or one for each key.
    bool editable = false;

    bool operator==(const Row&) const = default;
  };

  struct Key {
    std::size_t row = 0;
    std::size_t index = 0;
  };

  DopeSheet();

  void show_clip(std::vector<Row> rows, float seconds);
  void set_time(float time);
  [[nodiscard]] std::optional<Key> chosen() const { return chosen_; }
  /// Row -1 is the ruler.
  [[nodiscard]] QPoint point_at(int row, float time) const;

  std::function<void(float time)> scrubbed;
  std::function<void(Key key, float time)> moved;

 private:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;

  void paint_ruler(QPainter& painter) const;
  void paint_row(QPainter& painter, std::size_t row) const;
  /// On a grid of sixtieths.
  [[nodiscard]] float time_at(int x) const;
  [[nodiscard]] float span() const;

  std::vector<Row> rows_;
  float seconds_ = 0;
  float time_ = 0;
  std::optional<Key> chosen_;
  std::optional<float> dragged_to_;
  int pressed_at_ = 0;
};

}  // namespace orrery::editor::detail
