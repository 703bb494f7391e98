//! The way in, for every transport: the proxy's header if one is due, then the gate, then TLS if this port has it.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Mutex, Semaphore};
use tokio::time::timeout;
use tokio_rustls::rustls::server::Acceptor;
use tokio_rustls::server::TlsStream;
use tokio_rustls::{LazyConfigAcceptor, TlsAcceptor};

use super::SharedTheme;
use super::codec::Codec;
use super::gate::Pass;
use super::meter::Meter;
use super::socket::MeteredSocket;
use super::terminal::Agreed;
use super::{Gate, Link, Report, Reports, Terminal, connection, proxy, tls, web};
use crate::metrics::Metrics;
use crate::settings::{Limits, Port, Settings};
use crate::text::{Arrival, ConnectionId, Seat, Transport};

/// How many refused clients may be getting their explanation at once. Any more are just dropped.
const MAX_BEING_REFUSED: usize = 64;
const HANDSHAKE_TIME: Duration = Duration::from_secs(10);
/// A refusal over TLS costs a handshake, so it keeps its place among those being refused for this much longer.
const REST_AFTER_TLS_REFUSAL: Duration = Duration::from_secs(2);

/// What all the ports share.
pub struct Lobby {
    pub(super) settings: Settings,
    pub(super) gate: Arc<Gate>,
    pub(super) metrics: Arc<Metrics>,
    pub(super) theme: SharedTheme,
    reports: Reports,
    /// Fetching the page is not yet playing, so it is counted apart.
    page_gate: Arc<Gate>,
    tls: Option<TlsAcceptor>,
    refusals: Semaphore,
    /// The turn at the costly step of a TLS handshake.
    handshakes: Mutex<()>,
}

impl Lobby {
    pub fn new(
        settings: &Settings,
        reports: Reports,
        metrics: Arc<Metrics>,
        theme: SharedTheme,
    ) -> Result<Arc<Lobby>, String> {
        if !settings.proxy.ports.is_empty() && settings.proxy.trusted.is_empty() {
            return Err("proxy.ports would turn everyone away: name the proxy's address in proxy.trusted".into());
        }
        let limits = &settings.limits;
        // A browser opens several connections to fetch one page.
        let page_limits = Limits { per_address: limits.per_address.saturating_mul(4), ..limits.clone() };
        Ok(Arc::new(Lobby {
            gate: Gate::new(limits),
            page_gate: Gate::new(&page_limits),
            tls: tls::acceptor(&settings.tls)?,
            refusals: Semaphore::new(MAX_BEING_REFUSED),
            handshakes: Mutex::new(()),
            settings: settings.clone(),
            reports,
            metrics,
            theme,
        }))
    }

    /// Tells the server about a connection.
    pub(super) fn report(&self, id: ConnectionId, report: Report) {
        // A send fails only once the server has stopped, and then nobody needs the report.
        let _ = self.reports.send((id, report));
    }

    /// Counts and logs a client that has been dropped for not reading.
    pub(super) fn note_stalled(&self, address: IpAddr) {
        self.metrics.outbox_drops.inc();
        tracing::warn!(%address, "dropped a client that had stopped reading");
    }

    /// Makes a TLS handshake. Many may be under way, but the other tasks get a turn between any two signatures.
    async fn shake_hands(&self, tls: &TlsAcceptor, socket: MeteredSocket) -> std::io::Result<TlsStream<MeteredSocket>> {
        let hello = LazyConfigAcceptor::new(Acceptor::default(), socket).await?;
        let turn = self.handshakes.lock().await;
        tokio::task::yield_now().await;
        drop(turn);
        hello.into_stream(tls.config().clone()).await
    }

    /// A place for a new connection, or the bytes that tell it why there is none.
    fn admit(&self, address: IpAddr, is_web: bool) -> Result<Pass, String> {
        let gate = if is_web { &self.page_gate } else { &self.gate };
        gate.admit(address).map_err(|refusal| {
            tracing::debug!(%address, ?refusal, "connection refused");
            let status = if is_web { "HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\n\r\n" } else { "" };
            format!("{status}{refusal}\r\n")
        })
    }
}

/// Accepts connections on one port and starts a task for each. It runs until it is dropped.
pub async fn accept(listener: TcpListener, port: Port, lobby: Arc<Lobby>) {
    let site = web::site(lobby.clone(), port, listener.local_addr().ok());
    loop {
        match listener.accept().await {
            Ok((socket, peer)) => {
                let lobby = lobby.clone();
                let site = site.clone();
                tokio::spawn(async move {
                    if let Err(error) = handle(socket, peer.ip().to_canonical(), port, &lobby, site).await {
                        tracing::debug!(%peer, %error, "connection not admitted");
                    }
                });
                // A crowd at the door must not keep those inside waiting.
                tokio::task::yield_now().await;
            }
            Err(error) => {
                // Most likely out of file descriptors, which only time can cure.
                tracing::warn!(%error, "cannot accept a connection");
                tokio::time::sleep(Duration::from_millis(250)).await;
            }
        }
    }
}

