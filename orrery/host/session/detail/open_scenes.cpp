// The scenes that are open beside the one in the main world, each with its own edits to undo.

#include <orrery/base/core/hash.hpp>
#include <orrery/base/json/resource.hpp>
#include <orrery/host/session/detail/commands.hpp>

#include <algorithm>

namespace orrery::detail {
namespace {

auto find_parked(SessionState& state, std::string_view path) {
  return std::ranges::find(state.parked, path, [](const ParkedScene& scene) {
    return std::string_view(scene.document.path);
  });
}

bool differs_on_disk(const SessionState& state, const std::string& path) {
  const auto seen = state.file_hashes.find(path);
  const Result<std::string> text = state.session.project().folder.read(path);
  return seen != state.file_hashes.end() && (!text || hash_text(*text) != seen->second);
}

/// Needs main to be held. Returns the scene that was in it.
ParkedScene bring_forward(Request& request, ParkedScene scene) {
  SessionState& state = request.state;
  ParkedScene before{std::exchange(state.document, scene.document),
                     std::exchange(state.saved_revision, scene.saved_revision),
                     std::exchange(state.history, std::move(scene.history))};
  request.start(main_world, std::move(scene.document));
  request.session.playback().playing = false;
  return before;
}

Value list_scenes(const SessionState& state, bool checks_files) {
  Value scenes = Value::array();
  for (const OpenScene& scene : state.open_scenes()) {
    Value row = Value::object({{"path", scene.document.path},
                               {"current", scene.current},
                               {"unsaved", scene.unsaved},
                               {"entities", scene.document.world.entity_count()}});
    if (checks_files) {
      row.set("changed_on_disk", differs_on_disk(state, scene.document.path));
    }
    scenes.push(std::move(row));
  }
  return Value::object({{"scenes", scenes}});
}

struct OpenBeside {
  SharedString path;
};

void describe(Describer<OpenBeside>& type) {
  type.name("scene.open", "");
  type.field("path", &OpenBeside::path, "A scene or a prefab in the project.").required();
}

Result<Value> open_beside(SessionCall& call, const OpenBeside& parameters) {
  SessionState& state = call.state();
  ORRERY_TRY(call.request().hold(std::array{main_world}));
  ORRERY_TRY_ASSIGN(const std::string path,
                    asset_path(call.session.project().folder, parameters.path.view()));
  if (path == state.document.path && !state.broken) {
    return list_scenes(state, false);
  }
  ParkedScene wanted;
  if (const auto parked = find_parked(state, path); parked != state.parked.end()) {
    ORRERY_TRY_ASSIGN(parked->document, call.session.refresh(parked->document));
    wanted = std::move(*parked);
    state.parked.erase(parked);
  } else {
    ORRERY_TRY_ASSIGN(wanted.document, call.unlocked([&] {
      return call.session.read_scene(path, call.session.options().keep_faults);
    }));
    wanted.document.revision = wanted.saved_revision = ++state.last_revision;
    state.opened(wanted.document);
  }
  ParkedScene before = bring_forward(call.request(), std::move(wanted));
  if (!state.broken) {
    state.parked.push_back(std::move(before));
  }
  return list_scenes(state, false);
}

struct Close {
  SharedString path;
  bool discard = false;
};

void describe(Describer<Close>& type) {
  type.name("scene.close", "");
  type.field("path", &Close::path, "One that is open; by default, the current one.");
  type.field("discard", &Close::discard, "Close it even if it has edits that are not saved.");
}

Result<Value> close_scene(SessionCall& call, const Close& parameters) {
  SessionState& state = call.state();
  ORRERY_TRY(call.request().hold(std::array{main_world}));
  const std::string path =
      parameters.path.empty()
          ? state.document.path
          : call.session.project().folder.spell(parameters.path.view()).value_or("");
  const std::vector<OpenScene> open = state.open_scenes();
  const auto found = std::ranges::find(
      open, path, [](const OpenScene& scene) -> const std::string& { return scene.document.path; });
  if (found == open.end()) {
    return fail("not_open", "'{}' is not open", parameters.path.view())
        .hint("scene.list has those that are.");
  }
  if (open.size() == 1) {
    return fail("nothing_to_do", "'{}' is the only scene that is open", path)
        .hint("Open another first, or replace it with scene.load.");
  }
  if (found->unsaved && !parameters.discard) {
    return fail("unsaved_changes", "'{}' has edits that are not saved", path)
        .hint(R"(Open it and call scene.save, or add "discard": true.)");
  }
  if (found->current) {
    ParkedScene& next = state.parked.back();
    ORRERY_TRY_ASSIGN(next.document, call.session.refresh(next.document));
    bring_forward(call.request(), std::move(next));
    state.parked.pop_back();
  } else {
    state.parked.erase(find_parked(state, path));
  }
  return list_scenes(state, false);
}

}  // namespace

std::vector<OpenScene> SessionState::open_scenes() const {
  std::vector<OpenScene> scenes = {{document, true, document.revision != saved_revision}};
  for (const ParkedScene& scene : parked) {
    scenes.push_back({scene.document, false, scene.document.revision != scene.saved_revision});
  }
  return scenes;
}

Result<> check_not_parked(SessionState& state, std::string_view path) {
  if (find_parked(state, path) != state.parked.end()) {
    return fail("already_open", "'{}' is open beside the current scene", path)
        .hint("scene.open goes to it, and scene.close lets go of it.");
  }
  return {};
}

Result<Document> after_moves(const SessionState& state, Document document) {
  const auto moves = std::span(state.moves).subspan(std::min(document.moves, state.moves.size()));
  const auto renamed = [&](std::string path) {
    for (const Renamer& move : moves) {
      path = move(path);
    }
    return path;
  };
  document.moves = state.moves.size();
  if (moves.empty()) {
    return document;
  }
  document.path = renamed(document.path);
  const Value before = save_scene(document.world);
  const Value scene = rename_assets(document.world.schema(), before, renamed);
  if (scene == before) {
    return document;
  }
  ORRERY_TRY_ASSIGN(
      Document moved,
      state.session.build_scene(
          document.path,
          write_resource({document.id, scene}, scene_kind_of(document.path), scene_version), true));
  document.world = std::move(moved.world);
  return document;
}

void register_open_scene_commands(Registry& registry) {
  add_session_command<OpenBeside>(
      registry,
      {"scene.open", Effect::serves,
       "Makes a scene the current one, at tick 0. The one before stays open, with its edits and "
       "what it can undo.",
       R"({"path": "scenes/room.scene"})"},
      open_beside);
  add_session_command<Close>(
      registry,
      {"scene.close", Effect::serves, "Lets go of one of several open scenes.",
       R"({"path": "scenes/room.scene"})"},
      close_scene);
  add_session_command<NoParameters>(
      registry,
      {"scene.list", Effect::serves,
       "Lists the open scenes, and says of each if it is unsaved, or has changed on disk.", "{}",
       Role::observer},
      [](const SessionCall& call, NoParameters) -> Result<Value> {
        return list_scenes(call.state(), true);
      });
}

}  // namespace orrery::detail

