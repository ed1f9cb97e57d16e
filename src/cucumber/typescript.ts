// Compiles a team's own TypeScript, as CommonJS or as ES modules. Only a run that has some loads this file.
require("tsx");
