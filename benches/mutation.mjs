// Checks that every wrong mutant of three right solutions loses marks on the cases of each seed.
// GRIDPLAY names the binary, and the arguments are the seeds.
import { mutationTrial } from "./mutation/trial.mjs";

const MAZES = 4000;
const seeds = process.argv.length > 2 ? process.argv.slice(2) : [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];

for (const { name, mutants, wrong, survivors } of mutationTrial({ seeds, mazes: MAZES })) {
  const caps = wrong.filter(({ kind }) => kind === "cap").length;
  console.log(
    `${name}: ${mutants.length} mutants, ${wrong.length} wrong (${caps} of them caps), ${survivors.length} with full marks on one of ${seeds.length} seeds.`,
  );
  for (const { description, passedSeeds } of survivors)
    console.log(`  ${description} (seeds ${passedSeeds.join(", ")})`);
  if (survivors.length > 0) process.exitCode = 1;
}
