// Made from the server's types by `UPDATE_TYPES=1 cargo test --lib web::types`. Do not edit it.

export type Packages = {
  "Char.Items.List": { location: string; items: Item[] };
  "Char.Items.Add": { location: string; item: Item };
  "Char.Items.Update": { location: string; item: Item };
  "Char.Items.Remove": { location: string; item: Item };
  "Char.Login.Result": Login;
  "Char.Status": Status;
  "Char.Vitals": Vitals;
  "Comm.Channel.Text": Chat;
  "Group": Group;
  "Room.Info": Room;
  "Mudlark.Auctions": Array<Auction>;
  "Mudlark.Bestiary": Bestiary;
  "Mudlark.Game": Game;
  "Mudlark.Hud": Array<Slot>;
  "Mudlark.Party": Party | null;
  "Mudlark.Share": Share | null;
  "Mudlark.Trade": Trade | null;
  "Mudlark.Votes": Array<Vote>;
  "Page.Conditions": Array<Condition>;
  "Page.Here": Here;
  "Page.Invitations": Array<Invitation>;
  "Page.Map": AreaMap;
  "Page.Menu": Menu;
  "Page.Seen": number;
  "Page.Sheet": Sheet | null;
  "Page.SignIn": SignIn;
  "Page.Tasks": Array<Task>;
  "Page.Unread": number;
  "Page.Welcome": Welcome;
};

export type Action = {
  asks?: Array<Field>;
  command: string;
  first?: string | null;
  is_read?: boolean;
  label: string;
  opens?: WindowName | null;
  warning?: string | null;
};

export type AreaMap = {
  area: number;
  areas: Array<AreaName>;
  rooms: Array<MapRoom>;
  walk: string;
};

export type AreaName = {
  id: number;
  name: string;
};

export type Asks = "name" | "yes-or-no" | "password" | "new-password" | "race" | "class" | "text" | "command";

export type Auction = {
  bidder: string | null;
  least_bid: number;
  name: string;
  number: number;
  seconds: number;
  seller: string;
};

export type Bestiary = {
  creatures: Array<Creature>;
  families: Array<Family>;
};

export type Calling = {
  about: string;
  classes: Array<string>;
  name: string;
};

export type Chat = {
  channel: string;
  talker: string;
  text: string;
};

export type Companion = {
  name: string;
  room: number;
};

export type Comparison = {
  text: string;
  verdict: Verdict;
};

export type Condition = {
  is_harmful: boolean;
  name: string;
  seconds: number | null;
};

export type Creature = {
  facts: Array<Array<string>>;
  family: string;
  lore: string;
  name: string;
  percent: number;
};

export type Entry = {
  action: Action | null;
  count: number;
  health?: number | null;
  id: string;
  is_foe: boolean;
  kind: EntryKind;
  line: string;
  marks: Array<string>;
  name: string;
};

export type EntryKind = "creature" | "player" | "item";

export type Family = {
  insight: number;
  lore: string;
  name: string;
  tree: Array<Node>;
};

export type Field = {
  label: string;
  most?: number | null;
  suggested: string;
  then: string;
};

export type Form = "figure" | "secret";

export type FromPage = {
  line: string;
} | {
  columns: number;
} | {
  login: {
    account: string;
    password: string;
  };
} | {
  beat: {
  };
} | {
  remember: {
  };
} | {
  resume: Resume;
} | {
  forget: {
    name: string;
    token: Secret;
  };
} | {
  window: WindowName | null;
} | {
  menu: string;
} | {
  map: number;
};

export type Game = {
  channels: Array<string>;
  commands: Array<string>;
  words: Record<string, string>;
};

export type Group = {
  count: number;
  groupname: string;
  leader: string;
  members: Array<GroupMember>;
};

export type GroupMember = {
  info: Record<string, number>;
  name: string;
};

export type Here = {
  actions: Array<Action>;
  area: number;
  companions: Array<Companion>;
  entries: Array<Entry>;
  exits: Array<Way>;
  is_dark: boolean;
  is_running: boolean;
  room: MapRoom;
  within: Array<Mention>;
};

export type Invitation = {
  answers: Array<Action>;
  question: string;
  seconds: number;
};

export type Item = {
  attrib: string;
  id: string;
  name: string;
  pooled: boolean;
};

export type Landmark = "quest" | "shop" | "bank" | "market" | "healer";

export type Login = {
  message?: string;
  success: boolean;
};

export type Lot = {
  count: number;
  facts: string;
  name: string;
  number: number;
  picked: number;
  points_each: number;
};

