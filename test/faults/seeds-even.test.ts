import { seedTests } from "./scenario";

seedTests(2);
