// The tokens that this browser holds. They are kept out of the address bar, where a shared screen would show them.

const FIGHT = "scuffle.fight.";
const HOST = "scuffle.host";
const unsaved = new Map(); // for a browser that refuses storage

function load(key) {
  try {
    return unsaved.get(key) ?? JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

/** Returns whether the value will outlast a reload. */
function store(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, value);
    return false;
  }
}

export const hostToken = () => load(HOST) ?? "";
export const keepHostToken = (token) => store(HOST, token);

/** `seats` are those taken here, and `invitations` those to hand out. Both list `[seat, token]`, latest first. */
export function knownFight(id) {
  return { id, title: "", seats: [], invitations: [], opened: 0, ...load(FIGHT + id) };
}

export function knownFights() {
  let keys = [...unsaved.keys()];
  try {
    keys = [...new Set([...keys, ...Object.keys(localStorage)])];
  } catch {
    // Only this page's own fights are known.
  }
  const fights = keys.filter((key) => key.startsWith(FIGHT)).map((key) => knownFight(key.slice(FIGHT.length)));
  return fights.filter((fight) => fight.seats.length).sort((a, b) => b.opened - a.opened);
}

const withFirst = (pairs, seat, token) => [[seat, token], ...pairs.filter(([each]) => each !== seat)];

export function keepSeat(id, seat, token, title = "") {
  const fight = knownFight(id);
  return store(FIGHT + id, { ...fight, title, opened: Date.now(), seats: withFirst(fight.seats, seat, token) });
}

export function keepInvitation(id, seat, token) {
  const fight = knownFight(id);
  store(FIGHT + id, { ...fight, invitations: withFirst(fight.invitations, seat, token) });
}
