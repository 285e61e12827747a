import { fileURLToPath } from "node:url";

import { manual } from "./manual/plugin.ts";

export default {
  // The built page works from any folder of any server.
  base: "./",
  // A missing file is then a 404 in the preview, as it is on a real server.
  appType: "mpa",
  build: { chunkSizeWarningLimit: 3000 },
  plugins: [manual(fileURLToPath(new URL("../..", import.meta.url)))],
};
