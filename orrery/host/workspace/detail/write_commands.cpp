// Contents are checked before they are written, and outside the session's lock. The write itself is
// under the lock, so that no other command comes between it and the look at what it replaces.

#include <orrery/base/core/hash.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/host/workspace/detail/commands.hpp>
#include <orrery/host/workspace/detail/project_files.hpp>
#include <orrery/world/reflect/verbatim.hpp>

#include <algorithm>

namespace orrery::detail {
namespace {

constexpr std::string_view force_doc = "Write it even if it has errors.";

struct Change {
  std::string path;
  std::string bytes;
  std::optional<SharedString> expected_hash;
  bool force = false;
};

bool is_own_error(const Problem& problem) {
  return problem.severity == Severity::error && !problem.depends_on_others;
}

Failure refusal(std::vector<Problem> problems) {
  constexpr std::size_t most_shown = 6;
  std::erase_if(problems, std::not_fn(is_own_error));
  Error error = problems.front().error;
  for (std::size_t i = 1; i < std::min(problems.size(), most_shown); ++i) {
    const Error& other = problems[i].error;
    error.hint += format_text(" Also, at line {}: {}. {}", other.line, other.message, other.hint);
  }
  if (problems.size() > most_shown) {
    error.hint += format_text(" file.validate lists {} more.", problems.size() - most_shown);
  }
  error.hint += " Nothing was written; 'force' would write it as it is.";
  return fail(std::move(error));
}

Result<FileReport> vet(const SessionCall& call, const Change& change) {
  Checker checker(call.session);
  FileReport report = checker.check(change.path, change.bytes);
  if (change.force || std::ranges::none_of(report.problems, is_own_error)) {
    return report;
  }
  // A file that is broken already can be mended one fault at a time.
  if (exists(call.session.project().folder, change.path) &&
      std::ranges::any_of(checker.check(change.path).problems, is_own_error)) {
    return report;
  }
  return refusal(std::move(report.problems));
}

Result<> check_unchanged(const Folder& project, const Change& change) {
  if (!change.expected_hash) {
    return {};
  }
  std::string hash;
  if (exists(project, change.path)) {
    ORRERY_TRY_ASSIGN(const std::string bytes, project.read(change.path));
    hash = to_hex(hash_text(bytes));
  }
  if (hash != change.expected_hash->view()) {
    return fail("file_changed", "this file {}, which is not what was expected",
                hash.empty() ? "does not exist" : "has the hash " + hash)
        .hint("Somebody else may have changed it. Read it again, and redo your change.")
        .in_file(change.path);
  }
  return {};
}

Result<Value> commit(SessionCall& call, const Change& change, const FileReport& report) {
  const Folder& project = call.session.project().folder;
  ORRERY_TRY(call.check_cancelled());
  ORRERY_TRY(check_unchanged(project, change));
  const bool created = !exists(project, change.path);
  ORRERY_TRY(project.save(change.path, change.bytes));
  Value reply = Value::object({{"path", change.path},
                               {"size", change.bytes.size()},
                               {"hash", to_hex(hash_text(change.bytes))},
                               {"created", created}});
  add_report(reply, report);
  add_note(reply, call, change.path);
  return reply;
}

Result<Value> store(SessionCall& call, const Change& change) {
  ORRERY_TRY(call.session.project().folder.check_writable(change.path));
  ORRERY_TRY_ASSIGN(const FileReport report, call.unlocked([&] { return vet(call, change); }));
  return commit(call, change, report);
}

Result<std::string> writable_path(const SessionCall& call, const SharedString& spelling) {
  if (spelling.view().ends_with('/')) {
    return fail("invalid_path", "'{}' names a folder", spelling.view())
        .hint("Name a file. The folders above it are made as they are needed.");
  }
  return permitted_path(call.session.project().folder, spelling.view(), Use::write);
}

struct Write {
  SharedString path;
  std::optional<SharedString> text;
  Verbatim json;
  std::optional<SharedString> base64;
  std::optional<SharedString> expect_hash;
  bool force = false;
};

void describe(Describer<Write>& type) {
  type.name("file.write", "");
  type.field("path", &Write::path, path_doc).required();
  type.field("text", &Write::text, "The contents. Give one of text, json and base64.");
  type.field("json", &Write::json, "A document, which is written as indented JSON.");
  type.field("base64", &Write::base64, "Binary contents.");
  type.field("expect_hash", &Write::expect_hash,
             "Fail unless the file has this hash now; with \"\", unless there is no file.");
  type.field("force", &Write::force, force_doc);
}

Result<Value> write(SessionCall& call, const Write& parameters) {
  Change change{.expected_hash = parameters.expect_hash, .force = parameters.force};
  ORRERY_TRY_ASSIGN(change.path, writable_path(call, parameters.path));
  ORRERY_TRY_ASSIGN(change.bytes,
                    given_bytes(parameters.text, parameters.json.value, parameters.base64));
  return store(call, change);
}

struct Edit {
  SharedString path;
  SharedString old_text;
  SharedString new_text;
  bool force = false;
};

void describe(Describer<Edit>& type) {
  type.name("file.edit", "");
  type.field("path", &Edit::path, path_doc).required();
  type.field("old", &Edit::old_text, "Text that is in the file exactly once.").required();
  type.field("new", &Edit::new_text, "What takes its place.").required();
  type.field("force", &Edit::force, force_doc);
}

int line_at(std::string_view text, std::size_t offset) {
  return static_cast<int>(std::ranges::count(text.substr(0, offset), '\n')) + 1;
}

Result<std::size_t> find_once(std::string_view text, std::string_view piece) {
  const std::size_t first = piece.empty() ? std::string_view::npos : text.find(piece);
  if (first == std::string_view::npos) {
    return fail("no_match", "the text in 'old' is not in this file")
        .hint(text.contains("\r\n") ? "Its lines end in \\r\\n. Copy the text from file.read."
                                    : "Copy it from file.read, with the same spaces and lines.");
  }
  if (const std::size_t second = text.find(piece, first + 1); second != std::string_view::npos) {
    return fail("ambiguous_match", "the text in 'old' is here, and again on line {}",
                line_at(text, second))
        .hint("Give more of what is around it.")
        .at_line(line_at(text, first));
  }
  return first;
}

Result<Value> edit(SessionCall& call, const Edit& parameters) {
  Change change{.force = parameters.force};
  ORRERY_TRY_ASSIGN(change.path, writable_path(call, parameters.path));
  ORRERY_TRY_ASSIGN(change.bytes, call.session.project().folder.read(change.path));
  const Result<std::size_t> at = find_once(change.bytes, parameters.old_text.view());
  if (!at) {
    return fail(at.error()).in_file(change.path);
  }
  change.expected_hash = to_hex(hash_text(change.bytes));
  change.bytes.replace(*at, parameters.old_text.view().size(), parameters.new_text.view());
  ORRERY_TRY_ASSIGN(Value reply, store(call, change));
  reply.set("line", line_at(change.bytes, *at));
  return reply;
}

}  // namespace

void register_write_commands(Registry& registry) {
  add_session_command<Write>(
      registry,
      {"file.write", Effect::serves,
       "Checks contents, and writes them as a whole file. It refuses ones with errors of their "
       "own, "
       "and lists other problems, such as a reference to a missing file.",
       R"({"path": "scripts/idle.lua", "text": "return { state = { naps = 0 } }"})"},
      write);
  add_session_command<Edit>(
      registry,
      {"file.edit", Effect::serves,
       "Replaces one piece of text in a file, and checks the result as file.write does.",
       R"({"path": "config/input.json", "old": "key:space", "new": "key:enter"})"},
      edit);
}

}  // namespace orrery::detail
