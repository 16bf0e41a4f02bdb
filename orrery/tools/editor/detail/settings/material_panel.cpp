#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>
#include <orrery/base/json/resource.hpp>
#include <orrery/base/time/fixed_step.hpp>
#include <orrery/tools/editor/detail/assets/thumbnails.hpp>
#include <orrery/tools/editor/detail/commands/commands.hpp>
#include <orrery/tools/editor/detail/forms/field_editor.hpp>
#include <orrery/tools/editor/detail/forms/form.hpp>
#include <orrery/tools/editor/detail/panel.hpp>
#include <orrery/tools/editor/detail/panels/panels.hpp>
#include <orrery/tools/widgets/parts.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/widgets/theme.hpp>
#include <orrery/tools/workbench/workbench.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/reflect/describe.hpp>
#include <orrery/world/reflect/type.hpp>
#include <orrery/world/visual/components.hpp>
#include <orrery/world/visual/material.hpp>

#include <QHideEvent>
#include <QLabel>
#include <QPixmap>
#include <QPushButton>
#include <string>
#include <string_view>
#include <utility>

namespace orrery::editor::detail {
namespace {

constexpr int preview_side = 128;
/// A drag changes a value far more often than its file should be written.
constexpr double seconds_between_writes = 0.2;

/// Edits a .material file, which is the selection's unless another was opened.
class MaterialPanel final : public Panel {
 public:
  explicit MaterialPanel(Desk& desk)
      : Panel(desk),
        title_(paragraph({}, Shade::faint)),
        preview_(new QLabel),
        form_(new Form(desk, type_of<MaterialFile>(), "Material",
                       [this](const Field& field, const Change& change, std::string_view) {
                         unwritten_.set(field.name, change(fields_[field.name]));
                         fields_.set(field.name, unwritten_[field.name]);
                         form_->show_object(fields_);
                       })),
        thumbnails_(desk.bench, 2 * preview_side) {
    desk.show_material = [this](const std::string& path) {
      this->desk().show_panel("Material");
      pump();
      open(path);
    };
    desk.actions.add({"asset.new_material", "New Material", "palette"}, [&desk] {
      ask_for_new_file(
          desk, "New material", "materials/paint.material", [&desk](const std::string& path) {
            return call_for_dialog(desk, "material.set", {{"path", path}}).transform([&] {
              desk.show_material(path);
            });
          });
    });
    preview_->setAlignment(Qt::AlignCenter);
    title_->setAlignment(Qt::AlignCenter);
    make_ = text_button(
        "New Material", [&desk] { desk.actions["asset.new_material"]->trigger(); }, "plus");
    hold(scrolling(column_of({preview_, title_, make_, form_, nullptr}, 8, 8)));
    open({});
  }

  [[nodiscard]] bool settled() const override {
    return (thumbnails_.idle() || bench().playing()) && unwritten_.members().empty();
  }

 private:
  void follow(const Changes& changes) override {
    const auto* look = world().get<MeshRenderer>(bench().selection().primary());
    if (changes.selection && look != nullptr && !look->material.path.empty()) {
      open(std::string(look->material.path.view()));
    } else if (changes.files && unwritten_.members().empty()) {
      open(path_);
    }
  }

  void open(std::string path) {
    write();
    const Result<MaterialFile> material =
        bench()
            .project()
            .folder.read(path)
            .and_then([](const std::string& text) { return parse_resource(text, "material", 1); })
            .and_then([](const Resource& file) { return from_value<MaterialFile>(file.body); });
    path_ = std::move(path);
    form_->setVisible(material.has_value());
    preview_->setVisible(material.has_value());
    make_->setVisible(!material);
    if (!material) {
      title_->setText(path_.empty()
                          ? "Open a material from the assets, or select a mesh that has one."
                          : as_sentences(material.error()));
      return;
    }
    title_->setText(qt(path_) + "\nChanges go straight to the file, and undo does not reach them.");
    fields_ = to_value(*material);
    form_->show_object(fields_);
    thumbnails_.want({path_});
  }

  void write() {
    if (!unwritten_.members().empty()) {
      const Value fields = std::exchange(unwritten_, Value::object());
      if (!bench().call("material.set", Value::object({{"path", path_}, {"fields", fields}}))) {
        note({.files = true});
      }
      next_write_ = wall_seconds() + seconds_between_writes;
    }
  }

  void advance() override {
    if (wall_seconds() >= next_write_) {
      write();
    }
    thumbnails_.advance([&](const std::string&, QPixmap picture) {
      picture.setDevicePixelRatio(2);
      preview_->setPixmap(picture);
    });
  }

  void hideEvent(QHideEvent*) override { write(); }

  QLabel* title_;
  QLabel* preview_;
  QPushButton* make_;
  Form* form_;
  Thumbnails thumbnails_;
  std::string path_;
  Value fields_;
  Value unwritten_ = Value::object();
  double next_write_ = 0;
};

}  // namespace

Panel* make_material_panel(Desk& desk) {
  return new MaterialPanel(desk);
}

}  // namespace orrery::editor::detail
