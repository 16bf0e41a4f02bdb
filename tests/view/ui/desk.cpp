#include <orrery/base/json/json.hpp>
#include <tests/view/ui/desk.hpp>

namespace orrery::test {

Entity Desk::add(std::string_view name, std::string_view parent, std::string_view components) {
  Value parameters = Value::object({{"name", name}, {"components", json(components)}});
  if (!parent.empty()) {
    parameters.set("parent", parent);
  }
  return must(call("entity.spawn", parameters))["entity"].as_entity();
}

void Desk::frame(double seconds) {
  for (const auto& [method, params] : interface.take_requests()) {
    must(call(method, params));
  }
  step();
  for (const UiEvent& event : world.events<UiEvent>()) {
    deeds_ += format_text("{}{} {}{}{}", deeds_.empty() ? "" : ", ",
                          type_of<UiAction>().enumerators[std::to_underlying(event.action)],
                          event.name.view(), event.value.is_null() ? "" : " ",
                          event.value.is_null() ? "" : write_json(event.value));
  }
  extract.reset(world);
  interface.update(extract, viewing, seconds);
  interface.drawing();
}

std::string Desk::deeds() {
  frame();
  return std::exchange(deeds_, {});
}

Value Desk::row(std::string_view name) {
  const Value rows = interface.tree();
  for (const Value& listed : rows.items()) {
    if (listed["widget"].as_entity() == find(name)) {
      return listed;
    }
  }
  return {};
}

std::string Desk::box(std::string_view name) {
  const Value found = row(name);
  std::string text;
  for (const Value& side : found["box"].items()) {
    text += (text.empty() ? "" : " ") + write_json(side);
  }
  return text;
}

Vec2 Desk::point_in(std::string_view name, Vec2 part) {
  const Value sides = row(name)["box"];
  const auto side = [&](int index) { return static_cast<float>(sides.items()[index].as_number()); };
  return {side(0) + side(2) * part.x, side(1) + side(3) * part.y};
}

std::string Desk::focused() {
  const auto* identity = world.get<Identity>(interface.wants().focus);
  return identity != nullptr ? std::string(identity->name.view()) : "";
}

bool Desk::send(std::string_view control, float value, std::uint64_t device) {
  DeviceEvent event{.control = control, .value = value, .device = device};
  return interface.offer(event) && event.value == value;
}

bool Desk::touch(std::uint64_t finger, float value, Vec2 pixel, bool cancelled) {
  DeviceEvent event{.control = "touch:press",
                    .value = value,
                    .device = finger,
                    .position = {pixel.x / viewing.size.x, pixel.y / viewing.size.y},
                    .cancelled = cancelled};
  return interface.offer(event);
}

bool Desk::move(Vec2 pixel) {
  DeviceEvent event{.control = "mouse:position",
                    .position = {pixel.x / viewing.size.x, pixel.y / viewing.size.y}};
  return interface.offer(event);
}

bool Desk::tap(std::string_view control) {
  const bool passed = send(control, 1);
  EXPECT_EQ(send(control, 0), passed);
  frame();
  return passed;
}

bool Desk::click(Vec2 pixel, std::string_view button) {
  move(pixel);
  return tap(button);
}

}  // namespace orrery::test
