#pragma once

#include <orrery/world/pose/mix.hpp>

#include <QWidget>
#include <functional>

namespace orrery::editor::detail {

/// The states of one layer, in columns by their distance from the first, with their transitions.
/// Those that are playing fill up as they go.
class StateGraph final : public QWidget {
 public:
  StateGraph();

  void show_layer(const pose::Performer& performer, std::uint32_t layer);
  void clear();
  [[nodiscard]] std::optional<QPoint> place_of(std::string_view state) const;

  /// With the first clip of a state that was clicked.
  std::function<void(const std::string& clip)> chosen;

 private:
  struct Node {
    std::string name;
    std::string clip;
    int column = -1;
    int row = 0;
    int rows = 1;  ///< In its column.
    float share = 0;
    float part = 0;
  };

  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;

  void arrange(std::size_t states);
  [[nodiscard]] QRectF box_of(const Node& node) const;
  void paint_arrow(QPainter& painter, const Node& from, const Node& to) const;

  std::vector<Node> nodes_;
  std::vector<std::pair<std::size_t, std::size_t>> arrows_;
  int columns_ = 1;
};

}  // namespace orrery::editor::detail