namespace orrery {

std::vector<OpenScene> SessionCall::open_scenes() const {
  return state().open_scenes();
}

Result<Value> SessionCall::move_files(const Renamer& renamed, FunctionRef<Result<Value>()> work) {
  ORRERY_TRY(request_.hold(std::array{main_world}));
  detail::SessionState& shared = state();
  std::vector<std::string> in_step;
  for (const OpenScene& scene : shared.open_scenes()) {
    if (!detail::differs_on_disk(shared, scene.document.path)) {
      in_step.push_back(renamed(scene.document.path));
    } else if (const auto seen = shared.file_hashes.find(scene.document.path);
               seen != shared.file_hashes.end()) {
      shared.file_hashes[renamed(seen->first)] = seen->second;
    }
  }
  ORRERY_TRY_ASSIGN(Value reply, work());
  shared.moves.push_back(renamed);
  ++shared.move_count;
  for (const std::string& path : in_step) {
    shared.file_hashes[path] = hash_text(session.project().folder.read(path).value_or(""));
  }
  for (detail::ParkedScene& scene : shared.parked) {
    ORRERY_TRY_ASSIGN(scene.document, detail::after_moves(shared, scene.document));
  }
  if (!shared.broken) {
    ORRERY_TRY_ASSIGN(Document moved, detail::after_moves(shared, request_.document()));
    const detail::WorldSlot& main = *request_.held(main_world);
    if (main.from_scene && main.timeline->last_tick() == 0) {
      request_.start(main_world, std::move(moved));
    } else {
      request_.edited = std::move(moved);
    }
  }
  return reply;
}

}  // namespace orrery
