/** Tells the server the reader's time zone, so that the daily puzzle turns at their midnight. */

const SECONDS_KEPT = 400 * 24 * 60 * 60;

export function reportZone() {
  const zone = new Intl.DateTimeFormat().resolvedOptions().timeZone;
  const entry = `wallpass_zone=${zone}`;
  const isStored = () => document.cookie.split("; ").includes(entry);
  const wasStored = isStored();
  const secure = location.protocol === "https:" ? "; Secure" : "";
  // biome-ignore lint/suspicious/noDocumentCookie: cookieStore is missing from plain-HTTP pages.
  document.cookie = `${entry}; Path=/; Max-Age=${SECONDS_KEPT}; SameSite=Lax${secure}`;
  // A page that depends on the date names the zone that it was drawn for.
  const drawnFor = document.querySelector("[data-zone]")?.getAttribute("data-zone");
  if (drawnFor && drawnFor !== zone && !wasStored && isStored()) location.reload();
}
