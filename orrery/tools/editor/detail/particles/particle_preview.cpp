#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>
#include <orrery/base/json/resource.hpp>
#include <orrery/base/math/bounds.hpp>
#include <orrery/base/math/vector.hpp>
#include <orrery/base/time/fixed_step.hpp>
#include <orrery/host/session/session.hpp>
#include <orrery/tools/editor/detail/particles/particle_preview.hpp>
#include <orrery/tools/widgets/application.hpp>
#include <orrery/view/render/renderer.hpp>
#include <orrery/view/render/viewpoint.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/ecs/resources.hpp>
#include <orrery/world/ecs/world.hpp>
#include <orrery/world/particles/particle_file.hpp>
#include <orrery/world/scene/scene_file.hpp>
#include <orrery/world/visual/extract.hpp>

#include <QColor>
#include <QPainter>
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>

namespace orrery::editor::detail {
namespace {

constexpr double seconds_a_preview_frame = 1.0 / 30;

/// Roughly where most particles go.
Bounds usual_bounds(const ParticleFile& file) {
  const Vec3 one{1, 1, 1};
  const float radius = file.shape == ParticleShape::point ? 0 : file.radius;
  const Vec3 shape = file.shape == ParticleShape::box ? file.half_extents : one * radius;
  const float drag = std::max(file.drag, 0.01F);
  const float speed = (file.speed.x + file.speed.y) / 2;
  const float sideways =
      (std::abs(speed) * std::sin(std::min(file.spread, 1.57F))) + std::max(file.outward, 0.0F);
  const Vec3 forward = normalize(file.direction) * (speed * std::max(std::cos(file.spread), 0.0F));
  Bounds bounds;
  for (const float part : {0.0F, 0.25F, 0.5F, 0.75F, 1.0F}) {
    const float age = part * (file.life.x + file.life.y) / 2;
    const float coast = -std::expm1(-drag * age) / drag;
    const Vec3 middle = forward * coast + (file.gravity / drag + file.wind) * (age - coast);
    const Vec3 half = shape + one * ((sideways * coast) + (file.size.y / 2));
    bounds.include(Bounds{middle - half, middle + half});
  }
  return bounds;
}

}  // namespace

struct ParticlePreview::Stage {
  Result<> open(const Session& session, const std::string& path) {
    world.reset();
    const Value emitter = Value::object({{"Emitter", Value::object({{"source", path}})}});
    const Value entities = Value::array({Value::object({{"components", emitter}})});
    const std::string text =
        write_resource({"", Value::object({{"entities", entities}})}, scene_kind, scene_version);
    ORRERY_TRY_ASSIGN(const Document scene, session.build_scene("preview.scene", text, false));
    ORRERY_TRY_ASSIGN(file, load_particles(scene.world.services().get<Assets>(), path));
    return world.emplace(scene.world).step();
  }

  Result<QImage> draw(const Workbench& bench, double seconds, rhi::Size size) {
    if (!world) {
      return QImage();
    }
    // Particles follow from the clock alone, so it can simply be set.
    const double cycle = file->duration + file->life.y;
    Clock& clock = world->edit_resource<Clock>();
    clock.tick = 1 + static_cast<std::uint64_t>((file->loop ? seconds : std::fmod(seconds, cycle)) *
                                                clock.rate);
    Extract extract;
    extract.reset(*world);
    const Framing framing{
        .aspect = static_cast<float>(size.width) / static_cast<float>(size.height),
        .from = file->planar ? Vec3{0, 0, 1} : Vec3{0.2F, 0.2F, 1}};
    Viewpoint viewpoint = frame_bounds(usual_bounds(*file), framing);
    viewpoint.camera.near = 0.05F;
    viewpoint.camera.far *= 4;
    const RenderOptions options{.viewpoint = file->space == ParticleSpace::camera && !file->planar
                                                 ? Viewpoint()
                                                 : viewpoint,
                                .background = Color{0.025F, 0.03F, 0.042F}};
    return bench.screen().picture(extract, size, options).transform(to_qimage);
  }

  std::shared_ptr<const ParticleFile> file;
  std::optional<World> world;
};

ParticlePreview::ParticlePreview(Workbench& bench)
    : bench_(bench), stage_(std::make_shared<Stage>()) {
  setAccessibleName("Particle preview");
  setFixedHeight(170);
}

void ParticlePreview::show_file(const std::string& path) {
  if (std::exchange(path_, path) != path) {
    started_ = wall_seconds();
  }
  ++version_;
}

void ParticlePreview::advance() {
  worker_.finish();
  const double now = wall_seconds();
  // A game that is playing has more need of the GPU.
  if (path_.empty() || bench_.playing()) {
    drawn_ = path_.empty() ? version_ : drawn_;
    return;
  }
  if (!worker_.idle() || (current() && now < next_frame_)) {
    return;
  }
  const QSize pixels = size().expandedTo({16, 16}) * devicePixelRatio();
  const rhi::Size wanted{static_cast<std::uint32_t>(pixels.width()),
                         static_cast<std::uint32_t>(pixels.height())};
  worker_.add([=, this, path = path_, version = version_, reads = !current(),
               seconds = now - started_](const std::stop_token&) -> Worker::Sequel {
    // The panel tells of a file that does not load.
    std::ignore = reads ? stage_->open(bench_.session(), path) : Result<>();
    return [=, this, image = stage_->draw(bench_, seconds, wanted).value_or(QImage())] {
      picture_ = image;
      drawn_ = version;
      // A slow GPU is left alone for half of the time.
      next_frame_ =
          now + std::max(seconds_a_preview_frame, 2 * std::min(wall_seconds() - now, 0.25));
      update();
    };
  });
}

void ParticlePreview::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), QColor(44, 48, 58));
  painter.drawImage(rect(), picture_);
}

}  // namespace orrery::editor::detail
