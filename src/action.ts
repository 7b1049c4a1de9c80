import { main } from "./github/main.js";

void main();
