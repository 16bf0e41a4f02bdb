// Entities, components and functions, all made from the catalog.

(hooks) => {
  const { freeze, defineProperty } = Object;
  const functions = {};
  for (const [name, [number, internal, variadic]] of Object.entries(hooks.catalog.functions)) {
    functions[name] = variadic ? (...list) => hooks.ask(number, list) : hooks.ask.bind(undefined, number);
    if (!internal) {
      const [group, verb] = name.split(".");
      (globalThis[group] ??= {})[verb] = functions[name];
    }
  }
  hooks.functions = functions;

  // One entity is always the same object, so `===` works. One from before this map is foreign.
  const most_known = 1 << 17;
  let known = new Map();
  let world = 0;

  class Entity {
    #index;
    #generation;
    #world = world;

    constructor(index, generation) {
      this.#index = index;
      this.#generation = generation;
      freeze(this);
    }
    get alive() { return functions["entity.alive"](this); }
    get name() { return functions["entity.name"](this); }
    get parent() { return functions["entity.parent"](this); }
    get children() { return functions["entity.children"](this); }
    get world_position() { return functions["entity.world_position"](this); }
    despawn() { functions["entity.despawn"](this); }
    teleport(position) { functions["entity.teleport"](this, position); }
    toString() { return `${this.#index}v${this.#generation}`; }

    static {
      hooks.unpack_entity = (value) => {
        if (typeof value !== "object" || !(#index in value)) {
          return null;
        }
        return [value.#world === world || value.#generation === 0 ? "entity" : "foreign", [value.#index, value.#generation]];
      };
    }
  }

  const no_entity = new Entity(0, 0);
  hooks.entity_of = (index, generation) => {
    const key = `${index}v${generation}`;
    return generation === 0 ? no_entity : known.get(key) ?? known.set(key, new Entity(index, generation)).get(key);
  };
  hooks.enter_world = () => {
    known = new Map();
    world += 1;
  };
  hooks.forget_entities = () => {
    known = known.size > most_known ? new Map() : known;
  };

  // A misspelt name would read as undefined, so the end of each chain of prototypes asks the engine,
  // whose error suggests the right one. The language itself probes for the names that are let through.
  const guard = (complain) => new Proxy({}, {
    get: (base, key, receiver) =>
      (typeof key === "symbol" || key in base || key === "then" || key === "toJSON" ? base[key] : complain(receiver, key)),
    set: (base, key, value, receiver) => complain(receiver, String(key)),
  });

  const owner = Symbol("entity");
  function component_prototype(name, fields) {
    const prototype = Object.create(guard((component, key) => functions["field.get"](component[owner], `${name}.${key}`)));
    for (const field of fields) {
      const full_name = `${name}.${field}`;
      defineProperty(prototype, field, {
        enumerable: true,
        // A list or an object here is a copy, and a write to it would be lost without a word.
        get() { return hooks.freeze_data(functions["field.get"](this[owner], full_name)); },
        set(value) { functions["field.set"](this[owner], full_name, value); },
      });
    }
    return hooks.harden(prototype);
  }

  for (const [name, fields] of Object.entries(hooks.catalog.components)) {
    let prototype = null;
    defineProperty(Entity.prototype, name, {
      get() {
        if (!functions["component.has"](this, name)) {
          return null;
        }
        prototype ??= component_prototype(name, fields);
        return freeze(Object.create(prototype, { [owner]: { value: this } }));
      },
      set(value) { functions[value === null || value === undefined ? "component.remove" : "component.add"](this, name, value); },
    });
  }
  Object.setPrototypeOf(Entity.prototype, guard(functions["component.has"]));

  const words = (values) => values.map((value) => (value?.constructor === Object || Array.isArray(value)
    ? JSON.stringify(value, (key, inner) => (typeof inner === "bigint" || inner instanceof Entity ? String(inner) : inner))
    : String(value))).join(" ");
  for (const [level, write] of Object.entries(log)) {
    log[level] = (...values) => { write(words(values)); };
  }
  globalThis.console = { debug: log.debug, log: log.info, info: log.info, warn: log.warning, error: log.error };
  globalThis.no_entity = no_entity;
  globalThis.script = (definition) => definition;
  hooks.hidden.push(Entity);
};
