// The ways to stop playing, and all the words for what each one does.
import { h } from "../dom.js";
import { prose } from "../prose.js";
import { moveButton } from "./keys.js";

/** @typedef {import("./session.js").Session} Session */

/** @param {Control.Status} status */
function abortCost({ game, hand, passed }) {
  const voided = passed + 1 < hand ? `hands ${passed + 1} to ${hand} are void, since none of them has been audited` : `hand ${hand} is void`;
  return `${voided}, and ${game.method === "sealed" ? "hidden cards stay hidden" : "every card becomes public"}`;
}

/** @param {Control.Status} status */
const closeCost = ({ game }) => `A hand in play is not finished${game.method !== "sealed" || game.openAtClose ? ", and every card becomes public" : ""}.`;

/** What each answer to a request to close does. @param {Control.Status} status */
export function closeWarning(status) {
  const refusal = status.changeable ? "After a no, play goes on." : `If this player is leaving, a no aborts the table: ${abortCost(status)}.`;
  return `A yes ends the game for everyone. ${closeCost(status)} ${refusal}`;
}

/**
 * @typedef {object} Ending
 * @property {string} label
 * @property {string} confirm
 * @property {string} effect
 * @property {(session: Session, reason: string) => Promise<unknown>} send
 * @property {string} [underWay] what the bar says until the others have answered
 * @property {boolean} [final] whether the table ends whatever they answer
 */

/** @param {Control.Status} status @returns {Ending[]} */
function endings(status) {
  const asksToClose = `This asks the others to close the table for everyone, with a last audit. ${closeCost(status)}`;
  const again = {
    label: "New table",
    confirm: "Ask for a new table",
    effect: `This asks the others to close this table and sit down to a new one, where scores start afresh. ${closeCost(status)} If one of them refuses, play goes on.`,
    underWay: "You have asked for a new table.",
    send: (/** @type {Session} */ session) => session.send("Again", {}),
  };
  /** @param {string} effect @returns {Ending} */
  const abort = (effect) => ({ label: "Abort", confirm: "Abort now", effect, send: (session, reason) => session.send("Abort", { reason }) });
  if (!status.changeable) {
    return [
      {
        label: "Leave",
        confirm: "Ask to close the table",
        effect: `${asksToClose} You cannot take it back. If one of them refuses, is offline or stays silent, the table is aborted: ${abortCost(status)}.`,
        underWay: "You have asked to close the table. If that is refused, it is aborted.",
        final: true,
        send: (session) => session.send("Leave", {}),
      },
      again,
      abort(`Aborting stops the table at once, for everyone, and the record says that you did it: ${abortCost(status)}.`),
    ];
  }
  return [
    {
      label: "Leave",
      confirm: status.leaveVoids ? "Void the hand and leave" : "Leave the table",
      effect: `${status.leaveText} If the table does not answer, your node aborts.`,
      send: (session) => session.send("Leave", { voidHand: status.leaveVoids }),
    },
    {
      label: "Close the table",
      confirm: "Ask to close the table",
      effect: `${asksToClose} If one of them refuses, play goes on.`,
      underWay: "You have asked to close the table.",
      send: (session) => session.send("Close", {}),
    },
    again,
    abort(`Aborting takes you away at once and for good, and the record says that you did it. You forfeit any stake in this hand. The others may drop you and play on. If they do not, the table ends: ${abortCost(status)}.`),
  ];
}

/** @param {Control.Status} status */
function walkingAway({ game, changeable }) {
  const choices = game.clockMs > 0 ? `When your time runs out it makes the plainest move${changeable ? " and sits you out" : ""}` : "It makes none of your choices, so the others wait";
  return `If you close this page, your node keeps your seat. ${choices}. A request for your consent counts as refused.`;
}

/** The label of the ending that the player is reading about. */
let considered = "";
let underWay = "";

/** @param {Control.Status} status */
const memo = ({ tableId }) => `ending ${tableId}`;

/** What this player has asked for, in words. @param {Control.Status} status */
export const endingUnderWay = (status) => sessionStorage.getItem(memo(status)) ?? underWay;

/** @param {Session} session @param {Control.Status} status @param {(tab: string) => void} show */
export function endingView(session, status, show) {
  const all = endings(status);
  /** @param {string} label */
  const consider = (label) => {
    considered = label;
    session.changed();
  };
  /** @param {Ending} chosen */
  const end = async (chosen) => {
    const reason = /** @type {HTMLInputElement | null} */ (document.querySelector(".reason"))?.value ?? "";
    considered = "";
    show("Table");
    underWay = chosen.underWay ?? "";
    if (chosen.final) sessionStorage.setItem(memo(status), underWay); // it goes on through a reload
    await chosen.send(session, reason);
    underWay = "";
    session.changed();
  };
  const ending = all.find(({ label }) => label === considered);
  return h(
    "section",
    { class: "ending panel" },
    h("h2", {}, "Stop playing"),
    h("p", {}, walkingAway(status)),
    h("div", { class: "moves" }, all.map(({ label }) => h("button", { class: "option", "aria-pressed": String(label === considered), onclick: () => consider(label) }, label, "…"))),
    ending &&
      h(
        "div",
        { class: "confirm", role: "alert", "data-key": ending.label },
        h("p", {}, prose(ending.effect)),
        ending.label === "Abort" && h("label", {}, "Tell the others why ", h("input", { class: "reason", maxlength: 200, autocomplete: "off" })),
        h(
          "div",
          { class: "moves" },
          moveButton("", { class: "danger", "data-aim": ending.effect, onclick: () => end(ending) }, ending.confirm),
          h("button", { onclick: () => consider("") }, "Keep playing"),
        ),
      ),
  );
}
