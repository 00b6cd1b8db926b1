const { env } = process;
require("fs").cpSync(env.INPUT_PATH, `${env.TEST_STORE}/caches/${env.GITHUB_REF}/${env.INPUT_KEY}`);
