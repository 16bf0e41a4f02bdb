#include <orrery/world/visual/post_process.hpp>

namespace orrery {
namespace {

Result<> check_pass(const PostPass& pass) {
  return check_shader_parameters(pass.parameters);
}

}  // namespace

Result<> check_shader_parameters(const SharedArray<float>& parameters) {
  if (parameters.view().size() > max_shader_parameters) {
    return fail("out_of_range", "there are {} parameters, and a shader takes at most {}",
                parameters.view().size(), max_shader_parameters)
        .hint("Make the ones that never change constants in the shader.");
  }
  return {};
}

void describe(Describer<ToneMapping>& type) {
  type.name("ToneMapping", "How light of any strength becomes a colour on the screen.");
  type.values({"neutral", "aces", "none"});
}

void describe(Describer<PostPass>& type) {
  type.name("PostPass", "A shader of the project's that works on the finished picture.");
  type.field("shader", &PostPass::shader, "A .wgsl file with the function 'post'.")
      .asset(AssetKind::text);
  type.field("parameters", &PostPass::parameters, "Up to 16 numbers for it.");
  type.check<check_pass>();
}

void describe(Describer<PostProcess>& type) {
  using P = PostProcess;
  type.name("PostProcess",
            "Effects on the picture: that of its own camera, or without one, of all the others.");
  type.field("tone_mapping", &P::tone_mapping,
             "neutral keeps colours as authored, aces is filmic, and none clips.");
  type.field("bloom", &P::bloom, "How much of bright light spreads as a glow.").range(0, 4);
  type.field("bloom_threshold", &P::bloom_threshold, "Where the glow sets in. White is 1.")
      .at_least(0);
  type.field("occlusion", &P::occlusion, "How much corners are kept from the sky's light.")
      .range(0, 4);
  type.field("occlusion_radius", &P::occlusion_radius, "How far things shade each other.")
      .unit("m")
      .above(0);
  type.field("tint", &P::tint, "Multiplies the light.").at_least(0);
  type.field("contrast", &P::contrast, "Around mid grey.").range(0.1, 4);
  type.field("saturation", &P::saturation, "0 for grey.").range(0, 4);
  type.field("lift", &P::lift, "Red, green and blue that black becomes.").range(0, 1);
  type.field("vignette", &P::vignette, "How much the corners darken.").range(0, 1);
  type.field("passes", &P::passes, "The project's own shaders, in order, after all of the above.");
}

void describe(Describer<StatsOverlay>& type) {
  type.name("StatsOverlay", "While any entity has it, the screen shows what a frame costs.");
}

}  // namespace orrery
