// The bar under the table: whom it waits for, a request for consent, and this seat's moves.
import { face } from "../art/faces.js";
import { h } from "../dom.js";
import { prose } from "../prose.js";
import { keyed } from "./keys.js";
import { offerButtons } from "./offers.js";

/** @typedef {import("./session.js").Session} Session */

/** A click meant for the button that was here a moment ago must not count as consent. */
const consentDelayMs = 400;
let asked = { index: -1, at: 0 };

/** @param {Session} session @param {Control.Status} status @param {() => void} showAudit */
export function promptView(session, status, showAudit) {
  const { question, result, step } = status;
  const mine = session.waiting?.seats.includes(status.me);
  const next =
    step?.mine &&
    keyed("N", { class: "next primary", onclick: () => session.send("Next", { stepKey: step.key }) }, h("span", {}, "Next: ", h("bdi", {}, step.name)));
  const afterwards = h("button", { class: "see-audit primary", onclick: showAudit }, "See the audit");
  return h(
    "section",
    { class: `prompt ${result?.verdict ?? (question ? "asking" : mine ? "mine" : "")}`, "aria-label": "Your moves" },
    h("div", { class: "waiting", role: "status" }, result ? result.lines.map((line) => h("p", {}, line)) : h("p", {}, session.waiting?.text)),
    !result && h("p", { class: "latest", "aria-hidden": "true" }, prose(session.events.at(-1)?.entry?.text ?? "")),
    question && questionView(session, question),
    h(
      "div",
      { class: "moves" },
      result ? afterwards : !question && [offerButtons(session, status), next],
      session.pending && h("button", { class: "withdraw", onclick: () => session.pending?.abort() }, "Withdraw my move"),
    ),
    h("p", { class: "error", role: "alert" }, session.error),
  );
}

/** @param {Session} session @param {Control.Question} question */
function questionView(session, { index, text, cards }) {
  if (asked.index !== index) asked = { index, at: performance.now() };
  /** @param {boolean} yes */
  const answer = (yes) => performance.now() - asked.at > consentDelayMs && session.send("Answer", { index, yes });
  return h(
    "div",
    { class: "question", "data-key": `question ${index}` },
    h("div", { class: "request", role: "alert" }, h("h2", {}, "Do you agree?"), h("p", {}, prose(text)), h("small", {}, "Silence counts as no.")),
    h("div", { class: "row" }, cards.filter(({ card }) => card.name).slice(0, 8).map(({ card }) => face(card.name, session.tiles))),
    h(
      "div",
      { class: "moves" },
      keyed("A", { class: "allow primary", onclick: () => answer(true) }, "Allow"),
      keyed("R", { class: "refuse", onclick: () => answer(false) }, "Refuse"),
    ),
  );
}
