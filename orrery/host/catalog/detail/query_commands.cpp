#include <orrery/base/core/pattern.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/host/catalog/detail/commands.hpp>
#include <orrery/host/cook/meta.hpp>
#include <orrery/world/commands/paging.hpp>

#include <algorithm>
#include <set>

namespace orrery::detail {
namespace {

/// {"path", "kind", "id"}, with "state" for what is imported, and "duplicate_of" if it is set
/// aside.
Value row_of(const AssetLibrary& library, const Survey::Asset& asset) {
  constexpr std::array states{"unimported", "current", "changed", "failed"};
  Value row =
      Value::object({{"path", asset.path}, {"kind", name_of(asset.kind)}, {"id", asset.id}});
  if (is_imported(asset.kind)) {
    row.set("state", states[std::to_underlying(library.status(asset.path).state)]);
  }
  if (!asset.duplicate_of.empty()) {
    row.set("duplicate_of", asset.duplicate_of);
  }
  return row;
}

struct List {
  SharedString pattern = "*";
  SharedString kind;
  std::optional<std::uint32_t> limit;
  SharedString cursor;
};

void describe(Describer<List>& type) {
  type.name("asset.list", "");
  type.field("pattern", &List::pattern,
             "Only those whose path or name is like this, in which * stands for anything.");
  type.field("kind", &List::kind, "Only those of one: model, texture, sound, script or resource.");
  type.field("limit", &List::limit, limit_doc).at_least(1);
  type.field("cursor", &List::cursor, cursor_doc);
}

Result<Value> list(const AssetLibrary& library, const List& parameters) {
  using enum SourceKind;
  const std::string_view kind = parameters.kind.view();
  const std::array kinds{name_of(model), name_of(texture), name_of(sound), name_of(script),
                         name_of(resource)};
  if (!kind.empty() && !std::ranges::contains(kinds, kind)) {
    return fail("wrong_type", "'{}' is no kind of asset", kind).hint(suggest(kind, kinds));
  }
  std::vector<Survey::Asset> assets = survey_assets(library).assets;
  std::erase_if(assets, [&](const Survey::Asset& asset) {
    return (!kind.empty() && kind != name_of(asset.kind)) ||
           (!matches_pattern(asset.path, parameters.pattern.view()) &&
            !matches_pattern(file_name(asset.path), parameters.pattern.view()));
  });
  return paged_reply("assets", assets.size(), parameters.limit, parameters.cursor.view(),
                     [&](std::size_t i) { return row_of(library, assets[i]); });
}

struct Get {
  SharedString path;
  SharedString id;
};

void describe(Describer<Get>& type) {
  type.name("asset.get", "");
  type.field("path", &Get::path, "From the project's folder.");
  type.field("id", &Get::id, "In place of the path.");
}

void add_relations(Value& reply, const AssetLibrary& library, const Survey& survey,
                   const std::string& path) {
  std::set<std::string> dependencies;
  std::set<std::string> dependants;
  const auto relate = [&](const std::string& user, const std::string& used) {
    if (user == path) {
      dependencies.insert(used);
    } else if (used == path) {
      dependants.insert(user);
    }
  };
  std::set<std::tuple<std::string_view, std::string_view, std::string_view>> seen;
  for (const Reference& reference : survey.references) {
    if (seen.emplace(reference.file, reference.id, reference.path).second) {
      relate(reference.file, library.locate(reference.id, reference.path).value_or(reference.id));
    }
  }
  for (const auto& [model, file] : model_dependencies(library, survey)) {
    relate(model, file);
  }
  reply.set("dependencies", string_list(dependencies));
  reply.set("dependants", string_list(dependants));
}

void add_import(Value& reply, const AssetLibrary& library, const std::string& path) {
  if (const Result<std::optional<Meta>> meta = read_meta(library.root(), path)) {
    reply.set("importer_version", meta->value_or(Meta()).importer_version);
    reply.set("settings", settings_value(source_kind(path), meta->value_or(Meta()).settings));
  }
  const ImportStatus status = library.status(path);
  Value warnings = Value::array();
  for (const Error& warning : status.warnings) {
    warnings.push(error_to_value(warning));
  }
  reply.set("warnings", std::move(warnings));
  if (status.error) {
    reply.set("error", error_to_value(*status.error));
  }
}

Result<Value> get(const Session& session, const Get& parameters) {
  if (parameters.path.empty() && parameters.id.empty()) {
    return fail("missing_field", "asset.get needs a 'path' or an 'id'")
        .hint("asset.list has both.");
  }
  const AssetLibrary& library = session.library();
  const Survey survey = survey_assets(library);
  ORRERY_TRY_ASSIGN(const std::string located,
                    library.locate(parameters.id.view(), parameters.path.view()));
  ORRERY_TRY_ASSIGN(const std::string path, existing_asset(session, SharedString(located)));
  const Survey::Asset in_package{path, source_kind(path), library.ids().read(path).value_or("")};
  const Survey::Asset* listed = survey.find(path);
  Value reply = row_of(library, listed != nullptr ? *listed : in_package);
  if (is_imported(source_kind(path))) {
    add_import(reply, library, path);
  }
  add_relations(reply, library, survey, path);
  return reply;
}

}  // namespace

void register_query_commands(Registry& registry) {
  add_session_command<List>(
      registry,
      {"asset.list", Effect::serves,
       "Lists the project's assets, each with its kind, its id and how it stands with the cache.",
       R"({"kind": "model"})"},
      [](SessionCall& call, const List& parameters) {
        return call.unlocked([&] { return list(call.session.library(), parameters); });
      });
  add_session_command<Get>(
      registry,
      {"asset.get", Effect::serves,
       "Returns an asset's id, state and settings, the files that it uses, and those that use it.",
       R"({"path": "scenes/main.scene"})"},
      [](SessionCall& call, const Get& parameters) {
        return call.unlocked([&] { return get(call.session, parameters); });
      });
}

}  // namespace orrery::detail
