#include <orrery/sim/script/detail/api/functions.hpp>
#include <orrery/sim/script/detail/api/manual.hpp>
#include <orrery/sim/script/detail/world_port.hpp>

namespace orrery::detail {
namespace {

Result<Value> is_cell_loaded(const Invocation& call) {
  ORRERY_TRY_ASSIGN(const Value state, reply_part(call, "cells.at", "state"));
  return state.as_string() == "loaded";
}

}  // namespace

void add_streaming_functions(std::vector<FunctionEntry>& entries) {
  entries.append_range(std::initializer_list<FunctionEntry>{
      {"cells.loaded(position: vec3) -> bool", Manner::reads,
       "Whether the cell that a point is in is loaded.", is_cell_loaded},
      {"cells.pin(position: vec3, pinned: bool)", Manner::edits,
       "Loads that cell as the next tick starts, and keeps it; or leaves it to the anchors.",
       order_command},
  });
}

std::span<const ScriptApiEntry> streaming_manual() {
  static constexpr ScriptApiEntry manual[] = {
      {"cells.loaded", "cells.loaded(position) -> boolean",
       "Whether the cell that a point is in is loaded.",
       "function Script:travel(to)\n"
       "  if cells.loaded(to) then self.entity.Transform.position = to end\n"
       "end"},
      {"cells.pin", "cells.pin(position, pinned)",
       "Loads that cell as the next tick starts, and keeps it; or leaves it to the anchors.",
       "function Script:prepare(to) cells.pin(to, true) end"},
  };
  return manual;
}

}  // namespace orrery::detail
