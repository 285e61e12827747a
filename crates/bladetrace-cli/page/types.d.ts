// The data that the program writes into the page. `src/view` says what each field means.

type Point = [number, number, number];
type Verdict = "hit" | "missed" | "ghost" | "clear" | "weapon";

interface Page {
  title: string;
  headline: string;
  notes: string[];
  methods: string[];
  rates: number[];
  takes: Take[];
  choice: { take: number; method: number; rate: number };
}

interface Take {
  name: string;
  times: [number, number];
  moment: number;
  windows: [number, number][];
  framing: Framing;
  bodies: Solid[];
  skeletons: Skeleton[];
  truth: Ribbon[];
  variants: Variant[];
}

interface Framing {
  axes: [Point, Point, Point];
  centre: Point;
  radius: number;
  floor: number;
  yaw: number;
  pitch: number;
}

/** The program's `Body`, a name that the DOM has taken. */
interface Solid {
  name: string;
  points: Point[];
  radius: number;
  faces: number[][];
  times: number[];
  transforms: (Point[] | null)[];
}

interface Skeleton {
  links: [from: number, to: number, radius: number][];
  times: number[];
  poses: Point[][];
}

interface Ribbon {
  stepped: boolean;
  times: number[];
  blades: [hilt: Point, tip: Point][];
}

interface Variant {
  summary: string;
  sweeps: Ribbon[];
  frames: Ribbon[];
  verdicts: Verdict[];
  events: Entry[];
}

interface Entry {
  time: number;
  verdict: Verdict;
  kind: string;
  text: string;
  body: number | null;
  point: Point | null;
}

/** What the reader has chosen to see. */
interface Shown {
  take: Take;
  variant: Variant;
  time: number;
  event: Entry | null;
  /** The layers of the legend that are switched off. */
  hidden: Set<string>;
}
