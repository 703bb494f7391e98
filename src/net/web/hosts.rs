//! Keeps other sites' pages away from a server that only this machine should reach.
//!
//! A site can point its own name at 127.0.0.1, which is called DNS rebinding. The browser then takes this server for
//! that site, so the origin proves nothing. Only the `Host` header gives it away.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{StatusCode, Uri, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::settings::{Port, Settings};

const HTTP_PORT: u16 = 80;
const SOCKET_PATH: &str = "/ws";
const MONITORING_PATHS: [&str; 2] = ["/healthz", "/metrics"];
const REFUSAL: &str = "This server does not go by that name. Use localhost, or have an admin add it to web.origins.\n";

/// What a port knows of its own names.
pub struct Guard {
    port: u16,
    /// The names in `web.origins` and `listing.hostname`.
    names: Vec<String>,
}

impl Guard {
    /// The guard of a port that needs one. A browser cannot send a PROXY header, and over TLS it checks the name itself.
    pub fn for_port(settings: &Settings, port: Port, address: SocketAddr) -> Option<Guard> {
        let is_local = address.ip().to_canonical().is_loopback();
        if port != Port::Web || !is_local || settings.proxy.ports.contains(&port) {
            return None;
        }
        let mut names = Vec::new();
        for written in settings.web.origins.iter().chain([&settings.listing.hostname]) {
            if let Ok(uri) = written.parse::<Uri>()
                && let Some(name) = uri.host()
            {
                names.push(name.to_ascii_lowercase());
            }
        }
        Some(Guard { port: address.port(), names })
    }

    fn allows(&self, request: &Request) -> bool {
        // Every browser sends the header, so a request without it is a program's.
        let Some(host) = request.headers().get(header::HOST) else { return true };
        let Ok(host) = Authority::try_from(host.as_bytes()) else { return false };
        if self.is_own_name(host.host()) {
            return true;
        }
        if MONITORING_PATHS.contains(&request.uri().path()) {
            return false;
        }
        // A browser cannot add a proxy's headers to a WebSocket.
        if super::is_relayed(request.headers()) {
            return true;
        }
        // A proxy that adds no headers passes on the public port, and a browser that comes here directly names ours.
        if host.port_u16().unwrap_or(HTTP_PORT) == self.port {
            return false;
        }
        // This port has no TLS, so a page that came over HTTPS came through a proxy.
        let origin = request.headers().get(header::ORIGIN);
        let is_secure = origin.is_some_and(|origin| origin.as_bytes().starts_with(b"https://"));
        is_secure || request.uri().path() != SOCKET_PATH
    }

    /// Nobody else can decide where an address or `localhost` leads.
    fn is_own_name(&self, name: &str) -> bool {
        let name = name.trim_end_matches('.').to_ascii_lowercase();
        let is_address = name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
        is_address || name == "localhost" || name.ends_with(".localhost") || self.names.contains(&name)
    }
}

/// Stands before every route.
pub async fn check(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    if !guard.allows(&request) {
        return (StatusCode::FORBIDDEN, REFUSAL).into_response();
    }
    next.run(request).await
}
