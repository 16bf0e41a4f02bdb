#include <orrery/base/core/entity.hpp>
#include <orrery/base/core/text.hpp>
#include <orrery/base/core/value.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/sim/script/script.hpp>
#include <orrery/tools/editor/detail/actions.hpp>
#include <orrery/tools/editor/detail/chooser.hpp>
#include <orrery/tools/editor/detail/forms/boxes.hpp>
#include <orrery/tools/editor/detail/forms/field_editor.hpp>
#include <orrery/tools/editor/detail/forms/form.hpp>
#include <orrery/tools/editor/detail/panel.hpp>
#include <orrery/tools/editor/detail/panels/panels.hpp>
#include <orrery/tools/widgets/parts.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/widgets/theme.hpp>
#include <orrery/tools/workbench/guides.hpp>
#include <orrery/tools/workbench/requests.hpp>
#include <orrery/tools/workbench/script_defaults.hpp>
#include <orrery/tools/workbench/workbench.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/schema.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/reflect/describe.hpp>
#include <orrery/world/reflect/type.hpp>
#include <orrery/world/scene/overrides.hpp>
#include <orrery/world/scene/prefab.hpp>
#include <orrery/world/scene/transform.hpp>

#include <QAbstractButton>
#include <QApplication>
#include <QLabel>
#include <QLayout>
#include <QMenu>
#include <QPushButton>
#include <QSizePolicy>
#include <QString>
#include <QToolButton>
#include <QWidget>
#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace orrery::editor::detail {
namespace {

/// Of a larger selection, only so many are compared to tell whether a value is mixed.
constexpr std::size_t most_compared = 256;

/// What makes an entity what it is comes first, and then the rest by name.
int rank_of(const Type& type) {
  constexpr std::array<std::string_view, 4> first{"Transform", "Prefab", "Model", "MeshRenderer"};
  return static_cast<int>(std::ranges::find(first, type.name) - first.begin());
}

class Inspector final : public Panel {
 public:
  explicit Inspector(Desk& desk)
      : Panel(desk),
        name_(new TextBox("Name", [this](const QString& name) { rename(name); })),
        origin_(paragraph({}, Shade::accent)),
        empty_(paragraph("Select an entity to see its components.", Shade::faint)),
        sections_(column_of({})) {
    Actions& actions = desk.actions;
    actions.add(
        {"entity.add_component", "Add Component", "plus", "Ctrl+Shift+A"},
        [this] { choose_component(); }, [this] { return !bench().selection().entities().empty(); });
    add_ = text_button("Add Component", [this] { choose_component(); }, "plus");
    prefab_buttons_ =
        row_of({action_button(actions["prefab.apply"]), action_button(actions["prefab.revert"]),
                action_button(actions["prefab.open"])});
    origin_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    origin_row_ = row_of({origin_, prefab_buttons_});
    empty_->setAlignment(Qt::AlignCenter);
    empty_->setMargin(24);
    contents_ = column_of({column_of({name_, origin_row_}, 8, 4), sections_, column_of({add_}, 8)});
    hold(scrolling(column_of({empty_, contents_, nullptr})));
    setFocusProxy(name_);
  }

  [[nodiscard]] bool settled() const override { return defaults_.idle(); }

 private:
  struct Part {
    Section* section = nullptr;
    Form* form = nullptr;
  };

  void follow(const Changes& changes) override {
    if (changes.files) {
      defaults_.forget_failures();
    }
    if (changes.selection || changes.other_scene) {
      // What was being typed is for the entities that it was typed for.
      if (QWidget* focus = QApplication::focusWidget();
          isAncestorOf(focus) && !changes.other_scene) {
        focus->clearFocus();
      }
      entities_.assign_range(bench().selection().entities());
    }
    if (changes.selection || changes.world || changes.files) {
      show_entities();
    }
  }

  void advance() override {
    if (defaults_.finish()) {
      show_entities();
    }
  }

