// Keeps a trace of its callbacks, and passes each "ball" on to `next` with one added.

#include <orrery.hpp>

using namespace orrery::sdk;

struct Life : Script {
  std::string trace;
  Entity next;
  bool cheat = false;
  ORRERY_STATE(trace, next, cheat)

  void note(const std::string& word) { trace += word + "@" + std::to_string(world::tick()) + " "; }

  void on_create() {
    note("create");
    after(0.05, "ring_bell", "ding");
  }

  void ring_bell(const std::string& word) { note(word); }

  void on_events(const Events& events) {
    for (const Event& event : events) {
      if (const auto message = event.as<Message>(); message && message->name == "ball") {
        const int passes = message->data.as<int>();
        note("ball" + std::to_string(passes));
        if (next.alive()) {
          world::send("ball", passes + 1, next);
        }
      } else if (const auto entered = event.as<TriggerEntered>()) {
        note(entered->other.name());
      }
    }
  }

  void on_destroy() const { world::spawn({.name = "Grave of " + entity.name()}); }

  void update(double /*dt*/) const {
    draw::text("alive", {0.5, 0.5});
    if (cheat) {
      entity.get<Transform>().set_position({1, 1, 1});
    }
  }
};

ORRERY_SCRIPT(Life, &Life::ring_bell)
