'use strict';

/** Totals over all missions, kept between visits where the browser allows it. */
class ServiceRecord {
  totals = { player: 0, computer: 0, none: 0 };

  constructor() {
    try { Object.assign(this.totals, JSON.parse(localStorage.getItem('record'))); } catch { /* start afresh */ }
  }

  add(winner) {
    this.totals[winner]++;
    try { localStorage.setItem('record', JSON.stringify(this.totals)); } catch { /* this visit only */ }
  }

  toString() { return `Wins ${this.totals.player} | Losses ${this.totals.computer} | Draws ${this.totals.none}`; }
}

class Cockpit {
  static SPRITES = [null, ['asteroid', 'Asteroid'], ['mine', 'Inactive mine'], ['armed', 'Active mine'], ['robot', 'Robot']];
  static VERDICTS = { player: 'MISSION ACCOMPLISHED. Winner: player', computer: 'MISSION FAILED. Winner: computer', none: 'MISSION OVER. Result: draw' };

  ui = Object.fromEntries([...document.querySelectorAll('[id]')].map(el => [el.id, el]));
  history = [new Sector()];
  record = new ServiceRecord();
  cells = [];
  selected = null;
  mission = null;

  constructor() {
    this.buildMap();
    const actions = {
      enter: () => { this.ui.title.hidden = true; this.ui.console.hidden = false; this.say('Prepare the sector, commander.'); },
      random: () => this.history.push(Sector.random()),
      clear: () => this.history.push(new Sector()),
      undo: () => this.history.pop(),
      deploy: () => this.begin(),
      hint: () => this.hint(),
      abort: () => this.mission.abort(),
    };
    for (const [id, action] of Object.entries(actions)) {
      this.ui[id].addEventListener('click', () => { this.ui[id].blur(); this.run(action); });
    }
    document.addEventListener('keydown', e => {
      if (e.key.length === 1 && !e.ctrlKey && !e.metaKey && this.ui.title.hidden) this.run(() => this.type(e.key));
    });
  }

  get sector() { return this.history.at(-1); }

  buildMap() {
    this.ui.sector.createTHead().innerHTML = `<tr><th></th>${[...'ABCDEFGHIJ'].map(c => `<th>${c}</th>`).join('')}</tr>`;
    const body = this.ui.sector.createTBody();
    for (let row = 0; row < SIZE; row++) {
      const tr = body.insertRow();
      tr.innerHTML = `<th>${row + 1}</th>`;
      for (let col = 0; col < SIZE; col++) {
        const td = tr.insertCell();
        td.addEventListener('click', () => this.mission || this.run(() => { this.selected = row * SIZE + col; }));
        this.cells.push(td);
      }
    }
  }

  /** All input passes through here, so a finished mission ignores everything. */
  run(action) {
    if (this.mission?.result) return;
    this.say('Standing by.');
    try {
      action();
    } catch (error) {
      if (!(error instanceof RuleError)) throw error;
      this.say(error.message, 'fault');
    }
    if (this.mission?.result) this.debrief(this.mission.result);
    this.render();
  }

  type(key) {
    if (this.mission) return this.mission.playRound(key);
    if (this.selected === null) throw new RuleError('No cell selected.');
    this.history.push(this.sector.withObject(this.selected, key));
  }

  begin() {
    if (this.sector.ship === null) throw new RuleError('Launch denied: your ship (u) is not on the map.');
    this.mission = new Mission(this.sector);
    this.selected = null;
    this.say('Mission under way. Steer with w, a, s, d.');
    const started = Date.now();
    this.timer = setInterval(() => {
      this.ui.clock.textContent = new Date(Date.now() - started).toISOString().slice(14, 19);
    }, 1000);
  }

  hint() {
    const key = this.mission.advise();
    this.say(key ? `Navigation suggests "${key}".` : 'Navigation sees no safe course.');
  }

  debrief({ winner, why }) {
    clearInterval(this.timer);
    this.record.add(winner);
    this.say(`${Cockpit.VERDICTS[winner]} (${why}).`, 'verdict');
  }

  say(text, tone = '') { Object.assign(this.ui.radio, { textContent: text, className: tone }); }

  render() {
    const { ui, sector, mission } = this;
    this.cells.forEach((td, i) => {
      let sprite = Cockpit.SPRITES[sector.cells[i]];
      if (i === sector.ship) sprite = sprite ? ['ship-armed', 'Your ship on an active mine'] : ['ship', 'Your ship'];
      td.innerHTML = sprite ? `<img src="img/${sprite[0]}.svg" alt="${sprite[1]}">` : '';
      td.classList.toggle('blast', sector.inBlast(i));
      td.classList.toggle('selected', i === this.selected);
    });
    ui.phase.textContent = !mission ? 'PLANNING' : mission.result ? 'DEBRIEFING' : 'IN FLIGHT';
    ui.record.textContent = this.record;
    ui.undo.disabled = this.history.length === 1;
    ui.editor.hidden = Boolean(mission);
    ui.flight.hidden = !mission;
    if (!mission) return;
    const robots = sector.find(Cell.ROBOT).length;
    ui.flight.disabled = Boolean(mission.result);
    ui.round.textContent = mission.round;
    ui.armed.textContent = sector.find(Cell.ARMED).length;
    ui.mines.textContent = sector.find(Cell.MINE).length;
    ui.kills.textContent = mission.fleetSize - robots;
    ui.robots.textContent = robots;
  }
}

new Cockpit();
