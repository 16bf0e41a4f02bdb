#include <orrery/tools/editor/detail/debugger/lua_colours.hpp>
#include <orrery/tools/widgets/theme.hpp>

#include <QColor>
#include <QRegularExpression>

// A line's state is -1, or that of the long bracket which is open at its end: twice the number of
// its '=' signs, and one more for a comment.

namespace orrery::editor::detail {

void LuaColours::highlightBlock(const QString& text) {
  static const QRegularExpression tokens(
      R"((?<long>(?<dashes>--)?\[(?<level>=*)\[)|(?<comment>--.*))"
      R"(|(?<string>"(?:\\.|[^"\\])*+"?|'(?:\\.|[^'\\])*+'?))"
      R"(|(?<value>\b(?:\d(?:[eE][-+]|[\w.])*|(?:true|false|nil)\b)))"
      R"(|\b(?:and|break|do|else|elseif|end|for|function|goto|if|in|local|not|or|repeat|return)"
      R"(|then|until|while)\b)");
  setCurrentBlockState(-1);
  qsizetype at = previousBlockState() >= 0 ? colour_long(text, 0, previousBlockState()) : 0;
  for (auto token = tokens.match(text, at); token.hasMatch(); token = tokens.match(text, at)) {
    if (token.hasCaptured("long")) {
      const auto level = static_cast<int>(token.capturedLength("level"));
      at = colour_long(text, token.capturedStart(),
                       (2 * level) + (token.hasCaptured("dashes") ? 1 : 0));
      continue;
    }
    const Shade ink = token.hasCaptured("comment")  ? Shade::faint
                      : token.hasCaptured("string") ? Shade::good
                      : token.hasCaptured("value")  ? Shade::warning
                                                    : Shade::accent;
    setFormat(static_cast<int>(token.capturedStart()), static_cast<int>(token.capturedLength()),
              shade(ink));
    at = token.capturedEnd();
  }
}

qsizetype LuaColours::colour_long(const QString& text, qsizetype start, int state) {
  const QString closing = ']' + QString(state / 2, '=') + ']';
  const qsizetype found = text.indexOf(closing, start);
  const qsizetype end = found < 0 ? text.size() : found + closing.size();
  setFormat(static_cast<int>(start), static_cast<int>(end - start),
            shade(state % 2 == 1 ? Shade::faint : Shade::good));
  setCurrentBlockState(found < 0 ? state : -1);
  return end;
}

}  // namespace orrery::editor::detail
