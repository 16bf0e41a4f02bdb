#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/sim/input/input_map.hpp>
#include <orrery/tools/editor/detail/chooser.hpp>
#include <orrery/tools/editor/detail/commands/commands.hpp>
#include <orrery/tools/editor/detail/forms/field_editor.hpp>
#include <orrery/tools/editor/detail/forms/form.hpp>
#include <orrery/tools/editor/detail/panel.hpp>
#include <orrery/tools/editor/detail/panels/panels.hpp>
#include <orrery/tools/widgets/dialogs.hpp>
#include <orrery/tools/widgets/parts.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/widgets/theme.hpp>
#include <orrery/tools/workbench/workbench.hpp>
#include <orrery/world/devices/controls.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/reflect/describe.hpp>
#include <orrery/world/reflect/type.hpp>

#include <QLabel>
#include <QModelIndex>
#include <QPushButton>
#include <QSignalBlocker>
#include <QSplitter>
#include <QString>
#include <QTreeWidget>
#include <QTreeWidgetItem>
#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

namespace orrery::editor::detail {
namespace {

constexpr std::string_view input_path = "config/input.json";

/// Actions and their bindings on the left, and the chosen one's fields on the right. An edit
/// changes only that field of the file.
class InputMapPanel final : public Panel {
 public:
  explicit InputMapPanel(Desk& desk)
      : Panel(desk), tree_(tree_list("Actions", {""})), fault_(paragraph({}, Shade::danger)) {
    const auto commit = [this](const Field& field, const Change& change, std::string_view) {
      edit_chosen([&](Value object) {
        object.set(field.name, change(shown_[field.name]));
        return object;
      });
    };
    forms_ = {new Form(desk, type_of<InputMap>(), "Input", commit, {"actions"}),
              new Form(desk, type_of<Action>(), "Action", commit, {"bindings"}),
              new Form(desk, type_of<Binding>(), "Binding", commit)};
    tree_->setRootIsDecorated(true);
    connect(tree_, &QTreeWidget::currentItemChanged, this, [this] { show_chosen(); });
    bind_ = text_button("Bind", [this] { choose_control(); }, "keyboard");
    remove_ = text_button(
        "Remove", [this] { edit_chosen([](const Value&) { return Value(); }); }, "trash-2");
    auto* splitter = new QSplitter;
    splitter->addWidget(column_of({row_of({text_button(
                                               "Add Action", [this] { ask_for_action(); }, "plus"),
                                           bind_, remove_, nullptr},
                                          6),
                                   tree_}));
    splitter->addWidget(
        scrolling(column_of({fault_, forms_[0], forms_[1], forms_[2], nullptr}, 12)));
    splitter->setSizes({400, 500});
    hold(splitter);
    setFocusProxy(tree_);
  }

 private:
  /// Of the chosen row: its action and its binding, or -1.
  [[nodiscard]] std::pair<int, int> place() const {
    const QModelIndex index = tree_->currentIndex();
    return index.parent().isValid() ? std::pair{index.parent().row() - 1, index.row()}
                                    : std::pair{std::max(index.row(), 0) - 1, -1};
  }

  void follow(const Changes& changes) override {
    if (!changes.files) {
      return;
    }
    const std::string text = bench()
                                 .project()
                                 .folder.read(input_path)
                                 .value_or(R"({"kind": "input", "version": 1, "actions": []})");
    const Result<InputMap> map = parse_input_map(text);
    fault_->setText(map ? "" : as_sentences(fail(map.error()).in_file(input_path).error()));
    fault_->setVisible(!map);
    setEnabled(map.has_value());
    file_ = parse_json(text).value_or(Value());
    if (const Value full = to_value(map.value_or(InputMap())); std::exchange(full_, full) != full) {
      list();
    }
  }

