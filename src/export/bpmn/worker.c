#include "export/bpmn/worker.h"

#include "base/json.h"
#include "export/wire.h"

// clang-format off
static const char HEAD[] =
    "// Runs process.bpmn on npm's bpmn-engine. The calls are made by wscrun --gateway.\n"
    "//\n"
    "//   node run.cjs '{\"input\": \"value\"}'     prints the result as a line of JSON\n"
    "//\n"
    "// In a program of your own, pass `options` to the Engine and execute it with the variable\n"
    "// `inputs`: an object, or JSON text to keep long numbers whole. The result is the output.\n"
    "'use strict';\n";

static const char GATEWAY[] =
    "const TRIES = 8;\n"
    "\n"
    "// The gateway answers a repeated request from its journal, so any may be sent again.\n"
    "async function ask(variables, request) {\n"
    "  const { fit, run, steps, inputs = {} } = variables;\n"
    "  const fields = JSON.stringify({ ...request, fit, run, steps }).slice(0, -1);\n"
    "  const given = typeof inputs === 'string' ? inputs : JSON.stringify(inputs);\n"
    "  const body = `${fields},\"inputs\":${given}}`;\n"
    "  const headers = { 'content-type': 'application/json' };\n"
    "  if (process.env.WSC_TOKEN) headers.authorization = `Bearer ${process.env.WSC_TOKEN}`;\n"
    "  for (let tries = 1; ; tries++) {\n"
    "    const { status, text } = await fetch(GATEWAY, { method: 'POST', headers, body })\n"
    "      .then(async (reply) => ({ status: reply.status, text: await reply.text() }))\n"
    "      .catch((error) => ({ status: 503, text: (error.cause ?? error).message }));\n"
    "    if (status === 200) return text;\n"
    "    if (status < 500 || tries === TRIES) throw new Error(`the gateway failed: ${text.trim()}`);\n"
    "    await new Promise((resolve) => setTimeout(resolve, 100 * 2 ** tries));\n"
    "  }\n"
    "}\n"
    "\n"
    "async function advance({ variables, output }, request) {\n"
    "  const reply = JSON.parse(await ask(variables, request));\n"
    "  if (reply.status) output.status = reply.status;\n"
    "  if (reply.outcome === REFUSED) throw new Error(reply.problem);\n"
    "  Object.assign(variables, { run: reply.run, steps: reply.steps, outcome: reply.outcome });\n"
    "  Object.assign(output, { id: reply.run, steps: reply.steps });\n"
    "}\n";

static const char SERVICES[] =
    "\n"
    "const task = (work) => (scope, done) => work(scope.environment).then(() => done(), done);\n"
    "\n"
    "async function finish({ variables, output }) {\n"
    "  const reply = await ask(variables, { action: 'end' });\n"
    "  output.outputText = reply.trim().slice('{\"output\":'.length, -1);\n"
    "  output.output = JSON.parse(output.outputText);\n"
    "}\n"
    "\n"
    "// Until the end, the status is the one that would stand if the process were cut off there.\n"
    "const call = (service, hasEffects) => task(async (environment) => {\n"
    "  const isOver = ++environment.variables.calls > MOST_CALLS;\n"
    "  if (hasEffects || isOver) environment.output.status = 'in_doubt';\n"
    "  await advance(environment, { action: 'call', service: isOver ? WAY_OUT : service });\n"
    "  if (!isOver) return;\n"
    "  await finish(environment);\n"
    "  throw new Error(`the gateway has ended the run, after ${MOST_CALLS} calls`);\n"
    "});\n"
    "\n"
    "const end = (status) => task(async (environment) => {\n"
    "  if (status) environment.output.status = status;\n"
    "  await finish(environment);\n"
    "});\n"
    "\n"
    "const services = {\n"
    "  begin: (fit, status) => task(async (environment) => {\n"
    "    Object.assign(environment.variables, { fit, calls: 0 });\n"
    "    environment.output.status = status;\n"
    "    await advance(environment, { action: 'begin' });\n"
    "  }),\n"
    "  call: (service) => call(service, false),\n"
    "  callWithEffects: (service) => call(service, true),\n"
    "  end,\n"
    "  endAgain: end(),\n"
    "};\n"
    "\n"
    "// The engine would walk every path that was not taken, for the sake of parallel joins. This\n"
    "// process has none, and may have billions of paths.\n"
    "function SequenceFlow(...args) {\n"
    "  const { SequenceFlow: Flow } = require(require.resolve('bpmn-elements', { paths: [ENGINE] }));\n"
    "  return Object.assign(new Flow(...args), { discard() {} });\n"
    "}\n"
    "\n"
    "const options = {\n"
    "  source: require('node:fs').readFileSync(`${__dirname}/process.bpmn`, 'utf8'),\n"
    "  elements: { SequenceFlow },\n"
    "  services,\n"
    "};\n"
    "module.exports = { options };\n";

static const char MAIN[] =
    "\n"
    "async function main(inputs = '{}') {\n"
    "  const engine = new (require(ENGINE).Engine)(options);\n"
    "  let result = {};\n"
    "  const listener = new (require('node:events'))();\n"
    "  listener.once('process.start', (api) => { result = api.environment.output; });\n"
    "  const error = await new Promise((resolve) => {\n"
    "    engine.execute({ listener, variables: { inputs } }, resolve).catch(resolve);\n"
    "  });\n"
    "  const { id = null, status = 'invalid', steps = '', outputText = '{}' } = result;\n"
    "  const line = JSON.stringify({ id, status, steps, error: error?.message });\n"
    "  console.log(`${line.slice(0, -1)},\"output\":${outputText}}`);\n"
    "  process.exitCode = { goal: 0, gave_up: 1, invalid: 2, in_doubt: 3 }[status];\n"
    "}\n"
    "\n"
    "if (require.main === module) main(process.argv[2]);\n";
// clang-format on

void wsc_bpmn_write_worker(GString *out, const char *gateway, int call_limit) {
    g_string_append(out, HEAD);
    g_string_append(out, "const GATEWAY = process.env.WSC_GATEWAY || ");
    wsc_json_append_string(out, gateway);
    g_string_append(out, ";\nconst ENGINE = require.resolve('bpmn-engine');\n"
                         "const REFUSED = '" WSC_REFUSED "';\n"
                         "const WAY_OUT = '" WSC_WAY_OUT "';\n");
    if (call_limit == WSC_UNLIMITED)
        g_string_append(out, "const MOST_CALLS = Infinity;\n");
    else
        g_string_append_printf(out, "const MOST_CALLS = %d;\n", call_limit);
    g_string_append(g_string_append(g_string_append(out, GATEWAY), SERVICES), MAIN);
}
