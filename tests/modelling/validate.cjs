// Prints the report of Khronos's glTF validator on a file: node validate.cjs FILE
const validator = require("gltf-validator");

validator
  .validateBytes(new Uint8Array(require("fs").readFileSync(process.argv[2])))
  .then((report) => console.log(JSON.stringify(report)));
