// A season's page: its dates, in the reader's time zone.

import { all } from "../dom.js";
import { formatMoment } from "../ui/local-time.js";

for (const time of all("time")) time.textContent = formatMoment(Date.parse(time.getAttribute("datetime") ?? ""));
