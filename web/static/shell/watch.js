// The spectator's page: the playback, and the buttons, keys and links that work it.

/** @import { Asker, Overview, Source } from "./types.js" */
import { make, part, sleep, write } from "./dom.js";
import { Inspector } from "./inspector.js";
import { readLink, takeStart, writeLink } from "./link.js";
import { Playback } from "./playback.js";
import { Reviewer } from "./review.js";
import { Screen } from "./screen.js";
import { Tabs } from "./tabs.js";
import { SPECTATOR } from "./types.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];
const SKIP_SECONDS = 5;
const COPIED_MILLISECONDS = 1500;

/**
 * One row of the help: keys as KeyboardEvent names them, and an action given the index of the one pressed.
 * @typedef {{keys: string[], does: string, action: (index: number) => void}} Shortcut
 */

/** @type {Record<string, string>} */
const KEY_NAMES = { " ": "Space", ArrowLeft: "←", ArrowRight: "→", Escape: "Esc" };

/**
 * Shows an episode, and returns once its first frame is drawn.
 * @param {Overview} overview
 * @param {Source} source
 */
export async function watch(overview, source) {
  const screen = await Screen.open(overview, overview.names, (seat) =>
    look(seat === playback.observer ? SPECTATOR : seat),
  );
  const playback = new Playback(source, overview, screen);
  const tabs = new Tabs(() => playback.redraw());
  /** @type {Asker | undefined} */
  let asker;
  const askAgain = source.createAsker && ((/** @type {number} */ seat) => asker?.open(seat));
  const inspector = new Inspector(overview, source, (tick) => playback.stopAt(tick));
  const reviewer = new Reviewer(source, playback, tabs, askAgain);
  const look = (/** @type {number} */ observer) => {
    if (observer !== SPECTATOR) tabs.suggest("inspector");
    else if (tabs.current === "inspector") tabs.suggest(reviewer.review ? "review" : "events");
    playback.look(observer);
  };
  playback.onFrame = (frame) => {
    inspector.show(frame, playback.observer);
    const reviewed = reviewer.show();
    const given = !playback.playing && playback.overview.overlays?.find(({ tick }) => tick === frame.tick);
    const asked = asker?.show(frame);
    screen.showOrders(tabs.current === "ask" ? asked : given || reviewed);
  };
  playback.onPlayed = () => inspector.forget();
  playback.onVerified = async () => {
    reviewer.begin();
    asker = await source.createAsker?.({
      playback,
      screen,
      tabs,
      usualSeat: (last) => reviewer.usualSeat(last),
      needsMates: (seat, turn) =>
        Boolean(reviewer.review?.mistakes.find((mistake) => mistake.seat === seat && mistake.turn === turn)?.together),
    });
    tabs.offer(["ask"], Boolean(asker));
    followAskLink();
  };
  const followAskLink = () => {
    const { ask = SPECTATOR } = readLink();
    if (ask in overview.seats) asker?.open(ask);
  };

  showRunLink(overview);
  part("playback").hidden = false;
  wireButtons(playback);
  wireKeys([
    ...playbackShortcuts(playback, look),
    ...reviewShortcuts(playback, reviewer, inspector),
    ...(askAgain ? [{ keys: ["a"], does: "Ask again at this turn", action: () => asker && tabs.pick("ask") }] : []),
    ...screen.toggles.map(({ key, label, button }) => ({ keys: [key], does: label, action: () => button.click() })),
  ]);

  // A link opens paused, on the moment that it was made to show.
  const followLink = () => {
    const { tick, seat = SPECTATOR } = readLink();
    if (tick !== undefined) playback.stopAt(tick);
    if (seat !== playback.observer) look(seat);
    reviewer.followLink(seat);
    followAskLink();
  };
  addEventListener("hashchange", followLink);
  const joinsLive = !takeStart() && overview.result === null;
  playback.seek(joinsLive ? overview.ticks - SKIP_SECONDS * overview.ticksPerSecond : (overview.counted?.from ?? 0));
  followLink();
  await playback.start();
}

/** @param {Overview} overview */
function showRunLink({ run }) {
  if (!run) return;
  const original = run.original ? Object.assign(make("a", "", run.original), { href: run.originalPath }) : "another";
  const fork = run.fork === undefined ? [] : [`, played on from turn ${run.fork} of `, original];
  const link = Object.assign(make("a", "", `‹ Run ${run.run}`), { href: run.path });
  part("run-link").append(link, ` · episode ${run.episode}`, ...fork);
  part("run-link").hidden = false;
  document.title = `${run.episode} · ${document.title}`;
}

/** @param {Playback} playback */
function wireButtons(playback) {
  const speed = /** @type {HTMLSelectElement} */ (part("speed"));
  speed.append(...SPEEDS.map((times) => new Option(`${times}×`, String(times), false, times === playback.speed)));
  speed.onchange = () => (playback.speed = Number(speed.value));
  part("play").onclick = () => playback.setPlaying(!playback.playing);
  for (const button of playback.overview.turns ? [part("back"), part("forward")] : []) {
    button.title = button.ariaLabel = button.title.replace("tick", "turn");
  }
  part("back").onclick = () => playback.stopAt(playback.tick - 1);
  part("forward").onclick = () => playback.stopAt(playback.tick + 1);
  part("loop").onclick = () => playback.setLooping(!playback.looping);
  part("live").onclick = () => {
    playback.seek(playback.overview.ticks);
    playback.setPlaying(true);
  };
  part("share").onclick = () => share(writeLink(playback.tick, playback.observer, readLink().ask));
  part("help").onclick = () => /** @type {HTMLDialogElement} */ (part("shortcuts")).showModal();
}

