// The page that a node serves: its table, its audit and its rules.
import { LiveAudit } from "./audit/live.js";
import { h } from "./dom.js";
import { mount } from "./patch.js";
import { Start } from "./start/start.js";
import { aboutView } from "./table/about.js";
import { seatingView } from "./table/attendance.js";
import { announceTurn } from "./table/attention.js";
import { feltView } from "./table/felt.js";
import { freeMovesView } from "./table/freemoves.js";
import { historyView } from "./table/history.js";
import { routeKey } from "./table/keys.js";
import { sceneOf } from "./table/lasthand.js";
import { promptView } from "./table/prompt.js";
import { scoreSheetView } from "./table/scores.js";
import { Session } from "./table/session.js";
import { standingView } from "./table/standing.js";

const notices = {
  connecting: "Waiting for the table to start…",
  down: "Your node is not answering. If it has stopped, run croupier run --web and open its new link.",
  refused: "This link is incomplete or out of date. Open the one that croupier printed.",
  up: "",
};
const gone = "Your node has quit. To see this table’s audit again, run croupier audit --html PAGE on its transcript.";

const redraw = mount(document.body, view);
const session = new Session(changed);
const audit = new LiveAudit(session, redraw);
const start = new Start(changed);
let tab = sessionStorage.getItem("tab") ?? "Table";
/** @type {Control.Status | undefined} */
let known;

function changed() {
  const { status } = session;
  // A new table, a verdict and a return are shown to everyone, wherever they are.
  if (known && status && (status.tableId !== known.tableId || Boolean(status.result) !== Boolean(known.result))) show("Table");
  if (status) audit.follow(status);
  known = status;
  announceTurn(session);
  redraw();
}

/** @param {string} name */
function show(name) {
  sessionStorage.setItem("tab", (tab = name));
  session.error = "";
  audit.error = "";
  redraw();
}

function view() {
  const { status } = session;
  if (!status) return [start.active && h("header", {}, h("h1", {}, "Croupier")), noticeView(), start.active && start.view()];
  /** @type {Record<string, () => import("./dom.js").Child>} */
  const tabs = { Table: () => tableView(status), Audit: () => audit.view(status), Rules: () => aboutView(session, status, show) };
  if (start.active && status.result) tabs.Tables = () => start.view();
  if (!(tab in tabs)) tab = "Table";
  return [headerView(status, Object.keys(tabs)), noticeView(), tabs[tab]()];
}

function noticeView() {
  const { status, link } = session;
  /** @param {string} text @param {string} name @param {string} label */
  const pointer = (text, name, label) => tab !== name && [text, " ", h("button", { onclick: () => show(name) }, label)];
  const notice =
    (link === "down" && status?.result && gone) ||
    (!(link === "connecting" && start.active) && notices[link]) ||
    (status?.result && (start.gathering ? pointer("A new table is being set up.", "Tables", "Go to it") : tab !== "Tables" && start.problem)) ||
    (status?.question && pointer("A player is asking for your consent.", "Table", "Go to the table")) ||
    (status?.drop && pointer("The table may go on without a player.", "Table", "Go to the table"));
  return h("p", { class: "notice", role: "alert" }, notice);
}

/** @param {Control.Status} status @param {string[]} tabs */
function headerView({ game, hand, phase, state, step }, tabs) {
  const progress = {
    STATE_UNSPECIFIED: "",
    STATE_SEATING: "Sitting down",
    STATE_PLAYING: `Hand ${hand}${game.hands ? ` of ${game.hands}` : ""}${phase ? ` · ${step?.name === phase ? "next: " : ""}${phase}` : ""}`,
    STATE_CLOSING: "Last audit",
    STATE_FINISHED: "Finished",
  };
  const buttons = tabs.map((name) =>
    h("button", { "data-key": name, class: name === "Table" && session.due && "due", "aria-current": name === tab && "page", onclick: () => show(name) }, name),
  );
  return h("header", {}, h("h1", {}, game.name), h("p", {}, progress[state]), h("nav", {}, buttons));
}

/** @param {Control.Status} status */
function tableView(status) {
  const playing = status.state === "STATE_PLAYING";
  return h(
    "main",
    { class: "play", "data-key": "table", inert: session.link !== "up" && !status.result },
    feltView(session, sceneOf(session, status)),
    promptView(session, status, show),
    h(
      "div",
      { class: "side" },
      playing && standingView(session, status),
      scoreSheetView(status),
      historyView(session, status),
      playing && [freeMovesView(session, status), seatingView(session, status)],
    ),
  );
}

document.addEventListener("keydown", routeKey);
addEventListener("hashchange", () => location.reload());
setInterval(() => session.status?.clock && redraw(), 500);
redraw();
session.follow();
