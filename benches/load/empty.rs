//! The floor: a tokio server that answers each line with 680 bytes.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use tokio::io::{AsyncReadExt, AsyncWriteExt};

pub const FLAG: &str = "--empty-server";

pub struct Empty {
    pub process: Child,
    pub port: u16,
}

pub fn start() -> Empty {
    let mut command = Command::new(std::env::current_exe().unwrap());
    let mut process = command.arg(FLAG).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let port = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap().parse().unwrap();
    Empty { process, port }
}

impl Drop for Empty {
    fn drop(&mut self) {
        drop(self.process.wait());
    }
}

/// It ends when its input is closed, so it cannot outlive the benchmark.
pub fn serve() {
    std::thread::spawn(|| {
        drop(std::io::stdin().read_line(&mut String::new()));
        std::process::exit(0)
    });
    let reply: &str = format!("{:680}", "[Exits: Hit points: You are carrying ").leak();
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
        let socket = tokio::net::TcpSocket::new_v4().unwrap();
        socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
        let listener = socket.listen(4096).unwrap();
        println!("{}", listener.local_addr().unwrap().port());
        while let Ok((mut socket, _)) = listener.accept().await {
            socket.set_nodelay(true).unwrap();
            tokio::spawn(async move {
                let mut line = [0; 512];
                while let Ok(1..) = socket.read(&mut line).await {
                    drop(socket.write_all(reply.as_bytes()).await);
                }
            });
        }
    });
}
