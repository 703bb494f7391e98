//! The PROXY protocol, versions 1 and 2. It reads the header and not a byte more.

use std::io;
use std::net::IpAddr;

use tokio::io::{AsyncRead, AsyncReadExt};

/// The longest header of version 1, which is a line of text.
const LONGEST_LINE: usize = 107;

/// The start of a header of version 2, which is binary.
const SIGNATURE: &[u8; 12] = b"\r\n\r\n\0\r\nQUIT\n";
/// The proxy speaks for itself, as in a health check.
const COMMAND_LOCAL: u8 = 0x20;
/// The proxy speaks for a client.
const COMMAND_PROXY: u8 = 0x21;
const TCP_OVER_IPV4: u8 = 0x11;
const TCP_OVER_IPV6: u8 = 0x21;

/// The player's address, or `None` if the proxy gives none.
pub async fn source(socket: &mut (impl AsyncRead + Unpin)) -> io::Result<Option<IpAddr>> {
    let mut start = vec![0; SIGNATURE.len()];
    socket.read_exact(&mut start).await?;
    if start == SIGNATURE { read_version_2(socket).await } else { read_version_1(socket, start).await }
}

/// Reads the rest of a line such as `PROXY TCP4 192.0.2.1 192.0.2.2 5000 4000`, of which `header` is the start.
async fn read_version_1(socket: &mut (impl AsyncRead + Unpin), mut header: Vec<u8>) -> io::Result<Option<IpAddr>> {
    while header.starts_with(b"PROXY ") && !header.ends_with(b"\r\n") && header.len() < LONGEST_LINE {
        header.push(socket.read_u8().await?);
    }
    let line = header.strip_suffix(b"\r\n").ok_or_else(malformed)?;
    let line = String::from_utf8_lossy(line);
    let fields: Vec<&str> = line.split(' ').collect();
    match fields[..] {
        ["PROXY", "UNKNOWN", ..] => Ok(None),
        ["PROXY", "TCP4" | "TCP6", source, _, _, _] => source.parse().map(Some).map_err(|_| malformed()),
        _ => Err(malformed()),
    }
}

/// Reads what follows the signature. The body starts with the source address.
async fn read_version_2(socket: &mut (impl AsyncRead + Unpin)) -> io::Result<Option<IpAddr>> {
    let command = socket.read_u8().await?;
    let family = socket.read_u8().await?;
    let length = socket.read_u16().await?;
    let mut body = vec![0; length.into()];
    socket.read_exact(&mut body).await?;
    match (command, family) {
        (COMMAND_PROXY, TCP_OVER_IPV4) => {
            let octets = body.first_chunk::<4>().ok_or_else(malformed)?;
            Ok(Some(IpAddr::from(*octets)))
        }
        (COMMAND_PROXY, TCP_OVER_IPV6) => {
            let octets = body.first_chunk::<16>().ok_or_else(malformed)?;
            Ok(Some(IpAddr::from(*octets)))
        }
        (COMMAND_LOCAL | COMMAND_PROXY, _) => Ok(None),
        _ => Err(malformed()),
    }
}

fn malformed() -> io::Error {
    io::Error::other("the PROXY header is missing or malformed")
}
