#include <orrery/base/time/fixed_step.hpp>
#include <orrery/host/play/detail/bindings_file.hpp>
#include <orrery/host/play/detail/window_input.hpp>

#include <cmath>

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
  InputMap map = world.services().get<InputMap>();
  if (seat_) {
    map.players = 1;
    map.gamepad_order = {};
  }
  mapper_.set_map(map);
  wants_mouse_ = map.capture_mouse;
  wants_ground_ = std::ranges::any_of(map.actions, [](const Action& action) {
    return std::ranges::any_of(action.bindings, [](const Binding& binding) {
      return binding.control.view().ends_with("mouse:ground");
    });
  });
}

void WindowInput::take(WindowEvents events, bool paused) {
  interface_.sift(events, paused);
  follow_bindings_file();
  for (const DeviceEvent& event : events.devices) {
    if (reaches_game(event)) {
      mapper_.add(event);
    }
    if (event.control == "mouse:position") {
      pointer_ = event.position;
      follow_ground(event.time);
    }
  }
  follow_ground(events.devices.empty() ? 0 : events.devices.back().time);
  if (events.focus_lost) {
    mapper_.release_all();
  }
  if (paused) {
    mapper_.skip_events();
  }
}

void WindowInput::follow_ground(double time) {
  const std::optional<Vec2> point =
      viewpoint_ ? ground_under(*viewpoint_, window_.size(), pointer_, flat_) : std::nullopt;
  // To the centimetre, so that a camera which is settling does not fill a replay.
  const Vec2 place =
      point ? Vec2{std::round(point->x * 100) / 100, std::round(point->y * 100) / 100} : ground_;
  if (std::exchange(ground_, place) != place) {
    mapper_.add({.control = "mouse:ground", .time = time, .position = place});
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

Input WindowInput::local_input(const World& world) const {
  const auto& input = world.resource<Input>();
  return seat_ ? Input{{input.player(*seat_)}} : input;
}

Result<> WindowInput::before_tick(SessionCall& call, const World& shown, double until) {
  player_.before_tick(call);
  for (InputCommand& command : mapper_.next_tick(local_input(shown), until)) {
    if (!seat_) {
      ORRERY_TRY(call.call(command.method, command.params));
    } else if (*seat_ != 0) {
      // It is refused while the game waits, and follow() then has it sent again.
      command.params.set("player", *seat_);
      std::ignore = call.call(command.method, command.params);
    }
  }
  if (const std::optional<Rebindings> changed = mapper_.take_changed_rebindings()) {
    remember(*changed);
  }
  interface_.before_tick(call, !seat_);
  return {};
}

void WindowInput::after_tick(const World& world) {
  tick_ = world.tick();
  asked_to_quit_ |= !world.events<Quit>().empty();
  const Input input = local_input(world);
  interface_.after_tick(input);
  player_.after_tick(world);
  obey_settings();
  for (const Rumble& rumble : world.events<Rumble>()) {
    const std::uint32_t player = !seat_ ? rumble.player : rumble.player == *seat_ ? 1 : max_players;
    for (const std::uint64_t gamepad : mapper_.gamepads_of(player)) {
      window_.rumble(gamepad, rumble.low, rumble.high, rumble.seconds);
    }
  }
  const auto& map = world.services().get<InputMap>();
  const bool freed =
      interface_.has_modal() || std::ranges::any_of(input.players, [&](const PlayerInput& player) {
        return std::ranges::any_of(map.in_force(player.contexts.view()),
                                   &InputContext::frees_mouse);
      });
  if (std::exchange(mouse_freed_, freed) != freed && wants_mouse_) {
    window_.capture_mouse(!freed);
  }
}

std::shared_ptr<const ui::Drawing> WindowInput::show(const Extract& extract, rhi::Size size,
                                                     double seconds) {
  const Snapshot& world = extract.ticks.current();
  const Entity camera = wants_ground_ ? scene_camera(world) : Entity();
  viewpoint_.reset();
  if (camera) {
    viewpoint_ = fit_viewpoint(world, camera, camera_viewpoint(world, camera), size);
    flat_ = viewpoint_->camera.orthographic() &&
            math::abs((viewpoint_->rotation * Vec3{0, 0, 1}).y) < 0.01F;
  }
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
