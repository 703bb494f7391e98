//! What MUD clients negotiate, byte by byte.

use std::io::Read;

use serde_json::{Value, json};

use crate::harness::{Mud, PASSWORD, mud, plain};

const WILL: u8 = 251;
const DO: u8 = 253;
const DONT: u8 = 254;
const TTYPE: u8 = 24;
const ENVIRON: u8 = 39;
const CHARSET: u8 = 42;
const MSDP: u8 = 69;
const MSSP: u8 = 70;
const MCCP2: u8 = 86;
const MXP: u8 = 91;
const GMCP: u8 = 201;

fn sub(option: u8, payload: &[u8]) -> Vec<u8> {
    [&[255, 250, option], payload, &[255, 240]].concat()
}

fn terminal_types(names: &[&str]) -> Vec<u8> {
    [255, WILL, TTYPE]
        .into_iter()
        .chain(names.iter().flat_map(|name| sub(TTYPE, format!("\0{name}").as_bytes())))
        .collect()
}

fn find(bytes: &[u8], wanted: &[u8]) -> Option<usize> {
    bytes.windows(wanted.len()).position(|window| window == wanted)
}

fn payloads(mut bytes: &[u8], option: u8) -> Vec<String> {
    let mut all = Vec::new();
    while let Some(start) = find(bytes, &[255, 250, option]) {
        let end = start + find(&bytes[start..], &[255, 240]).unwrap();
        all.push(String::from_utf8_lossy(&bytes[start + 3..end]).into());
        bytes = &bytes[end..];
    }
    all
}

impl Mud {
    /// Returns the bytes of the answer.
    fn exchange(&mut self, label: &str, bytes: &[u8]) -> Vec<u8> {
        let client = self.send(label, bytes).client(label);
        self.sandbox.read(client)
    }

    fn gmcp(&mut self, label: &str, bytes: &[u8]) -> Vec<(String, Value)> {
        let parsed = |text: String| {
            let (package, data) = text.split_once(' ').unwrap_or((&text, "null"));
            (package.to_owned(), serde_json::from_str(data).unwrap())
        };
        payloads(&self.exchange(label, bytes), GMCP).into_iter().map(parsed).collect()
    }
}

#[track_caller]
fn package<'a>(messages: &'a [(String, Value)], name: &str) -> &'a Value {
    &messages.iter().rfind(|(package, _)| package == name).unwrap_or_else(|| panic!("no {name} in {messages:?}")).1
}

#[test]
fn a_builders_colour_falls_back_to_what_the_terminal_has_and_never_runs_on() {
    let area = "format = 1\narea = { name = 'A', vnums = [1, 9] }\n[[room]]\nvnum = 1\nname = 'Hall'\n\
        description = '{#ff8000}Amber light lies over everything here, from one end to the other.'";
    for (names, code) in [
        (&["MUDLET", "ANSI-TRUECOLOR", "MTTS 2349"][..], "38;2;255;128;0"),
        (&["TINTIN++", "XTERM", "MTTS 13"], "38;5;208"),
        (&["XTERM-256COLOR", "XTERM-256COLOR"], "38;5;208"),
        (&["VT100", "VT100"], "1;31"),
        (&[], "1;31"),
    ] {
        let mut mud = Mud::new(&[area], &[]);
        mud.join("Alice", "warrior").play("Alice> width 20");
        let seen = mud.exchange("Alice", &[terminal_types(names), b"look\n".to_vec()].concat());
        let seen = String::from_utf8_lossy(&seen);
        assert!(seen.contains(&format!("\x1b[{code}mAmber")) && !seen.contains("no command"), "{names:?}: {seen:?}");
        assert!(seen.lines().filter(|line| line.contains('\x1b')).all(|line| line.ends_with("\x1b[0m")), "{seen:?}");
    }
}

#[test]
fn accents_are_sent_once_a_client_is_known_to_take_them_and_look_alikes_until_then() {
    for (opening, expected) in [
        (Vec::new(), "cafe <&>"),
        ([vec![255, DO, CHARSET], sub(CHARSET, b"\x02UTF-8")].concat(), "café <&>"),
        ([terminal_types(&["MTTS 5"]), sub(CHARSET, b"\x02US-ASCII")].concat(), "cafe <&>"),
        ([vec![255, WILL, ENVIRON], sub(ENVIRON, b"\0\x03CHARSET\x01UTF-8")].concat(), "café <&>"),
    ] {
        mud(&["Alice", "Bob"]).send("Bob", &opening).play(&format!("Alice> say café <&>\nBob: {expected}"));
    }
}

