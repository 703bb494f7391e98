//! The PROXY protocol, versions 1 and 2. It reads the header and not a byte more.

use std::io;
use std::net::IpAddr;

use tokio::io::{AsyncRead, AsyncReadExt};

const SIGNATURE: &[u8; 12] = b"\r\n\r\n\0\r\nQUIT\n";
const LONGEST_LINE: usize = 107;

/// The player's address, or `None` if the proxy gives none.
pub async fn source(socket: &mut (impl AsyncRead + Unpin)) -> io::Result<Option<IpAddr>> {
    let bad = || io::Error::other("the PROXY header is missing or malformed");
    let mut header = vec![0; SIGNATURE.len()];
    socket.read_exact(&mut header).await?;
    if header == SIGNATURE {
        let (command, family) = (socket.read_u8().await?, socket.read_u8().await?);
        let mut body = vec![0; socket.read_u16().await?.into()];
        socket.read_exact(&mut body).await?;
        return match (command, family) {
            (0x21, 0x11) => body.first_chunk::<4>().map(|&address| Some(address.into())).ok_or_else(bad),
            (0x21, 0x21) => body.first_chunk::<16>().map(|&address| Some(address.into())).ok_or_else(bad),
            (0x20 | 0x21, _) => Ok(None),
            _ => Err(bad()),
        };
    }
    while header.starts_with(b"PROXY ") && !header.ends_with(b"\r\n") && header.len() < LONGEST_LINE {
        header.push(socket.read_u8().await?);
    }
    match String::from_utf8_lossy(header.strip_suffix(b"\r\n").ok_or_else(bad)?).split(' ').collect::<Vec<_>>()[..] {
        ["PROXY", "UNKNOWN", ..] => Ok(None),
        ["PROXY", "TCP4" | "TCP6", source, _, _, _] => source.parse().map(Some).map_err(|_| bad()),
        _ => Err(bad()),
    }
}
