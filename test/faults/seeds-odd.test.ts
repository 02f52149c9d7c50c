import { seedTests } from "./scenario";

seedTests(1);
