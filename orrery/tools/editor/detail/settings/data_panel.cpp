#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>
#include <orrery/tools/editor/detail/commands/commands.hpp>
#include <orrery/tools/editor/detail/forms/form.hpp>
#include <orrery/tools/editor/detail/panel.hpp>
#include <orrery/tools/editor/detail/panels/panels.hpp>
#include <orrery/tools/widgets/parts.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/widgets/theme.hpp>
#include <orrery/tools/workbench/workbench.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/scene/data_file.hpp>

#include <QLabel>
#include <QLayout>
#include <QPushButton>
#include <string>

namespace orrery::editor::detail {
namespace {

/// Edits a data file that has no panel of its own, by its description alone.
class DataPanel final : public Panel {
 public:
  explicit DataPanel(Desk& desk)
      : Panel(desk),
        title_(paragraph({}, Shade::faint)),
        fault_(paragraph({}, Shade::danger)),
        as_text_(text_button(
            "Open as Text", [this] { open_file(this->desk(), path_, 1); }, "external-link")),
        holder_(column_of({})) {
    for (const char* extension :
         {".environment", ".facts", ".gameplay", ".mind", ".rules", ".sweep"}) {
      desk.show_data_file[extension] = [this](const std::string& path) {
        this->desk().show_panel("Data");
        open(path);
      };
    }
    title_->setAccessibleName("Data file");
    fault_->setAccessibleName("Data fault");
    hold(column_of(
        {title_, fault_, row_of({as_text_, nullptr}), scrolling(column_of({holder_, nullptr}))}, 8,
        6));
    open({});
  }

 private:
  void follow(const Changes& changes) override {
    if (changes.files && unwritten_.members().empty()) {
      open(path_);
    }
  }

  void open(std::string path) {
    path_ = std::move(path);
    unwritten_ = Value::object();
    const FileKind* kind = bench().session().registry().file_kind(path_);
    const auto parse = [&](const std::string& text) {
      return parse_data_file(world().services().get<Assets>(), *kind, text);
    };
    const Result<Object> file =
        kind != nullptr ? bench().project().folder.read(path_).and_then(parse) : fail(Error());
    title_->setText(kind != nullptr
                        ? qt(path_) +
                              "\nChanges go straight to the file, and undo does not reach them."
                        : "Open a .rules, .mind, .facts or .gameplay file from the assets.");
    as_text_->setVisible(kind != nullptr);
    show_fault(kind != nullptr && !file ? as_sentences(file.error()) : "");
    holder_->setVisible(file.has_value());
    if (!file) {
      return;
    }
    if (std::exchange(kind_, kind) != kind) {
      delete form_;
      form_ = new Form(desk(), *kind->type, "Data",
                       [this](const Field& field, const Change& edit, std::string_view) {
                         change(field.name, edit(fields_[field.name]));
                       });
      holder_->layout()->addWidget(form_);
    }
    fields_ = to_value(file->type(), file->data());
    form_->show_object(fields_);
  }

  /// An entry takes several edits to become whole, so what is refused stays in the form.
  void change(std::string_view field, const Value& value) {
    fields_.set(field, value);
    unwritten_.set(field, value);
    form_->show_object(fields_);
    const Result<Value> written = bench().session().call(
        "resource.set", Value::object({{"path", path_}, {"fields", unwritten_}}));
    unwritten_ = written ? Value::object() : unwritten_;
    show_fault(written ? "" : "Not saved yet. " + as_sentences(written.error()));
  }

  void show_fault(const QString& text) {
    fault_->setText(text);
    fault_->setVisible(!text.isEmpty());
  }

  QLabel* title_;
  QLabel* fault_;
  QPushButton* as_text_;
  QWidget* holder_;
  Form* form_ = nullptr;
  const FileKind* kind_ = nullptr;  ///< Of the form.
  std::string path_;
  Value fields_;
  Value unwritten_;
};

}  // namespace

Panel* make_data_panel(Desk& desk) {
  return new DataPanel(desk);
}

}  // namespace orrery::editor::detail
