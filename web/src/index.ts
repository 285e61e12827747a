export { Baked, Clip, Skeleton, Track } from "./assets.js";
export { Follower } from "./follower.js";
export { bezierSteps, firstContact } from "./query.js";
export type * from "./types.js";
export { BladetraceError, init } from "./wasm.js";
export { World } from "./world.js";
