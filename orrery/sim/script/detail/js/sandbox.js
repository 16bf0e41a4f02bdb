// Takes away what depends on the machine or on the past, freezes the rest, and runs callbacks.

(hooks) => {
  const { defineProperty, freeze, getOwnPropertyDescriptor, getPrototypeOf } = Object;
  const { functions, scalar } = hooks;

  for (const name of ["Atomics", "Date", "FinalizationRegistry", "Promise", "SharedArrayBuffer", "WeakRef", "eval"]) {
    delete globalThis[name];
  }

  ["sin", "cos", "tan", "asin", "acos", "exp", "log"].forEach((name, number) => {
    Math[name] = (x) => scalar(number, x, 0);
  });
  const logarithm = (base) => (x) => {
    const power = Math.log(x) / Math.log(base);
    return base ** Math.round(power) === x ? Math.round(power) : power;
  };
  Object.assign(Math, {
    atan2: (y, x) => scalar(7, y, x),
    atan: (x) => scalar(7, x, 1),
    log2: logarithm(2),
    log10: logarithm(10),
    hypot: (...sides) => Math.sqrt(sides.reduce((sum, side) => sum + side * side, 0)),
    random: () => functions["random.number"](),
    clamp: (x, low, high) => Math.max(low, Math.min(high, x)),
  });
  for (const name of ["acosh", "asinh", "atanh", "cbrt", "cosh", "expm1", "log1p", "sinh", "tanh"]) {
    delete Math[name];
  }

  const hardened = new WeakSet();
  hooks.harden = (root) => {
    for (const waiting = [root]; waiting.length > 0;) {
      const value = waiting.pop();
      if (Object(value) !== value || hardened.has(value) || ArrayBuffer.isView(value)) {
        continue;
      }
      hardened.add(freeze(value));
      waiting.push(getPrototypeOf(value));
      for (const key of Reflect.ownKeys(value)) {
        const property = getOwnPropertyDescriptor(value, key);
        waiting.push(property.value, property.get, property.set);
      }
    }
    return root;
  };

  hooks.freeze_data = (value) => {
    if (Array.isArray(value) || value?.constructor === Object) {
      Object.values(freeze(value)).forEach(hooks.freeze_data);
    }
    return value;
  };

  // A frozen prototype's property could not be shadowed by assignment, as in `this.name = "Oops"`.
  for (const [prototype, names] of [[Object.prototype, ["toString", "valueOf"]], [Error.prototype, ["name", "message"]]]) {
    for (const name of names) {
      const value = prototype[name];
      hooks.hidden.push(value);
      defineProperty(prototype, name, {
        get: () => value,
        set(own) { defineProperty(this, name, { value: own, writable: true, enumerable: true, configurable: true }); },
      });
    }
  }
  const iterables = [[], "", new Map(), new Set()];
  hooks.harden([globalThis, hooks.hidden, function* () {}, async () => {}, iterables.map((one) => one[Symbol.iterator]())]);

  const refusal = (message, hint, code = "script_error") => Object.assign(new Error(message), { code, hint });
  hooks.engine_error = (code, message, hint) => refusal(message, hint, code);

  hooks.explain = (thrown) => {
    if (!(thrown instanceof Error)) {
      return { message: String(thrown), hint: "Throw an Error, which has a line." };
    }
    const frozen = /not extensible|read-only/.test(thrown.message);
    return {
      code: String(thrown.code),
      message: thrown.name === "Error" ? thrown.message : `${thrown.name}: ${thrown.message}`,
      hint: String(thrown.hint ?? (frozen ? "Keep what changes in this.state, and give a field a whole new vector." : "")),
      stack: String(thrown.stack),
    };
  };

  const callbacks = ["on_create", "fixed_update", "system", "on_events", "on_destroy", "update", "migrate"];

  // Takes the namespaces of what a script imported, and then its own. Gives the prototype for `this`.
  hooks.settle = (modules) => {
    const script = modules.at(-1).default;
    if (typeof script !== "object" || script === null) {
      throw refusal("the file has no object as its default export",
        "Write it like: export default { state: {}, fixed_update(dt) {} };", "not_a_script");
    }
    for (const name in script) {
      const meant = callbacks.find((callback) => callback.replace("_", "") === name.toLowerCase().replaceAll("_", ""));
      if (meant && !(meant in script)) {
        throw refusal(`'${name}' would never be called`, `Name it '${meant}'.`);
      }
    }
    hooks.harden(modules.map(Object.values));
    const after = (seconds, method, argument) => {
      functions["script.after"](seconds, typeof method === "function" ? method.name : method, argument);
    };
    return hooks.harden("after" in script ? script : Object.create(script, { after: { value: after } }));
  };

  hooks.describe = (script) => {
    const methods = [];
    for (let from = script; from !== null && from !== Object.prototype; from = getPrototypeOf(from)) {
      methods.push(...Object.getOwnPropertyNames(from).filter((name) => typeof script[name] === "function"));
    }
    return { state: script.state, methods, version: script.version, query: script.query };
  };

  const arrays = {
    bool: Uint8Array, int32: Int32Array, uint32: Uint32Array, int64: BigInt64Array, uint64: BigUint64Array,
    float: Float32Array, double: Float64Array,
  };

  function columns_of([entities, ...rest]) {
    const handles = new Uint32Array(entities);
    const columns = {
      count: handles.length / 2,
      entity(row) {
        if (handles[2 * row] === undefined) {
          throw refusal("there is no such row", "Rows go from 0 up to columns.count.");
        }
        return hooks.entity_of(handles[2 * row], handles[2 * row + 1]);
      },
    };
    for (let at = 0; at < rest.length; at += 3) {
      columns[rest[at]] = new arrays[rest[at + 1]](rest[at + 2]);
    }
    return freeze(columns);
  }

  hooks.invoke = (script, method, entity, state, list, columns, read_only) => {
    const self = Object.preventExtensions(Object.create(script, {
      entity: { value: entity },
      state: { value: read_only ? hooks.freeze_data(state) : state, writable: !read_only },
    }));
    const result = columns ? self[method](...list, columns_of(columns)) : self[method](...list);
    if (typeof result?.then === "function" || typeof result?.next === "function") {
      throw refusal(`${method} would outlive its callback`, "Make it an ordinary method, and wait with this.after.");
    }
    if (self.state?.constructor !== Object) {
      throw refusal("state must be a plain object", "Write it like state: { count: 0 }.");
    }
    hooks.forget_entities();
    return self.state;
  };
};
