// What the editor and the program say to each other. `src/edit` has the comments.

type Role = Thing["role"];
type Timed = "hit" | "parry" | "invulnerable" | "notify";
type Basis = "given" | "marked" | "guessed";

/** As in a scene file, in its bone's space. */
type Shape =
  | { type: "sphere"; center: Point; radius: number }
  | { type: "capsule"; a: Point; b: Point; radius: number }
  | { type: "box"; center: Point; half_extents: Point; rotation: number[] }
  | { type: "hull"; vertices: Point[]; radius: number };

type Correction =
  | { type: "attack"; clip: number; is_attack: boolean }
  | { type: "weapons"; clip: number; names: string[] }
  | { type: "times"; clip: number; kind: Timed; name: string; times: number[][] }
  | { type: "confirm" | "guess"; clip: number }
  | { type: "check"; clip: number; is_checked: boolean }
  | { type: "shapes"; role: Role; name: string; bone: string; shapes: Shape[] }
  | { type: "fit"; role: Role; name: string }
  | { type: "alone"; name: string };

type Action =
  | ("look" | "undo" | "redo" | "save" | "bake" | "reload" | "quit")
  | { show: number | null }
  | { place: Dummy }
  | { correct: Correction };

interface Reply {
  status: Status;
  message: string | null;
  is_refused: boolean;
  is_conflict: boolean;
  dummy: Dummy;
  trial: Variant;
  view: View | null;
}

interface Status {
  revision: number;
  is_changed: boolean;
  exists: boolean;
  can_undo: boolean;
  can_redo: boolean;
  file: string;
  baked: string;
}

interface View {
  facts: Facts;
  page: Page;
  has_same_meshes: boolean;
  film: Film;
  wings: { places: number[]; things: Thing[]; spares: Figure | null };
}

interface Facts {
  text: string;
  clips: Listed[];
  clip: number | null;
  fps: number | null;
  is_checked: boolean;
  lanes: Timing[];
  colliders: Collider[];
  bones: string[];
  bone_scales: number[];
  held: string[];
  warnings: string[];
  size: number;
  forward: Point;
}

interface Listed {
  clip: number;
  name: string;
  weapons: string[];
  doubts: string[];
  is_settled: boolean;
}

interface Timing {
  kind: Timed;
  name: string;
  times: number[][];
  bases: [weapon: Basis, window: Basis] | null;
}

interface Collider {
  role: Role;
  name: string;
  whole: string | null;
  bone: string;
  scale: number;
  shapes: Shape[];
  is_reshaped: boolean;
}

interface Dummy {
  foot: Point;
  height: number;
  radius: number;
}

// The rest is the browser's own.

interface Editor extends Omit<Reply, "view">, View {
  tab: "attack" | "shapes" | "file";
  /** One shape of one collider. */
  chosen: { role: Role; name: string; shape: number } | null;
  /** Whether the next click says what strikes: in place of the present weapons, or with them. */
  picking: "instead" | "too" | null;
  hasDummy: boolean;
}

/** A dot over the picture to drag. */
interface Handle {
  id: string;
  label: string;
  at: Point;
  /** A line is drawn from here. */
  from?: Point;
  ink?: Ink;
  /** Gives what to do with the pointer's way so far, in the world. */
  grab(): (way: Point) => void;
  drop?(): void;
}
