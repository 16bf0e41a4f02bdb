#pragma once

#include <orrery/host/play/detail/aiming.hpp>
#include <orrery/view/rhi/native_window.hpp>

namespace orrery::detail {

/// What the view commands take to say which picture is meant.
struct ViewParameters {
  Value size;
  Entity camera;
  std::optional<Vec3> position;
  Value look_at;
  Value frame;
  std::optional<Vec3> from;
  std::optional<float> fov;
  bool orthographic = false;
  std::optional<float> height;
};

template <std::derived_from<ViewParameters> T>
void describe_view(Describer<T>& type) {
  const auto field = [&]<class Member>(std::string_view name, Member ViewParameters::* member,
                                       std::string_view doc) {
    return type.field(name, static_cast<Member T::*>(member), doc);
  };
  field("size", &T::size,
        R"([width, height] or "WIDTHxHEIGHT", in pixels; by default 1280 by 720.)");
  field("camera", &T::camera, camera_doc);
  field("position", &T::position, "Look from here, in place of a camera.").unit("m");
  field("look_at", &T::look_at, "A point [x, y, z], or an entity.");
  field("frame", &T::frame, "An entity to fill the picture with, or true for everything.");
  field("from", &T::from, from_doc);
  field("fov", &T::fov, "The vertical field of view.").unit("rad").range(0.001, 3.1);
  field("orthographic", &T::orthographic, "Draw with no perspective, as for a map.");
  field("height", &T::height, "Of an orthographic view; by default, what fits.")
      .unit("m")
      .range(1e-4, 1e7);
}

struct View {
  Viewpoint viewpoint;
  rhi::Size size;
  Entity camera;              ///< Null unless the viewpoint is a camera's.
  Entity subject;             ///< What is framed, if it is one entity.
  bool lacks_camera = false;  ///< The scene's camera was meant, and there is none.
  bool is_the_games = false;  ///< Nothing was asked for but what the game shows.
};

Result<rhi::Size> picture_size(const Value& size);
Result<View> resolve_view(const WorldView& world, const ViewParameters& parameters);

}  // namespace orrery::detail
