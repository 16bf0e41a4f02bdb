#include <orrery/base/core/hash.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/json/resource.hpp>
#include <orrery/host/session/detail/commands.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/visual/material.hpp>

namespace orrery::detail {
namespace {

struct SetMaterial {
  SharedString path;
  Value fields;
};

void describe(Describer<SetMaterial>& type) {
  type.name("material.set", "");
  type.field("path", &SetMaterial::path, "A .material file in the project.").required();
  type.field("fields", &SetMaterial::fields, "Merged into those that it has: see Material.");
}

Result<Resource> read_or_start(const Project& project, const std::string& path) {
  const Result<std::string> old = project.folder.read(path);
  Result<Resource> file = Resource{.body = Value::object()};
  if (old || old.error().code != "missing_file") {
    file = old.and_then([](const std::string& text) {
      return parse_resource(text, material_kind, material_version);
    });
  }
  if (!file) {
    return fail(file.error()).in_file(path);
  }
  file->id = file->id.empty() ? to_hex(hash_text(path, hash_text(project.id))) : file->id;
  return file;
}

Result<Value> set_material(const SessionCall& call, const SetMaterial& parameters) {
  const Project& project = call.session.project();
  ORRERY_TRY_ASSIGN(const std::string path, asset_path(project.folder, parameters.path.view()));
  if (file_extension(path) != ".material") {
    return fail("wrong_kind", "'{}' is not named like a material", path)
        .hint("End the name with .material.");
  }
  if (!parameters.fields.is_null() && !parameters.fields.is_object()) {
    return fail("wrong_type", "fields must be an object, not {}", parameters.fields.describe())
        .hint(R"(Write it like {"color": [1, 0, 0]}.)");
  }
  ORRERY_TRY_ASSIGN(Resource file, read_or_start(project, path));
  for (const auto& [key, value] : parameters.fields.members()) {
    ORRERY_TRY(type_of<MaterialFile>().field(key.view()));
    file.body.set(key.view(), value);
  }
  const Assets& assets = call.timeline().world().services().get<Assets>();
  const Result<MaterialFile> material = read_material(assets, file.body);
  if (!material) {
    return fail(material.error()).in_file(path);
  }
  const Value fields = to_value(*material);
  for (const auto& [key, value] : fields.members()) {
    const bool is_file =
        (*type_of<MaterialFile>().field(key.view()))->type->kind == TypeKind::asset &&
        !value.as_string().empty();
    const std::string id = is_file ? assets.id_of(value.as_string()).value_or("") : "";
    file.body.set(key.view(), value);
    if (!id.empty()) {
      file.body.set(key.view(), Value::object({{"path", value}, {"id", id}}));
    }
  }
  ORRERY_TRY(project.folder.save(path, write_resource(file, material_kind, material_version)));
  return Value::object({{"path", path}, {"fields", fields}});
}

}  // namespace

void register_material_commands(Registry& registry) {
  add_session_command<SetMaterial>(
      registry,
      {"material.set", Effect::hosts,
       "Makes or changes a material's file, and returns all of its fields.",
       R"({"path": "materials/brass.material", "fields": {"color": [0.9, 0.6, 0.2], "metallic": 1}})"},
      set_material);
}

}  // namespace orrery::detail
