#include <orrery/world/visual/lights.hpp>

namespace orrery {

void describe(Describer<Sun>& type) {
  type.name("Sun", "Light from far away, along the entity's -Z. A scene uses one.");
  type.field("color", &Sun::color, "Alpha is not used.").at_least(0);
  type.field("intensity", &Sun::intensity,
             "At 3, a surface that faces it shows about its own colour.")
      .at_least(0);
  type.field("shadows", &Sun::shadows, "Whether meshes block it.");
  type.field("shadow_distance", &Sun::shadow_distance,
             "How far from the camera shadows reach. Less makes them sharper.")
      .unit("m")
      .at_least(0.01);
  type.field("angular_radius", &Sun::angular_radius,
             "Of its disc, which softens shadows away from their casters. The real sun has 0.005.")
      .unit("rad")
      .range(0, 0.2);
  type.field("caustics", &Sun::caustics, "Whether glass bends and colours its light.");
}

void describe(Describer<PointLight>& type) {
  type.name("PointLight", "Light from the entity's origin, in all directions.");
  type.field("color", &PointLight::color, "Alpha is not used.").at_least(0);
  type.field("intensity", &PointLight::intensity,
             "As a Sun's, at 1 m. It falls with the square of the distance.")
      .at_least(0);
  type.field("range", &PointLight::range, "Where it has faded to nothing.").unit("m").above(0);
  type.field("shadows", &PointLight::shadows, "Whether meshes block it. It takes six shadow maps.");
  type.field("radius", &PointLight::radius,
             "Of its bulb, which softens shadows away from their casters.")
      .unit("m")
      .range(0, 100);
}

void describe(Describer<SpotLight>& type) {
  type.name("SpotLight", "A cone of light from the entity's origin, along its -Z.");
  type.field("color", &SpotLight::color, "Alpha is not used.").at_least(0);
  type.field("intensity", &SpotLight::intensity, "As a PointLight's.").at_least(0);
  type.field("range", &SpotLight::range, "Where it has faded to nothing.").unit("m").above(0);
  type.field("angle", &SpotLight::angle, "From the middle of the cone to its edge.")
      .unit("rad")
      .range(0.01, 1.4);
  type.field("softness", &SpotLight::softness, "The part of that angle over which it fades.")
      .range(0, 1);
  type.field("shadows", &SpotLight::shadows, "Whether meshes block it. It takes one shadow map.");
  type.field("radius", &SpotLight::radius, "As a PointLight's.").unit("m").range(0, 100);
  type.field("caustics", &SpotLight::caustics, "Whether glass bends and colours its light.");
}

void describe(Describer<Background>& type) {
  type.name("Background", "What shows where there is no mesh.");
  type.values({"sky", "flat"});
}

void describe(Describer<Environment>& type) {
  type.name("Environment", "The sky, the light that it sheds, and the air. A scene uses one.");
  type.field("background", &Environment::background,
             "The sky, or flat_color. The sky lights the scene either way.");
  type.field("sky_color", &Environment::sky_color, "Straight up.").at_least(0);
  type.field("horizon_color", &Environment::horizon_color, "At the horizon.").at_least(0);
  type.field("ground_color", &Environment::ground_color, "Straight down.").at_least(0);
  type.field("flat_color", &Environment::flat_color,
             "A flat background, shown with no exposure or tone mapping.")
      .range(0, 1);
  type.field("ambient", &Environment::ambient, "Multiplies the light that the sky sheds.")
      .at_least(0);
  type.field("exposure", &Environment::exposure, "Multiplies all light before tone mapping.")
      .above(0);
  type.field("fog", &Environment::fog,
             "How fast things fade into the background: 0.01 leaves half at 70 m.")
      .unit("1/m")
      .at_least(0);
  type.field("sky_texture", &Environment::sky_texture,
             "A panorama, such as a .hdr file, in place of the sky's three colours.")
      .asset(AssetKind::picture);
  type.field("sky_rotation", &Environment::sky_rotation, "Turns the panorama about +Y.")
      .unit("rad");
}

}  // namespace orrery
