#include <orrery/base/core/hash.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/json/resource.hpp>
#include <orrery/base/platform/file.hpp>
#include <orrery/host/cook/meta.hpp>
#include <orrery/host/cook/request.hpp>

#include <algorithm>
#include <filesystem>

namespace orrery {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view meta_kind = "meta";
constexpr int meta_version = 1;
constexpr std::uint64_t max_meta_size = std::uint64_t{1} << 20;

Result<Meta> from_resource(std::string_view source, Resource resource) {
  Value& body = resource.body;
  Meta meta{.id = std::move(resource.id)};
  ORRERY_TRY_ASSIGN(meta.settings, parse_settings(source_kind(source), body["settings"]));
  // The importer writes these two, and mends them at the next import if they are wrong.
  meta.importer_version =
      static_cast<std::uint32_t>(body["importer_version"].to_unsigned().value_or(0));
  for (const Value& dependency : body["dependencies"].items()) {
    meta.dependencies.emplace_back(dependency.as_string());
  }
  for (const std::string_view key : {"importer", "importer_version", "settings", "dependencies"}) {
    body.erase(key);
  }
  meta.unknown = std::move(body);
  return meta;
}

std::string meta_text(std::string_view source, const Meta& meta) {
  const SourceKind kind = source_kind(source);
  Value body = Value::object({{"importer", name_of(kind)}});
  if (is_imported(kind)) {
    const std::vector<Value> dependencies(meta.dependencies.begin(), meta.dependencies.end());
    body.set("importer_version", meta.importer_version);
    body.set("settings", settings_value(kind, meta.settings));
    body.set("dependencies", Value::array(dependencies));
  }
  for (const Member& member : meta.unknown.members()) {
    body.set(member.key.view(), member.value);
  }
  return write_resource({meta.id, std::move(body)}, meta_kind, meta_version);
}

}  // namespace

std::string meta_path(std::string_view source) {
  return format_text("{}{}", source, meta_extension);
}

std::string_view source_of_meta(std::string_view path) {
  if (!path.ends_with(meta_extension)) {
    return {};
  }
  path.remove_suffix(meta_extension.size());
  return has_meta(source_kind(path)) ? path : std::string_view();
}

Meta new_meta() {
  return {.id = to_hex(system_entropy()), .importer_version = importer_version};
}

Result<Meta> parse_meta(std::string_view source, std::string_view text) {
  Result<Meta> meta =
      parse_resource(text, meta_kind, meta_version).and_then([&](const Resource& resource) {
        return from_resource(source, resource);
      });
  return meta ? meta : fail(meta.error()).in_file(meta_path(source));
}

Result<std::optional<Meta>> read_meta(const Folder& root, std::string_view source) {
  const std::string path = meta_path(source);
  ORRERY_TRY_ASSIGN(const std::string absolute, root.resolve(path));
  Result<std::string> text = read_file(absolute, max_meta_size);
  if (text) {
    return parse_meta(source, *text);
  }
  if (text.error().code == "missing_file") {
    return std::nullopt;
  }
  text.error().file = path;
  return fail(text.error());
}

Result<> write_meta(const Folder& root, std::string_view source, const Meta& meta) {
  return root.write(meta_path(source), meta_text(source, meta));
}

Result<> create_meta(const Folder& root, std::string_view source, const Meta& meta) {
  ORRERY_TRY(root.check_writable(meta_path(source)));
  ORRERY_TRY_ASSIGN(const std::string target, root.resolve(meta_path(source)));
  const std::string staged =
      format_text("{}/.orrery-{}.new", parent_path(target), to_hex(system_entropy()));
  ORRERY_TRY(write_file(staged, meta_text(source, meta)));
  // Unlike renaming, linking replaces nothing.
  std::error_code error;
  std::error_code ignored;
  fs::create_hard_link(staged, target, error);
  fs::remove(staged, ignored);
  const bool has_no_links = error && error != std::errc::file_exists;
  return has_no_links ? write_meta(root, source, meta) : Result<>();
}

Result<std::uint64_t> current_hash(const Folder& root, std::string_view path) {
  if (const std::string_view source = source_of_meta(path); !source.empty()) {
    ORRERY_TRY_ASSIGN(const std::optional<Meta> meta, read_meta(root, source));
    return meta ? meta->settings.hash() : 0;
  }
  const Result<std::string> bytes = root.read(path);
  if (!bytes && bytes.error().code != "missing_file") {
    return fail(bytes.error());
  }
  return bytes ? hash_text(*bytes) : 0;
}

}  // namespace orrery
