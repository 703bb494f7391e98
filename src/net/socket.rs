//! A TCP socket with a meter on it. It lies under TLS and HTTP, so that bytes which never become input are paid for too.

use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::{Instant, Sleep, sleep_until};

use super::meter::{Meter, cost};

const MOST_IN_A_READ: usize = 2048;
/// Left to itself, the kernel would hold megabytes for a slow client, and hide for minutes that it is still reading.
const KERNEL_BUFFER: usize = 64 * 1024;

/// A socket that reads only as fast as its meter allows, and tells the meter when it cannot write.
pub struct MeteredSocket {
    socket: TcpStream,
    meter: Arc<Meter>,
    hold: Option<Pin<Box<Sleep>>>,
    /// The last read was a full one, so other tasks go first.
    must_yield: bool,
}

impl MeteredSocket {
    pub fn new(socket: TcpStream, meter: Arc<Meter>) -> io::Result<MeteredSocket> {
        socket.set_nodelay(true)?;
        rustix::net::sockopt::set_socket_send_buffer_size(&socket, KERNEL_BUFFER)?;
        Ok(MeteredSocket { socket, meter, hold: None, must_yield: false })
    }

    pub fn meter(&self) -> Arc<Meter> {
        self.meter.clone()
    }

    pub fn into_std(self) -> io::Result<std::net::TcpStream> {
        self.socket.into_std()
    }

    fn poll_meter(&mut self, context: &mut Context<'_>) -> Poll<()> {
        if std::mem::take(&mut self.must_yield) {
            context.waker().wake_by_ref();
            return Poll::Pending;
        }
        if self.hold.is_none() {
            let opens_at = self.meter.opens_at();
            if opens_at > Instant::now() {
                self.hold = Some(Box::pin(sleep_until(opens_at)));
            }
        }
        if let Some(hold) = &mut self.hold {
            ready!(hold.as_mut().poll(context));
            self.hold = None;
        }
        Poll::Ready(())
    }
}

impl AsyncRead for MeteredSocket {
    fn poll_read(mut self: Pin<&mut Self>, context: &mut Context<'_>, into: &mut ReadBuf<'_>) -> Poll<io::Result<()>> {
        ready!(self.socket.poll_read_ready(context))?;
        ready!(self.poll_meter(context));
        let most = into.remaining().min(MOST_IN_A_READ);
        let mut part = ReadBuf::new(into.initialize_unfilled_to(most));
        ready!(Pin::new(&mut self.socket).poll_read(context, &mut part))?;
        let count = part.filled().len();
        into.advance(count);
        self.meter.charge(cost::of_reading(count));
        self.must_yield = count == MOST_IN_A_READ;
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for MeteredSocket {
    fn poll_write(mut self: Pin<&mut Self>, context: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        let written = Pin::new(&mut self.socket).poll_write(context, bytes);
        self.meter.note_blocked(written.is_pending());
        written
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket).poll_shutdown(context)
    }
}
