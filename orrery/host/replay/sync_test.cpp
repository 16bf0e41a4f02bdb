#include <orrery/host/replay/sync_test.hpp>

namespace orrery {
namespace {

/// The window starts at one tick and doubles, so that even a run of two is checked across a fresh
/// start.
constexpr std::size_t longest_window = 8;
/// A host can take half a second to start. So it is replaced after 1, 2, 4 and so on windows, then
/// after every so many, and for the last.
constexpr std::size_t windows_for_hosts = 32;

/// Of the systems that ran together, those that can write what differs; if none can, all of them.
std::string suspects(const Schema& schema, Stage stage, const Wave* wave,
                     const std::optional<Difference>& difference) {
  if (wave == nullptr) {
    return format_text("it began in the commands deferred in stage {}", stage_name(stage));
  }
  std::string all;
  std::string writers;
  for (const std::uint32_t number : *wave) {
    const SystemInfo& system = schema.systems()[number];
    all += format_text("{}'{}'", all.empty() ? "" : " or ", system.name);
    if (difference && std::ranges::any_of(system.parameters, [&](const Access& access) {
          return access.writes(difference->component);
        })) {
      writers += format_text("{}'{}'", writers.empty() ? "" : " or ", system.name);
    }
  }
  return "it began in system " + (writers.empty() ? all : writers);
}

}  // namespace

SyncTest::SyncTest(Session& session) : session_(session) {
  // The commands of the present tick will be played again with it, so the start is from before
  // them.
  const std::unique_ptr<Timeline> copy = session.main().fork();
  start_ = (copy->rewind(copy->world().tick()) ? copy->world() : session.main().world()).snapshot();
}

Result<std::optional<Divergence>> SyncTest::step() {
  Timeline& timeline = session_.main();
  World& world = timeline.world();
  Played played;
  ORRERY_TRY_ASSIGN(played.commands, timeline.commands_at(world.tick()));
  ORRERY_TRY(timeline.step([&](Stage stage, const Wave* wave) {
    played.checkpoints.push_back({stage, wave, world.hash_pages()});
  }));
  played.after = world.snapshot();
  played_.push_back(std::move(played));
  if (played_.size() < window_) {
    return std::nullopt;
  }
  ++windows_;
  return check_with(std::has_single_bit(windows_) || windows_ % windows_for_hosts == 0);
}

std::optional<Divergence> SyncTest::check() {
  return check_with(true);
}

std::optional<Divergence> SyncTest::check_with(bool new_hosts) {
  scripts_ = start_.services().get<ScriptHost>().restarted(new_hosts ? nullptr : scripts_.get());
  const auto services = std::make_shared<Services>(start_.services());
  services->provide(scripts_);
  World world(start_);
  world.set_services(services);
  world.set_replaying(true);
  for (const Played& played : played_) {
    if (std::optional<Divergence> divergence = play_again(world, played)) {
      for (const std::string& variable : start_.services().get<ScriptHost>().hidden_state()) {
        divergence->causes.push_back(variable + " is hidden state");
      }
      return divergence;
    }
  }
  if (!played_.empty()) {
    start_ = played_.back().after;
  }
  played_.clear();
  window_ = std::min(window_ * 2, longest_window);
  return std::nullopt;
}

std::optional<Divergence> SyncTest::play_again(World& world, const Played& played) const {
  const Checkpoint* expected = played.checkpoints.data();
  const Checkpoint* parted = nullptr;
  const Result<> stepped =
      apply_commands(session_.registry(), world, played.commands).and_then([&] {
        return world.step([&](Stage, const Wave*) {
          parted = parted == nullptr && world.hash_pages() != expected->hash ? expected : parted;
          ++expected;
        });
      });
  if (stepped && world.hash() == played.after.hash()) {
    return std::nullopt;
  }
  Divergence divergence{.code = "hidden_state",
                        .tick = played.after.tick(),
                        .hint =
                            "Keep all that lasts from tick to tick in the world: in a script's "
                            "state, a component or a resource."};
  if (stepped) {
    divergence.difference = find_differences(played.after, world.snapshot()).front();
  } else {
    divergence.causes.push_back("it failed: " + stepped.error().located_message());
  }
  if (parted != nullptr) {
    divergence.causes.push_back(
        suspects(world.schema(), parted->stage, parted->wave, divergence.difference));
  }
  return divergence;
}

}  // namespace orrery
