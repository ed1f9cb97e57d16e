const register = require.resolve("./scripts/register");
require(register);
const { profile } = require("./src/cucumber/profile");

module.exports = { default: profile({ site: `${__dirname}/features/site` }, { requireModule: [register] }) };
