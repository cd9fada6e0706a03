// Another player's request for this seat's consent.
import { face } from "../art/faces.js";
import { h } from "../dom.js";
import { prose } from "../prose.js";
import { closeWarning } from "./ending.js";
import { moveButton } from "./keys.js";

/** A player may not swap a request while it is being read. */
const swappedMs = 2000;

/** @param {import("./session.js").Session} session @param {Control.Status} status @param {Control.Question} question */
export function questionView(session, status, { index, text, cards, moves, newcomer }) {
  /** @param {string} key @param {string} label @param {string} kind @param {boolean} yes */
  const answer = (key, label, kind, yes) =>
    moveButton(key, { class: kind, "data-aim": `${label} ${index}`, "data-hold": session.questionSwapped && swappedMs, onclick: () => session.answer(index, yes) }, label);
  const closes = moves.some((move) => move.retire?.close);
  return h(
    "div",
    { class: "question", "data-key": `question ${index}` },
    h(
      "div",
      { class: "request", role: "alert" },
      h("h2", {}, "Do you agree?"),
      h("p", {}, prose(text)),
      newcomer?.checkWords && h("p", { class: "words" }, h("small", {}, "Check words: the newcomer should see the same"), newcomer.checkWords),
      h("small", {}, "Silence counts as no. ", closes && closeWarning(status)),
    ),
    h("div", { class: "row" }, cards.filter(({ card }) => card.name).slice(0, 8).map(({ card }) => face(card.name, session.tiles))),
    h("div", { class: "moves" }, answer("A", "Allow", "allow primary", true), answer("R", "Refuse", "refuse", false)),
  );
}
