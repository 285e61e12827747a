// One process for all the cases, so that the browser starts once.

import "./scene.cases.js";
import "./character.cases.js";
import "./viewer.cases.js";
import "./editor.cases.js";
import "./editor-server.cases.js";
