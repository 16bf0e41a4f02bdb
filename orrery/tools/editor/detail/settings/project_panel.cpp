#include <orrery/base/core/shared.hpp>
#include <orrery/base/core/text.hpp>
#include <orrery/base/core/value.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/tools/editor/detail/forms/field_editor.hpp>
#include <orrery/tools/editor/detail/forms/form.hpp>
#include <orrery/tools/editor/detail/panel.hpp>
#include <orrery/tools/editor/detail/panels/panels.hpp>
#include <orrery/tools/widgets/parts.hpp>
#include <orrery/tools/widgets/theme.hpp>
#include <orrery/tools/workbench/workbench.hpp>
#include <orrery/world/reflect/asset_ref.hpp>
#include <orrery/world/reflect/describe.hpp>
#include <orrery/world/reflect/type.hpp>

#include <QLabel>
#include <QWidget>
#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace orrery::editor::detail {
namespace {

constexpr std::string_view physics_path = "config/physics.json";

/// What the panel shows. All but the layers are as project.get and project.set have them.
struct ProjectFields {
  SharedString name;
  AssetRef start_scene;
  std::uint32_t tick_rate = 60;
  SharedArray<SharedString> physics_layers;
  Value metadata;
  Value folders;
  Value packages;
};

void describe(Describer<ProjectFields>& type) {
  using P = ProjectFields;
  type.name("ProjectFields", "");
  type.field("name", &P::name, "The game's title.");
  type.field("start_scene", &P::start_scene, "The .scene file that a run starts with.")
      .asset(AssetKind::text);
  type.field("tick_rate", &P::tick_rate, "Ticks in a second.").unit("Hz").range(1, 1000);
  type.field("physics_layers", &P::physics_layers,
             "The names that colliders may use, beside 'default'.");
  type.field("metadata", &P::metadata, "Anything about the game.");
  type.field("folders", &P::folders, "For each NAME, the folder that project://NAME is.");
  type.field("packages", &P::packages, "For each NAME, the folder that package://NAME is.");
}

class ProjectPanel final : public Panel {
 public:
  explicit ProjectPanel(Desk& desk)
      : Panel(desk),
        form_(new Form(desk, type_of<ProjectFields>(), "Project",
                       [this](const Field& field, const Change& change, std::string_view) {
                         set(field.name, change(fields_[field.name]));
                       })) {
    QWidget* column = column_of({form_,
                                 paragraph("The tick rate, folders and packages count from the "
                                           "next time that the project is opened.",
                                           Shade::faint),
                                 nullptr},
                                16, 12);
    column->setMaximumWidth(620);
    hold(scrolling(column));
  }

 private:
  void follow(const Changes& changes) override {
    if (changes.files) {
      fields_ = bench().call("project.get").value_or(Value::object());
      physics_ = bench().project().folder.read(physics_path).and_then(parse_json).value_or(Value());
      fields_.set("physics_layers", physics_["layers"]);
      form_->show_object(fields_);
    }
  }

  void set(const std::string& key, Value value) {
    note({.files = true});
    if (key == "physics_layers") {
      set_layers(std::vector(std::from_range, value.items()));
      return;
    }
    // project.set merges objects, and takes null to remove a member.
    for (const Member& old : fields_[key].members()) {
      if (value.is_object() && value.find(old.key.view()) == nullptr) {
        value.set(old.key.view(), Value());
      }
    }
    std::ignore = bench().call("project.set", Value::object({{key, value}}));
  }

  void set_layers(std::vector<Value> layers) {
    // The form adds a copy of the last, and two layers cannot share a name.
    if (layers.size() > physics_["layers"].items().size()) {
      layers.back() = format_text("layer_{}", layers.size());
    }
    Value file =
        physics_.is_object() ? physics_ : Value::object({{"kind", "physics"}, {"version", 1}});
    file.set("layers", Value::array(std::move(layers)));
    std::ignore =
        bench().call("file.write", Value::object({{"path", physics_path}, {"json", file}}));
  }

  Form* form_;
  Value fields_;
  Value physics_;
};

}  // namespace

Panel* make_project_settings(Desk& desk) {
  return new ProjectPanel(desk);
}

}  // namespace orrery::editor::detail
