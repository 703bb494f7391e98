//! Opening the ports.

use std::io::ErrorKind;
use std::net::{SocketAddr, TcpListener};

use tokio::net::TcpSocket;

use crate::settings::{Port, Settings};

/// Each port that was 0 is set to the one that was picked. After a copyover, those that are open are kept as they are.
pub fn open(settings: &mut Settings, mut open: Vec<(Port, TcpListener)>) -> Result<Vec<(Port, TcpListener)>, String> {
    let (is_copyover, tls_bind) = (!open.is_empty(), settings.tls.bind.unwrap_or(settings.bind));
    let (bind, has_web, has_tls) = (settings.bind, settings.web.enabled, settings.tls.certificate.is_some());
    let ports = [
        (Port::Telnet, true, &mut settings.port, "--port"),
        (Port::Web, has_web, &mut settings.web_port, "--web-port"),
        (Port::Tls, has_tls, &mut settings.tls.port, "tls.port"),
        (Port::Https, has_tls && has_web, &mut settings.tls.web_port, "tls.web_port"),
    ];
    let open_one = |(port, _, number, flag): (Port, bool, &mut u16, &str)| {
        let address = SocketAddr::new(if matches!(port, Port::Tls | Port::Https) { tls_bind } else { bind }, *number);
        let listener = open
            .extract_if(.., |(other, _)| *other == port)
            .next()
            .map_or_else(|| listen(address, flag), |(_, kept)| Ok(kept))?;
        *number = listener.local_addr().map_err(|error| error.to_string())?.port();
        Ok((port, listener))
    };
    let mut listeners = Vec::new();
    for opened in ports.into_iter().filter(|&(_, is_wanted, ..)| is_wanted).map(open_one) {
        match opened {
            Ok(listener) => listeners.push(listener),
            // A new port that will not open is no reason to drop everyone who is playing.
            Err(why) if is_copyover => tracing::error!("{why}"),
            Err(why) => return Err(why),
        }
    }
    Ok(listeners)
}

fn listen(address: SocketAddr, flag: &str) -> Result<TcpListener, String> {
    let bind = || {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        socket.set_reuseaddr(true)?;
        socket.bind(address)?;
        socket.listen(4096)?.into_std()
    };
    bind().map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => {
            format!("port {} is already in use. Stop what is using it, or pick another with {flag}", address.port())
        }
        _ => format!("cannot listen on {address}: {error}. Check --bind and {flag}"),
    })
}

/// The last line of start-up.
pub fn invitation(settings: &Settings) -> String {
    let host = if settings.bind.is_unspecified() { std::net::Ipv4Addr::LOCALHOST.into() } else { settings.bind };
    let page = format!("open http://{}/ or ", SocketAddr::new(host, settings.web_port));
    format!("Ready. To play, {}run: telnet {host} {}", if settings.web.enabled { &page } else { "" }, settings.port)
}
