/** What the service worker keeps. `version` changes with the content of any of it. */
declare const KEPT: { version: string; page: string; files: string[] };
