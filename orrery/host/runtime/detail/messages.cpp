#include <orrery/base/core/bytes.hpp>
#include <orrery/base/ipc/frame.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/base/time/fixed_step.hpp>
#include <orrery/host/runtime/detail/messages.hpp>

#include <algorithm>

namespace orrery::detail {

std::string encode_message(const GameMessage& message) {
  ByteWriter writer;
  writer.write_string(write_json(message.fields));
  writer.write_raw(message.bytes);
  return std::move(writer).take();
}

Result<GameMessage> decode_message(std::string_view payload) {
  ByteReader reader(payload);
  Result<Value> fields = parse_json(reader.read_string());
  if (!fields) {
    return ipc::protocol_error("a message that is not JSON");
  }
  return GameMessage{*std::move(fields), std::string(reader.rest())};
}

// Each process has a clock of its own, so an event goes by its age.
Value events_value(const WindowEvents& events) {
  Value devices = Value::array();
  for (const DeviceEvent& event : events.devices) {
    devices.push(Value::array({event.control, event.value, wall_seconds() - event.time,
                               event.position.x, event.position.y}));
  }
  Value texts = Value::array();
  for (const TextEvent& event : events.texts) {
    texts.push(Value::array({static_cast<int>(event.kind), event.text, event.after}));
  }
  return Value::object({{"focus_lost", events.focus_lost}, {"devices", devices}, {"texts", texts}});
}

WindowEvents read_events(const Value& value) {
  WindowEvents events{.focus_lost = value["focus_lost"].as_boolean()};
  const auto known = device_controls();
  for (const Value& event : value["devices"].items()) {
    const auto parts = event.items();
    const auto control = std::ranges::find(known, parts.size() == 5 ? parts[0].as_string() : "");
    const auto number = [&](std::size_t at) { return static_cast<float>(parts[at].as_number()); };
    if (control != known.end()) {
      events.devices.push_back({.control = *control,
                                .value = number(1),
                                .time = wall_seconds() - parts[2].as_number(),
                                .position = {number(3), number(4)}});
    }
  }
  for (const Value& event : value["texts"].items()) {
    const auto parts = event.items();
    const auto kind = parts.size() == 3 ? parts[0].to_unsigned() : std::nullopt;
    if (kind && *kind <= std::to_underlying(TextEvent::Kind::cut)) {
      events.texts.push_back({static_cast<TextEvent::Kind>(*kind),
                              std::string(parts[1].as_string()),
                              parts[2].to_unsigned().value_or(0)});
    }
  }
  return events;
}

}  // namespace orrery::detail
