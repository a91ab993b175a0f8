/** Sends each form once, and knows whether the page is waiting for the answer to one. */

import { pause } from "./time.js";

/** @typedef {{form: HTMLFormElement, button: HTMLElement | null, timer: number}} Sending */

const RESEND_MS = 15_000;
// Longer than a proxy waits for the site. Not every browser tells a page that it was stopped.
const LONGEST_ANSWER_MS = 120_000;
// A link may be a download, which leaves the page where it is and says nothing.
const LINK_MS = 5000;

/** @type {Sending | null} */
let sending = null;
let leavingUntil = 0;

/**
 * @param {() => void} [onSlow] called when a form has waited so long that it may be sent again
 * @param {string} [selector] the forms to guard
 */
export function guardForms(onSlow = () => {}, selector = "form") {
  addEventListener("submit", (event) => {
    const { target: form, submitter: button } = event;
    if (event.defaultPrevented || !(form instanceof HTMLFormElement)) return;
    const method = button?.getAttribute("formmethod") ?? form.method;
    if (method !== "post" || !form.matches(selector)) return;
    if (form === sending?.form) return event.preventDefault();
    release();
    const timer = setTimeout(() => {
      release();
      onSlow();
    }, RESEND_MS);
    sending = { form, button, timer };
    leavingUntil = Date.now() + LONGEST_ANSWER_MS;
    // Not `disabled`, which would lose the focus and keep the button's value out of the form.
    button?.setAttribute("aria-busy", "true");
  });
  addEventListener("beforeunload", () => {
    leavingUntil = Math.max(leavingUntil, Date.now() + LINK_MS);
  });
  addEventListener("pageshow", ({ persisted }) => persisted && stay());
  const { navigation } = /** @type {{navigation?: EventTarget}} */ (globalThis);
  navigation?.addEventListener("navigate", (event) => {
    const { formData, signal } =
      /** @type {Event & {formData?: FormData, signal?: AbortSignal}} */ (event);
    const mine = sending;
    if (formData) signal?.addEventListener("abort", () => (!sending || sending === mine) && stay());
  });
}

/** Reloading at once could cancel the very request that made it necessary, such as a sign-out. */
export async function reloadUnlessLeaving() {
  do await pause(500);
  while (Date.now() < leavingUntil);
  location.reload();
}

function stay() {
  leavingUntil = 0;
  release();
}

function release() {
  clearTimeout(sending?.timer);
  sending?.button?.removeAttribute("aria-busy");
  sending = null;
}
