//! One bot on a real socket, which speaks as one of the kinds of client that people use.

use std::net::Ipv4Addr;
use std::sync::{Arc, Weak};
use std::time::Duration;

use flate2::{Decompress, FlushDecompress};
use memchr::memmem;
use tokio::io::{AsyncReadExt, AsyncWriteExt, ReadHalf, WriteHalf};
use tokio::net::TcpStream;
use tokio::sync::Mutex;
use tokio::time::{Instant, sleep, timeout, timeout_at};

use crate::transport::{ACCEPT_GMCP, Ports, Stream, Transport, frame, upgrade};

const PATIENCE: Duration = Duration::from_secs(100);
const PROMPT: &str = "mv>";
const ACCEPT_MCCP2: &[u8] = b"\xff\xfd\x56";
/// All that follows this is compressed.
const START_OF_MCCP2: &[u8] = b"\xff\xfa\x56\xff\xf0";
/// The page answers each of the server's beats, which come this often.
const BEAT: Duration = Duration::from_secs(3);

/// A kind of client.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// It takes no telnet option.
    Bare,
    /// It takes MCCP2, and every package of GMCP.
    Gmcp,
    /// The same, over TLS.
    Tls,
    /// The browser's page, on a WebSocket. It is sent all that it draws.
    Page,
}

impl Kind {
    pub const ALL: [Kind; 4] = [Kind::Bare, Kind::Gmcp, Kind::Tls, Kind::Page];

    pub fn name(self) -> &'static str {
        match self {
            Kind::Bare => "bare",
            Kind::Gmcp => "GMCP and MCCP2",
            Kind::Tls => "TLS",
            Kind::Page => "WebSocket",
        }
    }

    fn transport(self) -> Transport {
        match self {
            Kind::Bare | Kind::Gmcp => Transport::Telnet,
            Kind::Tls => Transport::Tls,
            Kind::Page => Transport::WebSocket,
        }
    }
}

/// The kinds of client in a crowd.
#[derive(Clone, Copy)]
pub enum Mix {
    Only(Kind),
    /// Two fifths take GMCP and MCCP2, and a fifth are of each other kind.
    Real,
}

impl Mix {
    pub fn name(self) -> &'static str {
        match self {
            Mix::Only(kind) => kind.name(),
            Mix::Real => "mixed",
        }
    }

    fn kind_of(self, index: usize) -> Kind {
        match self {
            Mix::Only(kind) => kind,
            // Habits repeat every forty bots, and each must fall to every kind.
            Mix::Real => [Kind::Gmcp, Kind::Bare, Kind::Gmcp, Kind::Tls, Kind::Page][(index + index / 40) % 5],
        }
    }
}

/// With no vowels, no name can spell a word that the game bars.
pub fn name(index: usize) -> String {
    const LETTERS: &[u8; 20] = b"bcdfghjklmnpqrstvwxz";
    let letters = [8000, 400, 20, 1].map(|place| char::from(LETTERS[index / place % 20]));
    "Bot".chars().chain(letters).collect()
}

type Writer = Mutex<WriteHalf<Box<dyn Stream>>>;

pub struct Bot {
    pub index: usize,
    pub kind: Kind,
    /// How many bytes it has read.
    pub received: usize,
    reader: ReadHalf<Box<dyn Stream>>,
    writer: Arc<Writer>,
    inflater: Option<Decompress>,
}

impl Bot {
    fn new(stream: Box<dyn Stream>, index: usize, kind: Kind) -> Bot {
        let (reader, writer) = tokio::io::split(stream);
        Bot { index, kind, received: 0, reader, writer: Arc::new(Mutex::new(writer)), inflater: None }
    }

