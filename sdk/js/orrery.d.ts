// What every JavaScript script has, for TypeScript's language server. api.d.ts has the rest.

/** Immutable, and made of 32-bit floats. */
interface Vector<Self> {
  add(other: Self): Self;
  sub(other: Self): Self;
  mul(other: Self | number): Self;
  div(other: Self | number): Self;
  neg(): Self;
  dot(other: Self): number;
  length(): number;
  normalized(): Self;
  lerp(other: Self, fraction: number): Self;
  equals(other: Self): boolean;
  toArray(): number[];
}

interface Vec2 extends Vector<Vec2> {
  readonly x: number;
  readonly y: number;
}

interface Vec3 extends Vector<Vec3> {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  cross(other: Vec3): Vec3;
}

interface Vec4 extends Vector<Vec4> {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly w: number;
}

interface Color extends Vector<Color> {
  readonly r: number;
  readonly g: number;
  readonly b: number;
  readonly a: number;
}

interface Quat {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly w: number;
  /** `other` first, and then this. */
  mul(other: Quat): Quat;
  mul(vector: Vec3): Vec3;
  inverse(): Quat;
  lerp(other: Quat, fraction: number): Quat;
  equals(other: Quat): boolean;
}

interface Matrix {
  readonly x: Vec3;
  readonly y: Vec3;
  readonly z: Vec3;
  readonly origin: Vec3;
  mul(other: Matrix): Matrix;
  mul(point: Vec3): Vec3;
  inverse(): Matrix;
}

interface Asset {
  readonly path: string;
}

declare function vec2(x?: number, y?: number): Vec2;
declare function vec3(x?: number, y?: number, z?: number): Vec3;
declare function vec4(x?: number, y?: number, z?: number, w?: number): Vec4;
declare function color(r: number, g: number, b: number, a?: number): Color;
declare function matrix(position?: Vec3, rotation?: Quat, scale?: Vec3): Matrix;
declare function asset(path: string): Asset;
declare const quat: {
  (x: number, y: number, z: number, w: number): Quat;
  euler(yaw: number, pitch?: number, roll?: number): Quat;
  axis_angle(axis: Vec3, angle: number): Quat;
  look_along(direction: Vec3, up?: Vec3): Quat;
};

interface Math {
  clamp(x: number, low: number, high: number): number;
}

declare const console: Record<"debug" | "log" | "info" | "warn" | "error", (...values: unknown[]) => void>;

/** A component that it lacks is null. Assign an object to add or merge one, and null to remove it. */
interface Entity {
  readonly alive: boolean;
  readonly name: string;
  readonly parent: Entity | null;
  readonly children: Entity[];
  readonly world_position: Vec3;
  /** With its children, when this callback returns. */
  despawn(): void;
  /** Moves it with no movement drawn in between. */
  teleport(position: Vec3): void;
}

declare const no_entity: Entity;

/** Each column is a typed array, under its field's name. */
interface Columns {
  readonly count: number;
  entity(row: number): Entity;
  readonly [field: `${string}.${string}`]: { [index: number]: number; readonly length: number };
}

interface Callbacks<State> {
  state?: State;
  version?: number;
  query?: { read?: string[]; write?: string[]; with?: string[]; without?: string[] };
  on_create?(): void;
  fixed_update?(dt: number): void;
  system?(dt: number, columns: Columns): void;
  on_events?(events: GameEvent[]): void;
  on_destroy?(): void;
  update?(dt: number): void;
  migrate?(version: number, old: Record<string, any>): void;
}

interface Running<State> {
  readonly entity: Entity;
  state: State;
  after(seconds: number, method: string | ((argument: any) => void), argument?: unknown): void;
}

/** Gives back its argument. It is there to tell an editor what `this` is. */
declare function script<State, Methods>(
  definition: Callbacks<State> & Methods & ThisType<Running<State> & Methods>,
): Methods;
