#include <orrery/sim/script/bridge.hpp>
#include <orrery/sim/script/detail/guest/guest.hpp>
#include <orrery/sim/script/detail/guest/wire.hpp>

#include <cstdio>
#include <thread>

namespace orrery::detail {
namespace {

/// A host is a process with one conversation, and a C interface has nowhere else to keep it.
struct Bridge {
  std::unique_ptr<Guest> guest;
  const Guest::Job* job = nullptr;
  std::thread::id thread;
};

Bridge& the_bridge() {
  static Bridge bridge;
  return bridge;
}

/// Gives a value its length, and keeps it until this thread's next call.
const std::uint8_t* hand_over(const ByteWriter& value) {
  thread_local std::string kept;
  const auto size = static_cast<std::uint32_t>(value.bytes().size());
  kept.assign(reinterpret_cast<const char*>(&size), sizeof size);
  kept += value.bytes();
  return reinterpret_cast<const std::uint8_t*>(kept.data());
}

/// Gives the length of the list that starts here.
std::uint32_t open_list(ByteReader& reader) {
  if (WireTag{reader.read<std::uint8_t>()} != WireTag::list) {
    reader.fail();
  }
  return reader.read<std::uint32_t>();
}

Result<Value> read_outcome(std::string_view bytes, const RunLimits& limits) {
  ByteReader reader(bytes);
  open_list(reader);
  const bool succeeded = WireTag{reader.read<std::uint8_t>()} == WireTag::yes;
  ORRERY_TRY_ASSIGN(Value value, read_wire(reader, succeeded ? "state" : "the error"));
  if (succeeded) {
    return value;
  }
  Error error{.code = "script_error",
              .message = std::string(value["message"].as_string()),
              .hint = std::string(value["hint"].as_string())};
  for (const Value& frame : value["stack"].items()) {
    if (const auto parts = frame.items(); parts.size() == 3) {
      add_frame(error, parts[0].as_string(), static_cast<int>(parts[1].as_number()),
                parts[2].as_string());
    }
  }
  if (value["code"] == "out_of_memory") {
    blame_memory(error, limits.memory);
  }
  if (value["fatal"].as_boolean()) {
    error.code = spent_host_code;
  }
  return fail(std::move(error));
}

Value columns_value(const ScriptColumns& columns) {
  const auto address = [](const void* data) { return reinterpret_cast<std::uintptr_t>(data); };
  Value list = Value::array();
  for (const ScriptColumn& column : columns.columns) {
    const CatalogField& field = *column.field;
    const std::size_t width = float_count(field.shape());
    list.push(Value::array({field.full_name, field.scalar_name(), std::max<std::size_t>(width, 1),
                            column.writable, address(column.data)}));
  }
  return Value::array({columns.count, address(columns.entities), list});
}

void write_job(ByteWriter& writer, const Guest::Job& job) {
  const Callback& callback = job.callback;
  write_wire_list(writer, job.describes ? 2 : 7);
  write_wire(writer, job.describes ? "describe" : "invoke");
  write_wire(writer, callback.code.path);
  if (job.describes) {
    return;
  }
  write_wire(writer, callback.method);
  write_wire(writer, callback.entity);
  write_wire(writer, callback.world);
  write_wire(writer, *callback.state);
  write_wire_list(writer, callback.arguments.size() + (callback.columns != nullptr ? 1 : 0));
  for (const Value& argument : callback.arguments) {
    write_wire(writer, argument);
  }
  if (callback.columns != nullptr) {
    write_wire(writer, columns_value(*callback.columns));
  }
}

Result<Value> answer_request(std::string_view bytes) {
  const Bridge& bridge = the_bridge();
  if (std::this_thread::get_id() != bridge.thread || bridge.job == nullptr) {
    return fail("script_error", "the engine was called from outside a callback")
        .hint("Call it only on the callback's own thread, before the callback returns.");
  }
  ByteReader reader(bytes);
  const std::uint32_t count = open_list(reader);
  ORRERY_TRY_ASSIGN(const Value name, read_wire(reader, "the function"));
  ORRERY_TRY_ASSIGN(const CatalogFunction* function,
                    bridge.guest->catalog().function(name.as_string()));
  std::vector<Value> arguments;
  for (std::size_t i = 0; i + 1 < count; ++i) {
    const bool is_field = i == 2 && function->name == "field.set";
    const std::string_view label =
        i < function->parameters.size() ? std::string_view(function->parameters[i]) : "an argument";
    ORRERY_TRY_ASSIGN(Value argument,
                      read_wire(reader, is_field ? arguments[1].as_string() : label));
    arguments.push_back(std::move(argument));
  }
  return bridge.guest->port().ask(*function, arguments);
}

}  // namespace

const std::uint8_t* bridge_next(const std::uint8_t* outcome, std::uint32_t size) {
  Bridge& bridge = the_bridge();
  if (bridge.guest == nullptr) {
    Result<std::unique_ptr<Guest>> connected = Guest::connect();
    if (!connected) {
      std::fputs((connected.error().message + "\n").c_str(), stderr);
      return nullptr;
    }
    bridge.guest = *std::move(connected);
    bridge.thread = std::this_thread::get_id();
  } else if (bridge.job != nullptr) {
    bridge.guest->finish(
        read_outcome({reinterpret_cast<const char*>(outcome), size}, bridge.guest->limits()));
  }
  bridge.job = bridge.guest->next();
  if (bridge.job == nullptr) {
    return nullptr;
  }
  ByteWriter writer;
  write_job(writer, *bridge.job);
  return hand_over(writer);
}

const std::uint8_t* bridge_ask(const std::uint8_t* request, std::uint32_t size) {
  const Result<Value> answer = answer_request({reinterpret_cast<const char*>(request), size});
  ByteWriter writer;
  write_wire_list(writer, 2);
  write_wire(writer, answer.has_value());
  if (answer) {
    write_wire(writer, *answer);
  } else {
    write_wire(writer, Value::object({{"code", answer.error().code},
                                      {"message", answer.error().located_message()},
                                      {"hint", answer.error().hint}}));
  }
  return hand_over(writer);
}

double bridge_scalar(std::int32_t function, double a, double b) {
  constexpr double (*unary[])(double) = {math::sin,  math::cos, math::tan, math::asin,
                                         math::acos, math::exp, math::log};
  constexpr auto unary_count = static_cast<std::int32_t>(std::size(unary));
  if (function >= 0 && function < unary_count) {
    return unary[function](a);
  }
  return function == unary_count ? math::atan2(a, b) : math::pow(a, b);
}

}  // namespace orrery::detail
