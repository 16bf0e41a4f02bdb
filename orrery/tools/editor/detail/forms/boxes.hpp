#pragma once

#include <orrery/tools/workbench/workbench.hpp>
#include <orrery/world/ecs/query.hpp>

#include <QColor>
#include <QEvent>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMouseEvent>
#include <QPaintEvent>
#include <QSize>
#include <QString>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

namespace orrery::editor::detail {

/// A line of text that takes effect on Enter, or when the focus leaves. What is being typed is not
/// overwritten meanwhile, and Escape gives it up.
class TextBox : public QLineEdit {
 public:
  TextBox(const QString& name, std::function<void(const QString&)> entered);

  /// Nothing stands for several values that differ.
  void show_text(const std::optional<QString>& text);
  /// Lets an asset be dropped on it, which enters its path.
  void take_assets() { takes_assets_ = true; }

 protected:
  bool event(QEvent* event) override;
  [[nodiscard]] QSize sizeHint() const override;
  [[nodiscard]] QSize minimumSizeHint() const override { return sizeHint(); }

 private:
  void enter();

  std::function<void(const QString&)> entered_;
  QString shown_;
  bool takes_assets_ = false;
};

struct NumberStyle {
  double minimum = -std::numeric_limits<double>::infinity();
  double maximum = std::numeric_limits<double>::infinity();
  bool whole = false;
  double step = 0.1;  ///< For an arrow key, or ten pixels of a drag.
  QString unit;
  QString letter;  ///< Before the number, such as X.
  QColor letter_ink;
};

/// A number that is typed, dragged sideways, or stepped with the arrow keys.
class NumberBox final : public TextBox {
 public:
  /// Every call of one drag has the same gesture.
  using Changed = std::function<void(double number, std::string_view gesture)>;

  NumberBox(Workbench& bench, const QString& name, NumberStyle style, Changed changed);

  void show_number(std::optional<double> number);

 private:
  void enter_number(const QString& text);
  void move_to(double number, std::string_view gesture);
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

  Workbench& bench_;
  NumberStyle style_;
  Changed changed_;
  double number_ = 0;
  struct Grab {
    double x = 0;
    double number = 0;
    std::string gesture;  ///< Empty until it has moved.
  };
  std::optional<Grab> grab_;
};

}  // namespace orrery::editor::detail
