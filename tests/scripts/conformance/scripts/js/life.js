// Keeps a trace of its callbacks, and passes each "ball" on to `next` with one added.

export default {
  state: { trace: "", next: no_entity, cheat: false },

  note(word) {
    this.state.trace += `${word}@${world.tick()} `;
  },

  on_create() {
    this.note("create");
    this.after(0.05, this.ring_bell, "ding");
  },

  ring_bell(word) {
    this.note(word);
  },

  on_events(events) {
    for (const event of events) {
      if (event.type === "Message" && event.name === "ball") {
        this.note(`ball${event.data}`);
        if (this.state.next.alive) {
          world.send("ball", event.data + 1, this.state.next);
        }
      } else if (event.type === "TriggerEntered") {
        this.note(event.other.name);
      }
    }
  },

  on_destroy() {
    world.spawn({ name: `Grave of ${this.entity.name}` });
  },

  update() {
    draw.text("alive", vec2(0.5, 0.5));
    if (this.state.cheat) {
      this.entity.Transform.position = vec3(1, 1, 1);
    }
  },
};