  void show_entities() {
    std::erase_if(entities_, [&](Entity entity) { return !world().alive(entity); });
    empty_->setVisible(entities_.empty());
    contents_->setVisible(!entities_.empty());
    if (entities_.empty()) {
      return;
    }
    const bool single = entities_.size() == 1;
    const auto* identity = world().get<Identity>(entities_[0]);
    name_->setEnabled(single);
    name_->show_text(single ? qt(identity != nullptr ? identity->name.view() : "")
                            : QString("%1 entities").arg(entities_.size()));
    const Origin origin = single ? origin_of(world(), entities_[0]) : Origin();
    origin_row_->setVisible(static_cast<bool>(origin.owner));
    if (origin.owner) {
      const auto* prefab = world().get<Prefab>(origin.owner);
      origin_->setText(
          origin.owner != entities_[0] ? "Part of " + qt(title_of(world(), origin.owner))
          : prefab != nullptr          ? "Instance of " + qt(file_name(prefab->source.path.view()))
                                       : "Instance of a model");
      prefab_buttons_->setVisible(prefab != nullptr);
    }

    const std::span compared =
        std::span(entities_).first(std::min(entities_.size(), most_compared));
    std::vector<const Type*> types = world().components_of(entities_[0]);
    std::erase_if(types, [&](const Type* type) {
      return world().schema().component(*type).derived ||
             std::ranges::any_of(
                 compared, [&](Entity entity) { return world().get(entity, *type) == nullptr; });
    });
    std::ranges::stable_sort(types, {}, [](const Type* type) { return rank_of(*type); });
    arrange(types);
    for (const Type* type : types) {
      std::vector<Value> objects;
      for (const Entity entity : compared) {
        objects.push_back(to_value(*type, world().get(entity, *type)));
      }
      if (type == &type_of<Script>()) {
        fill_in_state(objects);
      }
      Form& form = *parts_.at(type).form;
      form.set_inherited(inherited_fields(origin, *type));
      form.show_objects(objects);
    }
  }

  /// Less what every instance has of its own.
  [[nodiscard]] Value inherited_fields(const Origin& origin, const Type& type) const {
    Value fields = origin.components[type.name];
    if (fields.is_object() && &type == &type_of<Transform>() && origin.owner == entities_[0]) {
      fields.erase("position");
      fields.erase("rotation");
    }
    return fields;
  }

  /// With the script's own defaults, once those are known.
  void fill_in_state(std::span<Value> scripts) {
    QString note;
    if (scripts.size() == 1 && !bench().playing()) {
      const std::optional<Result<Value>> state = defaults_.state_of(world(), entities_[0]);
      if (state && *state) {
        scripts[0].set("state", **state);
      } else {
        note = state ? as_sentences(state->error()).left(400) : "Loading the script's defaults…";
      }
    }
    script_note_->setText(note);
    script_note_->setVisible(!note.isEmpty());
  }

  void offer_debugging(QMenu& menu) {
    const auto* script = entities_.empty() ? nullptr : world().get<Script>(entities_[0]);
    if (script != nullptr && script->source.path.view().ends_with(".lua")) {
      menu.addAction(
          icon_named("bug"), "Debug", this,
          [this, path = std::string(script->source.path.view())] { desk().show_source(path); });
    }
  }

  void arrange(const std::vector<const Type*>& types) {
    if (types == arranged_) {
      return;
    }
    for (const Type* type : arranged_) {
      sections_->layout()->removeWidget(parts_.at(type).section);
      parts_.at(type).section->setVisible(std::ranges::contains(types, type));
    }
    arranged_ = types;
    QWidget* before = name_;
    for (const Type* type : types) {
      const Part& part = parts_.contains(type) ? parts_.at(type) : parts_[type] = make_part(*type);
      sections_->layout()->addWidget(part.section);
      part.section->show();
      // Tab goes down the panel, whatever the order in which its parts were made.
      for (QWidget* widget : part.section->findChildren<QWidget*>()) {
        if (widget->focusPolicy() != Qt::NoFocus && widget->window() == window()) {
          setTabOrder(std::exchange(before, widget), widget);
        }
      }
    }
    setTabOrder(before, add_);
  }

