// Tables of four on each site. Reads "SITE RATE SECONDS" lines and answers each with a line of JSON.
// Rate 0 plays as fast as the site answers. Usage: node client.js OUR_PORTS PEER_PORT
// With several of our ports, joined by commas, each request goes to any of them.
const http = require("http"), zlib = require("zlib"), readline = require("readline"), io = require("socket.io-client");
const ours = process.argv[2].split(",").map(Number), peers = Number(process.argv[3]), TABLES = 25;
const agent = new http.Agent({ keepAlive: true, timeout: 3000 }), sleep = (ms) => new Promise((go) => setTimeout(go, ms));
let bytes = 0, sockets = new Set();
const wire = () => [...sockets].reduce((sum, socket) => sum + socket.bytesRead, bytes);

class Table {
  seen = [0, 1, 2, 3].map(() => ({ version: -1 }));
  hear(seat, news) { if (news.version > this.seen[seat].version) this.seen[seat] = news; this.wake?.(); }
  async until(version) { while (this.seen.some((one) => one.version < version)) await new Promise((go) => (this.wake = go)); }
  async step() {
    await this.until(Math.max(...this.seen.map((one) => one.version)));
    const seat = this.seen.findIndex((one) => one.move), { version, move } = this.seen[Math.max(seat, 0)];
    if (seat < 0) return await this.unstick(version), this.step();
    const start = performance.now();
    await Promise.all([this.send(seat, move, version), this.until(version + 1)]);
    return performance.now() - start;
  }
}

// An update holds only the regions that changed, so the rest of the page stays as it was.
function read(html, was = {}) {
  const inside = (id, pattern, old) => (html.includes(`id="${id}"`) ? pattern.exec(html)?.[1] : old);
  const card = inside("hand", /name="move" value="([2-9TJQKA][CDHS])"/, was.card);
  const button = inside("near", /name="move" value="(draw|pass)"/, was.button);
  return {
    version: Number(/data-version="(\d+)/.exec(html)?.[1] ?? -1), card, button, move: card ?? button,
    round: /data-round="(\d+)/.exec(html)?.[1], sheet: inside("overlays", /(id="ready")/, was.sheet),
  };
}
const AS_THE_PAGE = { "HX-Request": "true", Prefer: "return=minimal" };
let people = 0;
class Ours extends Table {
  jars = [0, 1, 2, 3].map(() => ({ csrftoken: "x".repeat(32) }));
  open(seat, path, form, headers) {
    const jar = this.jars[seat], Cookie = Object.entries(jar).map((pair) => pair.join("=")).join("; ");
    headers = { Cookie, "X-CSRFToken": jar.csrftoken, "Accept-Encoding": "gzip", "Content-Type": "application/x-www-form-urlencoded", ...headers };
    return new Promise((go, fail) => http.request({ host: "127.0.0.1", port: ours[Math.floor(Math.random() * ours.length)], path, agent, headers, method: form ? "POST" : "GET" }, (reply) => {
      sockets.add(reply.socket);
      for (const line of reply.headers["set-cookie"] ?? []) jar[line.split("=")[0]] = line.split(";")[0].split("=")[1];
      go([reply, (reply.headers["content-encoding"] ? reply.pipe(zlib.createGunzip()) : reply).setEncoding("utf8")]);
    }).on("error", fail).end(form && String(new URLSearchParams(form))));
  }
  async ask(...what) {
    const [reply, body] = await this.open(...what);
    let text = "";
    for await (const part of body) text += part;
    if (reply.statusCode >= 400) throw Error(`${what[1]} answered ${reply.statusCode}`);
    return { text, location: reply.headers.location };
  }
  async start() {
    const form = { name: `Sample ${people++}`, preset: "match", "match-players": 4, "match-until": "rounds", "match-rounds": 48, clock: 3600 };
    this.path = (await this.ask(0, "/tables/new/", form)).location;
    for (const seat of [1, 2, 3]) await this.ask(seat, `${this.path}sit/`, { name: `Sample ${people++}` });
    await this.ask(0, `${this.path}start/`, {});
    for (const seat of [0, 1, 2, 3]) {
      let text = "";
      (await this.open(seat, `${this.path}stream/?changes`))[1].on("data", (part) => {
        const events = (text + part).split("\n\n");
        text = events.pop();
        for (const event of events) this.hear(seat, read(event, this.seen[seat]));
      });
    }
    await this.until(1);
  }
  async send(seat, move, version) { await this.ask(seat, `${this.path}move/`, { move, version }, AS_THE_PAGE); }
  async unstick(version) {
    const { round, sheet } = this.seen[0];
    if (!sheet) throw Error(`${this.path} shows no move and no score sheet`);
    for (const seat of [0, 1, 2, 3]) await this.ask(seat, `${this.path}ready/`, { round }, AS_THE_PAGE);
    await this.until(version + 4);
  }
}

class Peers extends Table {
  async start() {
    const post = async (path, body) => (await fetch(`http://127.0.0.1:${peers}/games/boom/${path}`, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) })).json();
    this.id = (await post("create", { numPlayers: 4 })).matchID;
    this.seats = [];
    const keys = []; // All join before any connects: a connection's write can undo a join.
    for (const seat of [0, 1, 2, 3]) keys.push((await post(`${this.id}/join`, { playerID: String(seat), playerName: `Sample ${seat}` })).playerCredentials);
    for (const [seat, credentials] of keys.entries()) {
      const socket = io(`http://127.0.0.1:${peers}/boom`, { transports: ["websocket"], forceNew: true });
      const hear = (state) => this.hear(seat, { version: state._stateID, move: state.G.legal[0] });
      socket.on("update", (id, state) => hear(state)).io.engine.on("packet", ({ data }) => (bytes += data?.length ?? 0));
      await new Promise((go) => socket.on("sync", (id, { state }) => go(hear(state))).emit("sync", this.id, String(seat), credentials, 4));
      this.seats.push({ socket, credentials });
    }
  }
  send(seat, move, version) {
    const { socket, credentials } = this.seats[seat], playerID = String(seat);
    socket.emit("update", { type: "MAKE_MOVE", payload: { type: "move", args: [move], playerID, credentials } }, version, this.id, playerID);
  }
}

(async () => {
  const sites = { ours: [], peer: [] };
  for (let n = 0; n < TABLES; n++) for (const [name, Kind] of [["ours", Ours], ["peer", Peers]]) { const table = new Kind(); await table.start(); sites[name].push(table); }
  console.log("{}");
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const [site, rate, seconds] = line.split(" "), start = performance.now(), end = start + 1000 * seconds, delays = [], before = wire();
    await Promise.all(sites[site].map(async (table) => {
      for (let due = start; (due += Number(rate) && (-Math.log(Math.random()) * 1000 * TABLES) / rate) < end && performance.now() < end; ) {
        if (Number(rate)) await sleep(due - performance.now());
        delays.push(await table.step());
      }
    }));
    console.log(JSON.stringify({ delays, bytes: wire() - before, seconds: (performance.now() - start) / 1000 }));
  }
  process.exit();
})();
