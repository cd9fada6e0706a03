// The table itself: the other seats in playing order, the shared piles, and this seat.
import { h } from "../dom.js";
import { pileView } from "./piles.js";

/** @typedef {import("./session.js").Session} Session */

/** @param {Session} session @param {Control.Status} status */
export function feltView(session, status) {
  const others = [...status.seats.slice(status.me), ...status.seats.slice(0, status.me - 1)];
  const shared = status.piles.filter((pile) => pile.zone.owner === 0).sort((a, b) => Number(b.stock) - Number(a.stock));
  return h(
    "section",
    { class: `felt ${session.tiles ? "tiles" : ""}`, "aria-label": "Table" },
    h("div", { class: "others" }, others.map((seat) => seatView(session, status, seat))),
    h("div", { class: "centre" }, shared.map((pile) => pileView(session, status, pile)), shared.length === 0 && emptyTable(status)),
    seatView(session, status, status.seats[status.me - 1]),
  );
}

/** @param {Control.Status} status */
function emptyTable({ state, checkWords, game }) {
  if (state !== "STATE_SEATING" || !checkWords) return h("p", { class: "emblem" }, game.name);
  return h("p", { class: "words" }, h("small", {}, "Check words"), checkWords);
}

/** @param {Session} session @param {Control.Status} status @param {Control.Seat} seat */
function seatView(session, status, seat) {
  const mine = seat.number === status.me;
  const awaited = session.waiting?.seats.includes(seat.number);
  const away = !seat.connected && !status.result;
  const isHand = (/** @type {Control.Pile} */ pile) => Number(pile.zone.name === "hand");
  // This seat's hand is nearest to it, and so is everyone else's.
  const piles = status.piles.filter((pile) => pile.zone.owner === seat.number).sort((a, b) => (isHand(a) - isHand(b)) * (mine ? 1 : -1));
  /** @param {string} kind @param {string} text */
  const tag = (kind, text = kind) => h("span", { class: `tag ${kind}` }, text);

  return h(
    "section",
    { class: `seat ${mine ? "me" : ""} ${awaited ? "awaited" : ""} ${seat.folded ? "folded" : ""}`, "data-key": seat.number },
    h(
      "h2",
      { class: "plate" },
      !status.result && h("span", { class: `lamp ${away ? "off" : ""}`, role: "img", "aria-label": away ? "not connected" : "connected" }),
      h("bdi", {}, seat.name),
      mine && tag("you"),
      status.dealer === seat.number && tag("dealer"),
      seat.folded && tag("folded"),
      away ? tag("away", "offline") : awaited ? tag("due", seat.turn ? "to move" : "awaited") : status.step?.ready.includes(seat.number) && tag("ready"),
    ),
    away && seat.problem && h("p", { class: "problem" }, seat.problem),
    h("div", { class: "zones" }, piles.map((pile) => pileView(session, status, pile))),
  );
}
