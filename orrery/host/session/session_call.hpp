#pragma once

#include <orrery/host/session/session.hpp>

#include <mutex>

namespace orrery {

class Veil;

namespace detail {
struct Request;
}

/// What a command that needs the session is given.
///
/// A handler runs under the session's one lock, and holds its world: no other command touches that
/// world until it returns. So a handler needs no care about threads, unless it takes long, and then
/// it does that work inside unlocked().
class SessionCall final : public CommandHost {
 public:
  SessionCall(detail::Request& request, std::string_view world,
              const CommandInfo* command = nullptr);
  ~SessionCall();

  Session& session;
  const Caller& caller;
  std::string_view world_name;

  /// Of `world_name`. A command that `serves` has none until it calls hold().
  [[nodiscard]] Timeline& timeline() const { return timeline(world_name); }
  [[nodiscard]] Timeline& timeline(std::string_view held) const;

  /// That world, to read. For a player under a fog of war, it is a copy without what is hidden, as
  /// that was when this was first asked.
  [[nodiscard]] World& world_seen() const;

  /// Waits for several worlds at once, which is why two commands cannot wait for each other. It
  /// fails if the command already holds a world, unless it holds all of these.
  Result<> hold(std::span<const std::string_view> names);
  Result<> hold(std::initializer_list<std::string_view> names) { return hold(std::span(names)); }

  /// Starts its world again from this, with no past.
  void restart(const Snapshot& start) const;

  /// Runs another command for the same caller, by default on the same world.
  Result<Value> call(std::string_view method, const Value& params = {});

  /// Lets other commands run during `work`, which may touch only the worlds that are held and what
  /// is safe on any thread.
  template <class Work>
  auto unlocked(const Work& work) {
    const Unlocked scope(lock());
    return work();
  }

  /// Fails with `cancelled` once the caller has gone, or sim.cancel has asked.
  [[nodiscard]] Result<> check_cancelled() const;

  /// The current one first.
  [[nodiscard]] std::vector<OpenScene> open_scenes() const;
  /// For `work` that moves files, and rewrites those that name them. The open scenes follow, and
  /// keep their edits and what they can undo.
  Result<Value> move_files(const Renamer& renamed, FunctionRef<Result<Value>()> work);

  /// For the session's own commands.
  [[nodiscard]] detail::Request& request() const { return request_; }
  [[nodiscard]] detail::SessionState& state() const { return *session.state_; }

 private:
  class Unlocked {
   public:
    explicit Unlocked(std::mutex& mutex) : mutex_(mutex) { mutex_.unlock(); }
    Unlocked(const Unlocked&) = delete;
    Unlocked& operator=(const Unlocked&) = delete;
    ~Unlocked() { mutex_.lock(); }

   private:
    std::mutex& mutex_;
  };

  [[nodiscard]] std::mutex& lock() const;

  detail::Request& request_;
  const CommandInfo* command_;
  mutable std::unique_ptr<Veil> veil_;
  mutable World* seen_ = nullptr;
};

/// `handler` takes a SessionCall and the Parameters, and returns a Result<Value>.
template <class Parameters, class Handler>
void add_session_command(Registry& registry, const CommandInfo& info, Handler handler) {
  ORRERY_ASSERT(needs_session(info.effect), "the effect is steers, hosts or serves");
  registry.add_command(
      {info, &type_of<Parameters>(),
       [handler = std::move(handler)](World&, CommandHost* host, const void* parameters) {
         return handler(*static_cast<SessionCall*>(host),
                        *static_cast<const Parameters*>(parameters));
       }});
}

struct NoParameters {};

void describe(Describer<NoParameters>& type);

}  // namespace orrery
