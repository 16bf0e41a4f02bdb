// The files are surveyed outside the session's lock, and changed under it.

#include <orrery/base/files/files.hpp>
#include <orrery/host/catalog/detail/commands.hpp>
#include <orrery/host/cook/meta.hpp>

#include <algorithm>
#include <set>

namespace orrery::detail {
namespace {

using Files = std::set<std::string>;

/// Rewrites `files`, and says so in the reply. `change` sees each path in its one spelling.
Result<> update_references(const Folder& root, const Files& files,
                           FunctionRef<void(Reference&)> change, Value& reply) {
  Files updated;
  for (const std::string& file : files) {
    const Result<bool> changed = rewrite_references(root, file, [&](Reference& reference) {
      const std::string spelled = asset_path(root, reference.path).value_or(reference.path);
      Reference edited{.path = spelled, .id = reference.id};
      change(edited);
      reference.id = edited.id;
      reference.path = edited.path == spelled ? reference.path : edited.path;
    });
    if (!changed) {
      return fail(changed.error()).within("the asset has changed, but not this file's references");
    }
    if (*changed) {
      updated.insert(file);
    }
  }
  reply.set("updated", string_list(updated));
  return {};
}

Result<Files> writable_users(const Folder& root, const Survey& survey,
                             FunctionRef<bool(const Reference&)> is_affected) {
  Files files;
  for (const Reference& reference : survey.references) {
    if (is_affected(reference) && files.insert(reference.file).second) {
      ORRERY_TRY(root.check_writable(reference.file));
    }
  }
  return files;
}

struct Move {
  SharedString from;
  SharedString to;
};

void describe(Describer<Move>& type) {
  type.name("asset.move", "");
  type.field("from", &Move::from, "An asset, or a folder of them.").required();
  type.field("to", &Move::to, "Its new path, where there is nothing yet.").required();
}

struct Renaming {
  std::string from;
  std::string to;

