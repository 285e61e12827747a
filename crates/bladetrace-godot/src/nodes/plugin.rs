//! Loads the editor's tools, so that there is no plugin to enable.

use godot::classes::{EditorPlugin, IEditorPlugin, Script};
use godot::prelude::*;

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct BladetracePlugin {
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for BladetracePlugin {
    fn ready(&mut self) {
        match try_load::<Script>("res://addons/bladetrace/editor/tools.gd") {
            Ok(script) => self.base_mut().add_child(&call!(script, "new").to::<Gd<Node>>()),
            Err(_) => godot_error!("Bladetrace: its folder must be res://addons/bladetrace"),
        }
    }
}
