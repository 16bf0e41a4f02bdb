#include <orrery/host/play/detail/viewing.hpp>
#include <orrery/host/play/detail/window_interface.hpp>
#include <orrery/world/gui/module.hpp>

namespace orrery::detail {

void WindowInterface::sift(WindowEvents& events, bool paused) {
  std::vector<DeviceEvent> left;
  auto text = events.texts.begin();
  const auto offer_texts = [&](std::size_t up_to) {
    for (; text != events.texts.end() && text->after <= up_to; ++text) {
      interface_.offer(*text);
    }
  };
  for (std::size_t index = 0; index < events.devices.size(); ++index) {
    offer_texts(index);
    DeviceEvent event = events.devices[index];
    // A release goes to whoever had the press, which only the interface knows.
    const bool is_release = event.value == 0 && control_kind(event.control) == ControlKind::button;
    const bool bypasses =
        rebinding_ || (window_.mouse_captured() && event.control.starts_with("mouse:"));
    if ((bypasses && !is_release) || interface_.offer(event)) {
      left.push_back(event);
    }
  }
  offer_texts(SIZE_MAX);
  events.devices = std::move(left);
  if (events.focus_lost) {
    interface_.cancel();
  }
  if (paused) {
    interface_.take_requests();
  }
  if (const std::optional<std::string> copied = interface_.take_copied()) {
    window_.set_clipboard(*copied);
  }
}

void WindowInterface::before_tick(SessionCall& call, bool reports) {
  for (const auto& [method, params] : interface_.take_requests()) {
    // The player acts on a picture that is a tick old, so a widget may have gone since.
    if (const Result<Value> done = call.call(method, params); !done) {
      const std::string_view code = done.error().code;
      const bool is_late =
          code == "widget_unavailable" || code == "stale_entity" || code == "nothing_to_do";
      log_.write(is_late ? Severity::debug : Severity::warning, "ui", done.error());
    }
  }
  if (!reports) {
    return;
  }
  const World& world = call.timeline().world();
  const ui::Interface::Wants wants = interface_.wants();
  const Entity focus = world.alive(wants.focus) ? wants.focus : Entity();
  if (const UiState known = world.resource<UiState>();
      std::tie(known.wants_pointer, known.wants_keyboard, known.focus) !=
      std::tie(wants.pointer, wants.keyboard, focus)) {
    const Result<Value> told = call.call("ui.report", Value::object({{"pointer", wants.pointer},
                                                                     {"keyboard", wants.keyboard},
                                                                     {"focus", focus}}));
    if (!told) {
      log_.write(Severity::warning, "ui", told.error());
    }
  }
}

void WindowInterface::after_tick(const Input& input) {
  rebinding_ = std::ranges::contains(input.players, BindingRequest::rebind, &PlayerInput::request);
}

std::shared_ptr<const ui::Drawing> WindowInterface::show(const Extract& extract, rhi::Size size,
                                                         double seconds) {
  // A minimised window has no size to lay anything out for.
  if (size.width > 0 && size.height > 0) {
    interface_.update(extract, viewing_of(extract.ticks.current(), size), seconds);
  }
  const std::optional<ui::Area> caret = interface_.wants().caret;
  window_.take_text(caret.transform(
      [](const ui::Area& area) { return Vec4{area.low.x, area.low.y, area.high.x, area.high.y}; }));
  return interface_.drawing();
}

}  // namespace orrery::detail