    pub async fn of_empty_server(port: u16, index: usize) -> Bot {
        let socket = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).await.unwrap();
        socket.set_nodelay(true).unwrap();
        Bot::new(Box::new(socket), index, Kind::Bare)
    }

    pub async fn enter(ports: Ports, index: usize, mix: Mix, is_new: bool) -> Bot {
        let kind = mix.kind_of(index);
        let stream = ports.connect(Ipv4Addr::LOCALHOST, kind.transport()).await.expect("a bot connects");
        let mut bot = Bot::new(stream, index, kind);
        let answers = if is_new { "y\nsecret-word\nsecret-word\nwarrior" } else { "secret-word" };
        let logging_in = async {
            bot.negotiate().await?;
            bot.ask(&format!("{}\n{answers}", name(index)), &[PROMPT]).await
        };
        timeout(PATIENCE, logging_in).await.unwrap().expect("a bot logs in");
        bot
    }

    async fn negotiate(&mut self) -> Option<()> {
        match self.kind {
            Kind::Bare => {}
            Kind::Gmcp | Kind::Tls => {
                send(&self.writer, &[ACCEPT_GMCP, ACCEPT_MCCP2].concat()).await?;
                self.start_inflating().await?;
            }
            Kind::Page => {
                send(&self.writer, upgrade(&format!("/ws?page={}", self.index)).as_bytes()).await?;
                self.read_to(&["Name:"]).await?;
                tokio::spawn(keep_beating(Arc::downgrade(&self.writer)));
            }
        }
        Some(())
    }

    async fn start_inflating(&mut self) -> Option<()> {
        let mut seen = Vec::new();
        loop {
            self.read(&mut seen).await?;
            if let Some(at) = memmem::find(&seen, START_OF_MCCP2) {
                let mut inflater = Decompress::new(true);
                inflate(&mut inflater, &seen[at + START_OF_MCCP2.len()..], &mut Vec::new());
                self.inflater = Some(inflater);
                return Some(());
            }
        }
    }

    /// Types the lines, and reads until one of the signs comes. It gives `None` if the connection ends first.
    pub async fn ask(&mut self, lines: &str, signs: &[&str]) -> Option<String> {
        send(&self.writer, &self.kind.transport().typing(lines)).await?;
        if signs.is_empty() {
            return Some(String::new());
        }
        self.read_to(signs).await
    }

    async fn read_to(&mut self, signs: &[&str]) -> Option<String> {
        let mut seen = Vec::new();
        while !signs.iter().any(|sign| memmem::find(&seen, sign.as_bytes()).is_some()) {
            self.read(&mut seen).await?;
        }
        Some(String::from_utf8_lossy(&seen).into())
    }

    pub async fn read_until(&mut self, time: Instant) {
        let reading = async { while self.read(&mut Vec::new()).await.is_some() {} };
        // The reading ends early only if the connection does, and the next command then finds that out.
        drop(timeout_at(time, reading).await);
    }

    /// Adds what one read brings.
    async fn read(&mut self, seen: &mut Vec<u8>) -> Option<()> {
        let mut bytes = Vec::with_capacity(4096);
        self.reader.read_buf(&mut bytes).await.ok().filter(|&count| count > 0)?;
        self.received += bytes.len();
        match &mut self.inflater {
            Some(inflater) => inflate(inflater, &bytes, seen),
            None => seen.extend(bytes),
        }
        Some(())
    }
}

async fn send(writer: &Writer, bytes: &[u8]) -> Option<()> {
    let mut writer = writer.lock().await;
    writer.write_all(bytes).await.ok()?;
    writer.flush().await.ok()
}

/// A page that fell silent while the others logged in would be dropped.
async fn keep_beating(writer: Weak<Writer>) -> Option<()> {
    loop {
        sleep(BEAT).await;
        let writer = writer.upgrade()?;
        send(&writer, &frame(1, br#"{"beat":{}}"#)).await?;
    }
}

fn inflate(inflater: &mut Decompress, mut bytes: &[u8], seen: &mut Vec<u8>) {
    let mut piece = [0; 4096];
    loop {
        let taken_before = inflater.total_in();
        let made_before = inflater.total_out();
        inflater.decompress(bytes, &mut piece, FlushDecompress::None).expect("the stream is sound");
        let taken = (inflater.total_in() - taken_before) as usize;
        let made = (inflater.total_out() - made_before) as usize;
        if taken == 0 && made == 0 {
            return;
        }
        bytes = &bytes[taken..];
        seen.extend(&piece[..made]);
    }
}
