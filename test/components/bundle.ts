import { buildSync } from "esbuild";
import { html } from "../support/server";

/** Routes for a page that runs a module with imports from npm. */
export function bundledPage(name, body, source) {
  const { outputFiles } = buildSync({
    stdin: { contents: source, loader: "jsx", resolveDir: __dirname },
    bundle: true,
    minify: true,
    write: false,
    jsx: "automatic",
    define: { "process.env.NODE_ENV": '"production"' },
    loader: { ".css": "text" },
  });
  return {
    [`/${name}`]: html(name, `${body}<script src="/${name}.js"></script>`),
    [`/${name}.js`]: (_, response) =>
      response.writeHead(200, { "content-type": "text/javascript; charset=utf-8" }).end(outputFiles[0].text),
  };
}
