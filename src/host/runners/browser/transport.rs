//! How messages reach the browser: through pipes, which no other user can open, and whose closing
//! ends it. Windows can hand a child no further pipes without `unsafe`, so there it is a socket.

use std::io;
use std::path::Path;
use std::process::Command;

use crate::host::runners::process::Server;

/// A longer message is dropped, since a page decides what is in it.
const MAX_MESSAGE_BYTES: usize = 64 << 20;

pub type Send = Box<dyn FnMut(&str) -> io::Result<()> + std::marker::Send>;
/// The browser's messages, until it has ended.
pub type Messages = Box<dyn Iterator<Item = Vec<u8>> + std::marker::Send>;

#[cfg(unix)]
pub fn command(program: &Path, profile: &Path) -> Command {
    // The browser wants the descriptors 3 and 4. The shell also outlives a gridplay that is killed.
    const LAUNCH: &str = r#""$@" 3<&0 4>&1 </dev/null >/dev/null; rm -rf -- "$0""#;
    let mut command = Command::new("/bin/sh");
    command
        .args(["-c", LAUNCH])
        .args([profile, program])
        .arg("--remote-debugging-pipe");
    // The browser keeps a socket among its temporary files, and a socket's path has to be short.
    command.current_dir(profile).env("TMPDIR", ".");
    command
}

#[cfg(unix)]
pub fn connect(server: Server, _: impl FnOnce() -> Option<String>) -> io::Result<(Send, Messages)> {
    use std::io::{BufRead, Read, Write};

    let (mut input, mut output) = (server.input, io::BufReader::new(server.output));
    let send = move |text: &str| input.write_all(&[text.as_bytes(), b"\0"].concat());
    let next = move || {
        let mut message = Vec::new();
        let mut bounded = output.by_ref().take(MAX_MESSAGE_BYTES as u64);
        bounded.read_until(0, &mut message).ok()?;
        message.pop().map(|_| message)
    };
    Ok((Box::new(send), Box::new(std::iter::from_fn(next))))
}

#[cfg(windows)]
pub fn command(program: &Path, _: &Path) -> Command {
    let mut command = Command::new(program);
    // Without the last two, an elevated Chrome or an Edge starts another process and ends.
    command.args([
        "--remote-debugging-port=0",
        "--do-not-de-elevate",
        "--edge-skip-compat-layer-relaunch",
    ]);
    command
}

/// `address` waits for the browser to say where it listens.
#[cfg(windows)]
pub fn connect(
    _: Server,
    address: impl FnOnce() -> Option<String>,
) -> io::Result<(Send, Messages)> {
    use tungstenite::protocol::{Role, WebSocketConfig};

    let address = address().ok_or(io::ErrorKind::NotConnected)?;
    let stream = std::net::TcpStream::connect(address.split('/').nth(2).unwrap_or_default())?;
    stream.set_nodelay(true)?;
    let config = WebSocketConfig::default().max_frame_size(Some(MAX_MESSAGE_BYTES));
    let mut reader =
        tungstenite::WebSocket::from_raw_socket(stream.try_clone()?, Role::Client, Some(config));
    let (mut writer, _) = tungstenite::client(address, stream).map_err(io::Error::other)?;
    let send = move |text: &str| writer.send(text.into()).map_err(io::Error::other);
    let next = move || Some(reader.read().ok()?.into_data().into());
    Ok((Box::new(send), Box::new(std::iter::from_fn(next))))
}
