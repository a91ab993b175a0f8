/** After a game against Master, the result card says how close it was and offers one next thing. */

import { find, findAll } from "../lib/dom.js";
import { request } from "../lib/http.js";
import { announce } from "../lib/notices.js";

/** @typedef {{label: string, url: string | null, rung: number | null}} NextStep */

const RETRY_MS = [1000, 3000, 10_000];
/** The code of the game that the card is about. */
let asked = "";

/**
 * @param {import("../rooms/session.js").RoomSession} session
 * @param {import("../rooms/session.js").Game} game a finished one
 */
export async function drawNextStep(session, game) {
  if (game.code === asked) return;
  asked = game.code;
  const { room, seats } = session.snapshot;
  const isMine = seats.some((seat) => seat.master) && session.mySeats.length === 1;
  const applies = isMine && game.winner !== null && (!session.plays(game.winner) || !!room.odds);
  // Their room is taken at once, so that nothing moves under a finger when the answer comes.
  const [form, words] = [find("#next-step"), find(".result__closeness")];
  form.hidden = words.hidden = !applies;
  find("#game").classList.toggle("room--next-step", applies);
  words.textContent = "";
  for (const control of findAll(".button", form)) control.hidden = true;
  if (!applies) return;
  const { data } = await request(form.dataset.url?.replace("CODE", game.code) ?? "", {
    retryDelay: ({ status }, retries) => (!status || status >= 500 ? RETRY_MS[retries] : undefined),
  });
  if (asked !== game.code) return;
  words.textContent = data?.says ?? "";
  announce(words.textContent ?? "");
  const { label = "", tactics = "" } = form.dataset;
  offer(form, data?.next ?? { label, url: tactics, rung: null });
}

/**
 * @param {HTMLElement} form
 * @param {NextStep} step
 */
function offer(form, { label, url, rung }) {
  const [link, button] = [find("a", form), find("button", form)];
  link.hidden = !url;
  button.hidden = !rung;
  (url ? link : button).textContent = label;
  if (url) link.setAttribute("href", url);
  else button.setAttribute("value", String(rung));
}
