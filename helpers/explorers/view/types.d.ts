// What player.py and the view say to each other.

type Value = number | boolean | string;

/** A menu's or a scale's value is the place of its option. */
type ControlData = { name: string; label: string } & (
  | { kind: "slider"; low: number; high: number; step: number; digits: number }
  | { kind: "menu" | "scale"; options: string[] }
  | { kind: "switch" }
  | { kind: "points"; placeholder: string }
);

interface ExplorerState {
  name: string;
  label: string;
  controls: ControlData[];
  values: Record<string, Value>;
  scene: SceneData & {
    id: string;
    steps: string[];
    seconds: number;
    draggable: number[];
    hoverable: number[];
  };
  /** By step: the one to show now or, in a recording, all of them. */
  frames: Record<number, Frame>;
  step: number;
  /** The files that Python can make. */
  formats: string[];
  /** Counts the states of one explorer, from 0. */
  turn: number;
}

/** Each is sent with an `id`, and with the `scene` and `step` that the page shows. */
type ExplorerRequest =
  | { kind: "step" }
  | { kind: "frames"; steps: number[] }
  | { kind: "set"; values: Record<string, Value>; goTo?: number }
  /** `drag` names one drag or click; a hover has none. `path` is in fractions of the plot. */
  | { kind: "pointer"; panel: number; path: Pair[]; drag?: string }
  | { kind: "prepare"; name: string; known: Value[] }
  | { kind: "save"; format: string };

/** What the page would show if one setting had this value. */
interface Preview {
  value: Value;
  scene: ExplorerState["scene"];
  step: number;
  frame: Frame;
}

interface Reply {
  preview?: Preview | null;
  to: string;
  error?: string;
  scene?: string;
  frames?: Record<number, Frame>;
}

/** A host other than Jupyter gives this as model.get("python"), and fires "change:python". */
type PythonStatus = "ready" | "starting" | "absent" | "stopped";
