#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/image/image.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/base/math/bounds.hpp>
#include <orrery/base/math/vector.hpp>
#include <orrery/host/cook/library.hpp>
#include <orrery/host/project/project.hpp>
#include <orrery/host/session/session.hpp>
#include <orrery/tools/editor/detail/assets/thumbnails.hpp>
#include <orrery/tools/widgets/application.hpp>
#include <orrery/tools/widgets/text.hpp>
#include <orrery/tools/workbench/requests.hpp>
#include <orrery/view/render/renderer.hpp>
#include <orrery/view/render/sight.hpp>
#include <orrery/view/render/viewpoint.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/assets/blocks.hpp>
#include <orrery/world/assets/source_kind.hpp>
#include <orrery/world/assets/texture.hpp>
#include <orrery/world/visual/extract.hpp>

#include <QtCore/qfloat16.h>  // qfloat16

#include <QColor>
#include <QFileInfo>
#include <QImage>
#include <QPainter>
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>

namespace orrery::editor::detail {
namespace {

constexpr std::size_t most_kept = 1000;
/// A scene's own picture is not worth loading a large one for.
constexpr qint64 largest_scene = 1 << 20;

Result<QImage> picture_of_texture(const Session& session, const std::string& path, int side) {
  ORRERY_TRY_ASSIGN(const CookedTexture cooked, session.library().texture(path));
  const TextureAsset& texture = cooked.texture;
  std::size_t level = 0;
  while (level + 1 < texture.levels.size() &&
         std::cmp_greater(std::max(texture.width, texture.height) >> level, 2 * side)) {
    ++level;
  }
  const std::uint32_t width = std::max(texture.width >> level, 1U);
  const std::uint32_t height = std::max(texture.height >> level, 1U);
  Image image{width, height,
              texture.compressed ? decompress(texture.levels[level], width, height)
                                 : texture.levels[level]};
  if (texture.format == TextureFormat::rgba16_float) {
    for (std::size_t index = 0; index < image.pixels.size() / 2; ++index) {
      const float light = std::max<float>(qFromUnaligned<qfloat16>(&image.pixels[2 * index]), 0);
      image.pixels[index] =
          index % 4 == 3 ? 255 : static_cast<std::uint8_t>(255 * std::sqrt(light / (1 + light)));
    }
  }
  const bool enlarged = std::cmp_less(std::max(width, height), side);
  return to_qimage(image).scaled(side, side, Qt::KeepAspectRatio,
                                 enlarged ? Qt::FastTransformation : Qt::SmoothTransformation);
}

Result<QImage> picture_of_sound(const Session& session, const std::string& path, int side) {
  ORRERY_TRY_ASSIGN(const CookedSound cooked, session.library().sound(path));
  const std::span samples = cooked.sound.samples;
  QImage image(side, side, QImage::Format_ARGB32_Premultiplied);
  image.fill(QColor(44, 48, 58));
  QPainter painter(&image);
  for (int x = 0; x < side; ++x) {
    int peak = 0;
    for (const int sample : samples.subspan(samples.size() * x / side, samples.size() / side)) {
      peak = std::max(peak, std::abs(sample));
    }
    const int half = peak * side / 75000;
    painter.fillRect(x, (side / 2) - half, 1, (2 * half) + 1, QColor(110, 168, 254));
  }
  painter.end();
  return image;
}

/// A scene that shows just this.
std::string stage_for(const std::string& path) {
  const std::string extension = file_extension(path);
  Value components = Value::object();
  if (extension == ".material") {
    components.set("MeshRenderer", Value::object({{"mesh", "builtin:sphere"}, {"material", path}}));
  } else {
    components.set(component_for_file(path), Value::object({{"source", path}}));
  }
  return write_json(
      Value::object({{"kind", "scene"},
                     {"version", 1},
                     {"entities", Value::array({Value::object({{"components", components}})})}}));
}

/// Such a material has nothing to show outside the scene that has its camera.
bool shows_a_camera(const Folder& folder, const std::string& path) {
  return file_extension(path) == ".material" &&
         folder.read(path)
             .and_then([](const std::string& text) { return parse_json(text); })
             .transform(
                 [](const Value& body) { return !body["render_texture"].as_string().empty(); })
             .value_or(false);
}

Result<QImage> picture_of_meshes(const Workbench& bench, const std::string& path, int side) {
  if (shows_a_camera(bench.project().folder, path)) {
    return QImage();
  }
  const bool is_scene = file_extension(path) == ".scene";
  ORRERY_TRY_ASSIGN(const Document scene, is_scene ? bench.session().read_scene(path, true)
                                                   : bench.session().build_scene(
                                                         "preview.scene", stage_for(path), false));
  const Bounds bounds = mesh_bounds(scene.world, scene.world.entities());
  if (bounds.empty()) {
    return QImage();
  }
  RenderOptions options;
  if (!is_scene || !scene_camera(scene.world)) {
    options = {.viewpoint = frame_scene(scene.world, bounds, 1),
               .background = Color{0.025F, 0.03F, 0.042F}};
  }
  Extract extract;
  extract.ticks.prime(scene.world);
  const auto pixels = static_cast<std::uint32_t>(side);
  return bench.screen().picture(extract, {pixels, pixels}, options).transform(to_qimage);
}

Result<QImage> picture_of(const Workbench& bench, const std::string& path, int side) {
  switch (source_kind(path)) {
    case SourceKind::texture:
      return picture_of_texture(bench.session(), path, side);
    case SourceKind::sound:
      return picture_of_sound(bench.session(), path, side);
    default:
      return picture_of_meshes(bench, path, side);
  }
}

}  // namespace

void Thumbnails::want(std::vector<std::string> paths) {
  wanted_.clear();
  if (kept_.size() > most_kept) {
    kept_.clear();
  }
  for (std::string& path : paths) {
    if (const SourceKind kind = source_kind(path);
        is_imported(kind) || kind == SourceKind::resource) {
      fresh_.push_back(path);
      wanted_.push_back(std::move(path));
    }
  }
}

void Thumbnails::advance(FunctionRef<void(const std::string&, const QPixmap&)> made) {
  worker_.finish();
  for (const std::string& path : std::exchange(fresh_, {})) {
    if (const auto found = kept_.find(path);
        found != kept_.end() && !found->second.picture.isNull()) {
      made(path, found->second.picture);
    }
  }
  // A game that is playing has more need of the GPU.
  while (worker_.idle() && !wanted_.empty() && !bench_.playing()) {
    const std::string path = std::move(wanted_.front());
    wanted_.pop_front();
    const QFileInfo file(qt(bench_.project().folder.locate(path).value_or("")));
    const std::pair stamp{file.lastModified().toMSecsSinceEpoch(),
                          QFileInfo(file.filePath() + ".meta").lastModified().toMSecsSinceEpoch()};
    if ((kept_.contains(path) && kept_.at(path).stamp == stamp) ||
        (path.ends_with(".scene") && file.size() > largest_scene)) {
      continue;
    }
    worker_.add([=, this](const std::stop_token&) -> Worker::Sequel {
      return [=, this, image = picture_of(bench_, path, side_).value_or(QImage())] {
        kept_[path] = {stamp, QPixmap::fromImage(image)};
        fresh_.push_back(path);
      };
    });
  }
}

}  // namespace orrery::editor::detail