/// Takes one new connection through the proxy's header, the gate and TLS, and serves it to its end.
async fn handle(
    mut socket: TcpStream,
    mut address: IpAddr,
    port: Port,
    lobby: &Lobby,
    site: axum::Router,
) -> std::io::Result<()> {
    if lobby.settings.proxy.ports.contains(&port) {
        if !lobby.settings.proxy.trusts(address) {
            return Err(std::io::Error::other("this port takes only the proxies in proxy.trusted"));
        }
        if let Some(source) = timeout(HANDSHAKE_TIME, proxy::source(&mut socket)).await?? {
            address = source.to_canonical();
        }
    }
    let is_web = matches!(port, Port::Web | Port::Https);
    let admission = lobby.admit(address, is_web);
    // The permit is held until the refusal has been explained.
    let refusal_permit = if admission.is_err() {
        let Ok(permit) = lobby.refusals.try_acquire() else { return Ok(()) };
        Some(permit)
    } else {
        None
    };
    let meter = Meter::new(&lobby.settings.limits);
    let socket = MeteredSocket::new(socket, meter.clone())?;
    let site = if is_web { Some(site) } else { None };
    let tls = if matches!(port, Port::Tls | Port::Https) { lobby.tls.as_ref() } else { None };
    match (tls, admission) {
        (None, Ok(pass)) if !is_web => {
            let arrival = Arrival { address, transport: Transport::Telnet, seat: None };
            serve_plain(socket, Terminal::new(), pass, arrival, lobby).await;
        }
        // The other futures are boxed, so that plain connections do not carry their size.
        (None, admission) => Box::pin(serve(socket, address, meter, admission, lobby, site)).await,
        (Some(tls), admission) => {
            let handshake = Box::pin(timeout(HANDSHAKE_TIME, lobby.shake_hands(tls, socket)));
            let serving = async {
                let socket = Box::new(handshake.await??);
                Box::pin(serve(socket, address, meter, admission, lobby, site)).await;
                Ok(())
            };
            let outcome = serving.await;
            if refusal_permit.is_some() {
                tokio::time::sleep(REST_AFTER_TLS_REFUSAL).await;
            }
            return outcome;
        }
    }
    Ok(())
}

/// Serves a connection that cannot outlive a copyover: a refused one, the web, or telnet over TLS.
async fn serve<S>(
    mut socket: S,
    address: IpAddr,
    meter: Arc<Meter>,
    admission: Result<Pass, String>,
    lobby: &Lobby,
    site: Option<axum::Router>,
) where
    S: AsyncRead + AsyncWrite + Unpin + Send + 'static,
{
    match (admission, site) {
        (Err(refusal), _) => connection::hang_up(&mut socket, refusal.as_bytes()).await,
        (Ok(_pass), Some(site)) => web::serve(socket, address, meter, site).await,
        (Ok(pass), None) => {
            let arrival = Arrival { address, transport: Transport::Tls, seat: None };
            let link = Link::new(Codec::Telnet(Box::new(Terminal::new())), meter, &pass);
            connection::serve(&mut socket, &link, pass.id, arrival, lobby).await;
            lobby.report(pass.id, Report::Closed);
        }
    }
}

/// All that a copyover carries across of a plain telnet connection, apart from its socket.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Line {
    address: IpAddr,
    agreed: Agreed,
    pub seat: Seat,
}

/// Serves a plain telnet connection, which is the only kind that can be handed over.
async fn serve_plain(mut socket: MeteredSocket, terminal: Terminal, pass: Pass, arrival: Arrival, lobby: &Lobby) {
    let address = arrival.address;
    let link = Link::new(Codec::Telnet(Box::new(terminal)), socket.meter(), &pass);
    let is_kept = connection::serve(&mut socket, &link, pass.id, arrival, lobby).await;
    if is_kept
        && let Some((agreed, has_lost_input)) = link.agreed()
        && let Ok(socket) = socket.into_std()
    {
        let line = Line { address, agreed, seat: Seat { player: None, has_lost_input } };
        lobby.report(pass.id, Report::HandedOver(socket, Box::new(line)));
    } else {
        lobby.report(pass.id, Report::Closed);
    }
}

/// Goes on serving a connection that was handed over by the server before a copyover.
pub async fn resume(socket: std::net::TcpStream, line: Line, lobby: Arc<Lobby>) {
    let Ok(socket) = TcpStream::from_std(socket) else { return };
    let Ok(socket) = MeteredSocket::new(socket, Meter::new(&lobby.settings.limits)) else { return };
    let pass = lobby.gate.readmit(line.address);
    let arrival = Arrival { address: line.address, transport: Transport::Telnet, seat: Some(line.seat) };
    serve_plain(socket, Terminal::resumed(line.agreed), pass, arrival, &lobby).await;
}
