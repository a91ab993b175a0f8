/** A tournament's own page. */

import "./following.js";
import { offerSharing } from "../rooms/invitation.js";

offerSharing();
