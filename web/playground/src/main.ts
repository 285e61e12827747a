import { init } from "bladetrace";
import { MathUtils, Object3D } from "three";

import { makeKnight } from "./character/knight.ts";
import { Drill } from "./game/drill.ts";
import { makeDummies } from "./game/dummy.ts";
import { Game } from "./game/game.ts";
import { rehearse } from "./game/rehearsal.ts";
import { emptyScore } from "./hits/score.ts";
import { Comparison } from "./page/comparison.ts";
import { Controls } from "./page/controls.ts";
import { find } from "./page/dom.ts";
import { complain } from "./page/notice.ts";
import { Panel } from "./page/panel.ts";
import { Wardrobe } from "./page/wardrobe.ts";
import { Refusal } from "./refusal.ts";
import { View } from "./view/view.ts";

/** In seconds. A tab that was hidden does not catch up. */
const LONGEST_PAUSE = 0.25;
/** A frame may come this much of a frame early, or a game at the display's own rate would stutter. */
const SLACK = 0.1;

function start(): void {
  const [knight, dummies] = [makeKnight(), makeDummies()];
  const view = new View(find("#canvas", HTMLCanvasElement), dummies);
  let game = new Game(knight, rehearse(knight), new Object3D(), dummies);
  let drill = new Drill(game);
  view.scene.add(game.root, game.shapes);

  const panel = new Panel(() => (game.score = emptyScore()));
  const controls = new Controls({
    onPlay: () => (panel.autopilot.checked = false),
    onMethod: (method) => panel.choose(method),
  });
  const comparison = new Comparison(() => game.character);
  new Wardrobe(knight, (character) => {
    const next = new Game(character, rehearse(character), game.root, dummies);
    game.dispose();
    [game, drill] = [next, new Drill(next)];
    view.scene.add(game.root, game.shapes);
  });

  /** Runs the game's own frames that are due, and gives the seconds that are left over. */
  const simulate = (owed: number): number => {
    const dt = 1 / panel.fps;
    for (; owed >= dt * (1 - SLACK); owed -= dt) {
      const intent = panel.autopilot.checked ? drill.next(dt) : controls.take();
      const report = game.frame(dt, intent, panel.method);
      if (report) view.tell(report, game.root.position, panel.method);
    }
    return owed;
  };

  let [last, owed] = [Infinity, 0];
  const advance = (elapsed: number): void => {
    owed = simulate(owed + elapsed);
    game.shapes.visible = panel.shapes.checked;
    if (game.shapes.visible) game.shapes.update();
    view.draw(elapsed, game.root.position, panel.method);
    panel.show(game.score);
  };
  const tick = (now: number): void => {
    if (!comparison.isOpen) advance(MathUtils.clamp((now - last) / 1000, 0, LONGEST_PAUSE));
    last = now;
    requestAnimationFrame(tick);
  };
  requestAnimationFrame(tick);
}

function fail(error: unknown): void {
  complain("The playground has stopped.", error, "Reload the page to start again.");
}

addEventListener("error", (event) => fail(event.error ?? event.message));
init()
  .catch((cause: unknown) => {
    throw new Refusal("It needs WebAssembly. Try a current browser.", { cause });
  })
  .then(start)
  .catch(fail);
