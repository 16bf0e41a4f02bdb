#pragma once

#include <orrery/host/session/session_call.hpp>
#include <orrery/host/workspace/checker.hpp>

namespace orrery::detail {

inline constexpr std::string_view path_doc = "From the project's folder.";

void register_read_commands(Registry& registry);
void register_write_commands(Registry& registry);
void register_move_commands(Registry& registry);
void register_project_commands(Registry& registry);
void register_check_commands(Registry& registry);
void register_export_command(Registry& registry);
void register_script_commands(Registry& registry);
void register_shape_export(Registry& registry);

/// The bytes that exactly one of a command's `text`, `json` and `base64` gives.
Result<std::string> given_bytes(const std::optional<SharedString>& text, const Value& json,
                                const std::optional<SharedString>& base64);

/// Adds "kind", "valid" and "problems". It claims nothing of a file that was not checked.
void add_report(Value& reply, const FileReport& report);

/// Adds a "note" if the session would not go by `path` as it now is, without more being done.
void add_note(Value& reply, const SessionCall& call, std::string_view path);

}  // namespace orrery::detail
