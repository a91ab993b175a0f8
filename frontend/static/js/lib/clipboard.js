import { html } from "./dom.js";
import { gettext } from "./i18n.js";
import { toast } from "./notices.js";

/**
 * Copy text and say so. Browsers keep `navigator.clipboard` from plain-HTTP pages on a home network.
 * @param {string} text
 */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    if (!copyBySelection(text)) return toast(gettext("This browser would not copy it."));
  }
  toast(gettext("Copied"));
}

/** @param {string} text */
function copyBySelection(text) {
  const focused = document.activeElement;
  const field = html("textarea", { class: "visually-hidden", readonly: "" }, text);
  (document.querySelector("dialog[open]") ?? document.body).append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return copied;
}