export type MapExit = {
  direction: string;
  has_door: boolean;
  leaves_area: boolean;
  to: number;
};

export type MapRoom = {
  exits: Array<MapExit>;
  marks: Array<Landmark>;
  name: string;
  num: number;
  spot: Array<number>;
  terrain: string;
};

export type Member = {
  given: number;
  healed: number;
  hp: Array<number> | null;
  level: number;
  mana: Array<number> | null;
  name: string;
  received: number;
};

export type Mention = {
  id: string;
  name: string;
};

export type Menu = {
  about: Array<string>;
  actions: Array<Action>;
  subject: string;
  title: string;
};

export type Node = {
  ability: string;
  about: string;
  cost: number;
  needs: Array<string>;
  state: string;
};

export type Particulars = {
  facts: string;
  state: string;
  worth: number;
};

export type Party = {
  gold: number;
  items: Array<Thing>;
  members: Array<Member>;
  name: string;
  xp: number;
};

export type Resume = {
  is_automatic: boolean;
  name: string;
  seen: number;
  token: Secret;
};

export type Room = {
  area: string;
  coords: string;
  details: Array<string>;
  environment: string;
  exits: Record<string, number>;
  floor: number;
  name: string;
  num: number;
  terrain: string;
  zone: string;
};

export type Row = {
  actions: Array<Action>;
  comparison?: Comparison | null;
  count: number;
  detail: string;
  has_menu: boolean;
  icon?: string | null;
  key: string;
  name: string;
  note: string;
  seconds?: number | null;
};

export type Secret = string;

export type Section = {
  if_empty: string;
  rows: Array<Row>;
  title: string;
};

export type Share = {
  done: boolean;
  lots: Array<Lot>;
  party: string;
  points: number;
  seconds: number;
  spent: number;
};

export type Sheet = {
  about: Array<string>;
  actions: Array<Action>;
  name: WindowName;
  sections: Array<Section>;
  title: string;
};

export type SignIn = {
  state: "issued";
  token: Secret;
} | {
  state: "stale";
} | {
  state: "ended";
} | {
  state: "refused";
};

export type Slot = {
  aim?: string | null;
  cooldown: number;
  icon?: string | null;
  key: number;
  mana: number | null;
  moves: number;
  name: string | null;
  ready_in: number;
  state: SlotState;
  symbol: string | null;
};

export type SlotState = "empty" | "ready" | "cooling" | "unaffordable" | "lost";

export type Span = [string, string] | [string, string, string];

export type Status = {
  alignment: number;
  class: string;
  gold: number;
  level: number;
  name: string;
  next_xp: number;
  path?: string | null;
  position: string;
  race?: string | null;
  xp: number;
};

export type Task = {
  quest: string;
  step: string;
};

export type Thing = {
  contents: Array<Thing>;
  id: string;
  name: string;
  particulars?: Particulars | null;
};

export type ToPage = {
  form?: Form | null;
  kind: "line";
  spans: Array<Span>;
} | {
  headings: Array<string>;
  kind: "table";
  rows: Array<Array<Array<Span>>>;
} | {
  asks: Asks;
  choices?: Array<string>;
  draft?: string | null;
  kind: "prompt";
  text: string;
} | {
  kind: "goodbye";
  mayReturn: boolean;
} | {
  kind: "got";
} | {
  kind: "beat";
};

export type Trade = {
  is_with_keeper: boolean;
  mine: TradeSide;
  theirs: TradeSide;
  wait: number;
};

export type TradeSide = {
  dealt: boolean;
  gold: number;
  items: Array<Thing>;
  name: string;
  offered: boolean;
};

export type Verdict = "better" | "worse" | "same" | "unusable" | "mixed";

export type Vitals = {
  enemy?: string | null;
  enemypct?: number | null;
  enemystates?: Array<string>;
  hp: number;
  maxhp: number;
  maxmp: number;
  maxmv: number;
  mp: number;
  mv: number;
  nl: number;
};

export type Vote = {
  answers: Array<string>;
  number: number;
  question: string;
  seconds: number;
};

export type Way = {
  action: Action;
  direction: string;
  is_shut: boolean;
};

export type Welcome = {
  about: string;
  classes: Array<Calling>;
  player_count: number;
  players: Array<string>;
  races: Array<Calling>;
  shortest_password: number;
};

export type WindowName = "pack" | "abilities" | "players" | "quests" | "party" | "clan" | "mail" | "shop" | "market" | "auctions" | "bank";
