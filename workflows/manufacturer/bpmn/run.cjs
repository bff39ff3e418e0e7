// Runs process.bpmn on npm's bpmn-engine. The calls are made by wscrun --gateway.
//
//   node run.cjs '{"input": "value"}'     prints the result as a line of JSON
//
// In a program of your own, pass `options` to the Engine and execute it with the variable
// `inputs`: an object, or JSON text to keep long numbers whole. The result is the output.
'use strict';
const GATEWAY = process.env.WSC_GATEWAY || "http://127.0.0.1:8400/";
const ENGINE = require.resolve('bpmn-engine');
const REFUSED = 'request-refused';
const WAY_OUT = 'way-out';
const MOST_CALLS = 1000;
const TRIES = 8;

// The gateway answers a repeated request from its journal, so any may be sent again.
async function ask(variables, request) {
  const { fit, run, steps, inputs = {} } = variables;
  const fields = JSON.stringify({ ...request, fit, run, steps }).slice(0, -1);
  const given = typeof inputs === 'string' ? inputs : JSON.stringify(inputs);
  const body = `${fields},"inputs":${given}}`;
  const headers = { 'content-type': 'application/json' };
  if (process.env.WSC_TOKEN) headers.authorization = `Bearer ${process.env.WSC_TOKEN}`;
  for (let tries = 1; ; tries++) {
    const { status, text } = await fetch(GATEWAY, { method: 'POST', headers, body })
      .then(async (reply) => ({ status: reply.status, text: await reply.text() }))
      .catch((error) => ({ status: 503, text: (error.cause ?? error).message }));
    if (status === 200) return text;
    if (status < 500 || tries === TRIES) throw new Error(`the gateway failed: ${text.trim()}`);
    await new Promise((resolve) => setTimeout(resolve, 100 * 2 ** tries));
  }
}

async function advance({ variables, output }, request) {
  const reply = JSON.parse(await ask(variables, request));
  if (reply.status) output.status = reply.status;
  if (reply.outcome === REFUSED) throw new Error(reply.problem);
  Object.assign(variables, { run: reply.run, steps: reply.steps, outcome: reply.outcome });
  Object.assign(output, { id: reply.run, steps: reply.steps });
}

const task = (work) => (scope, done) => work(scope.environment).then(() => done(), done);

async function finish({ variables, output }) {
  const reply = await ask(variables, { action: 'end' });
  output.outputText = reply.trim().slice('{"output":'.length, -1);
  output.output = JSON.parse(output.outputText);
}

// Until the end, the status is the one that would stand if the process were cut off there.
const call = (service, hasEffects) => task(async (environment) => {
  const isOver = ++environment.variables.calls > MOST_CALLS;
  if (hasEffects || isOver) environment.output.status = 'in_doubt';
  await advance(environment, { action: 'call', service: isOver ? WAY_OUT : service });
  if (!isOver) return;
  await finish(environment);
  throw new Error(`the gateway has ended the run, after ${MOST_CALLS} calls`);
});

const end = (status) => task(async (environment) => {
  if (status) environment.output.status = status;
  await finish(environment);
});

const services = {
  begin: (fit, status) => task(async (environment) => {
    Object.assign(environment.variables, { fit, calls: 0 });
    environment.output.status = status;
    await advance(environment, { action: 'begin' });
  }),
  call: (service) => call(service, false),
  callWithEffects: (service) => call(service, true),
  end,
  endAgain: end(),
};

// The engine would walk every path that was not taken, for the sake of parallel joins. This
// process has none, and may have billions of paths.
function SequenceFlow(...args) {
  const { SequenceFlow: Flow } = require(require.resolve('bpmn-elements', { paths: [ENGINE] }));
  return Object.assign(new Flow(...args), { discard() {} });
}

const options = {
  source: require('node:fs').readFileSync(`${__dirname}/process.bpmn`, 'utf8'),
  elements: { SequenceFlow },
  services,
};
module.exports = { options };

async function main(inputs = '{}') {
  const engine = new (require(ENGINE).Engine)(options);
  let result = {};
  const listener = new (require('node:events'))();
  listener.once('process.start', (api) => { result = api.environment.output; });
  const error = await new Promise((resolve) => {
    engine.execute({ listener, variables: { inputs } }, resolve).catch(resolve);
  });
  const { id = null, status = 'invalid', steps = '', outputText = '{}' } = result;
  const line = JSON.stringify({ id, status, steps, error: error?.message });
  console.log(`${line.slice(0, -1)},"output":${outputText}}`);
  process.exitCode = { goal: 0, gave_up: 1, invalid: 2, in_doubt: 3 }[status];
}

if (require.main === module) main(process.argv[2]);
