//! What the browser gets: the viewer with the editor's controls, and the reply to each order.

use anyhow::Result;
use serde::Serialize;

use super::disk::Conflict;
use super::dummy::Dummy;
use super::facts::Facts;
use super::session::{Action, Order, Session};
use super::stage::{self, Wings};
use crate::view::{Addition, Film, Page, Variant, html};

macro_rules! modules {
    ($($name:literal),*) => { [$(include_str!(concat!("../../page/edit/", $name, ".js"))),*] };
}

const EDITOR: Addition = Addition {
    style: include_str!("../../page/edit/style.css"),
    markup: include_str!("../../page/edit/panels.html"),
    modules: &modules![
        "state", "link", "fields", "dragging", "geometry", "stage", "handles", "dummy", "clips",
        "attack", "lanes", "shapes", "picking", "toolbar", "main"
    ],
};

#[derive(Serialize)]
struct Reply {
    status: Status,
    /// What came of the order, if that is not plain to see.
    message: Option<String>,
    is_refused: bool,
    is_conflict: bool,
    dummy: Dummy,
    trial: Variant,
    /// It is left out where it cannot have changed.
    view: Option<View>,
}

#[derive(Serialize)]
struct Status {
    revision: u64,
    is_changed: bool,
    exists: bool,
    can_undo: bool,
    can_redo: bool,
    file: String,
    baked: String,
}

#[derive(Serialize)]
struct View {
    facts: Facts,
    page: Page,
    /// If so, the page has none: the browser's are still right.
    has_same_meshes: bool,
    film: Option<Film>,
    wings: Wings,
}

pub fn html(session: &Session) -> Result<String> {
    html::render_with(&stage::build(session, &Facts::of(session)?)?.0, Some(&EDITOR))
}

/// Carries out an order. One that is refused has a reply too, which puts the page right.
pub fn reply(session: &mut Session, order: Order) -> Result<String> {
    let (was_current, clip) = (session.is_at(&order), session.clip);
    let done = session.act(&order);
    let keeps_view = matches!(order.action, Action::Place(_) | Action::Save | Action::Bake)
        && was_current
        && clip == order.clip;
    let view = (!keeps_view).then(|| view(session, &order)).transpose()?;
    let reply = Reply {
        status: Status {
            revision: session.revision,
            is_changed: session.is_changed(),
            exists: session.sheet.exists(),
            can_undo: !session.history.undo.is_empty(),
            can_redo: !session.history.redo.is_empty(),
            file: session.sheet.path().display().to_string(),
            baked: session.baked.path().display().to_string(),
        },
        is_refused: done.is_err(),
        is_conflict: done.as_ref().is_err_and(anyhow::Error::is::<Conflict>),
        message: done.unwrap_or_else(|error| Some(format!("{error:#}"))),
        dummy: session.dummy,
        trial: trial(session).unwrap_or_else(|error| Variant {
            summary: format!("It cannot be tried: {error:#}"),
            ..Variant::default()
        }),
        view,
    };
    Ok(String::from_utf8(html::json(&reply)?)?)
}

fn view(session: &Session, order: &Order) -> Result<View> {
    let facts = Facts::of(session)?;
    let (mut page, wings) = stage::build(session, &facts)?;
    // These may bring another model under the same names.
    let may_differ = matches!(order.action, Action::Reload | Action::Undo | Action::Redo);
    let has_same_meshes = !may_differ && page.meshes.iter().map(|own| &own.name).eq(&order.meshes);
    if has_same_meshes {
        page.meshes.clear();
    }
    Ok(View { facts, film: page.films.pop(), page, has_same_meshes, wings })
}

fn trial(session: &mut Session) -> Result<Variant> {
    let attacks = &session.found.moveset.attacks;
    let Some(clip) = session.clip.filter(|&clip| attacks.iter().any(|own| own.clip == clip)) else {
        return Ok(Variant::default());
    };
    let baked = session.rehearsal()?.clone();
    session.dummy.meet(&session.character, &baked, clip)
}
