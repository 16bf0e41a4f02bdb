#include <orrery/tools/widgets/dialogs.hpp>
#include <orrery/tools/widgets/parts.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/widgets/theme.hpp>

#include <QDialog>
#include <QDir>
#include <QFileDialog>
#include <QFont>
#include <QLabel>
#include <QLayout>
#include <QLineEdit>
#include <QObject>
#include <QPaintEvent>
#include <QPainter>
#include <QPushButton>
#include <QString>
#include <QVBoxLayout>
#include <QWidget>
#include <utility>

namespace orrery::editor {
namespace {

/// Not every window manager draws an edge.
class EdgedDialog final : public QDialog {
 public:
  using QDialog::QDialog;

 private:
  void paintEvent(QPaintEvent*) override {
    QPainter painter(this);
    painter.setPen(shade(Shade::hover));
    painter.drawRect(rect().adjusted(0, 0, -1, -1));
  }
};

}  // namespace

QDialog* open_dialog(QWidget& parent, const QString& title, QWidget* body,
                     std::vector<Answer> answers) {
  auto* dialog = new EdgedDialog(parent.window());
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle(title);
  dialog->setAccessibleName(title);
  dialog->setMinimumWidth(460);

  QLabel* heading = paragraph(title);
  QFont font = strong_font();
  font.setPixelSize(font.pixelSize() + 2);
  heading->setFont(font);
  QLabel* fault = paragraph({}, Shade::danger);
  fault->setAccessibleName("Fault");

  QWidget* buttons = row_of({nullptr});
  buttons->layout()->setSpacing(8);
  const bool only_tells = answers.empty();
  bool first = true;
  for (Answer& answer : answers) {
    QPushButton* button =
        text_button(qt(answer.label), [dialog, fault, act = std::move(answer.act)] {
          if (const Result<> done = act ? act() : Result<>(); done) {
            dialog->accept();
          } else {
            fault->setText(as_sentences(done.error()));
            fault->show();
          }
        });
    buttons->layout()->addWidget(button);
    button->setAutoDefault(true);
    button->setDefault(std::exchange(first, false));
  }
  QPushButton* cancel =
      text_button(only_tells ? "Close" : "Cancel", [dialog] { dialog->reject(); });
  cancel->setAutoDefault(true);
  buttons->layout()->addWidget(cancel);

  auto* layout = new QVBoxLayout(dialog);
  layout->setContentsMargins(18, 16, 18, 16);
  layout->setSpacing(12);
  layout->addWidget(heading);
  layout->addWidget(body, 1);
  layout->addWidget(fault);
  layout->addWidget(buttons);
  fault->hide();
  // With no window manager, nothing else would hand the keyboard back.
  QObject::connect(dialog, &QDialog::finished, parent.window(), [window = parent.window()] {
    if (window->isVisible()) {
      window->activateWindow();
    }
  });
  dialog->open();
  dialog->activateWindow();
  return dialog;
}

void ask(QWidget& parent, const QString& title, const QString& question,
         std::vector<Answer> answers) {
  open_dialog(parent, title, paragraph(question), std::move(answers));
}

void ask_for_text(QWidget& parent, const QString& title, const QString& label,
                  std::string_view suggestion, std::function<Result<>(const std::string&)> act) {
  const QString text = qt(suggestion);
  auto* box = new QLineEdit(text);
  box->setAccessibleName(label);
  open_dialog(parent, title, column_of({paragraph(label, Shade::faint), box}, 0, 6),
              {{"OK", [box, act = std::move(act)] { return act(utf8(box->text().trimmed())); }}});
  const qsizetype start = text.lastIndexOf('/') + 1;
  const qsizetype dot = text.indexOf('.', start);
  box->setFocus();
  box->setSelection(static_cast<int>(start),
                    static_cast<int>((dot < 0 ? text.size() : dot) - start));
}

void ask_for_folder(QWidget& parent, const QString& title,
                    std::function<void(const std::string&)> act) {
  auto* dialog = new QFileDialog(parent.window(), title, QDir::homePath());
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setFileMode(QFileDialog::Directory);
  dialog->setOption(QFileDialog::ShowDirsOnly);
  QObject::connect(dialog, &QFileDialog::fileSelected, &parent,
                   [act = std::move(act)](const QString& path) { act(utf8(path)); });
  dialog->open();
  dialog->activateWindow();
}

}  // namespace orrery::editor
