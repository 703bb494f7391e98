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
use super::{Gate, Reports, connection, proxy, tls, web};
use crate::settings::{Limits, Port, Settings};

/// How many refused clients may be getting their explanation at once. Any more are just dropped.
const MAX_BEING_REFUSED: usize = 64;
const HANDSHAKE_TIME: Duration = Duration::from_secs(10);

/// What all the ports share.
pub struct Lobby {
    pub(super) settings: Settings,
    pub(super) gate: Arc<Gate>,
    pub(super) reports: Reports,
    /// Fetching the page is not yet playing, so it is counted apart.
    page_gate: Arc<Gate>,
    tls: Option<TlsAcceptor>,
    refusals: Semaphore,
}

impl Lobby {
    pub fn new(settings: &Settings, reports: Reports) -> Result<Arc<Lobby>, String> {
        let limits = &settings.limits;
        Ok(Arc::new(Lobby {
            gate: Gate::new(limits),
            page_gate: Gate::new(&Limits { per_address: limits.per_address.saturating_mul(4), ..limits.clone() }),
            tls: tls::acceptor(&settings.tls)?,
            refusals: Semaphore::new(MAX_BEING_REFUSED),
            settings: settings.clone(),
            reports,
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
    match lobby.tls.as_ref().filter(|_| matches!(port, Port::Tls | Port::Https)) {
        // Boxed, so that plain connections do not carry its size.
        Some(tls) => {
            let socket = Box::new(Box::pin(timeout(HANDSHAKE_TIME, tls.accept(socket))).await??);
            Box::pin(serve(socket, address, admission, lobby, site)).await;
        }
        None => serve(socket, address, admission, lobby, site).await,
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
        (Err(refusal), _) => Box::pin(connection::hang_up(&mut socket, refusal.as_bytes())).await,
        (Ok(_pass), Some(site)) => Box::pin(web::serve(socket, address, site)).await,
        (Ok(pass), None) => {
            connection::serve(socket, pass.id, address, lobby.gate.outbox_limit(), lobby.reports.clone()).await
        }
    }
}
