// The server draws the path. This draws it again if the browser has notes that it lacked, or comes back to an old copy.

import { byId, recall, remember } from "../dom.js";
import { syncProgress } from "./progress.js";

async function refresh() {
  const page = byId("path");
  const progress = await syncProgress();
  if (progress && progress.stamp !== page.dataset.stamp) location.reload();
  else page.dataset.current = "";
}

/** @type {HTMLFormElement} */ (byId("ladder")).addEventListener("formdata", ({ formData }) => {
  formData.set("name", recall("name"));
  remember("level", String(formData.get("level")));
});
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
void refresh();
