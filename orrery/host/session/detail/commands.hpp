#pragma once

#include <orrery/host/session/detail/state.hpp>

namespace orrery::detail {

void register_step_commands(Registry& registry);
void register_debug_commands(Registry& registry);
void register_time_commands(Registry& registry);
void register_scene_commands(Registry& registry);
void register_open_scene_commands(Registry& registry);
void register_undo_commands(Registry& registry);
void register_edit_commands(Registry& registry);
void register_world_commands(Registry& registry);
void register_save_commands(Registry& registry);
void register_reload_commands(Registry& registry);
void register_cell_commands(Registry& registry);
void register_material_commands(Registry& registry);
void register_resource_commands(Registry& registry);
void register_agent_commands(Registry& registry);
void register_profile_commands(Registry& registry);

/// Whether it has the shape {"method", "params", "id"}.
Result<> check_request(const Value& request);

/// {"tick", "hash"}
Value moment_of(World& world);

/// The document, with changed files read afresh, and with `seed` if there is one.
Result<Document> fresh_document(const SessionCall& call, std::optional<std::uint64_t> seed);

Result<> check_not_parked(SessionState& state, std::string_view path);
/// The document, naming each file by the path that it has now.
Result<Document> after_moves(const SessionState& state, Document document);
/// Fails unless the main world is held, and shows the scene as it is being edited.
Result<> check_is_editing(const SessionCall& call, std::string_view verb);

/// Runs `work`, and if it fails puts the held worlds and the document back as they were.
Result<Value> all_or_none(Request& request, FunctionRef<Result<Value>()> work);

}  // namespace orrery::detail
