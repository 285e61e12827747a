//! Carries the page's requests to the session, one at a time.

use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::thread;

use anyhow::{Context, Result, anyhow};
use tiny_http::{Header, Request, Response};

use super::gate::{Errand, Gate};
use super::session::{Action, Order, Session};

const TEXT: &str = "text/plain; charset=utf-8";

pub struct Server {
    address: String,
    admitted: Receiver<(Request, Errand)>,
}

impl Server {
    /// Port 0 is any that is free.
    pub fn start(port: u16) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .with_context(|| format!("cannot listen on port {port}"))?;
        let gate = Arc::new(Gate::new(listener.local_addr()?.port())?);
        let server = tiny_http::Server::from_listener(listener, None).map_err(|e| anyhow!(e))?;
        let (address, (sender, admitted)) = (gate.address(), channel());
        thread::spawn(move || {
            for mut request in server.incoming_requests() {
                let (gate, sender) = (Arc::clone(&gate), sender.clone());
                // A body that is slow to come must not hold up the others.
                thread::spawn(move || match gate.admit(&mut request) {
                    Ok(errand) => _ = sender.send((request, errand)),
                    Err((status, reason)) => respond(request, status, TEXT, reason.into()),
                });
            }
        });
        Ok(Self { address, admitted })
    }

    /// With the token.
    pub fn address(&self) -> &str {
        &self.address
    }

    /// Until the page says to quit.
    pub fn serve(&self, session: &mut Session) {
        for (request, errand) in &self.admitted {
            let (kind, answer) = match errand {
                Errand::Page => ("text/html; charset=utf-8", super::page::html(session)),
                Errand::Order(body) => match serde_json::from_slice::<Order>(&body) {
                    Ok(order) if matches!(order.action, Action::Quit) && session.is_at(&order) => {
                        return respond(request, 200, "application/json", "null".into());
                    }
                    Ok(order) => ("application/json", super::page::reply(session, order)),
                    Err(error) => {
                        respond(request, 400, TEXT, error.to_string());
                        continue;
                    }
                },
            };
            match answer {
                Ok(body) => respond(request, 200, kind, body),
                Err(error) => respond(request, 500, TEXT, format!("{error:#}")),
            }
        }
    }
}

fn respond(request: Request, status: u16, kind: &str, body: String) {
    let headers = [
        ("Content-Type", kind),
        ("Cache-Control", "no-store"),
        ("Content-Security-Policy", "frame-ancestors 'none'"),
        ("Referrer-Policy", "same-origin"),
        ("X-Content-Type-Options", "nosniff"),
    ];
    let headers = headers.iter().filter_map(|&(name, value)| Header::from_bytes(name, value).ok());
    let response = Response::from_data(body).with_status_code(status);
    // A page that has been closed needs no answer.
    _ = request.respond(headers.fold(response, Response::with_header));
}
