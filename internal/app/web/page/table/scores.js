// The score sheet, and the final scores.
import { h } from "../dom.js";
import { figure } from "../prose.js";

/** @param {Control.Status} status */
export function scoreSheetView({ results, seats }) {
  if (results.length === 0) return null;
  /** @param {Control.HandResult} result @param {number} i */
  const row = ({ hand, lines, scores }, i) => {
    const before = results[i - 1]?.scores ?? [];
    const cells = scores.map((score, seat) => h("td", {}, figure(score), h("small", {}, change(score - (before[seat] ?? score)))));
    return h("tr", { "data-key": hand, title: lines.join("\n") }, h("th", { scope: "row" }, hand), cells);
  };
  const head = h("tr", {}, h("th", { scope: "col" }, "Hand"), seats.map((seat) => h("th", { scope: "col" }, h("bdi", {}, seat.name))));
  return h(
    "details",
    { class: "scores panel", open: true },
    h("summary", {}, "Score sheet"),
    h("div", { class: "ledger", tabindex: 0, role: "group", "aria-label": "Scores after each hand" }, h("table", {}, h("thead", {}, head), h("tbody", {}, results.map(row).reverse()))),
  );
}

/** @param {number} amount */
const change = (amount) => amount !== 0 && `${amount > 0 ? "+" : ""}${figure(amount)}`;

/** The best first. @param {Control.Status} status */
export function finalScoresView({ result, seats, board, me }) {
  const ranked = (result?.scores ?? []).map((score, i) => ({ score, name: seats[i].name })).sort((a, b) => (board?.lowestWins ? a.score - b.score : b.score - a.score));
  const wins = (/** @type {number} */ score) => score === ranked[0].score && score !== ranked.at(-1)?.score;
  const rows = ranked.map(({ name, score }) => h("tr", { class: wins(score) && "winner" }, h("th", { scope: "row" }, h("bdi", {}, name)), h("td", {}, figure(score))));
  const othersMayPlayOn = result?.left || (!result?.closed && result?.aborts.some(({ seat }) => seat === me));
  return rows.length > 0 && h("table", { class: "final" }, h("caption", {}, othersMayPlayOn ? "Scores when you left" : "Final scores"), h("tbody", {}, rows));
}
