#include <orrery/host/workspace/detail/commands.hpp>
#include <orrery/host/workspace/detail/project_files.hpp>
#include <orrery/world/commands/paging.hpp>
#include <orrery/world/reflect/verbatim.hpp>

namespace orrery::detail {
namespace {

struct Validate {
  SharedString path;
  std::optional<SharedString> text;
  Verbatim json;
};

void describe(Describer<Validate>& type) {
  type.name("file.validate", "");
  type.field("path", &Validate::path, "From the project's folder. It says what kind of file it is.")
      .required();
  type.field("text", &Validate::text, "Contents to check in place of the file's.");
  type.field("json", &Validate::json, "Likewise, as a JSON document.");
}

Result<Value> validate(const SessionCall& call, const Validate& parameters) {
  const Folder& project = call.session.project().folder;
  ORRERY_TRY_ASSIGN(const std::string path,
                    permitted_path(project, parameters.path.view(), Use::read));
  FileReport report;
  if (parameters.text || !parameters.json.value.is_null()) {
    ORRERY_TRY_ASSIGN(const std::string bytes,
                      given_bytes(parameters.text, parameters.json.value, {}));
    report = Checker(call.session).check(path, bytes);
  } else {
    ORRERY_TRY(project.locate(path));
    report = Checker(call.session).check(path);
  }
  if (report.kind.empty()) {
    return fail("unsupported_format", "this is no kind of file that the engine reads")
        .hint("It reads project.engine, scenes, scripts, JSON, models, images, sounds and .meta.")
        .in_file(path);
  }
  Value reply = Value::object({{"path", path}});
  add_report(reply, report);
  return reply;
}

struct Check {
  std::optional<std::uint32_t> limit;
  SharedString cursor;
};

void describe(Describer<Check>& type) {
  type.name("project.check", "");
  type.field("limit", &Check::limit, limit_doc).at_least(1);
  type.field("cursor", &Check::cursor, cursor_doc);
}

Result<Value> check(const SessionCall& call, const Check& parameters) {
  ORRERY_TRY_ASSIGN(const ProjectReport report,
                    Checker(call.session).check_project([&] { return call.check_cancelled(); }));
  ORRERY_TRY_ASSIGN(
      const Value page,
      paged_reply("problems", report.problems.size(), parameters.limit, parameters.cursor.view(),
                  [&](std::size_t i) { return report.problems[i].to_value(); }));
  Value reply = report.summary();
  for (const Member& member : page.members()) {
    reply.set(member.key.view(), member.value);
  }
  return reply;
}

}  // namespace

void register_check_commands(Registry& registry) {
  add_session_command<Validate>(
      registry,
      {"file.validate", Effect::serves,
       "Lists the problems of a file, or of contents that are not written yet. 'valid' is false if "
       "one is an error.",
       R"({"path": "scripts/empty.lua", "text": "return {}"})"},
      [](SessionCall& call, const Validate& parameters) {
        return call.unlocked([&] { return validate(call, parameters); });
      });
  add_session_command<Check>(
      registry,
      {"project.check", Effect::serves,
       "Lists the problems of every file and reference on disk. 'valid' is false if one is an "
       "error.",
       "{}"},
      [](SessionCall& call, const Check& parameters) {
        Result<Value> reply = call.unlocked([&] { return check(call, parameters); });
        if (reply && call.session.unsaved()) {
          reply->set("note", "The open scene has edits that this did not see: scene.save first.");
        }
        return reply;
      });
}

}  // namespace orrery::detail
