#include <orrery/base/json/json.hpp>
#include <orrery/sim/modelling/selecting.hpp>
#include <orrery/tools/editor/detail/commands/commands.hpp>
#include <orrery/tools/editor/detail/modelling/modifier_stack.hpp>
#include <orrery/tools/editor/detail/panels/panels.hpp>
#include <orrery/tools/widgets/parts.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/workbench/guides.hpp>
#include <orrery/world/visual/components.hpp>

#include <QPushButton>

namespace orrery::editor::detail {
namespace {

/// What an operation is done to.
enum class Subject : std::uint8_t {
  chosen,         ///< The chosen elements, of which there must be some.
  chosen_or_all,  ///< Those, or without any the whole mesh.
  shape,          ///< The whole mesh.
  several,        ///< The last selected entity, with the others.
  mesh_renderer,  ///< An entity that need not have a Shape.
};

struct ShapeOperation {
  std::string_view command;  ///< Also the id of its action.
  std::string_view label;
  std::string_view icon;
  Subject subject;
  std::string_view start = "{}";  ///< The parameters that differ from the command's defaults.
};

constexpr ShapeOperation shape_operations[] = {
    {"shape.extrude", "Extrude", "arrow-up-from-line", Subject::chosen, R"({"distance": 0.5})"},
    {"shape.inset", "Inset", "square-square", Subject::chosen},
    {"shape.bevel", "Bevel", "square-round-corner", Subject::chosen_or_all},
    {"shape.slice", "Slice", "slice", Subject::chosen_or_all},
    {"shape.merge", "Merge Vertices", "merge", Subject::chosen},
    {"shape.delete", "Delete Faces", "square-minus", Subject::chosen},
    {"shape.fill", "Fill Holes", "square-plus", Subject::chosen_or_all},
    {"shape.normals", "Set Normals", "blend", Subject::chosen_or_all},
    {"shape.project_uvs", "Project UVs", "wallpaper", Subject::chosen_or_all},
    {"shape.boolean", "Boolean", "squares-subtract", Subject::several},
    {"shape.join", "Join", "group", Subject::several},
    {"shape.separate", "Separate", "ungroup", Subject::chosen_or_all},
    {"shape.repair", "Repair", "bandage", Subject::shape},
    {"shape.convert", "Make Editable", "square-pen", Subject::mesh_renderer}};

/// Adds solids, and runs the shape.* commands on what the viewport has chosen. Each one's form is
/// made from its parameters.
class ModellingPanel final : public Panel {
 public:
  explicit ModellingPanel(Desk& desk)
      : Panel(desk),
        editing_(desk.shape_editing),
        summary_(paragraph({}, Shade::faint)),
        advice_(paragraph({}, Shade::faint)),
        run_(text_button({}, [this] { run(current_); })),
        stack_(new ModifierStack(desk)) {
    summary_->setAccessibleName("Shape summary");
    run_->setAccessibleName("Run the operation");
    desk.actions.add({"shape.export", "Export Shapes as glTF", "file-output"},
                     [this] { export_shapes(); });
    const auto button = [&](std::string_view id) { return action_button(desk.actions[id]); };
    QWidget* modes =
        row_of({caption("Choose"), button("shape.objects"), button("shape.vertices"),
                button("shape.edges"), button("shape.faces"), nullptr, button("shape.export")});
    QWidget* operation =
        column_of({make_operation_buttons(), make_forms(), advice_, row_of({run_, nullptr})}, 0, 6);
    hold(scrolling(
        column_of({column_of({make_solid_buttons(), modes, summary_}, 8, 4),
                   new Section("Operations", "pencil-ruler", operation), stack_, nullptr})));
    setFocusProxy(run_);
    choose_operation(0);
  }

 private:
  struct Offer {
    QToolButton* button = nullptr;
    Form* form = nullptr;
    Value parameters;
  };

  static QLabel* caption(const QString& text) {
    QLabel* label = plain_label(text, Shade::faint);
    label->setFixedWidth(56);
    return label;
  }

  QWidget* make_solid_buttons() {
    QWidget* row = row_of({});
    for (const Recipe& recipe : recipes()) {
      if (recipe.group == shape_group) {
        row->layout()->addWidget(
            icon_button(recipe.icon, "Add " + qt(recipe.name), [this, &recipe] {
              bench().edit_and_select(format_text("Create {}", recipe.name),
                                      {spawn_request(world(), recipe, {{}, desk().spawn_point()})});
            }));
      }
    }
    return row_of({caption("Add"), row, nullptr});
  }

  QWidget* make_operation_buttons() {
    constexpr int columns = 7;
    auto* buttons = new QWidget;
    auto* grid = new QGridLayout(buttons);
    grid->setContentsMargins({});
    grid->setSpacing(2);
    grid->setColumnStretch(columns, 1);
    for (const ShapeOperation& operation : shape_operations) {
      const auto index = static_cast<int>(offers_.size());
      desk().actions.add(
          {operation.command, operation.label, operation.icon}, [this, index] { run(index); },
          [this, &operation] { return lack_for(operation.subject).empty(); });
      QToolButton* button = icon_button(operation.icon, qt(operation.label),
                                        [this, index] { choose_operation(index); });
      button->setCheckable(true);
      grid->addWidget(button, index / columns, index % columns);
      offers_.push_back({button});
    }
    return buttons;
  }

