/** Keeps the solver's report up to date without touching the form, and replays its line. */

import { find, findAll, html, pageData } from "../../lib/dom.js";
import { request } from "../../lib/http.js";
import { gettext } from "../../lib/i18n.js";
import { pause } from "../../lib/time.js";
import { Pitch } from "../pitch.js";
import { Replay } from "../replay.js";

const POLL_MS = 1000;

function showReplay() {
  const box = document.querySelector(".pz-panel__replay");
  if (!(box instanceof HTMLElement)) return;
  const { teams, film } = pageData("replay-data");
  const pitch = new Pitch(teams);
  find(".pz-board", box).append(pitch.element);
  /** @type {Replay["show"]} */
  const show = (scene, count) => {
    pitch.draw(scene);
    for (const [index, line] of findAll("li", box).entries()) {
      line.ariaCurrent = index + 1 === count ? "step" : null;
    }
  };
  const caption = find("[data-words]", box);
  new Replay(pitch, box, show, (words) => caption.replaceChildren(words)).open(film, false);
}

async function fetchProgress() {
  const { text } = await request(location.pathname);
  return new DOMParser().parseFromString(text, "text/html").querySelector("#progress");
}

const news = html("p", { class: "visually-hidden", "aria-live": "polite" });
const trouble = html(
  "p",
  { class: "pz-problem", role: "alert" },
  gettext("The server is not answering. Trying again…"),
);
document.querySelector("#progress")?.after(news);
showReplay();
while (document.querySelector("#progress[data-busy]")) {
  await pause(POLL_MS);
  const fresh = await fetchProgress();
  if (fresh) trouble.remove();
  else if (!trouble.isConnected) find("#progress").before(trouble);
  if (!fresh || fresh.getAttribute("data-busy") === find("#progress").dataset.busy) continue;
  find("#progress").replaceWith(fresh);
  news.textContent = fresh.querySelector(".pz-panel__verdict")?.textContent ?? "";
  showReplay();
}