/** @param {string} link */
async function share(link) {
  try {
    await navigator.clipboard.writeText(link);
  } catch {
    // Plain HTTP and most frames have no clipboard.
    prompt("A link to this moment:", link);
    return;
  }
  write(part("share"), "Copied");
  await sleep(COPIED_MILLISECONDS);
  write(part("share"), "Link");
}

/**
 * @param {Playback} playback
 * @param {(observer: number) => void} look
 * @returns {Shortcut[]}
 */
function playbackShortcuts(playback, look) {
  const { seats, ticksPerSecond, turns } = playback.overview;
  const click =
    (/** @type {string[]} */ ...ids) =>
    (/** @type {number} */ index) =>
      part(ids[index]).click();
  const skip = (/** @type {number} */ onward) =>
    playback.seek(playback.tick + (onward ? 1 : -1) * SKIP_SECONDS * ticksPerSecond);
  const toMark = (/** @type {number} */ onward) => {
    // While playing, "back" passes over the mark that was just reached.
    const before = playback.tick - (playback.playing ? ticksPerSecond : 0);
    const mark = onward
      ? playback.marks.find((event) => event.tick > playback.tick)
      : playback.marks.findLast((event) => event.tick < before);
    if (mark) playback.seek(mark.tick);
  };
  const changeSpeed = (/** @type {number} */ faster) => {
    playback.speed = SPEEDS[SPEEDS.indexOf(playback.speed) + (faster ? 1 : -1)] ?? playback.speed;
    /** @type {HTMLSelectElement} */ (part("speed")).value = String(playback.speed);
  };
  return [
    { keys: [" ", "k"], does: "Play or pause", action: click("play", "play") },
    {
      keys: ["ArrowLeft", "ArrowRight"],
      does: `One ${turns ? "turn" : "tick"} back, or on`,
      action: click("back", "forward"),
    },
    { keys: ["j", "l"], does: `${SKIP_SECONDS} seconds back, or on`, action: skip },
    { keys: ["[", "]"], does: "Previous or next event", action: toMark },
    { keys: ["Home", "End"], does: "Start or end", action: (end) => playback.seek(end ? Infinity : 0) },
    { keys: ["-", "+", "="], does: "Slower or faster", action: changeSpeed },
    {
      keys: seats.slice(0, 9).map((_, seat) => String(seat + 1)),
      does: "See as a seat",
      action: look,
    },
    { keys: ["0", "Escape"], does: "See everything", action: () => look(SPECTATOR) },
    { keys: ["r"], does: "Loop", action: click("loop") },
    { keys: ["w"], does: "Widen the panel", action: click("widen") },
    { keys: ["c"], does: "Copy a link to this tick and seat", action: click("share") },
    { keys: ["?"], does: "This list", action: click("help") },
  ];
}

/**
 * @param {Playback} playback
 * @param {Reviewer} reviewer
 * @param {Inspector} inspector
 * @returns {Shortcut[]}
 */
function reviewShortcuts(playback, reviewer, inspector) {
  const toTurn = (/** @type {number} */ onward) => {
    const turns = reviewer.review?.turns ?? inspector.decisionsOf(playback.observer);
    const now = playback.tick;
    const to = onward ? turns.find(({ tick }) => tick > now) : turns.findLast(({ tick }) => tick < now);
    if (to) playback.stopAt(to.tick);
    if (!turns.length) reviewer.request();
  };
  return [
    { keys: [",", "."], does: "Previous or next turn", action: toTurn },
    { keys: ["p", "n"], does: "Previous or next mistake", action: (onward) => reviewer.stepMistake(onward > 0) },
    { keys: ["v"], does: "Open the review", action: () => reviewer.request() },
    { keys: ["s"], does: "Review the next side", action: () => reviewer.nextSide() },
  ];
}

/**
 * Reports whether a key belongs to what has the focus: any key to a dialog, a text field or a form's control, and the
 * space bar to a section's heading or a form's button, which it presses.
 * @param {KeyboardEvent} event
 */
function isTaken({ key, target }) {
  const owners = `dialog, textarea, input:not(#scrubber), form select${key === " " ? ", summary, #ask button" : ""}`;
  return target instanceof Element && target.closest(owners) !== null;
}

/** @param {Shortcut[]} shortcuts */
function wireKeys(shortcuts) {
  for (const { keys, does } of shortcuts) {
    const caps = keys.flatMap((key) => [make("kbd", "chip", KEY_NAMES[key] ?? key), " "]);
    part("shortcut-rows").append(make("tr", "", make("td", "", ...caps), make("td", "", does)));
  }
  addEventListener("keydown", (event) => {
    const shortcut = shortcuts.find(({ keys }) => keys.includes(event.key));
    if (!shortcut || isTaken(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    shortcut.action(shortcut.keys.indexOf(event.key));
  });
}
