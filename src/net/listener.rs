use std::sync::Arc;
use std::time::Duration;

use tokio::net::TcpListener;
use tokio::sync::Semaphore;

use super::{Gate, Reports, connection};

/// How many refused clients may be getting their explanation at once. Any more are just dropped.
const MAX_BEING_REFUSED: usize = 64;

/// Runs until it is dropped.
pub async fn accept_telnet(listener: TcpListener, gate: Arc<Gate>, reports: Reports) {
    let refusals = Arc::new(Semaphore::new(MAX_BEING_REFUSED));
    loop {
        let (mut socket, peer) = match listener.accept().await {
            Ok(accepted) => accepted,
            Err(error) => {
                // Most likely out of file descriptors, which only time can cure.
                tracing::warn!(%error, "cannot accept a connection");
                tokio::time::sleep(Duration::from_millis(250)).await;
                continue;
            }
        };
        let address = peer.ip().to_canonical();
        match gate.admit(address) {
            Ok(pass) => {
                if let Err(error) = socket.set_nodelay(true) {
                    tracing::debug!(%address, %error, "cannot turn off Nagle's algorithm");
                }
                let (limit, reports) = (gate.outbox_limit(), reports.clone());
                tokio::spawn(async move {
                    connection::serve(socket, pass.id, address, limit, reports).await;
                    drop(pass);
                });
            }
            Err(refusal) => {
                tracing::debug!(%address, ?refusal, "connection refused");
                if let Ok(permit) = refusals.clone().try_acquire_owned() {
                    tokio::spawn(async move {
                        connection::hang_up(&mut socket, format!("{refusal}\r\n").as_bytes()).await;
                        drop(permit);
                    });
                }
            }
        }
    }
}
