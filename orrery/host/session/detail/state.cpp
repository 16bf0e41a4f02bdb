#include <orrery/host/session/detail/state.hpp>
#include <orrery/host/session/feed.hpp>

#include <ranges>

namespace orrery::detail {
namespace {

constexpr std::size_t most_suspects = 1000;

}  // namespace

Result<WorldSlot*> SessionState::slot(std::string_view name) {
  if (const auto found = worlds.find(name); found != worlds.end()) {
    return &found->second;
  }
  std::vector<std::string_view> names;
  names.reserve(worlds.size());
  for (const auto& [known, slot] : worlds) {
    names.emplace_back(known);
  }
  return fail("unknown_world", "there is no world '{}'", name)
      .hint(suggest(name, names) + " world.fork makes one.");
}

void SessionState::opened(const Document& scene) {
  constexpr std::size_t most_logged = 20;
  file_hashes[scene.path] = scene.file_hash;
  for (const SceneFault& fault : scene.faults | std::views::take(most_logged)) {
    session.options().log.write(fault.grave ? Severity::error : Severity::warning, "scene",
                                fail(fault.error).in_file(scene.path).error());
  }
}

bool SessionState::notice_changes() {
  for (std::string& path : watcher ? watcher->take_changes() : std::vector<std::string>()) {
    unannounced = true;
    if (suspects.size() >= most_suspects) {
      suspects = {""};
    } else if (!std::ranges::contains(suspects, path)) {
      suspects.push_back(std::move(path));
    }
  }
  return unannounced;
}

void SessionState::replace(WorldSlot& slot, const Snapshot& start) const {
  if (slot.timeline != nullptr) {
    shut_down(*slot.timeline);
  }
  const auto main = worlds.find(main_world);
  const bool watched = main != worlds.end() && &main->second == &slot;
  slot.timeline = std::make_unique<Timeline>(
      registry, start,
      TimelineOptions{session.options().history_bytes, session.project().temp_folder(),
                      watched ? session.options().watcher : nullptr, watched ? debugger : nullptr});
  slot.generations = {};
  slot.from_scene = false;
}

void SessionState::shut_down(Timeline& timeline) const {
  // A world that never stepped never started up.
  if (const Result<> ended =
          timeline.world().tick() > 0 ? timeline.world().shut_down() : Result<>();
      !ended) {
    session.options().log.write(Severity::error, "session", ended.error());
  }
}

Request::Request(Session& host, SessionState& shared, std::string_view name, const Caller& asker)
    : session(host),
      state(shared),
      method(name),
      caller{asker.name, asker.role, [this, &asker] { return cancelled || asker.cancelled(); }} {
  state.mutex.lock();
  state.requests.push_back(this);
}

Request::~Request() {
  if (edited) {
    if (edited->revision != state.document.revision && !state.broken) {
      state.history.record(label.empty() ? std::string(method) : label, gesture,
                           std::move(state.document), *edited);
      state.history.limit(session.options().undo_bytes);
    }
    state.document = *std::move(edited);
    state.broken.reset();
  }
  state.changes += changed || edited || !reloaded.empty() ? 1 : 0;
  for (const Value& event : events) {
    session.feed().add(Feed::Channel::game, event);
  }
  for (const auto& [name, slot] : worlds) {
    slot->held = false;
  }
  std::erase(state.requests, this);
  state.mutex.unlock();
  if (claim) {
    state.locks.release(*claim);
  }
}

Result<> Request::hold(std::span<const std::string_view> names) {
  if (claim) {
    for (const std::string_view name : names) {
      if (held(name) == nullptr) {
        return fail("wrong_world", "{} cannot reach world '{}' from another", method, name)
            .hint("Send it a command of its own.");
      }
    }
    return {};
  }
  state.mutex.unlock();
  const Result<WorldLocks::Claim> acquired = state.locks.acquire(names, patience, caller);
  state.mutex.lock();
  ORRERY_TRY_ASSIGN(claim, acquired);
  for (const std::string_view name : names) {
    ORRERY_TRY_ASSIGN(WorldSlot* const slot, state.slot(name));
    if (held(name) == nullptr) {
      slot->held = true;
      worlds.emplace_back(name, slot);
    }
  }
  const CommandRouter* router =
      held(main_world) != nullptr ? session.playback().router.load() : nullptr;
  const Command* command = router != nullptr && !method.empty()
                               ? state.registry->command(method).value_or(nullptr)
                               : nullptr;
  return command != nullptr && needs_session(command->info.effect) ? router->check(command->info)
                                                                   : Result<>();
}

WorldSlot* Request::held(std::string_view name) const {
  const auto found = std::ranges::find(worlds, name, &decltype(worlds)::value_type::first);
  return found != worlds.end() ? found->second : nullptr;
}

void Request::start(std::string_view world, Document document) {
  WorldSlot& slot = *held(world);
  state.replace(slot, document.world);
  if (world == main_world) {
    edited = std::move(document);
    slot.from_scene = true;
  }
}

Failure cancellation() {
  return fail("cancelled", "the command was cancelled, and changed nothing")
      .hint("Send it again if you still need it.");
}

}  // namespace orrery::detail
