/** The Watch page. */

import { keepPageLive } from "../lib/live-page.js";

keepPageLive("/ws/watch/");
