export default {
  version: 2,
  state: { total: 0, origin: 0 },

  migrate(version, old) {
    this.state = { total: old.count * 100, origin: version };
  },

  fixed_update() {
    this.state.total += 1;
  },
};
