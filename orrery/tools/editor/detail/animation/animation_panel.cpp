#include <orrery/base/time/fixed_step.hpp>
#include <orrery/sim/animation/module.hpp>
#include <orrery/tools/editor/detail/animation/clip_edits.hpp>
#include <orrery/tools/editor/detail/animation/pose_preview.hpp>
#include <orrery/tools/editor/detail/animation/state_graph.hpp>
#include <orrery/tools/editor/detail/commands/commands.hpp>
#include <orrery/tools/editor/detail/panels/panels.hpp>
#include <orrery/tools/widgets/parts.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/model/model.hpp>
#include <orrery/world/pose/names.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/scene/data_file.hpp>
#include <orrery/world/scene/field_path.hpp>
#include <orrery/world/scene/hierarchy.hpp>

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QSignalBlocker>
#include <QSplitter>
#include <QToolButton>
#include <cmath>

namespace orrery::editor::detail {
namespace {

/// The selection or the nearest above it that can be animated, or else its child that is.
Entity animated_near(const WorldView& world, Entity selected) {
  for (Entity entity = selected; world.alive(entity); entity = parent_of(world, entity)) {
    if (world.has<Animator>(entity) || world.has<Model>(entity)) {
      return entity;
    }
  }
  const std::vector<Entity> children = children_of(world, selected);
  const auto found = std::ranges::find_if(children, [&](Entity it) { return world.has<Animator>(it); });
  return found != children.end() ? *found : Entity();
}

template <class Items>
void offer_names(QComboBox& box, const Items& items) {
  QList<QString> names;
  QList<QString> offered;
  for (const auto& item : items) {
    const std::string_view name = pose::text_of(item.name);
    names.append(name.empty() ? QString("Layer %1").arg(names.size()) : qt(name));
  }
  for (int index = 0; index < box.count(); ++index) {
    offered.append(box.itemText(index));
  }
  if (names != offered) {
    const QSignalBlocker quiet(box);
    const QString current = box.currentText();
    box.clear();
    box.addItems(names);
    box.setCurrentIndex(std::max(box.findText(current), 0));
  }
}

/// Shows the clips of the selected entity, edits those that are .clip files, and follows its state
/// machine while the game plays.
class AnimationPanel final : public Panel {
 public:
  explicit AnimationPanel(Desk& desk)
      : Panel(desk),
        clips_(drop_down("Clip", {}, [this] { refresh(false); })),
        layers_(drop_down("Animator layer", {}, [this] { refresh(false); })),
        entry_(new QLineEdit),
        status_(plain_label({}, Shade::faint)),
        preview_(new PosePreview(desk.bench)),
        sheet_(new DopeSheet),
        graph_(new StateGraph) {
    add_actions();
    entry_->setAccessibleName("Field or event");
    entry_->setPlaceholderText("Transform.position, or an event's name");
    status_->setAccessibleName("Animation status");
    status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    status_->setMargin(4);
    clips_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    layers_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    sheet_->scrubbed = [this](float time) { go_to(time); };
    sheet_->moved = [this](DopeSheet::Key key, float time) {
      change([&](ClipFile& file) { move_key(file, key, time); });
    };
    graph_->chosen = [this](const std::string& clip) { clips_->setCurrentText(qt(clip)); };
    const auto button = [&](std::string_view id) { return action_button(desk.actions[id]); };
    auto* halves = new QSplitter;
    halves->addWidget(row_of({preview_, scrolling(sheet_)}));
    halves->addWidget(graph_);
    halves->setStretchFactor(0, 2);
    halves->setStretchFactor(1, 1);
    halves->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    hold(column_of({row_of({clips_, button("animation.preview"), button("animation.new_clip"), entry_,
                            button("animation.key"), button("animation.event"),
                            button("animation.delete_key"), nullptr, layers_},
                           4),
                    halves, status_}));
  }

  [[nodiscard]] bool settled() const override { return preview_->settled() || started_; }

  /// "time:0.5" on the ruler, "key:1:0.5" in a row, or "state:walk".
  [[nodiscard]] std::optional<QPoint> place_of(std::string_view item) const override {
    const QList<QString> parts = qt(item).split(':');
    if (parts.size() == 2 && parts[0] == "state") {
      return graph_->place_of(utf8(parts[1])).transform([&](QPoint at) { return graph_->mapTo(this, at); });
    }
    if (parts[0] != (parts.size() == 2 ? "time" : "key") || parts.size() < 2) {
      return {};
    }
    const int row = parts.size() == 2 ? -1 : parts[1].toInt();
    return sheet_->mapTo(this, sheet_->point_at(row, parts.back().toFloat()));
  }

