#include <orrery/base/core/base64.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/host/project/settings.hpp>
#include <orrery/host/workspace/detail/commands.hpp>
#include <orrery/host/workspace/detail/project_files.hpp>
#include <orrery/world/scene/declared_components.hpp>

#include <algorithm>

namespace orrery::detail {
namespace {

bool is_in_use(const Document& document, std::string_view path) {
  const Assets* assets = document.world ? document.world.services().find<Assets>() : nullptr;
  return path == input_map_file ||
         (assets != nullptr &&
          std::ranges::contains(assets->versions(), path, &AssetVersion::path));
}

}  // namespace

Result<std::string> given_bytes(const std::optional<SharedString>& text, const Value& json,
                                const std::optional<SharedString>& base64) {
  if (const int given = int{text.has_value()} + int{!json.is_null()} + int{base64.has_value()};
      given != 1) {
    return fail(given == 0 ? "missing_field" : "conflicting_fields",
                "the contents must be in exactly one of 'text', 'json' and 'base64'")
        .hint(
            "Use 'text' for a script, 'json' for a scene or a scenario, and 'base64' for a model.");
  }
  if (text) {
    return std::string(text->view());
  }
  if (json.is_string()) {
    return fail("wrong_type", "json must be the document itself, not a string")
        .hint("Pass an object, or put the string in 'text'.");
  }
  if (!base64) {
    return write_json(json, JsonStyle::pretty);
  }
  if (std::optional<std::string> bytes = parse_base64(base64->view())) {
    return *std::move(bytes);
  }
  return fail("wrong_type", "base64 has a character or a length that base64 cannot have")
      .hint("Use the standard alphabet, with no 'data:' before it.");
}

void add_report(Value& reply, const FileReport& report) {
  if (report.kind.empty()) {
    reply.set("checked", false);
    return;
  }
  Value problems = Value::array();
  for (const Problem& problem : report.problems) {
    problems.push(problem.to_value());
  }
  reply.set("kind", report.kind);
  reply.set("valid", count_errors(report.problems) == 0);
  reply.set("problems", std::move(problems));
}

void add_note(Value& reply, const SessionCall& call, std::string_view path) {
  const Document& document = call.session.document();
  if (path == document.path) {
    reply.set("note",
              format_text("The session still has the scene as it was{}. scene.load opens this "
                          "file, and scene.save will refuse to write over it.",
                          call.session.unsaved() ? ", with edits that are not saved" : ""));
  } else if (path == project_file || path == simulation_file || path == components_path) {
    reply.set("note", "A session reads this only when it starts. Start a new one to use it.");
  } else if (is_in_use(document, path)) {
    reply.set("note",
              "The main world takes this up by itself, keeping its state; sim.stop starts afresh. "
              "A fork needs asset.reload.");
  }
}

}  // namespace orrery::detail