  QWidget* make_forms() {
    QWidget* forms = column_of({});
    for (std::size_t index = 0; index < offers_.size(); ++index) {
      const ShapeOperation& operation = shape_operations[index];
      const Command& command = **bench().session().registry().command(operation.command);
      Offer& offer = offers_[index];
      offer.button->setToolTip(as_tip(qt(operation.label) + ". " + qt(command.info.doc)));
      offer.parameters = default_of(*command.parameters);
      for (const Value start = *parse_json(operation.start);
           const auto& [key, value] : start.members()) {
        offer.parameters.set(key.view(), value);
      }
      const auto commit = [&offer](const Field& field, const Change& change, std::string_view) {
        offer.parameters.set(field.name, change(offer.parameters[field.name]));
        offer.form->show_object(offer.parameters);
      };
      offer.form = new Form(desk(), *command.parameters, qt(operation.label), commit,
                            {"entity", "select", "with"});
      forms->layout()->addWidget(offer.form);
      offer.form->show_object(offer.parameters);
    }
    return forms;
  }

  void choose_operation(std::size_t index) {
    current_ = index;
    for (const Offer& offer : offers_) {
      offer.button->setChecked(&offer == &offers_[index]);
      offer.form->setVisible(&offer == &offers_[index]);
    }
    run_->setText(qt(shape_operations[index].label));
    run_->setIcon(icon_named(shape_operations[index].icon));
    advise();
  }

  /// What the user must do first, if anything.
  [[nodiscard]] std::string_view lack_for(Subject subject) const {
    const Entity entity = bench().selection().primary();
    if (subject == Subject::mesh_renderer) {
      return world().has<MeshRenderer>(entity) ? "" : "Select an entity that has a mesh.";
    }
    if (!world().has<Shape>(entity)) {
      return "Select a Shape.";
    }
    if (subject == Subject::several && bench().selection().entities().size() < 2) {
      return "Select the others first, and then with Shift the Shape that gets the result.";
    }
    return subject != Subject::chosen || editing_.has_chosen()
               ? ""
               : "Choose vertices, edges or faces in the viewport.";
  }

  void advise() {
    const std::string_view lack = lack_for(shape_operations[current_].subject);
    advice_->setText(qt(lack));
    advice_->setVisible(!lack.empty());
    run_->setEnabled(lack.empty());
  }

  void run(std::size_t index) {
    const ShapeOperation& operation = shape_operations[index];
    const std::span<const Entity> selected = bench().selection().entities();
    Value parameters = offers_[index].parameters;
    parameters.set("entity", bench().selection().primary());
    parameters.erase("select");
    if (operation.subject == Subject::several) {
      parameters.set("with", entity_list(selected.first(selected.size() - 1)));
    } else if (operation.subject <= Subject::chosen_or_all && editing_.has_chosen()) {
      parameters.set("select", selection_value(editing_.chosen()));
    }
    bench().edit(operation.label,
                 {Value::object({{"method", operation.command}, {"params", parameters}})}, {},
                 [this](const Result<Value>& reply) {
                   if (reply) {
                     editing_.choose_from((*reply)["results"].items().back());
                   }
                 });
  }

  void export_shapes() {
    const std::span<const Entity> selected = bench().selection().entities();
    const std::string name = selected.size() == 1 ? title_of(world(), selected[0]) : "shapes";
    ask_for_new_file(
        desk(), selected.empty() ? "Export All Shapes" : "Export the Selected Shapes",
        format_text("assets/{}.glb", name), [this](const std::string& path) {
          const std::span<const Entity> now = bench().selection().entities();
          return call_for_dialog(
              desk(), "shape.export",
              {{"path", path}, {"entities", entity_list(now)}, {"keep_place", now.size() != 1}});
        });
  }

  void follow(const Changes& changes) override {
    if (changes.world || changes.selection) {
      stack_->follow();
      const Entity entity = editing_.entity();
      summary_->setText(entity
                            ? qt(title_of(world(), entity) + ": " + describe_shape(world(), entity))
                            : "Add a solid, or select one. Its size is in the Inspector.");
      advise();
    }
  }

  /// The viewport chooses elements.
  void advance() override {
    if (std::exchange(seen_revision_, editing_.revision()) != editing_.revision()) {
      advise();
    }
  }

  ShapeEditing& editing_;
  std::uint64_t seen_revision_ = 0;
  std::vector<Offer> offers_;  ///< For each of shape_operations.
  std::size_t current_ = 0;
  QLabel* summary_;
  QLabel* advice_;
  QPushButton* run_;
  ModifierStack* stack_;
};

}  // namespace

Panel* make_modelling_panel(Desk& desk) {
  return new ModellingPanel(desk);
}

}  // namespace orrery::editor::detail