 private:
  void add_actions() {
    Actions& actions = desk().actions;
    const auto edits = [this] { return file_ != nullptr && !bench().playing(); };
    actions.add_switch(
        {"animation.preview", "Preview the Clip", "play"},
        [this] { started_ = started_ ? std::nullopt : std::optional(wall_seconds() - time_); },
        [this] { return started_.has_value(); },
        [this] { return clip() != nullptr && !bench().playing(); });
    actions.add({"animation.new_clip", "New Clip", "file-plus"}, [this] { new_clip(); },
                [this] { return bench().selection().primary() && !bench().playing(); });
    actions.add({"animation.key", "Key the Field as It Is", "diamond"}, [this] { key_field(); }, edits);
    actions.add(
        {"animation.event", "Add an Event", "flag"},
        [this] {
          const std::string name = entry_->text().isEmpty() ? "event" : utf8(entry_->text());
          change([&](ClipFile& file) { file.events.edit().push_back({time_, name}); });
        },
        edits);
    actions.add(
        {"animation.delete_key", "Delete the Key", "trash-2"},
        [this] {
          if (const std::optional<DopeSheet::Key> key = sheet_->chosen()) {
            change([&](ClipFile& file) { move_key(file, *key, {}); });
          }
        },
        edits);
  }

  [[nodiscard]] const pose::BoundClip* clip() const {
    const auto index = static_cast<std::size_t>(clips_->currentIndex());
    return repertoire_ && index < repertoire_->clips.size() ? &repertoire_->clips[index] : nullptr;
  }

  /// The selection gets it, unless it has an Animator with other things to play.
  void new_clip() {
    ask_for_new_file(desk(), "New clip", "animations/motion.clip", [this](const std::string& path) {
      ORRERY_TRY(call_for_dialog(desk(), "resource.set", {{"path", path}}));
      const Entity entity = entity_ ? entity_ : bench().selection().primary();
      if (const auto* animator = world().get<Animator>(entity);
          animator != nullptr && !animator->controller.path.empty()) {
        bench().say(format_text("List {} among the clips of {}.", path, animator->controller.path.view()));
        return Result<>();
      }
      const Value fields = Value::object({{"source", path}, {"clip", ""}});
      const Value params = Value::object(
          {{"entity", entity}, {"components", Value::object({{"Animator", fields}})}});
      bench().edit("Animate", {Value::object({{"method", "entity.set"}, {"params", params}})});
      return Result<>();
    });
  }

  void key_field() {
    const Entity selected = bench().selection().primary();
    const bool is_below = selected != entity_ && animated_near(world(), selected) == entity_ &&
                          parent_of(world(), entity_) != selected;
    const auto* identity = is_below ? world().get<Identity>(selected) : nullptr;
    const pose::DrivenField field{identity != nullptr ? identity->name : SharedString(),
                                  utf8(entry_->text().trimmed())};
    const Result<Value> value =
        FieldPath::parse(world().schema(), field.path.view()).and_then([&](const FieldPath& path) {
          return path.read(world(), is_below ? selected : entity_);
        });
    if (value) {
      change([&](ClipFile& file) { put_key(file, field, time_, *value); });
    } else {
      bench().report(value.error());
    }
  }

  /// It starts from the file on disk, which may be newer than what the world has loaded.
  void change(const std::function<void(ClipFile&)>& edit) {
    if (file_ == nullptr || bench().playing()) {
      return;
    }
    const std::string path = clip()->file;
    Result<ClipFile> file =
        bench().call("resource.get", Value::object({{"path", path}})).and_then([](const Value& reply) {
          return from_value<ClipFile>(reply["fields"]);
        });
    if (file) {
      edit(*file);
      if (bench().call("resource.set", Value::object({{"path", path}, {"fields", to_value(*file)}}))) {
        bench().call_later("asset.reload", {});
      }
    }
  }

  void go_to(float time) {
    if (!bench().playing()) {
      time_ = time;
      started_.reset();
      desk().actions.refresh();
      show_time(false);
    }
  }

  void show_time(bool world_changed) {
    const pose::BoundClip* shown = clip();
    sheet_->set_time(time_);
    preview_->show_moment(entity_, shown != nullptr ? shown->name : "",
                          shown != nullptr && shown->seconds > 0 ? time_ / shown->seconds : 0,
                          world_changed);
  }

