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

type Stamps = [Option<SystemTime>; 2];

#[derive(Debug)]
struct Certificate {
    files: [PathBuf; 2],
    current: Mutex<(Stamps, Arc<CertifiedKey>)>,
}

#[expect(deprecated, reason = "the post-quantum provider needs more than a C compiler to build")]
fn provider() -> CryptoProvider {
    ring::default_provider()
}

fn stamps(files: &[PathBuf; 2]) -> Stamps {
    files.each_ref().map(|file| file.metadata().and_then(|file| file.modified()).ok())
}

fn read([certificate, key]: &[PathBuf; 2]) -> Result<Arc<CertifiedKey>, String> {
    let unreadable =
        |file: &Path, error: &dyn std::fmt::Display| format!("cannot read {} as PEM: {error}", file.display());
    let chain = CertificateDer::pem_file_iter(certificate)
        .and_then(Iterator::collect)
        .map_err(|error| unreadable(certificate, &error))?;
    let secret = PrivateKeyDer::from_pem_file(key).map_err(|error| unreadable(key, &error))?;
    let pair = CertifiedKey::from_der(chain, secret, &provider());
    pair.map(Arc::new).map_err(|error| {
        format!("{} and {} are not a certificate and its key: {error}", certificate.display(), key.display())
    })
}

/// Clients that connect by address send no name, so there is one certificate for all.
impl ResolvesServerCert for Certificate {
    fn resolve(&self, _: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
        let (now, mut current) = (stamps(&self.files), self.current.lock());
        if std::mem::replace(&mut current.0, now) != now {
            match read(&self.files) {
                Ok(renewed) => current.1 = renewed,
                Err(why) => tracing::warn!("the old certificate stays in use: {why}"),
            }
        }
        Some(current.1.clone())
    }
}

pub fn acceptor(settings: &Tls) -> Result<Option<TlsAcceptor>, String> {
    let files = match (&settings.certificate, &settings.key) {
        (None, None) => return Ok(None),
        (Some(certificate), Some(key)) => [certificate.clone(), key.clone()],
        _ => return Err("TLS needs both tls.certificate and tls.key".into()),
    };
    let certificate = Certificate { current: Mutex::new((stamps(&files), read(&files)?)), files };
    let builder = ServerConfig::builder_with_provider(provider().into()).with_safe_default_protocol_versions();
    let config =
        builder.map_err(|error| error.to_string())?.with_no_client_auth().with_cert_resolver(Arc::new(certificate));
    Ok(Some(Arc::new(config).into()))
}
