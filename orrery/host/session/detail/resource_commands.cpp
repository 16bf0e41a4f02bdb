#include <orrery/base/core/hash.hpp>
#include <orrery/base/json/resource.hpp>
#include <orrery/host/session/detail/commands.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/scene/data_file.hpp>

namespace orrery::detail {
namespace {

struct GetResource {
  SharedString path;
};

void describe(Describer<GetResource>& type) {
  type.name("resource.get", "");
  type.field("path", &GetResource::path, "Such as an .animator, a .clip or a .particles file.")
      .required();
}

struct SetResource {
  SharedString path;
  Value fields;
};

void describe(Describer<SetResource>& type) {
  type.name("resource.set", "");
  type.field("path", &SetResource::path, "Such as an .animator, a .clip or a .particles file.")
      .required();
  type.field("fields", &SetResource::fields,
             "Each takes the place of the file's own; null gives one its default.");
}

Result<const FileKind*> kind_of_resource(const SessionCall& call, std::string_view path) {
  if (const FileKind* kind = call.session.registry().file_kind(path)) {
    return kind;
  }
  std::string known;
  for (const FileKind* kind : call.session.registry().file_kinds()) {
    known += format_text("{}.{}", known.empty() ? "" : ", ", kind->name);
  }
  return fail("wrong_kind", "'{}' is no kind of file that this command knows", path)
      .hint(format_text("End the name with one of {}. For a material, use material.set.", known));
}

template <class T>
Result<T> in_file(Result<T> result, std::string_view path) {
  return result ? std::move(result) : Result<T>(fail(result.error()).in_file(path));
}

Result<Value> get_resource(const SessionCall& call, const GetResource& asked) {
  const std::string_view path = asked.path.view();
  ORRERY_TRY_ASSIGN(const FileKind* kind, kind_of_resource(call, path));
  ORRERY_TRY_ASSIGN(const std::string text, call.session.project().folder.read(path));
  const Assets& assets = call.timeline().world().services().get<Assets>();
  ORRERY_TRY_ASSIGN(const Object body, in_file(parse_data_file(assets, *kind, text), path));
  return Value::object({{"path", path}, {"fields", to_value(*kind->type, body.data())}});
}

Result<Value> set_resource(const SessionCall& call, const SetResource& asked) {
  const Project& project = call.session.project();
  ORRERY_TRY_ASSIGN(const std::string path, asset_path(project.folder, asked.path.view()));
  ORRERY_TRY_ASSIGN(const FileKind* kind, kind_of_resource(call, path));
  if (!asked.fields.is_null() && !asked.fields.is_object()) {
    return fail("wrong_type", "fields must be an object, not {}", asked.fields.describe())
        .hint("Give each field's name and its value.");
  }
  Resource file{to_hex(hash_text(path, hash_text(project.id))), Value::object()};
  if (const auto old = project.folder.read(path); old || old.error().code != "missing_file") {
    ORRERY_TRY(old);
    ORRERY_TRY_ASSIGN(const Resource read,
                      in_file(parse_resource(*old, kind->name, kind->version), path));
    file = {read.id.empty() ? file.id : read.id, read.body};
  }
  for (const auto& [key, value] : asked.fields.members()) {
    ORRERY_TRY(kind->type->field(key.view()));
    if (value.is_null()) {
      file.body.erase(key.view());
    } else {
      file.body.set(key.view(), value);
    }
  }
  const Assets& assets = call.timeline().world().services().get<Assets>();
  ORRERY_TRY_ASSIGN(const Object body, read_data_file(assets, *kind, file.body));
  ORRERY_TRY(check_data_names(call.session.registry(), assets, *kind, body));
  file.body = data_file_body(assets, body);
  ORRERY_TRY(project.folder.save(path, write_resource(file, kind->name, kind->version)));
  return Value::object({{"path", path}, {"fields", to_value(*kind->type, body.data())}});
}

}  // namespace

void register_resource_commands(Registry& registry) {
  add_session_command<GetResource>(
      registry,
      {"resource.get", Effect::hosts, "Returns all the fields of a data file, as it is on disk.",
       R"({"path": "animations/blink.clip"})", Role::observer},
      get_resource);
  add_session_command<SetResource>(
      registry,
      {"resource.set", Effect::hosts,
       "Checks fields, and then makes or changes a data file with them.",
       R"({"path": "animations/blink.clip", "fields": {"seconds": 2}})"},
      set_resource);
}

}  // namespace orrery::detail
