//! The staff's commands, by the lowest rank that has them.

use nom::Parser;
use nom::combinator::opt;

use super::Command;
use crate::area::edit::Section;
use crate::command::{end, keyword, named, number, on_off, pick, text, vnum, word};
use crate::game::building::{copy, editor, help_pages, history, lists, reload, rooms, socials, walking};
use crate::game::core::penalties::Penalty::*;
use crate::game::features::boards::{self, Motd, reports};
use crate::game::features::{clans, complaints, conduct};
use crate::game::scripts::tools;
use crate::game::staff::poofs::Poof;
use crate::game::staff::visibility::Mode;
use crate::game::staff::*;
use crate::rules::Position::Sleeping;
use crate::rules::Rank::*;

#[rustfmt::skip]
pub static COMMANDS: &[Command] = &[
    row!("goto", Sleeping, travel::destination => travel::goto, "goto VNUM | goto NAME").rank(Builder),
    row!("load", Sleeping, load::grammar => load::load, "load obj VNUM | load mob VNUM | load loot TABLE").rank(Builder),
    row!("stat", Sleeping, inspect::grammar => inspect::stat, "stat NAME | stat obj|mob NAME | stat room").rank(Builder),
    row!("zcheck", Sleeping, opt(text) => lists::check, "zcheck [AREA] [RULE] | zcheck all | zcheck fix [AREA|all] [RULE]").rank(Builder),
    row!("reload", Sleeping, opt(text) => reload::reload, "reload [AREA]").rank(Builder),
    row!("redit", Sleeping, editor::grammar => editor::open[Section::Room], "redit [VNUM] [FIELD VALUE] | redit create [VNUM]").rank(Builder),
    row!("medit", Sleeping, editor::grammar => editor::open[Section::Mobile], "medit VNUM [FIELD VALUE] | medit create [VNUM]").rank(Builder),
    row!("oedit", Sleeping, editor::grammar => editor::open[Section::Object], "oedit VNUM [FIELD VALUE] | oedit create [VNUM]").rank(Builder),
    row!("qedit", Sleeping, editor::grammar => editor::open[Section::Quest], "qedit VNUM [FIELD VALUE] | qedit create [VNUM]").rank(Builder),
    row!("sedit", Sleeping, editor::grammar => editor::open[Section::Shop], "sedit KEEPER [FIELD VALUE] | sedit create KEEPER").rank(Builder),
    row!("aedit", Sleeping, editor::grammar => editor::open[Section::Area], "aedit [VNUM] [FIELD VALUE] | aedit create [VNUM] NAME").rank(Builder),
    row!("asave", Sleeping, opt(named) => reload::save, "asave | asave area | asave force | asave revert").rank(Builder),
    row!("dig", Sleeping, rooms::dig_grammar => rooms::dig, "dig DIRECTION [VNUM]").only_if(|_, _, line| !line.arguments.is_empty()).rank(Builder),
    row!("resets", Sleeping, rooms::resets_grammar => rooms::resets, "resets | resets delete N").rank(Builder),
    row!("mreset", Sleeping, (vnum, opt(number)) => rooms::add_mobile, "mreset VNUM [COUNT]").rank(Builder),
    row!("oreset", Sleeping, rooms::oreset_grammar => rooms::add_object, "oreset VNUM [on|worn|in RESET] [chance N]").rank(Builder),
    row!("alist", Sleeping, end => lists::areas, "alist").rank(Builder),
    row!("rlist", Sleeping, opt(text) => lists::list[Section::Room], "rlist [AREA] | rlist LOWEST HIGHEST").rank(Builder),
    row!("mlist", Sleeping, opt(text) => lists::list[Section::Mobile], "mlist [AREA]").rank(Builder),
    row!("olist", Sleeping, opt(text) => lists::list[Section::Object], "olist [AREA]").rank(Builder),
    row!("tlist", Sleeping, opt(text) => lists::list[Section::Trigger], "tlist [AREA]").rank(Builder),
    row!("tstat", Sleeping, vnum => tools::tstat, "tstat VNUM").rank(Builder),
    row!("trigedit", Sleeping, editor::grammar => editor::open[Section::Trigger], "trigedit VNUM [FIELD VALUE] | trigedit create [VNUM]").rank(Builder),
    row!("ttrace", Sleeping, opt(vnum) => tools::ttrace, "ttrace [VNUM]").rank(Builder),
    row!("attach", Sleeping, (named, opt(vnum), opt(pick)) => tools::attach[true], "attach mob|obj VNUM NAME | attach room VNUM").rank(Builder),
    row!("detach", Sleeping, (named, opt(vnum), opt(pick)) => tools::attach[false], "detach mob|obj [VNUM] NAME | detach room [VNUM]").rank(Builder),
    row!("at", Sleeping, (travel::one_word_destination, text) => travel::at, "at VNUM COMMAND | at NAME COMMAND").rank(Builder),
    row!("vstat", Sleeping, (named, vnum) => inspect::vstat, "vstat mob|obj|room VNUM").rank(Builder),
    row!("vnum", Sleeping, (named, pick) => search::vnum, "vnum mob|obj|room NAME").rank(Builder),
    row!("mwhere", Sleeping, pick => search::mobiles, "mwhere NAME|VNUM").rank(Builder),
    row!("owhere", Sleeping, pick => search::objects, "owhere NAME|VNUM").rank(Builder),
    row!("show", Sleeping, (named, opt(word)) => overview::show, "show stats|zones|staff | show player NAME | show party [NAME] | show auction|listing [NUMBER]").rank(Builder),
    row!("uptime", Sleeping, end => overview::uptime, "uptime").rank(Builder),
    row!("wizhelp", Sleeping, end => overview::wizhelp, "wizhelp").rank(Builder),
    row!("purge", Sleeping, opt(pick) => load::purge, "purge [NAME]").rank(Builder).spelled_out(),
    row!("zreset", Sleeping, opt(text) => load::zreset, "zreset [AREA] | zreset all").rank(Builder),
    row!("peace", Sleeping, end => slay::peace, "peace").rank(Builder),
    row!("invis", Sleeping, opt(named) => visibility::invis, "invis [RANK]").rank(Builder),
    row!("holylight", Sleeping, opt(on_off) => visibility::mode[Mode::Holylight], "holylight [on|off]").rank(Builder),
    row!("nohassle", Sleeping, opt(on_off) => visibility::mode[Mode::Nohassle], "nohassle [on|off]").rank(Builder),
    row!("echo", Sleeping, text => echo::echo[false], "echo TEXT").rank(Builder).speech(),
    row!("wiznet", Sleeping, opt(text) => echo::wiznet, "wiznet TEXT | wiznet [on|off]").rank(Builder),
    row!("reports", Sleeping, reports::grammar => super::reports::reports, "reports [bug|typo|idea] | reports close NUMBER [ANSWER]").rank(Builder),

    row!("transfer", Sleeping, (word, opt(travel::destination)) => travel::transfer, "transfer NAME|all").rank(Moderator),
    row!("teleport", Sleeping, (word, travel::destination.map(Some)) => travel::transfer, "teleport NAME VNUM | teleport NAME NAME").rank(Moderator),
    row!("restore", Sleeping, opt(word) => set::restore, "restore [NAME|all]").rank(Moderator),
    row!("slay", Sleeping, pick => slay::slay, "slay NAME").rank(Moderator).spelled_out(),
    row!("force", Sleeping, (word, text) => control::force, "force NAME|all COMMAND").rank(Moderator),
    row!("switch", Sleeping, pick => control::switch, "switch MOBILE").rank(Moderator),
    row!("return", Sleeping, end => control::go_back, "return").rank(Moderator).own_body(),
    row!("gecho", Sleeping, text => echo::echo[true], "gecho TEXT").rank(Moderator).speech(),
    row!("freeze", Sleeping, (word, opt(text)) => discipline::impose[Frozen], "freeze PLAYER [TIME] [REASON]").rank(Moderator).spelled_out(),
    row!("thaw", Sleeping, word => discipline::pardon[Frozen], "thaw PLAYER").rank(Moderator),
    row!("mute", Sleeping, (word, opt(text)) => discipline::impose[Muted], "mute PLAYER [TIME] [REASON]").rank(Moderator),
    row!("unmute", Sleeping, word => discipline::pardon[Muted], "unmute PLAYER").rank(Moderator),
    row!("dc", Sleeping, word => discipline::disconnect, "dc PLAYER|NUMBER").rank(Moderator),
    row!("ban", Sleeping, opt((word, opt(text))) => bans::ban, "ban | ban NAME|ADDRESS|RANGE [TIME] [REASON]").rank(Moderator),
    row!("unban", Sleeping, word => bans::unban, "unban NAME|ADDRESS|RANGE").rank(Moderator),
    row!("users", Sleeping, opt(word) => overview::users, "users [NAME|ADDRESS]").rank(Moderator),
    row!("last", Sleeping, opt(text) => audit::last, "last [NAME|ADDRESS]").rank(Moderator),
    row!("settle", Sleeping, (named, word) => overview::settle, "settle party NAME | settle auction|listing NUMBER").rank(Moderator).spelled_out(),
    row!("setmotd", Sleeping, opt(text) => boards::commands::set_motd[Motd::Everyones], "setmotd [TEXT] | setmotd none").rank(Moderator).spelled_out(),

    row!("set", Sleeping, set::grammar => set::set, "set NAME gold|bank|hp|mana|moves|level|xp|alignment VALUE | set NAME class|race|sex|title|food|water VALUE | set NAME str|int|wis|dex|con|cha VALUE").rank(Admin),
    row!("skillset", Sleeping, (word, word, word) => set::skillset, "skillset PLAYER SKILL RANK").rank(Admin),
    row!("advance", Sleeping, (word, number) => set::advance, "advance PLAYER LEVEL").rank(Admin),
    row!("grant", Sleeping, (word, named) => ranks::grant, "grant PLAYER builder|moderator|admin").rank(Admin),
    row!("revoke", Sleeping, word => ranks::revoke, "revoke PLAYER").rank(Admin),
    row!("resetpassword", Sleeping, word => set::reset_password, "resetpassword PLAYER").rank(Admin).spelled_out(),
    row!("snoop", Sleeping, opt(word) => control::snoop, "snoop [PLAYER]").rank(Admin),
    row!("audit", Sleeping, opt(text) => audit::search, "audit [KIND] [WORDS]").rank(Admin),
    row!("wizlock", Sleeping, (opt(named), opt(text)) => bans::wizlock, "wizlock | wizlock all|new [REASON] | wizlock off").rank(Admin).spelled_out(),
    row!("backup", Sleeping, end => shutdown::backup, "backup").rank(Admin),
    row!("copyover", Sleeping, shutdown::grammar => shutdown::schedule[true], "copyover [SECONDS [REASON]] | copyover now|cancel").rank(Admin).spelled_out(),
    row!("shutdown", Sleeping, (opt(keyword("reboot")), shutdown::grammar) => shutdown::shutdown, "shutdown [SECONDS [REASON]] | shutdown now|cancel | shutdown reboot").rank(Admin).spelled_out(),
    row!("complaints", Sleeping, complaints::review::grammar => complaints::review::complaints, "complaints | complaints NUMBER | complaints close NUMBER [ANSWER]").rank(Moderator),
    row!("warn", Sleeping, (word, text) => conduct::warn, "warn PLAYER TEXT").rank(Moderator).after_socials(),
    row!("notes", Sleeping, (word, opt(text)) => dossier::notes, "notes PLAYER [TEXT]").rank(Moderator).after_socials(),
    row!("dossier", Sleeping, word => dossier::dossier, "dossier PLAYER").rank(Moderator).after_socials(),
    row!("rename", Sleeping, (word, word) => rename::rename, "rename PLAYER NAME").rank(Moderator).spelled_out().after_socials(),
    row!("editclan", Sleeping, clans::staff::grammar => clans::staff::edit, "editclan CLAN | editclan CLAN create|disband | editclan CLAN leader PLAYER | editclan CLAN name NAME | editclan CLAN tag TAG").rank(Moderator).after_socials(),
    row!("deletechar", Sleeping, (word, opt(text)) => removal::delete, "deletechar PLAYER [REASON]").rank(Admin).spelled_out().after_socials(),
    row!("undelete", Sleeping, opt(word) => removal::undelete, "undelete [PLAYER]").rank(Admin).after_socials(),
    row!("putback", Sleeping, (word, opt(word)) => put_back::put_back, "putback PLAYER [BACKUP]").rank(Admin).spelled_out().after_socials(),
    row!("imotd", Sleeping, end => boards::commands::motd[Motd::Staffs], "imotd").rank(Builder).after_socials(),
    row!("setimotd", Sleeping, opt(text) => boards::commands::set_motd[Motd::Staffs], "setimotd [TEXT] | setimotd none").rank(Moderator).spelled_out().after_socials(),
    row!("poofin", Sleeping, opt(text) => poofs::set[Poof::In], "poofin [TEXT]").rank(Builder).speech().after_socials(),
    row!("poofout", Sleeping, opt(text) => poofs::set[Poof::Out], "poofout [TEXT]").rank(Builder).speech().after_socials(),
    // Other games' names for the commands above.
    row!("wizinvis", Sleeping, opt(named) => visibility::invis, "wizinvis [RANK]").rank(Builder).after_socials(),
    row!("immtalk", Sleeping, opt(text) => echo::wiznet, "immtalk TEXT").rank(Builder).after_socials(),
    row!("sockets", Sleeping, opt(word) => overview::users, "sockets [NAME|ADDRESS]").rank(Moderator).after_socials(),
    row!("reboot", Sleeping, shutdown::grammar => shutdown::schedule[true], "reboot [SECONDS [REASON]]").rank(Admin).spelled_out().after_socials(),

    row!("undo", Sleeping, end => history::undo, "undo").rank(Builder).after_socials(),
    row!("redo", Sleeping, end => history::redo, "redo").rank(Builder).after_socials(),
    row!("buildwalk", Sleeping, opt(word) => walking::buildwalk, "buildwalk [on|off|SECTOR]").rank(Builder).after_socials(),
    row!("rcopy", Sleeping, (vnum, opt(vnum)) => copy::copy[Section::Room], "rcopy VNUM [NEW]").rank(Builder).after_socials(),
    row!("mcopy", Sleeping, (vnum, opt(vnum)) => copy::copy[Section::Mobile], "mcopy VNUM [NEW]").rank(Builder).after_socials(),
    row!("ocopy", Sleeping, (vnum, opt(vnum)) => copy::copy[Section::Object], "ocopy VNUM [NEW]").rank(Builder).after_socials(),
    row!("qcopy", Sleeping, (vnum, opt(vnum)) => copy::copy[Section::Quest], "qcopy VNUM [NEW]").rank(Builder).after_socials(),
    row!("tcopy", Sleeping, (vnum, opt(vnum)) => copy::copy[Section::Trigger], "tcopy VNUM [NEW]").rank(Builder).after_socials(),
    row!("scopy", Sleeping, (vnum, vnum.map(Some)) => copy::copy[Section::Shop], "scopy KEEPER NEW").rank(Builder).after_socials(),
    row!("string", Sleeping, string::grammar => string::string, "string ITEM name|keywords|long|desc TEXT | string ITEM reset").rank(Builder).speech().after_socials(),
    row!("hedit", Sleeping, text => help_pages::edit, "hedit KEYWORD | hedit KEYWORD delete").rank(Admin).after_socials(),
    row!("socedit", Sleeping, socials::grammar => socials::edit, "socedit NAME | socedit NAME LINE TEXT | socedit create NAME | socedit NAME delete").rank(Admin).after_socials(),
];
