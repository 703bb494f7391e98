//! The certificate, for telnet over TLS and for HTTPS. It is read again whenever its files change.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use parking_lot::Mutex;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::{CryptoProvider, ring};
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::rustls::server::{ClientHello, ResolvesServerCert};
use tokio_rustls::rustls::sign::CertifiedKey;

use crate::settings::Tls;

/// When the certificate's file and the key's were last changed.
type ModifiedTimes = [Option<SystemTime>; 2];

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

/// The last certificate that could be read, and the files' times at the last attempt.
#[derive(Debug)]
struct Current {
    modified: ModifiedTimes,
    key: Arc<CertifiedKey>,
}

#[expect(deprecated, reason = "the post-quantum provider needs more than a C compiler to build")]
fn provider() -> CryptoProvider {
    ring::default_provider()
}

impl Files {
    fn modified(&self) -> ModifiedTimes {
        let modified = |file: &Path| file.metadata().ok()?.modified().ok();
        [modified(&self.certificate), modified(&self.key)]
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
        let modified = self.files.modified();
        let mut current = self.current.lock();
        if current.modified != modified {
            current.modified = modified;
            match self.files.read() {
                Ok(renewed) => current.key = renewed,
                Err(why) => tracing::warn!("the old certificate stays in use: {why}"),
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
    let current = Current { modified: files.modified(), key: files.read()? };
    let certificate = Certificate { files, current: Mutex::new(current) };
    let builder = ServerConfig::builder_with_provider(provider().into());
    let builder = builder.with_safe_default_protocol_versions().map_err(|error| error.to_string())?;
    let config = builder.with_no_client_auth().with_cert_resolver(Arc::new(certificate));
    Ok(Some(Arc::new(config).into()))
}
