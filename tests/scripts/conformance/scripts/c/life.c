// Keeps a trace of its callbacks, and passes each "ball" on to `next` with one added.

#include <orrery.h>

typedef struct {
  const char* trace;
  OrEntity next;
  bool cheat;
} Life;

static void note(Life* state, const char* word) {
  state->trace = or_format("%s%s@%d ", state->trace, word, (int)or_world_tick());
}

static void on_create(Life* state) {
  note(state, "create");
  or_after(0.05, "ring_bell", or_value("ding"));
}

static void ring_bell(Life* state, OrValue word) {
  note(state, or_to_string(word));
}

static void on_events(Life* state, OrList events) {
  for (size_t i = 0; i < events.count; ++i) {
    const OrMessage* message = or_as_Message(events.items[i]);
    const OrTriggerEntered* entered = or_as_TriggerEntered(events.items[i]);
    if (message && strcmp(message->name, "ball") == 0) {
      const int passes = (int)or_to_int(message->data);
      note(state, or_format("ball%d", passes));
      if (or_alive(state->next)) {
        or_world_send("ball", or_value(passes + 1), state->next);
      }
    } else if (entered) {
      note(state, or_name(entered->other));
    }
  }
}

static void on_destroy(Life* state) {
  (void)state;
  or_world_spawn((OrWorldSpawn_params){.name = or_format("Grave of %s", or_name(or_self()))});
}

static void update(const Life* state, double dt) {
  (void)dt;
  or_draw_text("alive", or_vec2(0.5f, 0.5f), NULL, NULL);
  if (state->cheat) {
    Transform_set_position(or_self(), or_vec3(1, 1, 1));
  }
}

OR_SCRIPT(Life, .defaults = {.trace = ""},
          .state = {OR_FIELD(trace), OR_FIELD(next), OR_FIELD(cheat)}, .on_create = on_create,
          .on_events = on_events, .on_destroy = on_destroy, .update = update,
          .methods = {OR_METHOD(ring_bell)})
