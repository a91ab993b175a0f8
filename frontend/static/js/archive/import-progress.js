/** Follows the import of a file until it is done. */

import { find, findAll } from "../lib/dom.js";
import { request } from "../lib/http.js";
import { announce } from "../lib/notices.js";
import { pause } from "../lib/time.js";

const POLL_MS = 1000;

while (!("finished" in find("#import-progress").dataset)) {
  await pause(POLL_MS);
  const { ok, text } = await request(location.href);
  const news = new DOMParser().parseFromString(text, "text/html").querySelector("#import-progress");
  if (news) find("#import-progress").replaceWith(news);
  else if (ok) location.reload();
}
for (const part of findAll("#import-progress [data-say]")) announce(part.textContent ?? "");
