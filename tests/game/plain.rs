//! What a player would read in the bytes that a telnet client is sent.

/// Without telnet commands and colours.
pub fn plain(bytes: &[u8]) -> String {
    let mut text = Vec::new();
    let mut bytes = bytes.iter().copied();
    while let Some(byte) = bytes.next() {
        match byte {
            255 => match bytes.next() {
                Some(250) => while bytes.any(|byte| byte == 255) && bytes.next() != Some(240) {},
                Some(251..) => drop(bytes.next()),
                _ => {}
            },
            27 => drop(bytes.find(|&byte| byte == b'm')),
            b'\r' => {}
            _ => text.push(byte),
        }
    }
    String::from_utf8(text).expect("the game sends UTF-8")
}
