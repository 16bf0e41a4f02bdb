#pragma once

#include <QPlainTextEdit>
#include <QPoint>
#include <QString>
#include <functional>
#include <map>

class QSyntaxHighlighter;

namespace orrery::editor::detail {

/// Lua to read, beside a gutter of line numbers and breakpoints. Lines count from 1.
class SourceView final : public QPlainTextEdit {
 public:
  struct Marks {
    std::map<int, QString> breakpoints;  ///< By line, each with why it was refused, if it was.
    int stopped = 0;
    bool innermost = true;  ///< Whether that line is the next to run, and not one that has called.
  };

  /// `clicked` is for a line's place in the gutter.
  explicit SourceView(std::function<void(int line)> clicked);

  /// It stays scrolled as it is.
  void show_text(const QString& text);
  void show_marks(Marks marks);
  /// Puts the cursor there, and scrolls if it must.
  void go_to(int line);
  void follow_theme();
  [[nodiscard]] int current_line() const;
  /// In this widget. It scrolls there if it must.
  QPoint gutter_place(int line);

 private:
  bool event(QEvent* event) override;
  bool eventFilter(QObject* watched, QEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

  void lay_out();
  void paint_gutter();
  void each_visible(const std::function<void(int line, const QRectF& place)>& visit) const;
  /// 0 if there is none.
  [[nodiscard]] int line_at(int y) const;

  std::function<void(int)> clicked_;
  QWidget* gutter_;
  QSyntaxHighlighter* colours_;
  QString text_;
  Marks marks_;
};

}  // namespace orrery::editor::detail
