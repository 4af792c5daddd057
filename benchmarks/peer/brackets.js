// Plays double eliminations in brackets-manager with random results.
// Usage: node brackets.js ENTRANTS EVENTS. Prints each event's rematches before the final, as JSON.

const { BracketsManager, helpers } = require("brackets-manager");
const { InMemoryDatabase } = require("brackets-memory-db");

const READY = 2;
const [entrants, events] = process.argv.slice(2).map(Number);

async function rematches() {
  const storage = new InMemoryDatabase();
  const manager = new BracketsManager(storage);
  await manager.create.stage({
    name: "Sample",
    tournamentId: 0,
    type: "double_elimination",
    seeding: Array.from({ length: entrants }, (_, seed) => `Seed ${seed}`),
    settings: { size: helpers.getNearestPowerOfTwo(entrants), grandFinal: "none" },
  });
  const met = new Set();
  let played = 0;
  const next = () => storage.select("match", { status: READY });
  for (let ready = await next(); ready.length; ready = await next()) {
    for (const { id, opponent1, opponent2 } of ready) {
      met.add([opponent1.id, opponent2.id].sort().join());
      played += 1;
      await manager.update.match({ id, [Math.random() < 0.5 ? "opponent1" : "opponent2"]: { result: "win" } });
    }
  }
  if (played !== 2 * entrants - 3) throw new Error(`${played} matches were played`);
  return played - met.size;
}

(async () => {
  const counts = [];
  while (counts.length < events) counts.push(await rematches());
  console.log(JSON.stringify(counts));
})();
