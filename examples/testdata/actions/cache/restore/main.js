const fs = require("fs");
const { env } = process;
const entry = [env.GITHUB_REF, "refs/heads/main"].map((ref) => `${env.TEST_STORE}/caches/${ref}/${env.INPUT_KEY}`).find(fs.existsSync);
if (entry) {
  fs.cpSync(entry, env.INPUT_PATH);
  fs.appendFileSync(env.GITHUB_OUTPUT, "cache-hit=true\n");
}
