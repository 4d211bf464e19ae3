// A game with no mistake to try again still counts as gone over.

import { arrive } from "../puzzle/progress.js";

void arrive();
