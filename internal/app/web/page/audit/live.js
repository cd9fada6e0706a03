// The Audit tab: the table that this node is at, and those that it has finished since the page was opened.
import { post } from "../api.js";
import { h } from "../dom.js";
import { FinishedAudit } from "./finished.js";
import { RunningAudit } from "./running.js";

export class LiveAudit {
  error = "";
  /** @type {Map<string, {game: string, head: string, audit: FinishedAudit}>} */
  #finished = new Map();
  /** @type {{tableId: string, opened: number, audit: RunningAudit} | undefined} */
  #playing;

  /** @param {import("../table/session.js").Session} session @param {() => void} redraw */
  constructor(session, redraw) {
    this.session = session;
    this.redraw = redraw;
  }

  /** Audits a table as it finishes, before the node moves on to another. @param {Control.Status} status */
  follow({ tableId, game, head, result }) {
    if (!result) this.#finished.delete(tableId); // the player had left, and has come back
    else if (tableId && this.#finished.get(tableId)?.head !== head) this.#finished.set(tableId, { game: game.name, head, audit: new FinishedAudit(tableId, this.redraw) });
  }

  /** @param {Control.Status} status */
  view(status) {
    const earlier = [...this.#finished].filter(([tableId]) => tableId !== status.tableId).reverse();
    const fail = (/** @type {Error} */ error) => {
      this.error = error.message;
      this.redraw();
    };
    const save = () => {
      this.error = "";
      download(status).then(this.redraw, fail);
    };
    return h(
      "main",
      { class: "sheet", "data-key": "audit" },
      this.#finished.get(status.tableId)?.audit.view() ?? this.#playingView(status),
      h(
        "section",
        { class: "download panel" },
        h("p", {}, "Anyone can check the transcript with ", h("code", {}, "croupier audit FILE"), ". It gives away no card that is still hidden."),
        h("button", { disabled: !status.tableId, onclick: save }, "Download the transcript"),
        h("p", { class: "error", role: "alert" }, this.error),
      ),
      earlier.map(([tableId, { game, audit }]) =>
        h("details", { class: "earlier-table", "data-key": tableId }, h("summary", {}, `An earlier table: ${game}`), h("div", { class: "sheet" }, audit.view())),
      ),
    );
  }

  /** @param {Control.Status} status */
  #playingView(status) {
    // A hand that has passed changes only by being opened.
    const opened = this.session.events.findLast(({ entry }) => entry?.opens.length)?.entry?.index ?? this.#playing?.opened ?? 0;
    if (this.#playing?.tableId !== status.tableId || this.#playing.opened !== opened) {
      this.#playing = { tableId: status.tableId, opened, audit: new RunningAudit(status.tableId, this.redraw) };
    }
    return this.#playing.audit.view(this.session, status);
  }
}

/** @param {Control.Status} status */
async function download({ tableId, me }) {
  const href = URL.createObjectURL(await (await post("/transcript")).blob());
  h("a", { href, download: `${tableId.slice(0, 8)}-seat-${me}.transcript` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
