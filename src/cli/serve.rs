//! `quinal serve`.

use std::io::Write;
use std::net::TcpListener;

use anyhow::Result;

use super::{Folders, failed};
use quinal_web::{Settings, Urls};

#[derive(clap::Args)]
pub struct Arguments {
    /// The address to listen on. Port 0 takes any that is free.
    #[arg(long, default_value = "127.0.0.1:8080", value_name = "ADDRESS")]
    bind: String,
    /// Where readers reach the archive through a proxy, with any path, as https://example.org/quinal.
    #[arg(long, env = "QUINAL_BASE_URL", value_name = "URL")]
    base_url: Option<Urls>,
    /// Refuse every write, whatever tokens the archive has.
    #[arg(long)]
    read_only: bool,
    /// The address that OAI-PMH gives to harvesters, as that of the archive's keeper.
    #[arg(long, env = "QUINAL_ADMIN_EMAIL", value_name = "ADDRESS", value_parser = email)]
    admin_email: Option<String>,
}

fn email(typed: &str) -> Result<String, &'static str> {
    let has_domain = typed
        .split_once('@')
        .is_some_and(|(name, domain)| !name.is_empty() && domain.trim_matches('.').contains('.'));
    if !has_domain || typed.contains(char::is_whitespace) {
        return Err("expected an address such as keeper@example.org");
    }
    Ok(typed.to_owned())
}

pub(super) fn run(folders: &Folders, arguments: Arguments, out: &mut impl Write) -> Result<()> {
    let Arguments {
        bind,
        base_url,
        read_only,
        admin_email,
    } = arguments;
    let listener = TcpListener::bind(&bind).map_err(failed(format!(
        "cannot listen on {bind} (choose another address with --bind)"
    )))?;
    let address = listener.local_addr()?;
    let archive = folders.open()?;
    archive.lock_index()?.catch_up()?;
    // No one may be reading standard output, which is no reason to stop serving.
    let announce = || {
        let _ = writeln!(
            out,
            "Serving {} at http://{address}",
            folders.data.display()
        );
    };
    crate::server::serve(
        archive,
        Settings {
            public_urls: base_url,
            is_read_only: read_only,
            admin_email,
        },
        listener,
        announce,
    )?;
    tracing::info!("stopped");
    Ok(())
}
