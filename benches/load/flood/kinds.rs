//! The floods. Each is some bytes that a connection sends over and over.

use crate::bot;
use crate::transport::{ACCEPT_GMCP, Transport, frame};

const ACCEPT_MSDP: &[u8] = b"\xff\xfd\x45";
const ACCEPT_COMPRESSION: &[u8] = b"\xff\xfd\x56";
const OFFER_WINDOW_SIZE: &[u8] = b"\xff\xfb\x1f";

/// What each of the twenty does around its flood.
#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    /// It never logs in.
    Stranger,
    /// It hangs up as soon as it has sent the bytes once, and comes back.
    Restless,
    Player,
    /// A player who never reads.
    Deaf,
}

pub struct Flood {
    pub name: String,
    pub transport: Transport,
    pub manner: Manner,
    /// This is sent once, before the measuring begins.
    pub opening: Vec<u8>,
    pub unit: Vec<u8>,
}

impl Flood {
    fn new(name: &str, transport: Transport, manner: Manner, unit: &[u8]) -> Flood {
        Flood { name: format!("{name}, {transport:?}"), transport, manner, opening: Vec::new(), unit: unit.into() }
    }

    fn typed(name: &str, transport: Transport, lines: &str) -> Flood {
        Flood::new(name, transport, Manner::Player, &transport.typing(lines))
    }

    fn after(self, opening: &[u8]) -> Flood {
        Flood { opening: opening.into(), ..self }
    }

    fn after_typing(self, lines: &str) -> Flood {
        let opening = self.transport.typing(lines);
        self.after(&opening)
    }

    fn unread(self) -> Flood {
        Flood { manner: Manner::Deaf, ..self }
    }
}

fn gmcp(message: &str) -> Vec<u8> {
    [b"\xff\xfa\xc9", message.as_bytes(), b"\xff\xf0"].concat()
}

pub fn all() -> Vec<Flood> {
    let mut floods = before_login();
    floods.extend(of_protocols());
    floods.extend(of_commands());
    for transport in [Transport::Telnet, Transport::Tls, Transport::WebSocket] {
        let gossip = format!("gossip {}", "word ".repeat(800));
        floods.push(Flood::typed("gossip of 4000 letters", transport, &gossip).after_typing("sneak"));
        floods.push(Flood::typed("gossip and look, unread", transport, &format!("{gossip}\nlook")).unread());
        floods.push(Flood::typed("get all, drop all", transport, "get all\ndrop all"));
    }
    floods
}

fn before_login() -> Vec<Flood> {
    use Manner::{Restless, Stranger};
    use Transport::{Http, Telnet, Tls, WebSocket};
    let window_sizes = b"\xff\xfa\x1f\0\x50\0\x18\xff\xf0\xff\xfa\x1f\0\x51\0\x18\xff\xf0";
    let password = Telnet.typing(&format!("{}\nwrong-word", bot::name(super::WATCHERS)));
    vec![
        Flood::new("window sizes", Telnet, Stranger, window_sizes).after(OFFER_WINDOW_SIZE),
        Flood::new("window sizes", Tls, Stranger, window_sizes).after(OFFER_WINDOW_SIZE),
        Flood::new("a line without end", Telnet, Stranger, b"endless"),
        Flood::new("a subnegotiation without end", Tls, Stranger, b"endless").after(b"\xff\xfa\xc9"),
        Flood::new("options on and off", Telnet, Stranger, b"\xff\xfd\x46\xff\xfe\x46\xff\xfd\x56\xff\xfe\x56"),
        Flood::new("bad names", Telnet, Stranger, b"x\n"),
        Flood::new("wrong passwords", Telnet, Restless, &password),
        Flood::new("handshakes", Tls, Restless, b"\n"),
        Flood::new("pings", WebSocket, Stranger, &frame(9, &[0; 125])),
        Flood::new("the page", Http, Stranger, b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"),
        Flood::new("metrics", Http, Stranger, b"GET /metrics HTTP/1.1\r\nHost: localhost\r\n\r\n"),
    ]
}

fn of_protocols() -> Vec<Flood> {
    use Manner::Player;
    use Transport::{Telnet, WebSocket};
    let supports = [gmcp("Core.Supports.Set []"), gmcp(r#"Core.Supports.Set ["Char 1","Room 1","Mudlark 1"]"#)];
    let variables = b"\xff\xfa\x45\x01LIST\x02REPORTABLE_VARIABLES\x01SEND\x02ROOM\x01REPORT\x02HEALTH\xff\xf0";
    let widths = [frame(1, br#"{"columns":20}"#), frame(1, br#"{"columns":21}"#)];
    vec![
        Flood::new("Core.Supports", Telnet, Player, &supports.concat()),
        Flood::new("Char.Items", Telnet, Player, &gmcp("Char.Items.Room")),
        Flood::new("GMCP off and on", Telnet, Player, &[b"\xff\xfe\xc9", ACCEPT_GMCP].concat()),
        Flood::new("MSDP", Telnet, Player, variables).after(ACCEPT_MSDP),
        Flood::new("window widths", WebSocket, Player, &widths.concat()),
    ]
}

fn of_commands() -> Vec<Flood> {
    let typed = |name, lines: &str| Flood::typed(name, Transport::Telnet, lines);
    let long_line = "word ".repeat(199) + "\n";
    let full_editor = format!("mail {} Hello\n{}", bot::name(super::WATCHERS), long_line.repeat(8));
    let aliases: String = (0..100).map(|number| format!("alias a{number} say {long_line}")).collect();
    let hoard = "get bag\n".repeat(5);
    vec![
        typed("--", "--"),
        typed("blank lines", "\n"),
        typed(".s in a full editor", ".s").after_typing(&full_editor),
        typed("look, compressed", "look").after(ACCEPT_COMPRESSION),
        typed("say", "say The tide is on the turn."),
        typed("a name of 2000 words", &format!("get {}", "a ".repeat(2000))),
        typed("get all all.bag", "get all all.bag\nput all.trinket bag\ndrop all"),
        typed("coins in a bag", "put 1 coins bag\nget coins bag"),
        typed("full bags, down and up", "drop all\nget all.bag").after_typing(&hoard),
        typed("walking in and out", "north\nsouth").after_typing(&hoard),
        typed("saving big characters", "title the one\nsave\ntitle the other\nsave").after_typing(&(hoard + &aliases)),
        typed("help, who and map", "help a\nq\nwho\ncommands\nq\nmap\nscan"),
    ]
}
