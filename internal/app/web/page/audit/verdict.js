// A table's verdict, and the case against each cheat.
import { h } from "../dom.js";
import { prose } from "../prose.js";

/** A longer list of comings and goings starts folded, to keep the hands in sight. */
const longList = 8;

/** @param {Audited.Summary} summary */
export function verdictView({ verdict, lines, comings, warnings, scope, faults }) {
  const [first, ...rest] = lines.filter((line) => !faults.some((fault) => fault.text === line || fault.cards.includes(line)));
  return [
    warnings.length > 0 && h("section", { class: "warning panel", role: "alert" }, warnings.map((line) => h("p", {}, prose(line)))),
    h(
      "section",
      { class: `verdict panel ${verdict}` },
      h("h2", {}, prose(first)),
      faults.map(faultView),
      rest.map((line) => h("p", {}, prose(line))),
      h("details", {}, h("summary", {}, "What was and was not checked"), h("ul", {}, scope.map((line) => h("li", {}, prose(line))))),
    ),
    comings.length > 0 && comingsView(comings),
  ];
}

/** It stands apart from the verdict, since coming and going is held against nobody. @param {string[]} lines */
function comingsView([title, ...changes]) {
  return h("details", { class: "comings panel", open: changes.length <= longList }, h("summary", {}, prose(title)), h("ul", {}, changes.map((line) => h("li", {}, prose(line.trim())))));
}

/** @param {Audited.Fault} fault */
function faultView({ text, cards, rule, evidence }) {
  return h(
    "div",
    { class: "fault" },
    h("h3", {}, prose(text)),
    cards.map((line) => h("p", {}, prose(line))),
    h("p", {}, "Nobody can sign for another player, so anyone with the transcript can check the proof:"),
    h("ul", {}, evidence.map((exhibit) => h("li", {}, prose(exhibit.text), h("br"), h("code", { title: "SHA-256 of the message" }, exhibit.hash)))),
    h("small", {}, "The rule broken is ", h("code", {}, rule), "."),
  );
}
