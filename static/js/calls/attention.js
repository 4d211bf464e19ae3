// The ways to reach a guest who is not looking: sound, vibration, and the tab's title.

import { el, recall, setText } from "../dom.js";
import { t } from "../text.js";
import { play, unlockSound } from "../ui/sound.js";

/** A browser that allows sound without a tap has started it by then. */
const STARTING_MS = 500;

const isSilent = () => recall("silent") === "1";
const prompt = el("p", { id: "sound-prompt", className: "notice" });
prompt.setAttribute("role", "status");

/** Who expects a call: the lobby, or the calls from elsewhere. @type {Set<string>} */
const expecting = new Set();
/** @type {Promise<AudioContext | undefined> | undefined} */
let started;

function startSound() {
  return (started ??= new Promise((resolve) => {
    // On iOS any other type of session is muted by the ring switch.
    const { audioSession } = /** @type {{audioSession?: {type: string}}} */ (navigator);
    if (audioSession) audioSession.type = "playback";
    const audio = unlockSound();
    document.body.append(prompt);
    audio?.addEventListener("statechange", () => {
      resolve(audio);
      void renderPrompt();
    });
    setTimeout(resolve, audio?.state === "running" ? 0 : STARTING_MS, audio);
  }));
}

async function renderPrompt() {
  const audio = await started;
  const text = audio && audio.state !== "running" && expecting.size && !isSilent() ? t("calls.tapForSound") : "";
  setText(prompt, text);
}

/**
 * Gets sound ready while a call may come. Each new page starts with it locked, so this asks for the tap that unlocks it.
 * @param {string} who
 * @param {boolean} expected
 */
export function expectCall(who, expected) {
  if (expected) expecting.add(who);
  else expecting.delete(who);
  if (expected && !isSilent()) void startSound();
  void renderPrompt();
}

export async function ring() {
  if (isSilent()) return;
  await startSound();
  play("notice", true);
}

/** @type {Map<string, string>} */
const flags = new Map();
let flag = "";

/**
 * Puts words before the tab's title, which is all that shows of a hidden tab.
 * @param {string} who
 * @param {string} words none to take them away
 */
export function flagTitle(who, words) {
  flags.set(who, words);
  renderTitle();
}

function renderTitle() {
  const bare = document.title.startsWith(flag) ? document.title.slice(flag.length) : document.title;
  // A title is read back with its spaces collapsed.
  const words = [...flags.values()].find(Boolean)?.replace(/[ \t\n]+/g, " ");
  flag = words ? `● ${words} · ` : "";
  if (document.title !== flag + bare) document.title = flag + bare;
}

// A room's page writes its own title.
new MutationObserver(renderTitle).observe(/** @type {Node} */ (document.querySelector("title")), { childList: true });
