// The host's buttons that end an evening without closing the party, and that undo a closing.

import { byId } from "../dom.js";
import { t } from "../text.js";
import { command } from "./commands.js";
import { confirmFirst } from "./dialogs.js";

/** @param {import("./state.js").State} state */
export function renderEvening({ party }) {
  byId("adjourn").hidden = Boolean(party.closed);
  byId("reopen").hidden = !party.closed;
}

byId("adjourn").onclick = () => confirmFirst(t("club.adjourn"), [t("club.adjournWhy")], () => command("adjourn"));
byId("reopen").onclick = () => command("reopen");
