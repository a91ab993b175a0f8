import { pageData } from "../lib/dom.js";
import { Screen } from "./screen.js";

new Screen(pageData("analysis-start")).start();
