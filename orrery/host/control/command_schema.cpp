#include <orrery/host/control/command_schema.hpp>
#include <orrery/world/reflect/json_schema.hpp>

namespace orrery {

Value command_schema(const Command& command) {
  Value schema = json_schema(*command.parameters);
  Value properties = schema["properties"].is_null() ? Value::object() : schema["properties"];
  const auto add = [&](std::string_view name, std::string_view type, std::string_view doc) {
    if (properties.find(name) == nullptr) {
      properties.set(name, Value::object({{"type", type}, {"description", doc}}));
    }
  };
  add("world", "string", "A fork, in place of main.");
  add("whole", "boolean", "Do not cut the reply at 16 KB.");
  schema.erase("title");
  schema.set("properties", properties);
  return schema;
}

}  // namespace orrery
