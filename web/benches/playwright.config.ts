import tests from "../playwright.config";

export default { ...tests, testDir: ".", timeout: 0, webServer: { ...tests.webServer, cwd: ".." } };