  [[nodiscard]] bool covers(std::string_view path) const {
    return path.starts_with(from) && (path.size() == from.size() || path[from.size()] == '/');
  }
  [[nodiscard]] std::string apply(const std::string& path) const {
    return covers(path) ? to + path.substr(from.size()) : path;
  }
};

/// A model or a Tiled map names other files from its own folder, and is not rewritten.
Result<> check_models(const AssetLibrary& library, const Survey& survey, const Renaming& renaming) {
  const bool same_folder = parent_path(renaming.from) == parent_path(renaming.to);
  for (const auto& [model, file] : model_dependencies(library, survey)) {
    if (renaming.covers(file) ? !renaming.covers(model) : renaming.covers(model) && !same_folder) {
      return fail("breaks_reference", "'{}' would no longer find '{}'", model, file)
          .hint("Move a folder that holds both, or use file.move and export the model again.");
    }
  }
  return {};
}

/// The open scene still has the old ids, unless it can be loaded again at no loss.
void follow_in_session(SessionCall& call, Value& reply) {
  const std::string open = call.session.document().path;
  if (!std::ranges::contains(reply["updated"].items(), Value(open))) {
    return;
  }
  const bool reloads =
      !call.session.unsaved() && call.call("sim.hash").value_or(Value())["tick"].to_integer() == 0;
  if (!reloads || !call.call("scene.load")) {
    reply.set("note", "The open scene was changed on disk. scene.load opens it as it is now.");
  }
}

Result<Value> move_and_update(SessionCall& call, const Renaming& renaming, const Files& users) {
  ORRERY_TRY_ASSIGN(
      const Value moved,
      call.call("file.move", Value::object({{"from", renaming.from}, {"to", renaming.to}})));
  Files rewritten;
  for (const std::string& user : users) {
    rewritten.insert(renaming.apply(user));
  }
  Value reply = Value::object({{"from", renaming.from}, {"to", renaming.to}});
  ORRERY_TRY(update_references(
      call.session.library().root(), rewritten,
      [&](Reference& it) { it.path = renaming.apply(it.path); }, reply));
  Value left = Value::array();
  for (const Value& file : moved["still_named_by"].items()) {
    if (!rewritten.contains(std::string(file.as_string())) &&
        source_of_meta(file.as_string()).empty()) {
      left.push(file);
    }
  }
  reply.set("still_named_by", std::move(left));
  return reply;
}

Result<Value> move(SessionCall& call, const Move& parameters) {
  const AssetLibrary& library = call.session.library();
  Renaming renaming;
  ORRERY_TRY_ASSIGN(renaming.from, asset_place(call.session, parameters.from));
  ORRERY_TRY_ASSIGN(renaming.to, asset_place(call.session, parameters.to));
  ORRERY_TRY_ASSIGN(const std::string absolute, library.root().locate(renaming.from));
  if (!is_folder(absolute) && file_extension(renaming.from) != file_extension(renaming.to)) {
    return fail("invalid_path", "'{}' has another extension than '{}'", renaming.to, renaming.from)
        .hint("Give the whole new path, ending as the old one does.");
  }
  const Survey survey = call.unlocked([&] { return survey_assets(library); });
  ORRERY_TRY(call.unlocked([&] { return check_models(library, survey, renaming); }));
  ORRERY_TRY_ASSIGN(const Files users, writable_users(library.root(), survey, [&](const auto& it) {
                      return renaming.covers(it.path);
                    }));
  for (const Survey::Asset& asset : survey.assets) {
    if (renaming.covers(asset.path)) {
      std::ignore = library.id_of(asset.path);
    }
  }
  return call.move_files([renaming](const std::string& path) { return renaming.apply(path); },
                         [&] { return move_and_update(call, renaming, users); });
}

struct Remap {
  SharedString path;
  SharedString id;
};

void describe(Describer<Remap>& type) {
  type.name("asset.remap", "");
  type.field("path", &Remap::path, "The asset.").required();
  type.field("id", &Remap::id,
             "An id that nothing has, whose references should lead to the asset. Without it, the "
             "asset must share its id, and gets a new one.");
}

/// References that name the copy by its path go with it. All others stay with the old id.
Result<Value> give_new_id(const AssetLibrary& library, const Survey& survey,
                          const std::string& path) {
  ORRERY_TRY_ASSIGN(const std::string old_id, library.ids().read(path));
  if (old_id.empty() || std::ranges::count(survey.assets, old_id, &Survey::Asset::id) < 2) {
    return fail("not_duplicate", "no other asset has the id of '{}'", path)
        .hint("To point a lost id at it, give that as 'id'.");
  }
  const auto names_copy = [&](const Reference& it) { return it.id == old_id && it.path == path; };
  ORRERY_TRY_ASSIGN(const Files users, writable_users(library.root(), survey, names_copy));
  const std::string id = new_meta().id;
  ORRERY_TRY(has_meta(source_kind(path)) ? library.edit_meta(path, [&](Meta& it) { it.id = id; })
                                         : rewrite_resource_id(library.root(), path, id));
  Value reply = Value::object({{"path", path}, {"id", id}});
  ORRERY_TRY(update_references(
      library.root(), users, [&](Reference& it) { it.id = names_copy(it) ? id : it.id; }, reply));
  return reply;
}

Result<Value> point_at(const AssetLibrary& library, const Survey& survey, const std::string& path,
                       std::string_view lost) {
  if (const auto holder = std::ranges::find(survey.assets, lost, &Survey::Asset::id);
      holder != survey.assets.end()) {
    return fail("id_in_use", "the id {} is not lost: '{}' has it", lost, holder->path)
        .hint("Name an id that project.check reports as unknown.");
  }
  ORRERY_TRY_ASSIGN(const Files users, writable_users(library.root(), survey, [&](const auto& it) {
                      return it.id == lost;
                    }));
  if (users.empty()) {
    return fail("unknown_asset_id", "no file refers to the id {}", lost)
        .hint("project.check lists the ids that are lost.");
  }
  ORRERY_TRY_ASSIGN(const std::string id, library.id_of(path));
  if (id.empty()) {
    return fail("unknown_asset_id", "'{}' has no id of its own", path)
        .hint("Save it once if it is a resource, or remap it first if it is a duplicate.");
  }
  const auto redirect = [&](Reference& reference) {
    if (reference.id == lost) {
      reference = {.path = path, .id = id};
    }
  };
  Value reply = Value::object({{"path", path}, {"id", id}});
  ORRERY_TRY(update_references(library.root(), users, redirect, reply));
  return reply;
}

Result<Value> remap(SessionCall& call, const Remap& parameters) {
  const AssetLibrary& library = call.session.library();
  ORRERY_TRY_ASSIGN(const std::string path, existing_asset(call.session, parameters.path));
  const Survey survey = call.unlocked([&] { return survey_assets(library); });
  ORRERY_TRY_ASSIGN(Value reply, parameters.id.empty()
                                     ? give_new_id(library, survey, path)
                                     : point_at(library, survey, path, parameters.id.view()));
  follow_in_session(call, reply);
  return reply;
}

}  // namespace

void register_repair_commands(Registry& registry) {
  add_session_command<Move>(
      registry,
      {"asset.move", Effect::serves,
       "Moves an asset with its .meta, and updates the scenes, prefabs and materials that name it. "
       "Scripts and scenarios that do are listed.",
       R"({"from": "assets/bush.obj", "to": "assets/plants/bush.obj"})"},
      move);
  add_session_command<Remap>(
      registry,
      {"asset.remap", Effect::serves,
       "Gives one of two assets with the same id a new one, or points the references to a lost id "
       "at an asset.",
       R"({"path": "assets/rock-copy.obj"})"},
      remap);
}

}  // namespace orrery::detail
