#include <orrery/base/files/files.hpp>
#include <orrery/host/cook/meta.hpp>
#include <orrery/host/workspace/detail/commands.hpp>
#include <orrery/host/workspace/detail/project_files.hpp>
#include <orrery/world/assets/source_kind.hpp>

#include <algorithm>

namespace orrery::detail {
namespace {

Result<std::string> existing_path(const Folder& project, const SharedString& spelling) {
  ORRERY_TRY_ASSIGN(std::string path, permitted_path(project, spelling.view(), Use::rename));
  if (!exists(project, path)) {
    return fail(project.locate(path).error());
  }
  return path;
}

/// Both move or neither does.
Result<> move_with_meta(const Folder& project, const std::string& from, const std::string& to) {
  ORRERY_TRY(move_file(project, from, to));
  if (!exists(project, meta_path(from))) {
    return {};
  }
  Result<> moved = move_file(project, meta_path(from), meta_path(to));
  if (!moved) {
    ORRERY_TRY(move_file(project, to, from));
  }
  return moved;
}

/// The text files that have `path`, or something below it, at the start of a quoted string.
Value files_naming(const Folder& project, const std::string& path) {
  static constexpr std::string_view extensions[] = {".json", ".scenario", ".engine"};
  Value users = Value::array();
  for (const ListedFile& file : list_files(project, ".")) {
    if ((!std::ranges::contains(extensions, file_extension(file.path)) &&
         source_kind(file.path) != SourceKind::script &&
         source_kind(file.path) != SourceKind::resource) ||
        file.size > max_text_size) {
      continue;
    }
    std::string text = project.read(file.path).value_or("");
    std::ranges::replace(text, '\'', '"');
    if (std::ranges::any_of(std::string_view("\"/#"),
                            [&](char after) { return text.contains('"' + path + after); })) {
      users.push(file.path);
    }
  }
  return users;
}

Value with_consequences(SessionCall& call, Value reply, const std::string& gone) {
  const Value users =
      call.unlocked([&] { return files_naming(call.session.project().folder, gone); });
  if (!users.items().empty()) {
    reply.set("still_named_by", users);
  }
  add_note(reply, call, gone);
  return reply;
}

struct Move {
  SharedString from;
  SharedString to;
};

void describe(Describer<Move>& type) {
  type.name("file.move", "");
  type.field("from", &Move::from, "A file or a folder in the project.").required();
  type.field("to", &Move::to, "Its new path, where there is nothing yet.").required();
}

Result<Value> move(SessionCall& call, const Move& parameters) {
  const Folder& project = call.session.project().folder;
  ORRERY_TRY_ASSIGN(const std::string from, existing_path(project, parameters.from));
  ORRERY_TRY_ASSIGN(const std::string to,
                    permitted_path(project, parameters.to.view(), Use::rename));
  ORRERY_TRY(move_with_meta(project, from, to));
  Value reply = Value::object({{"from", from}, {"to", to}});
  add_note(reply, call, to);
  return with_consequences(call, std::move(reply), from);
}

struct Delete {
  SharedString path;
};

void describe(Describer<Delete>& type) {
  type.name("file.delete", "");
  type.field("path", &Delete::path, "A file or a folder in the project.").required();
}

Result<Value> remove(SessionCall& call, const Delete& parameters) {
  const Folder& project = call.session.project().folder;
  ORRERY_TRY_ASSIGN(const std::string path, existing_path(project, parameters.path));
  int number = 1;
  while (exists(project, format_text("temp/trash/{}", number))) {
    ++number;
  }
  ORRERY_TRY_ASSIGN(
      const std::string trash,
      permitted_path(project, format_text("temp/trash/{}/{}", number, path), Use::rename));
  ORRERY_TRY(move_with_meta(project, path, trash));
  return with_consequences(call, Value::object({{"path", path}, {"trash", trash}}), path);
}

}  // namespace

void register_move_commands(Registry& registry) {
  add_session_command<Move>(registry,
                            {"file.move", Effect::serves,
                             "Renames a folder, or a file with its .meta, and lists the files that "
                             "still name the old path.",
                             R"({"from": "saves/quick.save", "to": "saves/level-2.save"})"},
                            move);
  add_session_command<Delete>(registry,
                              {"file.delete", Effect::serves,
                               "Moves a folder, or a file with its .meta, into temp/trash, from "
                               "where file.move brings it back.",
                               R"({"path": "saves/quick.save"})"},
                              remove);
}

}  // namespace orrery::detail
