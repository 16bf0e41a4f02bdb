#include <orrery/base/time/fixed_step.hpp>
#include <orrery/host/play/detail/bindings_file.hpp>
#include <orrery/host/play/detail/window_input.hpp>

namespace orrery::detail {
namespace {

constexpr double seconds_between_looks = 0.5;

}  // namespace

WindowInput::WindowInput(Session& session, Screen& screen)
    : session_(session),
      screen_(screen),
      window_(*screen.window()),
      interface_(session.options().log, window_),
      player_(session) {
  obey_settings();
}

void WindowInput::follow(const World& world) {
  if (world.tick() < tick_) {
    player_.give_again();
  }
  const auto& map = world.services().get<InputMap>();
  mapper_.set_map(map);
  wants_mouse_ = map.capture_mouse;
}

void WindowInput::take(WindowEvents events, bool paused) {
  interface_.sift(events, paused);
  follow_bindings_file();
  for (const DeviceEvent& event : events.devices) {
    if (reaches_game(event)) {
      mapper_.add(event);
    }
  }
  if (events.focus_lost) {
    mapper_.release_all();
  }
  if (paused) {
    mapper_.skip_events();
  }
}

bool WindowInput::reaches_game(const DeviceEvent& event) {
  if (!wants_mouse_ || mouse_freed_) {
    return true;
  }
  if (event.control == "key:escape" && event.value != 0) {
    window_.capture_mouse(false);
  }
  if (!event.control.starts_with("mouse:") || window_.mouse_captured()) {
    return true;
  }
  if (event.control == "mouse:left" && event.value != 0) {
    window_.capture_mouse(true);
  }
  return event.value == 0 && control_kind(event.control) == ControlKind::button;
}

Result<> WindowInput::before_tick(SessionCall& call, double until) {
  player_.before_tick(call);
  const Input input = call.timeline().world().resource<Input>();
  for (const InputCommand& command : mapper_.next_tick(input, until)) {
    ORRERY_TRY(call.call(command.method, command.params));
  }
  if (const std::optional<Rebindings> changed = mapper_.take_changed_rebindings()) {
    remember(*changed);
  }
  interface_.before_tick(call);
  return {};
}

void WindowInput::after_tick(const World& world) {
  tick_ = world.tick();
  asked_to_quit_ |= !world.events<Quit>().empty();
  interface_.after_tick(world);
  player_.after_tick(world);
  obey_settings();
  for (const Rumble& rumble : world.events<Rumble>()) {
    for (const std::uint64_t gamepad : mapper_.gamepads_of(rumble.player)) {
      window_.rumble(gamepad, rumble.low, rumble.high, rumble.seconds);
    }
  }
  const auto& map = world.services().get<InputMap>();
  const bool freed =
      interface_.has_modal() ||
      std::ranges::any_of(world.resource<Input>().players, [&](const PlayerInput& player) {
        return std::ranges::any_of(map.in_force(player.contexts.view()),
                                   &InputContext::frees_mouse);
      });
  if (std::exchange(mouse_freed_, freed) != freed && wants_mouse_) {
    window_.capture_mouse(!freed);
  }
}

std::shared_ptr<const ui::Drawing> WindowInput::show(const Extract& extract, rhi::Size size,
                                                     double seconds) {
  return interface_.show(extract, size, seconds);
}

void WindowInput::obey_settings() {
  const Settings& settings = player_.settings();
  if (settings.fullscreen != obeyed_.fullscreen || settings.resolution != obeyed_.resolution) {
    window_.set_mode(settings.fullscreen, {static_cast<std::uint32_t>(settings.resolution.x),
                                           static_cast<std::uint32_t>(settings.resolution.y)});
  }
  screen_.set_vsync(settings.vsync);
  obeyed_ = settings;
}

void WindowInput::follow_bindings_file() {
  if (wall_seconds() < next_look_) {
    return;
  }
  next_look_ = wall_seconds() + seconds_between_looks;
  const Folder& project = session_.project().folder;
  std::string text = project.read(bindings_path(project)).value_or("");
  if (std::exchange(file_text_, text) == text) {
    return;
  }
  const Result<Rebindings> rebindings = load_rebindings(project);
  if (!rebindings) {
    session_.options().log.write(Severity::warning, "input", rebindings.error());
  }
  mapper_.set_rebindings(rebindings.value_or(Rebindings()));
}

void WindowInput::remember(const Rebindings& rebindings) {
  const Folder& project = session_.project().folder;
  // A damaged file is left for its owner to mend.
  const Result<> saved = load_rebindings(project).and_then(
      [&](const Rebindings&) { return save_rebindings(project, rebindings); });
  if (saved) {
    file_text_ = write_rebindings(rebindings);
  } else {
    session_.options().log.write(
        Severity::warning, "input",
        fail(saved.error()).within("the new bindings last only for this run").error());
  }
}

}  // namespace orrery::detail
