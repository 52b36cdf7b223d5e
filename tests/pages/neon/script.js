const $ = selector => document.querySelector(selector);
const KINDS = { a: 'rock', m: 'mine', r: 'robot', u: 'ship' };
const GLIDES = { w: [0, -1], a: [-1, 0], s: [0, 1], d: [1, 0] };

let pieces = [];
let scene = 'building';
let chosen = null;
let round = 1;
let robotTimer = null;

const tiles = Array.from({ length: 100 }, (_, i) => {
  const tile = { x: i % 10, y: Math.floor(i / 10), el: document.createElement('div') };
  tile.el.className = 'tile';
  tile.el.addEventListener('click', () => {
    if (scene !== 'building') return;
    chosen = tile;
    paint();
  });
  $('#sky').append(tile.el);
  return tile;
});

const gap = (p, q) => Math.max(Math.abs(p.x - q.x), Math.abs(p.y - q.y));
const ring = spot => tiles.filter(t => gap(t, spot) === 1);
const all = kind => pieces.filter(p => p.kind === kind);
const at = (tile, kind) => all(kind).find(p => p.tile === tile);
const ship = () => all('ship')[0];
const hot = tile => all('live').some(p => gap(p.tile, tile) === 1);
const shuffled = list => list.map(v => [Math.random(), v]).sort((p, q) => p[0] - q[0]).map(p => p[1]);
const beside = (tile, [dx, dy]) => tiles.find(t => t.x === tile.x + dx && t.y === tile.y + dy);

/* ---------- looks ---------- */

function slide(piece, tile) {
  piece.tile = tile;
  piece.el.style.setProperty('--x', tile.x);
  piece.el.style.setProperty('--y', tile.y);
}

function spawn(kind, tile) {
  const piece = { kind, el: document.createElement('div') };
  piece.el.className = 'piece';
  piece.el.innerHTML = `<i class="shape ${kind}"></i>`;
  slide(piece, tile);
  $('#sky').append(piece.el);
  pieces.push(piece);
}

function fade(piece) {
  pieces = pieces.filter(p => p !== piece);
  piece.el.classList.add('gone');
  setTimeout(() => piece.el.remove(), 500);
}

function paint() {
  document.body.className = scene;
  for (const tile of tiles) {
    tile.el.classList.toggle('chosen', tile === chosen);
    tile.el.classList.toggle('hot', hot(tile));
  }
  $('#dial-round').textContent = round;
  $('#dial-mines').textContent = all('mine').length;
  $('#dial-robots').textContent = all('robot').length;
}

function toast(text) {
  const el = Object.assign(document.createElement('div'), { className: 'toast', textContent: text });
  el.addEventListener('animationend', () => el.remove());
  $('#toasts').append(el);
}

function curtain(title, line) {
  scene = 'over';
  clearTimeout(robotTimer);
  $('.card h2').textContent = title;
  $('.card p').textContent = line;
}

/* ---------- robots ---------- */

// The most steps a flock can take from here. `taken` holds the tiles robots are on, `mines` the sleeping mines.
function choreograph(flock) {
  const paths = flock.map(r => shuffled(ring(r.tile).filter(t => !at(t, 'rock'))));
  const burning = new Set(tiles.filter(hot));
  const landed = flock.map(() => null);
  const known = new Map();

  function dance(taken, mines, left) {
    const key = landed.map(t => (t ? t.x + t.y * 10 : '')).join();
    if (known.has(key)) return known.get(key);
    let best = [];
    search: for (const [i, robot] of flock.entries()) {
      if (landed[i]) continue;
      let options = paths[i].filter(t => !taken.includes(t));
      if (options.some(t => mines.includes(t))) options = options.filter(t => mines.includes(t));
      if (options.some(t => !burning.has(t))) options = options.filter(t => !burning.has(t));
      for (const tile of options) {
        landed[i] = tile;
        const others = taken.filter(t => t !== robot.tile);
        const rest = dance(burning.has(tile) ? others : [...others, tile], mines.filter(t => t !== tile), left - 1);
        landed[i] = null;
        if (rest.length >= best.length) best = [[robot, tile], ...rest];
        if (best.length === left || known.size > 60000) break search;
      }
    }
    known.set(key, best);
    return best;
  }
  return dance(flock.map(r => r.tile), all('mine').map(m => m.tile), flock.length);
}

