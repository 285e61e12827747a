//! Which requests are let in. Any site in the user's browser can send some to a loopback port.

use std::io::Read;

use anyhow::{Result, anyhow};
use tiny_http::{Method, Request};

/// The largest correction, 64 hulls, is a tenth of this.
const MOST_BYTES: usize = 1 << 20;

pub struct Gate {
    port: u16,
    token: String,
}

/// What a request that was let in is for.
pub enum Errand {
    Page,
    /// With its body.
    Order(Vec<u8>),
}

/// A status and a reason.
pub type Refusal = (u16, &'static str);

impl Gate {
    pub fn new(port: u16) -> Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|error| anyhow!("no random token: {error}"))?;
        Ok(Self { port, token: format!("{:032x}", u128::from_le_bytes(bytes)) })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/?token={}", self.port, self.token)
    }

    /// Nothing of a body is read before the rest has passed.
    pub fn admit(&self, request: &mut Request) -> Result<Errand, Refusal> {
        let header = |name: &'static str| {
            let all = request.headers().iter().filter(|own| own.field.equiv(name));
            Vec::from_iter(all.map(|own| own.value.as_str()))
        };
        // Another name that leads here is another site's, which could then read the answers.
        let hosts = ["127.0.0.1", "localhost"].map(|name| match self.port {
            80 => name.to_owned(),
            port => format!("{name}:{port}"),
        });
        let Some(host) = hosts.iter().find(|host| header("Host") == [host.as_str()]) else {
            return Err((403, "The editor answers only at its own address."));
        };
        if header("Origin").iter().any(|origin| *origin != format!("http://{host}")) {
            return Err((403, "The editor answers only its own page."));
        }
        let (path, query) = request.url().split_once('?').unwrap_or((request.url(), ""));
        if !query.strip_prefix("token=").is_some_and(|token| is_same(token, &self.token)) {
            return Err((403, "Open the whole address that `bladetrace edit` printed."));
        }
        match (path, request.method()) {
            ("/", Method::Get) => Ok(Errand::Page),
            ("/", Method::Post) => body(request).map(Errand::Order),
            ("/", _) => Err((405, "The editor takes GET and POST.")),
            _ => Err((404, "The editor has one page.")),
        }
    }
}

fn body(request: &mut Request) -> Result<Vec<u8>, Refusal> {
    const TOO_LARGE: Refusal = (413, "The request is over 1 MiB.");
    if request.body_length().is_some_and(|length| length > MOST_BYTES) {
        return Err(TOO_LARGE);
    }
    let mut bytes = Vec::new();
    let read = request.as_reader().take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes);
    read.map_err(|_| (400, "The request was cut short."))?;
    if bytes.len() > MOST_BYTES { Err(TOO_LARGE) } else { Ok(bytes) }
}

/// It takes as long wherever the two differ.
fn is_same(a: &str, b: &str) -> bool {
    let differences = a.bytes().zip(b.bytes()).fold(0, |all, (a, b)| all | (a ^ b));
    a.len() == b.len() && std::hint::black_box(differences) == 0
}
