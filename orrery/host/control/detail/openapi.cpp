// openapi.json has what is fixed. The commands are added from the registry.

#include <orrery/base/core/embedded.hpp>
#include <orrery/base/core/version.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/host/control/command_schema.hpp>
#include <orrery/host/control/detail/routes.hpp>
#include <orrery/world/reflect/convert.hpp>

namespace orrery::detail {

std::span<const EmbeddedFile> openapi_files();

namespace {

Value response(std::string_view name) {
  return Value::object({{"$ref", format_text("#/components/responses/{}", name)}});
}

Value path_item(const Command& command, std::string_view id) {
  const CommandInfo& info = command.info;
  const Value body = Value::object(
      {{"schema", command_schema(command)}, {"example", parse_json(info.example).value_or({})}});
  const Value operation = Value::object(
      {{"operationId", id},
       {"tags", Value::array({info.name.substr(0, info.name.find('.'))})},
       {"summary", info.doc},
       {"x-role", to_value(info.role)},
       {"requestBody", Value::object({{"content", Value::object({{"application/json", body}})}})},
       {"responses",
        Value::object({{"200", response("Success")}, {"default", response("Failure")}})}});
  return Value::object({{"post", operation}});
}

}  // namespace

Value openapi_document(const Registry& registry) {
  Value document = parse_json(openapi_files().front().bytes).value_or(Value::object());
  Value info = document["info"];
  info.set("version", engine_version());
  document.set("info", info);
  Value paths = document["paths"];
  for (const Command& command : registry.commands()) {
    paths.set(format_text("/v1/{}", command.info.name), path_item(command, command.info.name));
    for (const Shortcut& shortcut : shortcuts) {
      if (shortcut.method == command.info.name) {
        paths.set(shortcut.path,
                  path_item(command, format_text("shortcut.{}", shortcut.path.substr(1))));
      }
    }
  }
  document.set("paths", paths);
  return document;
}

}  // namespace orrery::detail
