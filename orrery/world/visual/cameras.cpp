#include <orrery/world/visual/cameras.hpp>

namespace orrery {
namespace {

Result<> check_planes(const Camera& camera) {
  if (camera.far <= camera.near) {
    return fail("out_of_range", "Camera.far ({}) is not beyond Camera.near ({})", camera.far,
                camera.near)
        .hint("Make 'far' larger than 'near'.");
  }
  return {};
}

Result<> check_area(const Viewport& viewport) {
  if (viewport.to.x <= viewport.from.x || viewport.to.y <= viewport.from.y) {
    return fail("out_of_range", "Viewport.to is not to the right of and below Viewport.from")
        .hint(R"(The left half is "from": [0, 0], "to": [0.5, 1].)");
  }
  return {};
}

}  // namespace

void describe(Describer<Projection>& type) {
  type.name("Projection", "Whether far things look smaller.");
  type.values({"perspective", "orthographic"});
}

void describe(Describer<Camera>& type) {
  type.name("Camera", "A view along the entity's -Z.");
  type.field("fov", &Camera::fov, "In perspective: from the bottom of the picture to its top.")
      .only_for({"perspective"})
      .unit("rad")
      .range(0.001, 3.1);
  type.field("near", &Camera::near, "Nothing nearer is drawn.").unit("m").above(0);
  type.field("far", &Camera::far, "Nothing further is drawn.").unit("m").above(0);
  type.field("projection", &Camera::projection, "Whether far things look smaller.");
  type.field("height", &Camera::height, "How much an orthographic view shows, from bottom to top.")
      .only_for({"orthographic"})
      .unit("m")
      .range(1e-4, 1e7);
  type.check<check_planes>();
}

void describe(Describer<ActiveCamera>& type) {
  type.name("ActiveCamera", "Marks the camera to use where there are several.");
}

void describe(Describer<Viewport>& type) {
  type.name("Viewport", "Shows this camera in a part of the screen, over the main camera if any.");
  type.field("from", &Viewport::from, "Its top left corner, from [0, 0] to [1, 1].").range(0, 1);
  type.field("to", &Viewport::to, "Its bottom right corner.").range(0, 1);
  type.field("order", &Viewport::order, "A higher one covers a lower one.");
  type.check<check_area>();
}

void describe(Describer<RenderTexture>& type) {
  type.name("RenderTexture", "Draws this camera to a texture for materials, not to the screen.");
  type.field("name", &RenderTexture::name, "What a material's render_texture calls it.");
  type.field("width", &RenderTexture::width, "Of the texture.").unit("px").range(1, 4096);
  type.field("height", &RenderTexture::height, "Of the texture.").unit("px").range(1, 4096);
}

}  // namespace orrery