  Part make_part(const Type& type) {
    const QString title = in_words(type.name);
    const auto commit = [this, &type](const Field& field, const Change& change,
                                      std::string_view gesture) {
      set_field(type, field, change, gesture);
    };
    // The viewport edits a Shape's own mesh.
    auto* form = &type == &type_of<Shape>()
                     ? new Form(desk(), type, title, commit, {"vertices", "faces"})
                     : new Form(desk(), type, title, commit);
    QToolButton* more = menu_button("ellipsis", title + " menu", [this, &type](QMenu& menu) {
      if (&type == &type_of<Script>()) {
        offer_debugging(menu);
      }
      menu.addAction(icon_named("undo-2"), "Reset", this,
                     [this, &type] { set_component("Reset", type, default_of(type)); });
      menu.addAction(icon_named("trash-2"), "Remove", this,
                     [this, &type] { set_component("Remove", type, Value()); });
    });
    QWidget* body = form;
    if (&type == &type_of<Script>()) {
      script_note_ = paragraph({}, Shade::faint);
      script_note_->setAccessibleName("Script note");
      body = column_of({form, script_note_}, 0, 4);
    }
    auto* section = new Section(title, icon_of_component(type.name), body, more);
    section->findChild<QAbstractButton*>()->setToolTip(as_tip(qt(type.doc)));
    return {section, form};
  }

  void set_field(const Type& type, const Field& field, const Change& change,
                 std::string_view gesture) {
    std::vector<Value> commands;
    for (const Entity entity : entities_) {
      if (const void* component = world().get(entity, type)) {
        const Value value = change(to_value(*field.type, field.in(component)));
        commands.push_back(set_request(entity, type.name, Value::object({{field.name, value}})));
      }
    }
    bench().edit(format_text("Set {}.{}", type.name, field.name), std::move(commands), gesture);
  }

  void set_component(std::string_view verb, const Type& type, const Value& fields) {
    std::vector<Value> commands;
    for (const Entity entity : bench().selection().entities()) {
      commands.push_back(set_request(entity, type.name, fields));
    }
    bench().edit(format_text("{} {}", verb, type.name), std::move(commands));
  }

  void rename(const QString& name) {
    if (entities_.size() == 1) {
      bench().edit("Rename",
                   {request("entity.set", {{"entity", entities_[0]}, {"name", utf8(name)}})});
    }
  }

  void choose_component() {
    desk().show_panel("Inspector");
    open_chooser(*name_, "Search components", [this](const QString& search) {
      std::vector<Choice> choices;
      for (const ComponentInfo& info : world().schema().components()) {
        const Type& type = *info.type;
        const bool lacking = std::ranges::any_of(
            bench().selection().entities(),
            [&](Entity entity) { return world().get(entity, type) == nullptr; });
        if (!info.derived && lacking &&
            has_words(in_words(type.name) + ' ' + qt(type.name), search)) {
          choices.push_back({in_words(type.name), qt(type.doc),
                             icon_named(icon_of_component(type.name)),
                             [this, &type] { set_component("Add", type, Value::object()); }});
        }
      }
      std::ranges::sort(choices, {}, &Choice::text);
      return choices;
    });
  }

  TextBox* name_;
  QLabel* origin_;
  QLabel* empty_;
  QWidget* sections_;
  QWidget* origin_row_;
  QWidget* prefab_buttons_;
  QWidget* contents_;
  QPushButton* add_;
  std::vector<Entity> entities_;
  /// Each is made once, and shown whenever the selection has its component.
  std::map<const Type*, Part> parts_;
  std::vector<const Type*> arranged_;
  QLabel* script_note_ = nullptr;  ///< In the Script's part.
  ScriptDefaults defaults_;
};

}  // namespace

Panel* make_inspector(Desk& desk) {
  return new Inspector(desk);
}

}  // namespace orrery::editor::detail
