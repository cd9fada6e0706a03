// The page that `croupier audit --html` writes. Its parts are embedded in it, in base64.
import { HandBrowser } from "./audit/hands.js";
import { AuditRecord } from "./audit/record.js";
import { verdictView } from "./audit/verdict.js";
import { h } from "./dom.js";
import { mount } from "./patch.js";
import { rosterView } from "./roster.js";

const record = await AuditRecord.open(async (name) => {
  const text = document.getElementById(name)?.textContent ?? "";
  return new Blob([Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0))]);
});
const { summary } = record;

const redraw = mount(document.body, () => [
  h("header", {}, h("h1", {}, summary.game), h("p", {}, "Audit by Croupier")),
  h(
    "main",
    { class: "sheet" },
    verdictView(summary),
    browser.view(summary),
    h(
      "section",
      { class: "players panel" },
      h("h2", {}, "Players"),
      rosterView(summary.seats, summary.tableId),
      h("p", {}, "This page only reports an audit, and could have been edited. For proof, run ", h("code", {}, "croupier audit"), " on a transcript."),
    ),
  ),
]);
const browser = new HandBrowser(async () => record, redraw);

document.title = `${summary.game}: ${summary.verdict} · Croupier`;
redraw();
