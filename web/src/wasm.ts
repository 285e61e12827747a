// The one way into the WebAssembly modules. crates/bladetrace-wasm is its other side.

import { packed } from "./binary.js";

/** What every call throws for bad input. The message names the cause, and nothing has changed. */
export class BladetraceError extends Error {
  override name = "BladetraceError";
}

interface Exports {
  memory: WebAssembly.Memory;
  __stack_pointer: WebAssembly.Global;
  buffer(length: number): number;
  call(subject: number, bytes: number, nameLength: number, jsonLength: number): number;
  numbers(): number;
  quick(world: number, place: number): number;
}

/** How many numbers a quick call has room for. */
export const ROOM = 4096;
const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
const ASCII = /^[ -~]*$/;
/** The only JSON that begins with this letter. */
const NULL = "n".charCodeAt(0);
const modules: Module[] = [];

/** Compiles the WebAssembly of all that has been imported. Await it before any other call; again does no harm. */
export async function init(): Promise<void> {
  await Promise.all(modules.map((module) => module.load()));
}

export class Module {
  #loading: Promise<void> | undefined;
  #wasm: Exports | undefined;
  #emptyStack = 0;
  #numbers = new Float64Array();

  constructor(
    private readonly packed: string,
    private readonly absence: string,
  ) {
    modules.push(this);
  }

  load(): Promise<void> {
    return (this.#loading ??= this.#compile());
  }

  /** The answer lasts only until the next call. */
  callForBytes(
    subject: Subject,
    name: string,
    args: unknown[] = [],
    bytes?: Uint8Array,
  ): Uint8Array {
    const text = name + toJson(name, args);
    const size = bytes?.length ?? 0;
    const request = this.buffer(name, size + text.length * (ASCII.test(text) ? 1 : 3));
    if (bytes) request.set(bytes);
    const { written } = encoder.encodeInto(text, size ? request.subarray(size) : request);
    let length: number;
    try {
      length = this.#wasm!.call(handleOf(subject), size, name.length, written - name.length);
    } catch (cause) {
      throw this.#stopped(name, cause);
    }
    return this.buffer(name, this.#checked(name, length));
  }

  call(subject: Subject, name: string, args?: unknown[], bytes?: Uint8Array): unknown {
    const answer = this.callForBytes(subject, name, args, bytes);
    return answer[0] === NULL ? null : JSON.parse(decoder.decode(answer));
  }

  /** Makes the call whose arguments are in `numbers`, and says how many of those its answer has. */
  quick(world: Resource, name: string, place: number): number {
    let count: number;
    try {
      count = this.#wasm!.quick(handleOf(world), place);
    } catch (cause) {
      throw this.#stopped(name, cause);
    }
    return this.#checked(name, count);
  }

  get numbers(): Float64Array {
    // A view is emptied when the memory grows.
    if (this.#numbers.length === 0) {
      const wasm = this.#wasm!;
      this.#numbers = new Float64Array(wasm.memory.buffer, wasm.numbers(), ROOM);
    }
    return this.#numbers;
  }

  buffer(name: string, length: number): Uint8Array {
    if (!this.#wasm) throw new BladetraceError(`${name}: ${this.absence}`);
    try {
      const address = this.#wasm.buffer(length) >>> 0;
      return new Uint8Array(this.#wasm.memory.buffer, address, length);
    } catch (cause) {
      throw this.#stopped(name, cause);
    }
  }

  async #compile(): Promise<void> {
    const gzipped = new Blob([Uint8Array.from(atob(this.packed), (own) => own.charCodeAt(0))]);
    const code = new Response(gzipped.stream().pipeThrough(new DecompressionStream("gzip")));
    const { instance } = await WebAssembly.instantiate(await code.arrayBuffer());
    this.#wasm = instance.exports as unknown as Exports;
    this.#emptyStack = this.#wasm.__stack_pointer.value as number;
  }

  #checked(name: string, length: number): number {
    if (length >= 0) return length;
    throw new BladetraceError(`${name}: ${decoder.decode(this.buffer(name, -length))}`);
  }

  /** A trap leaves the stack as deep as it was. The module itself refuses the world that it left halfway. */
  #stopped(name: string, cause: unknown): Error {
    this.#wasm!.__stack_pointer.value = this.#emptyStack;
    return new BladetraceError(`${name}: it ran out of memory or met a bug`, { cause });
  }
}

export const core = new Module(packed, "call `await init()` first");

/** Calls a method of `subject`, or a function if that is 0. */
export const call = core.call.bind(core);

type Subject = Resource | number;
const handles = new WeakMap<object, number>();
const garbage = new FinalizationRegistry((handle: number) => call(handle, "free"));

export function handleOf(subject: Subject): number {
  return typeof subject === "number" ? subject : (handles.get(subject) ?? 0);
}

/** A handle that a call has made, for a constructor to take in place of its own arguments. */
export class Made {
  constructor(readonly handle: number) {}
}

/** Something that lives in the module's memory. */
export abstract class Resource {
  protected constructor(handle: number) {
    handles.set(this, handle);
    garbage.register(this, handle, this);
  }

  /**
   * Gives its memory back now, and not when it is garbage collected. Any later use of it throws.
   * A world keeps its own share of the skeletons and clips that it uses.
   */
  free(): void {
    garbage.unregister(this);
    call(this, "free");
  }
}

/** JSON has no infinity, and the core takes the largest number for "never". */
export function finite(value: number): number {
  return Math.max(-Number.MAX_VALUE, Math.min(value, Number.MAX_VALUE));
}

function toJson(name: string, args: unknown[]): string {
  if (args.length === 0) return "[]";
  let field = "";
  const place = (): string => (field ? `\`${field}\`` : "an argument");
  return JSON.stringify(args, function (this: unknown, key: string, value: unknown): unknown {
    if (this === args) field = "";
    else if (key.length > 1 && !Array.isArray(this)) field = key;
    if (typeof value === "number") {
      if (Number.isNaN(value)) throw new BladetraceError(`${name}: ${place()} has a NaN`);
      return finite(value);
    }
    if (typeof value === "bigint") {
      throw new BladetraceError(`${name}: ${place()} has a BigInt, but needs a number`);
    }
    if (value instanceof Resource) return handles.get(value);
    return ArrayBuffer.isView(value) ? Array.from(value as Float64Array) : value;
  });
}

/** The bytes of a buffer, or of just the part that a view shows. */
export function bytesOf(name: string, source: ArrayBuffer | ArrayBufferView): Uint8Array {
  if (ArrayBuffer.isView(source)) {
    return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  }
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  throw new BladetraceError(`${name}: it needs an ArrayBuffer or a Uint8Array`);
}

/** The module writes null for what is not set. */
export function withoutNulls<T extends object>(data: T): T {
  return Object.fromEntries(Object.entries(data).filter(([, value]) => value !== null)) as T;
}
