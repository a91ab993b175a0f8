/** The buttons that turn Web Push on and off. `data-push-when` lists the states that show a part. */

import { find, findAll } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { toast } from "../lib/notices.js";
import { readStored, writeStored } from "../lib/storage.js";
import { state, turnOff, turnOn } from "./subscription.js";

const NOT_NOW_MS = 7 * 86_400_000;
/** @type {HTMLDialogElement} */
const help = find("#push-help");
let isBusy = false;

function draw() {
  const now = state();
  const isPutOff = Date.now() - readStored("localStorage", "push-not-now") < NOT_NOW_MS;
  for (const part of findAll("[data-push-when]")) {
    const applies = part.dataset.pushWhen?.split(" ").includes(now);
    part.hidden = !applies || (isPutOff && "pushUnasked" in part.dataset);
  }
}

/** @type {Record<string, () => unknown>} */
const actions = {
  async on() {
    if (state() !== "off") return help.showModal();
    const failure = await turnOn(help.dataset.key ?? "");
    if (failure) toast(failure);
    else if (state() === "on") toast(gettext("Notifications are on."));
    else if (state() === "blocked") help.showModal();
  },
  async off() {
    await turnOff();
    toast(gettext("Notifications are off."));
  },
  "not-now": () => writeStored("localStorage", "push-not-now", Date.now()),
};

for (const button of findAll("[data-push]")) {
  button.addEventListener("click", async () => {
    if (isBusy) return;
    isBusy = true;
    button.ariaBusy = "true";
    try {
      await actions[button.dataset.push ?? ""]();
    } finally {
      isBusy = false;
      button.ariaBusy = null;
      draw();
    }
  });
}
document.addEventListener("wallpass:push", draw);
document.addEventListener("visibilitychange", draw);
draw();
