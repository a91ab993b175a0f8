/** What the service worker keeps. `version` changes with the content of any of it. */
declare const PRECACHE: { version: string; page: string; files: string[]; icon: string };
