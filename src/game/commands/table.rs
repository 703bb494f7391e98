//! Every mortal's command: its name, lowest position, grammar, handler and usage. The earliest row wins an abbreviation.

use nom::combinator::opt;
use nom::sequence::preceded;

use super::row::Needs;
use super::{
    Command, at_boards, groups, habits, help, order, pick as pick_command, preferences, progress, score, travel, who,
};
use crate::area::rolling::Work;
use crate::area::{Answer, ObjectType, Seeking};
use crate::command::{
    Line, amount, article, end, filler, goods, goods_and_pick, keyword, named, number, on_off, one_or_two_picks, pick,
    text, word,
};
use crate::game::core::votes::commands::{self as votes, Ballot};
use crate::game::core::{Game, saving};
use crate::game::engine::combat::{self, consider, ranged, warnings};
use crate::game::engine::exchange::payouts;
use crate::game::engine::life::sky;
use crate::game::engine::magic::{affects, commands as spells, items};
use crate::game::engine::movement::doors::{self, DoorAction};
use crate::game::engine::movement::{follow, portals, posture, walk};
use crate::game::engine::senses::{appraisal, listings, look, map};
use crate::game::engine::talk::{acting, channels, socials, speech};
use crate::game::engine::things::{carry, consume, gifts, weapons, wear};
use crate::game::features::bestiary::{entries, hud, trees};
use crate::game::features::boards::reports::{self, Report};
use crate::game::features::party::{membership, payout, pool, screens, share, vote};
use crate::game::features::quests::{commands as quests, hint};
use crate::game::features::services::{self, donation, healer, reforging, repairs, training};
use crate::game::features::trade::{self, shop};
use crate::game::features::{
    auction, bank, boards, clans, complaints, cycles, deep, duels, finds, friends, group, mail, market, paths,
    profiles, rankings, replay,
};
use crate::game::session::{deletion, password, presence, prompt, recovery, starting, tokens};
use crate::game::staff::ranks;
use crate::rules::Direction::*;
use crate::rules::Position::*;
use crate::rules::WearSpot;
use crate::world::{CharId, Switch};

