// The audit of a table that has finished: the node's own, or one that it has stored.
import { post } from "../api.js";
import { h } from "../dom.js";
import { HandBrowser } from "./hands.js";
import { AuditRecord } from "./record.js";
import { verdictView } from "./verdict.js";

/** Has the node audit a table's transcript as it stands. @param {string} tableId */
export const openRecord = (tableId) => AuditRecord.open(async (name) => (await post(`/audit/${tableId}/${name}`)).blob());

export class FinishedAudit {
  /** @type {{summary: Audited.Summary, browser: HandBrowser} | undefined} */
  #loaded;
  #error = "";

  /** @param {string} tableId @param {() => void} redraw */
  constructor(tableId, redraw) {
    this.tableId = tableId;
    this.redraw = redraw;
    this.#load();
  }

  async #load() {
    this.#error = "";
    this.redraw();
    try {
      const record = await openRecord(this.tableId);
      this.#loaded = { summary: record.summary, browser: new HandBrowser(async () => record, this.redraw) };
    } catch (error) {
      this.#error = /** @type {Error} */ (error).message;
    }
    this.redraw();
  }

  /** Panels for a "sheet". */
  view() {
    if (this.#error) return h("p", { class: "error panel", role: "alert" }, this.#error, " ", h("button", { onclick: () => this.#load() }, "Try again"));
    if (!this.#loaded) return h("p", { class: "panel" }, "Checking the transcript…");
    const { summary, browser } = this.#loaded;
    return [verdictView(summary), browser.view(summary)];
  }
}
