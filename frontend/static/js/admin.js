/** What every page of the admin has. */

import { guardForms } from "./lib/forms.js";

// A list's actions may answer with a download, after which the page stays.
guardForms(undefined, "form:not(#changelist-form)");
