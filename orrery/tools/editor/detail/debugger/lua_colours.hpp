#pragma once

#include <QString>
#include <QSyntaxHighlighter>

namespace orrery::editor::detail {

/// Colours keywords, numbers, strings and comments, in the theme's shades.
class LuaColours final : public QSyntaxHighlighter {
 public:
  using QSyntaxHighlighter::QSyntaxHighlighter;

 private:
  void highlightBlock(const QString& text) override;
  /// Colours a long string or comment from `start`, and returns where it ends in this line.
  qsizetype colour_long(const QString& text, qsizetype start, int state);
};

}  // namespace orrery::editor::detail
