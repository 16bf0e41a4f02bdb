#pragma once

#include <orrery/view/render/viewpoint.hpp>
#include <orrery/view/rhi/native_window.hpp>
#include <orrery/view/ui/interface.hpp>

namespace orrery::detail {

/// By default, through the scene's camera.
ui::Viewing viewing_of(const WorldView& world, rhi::Size size, std::optional<Viewpoint> from = {});

}  // namespace orrery::detail