#[rustfmt::skip]
pub static COMMANDS: &[Command] = &[
    row!("north", Standing, end => walk::go[North], "north").step(),
    row!("east", Standing, end => walk::go[East], "east").step(),
    row!("south", Standing, end => walk::go[South], "south").step(),
    row!("west", Standing, end => walk::go[West], "west").step(),
    row!("up", Standing, end => walk::go[Up], "up").step(),
    row!("down", Standing, end => walk::go[Down], "down").step(),
    row!("northeast", Standing, end => walk::go[Northeast], "northeast").step(),
    row!("northwest", Standing, end => walk::go[Northwest], "northwest").step(),
    row!("southeast", Standing, end => walk::go[Southeast], "southeast").step(),
    row!("southwest", Standing, end => walk::go[Southwest], "southwest").step(),
    row!("ne", Standing, end => walk::go[Northeast], "ne").step(),
    row!("nw", Standing, end => walk::go[Northwest], "nw").step(),
    row!("se", Standing, end => walk::go[Southeast], "se").step(),
    row!("sw", Standing, end => walk::go[Southwest], "sw").step(),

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
    row!("cast", Fighting, text => spells::cast, "cast {SPELL} [TARGET] | cast 'TWO WORDS' [TARGET]").names_power(),
    row!("close", Resting, doors::grammar => doors::operate[DoorAction::Close], "close DOOR [DIRECTION] | close CONTAINER"),
    row!("consider", Resting, pick => consider::consider, "consider CREATURE"),
    row!("exits", Resting, end => listings::exits, "exits"),
    row!("score", Sleeping, end => score::score, "score"),
    row!("say", Resting, text => speech::say, "say TEXT | 'TEXT").speech().words().signs(&['\'']),
    row!("stand", Sleeping, posture::grammar => posture::change[Standing], "stand [FURNITURE]"),
    row!("sit", Sleeping, posture::grammar => posture::change[Sitting], "sit [FURNITURE]"),
    row!("sleep", Sleeping, posture::grammar => posture::change[Sleeping], "sleep [FURNITURE]"),
    row!("rest", Sleeping, posture::grammar => posture::change[Resting], "rest [FURNITURE]"),
    row!("wake", Sleeping, opt(pick) => posture::wake, "wake | wake PLAYER"),
    row!("wield", Resting, pick => wear::wear[Some(WearSpot::Wield)], "wield WEAPON"),
    row!("wear", Resting, pick => wear::wear[None], "wear ITEM | wear all"),
    row!("who", Sleeping, opt(text) => who::who, "who | who LOWEST HIGHEST | who CLASS|RACE|CLAN | who staff").while_frozen(),
    row!("flee", Fighting, end => combat::commands::flee, "flee"),
    row!("drink", Resting, preceded(opt(filler), opt(pick)) => consume::drink, "drink | drink VESSEL"),

    row!("lock", Resting, doors::grammar => doors::operate[DoorAction::Lock], "lock DOOR [DIRECTION] | lock CONTAINER"),
    row!("unlock", Resting, doors::grammar => doors::operate[DoorAction::Unlock], "unlock DOOR [DIRECTION] | unlock CONTAINER"),
    row!("follow", Resting, opt(pick) => follow::follow, "follow PLAYER | follow self"),
    row!("unfollow", Sleeping, end => follow::unfollow, "unfollow"),
    row!("remove", Resting, text => at_boards::remove, "remove ITEM | remove all"),
    row!("reply", Sleeping, text => speech::reply, "reply TEXT").while_frozen(),
    row!("recall", Standing, end => walk::recall, "recall").step(),
    row!("scan", Resting, opt(word) => listings::scan, "scan [DIRECTION]"),
    row!("where", Resting, opt(pick) => listings::whereabouts, "where | where NAME"),
    row!("examine", Resting, pick => look::examine, "examine THING"),
    row!("read", Resting, text => at_boards::read, "read THING"),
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
    row!("practice", Sleeping, opt(text) => training::practice, "practice"),
    row!("affects", Sleeping, end => affects::show, "affects"),
    row!("bestiary", Sleeping, opt(text) => entries::bestiary, "bestiary | bestiary CREATURE | bestiary FAMILY"),
    row!("learn", Sleeping, opt(text) => trees::learn, "learn | learn ABILITY"),
    row!("hud", Sleeping, end => hud::show, "hud"),
    row!("bind", Sleeping, (opt(number), text) => hud::bind, "bind [KEY] ABILITY"),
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
    row!("use", Resting, opt(text) => items::use_item[None], "use ITEM [TARGET]").names_power(),
    row!("order", Resting, (word, text) => order::order, "order CREATURE COMMAND | order followers COMMAND"),
    row!("quest", Sleeping, quests::grammar => quests::quest, "quest | quest list | quest accept [N] | quest N | quest abandon N | quest history"),
    row!("quests", Sleeping, quests::grammar => quests::quest, "quests"),
    row!("talk", Resting, preceded(opt(filler), pick) => habits::talk, "talk CREATURE"),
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
    money_row!("trade", Resting, trade::commands::grammar => trade::commands::trade, "trade PLAYER | trade accept | trade decline PLAYER | trade add ITEM | trade add N {gold} | trade ask ITEM | trade remove ITEM | trade offer | trade deal | trade cancel"),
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
    row!("group", Sleeping, opt(text) => groups::group, "group | group PLAYER | group all"),
    row!("solo", Sleeping, end => membership::solo, "solo"),
    row!("parties", Sleeping, opt(word) => screens::parties, "parties [PLAYER]"),
    row!("members", Sleeping, opt(word) => screens::members, "members [PARTY]"),
    row!("invite", Sleeping, (word, opt(word)) => membership::invite, "invite PLAYER [PARTY]"),
    row!("expel", Sleeping, (word, opt(word)) => membership::expel, "expel PLAYER [PARTY]"),
    row!("/quit", Sleeping, opt(word) => membership::quit, "/quit PARTY"),
    row!("ptell", Sleeping, text => membership::ptell, "ptell TEXT").speech(),
    row!("gtell", Sleeping, text => groups::tell, "gtell TEXT").speech(),
    row!("stash", Resting, pick => pool::stash, "stash ITEM | stash all"),
    row!("share", Sleeping, opt(word) => share::propose, "share [PARTY]"),
    row!("pick", Sleeping, text => pick_command::pick, "pick N | pick up ITEM | pick DOOR [DIRECTION] | pick CONTAINER"),
    row!("yes", Sleeping, opt(number) => votes::cast[Ballot::Yes], "yes [VOTE]"),
    row!("no", Sleeping, vote::denial => vote::no, "no [VOTE] | no more"),
    row!("equal", Sleeping, opt(number) => votes::cast[Ballot::Equal], "equal [VOTE]"),
    row!("proportional", Sleeping, opt(number) => votes::cast[Ballot::Proportional], "proportional [VOTE]"),
    row!("votes", Sleeping, end => votes::list, "votes"),
    row!("hideparties", Sleeping, opt(on_off) => preferences::switch[Switch::Hideparties], "hideparties [on|off]"),

    row!("areas", Sleeping, end => who::areas, "areas"),
    row!("alias", Sleeping, opt((word, opt(text))) => preferences::alias, "alias | alias WORD | alias WORD COMMANDS").in_person().with_semicolons(),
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
    row!("board", Sleeping, boards::commands::grammar => boards::commands::board, "board [NAME] | board read [NUMBER] | board post NAME SUBJECT | board remove NUMBER").in_person().open_to_imports(),
    row!("note", Sleeping, boards::commands::grammar => boards::commands::board, "note").in_person().open_to_imports(),
    row!("news", Sleeping, end => boards::commands::news, "news"),
    row!("motd", Sleeping, end => boards::commands::motd[boards::Motd::Everyones], "motd"),
    row!("mail", Sleeping, mail::commands::grammar => mail::commands::mail, "mail | mail PLAYER [SUBJECT] | mail read [NUMBER] | mail delete NUMBER").in_person().open_to_imports(),
    row!("bug", Sleeping, text => reports::file[Report::Bug], "bug TEXT").in_person(),
    row!("typo", Sleeping, text => reports::file[Report::Typo], "typo TEXT").in_person(),
    row!("idea", Sleeping, text => reports::file[Report::Idea], "idea TEXT").in_person(),
    row!("credits", Sleeping, end => help::credits, "credits").after_socials(),

    row!("enter", Standing, opt(preceded(opt(filler), pick)) => portals::enter, "enter PORTAL | enter DOOR | enter").step().after_socials(),
    row!("leave", Standing, end => portals::leave, "leave").step().after_socials(),
    row!("heal", Resting, opt(text) => healer::heal, "heal | heal CURE").after_socials(),
    row!("repair", Resting, opt(pick) => repairs::repair, "repair | repair ITEM").after_socials(),
    row!("donate", Resting, pick => donation::donate, "donate ITEM").after_socials(),
    row!("train", Resting, opt(text) => training::train, "train").after_socials(),
    row!("gain", Resting, opt(text) => training::train, "gain").after_socials(),
    row!("rent", Resting, end => services::rent, "rent").after_socials(),
    row!("offer", Resting, end => services::rent, "offer").after_socials(),
    row!("check", Sleeping, end => mail::commands::check, "check").in_person().open_to_imports().after_socials(),
    row!("receive", Sleeping, end => mail::commands::receive, "receive").in_person().open_to_imports().after_socials(),
    row!("write", Resting, text => boards::objects::write, "write SUBJECT").in_person().open_to_imports().after_socials(),
    row!("sip", Resting, preceded(opt(filler), pick) => consume::sample, "sip VESSEL").after_socials(),
    row!("taste", Resting, pick => consume::sample, "taste FOOD").after_socials(),
    row!("grab", Resting, pick => wear::wear[Some(WearSpot::Hold)], "grab ITEM").after_socials(),
    row!("outfit", Resting, end => starting::outfit_again, "outfit").after_socials(),
    row!("description", Sleeping, opt(text) => profiles::description::description, "description | description TEXT | description edit | description clear").speech().in_person().after_socials(),

    row!("run", Standing, opt(text) => travel::run, "run | run ROUTE | run to ROOM").by_choice().step().after_socials(),
    row!("stop", Sleeping, end => travel::stop, "stop").reflex().after_socials(),
    row!("go", Standing, text => travel::go, "go DIRECTION | go PORTAL").only_if(travel::means_walking).step().after_socials(),
    row!("walk", Standing, text => travel::go, "walk DIRECTION | walk ROUTE | walk to ROOM").step().after_socials(),
    row!("brace", Resting, end => warnings::answer[Answer::Brace], "brace").only_if(is_in_a_fight).reflex().after_socials(),
    row!("duck", Resting, end => warnings::answer[Answer::Duck], "duck").only_if(is_in_a_fight).reflex().after_socials(),
    row!("swap", Resting, opt(pick) => weapons::swap, "swap | swap WEAPON").after_socials(),
    row!("dual", Resting, preceded(opt(keyword("wield")), pick) => weapons::dual, "dual WEAPON").after_socials(),
    row!("path", Sleeping, opt(text) => paths::path, "path | path NAME [pay]").by_choice().after_socials(),
    row!("ungroup", Sleeping, opt(word) => group::commands::ungroup, "ungroup | ungroup PLAYER").after_socials(),
    row!("gsay", Sleeping, text => groups::tell, "gsay TEXT").speech().after_socials(),
    row!("report", Sleeping, end => group::commands::report, "report").speech().after_socials(),
    money_row!("split", Resting, amount => group::coins::split, "split {GOLD}").after_socials(),
    row!("payout", Sleeping, opt((named, opt(word))) => payout::payout, "payout | payout earned|pooled [PARTY]").after_socials(),
    row!("autosplit", Sleeping, opt(on_off) => preferences::switch[Switch::Autosplit], "autosplit [on|off]").after_socials(),
    row!("condense", Sleeping, opt(on_off) => preferences::switch[Switch::Condense], "condense [on|off]").after_socials(),
    row!("semicolons", Sleeping, opt(on_off) => preferences::switch[Switch::Semicolons], "semicolons [on|off]").after_socials(),
    row!("worth", Sleeping, end => progress::worth, "worth").after_socials(),
    row!("levels", Sleeping, end => progress::levels, "levels").after_socials(),
    row!("compare", Resting, one_or_two_picks => appraisal::compare, "compare ITEM [ITEM]").after_socials(),
    row!("diagnose", Resting, opt(pick) => appraisal::diagnose, "diagnose [PERSON]").after_socials(),
    row!("glance", Resting, opt(preceded(opt(filler), pick)) => appraisal::diagnose, "glance [PERSON]").after_socials(),
    row!("identify", Resting, text => habits::identify, "identify ITEM").after_socials(),
    row!("id", Resting, text => habits::identify, "id ITEM").only_if(habits::means_identify).after_socials(),
    row!("visible", Sleeping, end => affects::visible, "visible").after_socials(),
    row!("loot", Resting, opt(pick) => habits::loot, "loot [CORPSE]").after_socials(),
    row!("ask", Resting, (preceded(opt(article), word), opt(text)) => habits::ask, "ask PERSON TEXT").speech().words().after_socials(),

    // Other games' names for the commands above.
    row!("equip", Sleeping, opt(pick) => habits::equip, "equip ITEM").after_socials(),
    row!("attack", Fighting, pick => combat::commands::kill, "attack CREATURE").after_socials(),
    row!("murder", Fighting, pick => combat::commands::kill, "murder CREATURE").spelled_out().after_socials(),
    row!("bs", Fighting, opt(text) => spells::perform["backstab"], "bs FOE").after_socials(),
    row!("tap", Resting, pick => carry::sacrifice, "tap ITEM").after_socials(),
    row!("yell", Resting, text => habits::speak["shout"], "yell TEXT").speech().words().after_socials(),
    row!("holler", Resting, text => habits::speak["gossip"], "holler TEXT").speech().words().after_socials(),
    row!("nogossip", Sleeping, end => habits::mute["gossip"], "nogossip").after_socials(),
    row!("noshout", Sleeping, end => habits::mute["shout"], "noshout").after_socials(),
    row!("nograts", Sleeping, end => habits::mute["grats"], "nograts").after_socials(),
    row!("gold", Sleeping, end => progress::worth, "gold").after_socials(),
    row!("whoami", Sleeping, end => score::score, "whoami").after_socials(),
    row!("count", Sleeping, opt(text) => who::who, "count").after_socials(),
    row!("display", Sleeping, opt(text) => prompt::set, "display TEMPLATE").after_socials(),
    row!("autolist", Sleeping, opt((named, opt(on_off))) => preferences::toggle, "autolist").after_socials(),
    row!("autoall", Sleeping, opt(on_off) => habits::autoall, "autoall [on|off]").after_socials(),
    // Being someone among others.
    row!("finger", Sleeping, opt(word) => profiles::finger, "finger PLAYER").by_choice().after_socials(),
    row!("whois", Sleeping, opt(word) => profiles::finger, "whois PLAYER").by_choice().after_socials(),
    row!("profile", Sleeping, profiles::grammar => profiles::profile, "profile | profile hide|show PART | profile note [TEXT]").by_choice().after_socials(),
    row!("friends", Sleeping, opt(word) => friends::friend, "friends").by_choice().after_socials(),
    row!("friend", Sleeping, opt(word) => friends::friend, "friend PLAYER").by_choice().after_socials(),
    row!("unfriend", Sleeping, word => friends::unfriend, "unfriend PLAYER").by_choice().after_socials(),
    row!("replay", Sleeping, opt(word) => replay::commands::replay, "replay").by_choice().while_frozen().after_socials(),
    row!("history", Sleeping, opt(word) => replay::commands::history, "history CHANNEL").by_choice().while_frozen().after_socials(),
    row!("sayto", Resting, (word, text) => speech::say_to, "sayto PERSON TEXT").speech().words().after_socials(),
    row!("pmote", Resting, text => acting::pmote, "pmote TEXT").speech().words().after_socials(),
    row!("roll", Resting, opt(text) => acting::roll, "roll [DICE]").speech().only_if(means_dice).after_socials(),
    row!("dice", Resting, opt(text) => acting::roll, "dice [DICE]").speech().after_socials(),
    row!("lose", Sleeping, pick => follow::lose, "lose PERSON | lose all").after_socials(),
    row!("wizlist", Sleeping, end => who::wizlist, "wizlist").while_frozen().whole_name().after_socials(),
    row!("immlist", Sleeping, end => who::wizlist, "immlist").while_frozen().whole_name().after_socials(),
    row!("rules", Sleeping, end => help::rules, "rules").while_frozen().after_socials(),
    row!("policy", Sleeping, end => help::rules, "policy").while_frozen().after_socials(),
    money_row!("clan", Sleeping, clans::commands::grammar => clans::commands::clan, "clan | clan list | clan info CLAN | clan found NAME | clan invite PLAYER | clan accept|decline [CLAN] | clan leave | clan members | clan promote|demote|expel PLAYER | clan leader PLAYER | clan ranks | clan allow|forbid RANK RIGHT | clan tag TAG | clan deposit|withdraw {GOLD} | clan store | clan put|get|show ITEM | clan ledger | clan board | clan read [NUMBER] | clan post SUBJECT | clan remove NUMBER | clan disband NAME").by_choice().after_socials(),
    row!("clans", Sleeping, end => clans::screens::list, "clans").after_socials(),
    row!("ctell", Sleeping, text => clans::talk, "ctell TEXT").speech().after_socials(),
    row!("clantalk", Sleeping, text => clans::talk, "clantalk TEXT").speech().after_socials(),
    money_row!("duel", Resting, duels::commands::grammar => duels::commands::duel, "duel | duel PLAYER [{GOLD}] | duel party PLAYER [{GOLD}] | duel accept|decline | duel yield | duel watch [PLAYER]").by_choice().after_socials(),
    row!("complain", Sleeping, (word, text) => complaints::complain, "complain PLAYER REASON").in_person().while_frozen().secret().after_socials(),
    row!("recovery", Sleeping, end => recovery::begin, "recovery").in_person().after_socials(),

    // A world that moves, and the endless dungeons.
    row!("tide", Sleeping, end => cycles::show, "tide").needs(Needs::Cycle).after_socials(),
    row!("cycles", Sleeping, end => cycles::show, "cycles").after_socials(),
    row!("search", Standing, opt(text) => finds::seek[Seeking::Search], "search").only_if(means_seeking).after_socials(),
    row!("dig", Standing, opt(text) => finds::seek[Seeking::Dig], "dig").only_if(means_seeking).after_socials(),
    row!("collections", Sleeping, opt(text) => finds::collections::show, "collections [NAME]").after_socials(),
    row!("reforge", Resting, opt(text) => reforging::rework[Work::Reforge], "reforge | reforge ITEM [BONUS]").by_choice().after_socials(),
    row!("hone", Resting, opt(text) => reforging::rework[Work::Hone], "hone | hone ITEM [BONUS]").by_choice().after_socials(),
    row!("deep", Sleeping, deep::commands::grammar => deep::commands::deep, "deep | deep leave").by_choice().after_socials(),
    row!("descend", Standing, opt(number) => deep::commands::descend, "descend [FLOOR]").by_choice().step().after_socials(),
    row!("ascend", Standing, end => deep::commands::ascend, "ascend").by_choice().step().after_socials(),
    row!("rankings", Sleeping, opt(text) => rankings::show, "rankings | rankings deep [last|all] | rankings bestiary|collections|duels").after_socials(),
    row!("noambient", Sleeping, opt(on_off) => preferences::switch[Switch::Noambient], "noambient [on|off]").after_socials(),
    row!("browsers", Sleeping, opt(word) => tokens::browsers, "browsers | browsers forget").in_person().while_frozen().after_socials(),
];

/// A world may have a social called `roll`, which is meant unless dice are named.
fn means_dice(game: &Game, _: CharId, line: &Line) -> bool {
    acting::read_dice(line.arguments).is_ok() || socials::find(game, line.verb, false).is_none()
}

/// A world's social called `search` or `dig` is meant wherever there is nothing to find.
fn means_seeking(game: &Game, me: CharId, line: &Line) -> bool {
    socials::find(game, line.verb, false).is_none() || finds::lie_here(&game.world, me)
}

/// Outside a fight, a world's social of the same name is meant.
fn is_in_a_fight(game: &Game, me: CharId, _: &Line) -> bool {
    warnings::threats(&game.world, me).next().is_some() || game.world[me].fighting.is_some()
}
