// Synthesises the stacks in model0.js to model(N-1).js of the working folder, and prints the templates as a JSON list.
const load = require("node:module").createRequire(`${process.cwd()}/`);
const { App } = load("aws-cdk-lib");

const app = new App({ outdir: "cdk.out" });
const stacks = Array.from({ length: Number(process.argv[2]) }, (_, number) => {
  const [Tables] = Object.values(load(`./model${number}.js`));
  return new Tables(app, `Model${number}`);
});
const assembly = app.synth();
console.log(JSON.stringify(stacks.map((stack) => assembly.getStackByName(stack.stackName).template)));
