#include <orrery/host/play/detail/viewing.hpp>

namespace orrery::detail {

ui::Viewing viewing_of(const WorldView& world, rhi::Size size, std::optional<Viewpoint> from) {
  if (const Entity camera = from ? Entity() : scene_camera(world)) {
    from = fit_viewpoint(world, camera, camera_viewpoint(world, camera), size);
  }
  const Viewpoint eye = from.value_or(Viewpoint());
  return {{static_cast<float>(size.width), static_cast<float>(size.height)},
          Affine::from_parts(eye.position, eye.rotation, {1, 1, 1}),
          eye.camera};
}

}  // namespace orrery::detail
