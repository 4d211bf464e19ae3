// The host's buttons that end an evening without closing the party, and that undo a closing.

import { byId } from "../dom.js";
import { url } from "../link.js";
import { t } from "../text.js";
import { command } from "./commands.js";
import { partyId } from "./connection.js";
import { confirmFirst } from "./dialogs.js";

/** @param {import("./state.js").State} state */
export function renderEvening({ party }) {
  byId("adjourn").hidden = Boolean(party.closed);
  byId("reopen").hidden = !party.closed;
}

/** An evening ends on the table that it has added to. */
async function adjourn() {
  const answer = await command("adjourn");
  if (answer) location.assign(url("p", partyId, "season"));
  return answer;
}

byId("adjourn").onclick = () => confirmFirst(t("club.adjourn"), [t("club.adjournWhy")], adjourn);
byId("reopen").onclick = () => command("reopen");
