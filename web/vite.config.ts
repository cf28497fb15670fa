import { defineConfig } from "vite";

const site = defineConfig({
  base: "./",
  build: { modulePreload: false, chunkSizeWarningLimit: 800 },
});

// One script with all that it needs, which the site copies into each post.
const post = defineConfig({
  build: {
    emptyOutDir: false,
    lib: { entry: "src/post/main.tsx", formats: ["iife"], name: "post", fileName: () => "post.js" },
  },
});

export default defineConfig(({ mode }) => (mode === "post" ? post : site));
