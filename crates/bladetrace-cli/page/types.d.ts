// The page's data once it is unpacked. `src/view` writes it, and has the comments.

/** Three numbers. */
type Point = number[];
/** Three axes and a position, as twelve numbers. */
type Transform = number[];
/** Rows of numbers, end to end. */
type Rows = Float64Array;
/** Values that each hold from a time. */
type Steps<T> = [number, T][];
type Ink = string;

interface Style {
  ink: Ink;
  label: string;
  colour: string;
  fill: number;
  pattern: "plain" | "dashed" | "dotted" | "hatched";
}

interface Page {
  title: string;
  headline: string;
  warnings: Warning[];
  notes: string[];
  axes: Point[];
  subject: string;
  takes: string[];
  methods: [name: string, what: string][];
  rates: number[];
  places: [film: number, take: number, variant: number][];
  choice: Choice;
  scores: { total: Row; attacks: Row[] } | null;
  solids: { parts: Part[] }[];
  meshes: Mesh[];
}

interface Warning {
  text: string;
  take: number | null;
}

interface Choice {
  take: number;
  method: number;
  rate: number;
}

interface Row {
  name: string;
  hits: number;
  cells: Cell[];
}

interface Cell {
  missed: number;
  ghosts: number;
  wrong: string;
  stray: string;
}

interface Part {
  points: Point[];
  radius: number;
  edges?: number[][];
  triangles?: number[][];
}

interface Mesh {
  name: string;
  counts: number[];
  nodes: number[];
  weights: Rows;
  points: Rows;
  triangles: number[][];
}

interface Film {
  things: Thing[];
  figures: Figure[];
  takes: Take[];
}

interface Track {
  times: Rows;
  axes: Rows;
  positions: Rows;
}

interface Thing {
  name: string;
  role: "weapon" | "hurtbox" | "blocker";
  place: string;
  solid: Steps<number>;
  ink: Steps<Ink>;
  track: Track;
  twin: number | null;
}

interface Figure {
  name: string;
  meshes: number[];
  bones: number[][];
  tracks: Record<number, Track>;
  shown: Steps<boolean>;
}

interface Take {
  times: number[];
  moment: number;
  framing: Framing;
  lanes: Lane[];
  things: Thing[];
  sweeps: Sweep[];
  variants: Variant[];
}

interface Framing {
  centre: Point;
  radius: number;
  close: number;
  floor: number;
  yaw: number;
  pitch: number;
}

interface Lane {
  name: string;
  spans: { times: number[]; ink: Ink; label: string }[];
  curve: Curve | null;
}

interface Curve {
  quantity: string;
  top: number;
  times: Rows;
  values: Rows;
}

interface Sweep {
  thing: number;
  times: number[];
  ink: Ink;
  tip: Point;
}

interface Variant {
  summary: string;
  outcomes: Outcome[];
  chosen: number | null;
  trials: { name: string; ribbons: Ribbon[] }[];
}

interface Ribbon {
  ink: Ink;
  stepped: boolean;
  radius: number;
  times: Rows;
  ends: Rows;
}

interface Outcome {
  time: number;
  ink: Ink;
  group: string;
  verdict: string;
  text: string;
  reason: string;
  figures: [name: string, value: string][];
  points: Point[];
  normal: Point | null;
  weapon: number | null;
  target: number | null;
  prop: Part | null;
  trial: number;
}

// The rest is the browser's own.

/** What the menus lead to. */
interface Shot {
  choice: Choice;
  figures: Figure[];
  things: Thing[];
  take: Take;
  variant: Variant;
}

/** All that the controls and the picture show, but the camera. */
interface Shown extends Shot {
  time: number;
  chosen: Outcome | null;
  hidden: Set<Ink>;
}

/** A thing or a prop at the moment shown. */
interface Placed {
  name: string;
  role: string;
  place: string;
  ink: Ink;
  /** Whose pattern its outline has, whatever has struck it. */
  ownInk: Ink;
  parts: Part[];
  transform: Transform;
  /** Whether the chosen outcome is about it, and is now. */
  isChosen: boolean;
  /** Where the thing stands that it is another view of. */
  twin: Transform | null;
}

interface Tool {
  draw(): void;
  /** Whether it has used the tap. */
  tap(at: number[]): boolean;
}

/** Something on the canvas that can be pointed at. */
interface Spot {
  path: Path2D;
  /** Left, top, right and bottom. */
  box: number[];
  placed?: Placed;
  outcome?: Outcome;
}