// Robots more than two tiles apart never get in each other's way.
function flocks() {
  let groups = [];
  for (const robot of all('robot')) {
    const near = groups.filter(g => g.some(other => gap(other.tile, robot.tile) <= 2));
    groups = [...groups.filter(g => !near.includes(g)), [...near.flat(), robot]];
  }
  return groups;
}

function robotsTurn() {
  robotTimer = null;
  const target = ship().tile;
  const hunter = all('robot').find(r => gap(r.tile, target) === 1);
  const steps = hunter ? [[hunter, target]] : flocks().flatMap(choreograph);
  for (const [robot, tile] of steps) {
    slide(robot, tile);
    if (at(tile, 'mine')) fade(at(tile, 'mine'));
    if (hot(tile)) fade(robot);
  }
  if (hunter) fade(ship());
  if (!finished()) {
    round++;
    if (boxedIn()) robotTimer = setTimeout(robotsTurn, 900);
  }
  paint();
}

/* ---------- the game ---------- */

const boxedIn = () => Object.values(GLIDES).map(g => beside(ship().tile, g)).every(t => !t || at(t, 'rock'));
const jammed = robot => ring(robot.tile).every(t => at(t, 'rock') || at(t, 'robot'));

function finished() {
  const robots = all('robot');
  if (!ship() && robots.length) curtain('The computer wins', 'Your light has gone out.');
  else if (!ship()) curtain('A draw', 'You and the last robot went out together.');
  else if (!robots.length) curtain('Victory is yours', 'The sky is clear of robots.');
  else if (!all('mine').length) curtain('A draw', 'Not one sleeping mine remains.');
  else if (boxedIn() && robots.every(jammed)) curtain('A draw', 'Everything stands still.');
  return scene === 'over';
}

function build(key) {
  const kind = KINDS[key];
  if (!chosen) return toast('Pick a tile first.');
  if (!kind) return toast(`Hmm, “${key}” isn’t a piece. Try a, m, r or u.`);
  pieces.filter(p => p.tile === chosen || (kind === 'ship' && p.kind === 'ship')).forEach(fade);
  spawn(kind, chosen);
}

function fly(key) {
  if (!GLIDES[key]) return toast(`Hmm, “${key}” isn’t a direction. Try w, a, s or d.`);
  if (robotTimer) return toast('One moment, the robots are moving.');
  const tile = beside(ship().tile, GLIDES[key]);
  if (!tile) return toast('That’s the edge of the galaxy.');
  if (at(tile, 'rock')) return toast('Ouch, an asteroid is in the way.');
  slide(ship(), tile);
  const mine = at(tile, 'mine');
  if (at(tile, 'robot')) fade(ship());
  if (mine) {
    mine.kind = 'live';
    mine.el.firstChild.classList.add('lit');
    all('robot').filter(r => hot(r.tile)).forEach(fade);
  }
  if (!finished()) robotTimer = setTimeout(robotsTurn, 300);
  paint();
}

addEventListener('keydown', event => {
  if (event.key.length > 1 || event.ctrlKey || event.metaKey) return;
  if (scene === 'building') build(event.key);
  else if (scene === 'flying') fly(event.key);
});

$('#go').addEventListener('click', event => {
  event.target.blur();
  if (!ship()) return toast('No lift-off without your ship. Place it with u.');
  scene = 'flying';
  if (!finished() && boxedIn()) robotTimer = setTimeout(robotsTurn, 900);
  paint();
});

$('#leave').addEventListener('click', () => {
  curtain('A draw', 'You drifted home early.');
  paint();
});
