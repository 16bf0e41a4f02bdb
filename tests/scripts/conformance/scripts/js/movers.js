export default {
  state: { seen: 0, last: no_entity },
  query: { write: ["Transform.position", "Mover.steps"], read: ["Mover.velocity"], without: ["Frozen"] },

  system(dt, columns) {
    const position = columns["Transform.position"], velocity = columns["Mover.velocity"];
    const steps = columns["Mover.steps"];
    position.forEach((part, i) => (position[i] = part + velocity[i] * dt));
    steps.forEach((count, i) => (steps[i] = count + 1));
    this.state.seen = columns.count;
    if (columns.count > 0) {
      this.state.last = columns.entity(columns.count - 1);
    }
  },
};
