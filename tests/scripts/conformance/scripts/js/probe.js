// Does what `test` names, and leaves what it saw in `result`.

import * as helper from "./helper.mjs";

const tests = {
  echo: (self) => self.state.given,

  values: (self) => [
    true, -7, 18446744073709551615n, 0.1, Infinity, "né", new Uint8Array([0, 255]),
    vec2(1, 2), vec3(1, 2, 3), vec4(1, 2, 3, 4), quat(0, 0, 0, 1), color(1, 0.5, 0),
    matrix(vec3(1, 2, 3), quat(0, 0, 0, 1), vec3(2, 2, 2)), self.entity, asset("assets/notes.txt"),
    { b: [1, 2], a: "x" }, helper.twice(21),
  ],

  fields(self) {
    const kinds = self.entity.Kinds;
    const before = [kinds.ratio, kinds.label, kinds.place, kinds.mood === "calm", kinds.other === null];
    kinds.flag = true;
    kinds.count += 5;
    kinds.wide = -1234567890123;
    kinds.mask = 9223372036854775809n;
    kinds.ratio = 0.25;
    kinds.exact = 0.1;
    kinds.label += "e";
    kinds.data = new Uint8Array([1, 2]);
    kinds.flat = vec2(4, 5);
    kinds.place = kinds.place.mul(2);
    kinds.turn = quat(0, 2, 0, 0);
    kinds.tint = color(0, 1, 0, 0.5);
    kinds.frame = matrix(vec3(7, 8, 9), quat(0, 0, 0, 1), vec3(1, 1, 1));
    kinds.other = self.entity;
    kinds.file = asset("assets/notes.txt");
    kinds.mood = "very_cross";
    kinds.path = [vec3(1, 0, 0), vec3(0, 1, 0)];
    kinds.extra = { deep: 3 };
    return [before, [
      kinds.flag, kinds.count, kinds.wide, kinds.mask, kinds.ratio, kinds.exact, kinds.label,
      kinds.data, kinds.flat, kinds.place, kinds.turn, kinds.tint, kinds.frame, kinds.other,
      kinds.file, kinds.mood === "very_cross", kinds.path, kinds.extra,
    ]];
  },

  entities(self) {
    self.entity.Transform.position = vec3(10, 0, 0);
    const child = world.spawn({
      name: "Child", parent: self.entity, components: { Transform: { position: vec3(0, 1, 0) } },
    });
    const seen = [child.name, child.parent === self.entity, self.entity.children.length, child.world_position];
    self.entity.Transform.position = vec3(20, 0, 0);
    seen.push(child.world_position, child.Mover !== null);
    child.Mover = { velocity: vec3(0, 0, 3) };
    seen.push(child.Mover.velocity, world.with("Mover", "Transform").length);
    child.Mover = null;
    child.teleport(vec3(0, 5, 0));
    seen.push(child.Mover !== null, child.Transform.position, world.find("Child") === child, world.find("Nobody") === null);
    self.state.target.despawn();
    return [...seen, self.state.target.alive];
  },

  services(self) {
    const hit = physics.raycast(vec3(0, 9, 0), vec3(0, -1, 0));
    console.log("from the", "probe");
    return [
      input.vector("move"), input.pressed("jump"), hit.name, hit.point, hit.distance,
      physics.raycast(vec3(0, 9, 0), vec3(0, 1, 0)) === null, world.tick(), world.time(),
      random.number("dice"), random.integer(1, 1000, "dice"), assets.text("assets/notes.txt"),
      world.call("entity.get", { entity: self.entity }).name,
    ];
  },

  maths() {
    const a = vec3(0.1, 0.2, 0.3), b = vec3(-1.7, 2.9, 0.6);
    const p = quat.euler(0.3, 0.5, 0.7), q = quat.axis_angle(b, 1.1);
    const m = matrix(a, p, vec3(1, 2, 3));
    return [
      Math.sin(0.7), Math.cos(0.7), Math.tan(0.7), Math.asin(0.7), Math.acos(0.7), Math.exp(0.7),
      Math.log(0.7), Math.atan2(0.7, -0.2), 0.7 ** 1.3,
      a.add(b), a.sub(b), a.mul(b), a.mul(0.7), a.div(0.7), a.neg(), a.dot(b), a.cross(b), b.length(), b.normalized(),
      a.lerp(b, 0.3), vec2(0.1, 0.7).normalized(),
      p.mul(q), p.mul(b), p.inverse(), p.lerp(q, 0.3), quat.look_along(b), m.mul(b), m.mul(m), m.inverse(),
    ];
  },

  turns: (self) => (self.state.target.Kinds.count += 1),

  caught(self) {
    try {
      self.entity.Kinds.count = 1001;
      return [true];
    } catch (problem) {
      return [false, problem.message.includes("at most 1000"), self.entity.Kinds.count];
    }
  },

  raise() {
    helper.fail(); // the caller
  },

  stale: (self) => self.state.target.Transform.position, // the stale read

  not_a_number: () => Math.log(-1),

  spin() {
    for (;;);
  },

  hog() {
    for (const kept = []; ;) {
      kept.push(new Uint8Array(1000000));
    }
  },
};

export default {
  state: { test: "", given: 0, target: no_entity, result: 0 },

  fixed_update() {
    this.state.result = tests[this.state.test](this);
  },
};
