#include <orrery/host/replay/recording.hpp>
#include <orrery/host/scenario/detail/commands.hpp>
#include <orrery/host/session/session_call.hpp>

namespace orrery::detail {
namespace {

struct SaveReplay {
  SharedString path;
};

void describe(Describer<SaveReplay>& type) {
  type.name("replay.save", "");
  type.field("path", &SaveReplay::path, "A file in the project, such as temp/run.replay.")
      .required();
}

/// What would keep the replay from ending as the world is now.
Result<std::string> caveats(const Session& session, Timeline& timeline) {
  std::string text;
  ORRERY_TRY_ASSIGN(const auto pending, timeline.commands_at(timeline.world().tick()));
  if (timeline.position().commands_applied && !pending.empty()) {
    text = "The commands given since the last step are not in it. ";
  }
  for (std::uint64_t tick = timeline.start().tick(); tick < timeline.world().tick(); ++tick) {
    ORRERY_TRY_ASSIGN(const auto commands, timeline.commands_at(tick));
    if (std::ranges::any_of(commands, [](const std::string& command) {
          return command.starts_with(R"(["asset.swap")");
        })) {
      text += format_text(
          "Files were reloaded at tick {}. A replay reads them once, so it may diverge. ", tick);
      break;
    }
  }
  for (const std::string& path :
       changed_files(session.project(), timeline.world().services().get<Assets>().versions())) {
    text +=
        format_text("{} has changed since this world read it, so the replay may diverge. ", path);
  }
  return text.substr(0, text.size() - 1);
}

Result<Value> save(SessionCall& call, const SaveReplay& parameters) {
  const Folder& folder = call.session.project().folder;
  const std::string_view path = parameters.path.view();
  ORRERY_TRY_ASSIGN(const std::string absolute, folder.resolve(path));
  const Recorder::HistoryOptions options{.scene = call.session.document().path,
                                         .check_cancelled = [&] { return call.check_cancelled(); }};
  Timeline& timeline = call.timeline();
  ORRERY_TRY_ASSIGN(const std::string bytes, call.unlocked([&] {
    return Recorder::record_history(call.session, timeline, options);
  }));
  ORRERY_TRY_ASSIGN(const std::string note, caveats(call.session, timeline));
  if (const auto old = folder.read(path); old && !looks_like_replay(*old)) {
    return fail("wrong_kind", "saving would replace this file, which is not a replay")
        .hint("Save under another name, such as temp/run.replay.")
        .in_file(path);
  }
  ORRERY_TRY(folder.write(path, bytes, Content::output));
  Value reply = Value::object({{"path", absolute},
                               {"first_tick", timeline.start().tick()},
                               {"tick", timeline.world().tick()}});
  if (!note.empty()) {
    reply.set("note", note);
  }
  return reply;
}

struct OpenReplay {
  SharedString path;
};

void describe(Describer<OpenReplay>& type) {
  type.name("replay.open", "");
  type.field("path", &OpenReplay::path, "A replay in the project.").required();
}

Result<Value> open_recording(SessionCall& call, const OpenReplay& parameters) {
  ORRERY_TRY_ASSIGN(const std::string bytes,
                    call.session.project().folder.read(parameters.path.view()));
  const Result<Value> opened = open_replay(call, bytes);
  return opened ? opened : fail(opened.error()).in_file(parameters.path.view());
}

}  // namespace

void register_replay_command(Registry& registry) {
  add_session_command<OpenReplay>(registry,
                                  {"replay.open", Effect::hosts,
                                   "Starts the world again at a replay's first tick. Stepping "
                                   "plays it, and sim.rewind goes to any tick of it.",
                                   R"({"path": "temp/run.replay"})"},
                                  open_recording);
  add_session_command<SaveReplay>(
      registry,
      {"replay.save", Effect::hosts,
       "Writes a world's past, up to its present tick, for 'orrery replay'. It returns the file's "
       "absolute path.",
       R"({"path": "temp/run.replay"})"},
      save);
}

}  // namespace orrery::detail
