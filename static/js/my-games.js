// The lists of a guest's games: their dates, and the switch for notifications.

import { all } from "./dom.js";
import { withCurrentLists } from "./ui/current-lists.js";
import { formatMoment } from "./ui/local-time.js";

withCurrentLists(() => {
  for (const time of all(".when time")) time.textContent = formatMoment(Date.parse(time.getAttribute("datetime") ?? ""));

  const place = document.getElementById("notices");
  if (place && isSecureContext) import("./push/switch.js").then(({ offerNotices }) => offerNotices(place)).catch(() => undefined);
});