  void follow(const Changes& changes) override {
    if (changes.world || changes.selection || changes.play) {
      refresh(changes.world);
    }
  }

  void advance() override {
    if (started_ && clip() != nullptr && clip()->seconds > 0) {
      time_ = static_cast<float>(std::fmod(wall_seconds() - *started_, clip()->seconds));
      show_time(false);
    }
    preview_->advance();
  }

  /// The timeline goes to the clip that has most weight in the layer.
  QString follow_game(const pose::Performer& performer, std::uint32_t layer) {
    std::vector<pose::ClipSample> samples;
    list_samples(performer, samples);
    std::erase_if(samples, [&](const pose::ClipSample& it) { return it.layer != layer; });
    if (!samples.empty()) {
      const auto heaviest = std::ranges::max_element(samples, {}, &pose::ClipSample::weight);
      const QSignalBlocker quiet(clips_);
      clips_->setCurrentText(qt(heaviest->clip->name));
      time_ = heaviest->time;
    }
    std::string text;
    for (const PlayingMotion& motion : performer.progress.motions) {
      if (pose::FoundMotion(performer.repertoire, motion).layer() == layer) {
        text += format_text("{}{}", text.empty() ? "" : motion.montage ? " + " : " > ", motion.name.view());
      }
    }
    for (std::uint32_t index = 0; index < performer.repertoire.parameters.size(); ++index) {
      text += format_text("     {} = {:.3g}", performer.repertoire.parameters[index].name.view(),
                          performer.given(index));
    }
    return qt(text);
  }

  void refresh(bool world_changed) {
    entity_ = animated_near(world(), bench().selection().primary());
    const auto found = repertoire_of(world(), entity_);
    repertoire_ = entity_ ? found.value_or(nullptr) : nullptr;
    offer_names(*clips_, repertoire_ ? std::span(repertoire_->clips) : std::span<const pose::BoundClip>());
    offer_names(*layers_, repertoire_ ? std::span(repertoire_->layers) : std::span<const pose::BoundLayer>());
    QString status = !found ? as_sentences(found.error())
                     : clip() == nullptr
                         ? "Select an entity whose Model or Animator has clips, or give one a new clip."
                     : clip()->fault         ? as_sentences(*clip()->fault)
                     : clip()->file.empty() ? "This clip is part of a model."
                                            : "Changes go straight to " + qt(clip()->file) +
                                                  ", and undo does not reach them.";
    const auto* animator = repertoire_ ? world().get<Animator>(entity_) : nullptr;
    if (animator != nullptr) {
      const pose::Performer performer{*repertoire_, *animator, *world().get<AnimatorProgress>(entity_)};
      const auto layer = static_cast<std::uint32_t>(std::max(layers_->currentIndex(), 0));
      graph_->show_layer(performer, layer);
      status = bench().playing() ? follow_game(performer, layer) : status;
    }
    const pose::BoundClip* shown = clip();
    file_ = shown == nullptr || shown->file.empty()
                ? nullptr
                : load_data_file<ClipFile>(world().services().get<Assets>(), clip_file_kind(), shown->file)
                      .value_or(nullptr);
    sheet_->show_clip(shown != nullptr ? clip_rows(*repertoire_, *shown, file_.get())
                                       : std::vector<DopeSheet::Row>(),
                      shown != nullptr ? shown->seconds : 1);
    const bool has_states = animator != nullptr && repertoire_->has_controller;
    graph_->setVisible(has_states);
    layers_->setVisible(has_states);
    preview_->setVisible(shown != nullptr && !bench().playing());
    entry_->setEnabled(file_ != nullptr);
    status_->setText(status);
    started_ = bench().playing() ? std::nullopt : started_;
    show_time(world_changed);
    desk().actions.refresh();
  }

  QComboBox* clips_;
  QComboBox* layers_;
  QLineEdit* entry_;
  QLabel* status_;
  PosePreview* preview_;
  DopeSheet* sheet_;
  StateGraph* graph_;
  Entity entity_;
  std::shared_ptr<const pose::Repertoire> repertoire_;
  std::shared_ptr<const ClipFile> file_;
  float time_ = 0;
  std::optional<double> started_;  ///< While the preview plays: when the clip was at its start.
};

}  // namespace

Panel* make_animation_panel(Desk& desk) {
  return new AnimationPanel(desk);
}

}  // namespace orrery::editor::detail
