export default {
  state: { count: 0 },

  fixed_update() {
    this.state.count += 1; // the step
  },
};
