//! The certificate, for telnet over TLS and for HTTPS. It is read again whenever its files change.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::{CryptoProvider, ring};
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::rustls::server::{ClientHello, ResolvesServerCert};
use tokio_rustls::rustls::sign::CertifiedKey;

use crate::settings::Tls;

/// What tells one version of a file from the next. Copying can keep the time of writing, so that is not used.
#[derive(Debug, PartialEq)]
struct Version {
    inode: u64,
    length: u64,
    /// When its contents, its owner or its permissions last changed, in seconds and nanoseconds.
    changed: (i64, i64),
}

impl Version {
    fn of(file: &Path) -> Option<Version> {
        let metadata = file.metadata().ok()?;
        let changed = (metadata.ctime(), metadata.ctime_nsec());
        Some(Version { inode: metadata.ino(), length: metadata.len(), changed })
    }
}

/// The versions of the certificate's file and of the key's.
type Versions = [Option<Version>; 2];

/// The PEM files that the settings name.
#[derive(Debug)]
struct Files {
    certificate: PathBuf,
    key: PathBuf,
}

/// A certificate that follows its files.
#[derive(Debug)]
struct Certificate {
    files: Files,
    current: Mutex<Current>,
}

/// The last certificate that could be read, and the versions of the files that it came from.
#[derive(Debug)]
struct Current {
    versions: Versions,
    key: Arc<CertifiedKey>,
    /// Why the newer files could not be used. It is kept so that the log says it only once.
    complaint: Option<String>,
}

#[expect(deprecated, reason = "the post-quantum provider needs more than a C compiler to build")]
fn provider() -> CryptoProvider {
    ring::default_provider()
}

impl Files {
    fn versions(&self) -> Versions {
        [Version::of(&self.certificate), Version::of(&self.key)]
    }

    fn read(&self) -> Result<Arc<CertifiedKey>, String> {
        let Files { certificate, key } = self;
        let unreadable =
            |file: &Path, error: &dyn std::fmt::Display| format!("cannot read {} as PEM: {error}", file.display());
        let chain = CertificateDer::pem_file_iter(certificate)
            .and_then(Iterator::collect)
            .map_err(|error| unreadable(certificate, &error))?;
        let secret = PrivateKeyDer::from_pem_file(key).map_err(|error| unreadable(key, &error))?;
        let pair = CertifiedKey::from_der(chain, secret, &provider()).map_err(|error| {
            format!("{} and {} are not a certificate and its key: {error}", certificate.display(), key.display())
        })?;
        Ok(Arc::new(pair))
    }
}

/// Clients that connect by address send no name, so there is one certificate for all.
impl ResolvesServerCert for Certificate {
    fn resolve(&self, _: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
        let versions = self.files.versions();
        let mut current = self.current.lock();
        // A failure leaves the old versions in place, so each handshake tries again until the files can be used.
        if current.versions != versions {
            match self.files.read() {
                Ok(key) => *current = Current { versions, key, complaint: None },
                Err(why) if current.complaint.as_ref() == Some(&why) => {}
                Err(why) => {
                    tracing::warn!("the old certificate stays in use: {why}");
                    current.complaint = Some(why);
                }
            }
        }
        Some(current.key.clone())
    }
}

/// What does the TLS handshakes, or `None` if the settings name no certificate.
pub fn acceptor(settings: &Tls) -> Result<Option<TlsAcceptor>, String> {
    let files = match (&settings.certificate, &settings.key) {
        (None, None) => return Ok(None),
        (Some(certificate), Some(key)) => Files { certificate: certificate.clone(), key: key.clone() },
        _ => return Err("TLS needs both tls.certificate and tls.key".into()),
    };
    let current = Current { versions: files.versions(), key: files.read()?, complaint: None };
    let certificate = Certificate { files, current: Mutex::new(current) };
    let builder = ServerConfig::builder_with_provider(provider().into());
    let builder = builder.with_safe_default_protocol_versions().map_err(|error| error.to_string())?;
    let config = builder.with_no_client_auth().with_cert_resolver(Arc::new(certificate));
    Ok(Some(Arc::new(config).into()))
}
