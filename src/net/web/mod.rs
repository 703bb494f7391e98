//! The browser client: its files, which are built in, and the way to its WebSocket.

mod events;
mod hosts;
mod page;
mod socket;
mod theme;
#[cfg(test)]
mod types;

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use axum::extract::{State, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use include_dir::{Dir, include_dir};
use tokio::io::{AsyncRead, AsyncWrite};

use super::Lobby;
use super::meter::{Meter, cost};
use crate::settings::Port;
pub use page::Page;
pub use theme::SharedTheme;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/web/public");

/// The content security policy: the page may load only its own files, and may never parse text as HTML.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    form-action 'none'; base-uri 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";
/// The longest message from the page. The longest line fits, with every byte escaped.
const MAX_MESSAGE: usize = 32 << 10;
const LONGEST_TAB: usize = 40;
const HEADER_TIME: Duration = Duration::from_secs(10);
/// How long a connection may last without becoming a WebSocket.
const PAGE_TIME: Duration = Duration::from_secs(120);
/// The headers that web proxies add to the requests that they pass on.
const PROXY_HEADERS: [&str; 4] = ["forwarded", "x-forwarded-for", "x-real-ip", "via"];
const NOT_A_MONITOR: (StatusCode, &str) = (StatusCode::FORBIDDEN, "That is only for the addresses in metrics.allow.\n");

/// The routes of a port that listens on that address.
pub fn site(lobby: Arc<Lobby>, port: Port, address: Option<SocketAddr>) -> Router {
    let guard = address.and_then(|address| hosts::Guard::for_port(&lobby.settings, port, address));
    let routes = Router::new()
        .route("/ws", get(play))
        .route("/healthz", get(health))
        .route("/metrics", get(metrics))
        .fallback(get(file))
        .with_state(lobby);
    match guard {
        Some(guard) => routes.layer(axum::middleware::from_fn_with_state(Arc::new(guard), hosts::check)),
        None => routes,
    }
}

/// Answers HTTP requests on one connection.
pub async fn serve(
    socket: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
    address: IpAddr,
    meter: Arc<Meter>,
    site: Router,
) {
    let site = TowerToHyperService::new(site);
    let service = service_fn(move |mut request: hyper::Request<hyper::body::Incoming>| {
        request.extensions_mut().insert(address);
        request.extensions_mut().insert(meter.clone());
        let meter = meter.clone();
        let response = site.call(request);
        async move {
            meter.charge(cost::HTTP_REQUEST);
            meter.wait().await;
            response.await
        }
    });
    let mut http = hyper::server::conn::http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(HEADER_TIME).max_buf_size(32 << 10);
    let connection = http.serve_connection(TokioIo::new(socket), service).with_upgrades();
    // However it ends, there is nothing more to do for this client.
    let _ = tokio::time::timeout(PAGE_TIME, connection).await;
}

async fn file(State(lobby): State<Arc<Lobby>>, uri: Uri) -> Response {
    file_of(&lobby.theme, &lobby.settings.name, &uri)
}

fn file_of(theme: &SharedTheme, game: &str, uri: &Uri) -> Response {
    let path = uri.path().trim_start_matches('/');
    let name = if path.is_empty() { "index.html" } else { path };
    let built_in = FILES.get_file(name).map(|file| file.contents());
    let Some(contents) = theme.file(name, built_in, game) else {
        return (StatusCode::NOT_FOUND, "There is no such page.").into_response();
    };
    let content_type = content_type(name);
    let headers = [
        (header::CONTENT_TYPE, content_type.as_str()),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    (headers, contents).into_response()
}

/// The content type of a file, by its extension. Text names its charset, or a browser would have to guess it.
fn content_type(name: &str) -> String {
    let mime = mime_guess::from_path(name).first_or_octet_stream();
    if mime.type_() == mime_guess::mime::TEXT { format!("{mime}; charset=utf-8") } else { mime.to_string() }
}

/// What a web proxy passes on comes from the proxy's own address, so it is told by its headers.
fn is_relayed(headers: &HeaderMap) -> bool {
    PROXY_HEADERS.iter().any(|name| headers.contains_key(*name))
}

/// Whether a request may read `/metrics` and `/healthz`.
fn may_monitor(lobby: &Lobby, address: IpAddr, headers: &HeaderMap) -> bool {
    let is_allowed = lobby.settings.metrics.allow.iter().any(|network| network.contains(address));
    is_allowed && !is_relayed(headers)
}

async fn metrics(
    State(lobby): State<Arc<Lobby>>,
    Extension(address): Extension<IpAddr>,
    headers: HeaderMap,
) -> Response {
    if !may_monitor(&lobby, address, &headers) {
        return NOT_A_MONITOR.into_response();
    }
    let content_type = [(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")];
    (content_type, lobby.metrics.exposition()).into_response()
}

async fn health(
    State(lobby): State<Arc<Lobby>>,
    Extension(address): Extension<IpAddr>,
    headers: HeaderMap,
) -> Response {
    if !may_monitor(&lobby, address, &headers) {
        return NOT_A_MONITOR.into_response();
    }
    if lobby.metrics.failed_commits.get() > 0 {
        return (StatusCode::SERVICE_UNAVAILABLE, "cannot save\n").into_response();
    }
    "ok\n".into_response()
}

/// Another site's page must not play through its visitors' browsers. A program sends no origin, and is let in.
fn is_own_origin(headers: &HeaderMap, allowed: &[String]) -> bool {
    let Some(origin) = headers.get(header::ORIGIN) else { return true };
    let origin = origin.to_str().unwrap_or("");
    let our_host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
    if let Some(our_host) = our_host
        && let Some((_scheme, their_host)) = origin.split_once("://")
        && their_host.eq_ignore_ascii_case(our_host)
    {
        return true;
    }
    allowed.iter().any(|allowed| allowed.trim_end_matches('/').eq_ignore_ascii_case(origin))
}

/// Turns a request into the WebSocket that a game is played over.
async fn play(
    State(lobby): State<Arc<Lobby>>,
    Extension(address): Extension<IpAddr>,
    Extension(meter): Extension<Arc<Meter>>,
    headers: HeaderMap,
    uri: Uri,
    upgrade: WebSocketUpgrade,
) -> Response {
    if !is_own_origin(&headers, &lobby.settings.web.origins) {
        return (StatusCode::FORBIDDEN, "That page is not this game's. An admin can allow it in web.origins.")
            .into_response();
    }
    let tab = tab_in(&uri);
    let admission = lobby.gate.admit(address);
    let upgrade =
        upgrade.max_message_size(MAX_MESSAGE).max_frame_size(MAX_MESSAGE).read_buffer_size(2048).write_buffer_size(0);
    upgrade.on_upgrade(move |websocket| socket::serve(websocket, address, tab, meter, admission, lobby))
}

/// The id in `/ws?page=ID`, by which a client says that it draws windows.
fn tab_in(uri: &Uri) -> Option<String> {
    let id = uri.query()?.split('&').find_map(|pair| pair.strip_prefix("page="))?;
    Some(id.chars().take(LONGEST_TAB).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_are_served_with_their_types_and_text_says_that_it_is_utf8() {
        for (path, expected) in [
            ("/", "text/html; charset=utf-8"),
            ("/layout.css", "text/css; charset=utf-8"),
            ("/main.js", "text/javascript; charset=utf-8"),
            ("/icon.svg", "image/svg+xml"),
        ] {
            let response = file_of(&SharedTheme::default(), "Mudlark", &Uri::from_static(path));
            assert_eq!(response.headers()[header::CONTENT_TYPE], expected, "{path}");
        }
    }

    /// With `nosniff`, a browser refuses a script or a style sheet of an unknown type.
    #[test]
    fn every_built_in_file_has_a_known_type() {
        for file in FILES.files() {
            let name = file.path().to_str().unwrap();
            assert_ne!(content_type(name), "application/octet-stream", "{name}");
        }
    }
}
