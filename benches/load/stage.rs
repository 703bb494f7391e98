//! A folder and a world for the server to run in.

use rustix::process::{Resource, getrlimit, setrlimit};
use tokio_rustls::rustls::pki_types::CertificateDer;

use crate::running::Server;
use crate::transport::{Ports, TLS_SETTINGS, certify};

pub struct Stage {
    folder: tempfile::TempDir,
    world: String,
    certificate: CertificateDer<'static>,
}

pub fn raise_file_limit() {
    let mut limit = getrlimit(Resource::Nofile);
    limit.current = limit.maximum;
    setrlimit(Resource::Nofile, limit).unwrap();
}

impl Stage {
    pub fn new() -> Stage {
        let world = std::env::var("WORLD").ok().filter(|path| !path.is_empty());
        Stage::of(&world.unwrap_or("areas".into()))
    }

    pub fn of(world: &str) -> Stage {
        let world = std::fs::canonicalize(world).unwrap().to_str().unwrap().into();
        let folder = tempfile::tempdir().unwrap();
        let certificate = certify(folder.path());
        Stage { folder, world, certificate }
    }

    /// All the bots come from one address, and one owner places them all, so those two limits are lifted.
    pub fn start(&self, hash_cost: &str) -> Server {
        let settings = [hash_cost, "log=warn", "limits.per_address=0", "limits.commands_per_second=0"];
        let settings = settings.into_iter().chain(TLS_SETTINGS);
        let mut arguments: Vec<&str> = settings.flat_map(|setting| ["--set", setting]).collect();
        arguments.extend([
            "--areas",
            &self.world,
            "--areas",
            concat!(env!("CARGO_MANIFEST_DIR"), "/benches/load/post.toml"),
        ]);
        match std::env::var_os("MUDLARK") {
            Some(program) => Server::start_program(program.as_ref(), self.folder.path(), &arguments),
            None => Server::start(self.folder.path(), &arguments),
        }
    }

    pub fn ports(&self, server: &Server) -> Ports {
        Ports::of(server, self.certificate.clone())
    }

    /// The database that the server will use.
    pub fn saves(&self) -> std::path::PathBuf {
        self.folder.path().join("player_files/mudlark.db")
    }

    /// At most that many, evenly spaced.
    pub fn rooms(&self, most: usize) -> Vec<u32> {
        let all = mudlark::Sandbox::new(&[&self.world], &[]).room_vnums();
        all.iter().copied().step_by((all.len() / most).max(1)).take(most).collect()
    }
}
