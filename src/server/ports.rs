//! Opens the ports that the settings ask for.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};

use tokio::net::TcpSocket;

use crate::settings::{Port, Settings};

/// How many connections may wait to be accepted.
const BACKLOG: u32 = 4096;

/// A port that the settings ask for.
struct WantedPort<'a> {
    port: Port,
    bind: IpAddr,
    /// The setting that holds its number.
    number: &'a mut u16,
    /// What that setting is called, for a message of error.
    flag: &'static str,
}

/// Opens each port, and sets any that was 0 to the number that was picked.
///
/// The listeners that were inherited in a copyover are kept as they are, if they are still wanted.
pub fn open(
    settings: &mut Settings,
    mut inherited: Vec<(Port, TcpListener)>,
) -> Result<Vec<(Port, TcpListener)>, String> {
    let is_copyover = !inherited.is_empty();
    let mut listeners = Vec::new();
    for wanted in wanted_ports(settings) {
        let port = wanted.port;
        match open_one(wanted, &mut inherited) {
            Ok(listener) => listeners.push((port, listener)),
            // A new port that will not open is no reason to drop everyone who is playing.
            Err(why) if is_copyover => tracing::error!("{why}"),
            Err(why) => return Err(why),
        }
    }
    Ok(listeners)
}

fn wanted_ports(settings: &mut Settings) -> Vec<WantedPort<'_>> {
    let bind = settings.bind;
    let has_web = settings.web.enabled;
    let mut wanted = vec![WantedPort { port: Port::Telnet, bind, number: &mut settings.port, flag: "--port" }];
    if has_web {
        wanted.push(WantedPort { port: Port::Web, bind, number: &mut settings.web_port, flag: "--web-port" });
    }
    let tls = &mut settings.tls;
    if tls.certificate.is_some() {
        let bind = tls.bind.unwrap_or(bind);
        wanted.push(WantedPort { port: Port::Tls, bind, number: &mut tls.port, flag: "tls.port" });
        if has_web {
            wanted.push(WantedPort { port: Port::Https, bind, number: &mut tls.web_port, flag: "tls.web_port" });
        }
    }
    wanted
}

fn open_one(wanted: WantedPort, inherited: &mut Vec<(Port, TcpListener)>) -> Result<TcpListener, String> {
    let listener = match inherited.iter().position(|(port, _)| *port == wanted.port) {
        Some(index) => inherited.remove(index).1,
        None => {
            let address = SocketAddr::new(wanted.bind, *wanted.number);
            listen(address).map_err(|error| explain(&error, address, wanted.flag))?
        }
    };
    let address = listener.local_addr().map_err(|error| error.to_string())?;
    *wanted.number = address.port();
    Ok(listener)
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4()? } else { TcpSocket::new_v6()? };
    socket.set_reuseaddr(true)?;
    socket.bind(address)?;
    socket.listen(BACKLOG)?.into_std()
}

/// Says why a port would not open, and what to do about it.
fn explain(error: &io::Error, address: SocketAddr, flag: &str) -> String {
    if error.kind() == ErrorKind::AddrInUse {
        format!("port {} is already in use. Stop what is using it, or pick another with {flag}", address.port())
    } else {
        format!("cannot listen on {address}: {error}. Check --bind and {flag}")
    }
}

/// The last line of start-up, which says how to connect.
pub fn invitation(settings: &Settings) -> String {
    let host = if settings.bind.is_unspecified() { Ipv4Addr::LOCALHOST.into() } else { settings.bind };
    let by_telnet = format!("run: telnet {host} {}", settings.port);
    if settings.web.enabled {
        let page = SocketAddr::new(host, settings.web_port);
        format!("Ready. To play, open http://{page}/ or {by_telnet}")
    } else {
        format!("Ready. To play, {by_telnet}")
    }
}
