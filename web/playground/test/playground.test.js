// One file, so that the page is built and the browser started once.

import "./rates.cases.js";
import "./fight.cases.js";
import "./controls.cases.js";
import "./files.cases.js";
import "./casting.cases.js";
import "./layout.cases.js";
import "./manual.cases.js";
