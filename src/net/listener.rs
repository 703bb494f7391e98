//! The way in, for every transport: the proxy's header if one is due, then the gate, then TLS if this port has it.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::timeout;
use tokio_rustls::TlsAcceptor;

use super::gate::Pass;
use super::terminal::Agreed;
use super::{Gate, Report, Reports, Terminal, connection, proxy, tls, web};
use crate::metrics::Metrics;
use crate::settings::{Limits, Port, Settings};
use crate::text::{Arrival, Seat, Transport};

/// How many refused clients may be getting their explanation at once. Any more are just dropped.
const MAX_BEING_REFUSED: usize = 64;
const HANDSHAKE_TIME: Duration = Duration::from_secs(10);

/// What all the ports share.
pub struct Lobby {
    pub(super) settings: Settings,
    pub(super) gate: Arc<Gate>,
    pub(super) reports: Reports,
    pub(super) metrics: Arc<Metrics>,
    /// Fetching the page is not yet playing, so it is counted apart.
    page_gate: Arc<Gate>,
    tls: Option<TlsAcceptor>,
    refusals: Semaphore,
}

impl Lobby {
    pub fn new(settings: &Settings, reports: Reports, metrics: Arc<Metrics>) -> Result<Arc<Lobby>, String> {
        if !settings.proxy.ports.is_empty() && settings.proxy.trusted.is_empty() {
            return Err("proxy.ports would turn everyone away: name the proxy's address in proxy.trusted".into());
        }
        let limits = &settings.limits;
        Ok(Arc::new(Lobby {
            gate: Gate::new(limits),
            page_gate: Gate::new(&Limits { per_address: limits.per_address.saturating_mul(4), ..limits.clone() }),
            tls: tls::acceptor(&settings.tls)?,
            refusals: Semaphore::new(MAX_BEING_REFUSED),
            settings: settings.clone(),
            reports,
            metrics,
        }))
    }
}

/// Runs until it is dropped.
pub async fn accept(listener: TcpListener, port: Port, lobby: Arc<Lobby>) {
    let site = web::site(lobby.clone());
    loop {
        match listener.accept().await {
            Ok((socket, peer)) => {
                let (lobby, site) = (lobby.clone(), site.clone());
                tokio::spawn(async move {
                    if let Err(error) = admit(socket, peer.ip().to_canonical(), port, &lobby, site).await {
                        tracing::debug!(%peer, %error, "connection not admitted");
                    }
                });
            }
            Err(error) => {
                // Most likely out of file descriptors, which only time can cure.
                tracing::warn!(%error, "cannot accept a connection");
                tokio::time::sleep(Duration::from_millis(250)).await;
            }
        }
    }
}

async fn admit(
    mut socket: TcpStream,
    mut address: IpAddr,
    port: Port,
    lobby: &Lobby,
    site: axum::Router,
) -> std::io::Result<()> {
    socket.set_nodelay(true)?;
    if lobby.settings.proxy.ports.contains(&port) {
        if !lobby.settings.proxy.trusts(address) {
            return Err(std::io::Error::other("this port takes only the proxies in proxy.trusted"));
        }
        address = timeout(HANDSHAKE_TIME, proxy::source(&mut socket)).await??.unwrap_or(address).to_canonical();
    }
    let is_web = matches!(port, Port::Web | Port::Https);
    let admission = if is_web { &lobby.page_gate } else { &lobby.gate }.admit(address).map_err(|refusal| {
        tracing::debug!(%address, ?refusal, "connection refused");
        let status = if is_web { "HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\n\r\n" } else { "" };
        format!("{status}{refusal}\r\n")
    });
    let Ok(_turn) = admission.is_err().then(|| lobby.refusals.try_acquire()).transpose() else { return Ok(()) };
    let site = is_web.then_some(site);
    match (lobby.tls.as_ref().filter(|_| matches!(port, Port::Tls | Port::Https)), admission) {
        (None, Ok(pass)) if !is_web => {
            serve_plain(
                socket,
                Terminal::new(),
                pass,
                Arrival { address, transport: Transport::Telnet, seat: None },
                lobby,
            )
            .await
        }
        // Boxed, so that plain connections do not carry their size.
        (None, admission) => Box::pin(serve(socket, address, admission, lobby, site)).await,
        (Some(tls), admission) => {
            let socket = Box::new(Box::pin(timeout(HANDSHAKE_TIME, tls.accept(socket))).await??);
            Box::pin(serve(socket, address, admission, lobby, site)).await;
        }
    }
    Ok(())
}

async fn serve<S>(
    mut socket: S,
    address: IpAddr,
    admission: Result<Pass, String>,
    lobby: &Lobby,
    site: Option<axum::Router>,
) where
    S: AsyncRead + AsyncWrite + Unpin + Send + 'static,
{
    match (admission, site) {
        (Err(refusal), _) => connection::hang_up(&mut socket, refusal.as_bytes()).await,
        (Ok(_pass), Some(site)) => web::serve(socket, address, site).await,
        (Ok(pass), None) => {
            let arrival = Arrival { address, transport: Transport::Tls, seat: None };
            connection::serve(&mut socket, &mut Terminal::new(), pass.id, arrival, lobby).await;
            drop(lobby.reports.send((pass.id, Report::Closed)));
        }
    }
}

/// A plain telnet connection between two servers, but for its socket.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Line {
    address: IpAddr,
    agreed: Agreed,
    pub seat: Seat,
}

async fn serve_plain(mut socket: TcpStream, mut terminal: Terminal, pass: Pass, arrival: Arrival, lobby: &Lobby) {
    let address = arrival.address;
    let is_kept = connection::serve(&mut socket, &mut terminal, pass.id, arrival, lobby).await;
    let report = is_kept.then(|| socket.into_std().ok()).flatten().map_or(Report::Closed, |socket| {
        let (agreed, has_lost_input) = terminal.into_agreed();
        Report::HandedOver(socket, Box::new(Line { address, agreed, seat: Seat { player: None, has_lost_input } }))
    });
    drop(lobby.reports.send((pass.id, report)));
}

pub async fn resume(socket: std::net::TcpStream, Line { address, agreed, seat }: Line, lobby: Arc<Lobby>) {
    if let Ok(socket) = TcpStream::from_std(socket) {
        let arrival = Arrival { address, transport: Transport::Telnet, seat: Some(seat) };
        serve_plain(socket, Terminal::resumed(agreed), lobby.gate.readmit(address), arrival, &lobby).await;
    }
}
