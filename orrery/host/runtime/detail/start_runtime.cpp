#include <orrery/host/gpu/survey.hpp>
#include <orrery/host/runtime/detail/start_runtime.hpp>
#include <orrery/host/runtime/runtime.hpp>

namespace orrery::detail {

Result<ipc::Child> start_runtime(const std::string& program, const Deadline& deadline) {
  // What a game needs to find the same GPU, display, devices and toolchains as this process.
  std::vector<std::string> environment = driver_environment(std::to_array<std::string_view>(
      {"SDL_", "ORRERY_LOG", "DBUS_", "LANG=", "XCURSOR_", "XKB_",
       "PATH=", "ORRERY_TOOLCHAIN_PATH=", "TMPDIR=", "ALSOFT_", "ALSA_", "PULSE_", "PIPEWIRE_"}));
  return ipc::Child::start({program, {std::string(runtime_flag)}, std::move(environment)},
                           ipc::Role::runtime, deadline);
}

}  // namespace orrery::detail
