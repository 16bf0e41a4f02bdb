#include <orrery/view/render/detail/custom_passes.hpp>

namespace orrery::detail {

Result<Resource> CustomPasses::draw_over(Frame& frame, Resource picture,
                                         const Viewpoint& viewpoint) {
  const rhi::Size size = frame.size_of(picture);
  for (Prepared& custom : passes_) {
    const auto named = [&custom](const Error& error) {
      return fail(error).within(format_text("render pass '{}'", custom.pass.name)).error();
    };
    if (!custom.recorder) {
      ORRERY_TRY_ASSIGN(custom.recorder, custom.pass.prepare(frame.device).transform_error(named));
    }
    const Resource target = frame.target(custom.pass.name, PassInput::format, size);
    const Inputs inputs{{"picture", picture}, {"placing", frame.uniform(Vec4())}};
    frame.add(custom.pass.name, inputs, {target},
              [=, &frame, &custom](rhi::Pass& pass) -> Result<> {
                pass.color = {frame.texture(target)};
                ORRERY_TRY_ASSIGN(
                    pass.draws.emplace_back(),
                    frame.draw({{"display.wgsl"}, {.color = PassInput::format}}, inputs, 3));
                return custom.recorder({frame.texture(picture), size, viewpoint}, pass)
                    .transform_error(named);
              });
    picture = target;
  }
  return picture;
}

}  // namespace orrery::detail