#[test]
fn answers_that_come_late_twice_or_within_the_login_do_no_harm() {
    let mut mud = mud(&["Alice"]);
    let answers = [terminal_types(&["A", "A", "A"]), vec![255, DO, GMCP, 255, DO, GMCP]].concat();
    let opening = [b"ali", &answers[..], format!("ce\n{PASSWORD}\n").as_bytes(), &answers].concat();
    let messages = mud.connect("Second").gmcp("Second", &opening);
    assert_eq!(messages.iter().filter(|(name, _)| name == "Char.Vitals").count(), 1);
    assert_eq!(mud.exchange("Second", &answers), b"");
}

#[test]
fn only_prompts_are_marked_and_the_first_one_is() {
    let mut mud = mud(&["Alice"]);
    let client = mud.sandbox.connect();
    assert!(mud.sandbox.read(client).ends_with(b"Name: \xff\xf9"));
    let seen = mud.exchange("Alice", b"look\n");
    assert_eq!(find(&seen, &[255, 249]), Some(seen.len() - 2));
}

#[test]
fn windows_telnet_has_each_key_echoed_once_but_never_a_password() {
    let mut mud = mud(&["Alice"]);
    let opening = [terminal_types(&["ANSI"]), vec![255, WILL, ENVIRON], sub(ENVIRON, b"\0\0SYSTEMTYPE\x01WIN32")];
    mud.connect("Second").exchange("Second", &opening.concat());
    assert_eq!(mud.exchange("Second", b"alx\x08ice"), b"alx\x08 \x08ice");
    assert!(!plain(&mud.exchange("Second", b"\r\ncorrect")).contains("correct"));
}

#[test]
fn compression_starts_after_its_marker_ends_cleanly_and_spares_tinyfugue() {
    let mut mud = mud(&["Alice", "Bob"]);
    let seen = mud.exchange("Alice", &[&[255, DO, MCCP2], &b"look\n"[..], &[255, DONT, MCCP2], b"time\n"].concat());
    let mut stream = flate2::bufread::ZlibDecoder::new(seen.strip_prefix(&sub(MCCP2, b"")[..]).unwrap());
    let mut inflated = Vec::new();
    stream.read_to_end(&mut inflated).unwrap();
    assert!(plain(&inflated).contains("The Muster Yard") && plain(stream.into_inner()).contains("It is"));

    let opening = [&[255, WILL, TTYPE, 255, DO, MCCP2], &terminal_types(&["TINYFUGUE"])[..], b"look\n"].concat();
    assert!(plain(&mud.exchange("Bob", &opening)).contains("The Muster Yard"));
}

#[test]
fn listing_sites_get_the_same_facts_either_way() {
    let mut mud = mud(&["Alice"]);
    let facts = payloads(&mud.connect("Crawler").exchange("Crawler", &[255, DO, MSSP]), MSSP).concat();
    assert!(facts.contains("\x01NAME\x02Mudlark\x01") && facts.contains("\x01PLAYERS\x021\x01"), "{facts:?}");
    mud.play("Crawler> MSSP-REQUEST\nMSSP-REPLY-START NAME Mudlark ... PLAYERS 1 ... MSSP-REPLY-END");
}

#[test]
fn msdp_reports_what_is_asked_for_when_it_changes() {
    let mut mud = mud(&["Alice"]);
    let mut answers = |bytes: &[u8]| payloads(&mud.exchange("Alice", bytes), MSDP);
    assert!(answers(&[255, DO, MSDP]).is_empty());
    assert!(answers(&sub(MSDP, b"\x01LIST\x02REPORTABLE_VARIABLES"))[0].contains("\x02HEALTH\x02"));
    assert_eq!(answers(&sub(MSDP, b"\x01REPORT\x02ROOM_VNUM\x02NONSENSE")), ["\x01ROOM_VNUM\x029900"]);
    assert!(answers(b"look\n").is_empty());
    assert_eq!(answers(b"north\n"), ["\x01ROOM_VNUM\x029901"]);
}

