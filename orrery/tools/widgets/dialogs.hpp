#pragma once

#include <orrery/base/core/result.hpp>

#include <functional>
#include <string>
#include <string_view>
#include <vector>

class QDialog;
class QString;
class QWidget;

// Each of these returns at once, and calls back later. None runs an event loop of its own, so the
// game, autosave and agents carry on behind a dialog.

namespace orrery::editor {

struct Answer {
  std::string label;
  /// The dialog stays open, and shows the error, if this fails. It may be empty.
  std::function<Result<>()> act;
};

/// Enter gives the first answer. Escape and Cancel give none.
QDialog* open_dialog(QWidget& parent, const QString& title, QWidget* body,
                     std::vector<Answer> answers);

/// With a paragraph for its body.
void ask(QWidget& parent, const QString& title, const QString& question,
         std::vector<Answer> answers);

/// For one line of text, which starts as `suggestion` with its file's stem selected.
void ask_for_text(QWidget& parent, const QString& title, const QString& label,
                  std::string_view suggestion, std::function<Result<>(const std::string&)> act);

void ask_for_folder(QWidget& parent, const QString& title,
                    std::function<void(const std::string&)> act);

}  // namespace orrery::editor
