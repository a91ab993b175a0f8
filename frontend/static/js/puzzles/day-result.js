/** The page of a day's results. */

import { find } from "../lib/dom.js";
import { countDown, share } from "./daily.js";

const clock = find("[data-countdown]");
countDown(clock, clock.dataset.countdown ?? "");
const button = find("[data-share]");
button.addEventListener("click", () => share(button.dataset.share ?? ""));
