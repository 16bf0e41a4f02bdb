#include <orrery/base/json/resource.hpp>

namespace orrery {

Result<Resource> parse_resource(std::string_view text, std::string_view kind, int version) {
  ORRERY_TRY_ASSIGN(Value body, parse_json(text));
  return to_resource(std::move(body), kind, version);
}

Result<Resource> to_resource(Value body, std::string_view kind, int version) {
  const std::string start =
      format_text(R"(Start the file with {{"kind": "{}", "version": {}, ...)", kind, version);
  if (body["kind"].as_string() != kind) {
    return fail("wrong_kind", R"(this file's "kind" must be "{}", not {})", kind,
                body["kind"].describe())
        .hint(start)
        .at_line(std::max(body["kind"].line(), body.line()));
  }
  const std::int64_t found = body["version"].to_integer().value_or(0);
  if (found < 1) {
    return fail("wrong_type", R"("version" must be a whole number from 1, not {})",
                body["version"].describe())
        .hint(start)
        .at_line(std::max(body["version"].line(), body.line()));
  }
  if (found > version) {
    return fail("newer_version", "this {} has version {}, and this engine reads up to {}", kind,
                found, version)
        .hint("Open it with a newer Orrery.")
        .at_line(body["version"].line());
  }
  if (!body["id"].is_null() && !body["id"].is_string()) {
    return fail("wrong_type", R"("id" must be a string, not {})", body["id"].describe())
        .hint("Put it in quotes, or leave it out.")
        .at_line(body["id"].line());
  }
  std::string id(body["id"].as_string());
  for (const std::string_view key : {"kind", "version", "id"}) {
    body.erase(key);
  }
  return Resource{std::move(id), std::move(body)};
}

std::string write_resource(const Resource& resource, std::string_view kind, int version) {
  Value file = Value::object({{"kind", kind}, {"version", version}, {"id", resource.id}});
  for (const Member& member : resource.body.members()) {
    file.set(member.key.view(), member.value);
  }
  return write_json(file, JsonStyle::pretty);
}

}  // namespace orrery
