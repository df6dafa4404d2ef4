// What both pages call the events of a match, and the things that spectators do.

/** Each is a name, a colour and the keys of the state's `actions` that it counts. */
export const ACTIONS = [
  ["Seated", "#4b566b", ["sit", "sit_down"]],
  ["Standing", "#b9c3d6", ["stand", "stand_up"]],
  ["Applauding", "var(--good)", ["applaud"]],
  ["Cheering", "var(--accent)", ["cheer"]],
  ["Jumping", "#c79bff", ["jump"]],
  ["Protesting", "var(--danger)", ["protest"]],
  ["In a wave", "var(--cool)", ["wave"]],
];

export const eventLabel = (event) => event.charAt(0).toUpperCase() + event.slice(1).replaceAll("_", " ").toLowerCase();
