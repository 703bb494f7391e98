//! Every mortal's command: its name, lowest position, grammar, handler and usage. The earliest row wins an abbreviation.

use nom::combinator::opt;
use nom::sequence::preceded;

use super::row::Needs;
use super::{Command, help, order, pick as pick_command, preferences, score, who};
use crate::area::ObjectType;
use crate::command::{end, filler, goods, goods_and_pick, named, number, on_off, one_or_two_picks, pick, text, word};
use crate::game::core::saving;
use crate::game::engine::combat::{self, ranged};
use crate::game::engine::exchange::payouts;
use crate::game::engine::life::sky;
use crate::game::engine::magic::{affects, commands as spells, items};
use crate::game::engine::movement::doors::{self, DoorAction};
use crate::game::engine::movement::{follow, posture, walk};
use crate::game::engine::senses::{listings, look, map};
use crate::game::engine::talk::{channels, socials, speech};
use crate::game::engine::things::{carry, consume, gifts, wear};
use crate::game::features::bestiary::{entries, hud, trees};
use crate::game::features::boards::reports::{self, Report};
use crate::game::features::party::vote::{self, Ballot};
use crate::game::features::party::{membership, pool, screens, share};
use crate::game::features::quests::{commands as quests, hint};
use crate::game::features::trade::{self, shop};
use crate::game::features::{auction, bank, boards, mail, market};
use crate::game::session::{deletion, password, presence, prompt};
use crate::game::staff::ranks;
use crate::rules::Direction::*;
use crate::rules::Position::*;
use crate::rules::WearSpot;
use crate::world::Switch;

