export default {
  // The built page works from any folder of any server.
  base: "./",
  build: { chunkSizeWarningLimit: 3000 },
};
