#include <orrery/tools/widgets/text.hpp>

#include <QRegularExpression>
#include <QString>
#include <algorithm>

namespace orrery::editor {

QString qt(std::string_view text) {
  return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

std::string utf8(const QString& text) {
  return text.toStdString();
}

QString in_words(std::string_view identifier) {
  static const QRegularExpression word_start("(?<=[a-z])(?=[A-Z0-9])");
  QString words = qt(identifier).replace('_', ' ').replace(word_start, " ");
  return words.replace(0, 1, words.left(1).toUpper());
}

QString as_tip(const QString& text) {
  return text.isEmpty() ? text : "<p>" + text.toHtmlEscaped().replace('\n', "<br>") + "</p>";
}

QString as_caption(std::string_view text) {
  return qt(text).replace('&', "&&");
}

QString as_sentences(const Error& error) {
  QString text = qt(error.located_message());
  if (error.file.empty()) {
    text.replace(0, 1, text.left(1).toUpper());
  }
  return (text + ". " + qt(error.hint)).trimmed();
}

bool has_words(const QString& text, const QString& search) {
  return std::ranges::all_of(search.split(' ', Qt::SkipEmptyParts), [&](const QString& word) {
    return text.contains(word, Qt::CaseInsensitive);
  });
}

}  // namespace orrery::editor
