// Vectors, rotations and the other values that JavaScript has no type for. They are frozen, and
// hold 32-bit floats that are rounded after each step, as the engine's are.

(hooks) => {
  const { fround, sqrt } = Math;
  const { freeze } = Object;
  const pure = (name, ...operands) => hooks.ask(hooks.catalog.functions[name][0], ...operands);

  class Vector {
    #combine(other, operation, takes_number) {
      const number = takes_number && typeof other === "number" ? fround(other) : undefined;
      if (number === undefined && other?.constructor !== this.constructor) {
        throw new TypeError(`expected a ${this.constructor.shape}${takes_number ? " or a number" : ""}`);
      }
      const others = number === undefined ? other.toArray() : null;
      return new this.constructor(...this.toArray().map((part, i) => operation(part, number ?? others[i])));
    }
    add(other) { return this.#combine(other, (a, b) => a + b); }
    sub(other) { return this.#combine(other, (a, b) => a - b); }
    mul(other) { return this.#combine(other, (a, b) => a * b, true); }
    div(other) { return this.#combine(other, (a, b) => a / b, true); }
    neg() { return new this.constructor(...this.toArray().map((part) => -part)); }
    dot(other) { return this.#combine(other, (a, b) => a * b).toArray().reduce((a, b) => fround(a + b)); }
    length() { return fround(sqrt(this.dot(this))); }
    normalized() {
      const size = this.length();
      return size > 0 ? this.div(size) : this;
    }
    lerp(other, fraction) {
      const t = fround(fraction);
      return this.#combine(other, (a, b) => (t >= 1 ? b : a + fround(fround(b - a) * t)));
    }
    equals(other) {
      return other?.constructor === this.constructor && other.toArray().every((part, i) => part === this.toArray()[i]);
    }
    toString() { return `${this.constructor.shape}(${this.toArray().join(", ")})`; }
    // Without this, `a + b` would quietly join two strings.
    [Symbol.toPrimitive](hint) {
      if (hint === "string") {
        return this.toString();
      }
      throw new TypeError(`a ${this.constructor.shape} has no operators: write a.add(b) or a.mul(2)`);
    }
  }

  class Vec2 extends Vector {
    static shape = "vec2";
    constructor(x = 0, y = 0) {
      super();
      this.x = fround(x);
      this.y = fround(y);
      freeze(this);
    }
    toArray() { return [this.x, this.y]; }
  }

  class Vec3 extends Vector {
    static shape = "vec3";
    constructor(x = 0, y = 0, z = 0) {
      super();
      this.x = fround(x);
      this.y = fround(y);
      this.z = fround(z);
      freeze(this);
    }
    toArray() { return [this.x, this.y, this.z]; }
    cross({ x, y, z }) {
      return new Vec3(
        fround(this.y * z) - fround(this.z * y),
        fround(this.z * x) - fround(this.x * z),
        fround(this.x * y) - fround(this.y * x));
    }
  }

  class FourParts extends Vector {
    constructor(x = 0, y = 0, z = 0, w = 1) {
      super();
      this.x = fround(x);
      this.y = fround(y);
      this.z = fround(z);
      this.w = fround(w);
      freeze(this);
    }
    toArray() { return [this.x, this.y, this.z, this.w]; }
  }

  class Vec4 extends FourParts {
    static shape = "vec4";
  }

  class Color extends FourParts {
    static shape = "color";
    get r() { return this.x; }
    get g() { return this.y; }
    get b() { return this.z; }
    get a() { return this.w; }
  }

  class Quat extends FourParts {
    static shape = "quat";
    mul(other) { return pure("math.multiply", this, other); }
    inverse() { return new Quat(-this.x, -this.y, -this.z, this.w); }
    lerp(other, fraction) { return pure("math.slerp", this, other, fraction); }
  }

  class Matrix {
    static shape = "matrix";
    constructor(...parts) {
      [this.x, this.y, this.z, this.origin] = [0, 3, 6, 9].map((at) => new Vec3(...parts.slice(at, at + 3)));
      freeze(this);
    }
    toArray() { return [this.x, this.y, this.z, this.origin].flatMap((axis) => axis.toArray()); }
    mul(other) { return pure("math.multiply", this, other); }
    inverse() { return pure("math.inverse", this); }
  }

  class Asset {
    constructor(path) {
      this.path = String(path);
      freeze(this);
    }
    toString() { return this.path; }
  }

  const classes = { vec2: Vec2, vec3: Vec3, vec4: Vec4, color: Color, quat: Quat, matrix: Matrix };
  hooks.classes = classes;

  hooks.make = (shape, parts) => {
    switch (shape) {
      case "entity": return hooks.entity_of(parts[0], parts[1]);
      case "bytes": return new Uint8Array(parts);
      case "asset": return new Asset(parts);
      case "map": return new Map(parts);
      default: return new classes[shape](...parts);
    }
  };

  hooks.unpack = (value) => {
    if (value instanceof Vector || value instanceof Matrix) {
      return [value.constructor.shape, value.toArray()];
    } else if (value instanceof Asset) {
      return ["asset", value.path];
    } else if (value instanceof Uint8Array) {
      return ["bytes", value.slice().buffer];
    } else if (value instanceof Map) {
      return ["map", [...value].flat()];
    }
    return hooks.unpack_entity(value) ?? [typeof value === "object" ? `a ${value.constructor?.name}` : `a ${typeof value}`];
  };

  Object.assign(globalThis, {
    vec2: (x, y) => new Vec2(x, y),
    vec3: (x, y, z) => new Vec3(x, y, z),
    vec4: (x, y, z, w) => new Vec4(x, y, z, w),
    color: (r, g, b, a) => new Color(r, g, b, a),
    quat: Object.assign((x, y, z, w) => new Quat(x, y, z, w), {
      euler: (yaw, pitch, roll) => pure("math.euler", yaw, pitch, roll),
      axis_angle: (axis, angle) => pure("math.axis_angle", axis, angle),
      look_along: (direction, up) => pure("math.look_along", direction, up),
    }),
    matrix: (position, rotation, scale) => pure("math.matrix", position, rotation, scale),
    asset: (path) => new Asset(path),
  });
  hooks.hidden = [Asset, ...Object.values(classes)];
};
