#pragma once

#include <orrery/host/play/screen.hpp>

namespace orrery::detail {

void register_view_commands(Registry& registry, Screen& screen);
void register_gpu_commands(Registry& registry, Screen& screen);
void register_ui_commands(Registry& registry);
void register_audio_commands(Registry& registry);
void register_camera_commands(Registry& registry);
void register_bindings_file_commands(Registry& registry);

}  // namespace orrery::detail