#[rustfmt::skip]
pub static COMMANDS: &[Command] = &[
    row!("north", Standing, end => walk::go[North], "north"),
    row!("east", Standing, end => walk::go[East], "east"),
    row!("south", Standing, end => walk::go[South], "south"),
    row!("west", Standing, end => walk::go[West], "west"),
    row!("up", Standing, end => walk::go[Up], "up"),
    row!("down", Standing, end => walk::go[Down], "down"),
    row!("northeast", Standing, end => walk::go[Northeast], "northeast"),
    row!("northwest", Standing, end => walk::go[Northwest], "northwest"),
    row!("southeast", Standing, end => walk::go[Southeast], "southeast"),
    row!("southwest", Standing, end => walk::go[Southwest], "southwest"),
    row!("ne", Standing, end => walk::go[Northeast], "ne"),
    row!("nw", Standing, end => walk::go[Northwest], "nw"),
    row!("se", Standing, end => walk::go[Southeast], "se"),
    row!("sw", Standing, end => walk::go[Southwest], "sw"),

    // Those that Diku's one- and two-letter habits lead to.
    row!("look", Resting, look::grammar => look::look, "look | look THING | look DIRECTION | look in CONTAINER"),
    row!("inventory", Sleeping, end => listings::inventory, "inventory"),
    row!("kill", Fighting, pick => combat::commands::kill, "kill CREATURE"),
    row!("get", Resting, one_or_two_picks => carry::get, "get ITEM | get all | get ITEM CONTAINER | get all corpse"),
    row!("tell", Sleeping, (word, text) => speech::tell, "tell PLAYER TEXT").while_frozen().words(),
    row!("fill", Resting, one_or_two_picks => consume::fill, "fill VESSEL [FOUNTAIN]"),
    row!("help", Sleeping, opt(text) => help::help, "help | help TOPIC | help search WORD"),
    money_row!("put", Resting, goods_and_pick => carry::put, "put ITEM CONTAINER | put N {coins} CONTAINER"),
    row!("open", Resting, doors::grammar => doors::operate[DoorAction::Open], "open DOOR [DIRECTION] | open CONTAINER"),
    row!("cast", Fighting, text => spells::cast, "cast {SPELL} [TARGET] | cast 'TWO WORDS' [TARGET]"),
    row!("close", Resting, doors::grammar => doors::operate[DoorAction::Close], "close DOOR [DIRECTION] | close CONTAINER"),
    row!("consider", Resting, pick => combat::commands::consider, "consider CREATURE"),
    row!("exits", Resting, end => listings::exits, "exits"),
    row!("score", Sleeping, end => score::score, "score"),
    row!("say", Resting, text => speech::say, "say TEXT | 'TEXT").speech().words().signs(&['\'']),
    row!("stand", Sleeping, end => posture::change[Standing], "stand"),
    row!("sit", Sleeping, end => posture::change[Sitting], "sit"),
    row!("sleep", Sleeping, end => posture::change[Sleeping], "sleep"),
    row!("rest", Sleeping, end => posture::change[Resting], "rest"),
    row!("wake", Sleeping, opt(pick) => posture::wake, "wake | wake PLAYER"),
    row!("wield", Resting, pick => wear::wear[Some(WearSpot::Wield)], "wield WEAPON"),
    row!("wear", Resting, pick => wear::wear[None], "wear ITEM | wear all"),
    row!("who", Sleeping, who::grammar => who::who, "who | who LOWEST HIGHEST").while_frozen(),
    row!("flee", Fighting, end => combat::commands::flee, "flee"),
    row!("drink", Resting, preceded(opt(filler), opt(pick)) => consume::drink, "drink | drink VESSEL"),

    row!("lock", Resting, doors::grammar => doors::operate[DoorAction::Lock], "lock DOOR [DIRECTION] | lock CONTAINER"),
    row!("unlock", Resting, doors::grammar => doors::operate[DoorAction::Unlock], "unlock DOOR [DIRECTION] | unlock CONTAINER"),
    row!("follow", Resting, opt(pick) => follow::follow, "follow PLAYER | follow self"),
    row!("unfollow", Sleeping, end => follow::unfollow, "unfollow"),
    row!("remove", Resting, pick => wear::remove, "remove ITEM | remove all"),
    row!("reply", Sleeping, text => speech::reply, "reply TEXT").while_frozen(),
    row!("recall", Standing, end => walk::recall, "recall"),
    row!("scan", Resting, end => listings::scan, "scan"),
    row!("where", Resting, opt(pick) => listings::whereabouts, "where | where NAME"),
    row!("examine", Resting, pick => look::examine, "examine THING"),
    row!("read", Resting, pick => look::examine, "read THING"),
    row!("equipment", Sleeping, end => listings::equipment, "equipment"),
    row!("time", Sleeping, end => sky::time, "time"),
    row!("weather", Resting, end => sky::weather, "weather"),
    row!("commands", Sleeping, end => help::commands, "commands"),
    row!("socials", Sleeping, end => socials::list, "socials"),

    row!("take", Resting, one_or_two_picks => carry::get, "take ITEM [CONTAINER]"),
    money_row!("drop", Resting, goods => carry::drop, "drop ITEM | drop all | drop N {coins}"),
    money_row!("give", Resting, goods_and_pick => gifts::give, "give ITEM PERSON | give N {coins} PERSON"),
    row!("hit", Fighting, pick => combat::commands::kill, "hit CREATURE"),
    row!("hold", Resting, pick => wear::wear[Some(WearSpot::Hold)], "hold ITEM"),
    row!("eat", Resting, pick => consume::eat, "eat FOOD"),
    row!("pour", Resting, one_or_two_picks => consume::pour, "pour VESSEL out | pour VESSEL VESSEL"),
    row!("save", Sleeping, end => saving::save, "save"),
    row!("skills", Sleeping, end => combat::learning::skills, "skills"),
    row!("spells", Sleeping, opt(text) => spells::spells, "spells | spells all | spells NAME"),
    row!("practice", Sleeping, end => combat::learning::skills, "practice"),
    row!("affects", Sleeping, end => affects::show, "affects"),
    row!("bestiary", Sleeping, opt(text) => entries::bestiary, "bestiary | bestiary CREATURE | bestiary FAMILY"),
    row!("learn", Sleeping, opt(text) => trees::learn, "learn | learn ABILITY"),
    row!("hud", Sleeping, end => hud::show, "hud"),
    row!("bind", Sleeping, (number, text) => hud::bind, "bind KEY ABILITY"),
    row!("unbind", Sleeping, number => hud::unbind, "unbind KEY"),
    row!("shoot", Fighting, ranged::grammar => ranged::shoot[false], "shoot TARGET [DIRECTION]"),
    row!("throw", Fighting, ranged::grammar => ranged::shoot[true], "throw TARGET [DIRECTION]"),
    row!("kick", Fighting, opt(text) => spells::perform["kick"], "kick [FOE]").needs(Needs::Power),
    row!("backstab", Fighting, opt(text) => spells::perform["backstab"], "backstab FOE").needs(Needs::Power),
    row!("bash", Fighting, opt(text) => spells::perform["bash"], "bash [FOE]").needs(Needs::Power),
    row!("rescue", Fighting, opt(text) => spells::perform["rescue"], "rescue FRIEND").needs(Needs::Power),
    row!("disarm", Fighting, opt(text) => spells::perform["disarm"], "disarm [FOE]").needs(Needs::Power),
    row!("sneak", Standing, opt(text) => spells::perform["sneak"], "sneak").needs(Needs::Power),
    row!("hide", Resting, opt(text) => spells::perform["hide"], "hide").needs(Needs::Power),
    row!("steal", Standing, opt(text) => spells::perform["steal"], "steal {coins} CREATURE | steal ITEM CREATURE").needs(Needs::Power),
    row!("quaff", Resting, opt(text) => items::use_item[Some(ObjectType::Potion)], "quaff POTION"),
    row!("recite", Resting, opt(text) => items::use_item[Some(ObjectType::Scroll)], "recite SCROLL [TARGET]"),
    row!("zap", Resting, opt(text) => items::use_item[Some(ObjectType::Wand)], "zap [WAND] [TARGET]"),
    row!("brandish", Resting, opt(text) => items::use_item[Some(ObjectType::Staff)], "brandish [STAFF]"),
    row!("use", Resting, opt(text) => items::use_item[None], "use ITEM [TARGET]"),
    row!("order", Resting, (word, text) => order::order, "order CREATURE COMMAND | order followers COMMAND"),
    row!("quest", Sleeping, quests::grammar => quests::quest, "quest | quest list | quest accept [N] | quest N | quest abandon N | quest history"),
    row!("quests", Sleeping, quests::grammar => quests::quest, "quests"),
    row!("talk", Resting, preceded(opt(filler), pick) => quests::talk, "talk CREATURE"),
    row!("sacrifice", Resting, pick => carry::sacrifice, "sacrifice ITEM | sacrifice corpse"),
    row!("junk", Resting, pick => carry::junk, "junk ITEM").spelled_out(),
    row!("assist", Fighting, opt(pick) => combat::commands::assist, "assist [PLAYER]"),
    row!("wimpy", Sleeping, opt(number) => combat::commands::wimpy, "wimpy NUMBER | wimpy 0"),

    row!("emote", Resting, text => speech::emote, "emote TEXT | :TEXT").speech().words().signs(&[':', ',']),
    row!("whisper", Resting, (word, text) => speech::whisper, "whisper PERSON TEXT").speech().words(),
    row!("gossip", Sleeping, opt(text) => channels::speak["gossip"], "gossip TEXT | .TEXT").speech().words().signs(&['.']).needs(Needs::Channel),
    row!("newbie", Sleeping, opt(text) => channels::speak["newbie"], "newbie TEXT").speech().needs(Needs::Channel),
    row!("grats", Sleeping, opt(text) => channels::speak["grats"], "grats TEXT").speech().needs(Needs::Channel),
    row!("shout", Resting, opt(text) => channels::speak["shout"], "shout TEXT").speech().words().needs(Needs::Channel),
    row!("channels", Sleeping, opt((word, opt(on_off))) => channels::channels, "channels | channels CHANNEL [on|off]"),
    row!("ignore", Sleeping, opt(word) => channels::ignore, "ignore | ignore PLAYER"),
    row!("afk", Sleeping, end => speech::afk, "afk"),

    row!("buy", Resting, shop::choice => shop::buy, "buy ITEM | buy 3 ITEM | buy NUMBER"),
    row!("sell", Resting, pick => shop::sell, "sell ITEM | sell all"),
    row!("list", Resting, opt(pick) => shop::list, "list [ITEM]"),
    row!("value", Resting, shop::choice => shop::value, "value ITEM | value NUMBER"),
    money_row!("trade", Resting, trade::commands::grammar => trade::commands::trade, "trade PLAYER | trade accept | trade add ITEM | trade add N {gold} | trade ask ITEM | trade remove ITEM | trade offer | trade deal | trade cancel"),
    row!("track", Standing, opt(text) => spells::perform["track"], "track NAME").needs(Needs::Power),
    row!("trip", Fighting, opt(text) => spells::perform["trip"], "trip [FOE]").needs(Needs::Power),
    money_row!("market", Resting, market::commands::grammar => market::commands::market, "market [ITEM] | market show|buy|withdraw N | market sell ITEM for {GOLD} | market sell ITEM for ITEM"),
    row!("collect", Sleeping, end => payouts::collect, "collect"),
    money_row!("auction", Sleeping, auction::commands::grammar => auction::commands::auction, "auction | auction ITEM [for {GOLD}] | auction show|cancel N | auction on|off"),
    money_row!("bid", Sleeping, auction::commands::bid_grammar => auction::commands::bid, "bid [NUMBER] {GOLD}"),
    row!("balance", Sleeping, end => bank::balance, "balance"),
    money_row!("deposit", Resting, bank::grammar => bank::deposit, "deposit {GOLD}|all"),
    money_row!("withdraw", Resting, bank::grammar => bank::withdraw, "withdraw {GOLD}|all"),

    row!("party", Sleeping, opt(text) => membership::party, "party | party NAME"),
    row!("group", Sleeping, end => screens::group, "group"),
    row!("solo", Sleeping, end => membership::solo, "solo"),
    row!("parties", Sleeping, opt(word) => screens::parties, "parties [PLAYER]"),
    row!("members", Sleeping, opt(word) => screens::members, "members [PARTY]"),
    row!("invite", Sleeping, (word, opt(word)) => membership::invite, "invite PLAYER [PARTY]"),
    row!("expel", Sleeping, (word, opt(word)) => membership::expel, "expel PLAYER [PARTY]"),
    row!("/quit", Sleeping, opt(word) => membership::quit, "/quit PARTY"),
    row!("ptell", Sleeping, text => membership::ptell, "ptell TEXT").speech(),
    row!("gtell", Sleeping, text => membership::ptell, "gtell TEXT").speech(),
    row!("stash", Resting, pick => pool::stash, "stash ITEM | stash all"),
    row!("share", Sleeping, opt(word) => share::propose, "share [PARTY]"),
    row!("pick", Sleeping, text => pick_command::pick, "pick N | pick DOOR [DIRECTION] | pick CONTAINER"),
    row!("yes", Sleeping, opt(number) => vote::cast[Ballot::Yes], "yes [VOTE]"),
    row!("no", Sleeping, vote::denial => vote::no, "no [VOTE] | no more"),
    row!("equal", Sleeping, opt(number) => vote::cast[Ballot::Equal], "equal [VOTE]"),
    row!("proportional", Sleeping, opt(number) => vote::cast[Ballot::Proportional], "proportional [VOTE]"),
    row!("votes", Sleeping, end => vote::list, "votes"),
    row!("hideparties", Sleeping, opt(on_off) => preferences::switch[Switch::Hideparties], "hideparties [on|off]"),

    row!("areas", Sleeping, end => who::areas, "areas"),
    row!("alias", Sleeping, opt((word, opt(text))) => preferences::alias, "alias | alias WORD | alias WORD COMMANDS").in_person(),
    row!("unalias", Sleeping, word => preferences::unalias, "unalias WORD").in_person(),
    row!("prompt", Sleeping, opt(text) => prompt::set, "prompt TEMPLATE | prompt all | prompt hud | prompt default"),
    row!("title", Sleeping, opt(text) => preferences::title, "title [TEXT]").speech(),
    row!("pronouns", Sleeping, word => preferences::pronouns, "pronouns she|he|they|it"),
    row!("width", Sleeping, preferences::size => preferences::width, "width COLUMNS | width auto"),
    row!("scroll", Sleeping, preferences::size => preferences::scroll, "scroll LINES | scroll 0 | scroll auto"),
    row!("toggle", Sleeping, opt((named, opt(on_off))) => preferences::toggle, "toggle | toggle NAME [on|off]"),
    row!("auto", Sleeping, opt((named, opt(on_off))) => preferences::toggle, "auto"),
    row!("autoexits", Sleeping, opt(on_off) => preferences::switch[Switch::Autoexits], "autoexits [on|off]"),
    row!("autoloot", Sleeping, opt(on_off) => preferences::switch[Switch::Autoloot], "autoloot [on|off]"),
    row!("autogold", Sleeping, opt(on_off) => preferences::switch[Switch::Autogold], "autogold [on|off]"),
    row!("autosac", Sleeping, opt(on_off) => preferences::switch[Switch::Autosac], "autosac [on|off]"),
    row!("autoassist", Sleeping, opt(on_off) => preferences::switch[Switch::Autoassist], "autoassist [on|off]"),
    row!("autodoor", Sleeping, opt(on_off) => preferences::switch[Switch::Autodoor], "autodoor [on|off]"),
    row!("brief", Sleeping, opt(on_off) => preferences::switch[Switch::Brief], "brief [on|off]"),
    row!("compact", Sleeping, opt(on_off) => preferences::switch[Switch::Compact], "compact [on|off]"),
    row!("colour", Sleeping, opt(on_off) => preferences::switch[Switch::Colour], "colour [on|off]"),
    row!("color", Sleeping, opt(on_off) => preferences::switch[Switch::Colour], "color [on|off]"),
    row!("telnetga", Sleeping, opt(on_off) => preferences::switch[Switch::Telnetga], "telnetga [on|off]"),
    row!("screenreader", Sleeping, opt(on_off) => preferences::switch[Switch::Screenreader], "screenreader [on|off]"),
    row!("utf8", Sleeping, opt(on_off) => preferences::switch[Switch::Utf8], "utf8 [on|off]"),
    row!("map", Resting, end => map::show, "map"),
    row!("nofollow", Sleeping, opt(on_off) => preferences::switch[Switch::Nofollow], "nofollow [on|off]"),
    row!("notell", Sleeping, opt(on_off) => preferences::switch[Switch::Notell], "notell [on|off]"),
    row!("password", Sleeping, opt(text) => password::change, "password").in_person().secret(),
    row!("quit", Sleeping, opt(text) => presence::quit, "quit").spelled_out().while_frozen().beyond_scripts(),
    row!("claim", Sleeping, word => ranks::claim, "claim CODE").spelled_out().in_person(),

    row!("hint", Sleeping, end => hint::hint, "hint"),
    row!("delete", Sleeping, end => deletion::begin, "delete").spelled_out().in_person(),
    row!("board", Sleeping, boards::commands::grammar => boards::commands::board, "board [NAME] | board read [NUMBER] | board post NAME SUBJECT | board remove NUMBER").in_person(),
    row!("note", Sleeping, boards::commands::grammar => boards::commands::board, "note").in_person(),
    row!("news", Sleeping, end => boards::commands::news, "news"),
    row!("motd", Sleeping, end => boards::commands::motd, "motd"),
    row!("mail", Sleeping, mail::commands::grammar => mail::commands::mail, "mail | mail PLAYER [SUBJECT] | mail read [NUMBER] | mail delete NUMBER").in_person(),
    row!("bug", Sleeping, text => reports::file[Report::Bug], "bug TEXT").in_person(),
    row!("typo", Sleeping, text => reports::file[Report::Typo], "typo TEXT").in_person(),
    row!("idea", Sleeping, text => reports::file[Report::Idea], "idea TEXT").in_person(),
    row!("credits", Sleeping, end => help::credits, "credits").after_socials(),
];
