let ticks = 0;
let first;

export default {
  state: { count: 0, name: "" },

  fixed_update() {
    first ??= this.entity;
    this.state = { count: ++ticks, name: first.name };
  },
};