#[test]
fn gmcp_has_mudlets_shapes_and_only_changes_go_out() {
    let mut mud = mud(&["Alice", "Bob"]);
    let first = mud.gmcp("Alice", &[255, DO, GMCP]);
    assert_eq!(package(&first, "Char.Vitals")["maxhp"], 30);
    assert_eq!(package(&first, "Char.Status")["gold"], 100);
    assert_eq!(package(&first, "Room.Info")["exits"]["n"], 9901);
    assert_eq!(mud.gmcp("Alice", b"look\nscore\n"), []);
    let got = mud.gmcp("Alice", b"get sword\n");
    assert_eq!(package(&got, "Char.Items.Add")["item"]["name"], "a notched sword");
    assert_eq!(package(&got, "Char.Items.Remove")["location"], "room");
    let said = mud.gmcp("Alice", b"gossip \"}, {x\\\n");
    let text = "[gossip] Alice: \"}, {x\\";
    assert_eq!(*package(&said, "Comm.Channel.Text"), json!({ "channel": "gossip", "talker": "Alice", "text": text }));
    mud.form_party(&["Alice", "Bob"]).screen();
    let client = mud.client("Alice");
    mud.sandbox.pulse(20);
    let sent = payloads(&mud.sandbox.read(client), GMCP);
    assert!(sent.iter().any(|text| text.starts_with("Group {") && text.contains(r#""count":2"#)));

    let only_rooms =
        [sub(GMCP, br#"Core.Supports.Set ["Room 1"]"#), sub(GMCP, b"Junk {"), b"north\n".to_vec()].concat();
    assert_eq!(mud.gmcp("Alice", &only_rooms).into_iter().map(|(name, _)| name).collect::<Vec<_>>(), ["Room.Info"]);
}

#[test]
fn a_client_can_log_in_for_its_player() {
    let mut mud = mud(&["Alice"]);
    let opening = [vec![255, DO, GMCP], sub(GMCP, br#"Core.Supports.Set ["Char.Login 1"]"#)].concat();
    for (account, password, success) in
        [("Nobody", PASSWORD, false), ("Alice", "wrong", false), ("Alice", PASSWORD, true)]
    {
        let offer = mud.connect("Second").gmcp("Second", &opening);
        assert_eq!(package(&offer, "Char.Login.Default")["type"][0], "password-credentials");
        let credentials = format!("Char.Login.Credentials {}", json!({ "account": account, "password": password }));
        assert_eq!(
            package(&mud.gmcp("Second", &sub(GMCP, credentials.as_bytes())), "Char.Login.Result")["success"],
            success
        );
        assert_eq!(mud.is_open("Alice"), !success);
    }
}

#[test]
fn the_map_is_drawn_for_the_sighted_and_a_screen_reader_gets_labelled_lines_everywhere() {
    let mut mud = mud(&["Alice", "Bob"]);
    mud.play("Alice> map\n[ ] | [@]");
    mud.connect("Alice")
        .play(&format!("Alice> screenreader\nmode is on\nAlice> alice\nAlice> {PASSWORD}\nAlice> save\ncrash"));
    mud.send("Bob", &terminal_types(&["MTTS 65"]));
    mud.play(
        "Alice> map\nHere: The Muster Yard. ... North: The Old Barn.\nBob> who\nLevel: 1, Class: warrior, Name: Alice",
    );
    mud.play("Alice> n\nAlice> s\nAlice> trade bob\nBob> trade accept");
    for line in ["trade add 5 gold", "skills", "spells", "hud", "bestiary vermin", "list", "score", "toggle"] {
        let seen = plain(&mud.exchange("Alice", format!("{line}\n").as_bytes()));
        assert!(seen.lines().count() > 3, "{line} was refused: {seen}");
        assert!(!["  ", "|", "--", "##"].iter().any(|art| seen.contains(art)), "{line}: {seen}");
    }
}

#[test]
fn a_suggested_command_is_a_link_only_for_a_client_that_has_links() {
    let mxp = vec![255, DO, MXP];
    let osc = [vec![255, WILL, ENVIRON], sub(ENVIRON, b"\0\x03OSC_HYPERLINKS_SEND\x011")].concat();
    let cases: [(&[u8], &str, &str); 2] = [
        (&mxp, "\x1b[4z<send href=\"look\">look\x1b[4z</send>", "\x1b[4z<send href=\"party \" prompt>party NAME"),
        (&osc, "\x1b]8;;send:look\x1b\\look\x1b]8;;\x1b\\", "\x1b]8;;prompt:party%20\x1b\\party NAME"),
    ];
    for (negotiation, whole, unfinished) in cases {
        let mut mud = mud(&["Alice", "Bob"]);
        mud.play("Alice> colour off\nBob> colour off");
        let answer = mud.exchange("Alice", negotiation);
        assert_eq!(find(&answer, &[&sub(MXP, &[])[..], b"\x1b[7z"].concat()).is_some(), negotiation == mxp);
        let mut shown = |label, line: &str| String::from_utf8_lossy(&mud.exchange(label, line.as_bytes())).into_owned();
        assert!(shown("Alice", "lok\n").contains(whole));
        assert!(shown("Alice", "party\n").contains(unfinished));
        assert!(!shown("Bob", "lok\nsay <send>'look'</send>\n").contains('\x1b'));
        let alice = mud.client("Alice");
        let heard = String::from_utf8_lossy(&mud.sandbox.read(alice)).into_owned();
        assert!(heard.contains("<send>'look'</send>") && !heard.contains('\x1b'));
    }
}
