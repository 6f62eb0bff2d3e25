// Fails if Khronos's validator has an error or a warning for a file.
// Run beside node_modules: node validate.mjs FILE.glb
import { readFileSync } from 'node:fs';
import validator from 'gltf-validator';

const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(process.argv[2])));
console.log(`${issues.numErrors} errors, ${issues.numWarnings} warnings`);
for (const issue of issues.messages) console.log(issue.code, issue.pointer ?? '', issue.message);
process.exitCode = issues.numErrors + issues.numWarnings > 0 ? 1 : 0;
