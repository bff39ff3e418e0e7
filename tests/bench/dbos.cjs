// Runs of three POSTs as DBOS workflows. Prints how many it made each second.
//
//     NODE_PATH=.../node_modules node dbos.cjs DATABASE_URL SERVICES_URL AT_ONCE SECONDS
// @ts-check
const http = require("node:http");
const { randomUUID } = require("node:crypto");
const { DBOS } = require("@dbos-inc/dbos-sdk");

const [database, services, atOnce, seconds] = process.argv.slice(2);
const WARM_UP_SECONDS = 2;
const agent = new http.Agent({ keepAlive: true });

/** @param {string} path @param {object} body @returns {Promise<{id: string}>} */
function post(path, body) {
  return new Promise((resolve, reject) => {
    const options = { method: "POST", agent, headers: { "Content-Type": "application/json" } };
    const request = http.request(services + path, options, (reply) => {
      let text = "";
      reply.on("data", (part) => (text += part));
      reply.on("end", () => resolve(JSON.parse(text)));
    });
    request.on("error", reject).end(JSON.stringify(body));
  });
}

/** @param {string} order @returns {Promise<string>} */
async function fulfil(order) {
  const stock = await DBOS.runStep(() => post("/reserve", { order }), { name: "reserve" });
  await DBOS.runStep(() => post("/charge", { order }), { name: "charge" });
  const parcel = await DBOS.runStep(() => post("/ship", { stock: stock.id }), { name: "ship" });
  return parcel.id;
}
const workflow = DBOS.registerWorkflow(fulfil);

/** @param {number} duration in seconds @returns {Promise<number>} runs each second */
async function measure(duration) {
  const start = performance.now();
  let runs = 0;
  const lane = async () => {
    while (performance.now() - start < 1000 * duration) {
      await workflow(randomUUID());
      runs++;
    }
  };
  await Promise.all(Array.from({ length: Number(atOnce) }, lane));
  return runs / ((performance.now() - start) / 1000);
}

async function main() {
  DBOS.setConfig({
    name: "bench",
    systemDatabaseUrl: database,
    logLevel: "error",
    runAdminServer: false,
  });
  await DBOS.launch();
  await measure(WARM_UP_SECONDS);
  console.log((await measure(Number(seconds))).toFixed(0));
  await DBOS.shutdown();
  agent.destroy();
}

main();
