// Catches stars. It chases the lowest one until the player takes over.

import * as rules from "./rules.js";

export default script({
  state: { speed: 3, steered: false },

  fixed_update(dt) {
    const transform = this.entity.Transform;
    const x = transform.position.x;
    let goal = x, lowest = rules.top;
    for (const star of this.entity.parent?.children.filter((child) => child.Star) ?? []) {
      const at = star.Transform.position;
      if (at.sub(transform.position).length() < rules.reach) {
        world.send("caught", star.Star.board);
        star.despawn();
      } else if (at.y < -0.5) {
        star.despawn();
      } else if (at.y > 0 && at.y < lowest) {
        [goal, lowest] = [at.x, at.y];
      }
    }

    let push = input.vector("move").x;
    this.state.steered ||= push !== 0;
    if (!this.state.steered) {
      push = Math.clamp((goal - x) * 4, -1, 1);
    }
    transform.position = vec3(rules.inside(x + push * this.state.speed * dt), 0, 0);
    transform.rotation = transform.rotation.lerp(quat.euler(0, 0, push * -0.3), 0.2);
  },
});
