#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>
#include <orrery/base/math/vector.hpp>
#include <orrery/base/time/fixed_step.hpp>
#include <orrery/tools/editor/detail/commands/commands.hpp>
#include <orrery/tools/editor/detail/forms/field_editor.hpp>
#include <orrery/tools/editor/detail/forms/form.hpp>
#include <orrery/tools/editor/detail/panel.hpp>
#include <orrery/tools/editor/detail/panels/panels.hpp>
#include <orrery/tools/editor/detail/particles/curve_editor.hpp>
#include <orrery/tools/editor/detail/particles/particle_preview.hpp>
#include <orrery/tools/widgets/parts.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/widgets/theme.hpp>
#include <orrery/tools/workbench/workbench.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/particles/emitter.hpp>
#include <orrery/world/particles/particle_file.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/reflect/describe.hpp>
#include <orrery/world/reflect/type.hpp>
#include <orrery/world/scene/data_file.hpp>

#include <QHideEvent>
#include <QLabel>
#include <QPoint>
#include <QPushButton>
#include <QStringList>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace orrery::editor::detail {
namespace {

/// A drag changes a value far more often than its file should be written.
constexpr double seconds_between_particle_writes = 0.15;

/// Edits a .particles file, which is the selection's unless another was opened.
class ParticlesPanel final : public Panel {
 public:
  explicit ParticlesPanel(Desk& desk)
      : Panel(desk),
        title_(paragraph({}, Shade::faint)),
        preview_(new ParticlePreview(desk.bench)),
        size_(new CurveEditor("Size over life", true,
                              [this](const Value& keys) { change("size_curve", keys); })),
        alpha_(new CurveEditor("Alpha over life", false,
                               [this](const Value& keys) { change("alpha_curve", keys); })),
        form_(new Form(desk, type_of<ParticleFile>(), "Particles",
                       [this](const Field& field, const Change& edit, std::string_view) {
                         change(field.name, edit(fields_[field.name]));
                       })),
        make_(text_button(
            "New Particles", [&desk] { desk.actions["asset.new_particles"]->trigger(); }, "plus")),
        editors_(column_of({row_of({size_, alpha_}), form_}, 0, 8)) {
    desk.show_data_file[".particles"] = [this](const std::string& path) {
      this->desk().show_panel("Particles");
      pump();
      open(path);
    };
    desk.actions.add({"asset.new_particles", "New Particles", "sparkles"}, [&desk] {
      ask_for_new_file(
          desk, "New particles", "effects/sparks.particles", [&desk](const std::string& path) {
            return call_for_dialog(desk, "resource.set", {{"path", path}}).transform([&] {
              desk.show_data_file[".particles"](path);
            });
          });
    });
    title_->setAccessibleName("Particle file");
    hold(column_of({preview_, scrolling(column_of({title_, make_, editors_, nullptr}, 8, 8))}));
    open({});
  }

  [[nodiscard]] bool settled() const override {
    return unwritten_.members().empty() && (preview_->current() || bench().playing());
  }

  /// "size:0.5,1" and "alpha:0.5,1" are points of the curves.
  [[nodiscard]] std::optional<QPoint> place_of(std::string_view item) const override {
    const QStringList parts = qt(item).replace(':', ',').split(',');
    if (parts.size() != 3 || (parts[0] != "size" && parts[0] != "alpha")) {
      return std::nullopt;
    }
    const CurveEditor* curve = parts[0] == "size" ? size_ : alpha_;
    return curve->mapTo(this, curve->point_of(Vec2{parts[1].toFloat(), parts[2].toFloat()}));
  }

 private:
  void follow(const Changes& changes) override {
    const auto* emitter = world().get<Emitter>(bench().selection().primary());
    const std::string selected(emitter != nullptr ? emitter->source.path.view() : "");
    const bool is_other = std::exchange(selected_, selected) != selected || changes.selection;
    if (is_other && !selected.empty()) {
      open(selected);
    } else if (changes.files && unwritten_.members().empty()) {
      open(path_);
    }
  }

  void open(std::string path) {
    write();
    const Result<Object> file = bench().project().folder.read(path).and_then([&](const auto& text) {
      return parse_data_file(world().services().get<Assets>(), particle_file_kind(), text);
    });
    path_ = std::move(path);
    editors_->setVisible(file.has_value());
    preview_->setVisible(file.has_value());
    preview_->show_file(file ? path_ : "");
    make_->setVisible(!file);
    if (!file) {
      title_->setText(path_.empty()
                          ? "Open a .particles file from the assets, or select an emitter."
                          : as_sentences(fail(file.error()).in_file(path_).error()));
      return;
    }
    title_->setText(qt(path_) + "\nChanges go straight to the file, and undo does not reach them.");
    fields_ = to_value(file->type(), file->data());
    show_fields();
  }

  void show_fields() {
    form_->show_object(fields_);
    size_->show_keys(fields_["size_curve"]);
    alpha_->show_keys(fields_["alpha_curve"]);
    alpha_->show_colors(fields_["color_curve"]);
  }

  void change(std::string_view field, const Value& value) {
    unwritten_.set(field, value);
    fields_.set(field, value);
    show_fields();
  }

  void write() {
    if (unwritten_.members().empty()) {
      return;
    }
    const Value fields = std::exchange(unwritten_, Value::object());
    if (bench().call("resource.set", Value::object({{"path", path_}, {"fields", fields}}))) {
      preview_->show_file(path_);
    } else {
      note({.files = true});
    }
    next_write_ = wall_seconds() + seconds_between_particle_writes;
  }

  void advance() override {
    if (wall_seconds() >= next_write_) {
      write();
    }
    preview_->advance();
  }

  void hideEvent(QHideEvent* /*event*/) override { write(); }

  QLabel* title_;
  ParticlePreview* preview_;
  CurveEditor* size_;
  CurveEditor* alpha_;
  Form* form_;
  QPushButton* make_;
  QWidget* editors_;
  std::string path_;
  std::string selected_;  ///< The file of the emitter that was selected when it last looked.
  Value fields_;
  Value unwritten_ = Value::object();
  double next_write_ = 0;
};

}  // namespace

Panel* make_particles_panel(Desk& desk) {
  return new ParticlesPanel(desk);
}

}  // namespace orrery::editor::detail
