#include <orrery/base/core/base64.hpp>
#include <orrery/base/core/hash.hpp>
#include <orrery/base/core/pattern.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/host/workspace/detail/commands.hpp>
#include <orrery/host/workspace/detail/project_files.hpp>
#include <orrery/world/commands/paging.hpp>

namespace orrery::detail {
namespace {

struct List {
  SharedString folder = ".";
  SharedString pattern = "*";
  std::optional<std::uint32_t> limit;
  SharedString cursor;
};

void describe(Describer<List>& type) {
  type.name("file.list", "");
  type.field("folder", &List::folder, "Only the files in and below this one.");
  type.field("pattern", &List::pattern,
             "Only the files whose path or name is like this, in which * stands for anything.");
  type.field("limit", &List::limit, limit_doc).at_least(1);
  type.field("cursor", &List::cursor, cursor_doc);
}

Result<Value> list(const Folder& project, const List& parameters) {
  const std::string_view spelling = parameters.folder.empty() ? "." : parameters.folder.view();
  ORRERY_TRY_ASSIGN(const std::string folder, permitted_path(project, spelling, Use::read));
  if (!is_folder(project.resolve(folder).value_or(""))) {
    ORRERY_TRY(project.locate(folder));
    return fail("wrong_kind", "'{}' is not a folder", spelling).hint("file.read reads a file.");
  }
  std::vector<ListedFile> files = list_files(project, folder);
  std::erase_if(files, [&](const ListedFile& file) {
    return !matches_pattern(file.path, parameters.pattern.view()) &&
           !matches_pattern(file_name(file.path), parameters.pattern.view());
  });
  return paged_reply("files", files.size(), parameters.limit, parameters.cursor.view(),
                     [&](std::size_t i) {
                       return Value::object({{"path", files[i].path}, {"size", files[i].size}});
                     });
}

struct Read {
  SharedString path;
  std::uint32_t offset = 0;
  std::optional<std::uint32_t> limit;
  bool whole = false;
};

void describe(Describer<Read>& type) {
  type.name("file.read", "");
  type.field("path", &Read::path, path_doc).required();
  type.field("offset", &Read::offset, "Where to start: the next_offset of a reply that was cut.")
      .unit("bytes");
  type.field("limit", &Read::limit, limit_doc).unit("bytes").at_least(4);
  type.field("whole", &Read::whole, "Return all the rest, however long it is.");
}

std::size_t character_start(std::string_view text, std::size_t at) {
  while (at > 0 && at < text.size() && (text[at] & 0xC0) == 0x80) {
    --at;
  }
  return at;
}

/// As much of the start of `text` as is asked for, or as a reply has room for.
std::string_view text_page(std::string_view text, std::optional<std::size_t> limit,
                           std::size_t room) {
  std::string_view page = text.substr(0, character_start(text, limit.value_or(room)));
  while (!limit && write_json(page).size() > room) {
    page = page.substr(0, character_start(page, page.size() * 15 / 16));
  }
  return page;
}

Result<Value> read(const Folder& project, const Read& parameters) {
  ORRERY_TRY_ASSIGN(const std::string path,
                    permitted_path(project, parameters.path.view(), Use::read));
  ORRERY_TRY_ASSIGN(const std::string bytes, project.read(path));
  if (parameters.offset > bytes.size()) {
    return fail("out_of_range", "offset {} is past the end of this file, which has {} bytes",
                parameters.offset, bytes.size())
        .hint("It may have changed. Read it again from 0.")
        .in_file(path);
  }
  const bool is_text = !bytes.contains('\0') && is_valid_utf8(bytes);
  const std::size_t offset =
      is_text ? character_start(bytes, parameters.offset) : parameters.offset;
  const std::string_view rest = std::string_view(bytes).substr(offset);
  std::optional<std::size_t> limit = parameters.limit;
  if (parameters.whole && !limit) {
    limit = rest.size();
  }
  // A multiple of three bytes has no padding, so pages of base64 can be joined as they are.
  const std::size_t room = reply_bytes - 300 - std::min<std::size_t>(path.size(), 4096);
  const std::string_view page =
      is_text ? text_page(rest, limit, room) : rest.substr(0, limit.value_or(room / 4 * 3));

  Value reply = Value::object({{"path", path},
                               {"size", bytes.size()},
                               {"hash", to_hex(hash_text(bytes))},
                               {"offset", offset}});
  reply.set(is_text ? "text" : "base64", is_text ? std::string(page) : to_base64(page));
  if (page.size() < rest.size()) {
    reply.set("next_offset", offset + page.size());
    reply.set("truncated", true);
  }
  return reply;
}

}  // namespace

void register_read_commands(Registry& registry) {
  add_session_command<List>(
      registry,
      {"file.list", Effect::serves,
       "Lists the project's files and their sizes, apart from cache/, temp/ and logs/.",
       R"({"pattern": "*.scene"})"},
      [](SessionCall& call, const List& parameters) {
        return call.unlocked([&] { return list(call.session.project().folder, parameters); });
      });
  add_session_command<Read>(
      registry,
      {"file.read", Effect::serves,
       "Returns a file's hash, and its contents as 'text' or, if they are binary, as 'base64'.",
       R"({"path": "config/input.json"})"},
      [](SessionCall& call, const Read& parameters) {
        return call.unlocked([&] { return read(call.session.project().folder, parameters); });
      });
}

}  // namespace orrery::detail