  void list() {
    const auto [action, binding] = place();
    const QSignalBlocker quiet(tree_);
    tree_->clear();
    (new QTreeWidgetItem(tree_, {"Players and contexts"}))
        ->setIcon(0, icon_named("settings", Shade::faint));
    for (const Value& each : full_["actions"].items()) {
      auto* row = new QTreeWidgetItem(tree_, {qt(each["name"].as_string())});
      row->setIcon(0, icon_named("zap", Shade::accent));
      for (const Value& bound : each["bindings"].items()) {
        const std::string_view control = bound["control"].as_string();
        const std::string_view unless_key = control.starts_with("mouse:") ? "mouse" : "gamepad-2";
        (new QTreeWidgetItem(row, {qt(control)}))
            ->setIcon(
                0, icon_named(control.starts_with("key:") ? "keyboard" : unless_key, Shade::faint));
      }
    }
    tree_->expandAll();
    QTreeWidgetItem* row =
        tree_->topLevelItem(std::min(action + 1, tree_->topLevelItemCount() - 1));
    tree_->setCurrentItem(row->child(binding) != nullptr ? row->child(binding) : row);
    show_chosen();
  }

  void show_chosen() {
    const auto [action, binding] = place();
    const std::size_t depth = int{action >= 0} + int{binding >= 0};
    shown_ = action >= 0 ? full_["actions"].items()[action] : full_;
    shown_ = binding >= 0 ? shown_["bindings"].items()[binding] : shown_;
    for (Form* form : forms_) {
      form->setVisible(form == forms_.at(depth));
    }
    forms_.at(depth)->show_object(shown_);
    bind_->setEnabled(action >= 0);
    remove_->setEnabled(action >= 0);
  }

  /// `object`, with one item of a list changed, or removed if it becomes null. One past the end is
  /// new.
  static Value with_entry(Value object, std::string_view key, std::size_t index,
                          const Change& change) {
    std::vector<Value> items(std::from_range, object[key].items());
    items.resize(std::max(items.size(), index + 1));
    items[index] = change(items[index]);
    std::erase(items, Value());
    object.set(key, Value::array(std::move(items)));
    return object;
  }

  Result<> write(const Value& file) {
    note({.files = true});
    return call_for_dialog(desk(), "file.write", {{"path", input_path}, {"json", file}});
  }

  void edit_at(int action, int binding, const Change& change) {
    std::ignore =
        write(action < 0 ? change(file_)
                         : with_entry(
                               file_, "actions", action,
                               [&](const Value& old) {
                                 return binding < 0 ? change(old)
                                                    : with_entry(old, "bindings", binding, change);
                               }));
  }

  void edit_chosen(const Change& change) { edit_at(place().first, place().second, change); }

  void ask_for_action() {
    ask_for_text(*this, "Add an action", "The name that scripts read it by", "",
                 [this](const std::string& name) {
                   return write(with_entry(
                       file_, "actions", file_["actions"].items().size(), [&](const Value&) {
                         return Value::object({{"name", name}, {"bindings", Value::array()}});
                       }));
                 });
  }

  void choose_control() {
    const int action = place().first;
    const int count = tree_->topLevelItem(action + 1)->childCount();
    open_chooser(*bind_, "Search controls", [=, this](const QString& search) {
      std::vector<Choice> choices;
      for (const std::string_view control : device_controls()) {
        if (has_words(qt(control), search)) {
          choices.push_back({qt(control), {}, {}, [=, this] {
                               edit_at(action, count, [&](const Value&) {
                                 return Value::object({{"control", control}});
                               });
                             }});
        }
      }
      return choices;
    });
  }

  QTreeWidget* tree_;
  QLabel* fault_;
  QPushButton* bind_;
  QPushButton* remove_;
  std::array<Form*, 3> forms_{};
  Value file_;  ///< As it is written.
  Value full_;  ///< With its defaults.
  Value shown_;
};

}  // namespace

Panel* make_input_map_panel(Desk& desk) {
  return new InputMapPanel(desk);
}

}  // namespace orrery::editor::detail
