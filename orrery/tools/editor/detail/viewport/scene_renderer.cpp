#include <orrery/base/log/log.hpp>
#include <orrery/host/project/project.hpp>
#include <orrery/tools/editor/detail/viewport/scene_renderer.hpp>
#include <orrery/tools/widgets/application.hpp>
#include <orrery/tools/workbench/known_projects.hpp>
#include <orrery/view/render/picker.hpp>
#include <orrery/view/render/viewpoint.hpp>
#include <orrery/world/scene/copying.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/visual/extract.hpp>

#include <QBuffer>
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <ranges>
#include <span>
#include <tuple>
#include <utility>

namespace orrery::editor::detail {
namespace {

constexpr std::size_t most_guides = 64;

/// Colours the pixels that lie just outside `covered`.
void draw_outline(QImage& image, std::span<const std::uint8_t> covered, int thickness) {
  const int width = image.width();
  const int height = image.height();
  const auto is_covered = [&](int x, int y) {
    return covered[(static_cast<std::size_t>(y) * width) + x] != 0;
  };
  for (int y = 1; y < height - 1; ++y) {
    for (int x = 1; x < width - 1; ++x) {
      if (!is_covered(x, y) || (is_covered(x - 1, y) && is_covered(x + 1, y) &&
                                is_covered(x, y - 1) && is_covered(x, y + 1))) {
        continue;
      }
      for (int v = std::max(y - thickness, 0); v <= std::min(y + thickness, height - 1); ++v) {
        for (int u = std::max(x - thickness, 0); u <= std::min(x + thickness, width - 1); ++u) {
          if (!is_covered(u, v) && std::abs(u - x) + std::abs(v - y) <= thickness) {
            image.setPixel(u, v, qRgb(255, 168, 48));
          }
        }
      }
    }
  }
}

void keep_thumbnail(const Project& project, const QImage& frame) {
  const QImage covering =
      frame.scaled(256, 144, Qt::KeepAspectRatioByExpanding, Qt::SmoothTransformation);
  QBuffer png;
  covering.copy((covering.width() - 256) / 2, (covering.height() - 144) / 2, 256, 144)
      .save(&png, "png");
  // A project does as well without.
  std::ignore = project.folder.write(thumbnail_path, png.data().toStdString());
}

}  // namespace

SceneRenderer::SceneRenderer(Workbench& bench)
    : bench_(bench),
      screen_(bench.session().options().log, bench.screen_options()),
      asked_quality_(bench.screen_options().quality) {}

void SceneRenderer::draw(Order order, std::function<void(Drawing)> done) {
  const std::optional<Quality> quality = bench_.screen_options().quality;
  const bool changes_quality = std::exchange(asked_quality_, quality) != quality;
  worker_.add([=, this, order = std::move(order),
               done = std::move(done)](const std::stop_token&) -> Worker::Sequel {
    if (const Result<> set = changes_quality ? screen_.set_quality(quality) : Result<>(); !set) {
      bench_.report(set.error(), Severity::warning);
    }
    return std::bind_front(done, draw_now(order));
  });
}

SceneRenderer::Drawing SceneRenderer::draw_now(const Order& order) {
  const Snapshot& world = order.world;
  Extract extract;
  extract.ticks.prime(world);
  extract.overlay.lines = order.wires;
  if (order.grid) {
    draw_grid(order.camera, extract.overlay);
  }
  for (const Entity entity : order.selection | std::views::take(most_guides)) {
    draw_guides(world, entity, order.camera, extract.overlay);
  }
  if (const Result<> drawn = nav_guides_.draw(world, order.selection, extract.overlay); !drawn) {
    bench_.report(drawn.error(), Severity::warning);
  }

  ViewCamera fine = order.camera;
  fine.size = fine.size * static_cast<float>(order.scale);
  // Frames are drawn only when something changes, and TAA needs a steady stream.
  const Antialiasing smoothing = order.camera.flat && is_flat(world) ? Antialiasing::none
                                 : last_quality_ <= Quality::low     ? Antialiasing::fxaa
                                                                     : Antialiasing::msaa;
  const Result<Screen::Frame> frame =
      screen_.frame(extract, fine.pixels(),
                    {.antialiasing = smoothing,
                     .viewpoint = fine.viewpoint(),
                     .camera = scene_camera(world),
                     .layer = order.interface ? UiLayer::over : UiLayer::off,
                     .stands_alone = true});
  if (!frame) {
    return {fail(frame.error()), order.camera};
  }
  const bool first_of_its_tier =
      std::exchange(last_quality_, frame->stats.quality) != frame->stats.quality;
  if (first_of_its_tier) {
    return draw_now(order);
  }

  QImage image = to_qimage(frame->image);
  if (order.keeps_thumbnail) {
    keep_thumbnail(bench_.project(), image);
  }
  std::vector<Entity> outlined;
  for (const Entity top : topmost_of(world, order.selection)) {
    outlined.append_range(subtree_of(world, top));
  }
  if (!outlined.empty() && order.wires.empty()) {
    draw_outline(image, silhouette(world, outlined, fine.viewpoint(), fine.pixels()),
                 qRound(2 * order.scale));
  }
  std::vector<ui::WidgetArea> widgets = frame->widgets;
  for (ui::WidgetArea& widget : widgets) {
    const auto shrink = static_cast<float>(1 / order.scale);
    widget.area = {widget.area.low * shrink, widget.area.high * shrink};
  }
  return {image, order.camera, find_markers(world, order.camera.target), frame->stats, widgets};
}

}  // namespace orrery::editor::detail
