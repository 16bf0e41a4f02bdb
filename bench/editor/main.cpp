#include <bench/bench.hpp>
#include <orrery/base/core/entity.hpp>
#include <orrery/base/core/function_ref.hpp>
#include <orrery/base/core/result.hpp>
#include <orrery/base/core/text.hpp>
#include <orrery/base/core/value.hpp>
#include <orrery/host/project/project.hpp>
#include <orrery/tools/editor/detail/viewport/scene_canvas.hpp>
#include <orrery/tools/editor/detail/window/main_window.hpp>
#include <orrery/tools/widgets/application.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/workbench/requests.hpp>
#include <orrery/tools/workbench/workbench.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/transform.hpp>

#include <QApplication>
#include <QEvent>
#include <QList>
#include <QMouseEvent>
#include <QPointF>
#include <QSize>
#include <QString>
#include <QTemporaryDir>
#include <QThread>
#include <QWidget>
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// The editor's window with 100,000 entities, against the same window with 1,000. It is a program of
// its own so that the other benchmarks need no Qt.

namespace orrery::bench {
namespace {

using editor::Workbench;

/// A square field of named cubes, every tenth of which has a child, seen from above.
std::string field_scene(int count) {
  std::string text = R"({"kind": "scene", "version": 1, "entities": [
    {"name": "Camera", "components": {"Camera": {}, "Transform": {"position": [12, 14, 22], "rotation": [-0.6, 0, 0, 0.8]}}})";
  const int side = static_cast<int>(std::sqrt(count));
  for (int index = 1; index < count; ++index) {
    const bool child = index % 10 == 0;
    text += format_text(
        R"(,{{"name": "Cube {}", {} "components": {{"MeshRenderer": {{}}, "Transform": {{"position": [{}, {}, {}]}}}}}})",
        index, child ? format_text(R"("parent": "Cube {}",)", index - 1) : "",
        child ? 0 : index % side * 2, child ? 1 : 0, child ? 0 : index / side * 2);
  }
  return text + "]}";
}

class Sitting {
 public:
  Result<> open(const QString& folder, int count) {
    ORRERY_TRY_ASSIGN(const Project project, create_project(editor::utf8(folder), "empty-3d"));
    ORRERY_TRY(project.folder.write("scenes/main.scene", field_scene(count)));
    ORRERY_TRY_ASSIGN(bench_, Workbench::open({.folder = project.folder.path(), .serves = false}));
    if (const std::optional<Error>& error = bench_->broken()) {
      return fail(*error);
    }
    window_.emplace(*bench_, QSize(1280, 800));
    const QList<QWidget*> widgets = window_->findChildren<QWidget*>();
    canvas_ = static_cast<editor::detail::SceneCanvas*>(
        *std::ranges::find(widgets, "Viewport", &QWidget::accessibleName));
    entities_ = bench_->world().entities();
    return {};
  }

  double select() {
    const Entity entity = next_entity();
    return timed([&] { bench_->select({&entity, 1}); },
                 [&] { return bench_->selection().primary() == entity; });
  }

  double click() {
    const Entity entity = next_entity();
    bench_->select({});
    const QPointF place = canvas_->rect().center();
    const auto press_and_release = [&] {
      for (const QEvent::Type type : {QEvent::MouseButtonPress, QEvent::MouseButtonRelease}) {
        QMouseEvent event(type, place, place, Qt::LeftButton, {}, {});
        QApplication::sendEvent(canvas_, &event);
      }
    };
    return timed(press_and_release, [&] {
      const Entity hit = bench_->selection().primary();
      return hit == entity || parent_of(bench_->world(), hit) == entity;
    });
  }

  double edit() {
    select();
    const Entity entity = bench_->selection().primary();
    const Value fields = Value::object({{"scale", Value::array({1, ++round_ + 1, 1})}});
    const std::uint64_t before = bench_->document().revision;
    return timed([&] { bench_->edit("Scale", {editor::set_request(entity, "Transform", fields)}); },
                 [&] { return bench_->document().revision != before; });
  }

  double undo() {
    const std::uint64_t before = bench_->document().revision;
    edit();
    return timed([&] { window_->desk().actions["edit.undo"]->trigger(); },
                 [&] { return bench_->document().revision == before; });
  }

 private:
  /// From all over the hierarchy. The viewport turns to it, so that its gizmo has to be painted.
  Entity next_entity() {
    const Entity entity = entities_[1 + ((++round_ * 7919) % (entities_.size() - 1))];
    canvas_->camera.target = world_matrix(bench_->world(), entity).origin;
    return entity;
  }

  /// The milliseconds until the panels have caught up and been painted. The viewport's picture
  /// comes from another thread, and is waited for outside the timing.
  double timed(FunctionRef<void()> act, FunctionRef<bool()> worked) {
    settle();
    const double seconds = time_seconds([&] {
      act();
      window_->pump();
      QApplication::processEvents();
    });
    ORRERY_ASSERT(worked(), "what is timed has its effect");
    settle();
    return seconds * 1000;
  }

  void settle() {
    do {
      window_->pump();
      QApplication::processEvents();
      QThread::msleep(1);
    } while (!window_->settled());
  }

  std::unique_ptr<Workbench> bench_;
  std::optional<editor::detail::MainWindow> window_;
  editor::detail::SceneCanvas* canvas_ = nullptr;
  std::vector<Entity> entities_;
  std::size_t round_ = 0;
};

Result<> editing(Report report) {
  const QTemporaryDir folder;
  qputenv("XDG_CONFIG_HOME", folder.filePath("config").toUtf8());
  ORRERY_TRY_ASSIGN(const auto application, editor::start_application({}, true));
  Sitting large;
  Sitting small;
  ORRERY_TRY(large.open(folder.filePath("large"), 100'000));
  ORRERY_TRY(small.open(folder.filePath("small"), 1'000));
  for (const auto& [name, act] : {std::pair{"editor/select", &Sitting::select},
                                  {"editor/click", &Sitting::click},
                                  {"editor/edit", &Sitting::edit},
                                  {"editor/undo", &Sitting::undo}}) {
    const Pair times = medians(21, [&] { return (large.*act)(); }, [&] { return (small.*act)(); });
    report({name, times.ours, times.baseline, "ms", 2});
  }
  return {};
}

}  // namespace
}  // namespace orrery::bench

int main(int count, char** arguments) {
  return orrery::bench::run_suite("editor", orrery::bench::editing,
                                  count > 1 && std::string_view(arguments[1]) == "--json")
             ? 0
             : 1;
}
