// Coming and going while the game goes on: sitting out, inviting, dropping, and the clock.
import { call } from "../api.js";
import { classes, h } from "../dom.js";
import { prose } from "../prose.js";
import { moveButton } from "./keys.js";

/** @typedef {import("./session.js").Session} Session */

const urgentSeconds = 10;

/** @type {Control.InviteResponse & {tableId: string} | undefined} */
let invitation;

/** What stands in the way of play, and this player's way out of it. @param {Session} session @param {Control.Status} status */
export function obstacleView(session, status) {
  const { absence, drop, seats, me } = status;
  const next = seats[me - 1].nextAttendance;
  const lines = [drop?.text, absence].filter(Boolean);
  const sitIn = next !== "ATTENDANCE_PLAYING" && next !== "ATTENDANCE_LEFT" && absence;
  return (
    lines.length > 0 &&
    h(
      "div",
      { class: "obstacle" },
      h("div", { class: "request", role: "alert" }, lines.map((line) => h("p", {}, prose(String(line))))),
      h(
        "div",
        { class: "moves" },
        drop && dropButtons(session, status, drop),
        sitIn && moveButton("", { class: "sit-in primary", "data-aim": "sit in", onclick: () => session.send("SitIn", {}) }, "Sit in"),
      ),
    )
  );
}

/** A drop needs everyone to name the same seats, so the others' choices are offered too. @param {Session} session @param {Control.Status} status @param {Control.DropOffer} drop */
function dropButtons(session, { seats }, { suspects, asked }) {
  const choices = [suspects, ...seats.map((seat) => seat.drops)].filter((set) => set.length > 0 && set.every((seat) => suspects.includes(seat)));
  const distinct = new Map(choices.map((set) => [String(set), set]));
  distinct.delete(String(asked));
  /** @param {string} label @param {number[]} set */
  const button = (label, set) => moveButton("", { class: "drop", "data-key": `drop ${set}`, "data-aim": `drop ${set}`, onclick: () => session.send("Drop", { seats: set }) }, h("span", {}, prose(label)));
  return [[...distinct.values()].map((set) => button(`Drop ${set.map((seat) => seats[seat - 1].name).join(", ")}`, set)), asked.length > 0 && button("Wait instead", [])];
}

/** @param {Session} session @param {Control.Status} status */
export function seatingView(session, { changeable, seats, me, tableId }) {
  if (!changeable) return null;
  const fail = (/** @type {Error} */ error) => session.complain(error.message);
  /** @param {typeof invitation} value */
  const showInvitation = (value) => {
    invitation = value;
    session.complain("");
  };
  const invite = () => call("Invite", {}).then((response) => showInvitation({ ...response, tableId }), fail);
  const shown = invitation?.tableId === tableId && invitation;
  const stays = seats[me - 1].nextAttendance === "ATTENDANCE_PLAYING";
  return h(
    "section",
    { class: "seating", "aria-label": "Your seat" },
    h(
      "div",
      { class: "options" },
      moveButton("", { class: "sit-out option", "data-aim": "sit out", disabled: !stays, onclick: () => session.send("SitOut", {}) }, "Sit out next hand"),
      h("button", { class: "option", onclick: invite }, "Invite a player"),
    ),
    shown &&
      h(
        "div",
        { class: "invitation panel", role: "status" },
        h("p", {}, "Send this to the player, and to nobody else. They join with it while play goes on. If a newcomer is refused, invite again."),
        h("code", {}, shown.invite),
        h(
          "div",
          { class: "options" },
          h("button", { class: "option", onclick: () => navigator.clipboard.writeText(shown.invite).catch(fail) }, "Copy the invite"),
          moveButton("", { class: "option", "data-aim": "hide the invite", onclick: () => showInvitation(undefined) }, "Hide"),
        ),
      ),
  );
}

/** The time that a seat has left to decide. @param {Control.Status} status @param {number} seat */
export function clockView({ clock }, seat) {
  if (!clock?.seats.includes(seat)) return null;
  const seconds = Math.max(0, Math.ceil((Number(clock.deadlineMs) - Date.now()) / 1000));
  const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return h("span", { class: classes("clock", seconds <= urgentSeconds && "urgent"), role: "timer", "aria-label": "Time left" }, text);
}
