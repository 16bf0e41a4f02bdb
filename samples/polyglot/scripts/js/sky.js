// Drops stars, moves them all as one system, and keeps the score.

import * as rules from "./rules.js";

export default script({
  state: { board: 0, title: "", tint: color(1, 1, 1), label: no_entity, score: 0 },
  query: { write: ["Transform.position"], read: ["Star.speed", "Star.board"] },

  on_create() {
    this.show_score();
    this.after(0.1, this.drop_star);
  },

  drop_star() {
    const stream = `board ${this.state.board}`;
    const x = (random.number(stream) * 2 - 1) * rules.half_width;
    const speed = 2 + random.number(stream) * 1.5;
    world.spawn({
      parent: this.entity,
      components: {
        Transform: { position: vec3(x, rules.top, 0), scale: vec3(0.35, 0.35, 0.35) },
        MeshRenderer: { mesh: "builtin:sphere", color: this.state.tint },
        Star: { speed, board: this.state.board },
      },
    });
    this.after(0.5, this.drop_star);
  },

  system(dt, columns) {
    const position = columns["Transform.position"], speed = columns["Star.speed"], board = columns["Star.board"];
    for (let i = 0; i < columns.count; i++) {
      if (board[i] === this.state.board) {
        const x = 3 * i, y = 3 * i + 1;
        position[x] = rules.inside(position[x] + Math.sin(position[y] * 2) * dt);
        position[y] -= speed[i] * dt;
      }
    }
  },

  on_events(events) {
    for (const event of events) {
      if (event.type === "Message" && event.name === "caught" && event.data === this.state.board) {
        this.state.score += 1;
        this.show_score();
      }
    }
  },

  show_score() {
    this.state.label.Text.text = `${this.state.title}\n${this.state.score}`;
  },
});
