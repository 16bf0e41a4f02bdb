#include <orrery/base/core/base64.hpp>
#include <orrery/host/catalog/detail/commands.hpp>
#include <orrery/host/catalog/module.hpp>
#include <orrery/host/cook/meta.hpp>
#include <orrery/host/workspace/checker.hpp>
#include <orrery/world/commands/paging.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/reflect/verbatim.hpp>

namespace orrery::detail {
namespace {

Result<Value> import_and_summarise(const AssetLibrary& library, const std::string& path,
                                   const std::stop_token& cancel) {
  ORRERY_TRY(library.import(path, cancel));
  ORRERY_TRY_ASSIGN(const std::string id, library.id_of(path));
  ORRERY_TRY_ASSIGN(const Value counts, library.cooker().inspect(library.root(), path, cancel));
  Value summary = Value::object({{"path", path}, {"id", id}});
  for (const Member& member : counts.members()) {
    summary.set(member.key.view(), member.value);
  }
  if (source_kind(path) != SourceKind::model) {
    return summary;
  }
  ORRERY_TRY_ASSIGN(const CookedModel cooked, library.model(path));
  if (const Bounds bounds = model_bounds(cooked.model); !bounds.empty()) {
    summary.set("bounds", Value::object({{"low", to_value(bounds.low)},
                                         {"high", to_value(bounds.high)},
                                         {"center", to_value(bounds.center())},
                                         {"half_extents", to_value(bounds.half_extents())}}));
  }
  return summary;
}

Result<Value> import_one(SessionCall& call, const std::string& path) {
  Result<Value> summary;
  const auto work = [&](const std::stop_token& cancel) {
    summary = import_and_summarise(call.session.library(), path, cancel);
  };
  ORRERY_TRY(call.unlocked(
      [&] { return run_cancellable(1, work, [&] { return call.check_cancelled(); }); }));
  return summary;
}

Result<> upload(SessionCall& call, const std::string& path, const SharedString& base64) {
  if (!is_imported(source_kind(path))) {
    return unsupported_format().in_file(path);
  }
  // file.write would let a model replace a broken one, or name a file that is still to come.
  if (const std::optional<std::string> bytes = parse_base64(base64.view())) {
    for (const Problem& problem :
         call.unlocked([&] { return Checker(call.session).check(path, *bytes); }).problems) {
      if (problem.severity == Severity::error) {
        return fail(problem.error);
      }
    }
  }
  ORRERY_TRY(call.call("file.write", Value::object({{"path", path}, {"base64", base64}})));
  return {};
}

struct Import {
  std::optional<SharedString> path;
  std::optional<SharedString> base64;
  bool prune = false;
  std::optional<std::uint32_t> limit;
  SharedString cursor;
};

void describe(Describer<Import>& type) {
  type.name("asset.import", "");
  type.field("path", &Import::path, "A model, an image or a sound. By default, all that changed.");
  type.field("base64", &Import::base64, "The contents to put at that path, if they import.");
  type.field("prune", &Import::prune, "With no path: also drop the cache entries nothing uses.");
  type.field("limit", &Import::limit, limit_doc).at_least(1);
  type.field("cursor", &Import::cursor, cursor_doc);
}

Result<Value> import_everything(const SessionCall& call, const Import& parameters) {
  const AssetLibrary& library = call.session.library();
  ORRERY_TRY_ASSIGN(const ImportReport report,
                    import_all(library, [&] { return call.check_cancelled(); }));
  Value reply = import_report_value(report);
  const Value problems = reply["problems"];
  ORRERY_TRY_ASSIGN(
      const Value page,
      paged_reply("problems", problems.items().size(), parameters.limit, parameters.cursor.view(),
                  [&](std::size_t i) { return problems.items()[i]; }));
  for (const Member& member : page.members()) {
    reply.set(member.key.view(), member.value);
  }
  if (parameters.prune) {
    reply.set("pruned", library.prune());
  }
  return reply;
}

Result<Value> import_assets(SessionCall& call, const Import& parameters) {
  if (parameters.path ? parameters.prune : parameters.base64.has_value()) {
    return fail("conflicting_fields", "'base64' needs a 'path', and 'prune' cannot have one")
        .hint("Give a path for one file, or none for the whole project.");
  }
  if (!parameters.path) {
    return call.unlocked([&] { return import_everything(call, parameters); });
  }
  ORRERY_TRY_ASSIGN(const std::string path, asset_place(call.session, *parameters.path));
  if (parameters.base64) {
    ORRERY_TRY(upload(call, path, *parameters.base64));
  }
  return import_one(call, path);
}

struct Set {
  SharedString path;
  Verbatim settings;
};

void describe(Describer<Set>& type) {
  type.name("asset.set", "");
  type.field("path", &Set::path, "A model, an image or a sound.").required();
  type.field("settings", &Set::settings,
             "Those to change. A model has scale and z_up; an image srgb, mipmaps and normal_map; "
             "a sound mono.")
      .required();
}

Result<ImportSettings> merged(SourceKind kind, const ImportSettings& old, const Value& changes) {
  if (Result<ImportSettings> alone = parse_settings(kind, changes); !alone) {
    alone.error().line = 0;
    return alone;
  }
  Value settings = settings_value(kind, old);
  for (const Member& member : changes.members()) {
    settings.set(member.key.view(), member.value);
  }
  return parse_settings(kind, settings);
}

Result<Value> set(SessionCall& call, const Set& parameters) {
  const AssetLibrary& library = call.session.library();
  ORRERY_TRY_ASSIGN(const std::string path, existing_asset(call.session, parameters.path));
  const SourceKind kind = source_kind(path);
  if (!is_imported(kind)) {
    return unsupported_format().in_file(path);
  }
  ORRERY_TRY_ASSIGN(const std::optional<Meta> meta, read_meta(library.root(), path));
  const ImportSettings before = meta.value_or(Meta()).settings;
  ORRERY_TRY_ASSIGN(const ImportSettings after, merged(kind, before, parameters.settings.value));
  const auto store = [&](const ImportSettings& settings) {
    return library.edit_meta(path, [&](Meta& edited) { edited.settings = settings; });
  };
  ORRERY_TRY(store(after));
  Result<Value> reply = import_one(call, path);
  if (!reply) {
    ORRERY_TRY(store(before));
    return reply;
  }
  reply->set("settings", settings_value(kind, after));
  return reply;
}

}  // namespace

void register_import_commands(Registry& registry) {
  add_session_command<Import>(
      registry,
      {"asset.import", Effect::serves,
       "Imports one source now, and returns its id, counts and bounds. With no path, it imports "
       "all that changed, and lists what is wrong with the project's assets.",
       R"({"path": "assets/dot.png", "base64": "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptV)"
       R"(AAAACklEQVR4nGP4DwABAQEAsTj2FAAAAABJRU5ErkJggg=="})"},
      import_assets);
  add_session_command<Set>(
      registry,
      {"asset.set", Effect::serves,
       "Changes a source's import settings, and imports it again. If that fails, they stay as they "
       "were.",
       R"({"path": "assets/rock.obj", "settings": {"scale": 0.01}})"},
      set);
}

}  // namespace orrery::detail
