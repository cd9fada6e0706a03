// The table itself: the other seats around it in playing order, the shared piles, and this seat.
import { classes, h } from "../dom.js";
import { prose } from "../prose.js";
import { factsView } from "./facts.js";
import { isStack, lastTrickView, pilesOf, pileView } from "./piles.js";
import { finalScoresView } from "./scores.js";
import { seatView } from "./seat.js";

/** @typedef {import("./lasthand.js").Scene} Scene */

/** @param {import("./session.js").Session} session @param {Scene} scene */
export function feltView(session, scene) {
  const others = [...scene.seats.slice(scene.me), ...scene.seats.slice(0, scene.me - 1)].filter(
    (seat) => seat.attendance !== "ATTENDANCE_LEFT" || pilesOf(scene, seat.number).length > 0,
  );
  // Cards go round to the left, and tiles to the right.
  if (session.tiles) others.reverse();
  const aside = others.length < 3 || others.length > 9 ? 0 : others.length < 7 ? 1 : 2;
  /** @param {string} side @param {Control.Seat[]} seats */
  const sideView = (side, seats) => h("div", { class: `others ${side}`, "data-key": side }, seats.map((seat) => seatView(session, scene, seat)));
  const shared = pilesOf(scene, 0).filter((pile) => !scene.past || pile.cards.some((card) => card.name)).sort((a, b) => Number(b.stock) - Number(a.stock));
  const draw = (/** @type {Control.Pile} */ pile) => pileView(session, scene, pile);
  const outcome = (scene.past ? scene.results.find(({ hand }) => hand === scene.past)?.lines : scene.board?.result) ?? [];
  return h(
    "section",
    { class: classes("felt", session.tiles && "tiles", others.length < 5 && "roomy", others.length > 6 && "crowded", aside > 0 && "round"), "aria-label": "Table" },
    sideView("left", others.slice(0, aside)),
    sideView("top", others.slice(aside, others.length - aside)),
    sideView("right", others.slice(others.length - aside)),
    h(
      "div",
      { class: "centre" },
      finalScoresView(scene),
      scene.past && h("p", { class: "past" }, h("span", {}, cutShort(session, scene) ? `Where hand ${scene.past} stopped` : `How hand ${scene.past} ended`)),
      factsView(scene, 0),
      h("div", { class: "shared" }, h("div", { class: "stacks" }, shared.filter(isStack).map(draw), lastTrickView(session, scene)), shared.filter((pile) => !isStack(pile)).map(draw)),
      beforeFirstCard(scene) && h("p", { class: "words" }, h("small", {}, "Check words: every player should see the same"), scene.checkWords),
      outcome.length > 0 && h("div", { class: "won", role: "status" }, h("p", {}, prose(outcome[0])), h("p", {}, prose(outcome.slice(1).join(" ")))),
    ),
    seatView(session, scene, scene.seats[scene.me - 1]),
  );
}

/** @param {import("./session.js").Session} session @param {Scene} scene */
function cutShort(session, { past = 0, result }) {
  return session.entriesOf(past).some(({ voids }) => voids) || (result && !result.closed && past > result.passed);
}

/** @param {Scene} scene */
const beforeFirstCard = ({ checkWords, hand, piles, result }) => checkWords && hand <= 1 && !result && piles.every((pile) => pile.stock);
