//! What a page can reach, and what is left when gridplay ends.

use std::io::ErrorKind;
use std::net::{TcpListener, UdpSocket};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use super::{add_script, with_page};
use crate::support::{BINARY, Folder};

#[test]
#[ignore = "needs a browser"]
fn a_page_reaches_no_socket_and_no_file_outside_its_folder() {
    let (tcp, udp) = (
        TcpListener::bind("127.0.0.1:0").unwrap(),
        UdpSocket::bind("127.0.0.1:0").unwrap(),
    );
    let outside = Folder::new().with("secret.js", "document.body.remove()");
    let folder = with_page("letters").with(
        "a.grid",
        "place u 1 1; place r 9 9; place m 1 9; start; move d",
    );
    std::os::unix::fs::symlink(outside.path("secret.js"), folder.path("link.js")).unwrap();
    let (address, stun, secret) = (
        tcp.local_addr().unwrap(),
        udp.local_addr().unwrap(),
        outside.path("secret.js"),
    );
    let beside = secret
        .strip_prefix(outside.path("").parent().unwrap())
        .unwrap();
    add_script(&folder, &format!(
        "for (const src of ['link.js', '../{}', 'file://{}']) document.head.append(Object.assign(document.createElement('script'), {{ src }}));
        fetch('http://{address}/').catch(() => {{}});
        new WebSocket('ws://{address}/');
        new Worker(URL.createObjectURL(new Blob(['fetch(\"http://{address}/\"); new WebSocket(\"ws://{address}/\")'])));
        addEventListener('click', () => open('http://{address}/'), {{ once: true }});
        const peer = new RTCPeerConnection({{ iceServers: [{{ urls: 'stun:{stun}' }}, {{ urls: 'turn:{address}?transport=tcp', username: 'a', credential: 'b' }}] }});
        peer.createDataChannel('a');
        peer.setLocalDescription();",
        beside.display(),
        secret.display()
    ));
    folder
        .run(&["test", "a.grid", "--page", "game.html"])
        .exits(0);
    tcp.set_nonblocking(true)
        .and(udp.set_nonblocking(true))
        .unwrap();
    assert_eq!(
        tcp.accept().map(drop).map_err(|error| error.kind()),
        Err(ErrorKind::WouldBlock)
    );
    assert_eq!(
        udp.recv(&mut [0; 64]).map_err(|error| error.kind()),
        Err(ErrorKind::WouldBlock)
    );
}

#[test]
#[ignore = "needs a browser"]
fn a_signal_leaves_no_browser_no_profile_and_no_report() {
    // A socket's path may have about 100 bytes, and the browser makes one in its temporary folder.
    let long_name = "t".repeat(120);
    for signal in ["-INT", "-TERM", "-KILL"] {
        let folder = with_page("letters").with(&format!("{long_name}/kept"), "");
        let temp = folder.path(&long_name);
        let is_running = |words: &str| {
            Command::new("pgrep")
                .arg("-f")
                .arg(format!("{words}.*{}", temp.display()))
                .output()
                .unwrap()
                .status
                .success()
        };
        let wait_until = |holds: &dyn Fn() -> bool| {
            let began = Instant::now();
            while !holds() {
                assert!(began.elapsed() < Duration::from_secs(60), "it never came");
                std::thread::sleep(Duration::from_millis(50));
            }
        };
        let mut command = Command::new(BINARY);
        command
            .args(["grade", "--page", "game.html", "--csv", "marks.csv"])
            .current_dir(folder.path(""))
            .env("TMPDIR", &temp);
        let mut child = command
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        wait_until(&|| is_running("type=renderer"));
        assert!(!is_running("remote-debugging-port") && is_running("remote-debugging-pipe"));
        folder
            .shell(&format!("kill {signal} {}", child.id()))
            .exits(0);
        assert!(!child.wait().unwrap().success());
        wait_until(&|| !is_running(""));
        assert_eq!(std::fs::read_dir(&temp).unwrap().count(), 1);
        assert!(!folder.path("marks.csv").exists());
    }
}

#[test]
#[ignore = "needs a browser"]
fn a_stub_under_a_browsers_name_is_passed_over() {
    let folder = with_page("letters").with("a.grid", "place u 1 1").with(
        "bin/chromium",
        "#!/bin/sh\necho 'install the snap' >&2; exit 1",
    );
    let line =
        format!("chmod +x bin/chromium; PATH=$PWD/bin:$PATH {BINARY} test a.grid --page game.html");
    folder.shell(&line).exits(0);
}
