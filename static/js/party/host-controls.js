// The first card of the host's page: what there is to do now.

import { byId, setText } from "../dom.js";
import { t } from "../text.js";
import { renderKeyed } from "../ui/keyed-list.js";
import { showInvitation } from "./address.js";
import { command } from "./commands.js";
import { confirmFirst } from "./dialogs.js";
import { button, nameNode } from "./elements.js";
import { currentMembers, nameOf, running } from "./state.js";

/** @import { State } from "./state.js" */

/** @type {Record<string, () => unknown>} */
const CONTROLS = {
  invite: () => showInvitation(t("partyhost.invitation")),
  hold: () => command("hold"),
  resume: () => command("hold", { on: false }),
  finish: () => confirmFirst(t("partyhost.do.finish"), [t("partyhost.finishWhy")], () => command("finish")),
  clear: () => command("clear"),
};

const CONTROLS_BY_STATE = { gathering: ["invite"], running: ["hold", "finish"], held: ["resume", "finish"], waiting: ["finish"], finished: ["clear"] };

/** @param {State} state */
export function showControls(state) {
  const { tournament, party } = state;
  const here = currentMembers(state).filter((member) => member.here).length;
  byId("controls").hidden = Boolean(party.closed);
  setText(byId("controls-heading"), tournament ? t("partyhost.tournament") : t("partyhost.here", { n: here }));
  setText(byId("controls-words"), t(tournament ? `partyhost.state.${tournament.state}` : "partyhost.gathering"));
  renderKeyed(byId("controls-actions"), CONTROLS_BY_STATE[tournament?.state ?? "gathering"].map((key) => ({ key })), ({ key }) =>
    Object.assign(button(t(`partyhost.do.${key}`), CONTROLS[key]), { id: key }));

  const absent = running(state)?.absent ?? [];
  byId("absent").hidden = !absent.length;
  setText(byId("absent-names"), ...absent.flatMap((id) => [", ", nameNode(nameOf(state, id))]).slice(1));
}
