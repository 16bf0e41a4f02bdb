#include <orrery/base/core/hash.hpp>
#include <orrery/base/core/version.hpp>
#include <orrery/host/project/settings.hpp>
#include <orrery/host/replay/detail/changes.hpp>
#include <orrery/host/replay/detail/replay_file.hpp>
#include <orrery/host/replay/recording.hpp>
#include <orrery/host/timeline/save_game.hpp>

namespace orrery {
namespace {

using detail::failed_tick;
using detail::replay_format;
using Header = detail::ReplayHeader;

Failure damaged(std::string_view name) {
  return fail("corrupt_file", "this replay is corrupt: it ends too soon")
      .hint("Use another copy of it.")
      .in_file(name);
}

Divergence diverged(std::uint64_t tick, std::optional<Difference> difference) {
  return {.code = "replay_diverged", .tick = tick, .difference = std::move(difference)};
}

/// Puts the session where the recording started, and says so if the scene now starts otherwise.
Result<std::optional<Divergence>> begin(Session& session, const Header& header) {
  if (header.scene.empty()) {
    ORRERY_TRY(session.load_game(main_world, header.start));
    return std::nullopt;
  }
  World recorded(session.document().world);
  ORRERY_TRY(decode_save_game(header.start, recorded));
  const std::vector<Difference> found =
      find_differences(recorded.snapshot(), session.document().world);
  return found.empty() ? std::nullopt : std::optional(diverged(0, found.front()));
}

Result<std::optional<Divergence>> play_tick(const Registry& registry, World& world,
                                            ByteReader& reader) {
  std::vector<std::string> commands;
  for (std::size_t left = reader.read_length(); left > 0; --left) {
    commands.emplace_back(reader.read_string());
  }
  const auto hash = reader.read<std::uint64_t>();
  const std::string_view changes = reader.read_string();
  const std::uint64_t tick = world.tick() + 1;
  const Snapshot before = world.snapshot();
  const Result<> stepped =
      apply_commands(registry, world, commands).and_then([&] { return world.step(); });
  if (hash == failed_tick) {
    world.restore(before);
    ORRERY_TRY(stepped ? stepped
                       : fail(stepped.error()).within(format_text("as recorded, tick {}", tick)));
    return std::nullopt;
  }
  if (!stepped) {
    world.restore(before);
    Divergence divergence = diverged(tick, std::nullopt);
    divergence.causes.push_back("it failed: " + stepped.error().located_message());
    return divergence;
  }
  if (world.hash() == hash) {
    return std::nullopt;
  }
  return diverged(tick, changes.empty()
                            ? std::nullopt
                            : detail::first_unrecorded_change(changes, before, world.snapshot()));
}

void explain(Divergence& divergence, const Header& header, std::span<const std::string> changed) {
  for (const std::string& path : changed) {
    divergence.causes.push_back(format_text("{} has changed since the recording", path));
  }
  if (header.engine != engine_version()) {
    divergence.causes.push_back(format_text("it was recorded by Orrery {}, and this is {}",
                                            header.engine, engine_version()));
  }
  divergence.hint =
      changed.empty()
          ? "No file has changed, so look for hidden state with 'orrery run --sync-test'."
          : "Restore the files, or record the run again.";
}

}  // namespace

Result<Recorder> Recorder::start(Session& session, std::size_t detail_bytes) {
  Recorder recorder(session, detail_bytes);
  ORRERY_TRY(recorder.begin(session.main().world().snapshot(), session.document().path));
  return recorder;
}

Result<> Recorder::begin(const Snapshot& start, const std::string& scene) {
  previous_ = start;
  ORRERY_TRY_ASSIGN(start_, encode_save_game(start));
  const Result<Document> on_disk = session_->read_scene(scene);
  if (const auto text = session_->project().folder.read(scene);
      text && on_disk && on_disk->world.hash() == start.hash()) {
    scene_ = {scene, hash_text(*text)};
  }
  return {};
}

Result<> Recorder::record_commands(const Timeline& timeline) {
  ORRERY_TRY_ASSIGN(const std::vector<std::string> commands,
                    timeline.commands_at(previous_.tick()));
  detail::write_commands(ticks_, commands);
  return {};
}

Result<> Recorder::record_failure() {
  return add_failure(session_->main());
}

Result<> Recorder::add_failure(const Timeline& timeline) {
  ORRERY_TRY(record_commands(timeline));
  ticks_.write(failed_tick);
  ticks_.write_string("");
  return {};
}

Result<> Recorder::record_tick() {
  return add_tick(session_->main(), session_->main().world().snapshot());
}

Result<> Recorder::add_tick(const Timeline& timeline, const Snapshot& now) {
  ORRERY_ASSERT(now.tick() == previous_.tick() + 1, "every tick is recorded");
  ORRERY_TRY(record_commands(timeline));
  ticks_.write(now.hash());
  const std::string changes = detail_bytes_left_ > 0 ? detail::encode_changes(previous_, now) : "";
  detail_bytes_left_ -= std::min(detail_bytes_left_, changes.size());
  ticks_.write_string(changes);
  previous_ = now;
  return {};
}

Result<std::string> Recorder::finish() const {
  std::vector<AssetVersion> files = previous_.services().get<Assets>().versions();
  if (scene_) {
    files.insert(files.begin(), *scene_);
  }
  for (const std::string_view path : {project_file, simulation_file}) {
    if (const auto settings = session_->project().folder.read(path)) {
      files.push_back({std::string(path), hash_text(*settings)});
    }
  }
  ByteWriter writer;
  detail::write_header(writer, {engine_version(), scene_ ? std::string_view(scene_->path) : "",
                                session_->options().seed, std::move(files), start_});
  writer.write_raw(ticks_.bytes());
  return seal(replay_format, writer.bytes());
}

bool looks_like_replay(std::string_view bytes) {
  return replay_format.magic.starts_with(bytes.substr(0, replay_format.magic.size()));
}

Result<ReplayOutcome> replay(const Project& project, SessionOptions options, std::string_view bytes,
                             std::string_view name) {
  const Result<std::string> contents = unseal(replay_format, bytes);
  if (!contents) {
    return fail(contents.error()).in_file(name);
  }
  ByteReader reader(*contents);
  const Header header = detail::read_header(reader);
  if (reader.failed()) {
    return damaged(name);
  }
  ReplayOutcome outcome{.changed_files = changed_files(project, header.files)};
  options.scene = header.scene;
  options.seed = header.seed;
  const auto session = Session::open(project, std::move(options));
  const auto began = session.and_then([&](const auto& opened) { return begin(*opened, header); });
  if (!began) {
    Error error = fail(began.error()).in_file(name).error();
    for (const std::string& path : outcome.changed_files) {
      error.message += format_text("; {} has changed since the recording", path);
    }
    return fail(error);
  }
  // A world of its own, because a replay has no use for a past.
  World world((*session)->main().start());
  for (outcome.divergence = *began; !outcome.divergence && !reader.rest().empty();) {
    ORRERY_TRY_ASSIGN(outcome.divergence, play_tick((*session)->registry(), world, reader));
  }
  if (reader.failed()) {
    return damaged(name);
  }
  if (outcome.divergence) {
    explain(*outcome.divergence, header, outcome.changed_files);
  }
  outcome.tick = world.tick();
  outcome.hash = world.hash();
  return outcome;
}

}  // namespace orrery
