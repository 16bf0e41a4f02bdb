#include <orrery/base/files/files.hpp>
#include <orrery/base/json/resource.hpp>
#include <orrery/world/assets/builtin.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/scene/data_file.hpp>
#include <orrery/world/scene/detail/asset_fields.hpp>

namespace orrery {
namespace {

/// `reference` is a path, or {"id", "path"}.
Result<Value> find_named_file(const Assets& assets, const Value& reference) {
  Value path = reference.is_object() ? reference["path"] : reference;
  if (const std::string_view id = reference["id"].as_string(); !id.empty()) {
    ORRERY_TRY_ASSIGN(path, assets.locate(id, path.as_string()));
  }
  const std::string_view file = detail::file_of(path.as_string());
  if (!file.empty() && !file.starts_with(builtin_prefix)) {
    if (const auto found = assets.folder().locate(file); !found) {
      assets.watch(file);
      return fail(found.error());
    }
  }
  return path;
}

Value without_defaults(const Type& type, const void* object) {
  if (type.kind == TypeKind::array || type.kind == TypeKind::optional) {
    const auto [data, count] = type.items(object);
    Value items = Value::array();
    for (std::size_t index = 0; index < count; ++index) {
      items.push(without_defaults(*type.element, data + index * type.element->size));
    }
    return type.kind == TypeKind::array ? items : count > 0 ? items.items().front() : Value();
  }
  if (type.kind != TypeKind::structure) {
    return to_value(type, object);
  }
  const Object defaults(type);
  Value fields = Value::object();
  for (const Field& field : type.fields) {
    const void* const own = field.in(object);
    const void* const usual = field.in(defaults.data());
    if (field.required || to_value(*field.type, own) != to_value(*field.type, usual)) {
      // A field's default need not be its type's.
      const bool plain =
          to_value(*field.type, usual) == to_value(*field.type, Object(*field.type).data());
      fields.set(field.name,
                 plain ? without_defaults(*field.type, own) : to_value(*field.type, own));
    }
  }
  return fields;
}

}  // namespace

Result<Object> read_data_file(const Assets& assets, const FileKind& kind, const Value& body) {
  ORRERY_TRY_ASSIGN(const Value found,
                    detail::map_assets(*kind.type, body, [&](const Value& reference) {
                      return find_named_file(assets, reference);
                    }));
  Object object(*kind.type);
  ORRERY_TRY(from_value(*kind.type, object.data(), found));
  ORRERY_TRY(kind.check != nullptr ? kind.check(assets, object.data()) : Result<>());
  return object;
}

Result<Object> parse_data_file(const Assets& assets, const FileKind& kind, std::string_view text) {
  ORRERY_TRY_ASSIGN(const Resource file, parse_resource(text, kind.name, kind.version));
  return read_data_file(assets, kind, file.body);
}

Result<> check_data_names(const Registry& registry, const Assets& assets, const FileKind& kind,
                          const Object& body) {
  return kind.check_names != nullptr ? kind.check_names(registry, assets, body.data()) : Result<>();
}

Result<> check_data_file(const Registry& registry, const Assets& assets, const FileKind& kind,
                         std::string_view text) {
  ORRERY_TRY_ASSIGN(const Object body, parse_data_file(assets, kind, text));
  return check_data_names(registry, assets, kind, body);
}

Result<std::shared_ptr<const Object>> load_data_object(const Assets& assets, const FileKind& kind,
                                                       std::string_view path) {
  if (file_extension(path) != format_text(".{}", kind.name)) {
    return fail("wrong_kind", "'{}' is not a .{} file", path, kind.name)
        .hint("Name one that is; resource.set makes one.");
  }
  // A failure to read is not remembered, so that the file may yet be written.
  ORRERY_TRY_ASSIGN(const auto text, assets.text(path));
  const auto parsed = assets.derived<Result<Object>>(
      format_text("data file {}", path), [&] { return parse_data_file(assets, kind, text->text); });
  if (!*parsed) {
    return fail(parsed->error()).in_file(path);
  }
  return std::shared_ptr<const Object>(parsed, &**parsed);
}

Value data_file_body(const Assets& assets, const Object& body) {
  const Value fields = without_defaults(body.type(), body.data());
  return detail::map_assets(body.type(), fields,
                            [&](const Value& path) -> Result<Value> {
                              const std::string id = assets.id_of(path.as_string()).value_or("");
                              return id.empty() ? path
                                                : Value::object({{"path", path}, {"id", id}});
                            })
      .value_or(fields);
}

}  // namespace orrery
