// The dialogs in which a host acts on one guest, or hands out a secret.

import { el, properName } from "../dom.js";
import { say, t } from "../text.js";
import { qrUrl } from "./address.js";
import { command } from "./commands.js";
import { closeIfDone, confirmFirst, renameForm, showDialog } from "./dialogs.js";
import { button } from "./elements.js";

/**
 * A button that gives a command and closes its dialog.
 * @param {(string | Node)[]} label
 * @param {string} type
 * @param {object} fields
 * @param {(asking: boolean) => void} [onAsking] hears when the command goes, and when its answer has come
 */
export function commandButton(label, type, fields, onAsking) {
  const node = button("", async () => {
    onAsking?.(true);
    await closeIfDone(command(type, fields));
    onAsking?.(false);
  });
  node.append(el("span", {}, ...label));
  return node;
}

/**
 * Asks for a secret, and shows its link for another device to scan.
 * @param {"code" | "key"} kind
 * @param {string | Node} title
 * @param {object} [fields]
 */
export async function showSecret(kind, title, fields) {
  const answer = await command(kind, fields);
  if (!answer) return;
  const { secret, url } = answer;
  showDialog(title,
    el("p", {}, t(`partyhost.${kind}How`)),
    el("img", { className: "qr", src: qrUrl({ kind, secret }), alt: t("party.qr") }),
    kind === "code" ? el("p", { className: "code" }, `${secret.slice(0, 3)} ${secret.slice(3)}`) : el("p", { className: "address" }, url));
}

/** @param {import("./state.js").Member} person */
export function managePerson({ id: member, name, bot, gone, resting, muted }) {
  const remove = () => confirmFirst(t("partyhost.remove"), say("partyhost.removeWhy", { name }), () => command("remove", { member }));
  const choices = [
    !bot && button(t("partyhost.code"), () => showSecret("code", properName(name), { member })),
    !gone && commandButton([t(resting ? "partyhost.unrest" : "partyhost.rest")], "rest", { member, on: !resting }),
    !gone && !bot && commandButton([t(muted ? "partyhost.unmute" : "partyhost.mute")], "mute", { member, on: !muted }),
    !gone && button(t("partyhost.remove"), remove, "danger"),
    renameForm(t("party.rename"), name, (name) => command("rename", { member, name })),
  ];
  showDialog(properName(name), ...choices.filter((choice) => choice !== false));
}
