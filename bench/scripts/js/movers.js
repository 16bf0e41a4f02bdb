export default script({
  query: { write: ["Transform.position"], read: ["Mover.velocity"] },

  system(dt, columns) {
    const position = columns["Transform.position"], velocity = columns["Mover.velocity"];
    for (let i = 0, end = 3 * columns.count; i < end; i++) {
      position[i] += velocity[i] * dt;
    }
  },
});
